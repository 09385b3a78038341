"""How much each item has to do with each outcome, and how sure that is."""

import numpy as np

from xlpls.analyses.survey.analysis import Drivers
from xlpls.analyses.survey.study import weighted_means
from xlpls.catalogue.analysis import shared
from xlpls.core.arrays import Array, Indices, Mask, ratio
from xlpls.core.importance import bootstrap_weights, relative_weights
from xlpls.reading.limits import check_refits

# A run costs the cube of the number of items, so there are fewer for many: a second's worth.
_WORK, _RUNS = 2e8, (100, 1000)


def correlations(a: Drivers) -> Array:
    """Items × outcomes, from real answers."""
    count = len(a.data.x.names)
    return a.data.pairs.correlations[:count, count:]


@shared
def relative(a: Drivers) -> Array:
    """Items × outcomes: Johnson's relative weights."""
    return relative_weights(a.x, a.problem.y_block)


def shares(a: Drivers) -> Array:
    """The same, as shares of R²."""
    return ratio(relative(a), relative(a).sum(axis=0))


def by_importance(a: Drivers, outcome: int) -> Indices:
    return np.argsort(-relative(a)[:, outcome], kind="stable")


def resampled(a: Drivers) -> Array:
    """Runs × items × outcomes: the relative weights in a bootstrap."""
    return _resampled(a, a.options.runs or int(np.clip(_WORK // len(a.x.sd) ** 3, *_RUNS)))


@shared
def _resampled(a: Drivers, runs: int) -> Array:
    check_refits(runs, len(a.x.sd) ** 3 // 10)
    return bootstrap_weights(a.x, a.problem.y_block, runs, a.options.seed)


def weight_limits(a: Drivers, outcome: int) -> Array:
    """(Lower, upper) × items: 95% percentile intervals."""
    return _limits(resampled(a)[:, :, outcome])


def share_limits(a: Drivers, outcome: int) -> Array:
    """The same for the shares, widened to hold the share itself.

    With few respondents for each item, resampling flatters the weak items at the leaders' cost.
    """
    runs, own = resampled(a)[:, :, outcome], shares(a)[:, outcome]
    lower, upper = _limits(ratio(runs, runs.sum(axis=1, keepdims=True)))
    return np.array([np.minimum(lower, own), np.maximum(upper, own)])


def _limits(runs: Array) -> Array:
    return np.asarray(np.quantile(runs, [0.025, 0.975], axis=0))


def predicts(a: Drivers) -> Mask:
    """For each outcome: whether cross-validation beats the mean by a standard error or more."""
    errors = a.validated.errors
    gains = errors[:, 0] ** 2 - errors[:, a.model.ncomp] ** 2
    gain = weighted_means(gains, a.data.weights)
    spread = weighted_means((gains - gain) ** 2, a.data.weights)
    is_clear = gain > np.sqrt(spread / a.x.effective_rows)
    return np.asarray(is_clear & (a.validated.q2[a.model.ncomp - 1] > 0))
