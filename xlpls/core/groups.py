"""Weighted means group by group, skipping missing values, and tests of whether groups differ."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from xlpls.core.arrays import Array, Indices, Mask, ratio

LEVEL = 0.05
# By Cochran's rule, a mean is near enough to normal from 25 × skewness² values up. Holm's
# correction looks further into the tails, where simulated ratings need twice as many.
COCHRAN_SIZE = 50


@dataclass(frozen=True, eq=False)
class Groups:
    """Variables × groups, each over those who answered. A group with no figures has a NaN mean."""

    counts: Array
    sizes: Array  # Kish's effective counts
    means: Array
    spreads: Array  # the mean squared distance from the mean
    cubes: Array  # the mean cubed distance, for the skewness

    @property
    def variances(self) -> Array:
        return ratio(self.spreads * self.sizes, np.maximum(self.sizes - 1, 0), np.nan)

    def of_shares(self) -> "Groups":
        """For means of ones and zeros: floor each variance at that of the pooled share.

        A group that chances to lie near 0 or 1 would otherwise seem more precise than it is.
        """
        sizes = np.where(np.isnan(self.means), 0.0, self.sizes)
        share = ratio(np.nansum(sizes * self.means, axis=1), sizes.sum(axis=1))[:, None]
        return replace(self, spreads=np.maximum(self.spreads, share * (1 - share)))

    def only(self, shown: Mask) -> "Groups":
        """The first groups, as many as `shown` has columns, with no figures where it is False."""
        kept = np.s_[:, : shown.shape[1]]
        moments = (np.where(shown, m[kept], np.nan) for m in (self.means, self.spreads, self.cubes))
        return Groups(self.counts[kept], self.sizes[kept], *moments)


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
        squares = weight * centred**2
        moments = [_sums(each, within, count) for each in (squares, squares * centred)]
        sizes = ratio(total**2, _sums(weight**2, within, count))
        counts = _sums(np.ones(len(given)), within, count)
        found.append((counts, sizes, means, *ratio(np.array(moments), total, np.nan)))
    return Groups(*np.array(found, dtype=float).reshape(-1, 5, count).transpose(1, 0, 2))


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

    differences = means - ratio(others(sizes * means), others(sizes), np.nan)
    own, theirs = variances / sizes, ratio(others(sizes * variances), others(sizes) ** 2, np.nan)
    freedom = (own + theirs) ** 2 / (
        own**2 / (sizes - 1) + ratio(theirs**2, others(sizes - 1), np.nan)
    )
    p = 2 * stdtr(freedom, -np.abs(differences) / np.sqrt(own + theirs))
    differs = holm(welch(groups)[:, 3]) < LEVEL
    # Two groups make only one comparison.
    corrected = np.array([holm(row) if np.isfinite(row).sum() > 2 else row for row in p])
    is_clear = (corrected.reshape(p.shape) < LEVEL) & differs[:, None]
    return np.where(is_clear, np.sign(differences), 0.0)


def margins(groups: Groups) -> Array:
    """Variables × groups: half the width of each mean's 95% interval, by Student's t."""
    from scipy.special import stdtrit

    sizes, _means, variances = _testable(groups)
    return np.asarray(stdtrit(sizes - 1, 1 - LEVEL / 2) * np.sqrt(variances / sizes))


def holm(p: Array) -> Array:
    """Holm's (1979) corrected p values. A NaN is no test, and stays."""
    order = np.argsort(p)[: np.count_nonzero(~np.isnan(p))]
    corrected = np.full(len(p), np.nan)
    corrected[order] = np.maximum.accumulate(p[order] * np.arange(len(order), 0, -1)).clip(max=1)
    return corrected


def _testable(groups: Groups) -> tuple[Array, Array, Array]:
    """Sizes, means and variances, with NaN for a group that cannot be tested.

    Near the top of a scale, a small group whose mean chances to be high has a small variance too,
    and would seem too precise. So the variance of all groups together is a floor for a group that
    fails Cochran's rule, and for a unanimous one, whose standard error would be 0.
    """
    sizes = np.where((groups.counts > 1) & ~np.isnan(groups.means), groups.sizes, np.nan)
    sizes[~(sizes > 1)] = np.nan

    def pooled(values: Array) -> Array:
        return ratio(np.nansum(sizes * values, axis=1), np.nansum(sizes, axis=1))[:, None]

    centre = pooled(groups.means)
    overall = pooled(groups.spreads + (groups.means - centre) ** 2)
    squared_skewness = ratio(pooled(groups.cubes) ** 2, pooled(groups.spreads) ** 3)
    rounding = (1e-12 * centre) ** 2
    is_floored = (sizes < COCHRAN_SIZE * squared_skewness) | (groups.spreads <= rounding)
    variances = np.where(is_floored, np.maximum(groups.variances, overall), groups.variances)
    is_tested = ~np.isnan(sizes) & (overall > rounding)
    sizes, means, variances = np.where(is_tested, [sizes, groups.means, variances], np.nan)
    return sizes, means, variances
