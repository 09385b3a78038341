"""Whether the segments differ in their answers to choice questions, by Pearson's χ² test."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from xlpls.analyses.survey.analysis import SURVEY, ExportAnalysis
from xlpls.analyses.survey.answers.choices import ChoiceShares, choice_shares
from xlpls.catalogue.analysis import shared
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.cells import Cell
from xlpls.core.arrays import Array
from xlpls.core.contingency import Independence, independence, residuals
from xlpls.core.groups import LEVEL, holm, standing_out
from xlpls.errors import InputError
from xlpls.language import N_, _


class ChoiceTest(NamedTuple):
    """Of a single-choice question, or of one option of a multiple one."""

    question: ChoiceShares
    answers: list[int]  # those that it covers
    result: Independence
    corrected: float  # p after Holm's correction

    @property
    def label(self) -> str:
        label, option = self.question.label, self.question.answers[self.answers[0]]
        return f"{label}: {option}" if self.question.several else label


class Difference(NamedTuple):
    """A question on which the segments clearly differ."""

    question: ChoiceShares
    answers: list[int]  # those that differ and have shares to show, the clearest first
    residuals: Array  # answers × segments, NaN where no share is shown


def no_choices() -> InputError:
    return InputError(_("No column holds a single- or multiple-choice question."))


@formula(
    SURVEY,
    "CHOICE_TESTS",
    Topic.SEGMENTS,
    N_(
        "Whether the segments of `by=` differ on each choice question of a survey export: "
        "Pearson's chi-squared test, Cramér's V, and p after Holm's correction."
    ),
)
def choice_tests(a: ExportAnalysis) -> Table:
    title = a.segments.title
    if not (found := tests(a, a.options.as_report)):
        raise no_choices()
    lines: list[list[Cell]] = [[test.label, *test.result, test.corrected] for test in found]
    return Table.of(
        title, ["χ²", _("Degrees of freedom"), "p", _("Cramér's V"), _("p (Holm)")], lines
    )


@shared
def tests(a: ExportAnalysis, as_report: bool) -> list[ChoiceTest]:
    found = [
        (question, answers, independence(table, a.options.seed))
        for question in choice_shares(a, as_report)
        for answers, table in _cross_tables(question)
    ]
    corrected = holm(np.array([result.p for *_rest, result in found])).tolist()
    return [ChoiceTest(*each, p) for each, p in zip(found, corrected, strict=True)]


def _cross_tables(question: ChoiceShares) -> Iterator[tuple[list[int], Array]]:
    """Answers × segments, in effective counts. An option is crossed as ticked or not."""
    assert question.segments
    shares, sizes = question.segments.means, question.segments.sizes
    chosen, not_chosen = np.nan_to_num([shares * sizes, (1 - shares) * sizes])
    if question.several:
        yield from (([j], np.array([chosen[j], not_chosen[j]])) for j in range(len(shares)))
    else:
        yield list(range(len(shares))), chosen


@shared
def _differing_answers(a: ExportAnalysis) -> dict[ChoiceShares, list[int]]:
    """The clearest difference first, but those in who the respondents are last."""
    clear = [test for test in tests(a, True) if test.corrected < LEVEL]
    clear.sort(key=lambda t: (t.question.is_demographic, t.result.p, -t.result.cramers_v))
    found: dict[ChoiceShares, list[int]] = {}
    for test in clear:
        found.setdefault(test.question, []).extend(test.answers)
    return found


def differences(a: ExportAnalysis) -> list[Difference]:
    found = []
    for question, answers in _differing_answers(a).items():
        each = np.vstack([residuals(table)[: len(own)] for own, table in _cross_tables(question)])
        each = np.where(question.shown, each, np.nan)
        compared = [j for j in answers if question.shown[j].sum() > 1]
        compared.sort(key=lambda j: -np.nansum(each[j] ** 2))
        if (yes := question.affirmed) is not None and yes in compared:  # No would add nothing
            compared = [yes]
        found.append(Difference(question, compared, each))
    return found


def choice_marks(a: ExportAnalysis, question: ChoiceShares) -> Array:
    """Answers × segments: 1 or −1 for a share that stands out, where the χ² test agrees."""
    assert question.segments
    differs = np.isin(range(len(question.answers)), _differing_answers(a).get(question, []))
    if not differs.any():
        return np.zeros(question.shown.shape)
    return standing_out(question.segments.of_shares()) * differs[:, None]
