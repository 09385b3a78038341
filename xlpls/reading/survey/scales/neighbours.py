"""The order that the answers themselves show, in any language.

Numbered in their true order, a grid's answers make its columns correlate most, with either sign,
and give each column one peak. Correlation alone is misled by people who favour both extremes.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise
from typing import Generic, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from xlpls.core.arrays import Array, Indices, ratio
from xlpls.reading.survey.answers import FEWEST_POINTS

T = TypeVar("T")

_MOST_ROWS, MOST_COLUMNS = 3000, 40  # more would add time, and no certainty
# Respondents needed to estimate an order, to rely on it, and to say that there is none.
_FEWEST_ROWS, _ENOUGH_ROWS, _MANY_ROWS = 20, 50, 200
_CLEAR = 15  # a difference in merit, in units of χ², that real grids don't show by chance
_DIP_PENALTY = 2  # the weight of a second peak, against correlation
_TIE = 1e-6  # a gain in merit that is only rounding

# An answer such as "don't know" is off the scale if those who gave it lean under 70% as far as
# those who gave the next answer in, who must themselves lean by a tenth of a point. A true end is
# also repeated across columns: 1.25 times as much as that next answer, or twice as much as chance.
_WEAKER_LEANING, _LEAST_LEANING = 0.7, 0.1
_MORE_REPEATED, _MUCH_REPEATED = 1.25, 2
_FEWEST_KEPT = 4  # answers that must remain when one is taken off
_LEAST_END_LEANING = 0.55  # of the strongest leaning toward that end; a true end has about all

# One step's distance over two steps' is a half on a scale, and 1 among unordered choices. Any three
# answers have a middle one, so the fewer the answers, the nearer a half it must be.
_MOST_STEP_RATIO, _MOST_STEP_RATIO_OF_MANY = {3: 0.55, 4: 0.65}, 0.9
_UNORDERED_STEP_RATIO = 0.75  # halfway
# The share of triples that must be in order, where chance gives a third. Small samples are noisy.
_LEAST_BETWEENNESS, _LEAST_BETWEENNESS_OF_FEW = 0.9, 0.7


@dataclass(frozen=True, eq=False)
class _CrossTables:
    """The contingency table of each pair of columns. An order is a row of the answers' places."""

    chosen: Array  # respondents × columns × answers: 1 where it was given

    @cached_property
    def seen(self) -> Array:
        """Pairs of columns × answers × answers."""
        people, columns, answers = self.chosen.shape
        flat = self.chosen.reshape(people, -1)
        tables = (flat.T @ flat).reshape(columns, answers, columns, answers).swapaxes(1, 2)
        return np.asarray(tables[np.triu_indices(columns, 1)])

    @cached_property
    def expected(self) -> Array:
        rows, columns = self.seen.sum(axis=2, keepdims=True), self.seen.sum(axis=1, keepdims=True)
        return ratio(rows * columns, rows.sum(axis=1, keepdims=True))

    def trends(self, orders: Indices) -> Array:
        """Orders × pairs: n r², the linear-by-linear part of each table's χ² (Mantel, 1963)."""
        ranks, people = np.argsort(orders).astype(float), self.seen.sum(axis=(1, 2))
        products = (ranks[:, :, None] * ranks[:, None]).reshape(len(ranks), -1)
        covariance = products @ (self.seen - self.expected).reshape(len(people), -1).T
        first, second = (
            ranks**2 @ margin.T - ratio((ranks @ margin.T) ** 2, people)
            for margin in (self.seen.sum(axis=2), self.seen.sum(axis=1))
        )
        return np.asarray(people * covariance**2 / np.maximum(first * second, 1))

    def merits(self, orders: Indices) -> Array:
        """Each order's score: its strongest trends, less a penalty for columns with two peaks."""
        counts = self.chosen.sum(axis=0)[:, orders]
        rising = np.maximum.accumulate(counts, axis=2)
        filled = np.minimum(rising, np.maximum.accumulate(counts[..., ::-1], axis=2)[..., ::-1])
        dips = ((filled - counts) ** 2 / (filled + counts + 1)).sum(axis=(0, 2))
        return np.asarray(
            np.sort(self.trends(orders))[:, -len(counts) :].sum(axis=1) - _DIP_PENALTY * dips
        )

    def best_order(self) -> tuple[Indices, float]:
        """The best order by hill climbing from random starts, and its lead over the next."""
        rng, size = np.random.default_rng(0), self.chosen.shape[2]
        moves, peaks = _moves(size), []
        for order in (rng.permutation(size) for _start in range(size)):
            while (merits := self.merits(order[moves]))[0] < merits.max() - _TIE:
                order = order[moves[merits.argmax()]]
            peaks.append((merits[0], merits[0] - merits[1:].max(), order))
        _merit, lead, order = max(peaks, key=lambda peak: peak[0])
        return order if order[0] < order[-1] else order[::-1], lead

    def among(self, answers: ArrayLike) -> "_CrossTables":
        return _CrossTables(self.chosen[:, :, np.asarray(answers)])


