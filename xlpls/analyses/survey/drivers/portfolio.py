"""Importance against performance: which items to improve first, where the data can tell."""

from dataclasses import dataclass

import numpy as np

from xlpls.analyses.survey.analysis import Drivers
from xlpls.analyses.survey.drivers import importance
from xlpls.core.arrays import Array, Mask, ratio
from xlpls.core.groups import LEVEL, holm
from xlpls.language import N_

IMPROVE, STRENGTH, TOO_CLOSE = N_("Improve first"), N_("Key strength"), N_("Too close to call")
# By importance (low, high), then by performance (low, high).
QUADRANTS = ((N_("Low priority"), N_("Maintain")), (IMPROVE, STRENGTH))
# However many answered, nobody should act on less than this share of a scale: 0.08 on 1 to 5.
LEAST_DIFFERENCE = 0.02
FEWEST_FOR_AN_ITEM = 2  # respondents
CLEAR_Z = 2  # standard errors by which a correlation must lie below 0 to count as negative


@dataclass(frozen=True, eq=False)
class Portfolio:
    """The items, for one outcome."""

    importance: Array  # shares of R²
    performance: Array  # 0 at the scale's low end and 1 at its high; NaN if it is not to be judged
    lowers: Mask  # items that run against the outcome, so that high may not be good

    @property
    def judged(self) -> Mask:
        return ~np.isnan(self.performance) & ~self.lowers & (not self.is_mostly_reversed)

    @property
    def is_mostly_reversed(self) -> bool:
        """Whether most items run against the outcome, so that the rest make no fair average."""
        rated = ~np.isnan(self.performance)
        return bool(2 * (self.lowers & rated).sum() > rated.sum())

    @property
    def centre(self) -> Array:
        """The averages at which the quadrants meet."""
        return np.array([self.importance[self.judged].mean(), self.performance[self.judged].mean()])


def portfolio(a: Drivers, outcome: int) -> Portfolio:
    data, shares = a.data, importance.shares(a)[:, outcome]
    low, high = data.ends.T
    is_placed = a.x.varies & data.judged & data.outcomes_directed[outcome]
    performance = np.where(is_placed, (data.means - low) / (high - low), np.nan)
    answered = a.x.effective_rows * data.pairs.shares.diagonal()[: len(shares)]
    lowers = importance.correlations(a)[:, outcome] * np.sqrt(answered) < -CLEAR_Z
    return Portfolio(shares, performance, lowers)


def verdicts(a: Drivers, outcome: int) -> list[str | None]:
    """Each item's quadrant, untranslated, if it is clear on which side of both averages it lies."""
    plan = portfolio(a, outcome)
    found: list[str | None] = [None] * len(plan.importance)
    if plan.judged.sum() < 2 or not importance.predicts(a)[outcome] or has_too_few(a):
        return found
    judged = np.flatnonzero(plan.judged)
    above = np.column_stack([plan.importance, plan.performance]) > plan.centre
    is_clear = _importance_is_clear(a, outcome, plan) & _performance_is_clear(a, plan)
    for j, clear in zip(judged.tolist(), is_clear.tolist(), strict=True):
        important, good = above[j].tolist()
        found[j] = QUADRANTS[important][good] if clear else TOO_CLOSE
    return found


def has_too_few(a: Drivers) -> bool:
    """Whether so few answered that least squares fits nearly anything, in a bootstrap above all."""
    return a.x.effective_rows < FEWEST_FOR_AN_ITEM * len(a.x.sd)


def _importance_is_clear(a: Drivers, outcome: int, plan: Portfolio) -> Mask:
    """Whether 95% of the bootstrap's runs put the item on the same side of the average."""
    runs = importance.resampled(a)[:, plan.judged, outcome]
    is_above = plan.importance[plan.judged] > plan.centre[0]
    agrees = (runs > runs.mean(axis=1, keepdims=True)) == is_above
    return np.asarray(agrees.mean(axis=0) >= 1 - LEVEL)


def _performance_is_clear(a: Drivers, plan: Portfolio) -> Mask:
    """A paired test of each item's mean against the average item's, with Holm's correction."""
    from scipy.special import stdtr

    judged, pairs, size = np.flatnonzero(plan.judged), a.data.pairs, a.x.effective_rows
    own = np.ix_(judged, judged)
    # Two means covary through the respondents who answered both.
    divisors = pairs.shares.diagonal()[judged] * np.ptp(a.data.ends[judged], axis=1)
    covariances = np.nan_to_num(pairs.covariances[own]) * pairs.shares[own]
    covariances /= size * np.outer(divisors, divisors)
    variances = covariances.diagonal() - 2 * covariances.mean(axis=1) + covariances.mean()
    differences = np.abs(plan.performance[judged] - plan.centre[1])
    p = 2 * stdtr(size - 1, -ratio(differences, np.sqrt(variances.clip(0)), np.inf))
    return np.asarray((holm(np.asarray(p)) < LEVEL) & (differences >= LEAST_DIFFERENCE))
