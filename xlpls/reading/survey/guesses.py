"""A first codebook: what each column of an export is, judged from its header and its answers."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

from xlpls.language import _
from xlpls.reading.cells import as_text
from xlpls.reading.survey.choices import MOST_CHOICES, numbers, rankings, ticks
from xlpls.reading.survey.clerical import are_names, clerical_role, is_closed, is_tick
from xlpls.reading.survey.codebook import CodebookEntry, Role
from xlpls.reading.survey.pools import Candidate, shared_scales, undirected
from xlpls.reading.survey.ratings import Rating, rating, stated_direction
from xlpls.reading.survey.scales import MOST_POINTS, Scale
from xlpls.reading.survey.sheet import AnswerColumn, AnswerSheet
from xlpls.reading.survey.wording import LONGEST_LABEL, answer_kind, header_is, parse


@dataclass(frozen=True, eq=False)
class Evidence:
    """A sheet, and what its columns tell about one another."""

    sheet: AnswerSheet

    @cached_property
    def clerical(self) -> dict[int, Role]:
        """The columns that hold no answer to a closed question."""
        roles = {j: clerical_role(column) for j, column in enumerate(self.sheet.columns)}
        return {j: role for j, role in roles.items() if role}

    @cached_property
    def questions(self) -> dict[int, AnswerColumn]:
        return {j: c for j, c in enumerate(self.sheet.columns) if j not in self.clerical}

    @cached_property
    def numbers(self) -> dict[int, dict[str, float]]:
        return {j: numbers(column) for j, column in self.questions.items()}

    @cached_property
    def ranks(self) -> dict[int, int]:
        """For each column of a ranking, how many things were ranked."""
        valid = {
            j: (self.questions[j], {a: n for a, n in found.items() if 0 < n <= MOST_CHOICES})
            for j, found in self.numbers.items()
            if found and len(found) <= MOST_CHOICES + 3
        }
        return {j: len(run) for run in rankings(valid) for j in run}

    @cached_property
    def ratings(self) -> dict[int, Rating]:
        """The columns whose answers lie on a scale, each with the scale that it shares."""
        found = {
            j: rated
            for j, column in self.questions.items()
            if j not in self.ranks
            and not is_tick(column)
            and (rated := rating(column, self._numbers_around(j)))
            and not (rated.scale.bare and _is_no_rating(column, rated))
        }
        # "Weight" is a rating only if other columns have the same scale.
        tops = Counter(rated.scale.high for rated in found.values())
        found = {
            j: rated
            for j, rated in found.items()
            if tops[rated.scale.high] > 1 or not header_is("weight", self.questions[j].heading.name)
        }
        scales = shared_scales([_candidate(j, self.questions[j], r) for j, r in found.items()])
        return {j: Rating(rated.labels, self._directed(j, scales[j])) for j, rated in found.items()}

    @cached_property
    def popularity(self) -> Counter[str]:
        """How often each answer was given, over all questions."""
        return sum((Counter(c.counts) for c in self.questions.values() if is_closed(c)), Counter())

    def _numbers_around(self, j: int) -> set[float]:
        question = self.questions[j].heading.question
        grid = [i for i, c in self.questions.items() if question and c.heading.question == question]
        near = [self.numbers.get(i, {}) for i in grid or (j - 2, j - 1, j + 1, j + 2) if i != j]
        return {n for found in near if len(found) <= 2 * MOST_POINTS for n in found.values()}

    def _directed(self, j: int, scale: Scale) -> Scale:
        name = self.questions[j].heading.name
        trend = stated_direction(name, scale) if scale.bare else 0
        if scale.bare and not trend and scale.high == 10 and header_is("nps", name):
            return replace(scale, low=min(scale.low, 0))
        return replace(scale.flipped() if trend < 0 else scale, bare=False) if trend else scale

    @cached_property
    def undirected(self) -> list[int]:
        return undirected({j: rated.scale for j, rated in self.ratings.items()})

    def entry(self, j: int, best: str | None) -> CodebookEntry:
        column = self.sheet.columns[j]
        name = column.heading.name
        if j in self.clerical:
            return CodebookEntry(name, self.clerical[j])
        if j in self.ranks:
            count = self.ranks[j]
            values = {str(rank): count + 1.0 - rank for rank in range(1, count + 1)}
            missing = tuple(a for a, n in self.numbers[j].items() if not 0 < n <= count)
            note = _("First place has the highest value.")
            return CodebookEntry(name, Role.RANKING, values, missing, note=note)
        if j in self.ratings:
            return self._rating_entry(j, flip=best == "low" and j in self.undirected)
        return self._other_entry(j)

    def _rating_entry(self, j: int, flip: bool) -> CodebookEntry:
        column, scale = self.questions[j], self.ratings[j].scale
        coded = scale.flipped() if flip else scale
        own = self.ratings[j].labels
        answers = {
            answer: label
            for other in self.ratings.values()
            if other.scale.values.keys() == scale.values.keys()
            for answer, label in other.labels.items()
            if label not in own.values()
        }
        values = {a: v for a, lb in (answers | own).items() if (v := coded.values[lb]) is not None}
        if any(label.number is not None for label in scale.values):
            descends = any(lb.number not in (None, v) and v for lb, v in coded.values.items())
            for point in coded.unchosen:
                values.setdefault(str(coded.low + coded.high - point if descends else point), point)
        else:
            values |= {f"({point})": point for point in coded.unchosen}
        missing = tuple(a for a in column.counts if a not in values and self._may_list(a))
        if scale.points < 3:
            values = {answer: value - scale.low for answer, value in values.items()}
            return CodebookEntry(column.heading.name, Role.CATEGORY, values, missing)
        note, guessed = _scale_note(coded, flip), bool({scale.low, scale.high} & {*scale.unchosen})
        return CodebookEntry(
            column.heading.name, Role.ITEM, values, missing, note=note, end_guessed=guessed
        )

    def _other_entry(self, j: int) -> CodebookEntry:
        column = self.questions[j]
        name = column.heading.name
        missing = tuple(answer for answer in column.counts if parse(answer) is None)
        given = [answer for answer in column.counts if answer not in missing]
        missing += _stray_codes(self.numbers[j])
        role = self._other_role(j, given)
        lists = role in (Role.CATEGORY, Role.UNKNOWN_SCALE) and len(given) <= MOST_POINTS + 1
        lists = lists and not are_names(given)
        unvalued = [a for a in given if lists and a not in missing and self._may_list(a)]
        note = _("Give each answer a value, and run again.") if role is Role.UNKNOWN_SCALE else ""
        return CodebookEntry(name, role, {}, missing, tuple(unvalued), note=note)

    def _other_role(self, j: int, given: list[str]) -> Role:
        column, found = self.questions[j], self.numbers[j]
        is_numeric = len(found) > 0.9 * len(given)
        if not given:
            return Role.EMPTY
        if header_is("background", column.heading.item) or header_is(
            "background", column.heading.name
        ):
            return Role.DEMOGRAPHIC
        if is_tick(column):
            return Role.MULTI_SELECT
        if len(found) < len(given) and (ticked := ticks(column)):
            is_order = len({frozenset(options) for options in ticked.values()}) == 1
            return Role.RANKING if is_order else Role.MULTI_SELECT
        if is_numeric:
            return Role.WEIGHT if header_is("weight", column.heading.name) else Role.NUMBER
        if not is_closed(column) or header_is("text", column.heading.item):
            return Role.FREE_TEXT
        known = sum(answer_kind(answer) in ("wording", "number") for answer in given)
        has_twin = any(
            i != j and len(other.counts.keys() & given) > 2
            for i, other in self.questions.items()
            if i not in self.ratings and len(other.counts) <= 2 * MOST_POINTS
        )
        is_scale = 2 < len(given) <= 2 * MOST_POINTS and (known > 1 or has_twin)
        return Role.UNKNOWN_SCALE if is_scale else Role.CATEGORY

    def _may_list(self, answer: str) -> bool:
        """What only one person wrote may be private, so it is not copied."""
        if answer_kind(answer) in ("none", "number", "wording"):
            return True
        return self.popularity[answer] > 1 and len(answer) <= LONGEST_LABEL and "@" not in answer


def _is_no_rating(column: AnswerColumn, rated: Rating) -> bool:
    """Small numbers are also measurements, and codes for age or region."""
    heading = column.heading
    uneven = sum(column.counts[a] for a, lb in rated.labels.items() if (lb.number or 0) * 2 % 1)
    is_background = header_is("background", heading.name) or (
        header_is("background", heading.item) and not heading.question
    )
    return is_background or 5 * uneven > sum(column.counts.values())


def _candidate(place: int, column: AnswerColumn, rated: Rating) -> Candidate:
    answers = sum(column.counts[answer] for answer in rated.labels)
    labels = frozenset(rated.labels.values())
    return Candidate(place, column.heading.question, labels, rated.scale, answers)


def _stray_codes(found: dict[str, float]) -> tuple[str, ...]:
    """Among measurements, 999 or -99 is a code only if no real value comes near it."""
    nines = {a for a, n in found.items() if re.fullmatch(r"9{2,}[89]?|-9+|-[123]", as_text(n))}
    rest = [number for answer, number in found.items() if answer not in nines]
    if not rest or min(rest) < 0:
        return ()
    return tuple(a for a in found if a in nines and not 0 <= found[a] <= 3 * max(rest))


def _scale_note(scale: Scale, flipped: bool) -> str:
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
