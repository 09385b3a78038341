"""The findings' account of who and what was analysed, and of each choice made in reading."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from xlpls.analyses.survey.analysis import ExportAnalysis
from xlpls.catalogue.finding import Sentences
from xlpls.language import N_, _
from xlpls.reading.names import listed
from xlpls.reading.survey.codebook import ANALYSED, Role
from xlpls.reading.survey.coded import Coded
from xlpls.reading.survey.wording import answer_kind

_NOT_ANALYSED = {
    Role.CATEGORY: N_("Not analysed, because their answers are on no known scale: {names}."),
    Role.MULTI_SELECT: N_("Not analysed, because they are multi-select questions: {names}."),
    Role.RANKING: N_("Not analysed, because they are rankings: {names}."),
    Role.NUMBER: N_("Not analysed, because their numbers lie on no rating scale: {names}."),
    Role.DEMOGRAPHIC: N_("Not analysed, because they describe the respondent: {names}."),
    Role.LEFT_OUT: N_("Left out as asked: {names}."),
}


def sample_notes(a: ExportAnalysis) -> Sentences:
    study, topic = a.study, _("Sample")
    text = _(
        "Respondents analysed: {used:,} of {all:,}. Items: {items:,}.",
        used=study.used.sum(),
        all=len(study.used),
        items=len(study.items),
    )
    yield topic, text
    yield from ((topic, _(reason, count=count)) for reason, count in study.dropped.items())
    if rows := a.coded.sheet.other_rows:
        text = _(
            "Rows set aside as totals, notes, repeated headers, previews or spam: {rows}.",
            rows=listed([row + 1 for row in rows]),
        )
        yield topic, text
    for reason, items in study.left_out.items():
        yield from _naming(topic, reason, [item.label for item in items])
    if (gaps := np.isnan(study.answers).sum()) and not a.lacks:
        text = _(
            "Gaps filled in from the respondent's other answers: {count:,}, or {share:.1%} of all.",
            count=gaps,
            share=gaps / study.answers.size,
        )
        yield topic, text
    if count := study.straight_liners.sum():
        text = _(
            "Straight-liners, who gave every item the same answer: {count:,}. They are kept, and "
            "flagged beside their scores.",
            count=count,
        )
        yield topic, text
    if study.weights is not None:
        text = _(
            "Every figure is weighted by {column}. The effective n is {size:,.0f}.",
            column=a.options.weights,
            size=study.effective_size,
        )
        yield topic, text
    elif names := a.coded.with_role(Role.WEIGHT):
        text = _(
            "Nothing is weighted. To weight by {column}, choose it as the weights.", column=names[0]
        )
        yield topic, text


def reading_notes(a: ExportAnalysis) -> Sentences:
    coded = a.coded
    yield from _naming(
        _("Unknown scale"),
        N_(
            "Not analysed, because the order of their answers is unknown: {names}. Give the "
            "answers values in the codebook and run again."
        ),
        coded.with_role(Role.UNKNOWN_SCALE),
    )
    yield from ((_("Direction"), text) for text in _direction(coded))
    yield from _scales(coded)
    yield from _missing(coded)
    for role, sentence in _NOT_ANALYSED.items():
        if names := _questions(coded, role):
            yield _("Other columns"), _(sentence, names=some_of(names, 4))


def some_of(names: list[str], most: int) -> str:
    """The first names, as many as suit a cell, and a count of the rest."""
    while most > 1 and len(listed(names[:most], most)) > 130:
        most -= 1
    shown = listed(names[:most], most)
    if len(names) <= most:
        return shown
    return _("{names} and {count:,} more", names=shown, count=len(names) - most)


def _questions(coded: Coded, role: Role) -> list[str]:
    """The columns of this role. Those of one multi-select or ranking are named once."""
    pairs = zip(coded.sheet.columns, coded.codebook, strict=True)
    headings = [column.heading for column, entry in pairs if entry.role is role]
    if role not in (Role.MULTI_SELECT, Role.RANKING):
        return [heading.label for heading in headings]
    stems = (h.name.rpartition(h.item)[0].strip(" -[") or h.label for h in headings)
    return list(dict.fromkeys(stems))


def _naming(topic: str, sentence: str, names: list[str]) -> Sentences:
    """The sentence as often as it takes to name them all, since a cell holds only so much."""
    for start in range(0, len(names), 4):
        yield topic, _(sentence, names=listed(names[start : start + 4]))


def _direction(coded: Coded) -> Iterator[str]:
    turned = [j for j in coded.bare if coded.runs_down(j)]
    if turned:
        yield _(
            "Where ratings are bare numbers, 1 was taken as the best answer (best=low). They are "
            "turned round, so that higher is better throughout."
        )
    elif coded.needs_direction and not coded.options.best:
        yield _(
            "Where ratings are bare numbers, the highest was assumed to be the best answer "
            "(best=high). If 1 is the best, run again with best=low."
        )
    elif coded.bare:
        yield _("Where ratings are bare numbers, the highest was taken as the best (best=high).")
    kept = [
        coded.sheet.columns[j].heading.label
        for j, rated in coded.evidence.ratings.items()
        if rated.scale.bare and j not in turned and coded.codebook[j].role in ANALYSED
    ]
    if kept and coded.options.best == "low":
        yield _(
            "best=low was not applied to these, because their scale or the codebook says that "
            "the highest is best: {names}.",
            names=some_of(kept, 3),
        )
    columns = {entry.column: j for j, entry in enumerate(coded.codebook)}
    worded = [
        variable.label
        for variable in coded.variables
        if (j := columns[variable.entry.column]) not in turned and coded.runs_down(j)
    ]
    if worded:
        yield _(
            "1 is the best answer in these, so they are turned round: {names}.",
            names=some_of(worded, 4),
        )
    if names := [variable.label for variable in coded.variables if variable.entry.reversed]:
        yield _("Reversed as the codebook says: {names}.", names=some_of(names, 4))


def _scales(coded: Coded) -> Sentences:
    ends = Counter(variable.ends for variable in coded.variables if variable.ends)
    for rank, ((low, high), _count) in enumerate(ends.most_common(6)):
        names = [variable.label for variable in coded.variables if variable.ends == (low, high)]
        figures = {"low": low, "high": high, "names": some_of(names, 3)}
        if low == 0 and high in (5, 7):
            text = _(
                "These were read as running from 0 to {high:g}: {names}. If 0 means no answer, "
                "mark it as missing in the codebook.",
                **figures,
            )
            yield _("Check"), text
        elif rank:
            text = _(
                "Unlike most, these run from {low:g} to {high:g}, so their means don't compare "
                "with the others': {names}.",
                **figures,
            )
            yield _("Scales"), text
    guessed = [
        coded.sheet.columns[j].heading.label
        for j, rated in coded.evidence.ratings.items()
        if j not in coded.settled and rated.scale.unchosen and not rated.scale.bare
    ]
    analysed = {variable.label for variable in coded.variables}
    if names := [name for name in guessed if name in analysed]:
        text = _(
            "Nobody chose some points of these scales, so their length is inferred: {names}. "
            "Check them in the codebook.",
            names=some_of(names, 3),
        )
        yield _("Scales"), text
    nominal = [v.label for v in coded.variables if v.is_outcome and v.is_indicator]
    if len(nominal) > 2:
        text = _(
            "The outcome's answers have no known order, so each is an outcome of its own. If they "
            "form a scale, give them values in the codebook and run again."
        )
        yield _("Unknown scale"), text


def _missing(coded: Coded) -> Sentences:
    named: Counter[str] = Counter()
    others = 0
    for variable in coded.variables:
        for answer, count in variable.unread.items():
            if answer in variable.entry.missing or answer_kind(answer) == "none":
                named[answer] += count
            else:
                others += count
    if named:
        answers = [f"{listed([answer])} ({count:,})" for answer, count in named.most_common(6)]
        yield _("No answer"), _("Counted as no answer: {answers}.", answers=", ".join(answers))
    if others:
        text = _("Write-ins among the ratings, counted as no answer: {count:,}.", count=others)
        yield _("No answer"), text
