"""The table of choice questions' counts and shares."""

import numpy as np

from xlpls.analyses.survey.analysis import SURVEY, ExportAnalysis
from xlpls.analyses.survey.answers.choices import ChoiceShares, choice_shares
from xlpls.analyses.survey.phrases import INDENT
from xlpls.analyses.survey.privacy.small_groups import marked_means
from xlpls.analyses.survey.segments.choices import choice_marks, no_choices
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.cells import Cell
from xlpls.language import N_, _, bracketed


@formula(
    SURVEY,
    "FREQUENCIES",
    Topic.DATA,
    N_(
        "How many chose each answer of a survey export's single- and multiple-choice questions, "
        "and their share of those who answered; with `by=`, also the share in each segment."
    ),
)
def frequencies(a: ExportAnalysis) -> Table:
    if not (found := choice_shares(a, a.options.as_report)):
        raise no_choices()
    if a.options.as_report:
        return under_headings(a, with_marks=False)
    lines: list[list[Cell]] = [
        [f"{question.label}: {answer}", *figures]
        for question in found
        for answer, *figures in _answer_lines(question, question.segment_shares.tolist())
    ]
    return _table(a, lines)


def under_headings(a: ExportAnalysis, with_marks: bool) -> Table:
    """As a report shows them: each question once, with its bases, and its answers below."""
    lines: list[list[Cell]] = []
    for question in choice_shares(a, True):
        shares = question.segment_shares.tolist()
        if with_marks and question.segments:
            shares = marked_means(question.segments.only(question.shown), choice_marks(a, question))
        lines.append(_heading(question))
        lines += [[f"{INDENT}{answer}", *rest] for answer, *rest in _answer_lines(question, shares)]
    return _table(a, lines)


def _answer_lines(question: ChoiceShares, by_segment: list[list[float]]) -> list[list[Cell]]:
    parts = zip(
        question.answers, question.counts, question.shares.tolist(), by_segment, strict=True
    )
    return [[answer, count, share, *shares] for answer, count, share, shares in parts]


def _table(a: ExportAnalysis, lines: list[list[Cell]]) -> Table:
    columns = [_("Count"), _("Share"), *(a.segments.names if a.options.by else [])]
    return Table.of(_("Answer"), columns, lines)


def _heading(question: ChoiceShares) -> list[Cell]:
    count, segments = int(question.everyone.counts[0, 0]), question.segments
    several = _("n={count:,}, several answers allowed", count=count)
    pairs = zip(segments.counts[0], segments.means[0], strict=True) if segments else ()
    bases = [None if np.isnan(share) else f"n={base:,.0f}" for base, share in pairs]
    label = bracketed(question.label, several if question.several else f"n={count:,}")
    return [label, None, None, *bases]
