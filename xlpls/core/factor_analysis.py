"""Common factors of a correlation matrix, by maximum likelihood or principal axes.

Either method looks for the uniquenesses Ψ at which loadings Λ best give back the correlations,
R ≈ ΛΛ′ + Ψ. For a given Ψ the best Λ is an eigendecomposition (Lawley and Maxwell 1971).
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from xlpls.core.arrays import Array, Mask, leading_eigen, ratio
from xlpls.core.block import Block
from xlpls.core.pca import fit_pca

LEAST_UNIQUENESS = 0.005  # as in R's factanal. A variable that reaches it is a Heywood case
_FIRST_STEPS = 25  # of the search, which settle which minimum it reaches
_TOLERANCE = 1e-4  # it has converged if a further step would change none by this share


@dataclass(frozen=True, eq=False)
class FactorModel:
    pattern: Array  # variables × factors: each variable's regression on the factors
    correlations: Array  # factors × factors
    score_weights: Array  # variables × factors, for the block's values
    total_variance: float
    heywood: Mask
    converged: bool = True

    @property
    def structure(self) -> Array:
        """Each variable's correlation with each factor."""
        return self.pattern @ self.correlations

    @property
    def communalities(self) -> Array:
        return np.asarray(np.vecdot(self.pattern, self.structure))

    @property
    def variances(self) -> Array:
        """What each factor explains. They add up to the communalities, even if it is oblique."""
        return np.asarray((self.pattern * self.structure).sum(axis=0))

    @property
    def shares(self) -> Array:
        return self.variances / self.total_variance

    def scores(self, x: Block) -> Array:
        """Thurstone's regression scores. Those of components are exact, with variance 1."""
        return x.values @ self.score_weights

    def rotated(self, rotate: Callable[[Array], Array]) -> Self:
        """From uncorrelated factors."""
        pattern = rotate(self.pattern)
        turn = np.linalg.lstsq(pattern, self.pattern)[0]
        correlations = turn @ turn.T
        correlations[np.abs(correlations) < 1e-12] = 0.0
        np.fill_diagonal(correlations, 1.0)
        weights = self.score_weights @ turn.T
        return replace(self, pattern=pattern, correlations=correlations, score_weights=weights)


def degrees_of_freedom(variables: int, factors: int) -> int:
    return ((variables - factors) ** 2 - variables - factors) // 2


def most_factors(variables: int) -> int:
    """Ledermann's bound: more factors would have more loadings than there are correlations."""
    return sum(degrees_of_freedom(variables, count) >= 0 for count in range(1, variables))


def principal_components(x: Block, count: int) -> FactorModel:
    pca = fit_pca(x, count)
    spread, total = np.sqrt(pca.score_variances), float(x.squares.sum() / x.divisor)
    none = np.zeros(len(x.sd), dtype=bool)
    return FactorModel(
        pca.rotations * spread, np.eye(pca.ncomp), pca.rotations / spread, total, none
    )


def common_factors(x: Block, count: int, extraction: str) -> FactorModel:
    """Unrotated. The columns that vary must have a correlation matrix with an inverse."""
    from scipy.optimize import Bounds, minimize

    matrix, method = x.correlations_of(np.flatnonzero(x.varies)), _METHODS[extraction]
    inverse, width = np.linalg.inv(matrix), len(matrix)

    def search(start: Array, units: Array, **limits: float) -> Array:
        def misfit(scaled: Array) -> tuple[float, Array]:
            value, slopes, _loadings = method(matrix, scaled * units, count)
            return value, slopes * units

        bounds = Bounds(LEAST_UNIQUENESS / units, 1 / units)
        options: Any = {"gtol": 1e-10, **limits}
        found = minimize(
            misfit, start / units, jac=True, method="L-BFGS-B", bounds=bounds, options=options
        )
        return np.asarray(found.x * units)

    # The misfit may have several minima. Jöreskog's start and R's first steps lead to R's.
    start, units = (1 - count / (2 * width)) / inverse.diagonal(), np.full(width, 0.01)
    near = search(start, units, maxcor=5, maxiter=_FIRST_STEPS)
    # The likelihood bends most where a uniqueness is small, so the rest is quicker in their units.
    unique = search(near, near if extraction == "ml" else units, ftol=1e-14, maxiter=1000)
    _, slopes, loadings = method(matrix, unique, count)
    downhill = np.clip(unique - slopes * unique**2, LEAST_UNIQUENESS, 1)
    converged = np.abs(downhill / unique - 1).max() < _TOLERANCE
    # At the floor, least squares can give a variable more than all its variance.
    lengths = np.linalg.norm(loadings, axis=1, keepdims=True)
    loadings *= np.minimum(ratio(np.sqrt(1 - LEAST_UNIQUENESS), lengths, 1.0), 1)
    pattern, weights = np.zeros((2, len(x.sd), count))
    pattern[x.varies] = loadings
    weights[x.varies] = inverse @ loadings * (x.scale[x.varies] / x.sd[x.varies])[:, None]
    heywood = np.vecdot(pattern, pattern) > 1 - 1.01 * LEAST_UNIQUENESS
    return FactorModel(pattern, np.eye(count), weights, width, heywood, bool(converged))


