"""A first codebook: what each column of an export is, judged from its header and its answers."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from xlpls.cells import as_text
from xlpls.language import _
from xlpls.reading.survey.answers import (
    FEWEST_POINTS,
    LONGEST_ANSWER,
    MOST_LABELS,
    MOST_POINTS,
    answer_kind,
)
from xlpls.reading.survey.codebook.entries import CodebookEntry, Role
from xlpls.reading.survey.export.sheet import AnswerColumn, AnswerSheet
from xlpls.reading.survey.questions.choice_columns import (
    MOST_CHOICES,
    checkboxes,
    numbers,
    options_to_list,
    rankings,
    ticks,
)
from xlpls.reading.survey.questions.mentions import is_full_ranking, mention_runs
from xlpls.reading.survey.questions.metadata import (
    are_names,
    is_answered_like_neighbours,
    is_closed,
    is_plainly_closed,
    metadata_role,
)
from xlpls.reading.survey.questions.not_asked import zero_is_not_asked
from xlpls.reading.survey.questions.ratings import RatingColumns
from xlpls.reading.survey.questions.relations import Relations
from xlpls.reading.survey.questions.sliders import may_be_ratings, sliders
from xlpls.reading.survey.scales.ends import Ends, undirected
from xlpls.reading.survey.scales.scale import Direction, Scale
from xlpls.reading.survey.vocabulary import header_is

_MOST_RATING_ANSWERS = 4 * MOST_POINTS  # with half points, other spellings and write-ins
_MOST_RANK_ANSWERS = MOST_CHOICES + 3  # with a few codes for no answer
_LEAST_NUMBERS = 0.9  # of a measurement's different answers; the rest are remarks
_LONGEST_WORDING = 30  # letters; a longer answer with a known word in it may be a comment
_CODE_DISTANCE = 3  # times the highest real value, past which 99 or 999 is a code


@dataclass(frozen=True, eq=False)
class Guesses:
    """A sheet, and what its columns tell about one another."""

    sheet: AnswerSheet
    stated_scales: Sequence[Ends] = ()

    def role(self, j: int) -> Role:
        return self._entries[j].role

    def entry(self, j: int, best: str | None) -> CodebookEntry:
        if best == "low" and j in self.undirected:
            return self._rating_entry(j, flip=True)
        return self._entries[j]

    @cached_property
    def _entries(self) -> list[CodebookEntry]:
        return [self._entry(j) for j in range(len(self.sheet.columns))]

    def _entry(self, j: int) -> CodebookEntry:
        name = self.sheet.columns[j].heading.name
        if j in self._metadata:
            return CodebookEntry(name, self._metadata[j])
        if j in self._ranks:
            count = self._ranks[j]
            values = {str(rank): count + 1.0 - rank for rank in range(1, count + 1)}
            missing = tuple(a for a, n in self._numbers[j].items() if not 0 < n <= count)
            note = _("First place has the highest value.")
            return CodebookEntry(name, Role.RANKING, values, missing, note=note)
        if j in self._mentions:
            return CodebookEntry(name, self._mentions[j])
        if j in self.relations.copies or j in self.relations.totals:
            return self._derived_entry(j)
        if j in self.scales:
            return self._rating_entry(j, flip=False)
        if j in self._sliders:
            note = _("Taken as a slider from 0 to 100.")
            return replace(self._other_entry(j), role=Role.ITEM, note=note)
        if j in self.relations.codes:
            note = _("These numbers go with none of the ratings, so they were taken as codes.")
            return replace(self._other_entry(j), note=note)
        return self._other_entry(j)

    @cached_property
    def scales(self) -> dict[int, Scale]:
        """The scale of each rating, by place."""
        return {j: s for j, s in self.ratings.scales.items() if j not in self.relations.codes}

    @cached_property
    def undirected(self) -> set[int]:
        """The ratings in which only the user can say whether 1 is the best answer."""
        items = {j: scale for j, scale in self.scales.items() if self.role(j) is Role.ITEM}
        return set(undirected(items))

    @cached_property
    def near_misses(self) -> set[int]:
        """The columns of numbers that are not taken as ratings, but may be."""
        others = {j: self._questions[j] for j in self._questions if self.role(j) is Role.NUMBER}
        return self.relations.codes | may_be_ratings(others, self._numbers, set(self.scales))

    @cached_property
    def not_asked(self) -> set[int]:
        """The columns in which 0 stands for a question that was skipped."""
        return zero_is_not_asked(self._closed)

    @cached_property
    def ratings(self) -> RatingColumns:
        columns = {j: c.without("0") if j in self.not_asked else c for j, c in self._closed.items()}
        return RatingColumns(columns, self._background, self.stated_scales)

    @cached_property
    def relations(self) -> Relations:
        return Relations(self.ratings, {j: self._questions[j] for j in self._checkboxes})

    @cached_property
    def _metadata(self) -> dict[int, Role]:
        """The columns that hold no answer to a closed question."""
        roles = {j: metadata_role(column) for j, column in self._columns.items()}
        return {j: role for j, role in roles.items() if role and not self._is_like_neighbours(j)}

    @cached_property
    def _background(self) -> set[int]:
        """The columns whose header says that they describe the respondent."""
        return {
            j
            for j, column in self._questions.items()
            if any(
                header_is("background", text) for text in (column.heading.text, column.heading.item)
            )
            and not (column.heading.question and self._is_like_neighbours(j))
        }

    @cached_property
    def _columns(self) -> dict[int, AnswerColumn]:
        return dict(enumerate(self.sheet.columns))

    def _is_like_neighbours(self, j: int) -> bool:
        return is_answered_like_neighbours(j, self._columns)

    @cached_property
    def _questions(self) -> dict[int, AnswerColumn]:
        return {j: column for j, column in self._columns.items() if j not in self._metadata}

    @cached_property
    def _checkboxes(self) -> set[int]:
        return checkboxes(self._questions)

    @cached_property
    def _closed(self) -> dict[int, AnswerColumn]:
        """The columns that could be ratings."""
        return {
            j: column
            for j, column in self._questions.items()
            if len(column.counts) <= _MOST_RATING_ANSWERS and column.labels
            if j not in self._ranks and j not in self._mentions and j not in self._checkboxes
        }

    @cached_property
    def _numbers(self) -> dict[int, dict[str, float]]:
        return {j: numbers(column) for j, column in self._questions.items()}

    @cached_property
    def _ranks(self) -> dict[int, int]:
        """For each column of a ranking, how many things were ranked."""
        valid = {
            j: (self._questions[j], {a: n for a, n in found.items() if 0 < n <= MOST_CHOICES})
            for j, found in self._numbers.items()
            if found and len(found) <= _MOST_RANK_ANSWERS and j not in self._checkboxes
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

    def _derived_entry(self, j: int) -> CodebookEntry:
        """It keeps its values, so that it can be named as an item or the outcome."""
        entry = self._rating_entry(j, flip=False) if j in self.scales else self._other_entry(j)
        if j in self.relations.totals:
            name = self._questions[j].heading.name
            note = _("A sum or mean of other columns.")
            return CodebookEntry(
                name, Role.DERIVED, missing=_no_answers(self._questions[j]), note=note
            )
        source = self.sheet.columns[self.relations.copies[j]].heading.label
        note = _("Recoded from “{column}”.", column=source[:100])
        return replace(entry, role=Role.DERIVED, note=note)

    def _rating_entry(self, j: int, flip: bool) -> CodebookEntry:
        scale = self.scales[j].flipped() if flip else self.scales[j]
        own = self._questions[j].counts
        values = {
            answer: scale.values[label]
            for answer, label in self.ratings.answers(j).items()
            if label in scale.values and (answer in own or self._may_list(answer))
        }
        values |= _unchosen(scale, flip)
        missing = self._listed(answer for answer in own if answer not in values)
        name = self._questions[j].heading.name
        if scale.points < FEWEST_POINTS:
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
        missing = _no_answers(column) + _stray_codes(self._numbers[j])
        group = self.ratings.group_of.get(j)
        unvalued: tuple[str, ...] = ()
        if role is Role.MULTI_SELECT and not are_names([*(options := options_to_list(column))]):
            unvalued = options
        if group and role in (Role.CATEGORY, Role.UNKNOWN_SCALE):
            labels = group.answers
            if len(listed := self._listed(labels)) <= MOST_LABELS and not are_names([*labels]):
                order = self.ratings.likeliest_order(group)
                unvalued = tuple(sorted(listed, key=lambda answer: order.index(labels[answer])))
        note = _("Give each answer a value, and run again.") if role is Role.UNKNOWN_SCALE else ""
        unvalued = tuple(answer for answer in unvalued if answer not in missing)
        return CodebookEntry(column.heading.name, role, {}, missing, unvalued, note=note)

    def _other_role(self, j: int) -> Role:
        column, found = self._questions[j], self._numbers[j]
        if j in self._checkboxes:
            return Role.MULTI_SELECT
        if not column.labels:
            return Role.EMPTY
        if j in self._background:
            return Role.DEMOGRAPHIC
        is_written = header_is("text", column.heading.item) and not (
            is_plainly_closed(column) or self._is_like_neighbours(j)
        )
        # A box for "Other" gets lists too, but a question that asks why may be tick-all.
        may_list = not is_written or 2 * column.label_counts.total() > len(column.index)
        if len(found) < len(column.labels) and may_list and (ticked := ticks(column)):
            is_order = len({frozenset(options) for options in ticked.values()}) == 1
            return Role.RANKING if is_order and len(ticked) > 1 else Role.MULTI_SELECT
        if len(found) > _LEAST_NUMBERS * len(column.labels):
            return Role.WEIGHT if header_is("weight", column.heading.name) else Role.NUMBER
        if is_written or not is_closed(column):
            return Role.FREE_TEXT
        group = self.ratings.group_of.get(j)
        return Role.UNKNOWN_SCALE if group and group.may_be_ordered else Role.CATEGORY

    def _listed(self, answers: Iterable[str]) -> tuple[str, ...]:
        return tuple(filter(self._may_list, dict.fromkeys(answers)))

    def _may_list(self, answer: str) -> bool:
        """Whether the codebook may show an answer. What only one person wrote may be private."""
        if answer_kind(answer) in ("none", "number"):
            return True
        is_plain = answer_kind(answer) == "wording" and len(answer) <= _LONGEST_WORDING
        is_shared = self._popularity[answer] > 1 and len(answer) <= LONGEST_ANSWER
        return (is_plain or is_shared) and "@" not in answer

    @cached_property
    def _popularity(self) -> Counter[str]:
        """How often each answer was given, over all closed questions."""
        counts: Counter[str] = Counter()
        for column in filter(is_closed, self._questions.values()):
            counts.update(column.counts)
        return counts


def _no_answers(column: AnswerColumn) -> tuple[str, ...]:
    return tuple(answer for answer in column.counts if answer not in column.labels)


def _unchosen(scale: Scale, flip: bool) -> dict[str, float]:
    """An answer for each point that nobody chose: its number, where the scale prints them."""
    offsets = {v - lb.number for lb, v in scale.values.items() if lb.number is not None}
    if not offsets or scale.overrules_codes:
        return {f"({point})": point for point in scale.unchosen}
    descends = flip or offsets != {0}
    return {str(scale.low + scale.high - p if descends else p): p for p in scale.unchosen}


def _stray_codes(found: dict[str, float]) -> tuple[str, ...]:
    """The codes such as 999 and -99 among measurements, if no real value comes near them."""
    nines = {a for a, n in found.items() if re.fullmatch(r"9{2,}[89]?|-9+|-[123]", as_text(n))}
    rest = [number for answer, number in found.items() if answer not in nines]
    if not rest or min(rest) < 0:
        return ()
    return tuple(a for a in found if a in nines and not 0 <= found[a] <= _CODE_DISTANCE * max(rest))


def _scale_note(scale: Scale, flipped: bool) -> str:
    if scale.direction is Direction.NOTHING:
        return _("Only the data gave this order.")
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
