"""How pretreat=search is set up: its candidates, and the folds within the folds."""

import numpy as np

from xlpls.analyses.regression.folds import RANDOM_FOLDS, FoldPlanner, Folds
from xlpls.core.arrays import Indices
from xlpls.core.search.candidates import usual_candidates
from xlpls.core.search.choice import Search
from xlpls.core.validation.fold_assignment import in_blocks, interleaved
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.limits import check_refits
from xlpls.reading.spectra.regions import region_widths


def plan_search(planner: FoldPlanner, folds: Folds) -> Search:
    options, problem = planner.options, planner.problem
    is_scaling_given = options.scaling != "auto" or not options.standardize
    scaling = options.x_scaling if is_scaling_given else None
    candidates = usual_candidates(region_widths(planner.data.x), scaling)
    outer, count = folds.of_rows, int(folds.of_rows.max()) + 1
    # A fold's repetition of the search is batched, and costs about a refit for each candidate.
    check_refits(count * len(candidates), problem.x.size)
    search = Search(problem, candidates, outer, _inner_folds(planner, folds), options.ncomp)
    if not search.can_be_repeated:
        raise InputError(
            _(
                "There are too few samples to search for a pre-treatment and to validate the "
                "search too. Choose one yourself, or use more samples or more folds."
            )
        )
    return search


def _inner_folds(planner: FoldPlanner, folds: Folds) -> Indices:
    """The other folds serve where they can, so that whatever those keep together stays so."""
    if folds.of_rows.max() >= 2:
        return folds.of_rows % RANDOM_FOLDS
    grouping = planner.replicates or planner.drift
    units = grouping.units if grouping else np.arange(len(folds.of_rows))
    inner = np.empty_like(units)
    for fold in (0, 1):
        rows = folds.of_rows == fold
        own = np.unique(units[rows], return_inverse=True)[1]
        count = min(RANDOM_FOLDS // 2, own.max() + 1)
        inner[rows] = in_blocks(own, count) if folds.are_blocks else interleaved(own, count)
    return inner
