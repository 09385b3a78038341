"""How many components a regression should keep, by the rules of R's `selectNcomp`.

Several responses are pooled, each measured in its `units`.
"""

import numpy as np

from xlpls.core.arrays import Array, chunks
from xlpls.core.validation.result import Result

# Errors that differ by less than this share of y's spread differ only by rounding.
ROUNDING = 1e-10


def minimum(validation: Result, units: Array) -> int:
    errors = validation.pooled_error(units)
    return int(np.argmax(errors <= errors.min() + ROUNDING * errors[0]))


def one_sigma(validation: Result, units: Array) -> int:
    """The smallest model within one standard error of the best."""
    errors, standard_error = validation.pooled_error(units), validation.standard_error(units)
    return int(np.argmax(errors - standard_error <= errors[minimum(validation, units)]))


def randomization(
    validation: Result, units: Array, seed: int, runs: int = 999, alpha: float = 0.01
) -> int:
    """The smallest model that is not significantly worse than the best (van der Voet 1994)."""
    best = minimum(validation, units)
    losses = validation.losses(units)[:, : best + 1]
    excess = losses[:, :best] - losses[:, best:]
    if validation.y.weights is not None:
        excess *= validation.y.weights[:, None]
    rng, as_large = np.random.default_rng(seed), np.zeros(best)
    for chunk in chunks(runs, len(excess)):
        flipped = rng.integers(2, size=(chunk.stop - chunk.start, len(excess)), dtype=bool)
        # Flipping these rows' signs gives a sum as large as the observed one if theirs is ≤ 0.
        as_large += (flipped.astype(float) @ excess <= 0).sum(axis=0)
    as_good = np.flatnonzero((as_large + 0.5) / (runs + 1) > alpha)
    return int(as_good.min(initial=best))
