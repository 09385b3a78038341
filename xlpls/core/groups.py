"""Weighted means of answers with gaps, group by group, and tests of whether the groups differ."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from xlpls.core.arrays import Array, Indices, Mask, ratio

LEVEL = 0.05


@dataclass(frozen=True, eq=False)
class Groups:
    """Variables × groups, each over those who answered. A group with no figures has a NaN mean."""

    counts: Array
    sizes: Array  # Kish's effective counts
    means: Array
    spreads: Array  # the mean squared distance from the mean

    @property
    def variances(self) -> Array:
        return ratio(self.spreads * self.sizes, np.maximum(self.sizes - 1, 0), np.nan)

    @property
    def margins(self) -> Array:
        """Half the width of each mean's normal 95% interval."""
        return 1.959964 * np.sqrt(ratio(self.spreads, self.sizes, np.nan))

    def of_shares(self) -> "Groups":
        """For means of ones and zeros, whose spread follows from the mean.

        A group that chances to lie near 0 or 1 would seem more precise than it is, so none gets
        less than the spread of all together.
        """
        sizes = np.where(np.isnan(self.means), 0.0, self.sizes)
        share = ratio(np.nansum(sizes * self.means, axis=1), sizes.sum(axis=1))[:, None]
        return replace(self, spreads=np.maximum(self.spreads, share * (1 - share)))

    def only(self, shown: Mask) -> "Groups":
        """The first groups, as many as `shown` has columns, with no figures where it says so."""
        parts = (self.counts, self.sizes, self.means, self.spreads)
        kept = Groups(*(part[:, : shown.shape[1]] for part in parts))
        means, spreads = (np.where(shown, part, np.nan) for part in (kept.means, kept.spreads))
        return replace(kept, means=means, spreads=spreads)


def summarise(
    variables: Iterable[Array], weights: Array | None, group: Indices | None = None, count: int = 1
) -> Groups:
    """`group` numbers each row's group, of `count`. Without it all the rows are one."""
    found = []
    for values in variables:
        answered = ~np.isnan(values)
        given = values[answered]
        within = None if group is None else group[answered]
        weight = np.ones(len(given)) if weights is None else weights[answered]
        total = _sums(weight, within, count)
        means = ratio(_sums(weight * given, within, count), total, np.nan)
        centred = given - (means if within is None else means[within])
        squares = _sums(weight * centred**2, within, count)
        sizes = ratio(total**2, _sums(weight**2, within, count))
        counts = _sums(np.ones(len(given)), within, count)
        found.append((counts, sizes, means, ratio(squares, total, np.nan)))
    return Groups(*np.array(found, dtype=float).reshape(-1, 4, count).transpose(1, 0, 2))


def _sums(values: Array, group: Indices | None, count: int) -> Array:
    return np.asarray(values.sum()[None] if group is None else np.bincount(group, values, count))


def welch(groups: Groups) -> Array:
    """Variables × (F, its two degrees of freedom, p): Welch's (1951) test of equal means."""
    from scipy.special import fdtrc

    sizes, means, variances = _testable(groups)
    count = np.count_nonzero(~np.isnan(sizes), axis=1).astype(float)
    count[count < 2] = np.nan
    precisions = sizes / variances
    shares = ratio(precisions, np.nansum(precisions, axis=1)[:, None], np.nan)
    centre = np.nansum(shares * means, axis=1)
    between = np.nansum(precisions * (means - centre[:, None]) ** 2, axis=1) / (count - 1)
    unevenness = np.nansum((1 - shares) ** 2 / (sizes - 1), axis=1) / (count**2 - 1)
    statistic, freedom = between / (1 + 2 * (count - 2) * unevenness), 1 / (3 * unevenness)
    return np.column_stack([statistic, count - 1, freedom, fdtrc(count - 1, freedom, statistic)])


def standing_out(groups: Groups) -> Array:
    """Variables × groups: 1 for a mean clearly above the other groups', −1 below, else 0.

    The variable must pass Welch's test, and then the group must pass his t test against the others
    together. Both have Holm's correction.
    """
    from scipy.special import stdtr

    sizes, means, variances = _testable(groups)

    def others(terms: Array) -> Array:
        return np.asarray(np.nansum(terms, axis=1)[:, None] - terms)

    gaps = means - ratio(others(sizes * means), others(sizes), np.nan)
    own, theirs = variances / sizes, ratio(others(sizes * variances), others(sizes) ** 2, np.nan)
    freedom = (own + theirs) ** 2 / (
        own**2 / (sizes - 1) + ratio(theirs**2, others(sizes - 1), np.nan)
    )
    p = 2 * stdtr(freedom, -np.abs(gaps) / np.sqrt(own + theirs))
    differs = holm(welch(groups)[:, 3]) < LEVEL
    is_clear = np.array([holm(row) < LEVEL for row in p]).reshape(p.shape) & differs[:, None]
    return np.where(is_clear, np.sign(gaps), 0.0)


def holm(p: Array) -> Array:
    """Holm's (1979) corrected p values. A NaN is no test, and stays."""
    order = np.argsort(p)[: np.count_nonzero(~np.isnan(p))]
    corrected = np.full(len(p), np.nan)
    corrected[order] = np.maximum.accumulate(p[order] * np.arange(len(order), 0, -1)).clip(max=1)
    return corrected


def _testable(groups: Groups) -> tuple[Array, Array, Array]:
    """Sizes, means and variances, with NaN for a group that cannot be tested.

    A group of one mind would seem infinitely precise, so it takes the variance of all together.
    """
    sizes = np.where((groups.counts > 1) & ~np.isnan(groups.means), groups.sizes, np.nan)
    sizes[~(sizes > 1)] = np.nan
    total = np.nansum(sizes, axis=1)[:, None]
    centre = ratio(np.nansum(sizes * groups.means, axis=1)[:, None], total)
    squares = sizes * (groups.spreads + (groups.means - centre) ** 2)
    overall = ratio(np.nansum(squares, axis=1)[:, None], total)
    rounding = (1e-12 * centre) ** 2
    sizes = np.where(overall > rounding, sizes, np.nan)
    variances = np.where(groups.spreads > rounding, groups.variances, overall)
    means, variances = (np.where(np.isnan(sizes), np.nan, x) for x in (groups.means, variances))
    return sizes, means, variances
