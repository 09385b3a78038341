"""Whether data has common factors, how many, and their rotation to a simple structure."""

from functools import lru_cache
from itertools import combinations

import numpy as np

from xlpls.core.arrays import Array, chunks, column_squares, orientation, ratio
from xlpls.core.block import Block
from xlpls.core.models import Projection
from xlpls.core.pairwise import Correlated

# Parallel analysis draws as many random tables as this many multiplications allow.
WORK, FEWEST_RUNS, MOST_RUNS = 10**7, 40, 400
# Above this many numbers, a table's leading eigenvalues vary by about 1%, and a few draws will do.
LARGE, LARGE_RUNS = 40_000, 4


def parallel_count(pca: Projection, seed: int) -> int:
    """The leading components that beat 95% of those of uncorrelated data (Horn 1965)."""
    limits = chance_shares(pca.x, seed)
    count = min(len(limits), pca.ncomp)
    return int(np.cumprod(pca.x_shares[:count] > limits[:count]).sum())


def chance_shares(x: Block, seed: int) -> Array:
    """The share of the variance that each component must beat."""
    shares = np.sort(x.squares[x.varies] / x.squares.sum()).astype(np.float32)
    rows = x.effective_rows * x.precision if isinstance(x, Correlated) else x.effective_rows
    return _chance_shares(max(round(rows) - 1, 1), shares.tobytes(), seed)


@lru_cache(maxsize=32)
def _chance_shares(freedom: int, variance_shares: bytes, seed: int) -> Array:
    """The 95th percentile of each component's share, for independent columns of these variances."""
    from scipy.special import stdtrit

    shares = np.frombuffer(variance_shares, dtype=np.float32).astype(float)
    width, rank = len(shares), min(len(shares), freedom)
    fewest = LARGE_RUNS if width * rank > LARGE else FEWEST_RUNS
    runs = int(np.clip(WORK // (width * rank**2), fewest, MOST_RUNS))
    rng, found = np.random.default_rng(seed), []
    for chunk in chunks(runs, width * rank):
        # Bartlett's decomposition draws the cross-products directly, whatever the number of rows.
        count, diagonal = chunk.stop - chunk.start, np.arange(rank)
        factor = np.triu(rng.standard_normal((count, rank, width)))
        factor[:, diagonal, diagonal] = np.sqrt(rng.chisquare(freedom - diagonal, (count, rank)))
        factor *= np.sqrt(shares / column_squares(factor))[:, None]
        found.append(np.linalg.eigvalsh(factor @ factor.mT)[:, ::-1])
    values = np.concatenate(found)
    # A prediction limit, which one more run passes 5% of the time however few runs there were.
    deviations = stdtrit(runs - 1, 0.95) * np.sqrt(1 + 1 / runs)
    return np.asarray(values.mean(axis=0) + deviations * values.std(axis=0, ddof=1))


def sampling_adequacy(correlations: Array) -> tuple[float, Array]:
    """Kaiser's measure (KMO) overall, and for each variable."""
    inverse = np.linalg.inv(correlations)
    partial = inverse / np.sqrt(np.outer(np.diag(inverse), np.diag(inverse)))
    apart = ~np.eye(len(inverse), dtype=bool)
    plain, partialled = column_squares(correlations * apart), column_squares(partial * apart)
    total = plain + partialled
    return float(ratio(plain.sum(), total.sum(), np.nan)), ratio(plain, total, np.nan)


def sphericity(correlations: Array, x: Block) -> tuple[float, int, float]:
    """Bartlett's test that nothing is correlated: χ², its degrees of freedom, and p."""
    from scipy.special import chdtrc

    width = len(correlations)
    size = max(x.effective_rows - 1 - (2 * width + 5) / 6, 0.0)
    statistic, freedom = -size * np.linalg.slogdet(correlations)[1], width * (width - 1) // 2
    return float(statistic), freedom, float(chdtrc(freedom, max(statistic, 0.0)))


def varimax(loadings: Array) -> Array:
    """Kaiser's (1958) rotation, with his normalisation."""
    length = np.sqrt(np.vecdot(loadings, loadings))[:, None]
    return _arranged(_turn_planes(_turn_together(ratio(loadings, length))) * length)


def _turn_together(unit: Array) -> Array:
    """Gradient steps in all planes at once. Of several local bests, they reach the one R does."""
    turned, count, reached = unit, np.count_nonzero(unit.any(axis=1)), 0.0
    for _ in range(1000):
        gradient = unit.T @ (turned * (turned**2 - column_squares(turned) / count))
        u, sizes, v = np.linalg.svd(gradient)
        if sizes.sum() <= reached * (1 + 1e-10) + 1e-12:
            break
        turned, reached = unit @ u @ v, sizes.sum()
    return turned


def _turn_planes(unit: Array) -> Array:
    """The best angle in one plane at a time, which converges where gradient steps stall."""
    columns, count = unit.T.copy(), np.count_nonzero(unit.any(axis=1))
    for _ in range(1000):
        largest = 0.0
        for i, j in combinations(range(len(columns)), 2):
            # As complex numbers, the best angle is a quarter of the argument of var(z²).
            z = columns[i] + 1j * columns[j]
            squares = z * z
            spread = squares @ squares - squares.sum() ** 2 / count
            angle = np.angle(spread) / 4 if abs(spread) > 1e-12 else 0.0
            z *= np.exp(-1j * angle)
            columns[i], columns[j] = z.real, z.imag
            largest = max(largest, abs(angle))
        if largest < 1e-10:
            break
    return columns.T


def promax(loadings: Array) -> Array:
    """The oblique pattern nearest to the varimax loadings' fourth powers (Hendrickson, White)."""
    simple = varimax(loadings)
    unit = simple / np.abs(simple).max()
    turn = np.linalg.lstsq(unit, unit * np.abs(unit) ** 3)[0]
    return _arranged(simple @ turn * np.sqrt(np.diag(np.linalg.pinv(turn.T @ turn))))


def _arranged(loadings: Array) -> Array:
    ordered = loadings[:, np.argsort(-column_squares(loadings), kind="stable")]
    return ordered * orientation(ordered)
