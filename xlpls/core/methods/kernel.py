"""The improved kernel algorithm for PLS, which gives the same model as NIPALS.

Dayal, B. S. and MacGregor, J. F. (1997). Improved PLS algorithms. Journal of Chemometrics 11,
73–85. This is their algorithm 1, which deflates only X′Y.

    The paper   Here
    X           sets.rows              the centred and scaled predictors
    (X′Y)ₐ      left.cross             what earlier components have left of X′Y, held as Y′X
    wₐ          weights                its first singular vector
    rₐ          found.rotations        the weights that give the score from X itself
    tₐ = Xrₐ    score
    pⱼ′wₐ       found.overlaps         how much of the earlier score j there is in Xwₐ
    1 / tₐ′tₐ   found.inverse_squares
    Y′tₐ        covariances
    X′tₐ        found.with_x(…)
    pₐ          found.x_loadings       X′tₐ / tₐ′tₐ
    qₐ          y_loadings             Y′tₐ / tₐ′tₐ

Each array has one more axis in front, for the training sets that are fitted together. The paper
finds rₐ first. Here Xwₐ is made orthogonal to the earlier scores, which gives the same tₐ with far
less work for wide data, and rₐ is solved for only if coefficients are wanted.
"""

from xlpls.core.methods.components import Components
from xlpls.core.methods.pls import Covariances, Pls
from xlpls.core.methods.training import TrainingSets


def kernel(sets: TrainingSets, ncomp: int, keep_vectors: bool) -> Components:
    found = Components(sets, ncomp, keep_vectors)
    left = Covariances(found)
    for a in range(ncomp):
        weights, covariances = left.direction(a)
        score = found.new_score(a, weights)
        counted = found.add(a, weights, score, covariances)
        if a + 1 < ncomp or keep_vectors:
            # (X′Y)ₐ₊₁ = (X′Y)ₐ − pₐqₐ′(tₐ′tₐ)
            y_loadings = covariances * found.inverse_squares[:, a, None]
            left.subtract(y_loadings, found.with_x(a, counted))
    return found


KERNEL = Pls("kernel", kernel)
