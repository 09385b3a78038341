"""Principal component regression (Massy 1965)."""

from dataclasses import dataclass
from functools import partial

from xlpls.core.arrays import leading_eigen
from xlpls.core.block import Block
from xlpls.core.methods.components import Components
from xlpls.core.methods.lanczos import leading_axes, steps_needed
from xlpls.core.methods.method import Batched, Method
from xlpls.core.methods.training import TrainingSets
from xlpls.core.models import Regression
from xlpls.core.pca import RESOLVED, fit_pca


@dataclass(frozen=True)
class Pcr(Method):
    guided_by_y = False
    refits_wide_folds = True

    def fit(self, x: Block, y: Block, ncomp: int, fits: int = 1) -> Regression:
        pca = fit_pca(x, ncomp)
        axes, squares = pca.rotations, pca.score_squares
        return Regression(x, axes, axes, squares, y, axes, x.cross(y.values) @ axes / squares)

    def batched(self, x: Block, ncomp: int) -> Batched | None:
        if steps := steps_needed(x.eigen[0], ncomp):
            return Batched(partial(principal, steps=steps), steps // 2)
        # A refit decomposes the smaller of X′X and XX′, and a batch only ever X′X.
        height, width = x.values.shape
        return Batched(principal, width) if width <= height else None


def principal(sets: TrainingSets, ncomp: int, keep_vectors: bool, steps: int = 0) -> Components:
    """PCR from cross-products, by iteration if `steps` says how long that will take.

    Components too small for cross-products to resolve are left out.
    """
    if steps:
        values, axes = leading_axes(sets.times, (len(sets), sets.variables), ncomp, steps)
    else:
        values, axes = leading_eigen(sets.products(), ncomp)
    found = Components(sets, ncomp, keep_vectors)
    covariances = axes @ sets.cross.mT
    for a in range(ncomp):
        found.add(a, axes[:, a], sets.scores(axes[:, a]), covariances[:, a])
    found.inverse_squares[values <= RESOLVED * values[:, :1]] = 0.0
    return found


PCR = Pcr("pcr")
