"""A first codebook: what each column of an export is, judged from its header and its answers."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from xlpls.cells import as_text
from xlpls.language import _
from xlpls.reading.survey.answers import LONGEST_ANSWER, MOST_POINTS, answer_kind
from xlpls.reading.survey.codebook.entries import CodebookEntry, Role
from xlpls.reading.survey.export.sheet import AnswerColumn, AnswerSheet
from xlpls.reading.survey.questions.choice_columns import (
    MOST_CHOICES,
    is_checkbox,
    numbers,
    rankings,
    ticks,
)
from xlpls.reading.survey.questions.mentions import is_full_ranking, mention_runs
from xlpls.reading.survey.questions.metadata import are_names, clerical_role, is_closed
from xlpls.reading.survey.questions.ratings import RatingColumns, is_background
from xlpls.reading.survey.questions.sliders import sliders
from xlpls.reading.survey.scales.ends import Ends, undirected
from xlpls.reading.survey.scales.scale import Direction, Scale
from xlpls.reading.survey.vocabulary import header_is


@dataclass(frozen=True, eq=False)
class Guesses:
    """A sheet, and what its columns tell about one another."""

    sheet: AnswerSheet
    stated_scales: Sequence[Ends] = ()

    def entry(self, j: int, best: str | None) -> CodebookEntry:
        name = self.sheet.columns[j].heading.name
        if j in self._clerical:
            return CodebookEntry(name, self._clerical[j])
        if j in self._ranks:
            count = self._ranks[j]
            values = {str(rank): count + 1.0 - rank for rank in range(1, count + 1)}
            missing = tuple(a for a, n in self._numbers[j].items() if not 0 < n <= count)
            note = _("First place has the highest value.")
            return CodebookEntry(name, Role.RANKING, values, missing, note=note)
        if j in self._mentions:
            return CodebookEntry(name, self._mentions[j])
        if j in self.scales:
            return self._rating_entry(j, flip=best == "low" and j in self.undirected)
        if j in self._sliders:
            note = _("Taken as a slider from 0 to 100.")
            return replace(self._other_entry(j), role=Role.ITEM, note=note)
        if j in self._ratings.codes:
            note = _("These numbers go with none of the ratings, so they were taken as codes.")
            return replace(self._other_entry(j), note=note)
        return self._other_entry(j)

    @property
    def scales(self) -> dict[int, Scale]:
        return self._ratings.scales

    @property
    def bare_numbers(self) -> list[int]:
        """The ratings that hold no words."""
        return [j for j in self.scales if j not in self._ratings.group_of]

    @cached_property
    def undirected(self) -> list[int]:
        return undirected(self.scales)

    @cached_property
    def _clerical(self) -> dict[int, Role]:
        """The columns that hold no answer to a closed question."""
        roles = {j: clerical_role(column) for j, column in enumerate(self.sheet.columns)}
        return {j: role for j, role in roles.items() if role}

    @cached_property
    def _questions(self) -> dict[int, AnswerColumn]:
        return {j: c for j, c in enumerate(self.sheet.columns) if j not in self._clerical}

    @cached_property
    def _numbers(self) -> dict[int, dict[str, float]]:
        return {j: numbers(column) for j, column in self._questions.items()}

    @cached_property
    def _ranks(self) -> dict[int, int]:
        """For each column of a ranking, how many things were ranked."""
        valid = {
            j: (self._questions[j], {a: n for a, n in found.items() if 0 < n <= MOST_CHOICES})
            for j, found in self._numbers.items()
            if found and len(found) <= MOST_CHOICES + 3
        }
        return {j: len(run) for run in rankings(valid) for j in run}

    @cached_property
    def _sliders(self) -> set[int]:
        return set(sliders(self._questions, self._numbers))

    @cached_property
    def _mentions(self) -> dict[int, Role]:
        return {
            j: Role.RANKING
            if is_full_ranking([self._questions[i] for i in run])
            else Role.MULTI_SELECT
            for run in mention_runs(self._questions)
            for j in run
        }

    @cached_property
    def _ratings(self) -> RatingColumns:
        closed = {
            j: column
            for j, column in self._questions.items()
            if len(column.counts) <= 4 * MOST_POINTS and column.labels
            if j not in self._ranks and j not in self._mentions and not is_checkbox(column)
        }
        return RatingColumns(closed, self.stated_scales)

    def _rating_entry(self, j: int, flip: bool) -> CodebookEntry:
        scale = self.scales[j].flipped() if flip else self.scales[j]
        own = self._questions[j].counts
        values = {
            answer: scale.values[label]
            for answer, label in self._ratings.answers(j).items()
            if label in scale.values and (answer in own or self._may_list(answer))
        }
        values |= _unchosen(scale, flip)
        missing = self._listed(answer for answer in own if answer not in values)
        name = self._questions[j].heading.name
        if scale.points < 3:
            values = {answer: value - scale.low for answer, value in values.items()}
            return CodebookEntry(name, Role.CATEGORY, values, missing)
        return CodebookEntry(
            name,
            Role.ITEM,
            values,
            missing,
            note=_scale_note(scale, flip),
            direction_known=scale.direction is not Direction.NOTHING,
            end_guessed=scale.end_guessed,
        )

    def _other_entry(self, j: int) -> CodebookEntry:
        column, role = self._questions[j], self._other_role(j)
        missing = tuple(answer for answer in column.counts if answer not in column.labels)
        missing += _stray_codes(self._numbers[j])
        group = self._ratings.group_of.get(j)
        unvalued: tuple[str, ...] = ()
        if group and role in (Role.CATEGORY, Role.UNKNOWN_SCALE):
            labels = group.answers
            if len(listed := self._listed(labels)) <= MOST_POINTS + 2 and not are_names([*labels]):
                order = self._ratings.likeliest_order(group)
                unvalued = tuple(sorted(listed, key=lambda answer: order.index(labels[answer])))
        note = _("Give each answer a value, and run again.") if role is Role.UNKNOWN_SCALE else ""
        unvalued = tuple(answer for answer in unvalued if answer not in missing)
        return CodebookEntry(column.heading.name, role, {}, missing, unvalued, note=note)

    def _other_role(self, j: int) -> Role:
        column, found = self._questions[j], self._numbers[j]
        if is_checkbox(column):
            return Role.MULTI_SELECT
        if not column.labels:
            return Role.EMPTY
        if is_background(column):
            return Role.DEMOGRAPHIC
        if len(found) < len(column.labels) and (ticked := ticks(column)):
            is_order = len({frozenset(options) for options in ticked.values()}) == 1
            return Role.RANKING if is_order and len(ticked) > 1 else Role.MULTI_SELECT
        if len(found) > 0.9 * len(column.labels):
            return Role.WEIGHT if header_is("weight", column.heading.name) else Role.NUMBER
        if not is_closed(column) or header_is("text", column.heading.item):
            return Role.FREE_TEXT
        group = self._ratings.group_of.get(j)
        return Role.UNKNOWN_SCALE if group and group.may_be_ordered else Role.CATEGORY

    def _listed(self, answers: Iterable[str]) -> tuple[str, ...]:
        return tuple(filter(self._may_list, dict.fromkeys(answers)))

    def _may_list(self, answer: str) -> bool:
        """What only one person wrote may be private, so it is not copied."""
        if answer_kind(answer) in ("none", "number"):
            return True
        is_plain = answer_kind(answer) == "wording" and len(answer) <= 30
        is_shared = self._popularity[answer] > 1 and len(answer) <= LONGEST_ANSWER
        return (is_plain or is_shared) and "@" not in answer

    @cached_property
    def _popularity(self) -> Counter[str]:
        """How often each answer was given, over all closed questions."""
        counts: Counter[str] = Counter()
        for column in filter(is_closed, self._questions.values()):
            counts.update(column.counts)
        return counts


def _unchosen(scale: Scale, flip: bool) -> dict[str, float]:
    """An answer for each point that nobody chose: its number, where the scale prints them."""
    offsets = {v - lb.number for lb, v in scale.values.items() if lb.number is not None}
    if not offsets or scale.overrules_codes:
        return {f"({point})": point for point in scale.unchosen}
    descends = flip or offsets != {0}
    return {str(scale.low + scale.high - p if descends else p): p for p in scale.unchosen}


def _stray_codes(found: dict[str, float]) -> tuple[str, ...]:
    """Among measurements, 999 or -99 is a code only if no real value comes near it."""
    nines = {a for a, n in found.items() if re.fullmatch(r"9{2,}[89]?|-9+|-[123]", as_text(n))}
    rest = [number for answer, number in found.items() if answer not in nines]
    if not rest or min(rest) < 0:
        return ()
    return tuple(a for a in found if a in nines and not 0 <= found[a] <= 3 * max(rest))


def _scale_note(scale: Scale, flipped: bool) -> str:
    if scale.direction is Direction.NOTHING:
        return _("Only the data gave this order. Choose the best answer in the cell to the left.")
    if scale.overrules_codes:
        return _("The printed codes are out of sequence, so the wordings gave the values.")
    if flipped:
        return _("1 was taken as the best answer, so the numbers are turned round.")
    if scale.unchosen:
        return _(
            "Taken as a scale from {low} to {high}, of which nobody chose {points}.",
            low=scale.low,
            high=scale.high,
            points=", ".join(map(str, scale.unchosen)),
        )
    return ""
