"""The scale of a group of worded columns, from the surest evidence that fits its answers."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from xlpls.core.arrays import Array
from xlpls.reading.survey.answers import FEWEST_POINTS, MOST_LABELS, MOST_POINTS, Label, tolerated
from xlpls.reading.survey.export.sheet import AnswerColumn
from xlpls.reading.survey.scales import neighbours
from xlpls.reading.survey.scales.ends import off_scale
from xlpls.reading.survey.scales.intensity_words import intensity_scale, related, strengths, trend
from xlpls.reading.survey.scales.known import known_scale, known_within
from xlpls.reading.survey.scales.printed import printed_scale, with_codes
from xlpls.reading.survey.scales.rates import amount_scale, amounts, rate, rate_scale
from xlpls.reading.survey.scales.scale import Direction, Scale
from xlpls.reading.survey.vocabulary import PLAIN, phrases

MOSTLY = 2 / 3  # the share of a scale's answers whose words must bear an order out

_MOST_WRITTEN_IN = 2  # people who give an answer that may still be their own wording
_FEW_ANSWERS = 20  # below which it means nothing that answers don't repeat, or all agree
# Where so many chose both neighbours of a point, or the last point before it, and nobody chose
# the point itself, it was not offered. Answers thin out toward an end, so that takes more.
_FIRM_NEIGHBOURS, _FIRM_END = 25, 50
_FULL_SCALE = 5  # points; a shorter scale may well have an unknown answer as one more
_MOST_WAYS_OUT = 3  # answers beside a whole scale, such as "I have never been"
_FEWEST_IN_GRID = 3  # columns; two with the same answers may hold one fact twice
_LEAST_BARE = 1 / 3  # of printed codes; unordered choices have words beside every code
_LEAST_SIZE = 6  # columns plus points; even left, either and right hand show an order in two


@dataclass(frozen=True, eq=False)
class ColumnGroup:
    """Columns that share their answers, by their places on the sheet."""

    columns: dict[int, AnswerColumn]

    @cached_property
    def counts(self) -> Counter[Label]:
        """How many gave each answer, codes such as 99 aside."""
        counts = sum((column.label_counts for column in self.columns.values()), Counter[Label]())
        numbers = {label.number for label in counts if label.number is not None}
        for code in off_scale(numbers, set(), counts.total()):
            del counts[Label(code)]
        return counts

    @cached_property
    def answers(self) -> dict[str, Label]:
        """Each answer as it is written, with its label."""
        written = (pair for column in self.columns.values() for pair in column.labels.items())
        return {answer: label for answer, label in written if label in self.counts}

    @cached_property
    def offered(self) -> list[Label]:
        """The answers without rare write-ins and ways of not answering."""
        labels = self._without_write_ins
        # Of three, "Not relevant to me" is likelier the lowest point than a way out.
        sizes = strengths(labels)
        if len(labels) == FEWEST_POINTS and len(sizes) > 1:
            return labels
        # So is "Never used" where the others say how much, and none of them denies.
        denials = [label for label, size in sizes.items() if size < 0]
        return [label for label in labels if not _opts_out(label) or denials == [label]]

    @cached_property
    def _without_write_ins(self) -> list[Label]:
        known, most = strengths(list(self.counts)), tolerated(self.counts.total())
        has_codes = sum(n for lb, n in self.counts.items() if lb.number is not None) > most
        strays = [
            label
            for label, count in self.counts.items()
            if count <= _MOST_WRITTEN_IN and label not in known and rate(label.text) is None
            if label.number is None or not has_codes
        ]
        if sum(self.counts[label] for label in strays) > most:
            return list(self.counts)
        return [label for label in self.counts if label not in strays]

    @cached_property
    def pattern(self) -> neighbours.Pattern[Label] | None:
        if len(self.columns) < 2 or len(self.offered) >= MOST_LABELS:
            return None
        # An answer that few of the columns have makes no scale of the others' yes and no.
        spread = Counter(lb for column in self.columns.values() for lb in column.label_counts)
        if sum(2 * spread[label] > len(self.columns) for label in self.offered) < FEWEST_POINTS:
            return None
        return neighbours.pattern(self._given, self.offered)

    @cached_property
    def _given(self) -> Array:
        """Respondents × columns: each answer's place among those offered."""
        places = {label: place for place, label in enumerate(self.offered)}
        answers = [
            column.spread({a: places[lb] for a, lb in column.labels.items() if lb in places})
            for column in list(self.columns.values())[: neighbours.MOST_COLUMNS]
        ]
        return np.column_stack(answers)

    @cached_property
    def scale(self) -> Scale | None:
        return next(filter(None, self._attempts()), None)

    @cached_property
    def may_be_ordered(self) -> bool:
        """Whether, for want of a scale, the user should be asked for one."""
        bands = [size for size in amounts([label.text for label in self.offered]) if size]
        are_bands = 2 * len(set(bands)) > len(self.offered)
        if are_bands or not FEWEST_POINTS <= len(self.offered) <= MOST_POINTS:
            return False
        graded = {size for size in strengths(self.offered).values() if size != PLAIN}
        has_middle = any(label.words in phrases("neutral") for label in self.offered)
        bare = [label for label in self.offered if not label.words]
        if has_middle or 2 * (len(graded) + len(bare)) >= len(self.offered):
            return True
        is_shared = len(self.columns) >= _FEWEST_IN_GRID or (
            len(self.columns) == 2 and self._are_adjacent
        )
        return is_shared and not (self.pattern and self.pattern.is_unordered)

    def _attempts(self) -> Iterator[Scale | None]:
        """Wordings first, with as few answers set aside as can be; then codes; then the data."""
        everything = list(self.counts)
        if len(everything) < 2 and self.counts.total() >= _FEW_ANSWERS:
            return  # a box of consent
        yield self._worded(everything)
        common = self._without_write_ins
        graded = related(common)
        plain = [lb for lb in common if not _opts_out(lb) or (lb.opts_out and lb in graded)]
        for labels in (common, plain, [label for label in common if not _opts_out(label)]):
            scale = self._worded(labels)
            # Two wordings are too little to set others aside for, unless those plainly opt out.
            is_sure = labels == plain and common == everything
            if scale and (scale.points if is_sure else len(labels)) >= FEWEST_POINTS:
                yield scale
        if len(self.offered) >= FEWEST_POINTS and not self._are_write_ins:
            yield self._beside_a_whole_scale()
            yield self._printed()
            yield amount_scale(self.offered) if self._is_grid else None
            yield self._from_neighbours()

    @property
    def _are_write_ins(self) -> bool:
        repeated = sum(self.counts[label] > 1 for label in self.offered)
        return repeated < 2 or (
            self.counts.total() >= _FEW_ANSWERS and 2 * repeated < len(self.offered)
        )

    @property
    def _are_adjacent(self) -> bool:
        """Whether no other column stands between them."""
        return max(self.columns) - min(self.columns) < len(self.columns)

    @property
    def _is_grid(self) -> bool:
        questions = {column.heading.question for column in self.columns.values()}
        return len(self.columns) >= _FEWEST_IN_GRID and "" not in questions

    def _worded(self, labels: Sequence[Label]) -> Scale | None:
        """The scale that the wordings give by themselves."""
        if not 0 < len(labels) <= MOST_LABELS or not all(label.text for label in labels):
            return None
        if scale := known_scale(labels) or rate_scale(labels):
            is_doubtful = scale.unchosen and self._is_refuted(scale)
            return None if is_doubtful else with_codes(self._without_unoffered(scale))
        if self._are_write_ins:
            return None
        scale = known_within(labels)
        scale = scale if scale and not scale.unchosen else intensity_scale(labels) or scale
        # Intensity words are too weak to overrule printed codes, or the data.
        if not scale or with_codes(scale).overrules_codes or self._is_refuted(scale):
            return None
        return replace(with_codes(scale), is_loose=True)

    def _is_refuted(self, scale: Scale) -> bool:
        pattern = self.pattern
        return bool(pattern and pattern.is_clear and not pattern.allows(scale.order))

    def _without_unoffered(self, scale: Scale) -> Scale:
        """The scale without points that nobody chose, beside others that many did."""
        chosen: dict[float, int] = defaultdict(int)
        for label, value in scale.values.items():
            chosen[value] += self.counts[label]
        points = sorted(chosen)
        skips = any(
            b - a > 1 and min(chosen[a], chosen[b]) >= _FIRM_NEIGHBOURS for a, b in pairwise(points)
        )
        stops = [chosen[p] for p in (points[0], points[-1]) if scale.low < p < scale.high]
        # A middle shows that there are two sides, however few chose one of them.
        has_middle = any(label.words in phrases("neutral") for label in scale.values)
        is_firm = skips or min(stops, default=0) >= _FIRM_END
        if len(points) < FEWEST_POINTS or has_middle or not is_firm:
            return scale
        ranks = {label: points.index(value) + 1 for label, value in scale.values.items()}
        return Scale(ranks, 1, len(points))

    def _beside_a_whole_scale(self) -> Scale | None:
        """An answer that is off a complete scale of five or more points is no answer."""
        points = list(related(self.offered))
        others = [label for label in self.offered if label not in points]
        if len(others) > _MOST_WAYS_OUT or not all(label.words for label in others):
            return None
        scale = known_scale(points) or _balanced_scale(points)
        if not scale or scale.unchosen or scale.points < _FULL_SCALE:
            return None
        codes = [label.number for label in points if label.number is not None]
        within = (min(codes) < lb.number < max(codes) for lb in others if codes and lb.number)
        return None if any(within) else with_codes(scale)

    def _printed(self) -> Scale | None:
        """The scale of the printed codes, if something bears it out: choices have codes too."""
        order = self.pattern.order if self.pattern else []
        scale = printed_scale(self.offered, order if self.pattern and self.pattern.holds else [])
        if scale is None:
            return None
        bare = sum(not label.words for label in scale.values)
        has_bare_numbers = bare >= _LEAST_BARE * len(scale.values)
        is_graded = scale.direction is Direction.WORDS and (
            2 * len(strengths(list(scale.values))) >= len(scale.values)
        )
        if has_bare_numbers or is_graded:
            return scale
        if not self.pattern or not self.pattern.allows(scale.order):
            return None
        values = [scale.values[label] for label in order if label in scale.values]
        data_agrees = values in (sorted(values), sorted(values, reverse=True))
        if self.pattern.is_unordered:
            return scale if data_agrees and len(values) > FEWEST_POINTS else None
        return scale if data_agrees or len(self.columns) >= _FEWEST_IN_GRID else None

    def _from_neighbours(self) -> Scale | None:
        """The data's order, if it is clear by itself or most wordings bear it out."""
        pattern = self.pattern
        if not pattern or not pattern.holds or amount_scale(self.offered):
            return None
        if not all(label.words for label in pattern.order):
            return None
        scale = replace(Scale.ranking(pattern.order, Direction.NOTHING), data_helped=True)
        scale = scale.directed(trend(scale.values, scale.middle))
        known = strengths(pattern.order)
        sizes = [known[label] for label in sorted(known, key=scale.values.__getitem__)]
        is_borne_out = len(known) > MOSTLY * scale.points and sizes == sorted(sizes)
        if is_borne_out and scale.direction is Direction.WORDS:
            return self._worded(pattern.order) or scale
        is_large = len(self.columns) + scale.points >= _LEAST_SIZE
        return scale if pattern.is_clear and is_large else None


def _balanced_scale(labels: Sequence[Label]) -> Scale | None:
    """The scale of the intensity words, if a middle with equal sides shows that it is whole."""
    scale = intensity_scale(labels)
    middles = [label for label, size in strengths(labels).items() if size == 0]
    return scale if scale and middles and scale.values[middles[0]] == scale.middle else None


def _opts_out(label: Label) -> bool:
    return label.opts_out or label.words in phrases("unsure")
