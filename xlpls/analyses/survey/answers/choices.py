"""The shares of choice questions' answers, among everyone who answered them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from xlpls.analyses.survey.analysis import ExportAnalysis
from xlpls.analyses.survey.privacy.client_copy import pooled
from xlpls.catalogue.analysis import shared
from xlpls.core.arrays import Array, Mask
from xlpls.core.groups import Groups
from xlpls.language import _
from xlpls.reading.survey.codebook.entries import Role
from xlpls.reading.survey.questions.choice_questions import ChoiceQuestion
from xlpls.reading.survey.vocabulary import key, polarity

# In a list of more answers than this, a report pools those that under this share gave.
MOST_LISTED, RARE = 15, 0.01


@dataclass(frozen=True, eq=False)
class ChoiceShares:
    """One question's figures. Each array has a row for each answer."""

    label: str
    several: bool  # whether one person can make several choices
    is_demographic: bool
    answers: list[str]
    counts: list[int]
    everyone: Groups
    segments: Groups | None  # with `by`
    shown: Mask  # answers × segments: the shares that may be seen

    @property
    def shares(self) -> Array:
        return self.everyone.means[:, 0]

    @property
    def affirmed(self) -> int | None:
        """Which answer is the yes, of a yes or no."""
        sides = [np.sign(polarity(key(answer)) or 0) for answer in self.answers]
        return (
            int(np.argmax(sides))
            if len(sides) == 2 and np.ptp(sides) and not self.several
            else None
        )

    @property
    def segment_shares(self) -> Array:
        """NaN where none is shown."""
        return np.where(self.shown, self.segments.means if self.segments else np.nan, np.nan)


def questions(a: ExportAnalysis) -> dict[ChoiceQuestion, bool]:
    """Each with whether it describes the respondent.

    The one that sorts into segments is left out, since its small ones are not to be named.
    """
    by = a.segments.title if a.options.by else None
    return {
        question: a.coded.codebook[places[0]].role is Role.DEMOGRAPHIC
        for places, question in a.coded.questions_by_place.items()
        # Where there is only one answer, nobody had a choice, or a comment was sent twice. But a
        # lone box, such as a column of 0 and 1, has a second answer in those who left it empty.
        if question.label != by
        if len(question.choices) > 1
        or (question.choices and a.coded.codebook[places[0]].question and _others(question).any())
    }


@shared
def choice_shares(a: ExportAnalysis, as_report: bool) -> list[ChoiceShares]:
    """A report leaves out repeats and rare answers, and a client's copy small groups too."""
    found = questions(a)
    kept = _worth_showing(list(found)) if as_report or a.options.client else found
    each = []
    for question in kept:
        own = _without_rare(question) if as_report or a.options.client else question
        if a.options.client:
            own = pooled(own, _counted_for_client(a, question), a.options.min_base)
        if len(own.choices) > (0 if own.several else 1):
            each.append(_shares(a, own, found[question]))
    return each


def _counted_for_client(a: ExportAnalysis, question: ChoiceQuestion) -> Mask:
    """If only a few in no segment answered, leave them out: else a whole segment must hide them."""
    [places] = (places for places, own in a.coded.questions_by_place.items() if own is question)
    counted: Mask = np.all([a.counted_in(a.coded.codebook[j].column) for j in places], axis=0)
    if not a.options.by:
        return counted
    outside = a.segments.index >= len(a.segments.names)
    are_few = (outside & counted & question.answered).sum() < a.options.min_base
    return counted & ~outside if are_few else counted


def _shares(a: ExportAnalysis, question: ChoiceQuestion, is_demographic: bool) -> ChoiceShares:
    choices, others = dict(question.choices), _others(question)
    if others.any() and not question.several:
        choices[_("Other answers")] = others | choices.get(_("Other answers"), False)
    chosen = list(choices.values())
    everyone, *segments = a.counted([np.where(question.answered, who, np.nan) for who in chosen])
    shown = ~np.isnan(segments[0].means) if segments else np.ones((len(chosen), 0), dtype=bool)
    if segments and a.options.client:
        shown = a.segments.shown_shares(chosen, question.answered, shown[0])
    counts = [int(who[a.study.counted].sum()) for who in chosen]
    return ChoiceShares(
        question.label,
        question.several,
        is_demographic,
        list(choices),
        counts,
        everyone,
        segments[0] if segments else None,
        shown,
    )


def _others(question: ChoiceQuestion) -> Mask:
    return np.asarray(question.answered & ~np.any(list(question.choices.values()), axis=0))


def _worth_showing(found: list[ChoiceQuestion]) -> Iterator[ChoiceQuestion]:
    """Some exports hold a multiple choice twice: in one column, and in a column for each answer."""
    seen: set[bytes] = set()
    for question in found:
        own = {who.tobytes() for who in question.choices.values()}
        is_repeat = question.several and 2 * len(own & seen) > len(own)
        is_unanimous = own == {question.answered.tobytes()}  # as the boxes of consent are
        if not (is_repeat or is_unanimous):
            seen |= own
            yield question


def _without_rare(question: ChoiceQuestion) -> ChoiceQuestion:
    """In a long list, or where people wrote their own, the rare answers count among the others."""
    if question.several or not (len(question.choices) > MOST_LISTED or _others(question).any()):
        return question
    least = RARE * question.answered.sum()
    common = {name: who for name, who in question.choices.items() if who.sum() >= least}
    return replace(question, choices=common) if common else question
