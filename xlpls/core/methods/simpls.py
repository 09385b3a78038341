"""SIMPLS (de Jong 1993): Y′X is projected off the loadings, so the weights apply to X itself."""

import numpy as np

from xlpls.core.arrays import Array, orthogonal_part, unit_length
from xlpls.core.methods.components import Components
from xlpls.core.methods.pls import Covariances, Pls
from xlpls.core.methods.training import TrainingSets


def simpls(sets: TrainingSets, ncomp: int, keep_vectors: bool) -> Components:
    found = Components(sets, ncomp, keep_vectors)
    left = Covariances(found)
    basis = np.empty((len(sets), ncomp, sets.variables))  # orthonormal, spanning the loadings
    for a in range(ncomp):
        weights = _unit_outside(basis[:, :a], left.direction(a)[0])
        # In exact arithmetic the score is orthogonal already. But past the rank of X the weights
        # are rounding errors, and can give an earlier score again, which would count as a new one.
        score = found.new_score(a, weights)
        counted = found.add(a, weights, score, np.matvec(left.cross, weights))
        basis[:, a] = _unit_outside(basis[:, :a], found.with_x(a, counted))
        left.subtract(np.matvec(left.cross, basis[:, a]), basis[:, a])
    return found


def _unit_outside(basis: Array, vectors: Array) -> Array:
    # Twice, because one pass of Gram-Schmidt leaves too much when little remains.
    return unit_length(orthogonal_part(orthogonal_part(vectors, basis), basis))


SIMPLS = Pls("simpls", simpls, keeps_loadings=True)
