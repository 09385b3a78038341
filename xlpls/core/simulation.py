"""A Monte Carlo simulation of how noise in x and y biases each method's coefficients."""

from functools import partial

import numpy as np

from xlpls.core.arrays import Array, chunks, compress, leading_eigen, orientation
from xlpls.core.block import Block
from xlpls.core.covariance import cross_svd
from xlpls.core.methods.lanczos import leading_axes, steps_needed
from xlpls.core.pca import fit_pca
from xlpls.core.threads import a_few_at_a_time


def simulate(x: Block, y: Block, ncomp: int, noise: float, runs: int, seed: int) -> list[Array]:
    """For each method: the noise-free coefficients, their mean over the runs, and their sd.

    The methods are OLS, y on the noise-free PCA scores, y on refitted PCA scores, and the y scores
    of `cross_svd` on its x scores. Noise is in the data's units, and the scaling stays fixed.
    A case weight counts as repeated rows, each with noise of its own.
    """
    u, v, _ = cross_svd(x, y)
    axes, rows, width = fit_pca(x, ncomp).rotations, _rotated_rows(x, y), len(x.sd)
    guides = rows[:, :width] @ axes, axes, u[:, :ncomp], v[:, :ncomp]
    exact = _coefficients(x, y, rows[None], *guides, steps=None)
    sums = [np.zeros((2, *part.shape[1:])) for part in exact]
    spread = noise * np.concatenate([block.varies / block.scale for block in (x, y)])
    typical = rows[:, :width].T @ rows[:, :width] + np.diag(spread[:width] ** 2 * x.divisor)
    steps = steps_needed(np.linalg.eigvalsh(typical)[::-1], axes.shape[1])
    rng = np.random.default_rng(seed)
    noises = (
        _rotated_noise(chunk.stop - chunk.start, rows, len(x.values) - 1, rng)
        for chunk in chunks(runs, rows.size)
    )

    def refit(errors: Array) -> list[Array]:
        errors *= spread
        errors += rows
        return _coefficients(x, y, errors, *guides, steps=steps)

    for found in a_few_at_a_time(refit, noises):
        for total, part, true in zip(sums, found, exact, strict=True):
            total += (part - true).sum(axis=0), ((part - true) ** 2).sum(axis=0)
    return [
        np.stack([true[0], true[0] + bias / runs, _sd(bias, squares, runs)])
        for true, (bias, squares) in zip(exact, sums, strict=True)
    ]


def _sd(total: Array, squares: Array, count: int) -> Array:
    return np.sqrt(np.maximum(squares - total**2 / count, 0.0) / (count - 1))


def _rotated_rows(x: Block, y: Block) -> Array:
    """The rows of x and y, rotated so that all but the first few are zero; and as many zero rows.

    Rotating the rows changes neither the cross-products nor how normal noise is distributed.
    """
    _, singular, right = np.linalg.svd(compress(x.weigh(np.hstack([x.values, y.values]))), False)
    # Oriented, so that a seed gives the same runs whichever signs the SVD returns.
    rows = np.vstack([(singular * orientation(right.T))[:, None] * right, np.zeros_like(right)])
    return np.asarray(rows[: len(x.values) - 1])  # centring takes one dimension


def _rotated_noise(count: int, rows: Array, freedom: int, rng: np.random.Generator) -> Array:
    """Standard noise for `freedom` rows, rotated into the shape of `rows`.

    Where the rows are zero, only the noise's own cross-products count.
    Bartlett's (1933) triangle has their distribution, however many rows it stands for.
    """
    height, width = rows.shape
    errors = rng.standard_normal((count, height, width))
    errors[:, width:] = np.triu(errors[:, width:])
    steps = np.arange(height - width)
    squares = rng.chisquare(freedom - width - steps, (count, len(steps)))
    errors[:, width + steps, steps] = np.sqrt(squares)
    return errors


def _coefficients(
    x: Block,
    y: Block,
    rows: Array,
    fixed: Array,
    axes: Array,
    u: Array,
    v: Array,
    steps: int | None,
) -> list[Array]:
    """Each method's coefficients, for a stack of data sets. `fixed` are the noise-free scores."""
    xs, ys = np.split(rows, [len(x.sd)], axis=-1)
    products, cross = xs.mT @ xs, xs.mT @ ys
    ols = np.linalg.solve(products + np.diag(~x.varies), cross) * y.scale / x.scale[:, None]
    on_fixed = np.linalg.solve(fixed.T @ fixed, fixed.T @ ys)
    new_axes = _signed_like(axes, _leading_axes(products, axes.shape[1], steps).mT)
    left, _, right = np.linalg.svd(cross, full_matrices=False)
    new_u, new_v = _signed_like(u, left), _signed_like(v, right.mT)
    on_refitted = np.linalg.solve(new_axes.mT @ products @ new_axes, new_axes.mT @ cross)
    between = np.linalg.solve(new_u.mT @ products @ new_u, new_u.mT @ cross @ new_v)
    return [np.asarray(part) for part in (ols, on_fixed, on_refitted, between)]


def _leading_axes(products: Array, count: int, steps: int | None) -> Array:
    """The first eigenvectors of each run's X′X as rows, by iteration if `steps` are given."""
    if not steps:
        return leading_eigen(products, count)[1]
    shape = len(products), products.shape[1]
    values, axes = leading_axes(partial(np.matvec, products), shape, count, steps)
    unsettled = ~values.all(axis=1)
    axes[unsettled] = leading_eigen(products[unsettled], count)[1]
    return axes


def _signed_like(guide: Array, vectors: Array) -> Array:
    """As many of the vectors as the guide has, each with the sign of its counterpart."""
    vectors = vectors[..., : guide.shape[1]]
    return vectors * np.where((vectors * guide).sum(axis=-2, keepdims=True) < 0, -1.0, 1.0)
