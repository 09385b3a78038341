"""The frequencies of choice questions, among everyone who answered them."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from xlpls.analyses.survey.analysis import SURVEY, ExportAnalysis
from xlpls.analyses.survey.phrases import INDENT
from xlpls.analyses.survey.privacy.small_groups import marked_means
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.cells import Cell
from xlpls.core.arrays import Mask
from xlpls.core.groups import Groups
from xlpls.errors import InputError
from xlpls.language import N_, _, bracketed
from xlpls.reading.survey.questions.choice_questions import ChoiceQuestion

MOST_LISTED, RARE = 15, 0.01


def questions(a: ExportAnalysis) -> list[ChoiceQuestion]:
    """All but the one that sorts into segments, whose small ones are not to be named."""
    by = a.segments.title if a.options.by else None
    return [each for each in a.coded.choice_questions if each.label != by and is_shown(each)]


def is_shown(question: ChoiceQuestion) -> bool:
    """Where there is only one answer, nobody had a choice, or a comment was sent twice."""
    return len(question.choices) > 1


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
    if not questions(a):
        raise InputError(_("No column holds a single- or multiple-choice question."))
    if a.options.as_report:
        return under_headings(a, with_marks=False)
    lines: list[list[Cell]] = [
        [f"{question.label}: {name}", *figures]
        for question in questions(a)
        for name, figures in _figures(a, question, with_marks=False)[1].items()
    ]
    return _table(a, lines)


def under_headings(a: ExportAnalysis, with_marks: bool) -> Table:
    """As a report shows them: each question once, with its bases, and its answers below."""
    lines: list[list[Cell]] = []
    for question in _worth_showing(questions(a)):
        parts, answers = _figures(a, question, with_marks)
        lines.append(_heading(question, *parts))
        lines += [[INDENT + name, *figures] for name, figures in answers.items()]
    return _table(a, lines)


def _table(a: ExportAnalysis, lines: list[list[Cell]]) -> Table:
    columns = [_("Count"), _("Share"), *(a.segments.names if a.options.by else [])]
    return Table.of(_("Answer"), columns, lines)


def _figures(
    a: ExportAnalysis, question: ChoiceQuestion, with_marks: bool
) -> tuple[list[Groups], dict[str, list[float]]]:
    """The summaries, and each answer's count and shares."""
    choices, others = dict(question.choices), _others(question)
    if others.any() and not question.several:
        choices[_("Other answers")] = others
    parts = a.counted([np.where(question.answered, who, np.nan) for who in choices.values()])
    shares = [
        marked_means(part.of_shares()) if with_marks else part.means.tolist() for part in parts
    ]
    return parts, {
        name: [int(who[a.study.counted].sum()), *(share for part in shares for share in part[i])]
        for i, (name, who) in enumerate(choices.items())
    }


def _others(question: ChoiceQuestion) -> Mask:
    return np.asarray(question.answered & ~np.any(list(question.choices.values()), axis=0))


def _heading(question: ChoiceQuestion, everyone: Groups, *segments: Groups) -> list[Cell]:
    count = int(everyone.counts[0, 0])
    several = _("n={count:,}, several answers allowed", count=count)
    bases = [
        None if np.isnan(share) else f"n={base:,.0f}"
        for part in segments
        for base, share in zip(part.counts[0], part.means[0], strict=True)
    ]
    label = bracketed(question.label, several if question.several else f"n={count:,}")
    return [label, None, None, *bases]


def _worth_showing(found: list[ChoiceQuestion]) -> Iterator[ChoiceQuestion]:
    """Some exports hold a multiple choice twice: in one column, and in a column for each answer."""
    seen: set[bytes] = set()
    for question in map(_without_rare, found):
        own = {who.tobytes() for who in question.choices.values()}
        is_repeat = question.several and 2 * len(own & seen) > len(own)
        is_unanimous = own == {question.answered.tobytes()}  # as the boxes of consent are
        if is_shown(question) and not (is_repeat or is_unanimous):
            seen |= own
            yield question


def _without_rare(question: ChoiceQuestion) -> ChoiceQuestion:
    """In a long list, or where people wrote their own, the rare answers count among the others."""
    if question.several or not (len(question.choices) > MOST_LISTED or _others(question).any()):
        return question
    least = RARE * question.answered.sum()
    common = {name: who for name, who in question.choices.items() if who.sum() >= least}
    return replace(question, choices=common)
