"""The order that the answers themselves show, in any language.

People who give one answer in a grid give its neighbours in the other columns. So a correspondence
analysis of the columns' pooled cross-tables lays the answers out in their order.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Generic, TypeVar

import numpy as np

from xlpls.core.arrays import Array, ratio

T = TypeVar("T")

_MOST_ROWS, MOST_COLUMNS = 3000, 40
_RESAMPLES = 20
# Some people favour both extremes, which tilts the order from the first axis toward the second.
_TILTS = (0, 0.4, -0.4, 0.8, -0.8, 1.2, -1.2, 1.57)


@dataclass(frozen=True)
class Pattern(Generic[T]):
    """Nothing here tells which end is the good one."""

    order: list[T]  # the likeliest, without any answer that goes with all others alike
    holds: bool  # the further apart in this order, the less often two answers go together
    is_clear: bool  # it holds, and not by chance
    is_level: bool  # there are answers enough to say that no answer is nearer one than another


@dataclass(frozen=True, eq=False)
class _CrossTable:
    """How often two answers came from one person, and how often they would by chance."""

    seen: Array
    expected: Array

    def among(self, answers: list[int]) -> "_CrossTable":
        return _CrossTable(*(part[np.ix_(answers, answers)] for part in (self.seen, self.expected)))

    def plane(self) -> Array:
        """Each answer's place on the first two axes."""
        roots = np.sqrt(self.seen.sum(axis=1) + 1)
        values, vectors = np.linalg.eigh((self.seen - self.expected) / np.outer(roots, roots))
        return np.asarray(vectors[:, :-3:-1] * values[:-3:-1] / roots[:, None])

    def distances(self) -> Array:
        """The log odds of repeating either of two answers, rather than moving to the other."""
        lift = np.log((self.seen + 1) / (self.expected + 1))
        return np.asarray(np.diag(lift)[:, None] + np.diag(lift) - 2 * lift)

    def likeliest_order(self) -> list[int]:
        plane = self.plane()
        orders = [np.argsort(plane @ [np.cos(tilt), np.sin(tilt)]).tolist() for tilt in _TILTS]
        best: list[int] = max(orders, key=lambda order: self.among(order).betweenness())
        return min(best, best[::-1])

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


def pattern(given: Array, answers: Sequence[T]) -> Pattern[T] | None:
    """`given` is respondents × columns, and holds places in `answers`, or NaN."""
    given = given[np.isfinite(given).sum(axis=1) > 1]
    given = given[:: len(given) // _MOST_ROWS + 1]
    if len(answers) < 3 or len(given) < 20:
        return None
    chosen = (given[:, :, None] == np.arange(len(answers))).astype(float)
    pairs = _agreeing_pairs(chosen)
    if not pairs:
        return None
    table = _pooled(chosen, pairs, np.ones(len(chosen)))
    kept = _with_neighbours(table)
    order = [kept[i] for i in table.among(kept).likeliest_order()]
    ordered = table.among(order)
    # Any three answers have a middle one, so few answers must stand further apart.
    steepest = {3: 0.55, 4: 0.65}.get(len(order), 0.9)
    is_steep = ordered.step_ratio() < steepest
    holds = is_steep and ordered.betweenness() > 0.9
    return Pattern(
        [answers[i] for i in order],
        holds,
        is_clear=holds and len(given) >= 50 and _is_stable(chosen, pairs, order),
        is_level=ordered.step_ratio() > min(steepest, 0.75) and not holds and len(given) >= 200,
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


def _agreeing_pairs(chosen: Array) -> list[tuple[int, int]]:
    """The pairs of columns that agree most. Reverse-keyed ones would cancel the order out."""
    answered = chosen.any(axis=2).astype(float)
    both = np.maximum(answered.T @ answered, 1)
    excess = np.zeros_like(both)
    for given in chosen.transpose(2, 0, 1):
        margin = given.T @ answered
        excess += given.T @ given - margin * margin.T / both
    agreement = np.triu(excess / np.sqrt(both), 1)
    pairs = [(a, b) for a, b in np.argwhere(agreement > agreement.max() / 2).tolist()]
    return sorted(pairs, key=lambda pair: -agreement[pair])[: 2 * len(both)]


def _pooled(chosen: Array, pairs: list[tuple[int, int]], weights: Array) -> _CrossTable:
    tables = [chosen[:, a].T @ (chosen[:, b] * weights[:, None]) for a, b in pairs]
    seen = np.sum(tables, axis=0)
    expected = np.sum([np.outer(t.sum(1), t.sum(0)) / max(t.sum(), 1) for t in tables], axis=0)
    return _CrossTable(seen + seen.T, expected + expected.T)


def _with_neighbours(table: _CrossTable) -> list[int]:
    """An answer at the origin is off the scale. A true middle lies out on the second axis."""
    reach = np.hypot(*table.plane().T)
    kept: list[int] = np.flatnonzero(reach > 0.2 * np.median(reach)).tolist()
    return kept if len(kept) > 3 else list(range(len(reach)))


def _is_stable(chosen: Array, pairs: list[tuple[int, int]], order: list[int]) -> bool:
    """Whether most resamples of the respondents give the same order."""
    draws = np.random.default_rng(0).poisson(size=(_RESAMPLES, len(chosen))).astype(float)
    orders = [_pooled(chosen, pairs, draw).among(order).likeliest_order() for draw in draws]
    return orders.count(list(range(len(order)))) >= 0.7 * _RESAMPLES
