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

T = TypeVar("T")

_MOST_ROWS, MOST_COLUMNS = 3000, 40
# A difference of merit, which is in units of χ², that real grids don't show by chance.
_CLEAR = 15


@dataclass(frozen=True, eq=False)
class _CrossTables:
    """Answers are known by their places, and an order is a row of such places."""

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
        """Orders × pairs: n r², the part of each table's χ² that a straight line accounts for."""
        ranks, people = np.argsort(orders).astype(float), self.seen.sum(axis=(1, 2))
        products = (ranks[:, :, None] * ranks[:, None]).reshape(len(ranks), -1)
        covariance = products @ (self.seen - self.expected).reshape(len(people), -1).T
        first, second = (
            ranks**2 @ margin.T - ratio((ranks @ margin.T) ** 2, people)
            for margin in (self.seen.sum(axis=2), self.seen.sum(axis=1))
        )
        return np.asarray(people * covariance**2 / np.maximum(first * second, 1))

    def merits(self, orders: Indices) -> Array:
        """The strongest trends, as many as there are columns, less the dips between peaks."""
        counts = self.chosen.sum(axis=0)[:, orders]
        rising = np.maximum.accumulate(counts, axis=2)
        filled = np.minimum(rising, np.maximum.accumulate(counts[..., ::-1], axis=2)[..., ::-1])
        dips = ((filled - counts) ** 2 / (filled + counts + 1)).sum(axis=(0, 2))
        return np.asarray(np.sort(self.trends(orders))[:, -len(counts) :].sum(axis=1) - 2 * dips)

    def best_order(self) -> tuple[Indices, float]:
        """The order, and how much worse the best of those one move away is."""
        rng, size = np.random.default_rng(0), self.chosen.shape[2]
        moves, peaks = _moves(size), []
        for order in (rng.permutation(size) for _start in range(size)):
            while (merits := self.merits(order[moves]))[0] < merits.max() - 1e-6:
                order = order[moves[merits.argmax()]]
            peaks.append((merits[0], merits[0] - merits[1:].max(), order))
        _merit, lead, order = max(peaks, key=lambda peak: peak[0])
        return order if order[0] < order[-1] else order[::-1], lead

    def among(self, answers: ArrayLike) -> "_CrossTables":
        return _CrossTables(self.chosen[:, :, np.asarray(answers)])


@dataclass(frozen=True, eq=False)
class _Pooled:
    """The tables with the strongest trends as one, with the answers in their order."""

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
        for outward, inwards in ((-1, places), (1, places[::-1])) if len(places) > 4 else ():
            for outer, inner in pairwise(inwards):
                is_central = outward * leanings[outer] < 0.7 * outward * leanings[inner] > 0.1
                if is_central and repeats[outer] < min(1.25 * repeats[inner], 2):
                    return [place for place in places if place != outer]
        return places

    def ends_lean(self) -> bool:
        """Whether those who gave an end answer lean toward that end in their different answers.

        Some people often say "don't know", which so goes with itself, and passes for an end.
        """
        ranks = np.arange(len(self.seen) - 1)
        for way in (1, -1) if len(ranks) > 2 else ():
            seen, expected = (table[::way, ::way][:, 1:] for table in (self.seen, self.expected))
            means = [ratio(table @ ranks, table.sum(axis=1)) for table in (expected, seen)]
            leanings = means[0] - means[1]
            if leanings[0] < 0.55 * leanings[1:].max():
                return False
        return True

    def distances(self) -> Array:
        """The log odds of repeating either of two answers, rather than moving to the other."""
        lift = np.log((self.seen + 1) / (self.expected + 1))
        return np.asarray(np.diag(lift)[:, None] + np.diag(lift) - 2 * lift)

    def betweenness(self) -> float:
        """The share of triples whose outer answers are the furthest apart, by their rarest one."""
        apart, counts = self.distances(), self.seen.sum(axis=1) + 1
        a, b, c = np.array(list(combinations(range(len(counts)), 3))).T
        holds = apart[a, c] > np.maximum(apart[a, b], apart[b, c])
        return float(np.average(holds, weights=np.min([counts[a], counts[b], counts[c]], axis=0)))

    def step_ratio(self) -> float:
        """One step's distance over two steps': a half on a scale, and 1 among unordered choices."""
        apart = self.distances()
        one, two = (float(np.diag(apart, steps).mean()) for steps in (1, 2))
        return one / two if min(one, two) > 0 else 1.0


