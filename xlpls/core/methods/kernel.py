"""Kernel PLS (Dayal and MacGregor 1997), which gives the NIPALS model.

Only Y′X is deflated. Each score is made orthogonal to the earlier ones among the rows, which for
wide data is far less work than doing so among the variables.
"""

from xlpls.core.methods.components import Components
from xlpls.core.methods.pls import Covariances, Pls
from xlpls.core.methods.training import TrainingSets


def kernel(sets: TrainingSets, ncomp: int, keep_vectors: bool) -> Components:
    found = Components(sets, ncomp, keep_vectors)
    left = Covariances(found)
    for a in range(ncomp):
        weights, covariances = left.direction(a)
        counted = found.add(a, weights, found.new_score(a, weights), covariances)
        if a + 1 < ncomp or keep_vectors:
            left.subtract(covariances * found.inverse_squares[:, a, None], found.with_x(a, counted))
    return found


KERNEL = Pls("kernel", kernel)