def _maximum_likelihood(
    matrix: Array, uniquenesses: Array, count: int
) -> tuple[float, Array, Array]:
    """The misfit, its slope in each uniqueness, and the loadings (Jöreskog 1967)."""
    roots = np.sqrt(uniquenesses)
    values, vectors = leading_eigen(matrix / np.outer(roots, roots))
    fitted = np.ones(len(values))
    fitted[:count] = np.maximum(values[:count], 1)
    left = values / fitted
    loadings = roots[:, None] * vectors[:count].T * np.sqrt(fitted[:count] - 1)
    return float(np.sum(left - np.log(left) - 1)), (1 - left) @ vectors**2 / uniquenesses, loadings


def _principal_axes(matrix: Array, uniquenesses: Array, count: int) -> tuple[float, Array, Array]:
    """The same for least squares, whose minimum is where iterated principal axes end."""
    values, vectors = leading_eigen(matrix - np.diag(uniquenesses))
    fitted = np.zeros(len(values))
    fitted[:count] = np.maximum(values[:count], 0)
    left = values - fitted
    loadings = vectors[:count].T * np.sqrt(fitted[:count])
    return float(left @ left / 2), -left @ vectors**2, loadings


_METHODS = {"ml": _maximum_likelihood, "principal_axis": _principal_axes}


@dataclass(frozen=True)
class LikelihoodTest:
    """Whether the factors are enough, with Bartlett's (1950) correction."""

    chi_square: float
    freedom: int
    p: float
    rmsea: float  # Steiger and Lind's root mean square error of approximation
    tli: float  # Tucker and Lewis's index

    @classmethod
    def of(cls, model: FactorModel, x: Block) -> Self:
        from scipy.special import chdtrc

        matrix, rows = x.correlations_of(np.flatnonzero(x.varies)), x.effective_rows
        width, count = len(matrix), len(model.correlations)
        misfit = _maximum_likelihood(matrix, 1 - model.communalities[x.varies], count)[0]
        size = max(rows - 1 - (2 * width + 5) / 6 - 2 * count / 3, 0.0)
        chi_square = size * misfit
        if not (freedom := degrees_of_freedom(width, count)):
            return cls(chi_square, 0, np.nan, np.nan, np.nan)
        # χ² for each degree of freedom, of this model and of one with no factors.
        own = chi_square / freedom
        null = -size * np.linalg.slogdet(matrix)[1] / (width * (width - 1) / 2)
        rmsea, tli = np.sqrt(max(own - 1, 0) / (rows - 1)), ratio(null - own, null - 1, np.nan)
        return cls(chi_square, freedom, *map(float, (chdtrc(freedom, chi_square), rmsea, tli)))


def residual_size(model: FactorModel, x: Block) -> float:
    """The root mean square of the correlations that the factors leave unexplained (RMSR)."""
    left = (x.correlations - model.pattern @ model.structure.T)[np.triu_indices(len(x.sd), 1)]
    return float(np.sqrt(np.nanmean(left**2)))