def _moves(size: int) -> Indices:
    """No change, then each way to move one answer or turn a stretch round. Mirrors are alike."""
    places, found = list(range(size)), []
    for a, b in combinations(range(size + 1), 2):
        stretch = places[a:b]
        for changed in (stretch[::-1], stretch[1:] + stretch[:1], stretch[-1:] + stretch[:-1]):
            order = (*places[:a], *changed, *places[b:])
            found.append(min(order, order[::-1]))
    return np.array(list(dict.fromkeys(found)))


@dataclass(frozen=True)
class Pattern(Generic[T]):
    """Nothing here tells which end is the good one."""

    order: list[T]  # the likeliest, without any answer that goes with all others alike
    holds: bool  # answers that are near in this order go together
    is_clear: bool  # it holds, and no other order comes close
    is_level: bool  # there are answers enough to say that no answer is nearer one than another
    _tables: _CrossTables  # of the answers in that order

    def allows(self, order: Sequence[T]) -> bool:
        """Whether the data speaks hardly less for this order than for its own."""
        places = [self.order.index(answer) for answer in order if answer in self.order]
        if len(places) < 3:
            return True
        orders = np.array([np.arange(len(places)), np.argsort(places)])
        theirs, ours = self._tables.among(places).merits(orders)
        return bool(ours - theirs < _CLEAR)


def pattern(given: Array, answers: Sequence[T]) -> Pattern[T] | None:
    """`given` is respondents × columns, and holds places in `answers`, or NaN."""
    given = given[np.isfinite(given).sum(axis=1) > 1]
    given = given[:: len(given) // _MOST_ROWS + 1]
    if len(answers) < 3 or len(given) < 20:
        return None
    tables = _CrossTables((given[:, :, None] == np.arange(len(answers))).astype(float))
    order, lead = tables.best_order()
    kept = order[_Pooled.of(tables.among(order)).on_scale()]
    if len(kept) < len(order):
        places, lead = tables.among(kept).best_order()
        order = kept[places]
    pooled, are_many = _Pooled.of(tables.among(order)), len(given) >= 200
    # Any three answers have a middle one, so few answers must stand further apart.
    steepest = {3: 0.55, 4: 0.65}.get(len(order), 0.9)
    holds = pooled.step_ratio() < steepest and pooled.betweenness() > (0.9 if are_many else 0.7)
    is_sure = min(lead, 2 * pooled.trend) > _CLEAR and pooled.ends_lean()
    return Pattern(
        [answers[i] for i in order],
        holds,
        is_clear=holds and is_sure and len(given) >= 50,
        is_level=pooled.step_ratio() > min(steepest, 0.75) and not holds and are_many,
        _tables=tables.among(order),
    )


def by_company(given: Array, scores: Sequence[float]) -> list[int] | None:
    """The answers' places in order of what those who gave them said in the other columns.

    Some `scores` are known and the rest are NaN, so this needs far fewer people than `pattern`.
    There is no order unless each step of it is past a standard error.
    """
    scored = np.append(scores, np.nan)[np.nan_to_num(given, nan=len(scores)).astype(int)]
    counts = np.isfinite(scored)
    centred = np.nan_to_num(scored - ratio(np.nansum(scored, axis=0), counts.sum(axis=0), np.nan))
    others = counts.sum(axis=1, keepdims=True) - counts
    company = ratio(centred.sum(axis=1, keepdims=True) - centred, others, np.nan)
    found = [company[(given == place) & (others > 0)] for place in range(len(scores))]
    if min(map(len, found)) < 10:
        return None
    means, variances = np.array([(each.mean(), each.var() / len(each)) for each in found]).T
    order = np.argsort(means)
    errors = np.sqrt(variances[order][1:] + variances[order][:-1])
    return order.tolist() if (np.diff(means[order]) > errors).all() else None
