"""The columns of an export that are ratings, each with its scale."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from xlpls.core.arrays import Array, ratio
from xlpls.reading.survey.answers import (
    FEWEST_POINTS,
    HIGHEST,
    MOST_POINTS,
    REACH,
    Label,
    tolerated,
)
from xlpls.reading.survey.export.sheet import AnswerColumn
from xlpls.reading.survey.questions.choice_columns import numbers
from xlpls.reading.survey.scales.ends import NO_ANSWER, Ends, Tally, bare_scales, off_scale
from xlpls.reading.survey.scales.fitting import MOSTLY, ColumnGroup
from xlpls.reading.survey.scales.groups import groups
from xlpls.reading.survey.scales.intensity_words import strengths
from xlpls.reading.survey.scales.known import known_scale
from xlpls.reading.survey.scales.rates import natural_order, sizes
from xlpls.reading.survey.scales.scale import Direction, Scale
from xlpls.reading.survey.vocabulary import header_is

# Items of one questionnaire correlate by more than this, and codes with ratings seldom do. With
# 50 people it is two standard errors.
RELATED, FEWEST_PAIRS = 0.3, 50

_MOST_PAST_THE_TOP = 0.005  # of a rating's answers, where some lie just past 10
_MOST_UNEVEN = 0.2  # of its answers, such as missing values that someone filled with a mean
_MOST_AVERAGED = 40  # ratings; more would not change a respondent's mean
_LEAST_CHI_SQUARE = 5  # for each answer, where chance gives about 1


@dataclass(frozen=True, eq=False)
class RatingColumns:
    columns: dict[int, AnswerColumn]  # the closed questions, by place
    background: set[int]  # those whose header says that they describe the respondent
    stated: Sequence[Ends] = ()  # the user's scales for bare numbers
    _orders: dict[ColumnGroup, list[Label]] = field(default_factory=dict, init=False)

    @cached_property
    def group_of(self) -> dict[int, ColumnGroup]:
        """For each worded column, the group that shares its answers."""
        return {j: group for group in groups(self.columns) for j in group.columns}

    @cached_property
    def scales(self) -> dict[int, Scale]:
        """The scale of each rating, by place."""
        found = dict(self._candidates)
        for group in dict.fromkeys(self.group_of.values()):
            scale = group.scale
            if scale and scale.direction is Direction.NOTHING and self._runs_down(group, scale):
                found |= {j: scale.flipped() for j in group.columns if j in found}
        return dict(sorted(found.items()))

    def answers(self, j: int) -> dict[str, Label]:
        """The answers of this column, and of any that share them."""
        if j in self.group_of:
            return self.group_of[j].answers
        return {answer: Label(number) for answer, number in self._numbers[j].items()}

    def likeliest_order(self, group: ColumnGroup) -> list[Label]:
        """The answers of a group that has no scale, for the user to give them values."""
        if group not in self._orders:
            self._orders[group] = self._order(group)
        return self._orders[group]

    def _order(self, group: ColumnGroup) -> list[Label]:
        labels, answers = list(group.counts), group.answers
        if sizes(answers):
            return list(dict.fromkeys(answers[answer] for answer in natural_order(answers)))
        intensities, levels = strengths(labels), self._levels(group)
        if len(intensities) > MOSTLY * len(group.offered) > 0:
            order = sorted(group.offered, key=lambda label: intensities.get(label, 0))
        elif group.pattern and not group.pattern.is_unordered:
            order = group.pattern.order
            order = order[::-1] if self._runs_down(group, Scale.ranking(order)) else order
        else:
            order = sorted(
                group.offered, key=lambda label: levels.get(label, intensities.get(label, 0))
            )
        return order + [label for label in labels if label not in order]

    @cached_property
    def _candidates(self) -> dict[int, Scale]:
        return self._worded_scales | self._bare_scales

    @cached_property
    def _worded_scales(self) -> dict[int, Scale]:
        """Known wordings make a rating under any header, but rates may describe the respondent."""
        return {
            j: group.scale
            for j, group in self.group_of.items()
            if group.scale and (j not in self.background or known_scale(list(group.scale.values)))
        }

    @cached_property
    def _numbers(self) -> dict[int, dict[str, float]]:
        return {j: numbers(column) for j, column in self.columns.items() if j not in self.group_of}

    @cached_property
    def _bare_scales(self) -> dict[int, Scale]:
        from_one = {j: scale for j in self._numbers if (scale := self._promoter_scale(j))}
        tallies = {j: t for j in self._numbers if j not in from_one and (t := self._tally(j))}
        doubtful = [j for j in tallies if j in self.background]
        found = {j: tally for j, tally in tallies.items() if j not in doubtful}
        # One that proves to be a rating is evidence for the next, on either side.
        for j in (*doubtful, *doubtful[::-1]):
            if j not in found and self._is_among(j, tallies[j], found):
                found[j] = tallies[j]
        # "Weight" is a rating only if other columns have the same scale.
        tops = Counter(tally.top for tally in found.values())
        found = {
            j: t for j, t in found.items() if tops[t.top] > 1 or not header_is("weight", t.header)
        }
        return bare_scales(found, self.stated) | from_one

    def _promoter_scale(self, j: int) -> Scale | None:
        """Qualtrics and others number the Net Promoter question's answers 0 to 10 as 1 to 11."""
        points = {number for number in self._numbers[j].values() if number >= 0} - NO_ANSWER
        is_shifted = MOST_POINTS in points and points <= set(range(1, MOST_POINTS + 1))
        if not (is_shifted and header_is("nps", self.columns[j].heading.name)):
            return None
        return Scale({Label(point): point for point in points}, 1, MOST_POINTS)

    def _tally(self, j: int) -> Tally | None:
        """The column's numbers, if all but codes and typing errors could be points of a scale."""
        column, found = self.columns[j], self._numbers[j]
        off = off_scale(set(found.values()), self._numbers_around(j), sum(column.counts.values()))
        counts: Counter[float] = Counter()
        for answer, number in found.items():
            if number not in off:
                counts[number] += column.counts[answer]
        whole = Tally(counts, column.heading.name, column.heading.question)
        is_centred = min(counts, default=0) < 0
        tally = whole.within(-REACH, REACH) if is_centred else whole.within(0, HIGHEST)
        lists = [answer for answer in column.labels if answer not in found and answer[0].isdigit()]
        # Counts thin out past 10, where a typing error such as 44 stands alone.
        has_teens = any(HIGHEST < number < 2 * HIGHEST for number in counts)
        if has_teens and whole.outside(0, HIGHEST) > _MOST_PAST_THE_TOP * whole.answers:
            return None
        strays = whole.answers - tally.answers + sum(column.counts[answer] for answer in lists)
        # Small measurements lie between the points, where a rating has at most halves.
        uneven = sum(count for number, count in counts.items() if number * 2 % 1)
        is_measured = uneven > _MOST_UNEVEN * whole.answers
        if not tally.counts or strays > tolerated(whole.answers) or is_measured:
            return None
        return None if strays and len(tally.counts) < FEWEST_POINTS else tally

    def _numbers_around(self, j: int) -> set[float]:
        if question := self.columns[j].heading.question:
            others = self._grid_numbers[question] - Counter(set(self._numbers[j].values()))
            return set(others)
        near = [self._numbers.get(i, {}) for i in _around(j)]
        return {n for found in near if len(found) <= 2 * MOST_POINTS for n in found.values()}

    @cached_property
    def _grid_numbers(self) -> dict[str, Counter[float]]:
        """For each grid, how many of its columns hold each number."""
        grids: dict[str, Counter[float]] = defaultdict(Counter)
        for j, found in self._numbers.items():
            grids[self.columns[j].heading.question].update(set(found.values()))
        return grids

    def _is_among(self, j: int, tally: Tally, plain: dict[int, Tally]) -> bool:
        """Whether "Country" is rated like the styles of music around it, and is no code."""
        alike = [i for i in _around(j) if i in plain and plain[i].top == tally.top]
        if len(alike) == len(_around(j)) or any(
            tally.question and plain[i].question == tally.question for i in alike
        ):
            return True
        own = self.columns[j].spread(self._numbers[j])
        beside = [self.columns[i].spread(self._numbers[i]) for i in alike if abs(i - j) == 1]
        are_many = len(own) >= FEWEST_PAIRS
        return are_many and any(correlation(own, other) > RELATED for other in beside)

    @cached_property
    def _level(self) -> Array | None:
        """Each respondent's average place on the scales whose direction is known or usual."""
        places = [
            (self.values(j, scale) - scale.low) / (scale.points - 1)
            for j, scale in list(self._candidates.items())[:_MOST_AVERAGED]
            if scale.points >= FEWEST_POINTS and scale.direction is not Direction.NOTHING
        ]
        if not places:
            return None
        return ratio(np.nansum(places, axis=0), np.isfinite(places).sum(axis=0), np.nan)

    def values(self, j: int, scale: Scale) -> Array:
        answers = self.answers(j).items()
        return self.columns[j].spread(
            {a: scale.values[lb] for a, lb in answers if lb in scale.values}
        )

    def _levels(self, group: ColumnGroup) -> dict[Label, float]:
        """The mean level of those who gave each answer, if that differs by more than chance."""
        if self._level is None:
            return {}
        column, rated = next(iter(group.columns.values())), np.isfinite(self._level)
        levels = {lb: self._level[column.among({a}) & rated] for a, lb in column.labels.items()}
        means = {label: float(found.mean()) for label, found in levels.items() if found.size}
        fitted = column.spread({a: means[lb] for a, lb in column.labels.items() if lb in means})
        explained = correlation(fitted, self._level) ** 2
        return (
            means
            if explained * column.label_counts.total() > _LEAST_CHI_SQUARE * len(means)
            else {}
        )

    def _runs_down(self, group: ColumnGroup, scale: Scale) -> bool:
        """The likelier high end goes with high ratings elsewhere, or else is the commoner."""
        intensities = strengths(list(scale.values))
        signs = intensities or self._levels(group) or group.counts
        middle, mean = scale.middle, 0 if intensities else np.mean([*signs.values()])
        slopes = [(signs.get(lb, mean) - mean) * (v - middle) for lb, v in scale.values.items()]
        return bool(sum(slopes) < 0)


def _around(j: int) -> tuple[int, ...]:
    return j - 2, j - 1, j + 1, j + 2


def correlation(a: Array, b: Array) -> float:
    both = np.isfinite(a + b)
    if not both.any():
        return 0.0
    a, b = a[both] - a[both].mean(), b[both] - b[both].mean()
    return float(ratio(a @ b, np.sqrt((a @ a) * (b @ b))))
