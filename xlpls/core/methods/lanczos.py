"""The leading eigenvectors of many matrices X′X, by the iteration of Lanczos (1950)."""

from collections.abc import Callable

import numpy as np

from xlpls.core.arrays import Array, leading_eigen, orthogonal_part, ratio

TOLERANCE = 1e-12
# Past this many steps, or half the matrix's size, a full decomposition is quicker.
MOST_STEPS = 90


def steps_needed(spectrum: Array, count: int) -> int | None:
    """About how many steps data with these eigenvalues takes, or None if iterating doesn't suit."""
    leading = spectrum[: count + 1]
    # The iteration would find a repeated eigenvalue only once.
    if (
        len(leading) <= count
        or (-np.diff(leading) <= 1e-6 * leading[:-1] + 1e-9 * leading[0]).any()
    ):
        return None
    # Kaniel and Paige's bound: the largest others take a step each, and leave an error that grows
    # the nearer they lie. It then fades as a Chebyshev polynomial over the rest grows.
    wanted, others = spectrum[count - 1], np.delete(spectrum, count - 1).clip(1e-16 * spectrum[0])
    errors = np.cumsum(np.log(np.append(1 / TOLERANCE, others / np.abs(others - wanted))))
    fading = errors[count - 1 : -1].clip(0) / np.arccosh(2 * wanted / others[count - 1 :] - 1)
    steps = int((count + np.arange(len(fading)) + fading).min()) + 1
    return steps if steps <= min(len(spectrum) // 2, MOST_STEPS) else None


def leading_axes(
    times: Callable[[Array], Array], shape: tuple[int, int], count: int, steps: int
) -> tuple[Array, Array]:
    """Matrices × `count` eigenvalues, with 0 for any that has not settled, and their vectors.

    `times` multiplies each matrix by its own row of an array of this `shape`.
    """
    (matrices, width), most = shape, 2 * steps
    basis, reduced = np.empty((matrices, most, width)), np.zeros((matrices, most + 1, most))
    start = np.random.default_rng(0).standard_normal(width)
    vector = times(np.broadcast_to(start, shape))
    length = np.sqrt(np.vecdot(vector, vector))
    for done in range(1, most + 1):
        last = done - 1
        basis[:, last] = vector * ratio(1.0, length)[:, None]
        vector = times(basis[:, last])
        reduced[:, last, last] = np.vecdot(vector, basis[:, last])
        # Against the last two, as in exact arithmetic, and then against all for the rounding.
        for known in (basis[:, max(done - 2, 0) : done], basis[:, :done]):
            vector = orthogonal_part(vector, known)
        reduced[:, done, last] = length = np.sqrt(np.vecdot(vector, vector))
        if done in (steps, steps + 1 + steps // 6, steps + steps // 2, most):
            values, mixes = leading_eigen(reduced[:, :done, :done], count)
            settled = length[:, None] * np.abs(mixes[..., -1]) <= TOLERANCE * values
            if settled.all():
                break
    return values * settled, mixes @ basis[:, :done]