@dataclass(frozen=True, eq=False)
class _Pooled:
    """The sum of the tables with the strongest trends, with the answers in their order."""

    seen: Array
    expected: Array
    trend: float  # the mean of theirs

    @classmethod
    def of(cls, tables: _CrossTables) -> Self:
        """Pairs with a reverse-keyed column are turned round."""
        ranks = np.arange(tables.chosen.shape[2])
        trends = tables.trends(ranks[None])[0]
        pairs = np.argsort(trends)[-tables.chosen.shape[1] :]
        both = np.array([tables.seen[pairs], tables.expected[pairs]])
        falls = (both[0] - both[1]) @ ranks @ ranks < 0
        both[:, falls] = both[:, falls, :, ::-1]
        seen, expected = (both + both.swapaxes(2, 3)).sum(axis=1)
        return cls(seen, expected, trends[pairs].mean())

    def on_scale(self) -> list[int]:
        """The answers but any that goes with all others alike.

        Being rare, such an answer is put near an end. A true end is less like the average than
        the answers further in, or else is repeated more.
        """
        places = list(range(len(self.seen)))
        leanings = ratio((self.seen - self.expected) @ places, self.seen.sum(axis=1))
        repeats = np.diag(self.seen + 1) / np.diag(self.expected + 1)
        for outward, inwards in (
            ((-1, places), (1, places[::-1])) if len(places) > _FEWEST_KEPT else ()
        ):
            for outer, inner in pairwise(inwards):
                limit = _WEAKER_LEANING * outward * leanings[inner]
                is_central = limit > _LEAST_LEANING and outward * leanings[outer] < limit
                is_repeated = repeats[outer] >= min(_MORE_REPEATED * repeats[inner], _MUCH_REPEATED)
                if is_central and not is_repeated:
                    return [place for place in places if place != outer]
        return places

    def ends_lean(self) -> bool:
        """Whether those who gave an end answer lean toward that end in their different answers.

        Some people often say "don't know", which so goes with itself, and passes for an end.
        """
        ranks = np.arange(len(self.seen) - 1)
        for way in (1, -1) if len(ranks) >= FEWEST_POINTS else ():
            seen, expected = (table[::way, ::way][:, 1:] for table in (self.seen, self.expected))
            means = [ratio(table @ ranks, table.sum(axis=1)) for table in (expected, seen)]
            leanings = means[0] - means[1]
            if leanings[0] < _LEAST_END_LEANING * leanings[1:].max():
                return False
        return True

    def distances(self) -> Array:
        """The log odds of repeating either of two answers, rather than moving to the other."""
        lift = np.log((self.seen + 1) / (self.expected + 1))
        return np.asarray(np.diag(lift)[:, None] + np.diag(lift) - 2 * lift)

    def betweenness(self) -> float:
        """The share of triples whose outer answers are furthest apart, weighted by frequency."""
        apart, counts = self.distances(), self.seen.sum(axis=1) + 1
        a, b, c = np.array(list(combinations(range(len(counts)), 3))).T
        holds = apart[a, c] > np.maximum(apart[a, b], apart[b, c])
        return float(np.average(holds, weights=np.min([counts[a], counts[b], counts[c]], axis=0)))

    def step_ratio(self) -> float:
        """The distance between neighbouring answers, over that between answers two steps apart."""
        apart = self.distances()
        one, two = (float(np.diag(apart, steps).mean()) for steps in (1, 2))
        return one / two if min(one, two) > 0 else 1.0


def _moves(size: int) -> Indices:
    """No change, then each way to move one answer or turn a span round. Mirrors are alike."""
    places, found = list(range(size)), []
    for a, b in combinations(range(size + 1), 2):
        span = places[a:b]
        for changed in (span[::-1], span[1:] + span[:1], span[-1:] + span[:-1]):
            order = (*places[:a], *changed, *places[b:])
            found.append(min(order, order[::-1]))
    return np.array(list(dict.fromkeys(found)))


@dataclass(frozen=True)
class Pattern(Generic[T]):
    """What the data says of the answers' order. It cannot say which end is the good one."""

    order: list[T]  # the likeliest, without any answer that goes with all others alike
    holds: bool  # answers that are near in this order go together
    is_clear: bool  # it holds, and no other order comes close
    is_unordered: bool  # there are answers enough to say that no answer is nearer one than another
    _tables: _CrossTables  # of the answers in that order

    def allows(self, order: Sequence[T]) -> bool:
        """Whether the data speaks hardly less for this order than for its own."""
        places = [self.order.index(answer) for answer in order if answer in self.order]
        if len(places) < FEWEST_POINTS:
            return True
        orders = np.array([np.arange(len(places)), np.argsort(places)])
        theirs, ours = self._tables.among(places).merits(orders)
        return bool(ours - theirs < _CLEAR)


def pattern(given: Array, answers: Sequence[T]) -> Pattern[T] | None:
    """`given` is respondents × columns, and holds places in `answers`, or NaN."""
    given = given[np.isfinite(given).sum(axis=1) > 1]
    given = given[:: len(given) // _MOST_ROWS + 1]
    if len(answers) < FEWEST_POINTS or len(given) < _FEWEST_ROWS:
        return None
    tables = _CrossTables((given[:, :, None] == np.arange(len(answers))).astype(float))
    order, lead = tables.best_order()
    kept = order[_Pooled.of(tables.among(order)).on_scale()]
    if len(kept) < len(order):
        places, lead = tables.among(kept).best_order()
        order = kept[places]
    pooled, are_many = _Pooled.of(tables.among(order)), len(given) >= _MANY_ROWS
    most_ratio = _MOST_STEP_RATIO.get(len(order), _MOST_STEP_RATIO_OF_MANY)
    least_share = _LEAST_BETWEENNESS if are_many else _LEAST_BETWEENNESS_OF_FEW
    holds = pooled.step_ratio() < most_ratio and pooled.betweenness() > least_share
    are_equally_far = pooled.step_ratio() > min(most_ratio, _UNORDERED_STEP_RATIO)
    is_sure = min(lead, 2 * pooled.trend) > _CLEAR and pooled.ends_lean()
    return Pattern(
        [answers[i] for i in order],
        holds,
        is_clear=holds and is_sure and len(given) >= _ENOUGH_ROWS,
        is_unordered=are_equally_far and not holds and are_many,
        _tables=tables.among(order),
    )
