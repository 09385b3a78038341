"""How a regression's rows are assigned to folds, so that no fold knows what it is to predict."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from xlpls.analyses.regression.dependence import (
    Grouping,
    find_drift,
    find_replicates,
    named_replicates,
)
from xlpls.analyses.regression.options import RegressionOptions
from xlpls.core.arrays import Indices
from xlpls.core.block import Scaling
from xlpls.core.regression import MANY_VARIABLES, Problem
from xlpls.core.validation import fold_assignment
from xlpls.core.validation.drift import BLOCKS
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.dataset import Dataset

LEAVE_ONE_OUT_UP_TO, RANDOM_FOLDS = 500, 10
# Where every fold is a fit of its own.
REFITTED_ONE_OUT_UP_TO = 60
# The work of a fold grows faster than the square of the number of classes or responses.
MANY_CLASSES, MANY_RESPONSES, MANY_ONE_OUT_UP_TO = 20, 40, 150
# Folds that scale wide data anew can share no work. This many cells in all take half a second.
MOST_RESCALED_CELLS = 200_000_000
# A nested search decomposes every candidate in 15 training sets with these folds, and 55 with 10.
LARGE_PCR_SEARCH_FOLDS = 5


@dataclass(frozen=True, eq=False)
class Folds:
    of_rows: Indices  # each row's fold, numbered from 0
    description: str
    are_blocks: bool = False

    def keep_together(self, units: Indices) -> bool:
        """Whether every unit lies within one fold."""
        one_of_its_folds = np.empty(units.max() + 1, dtype=np.intp)
        one_of_its_folds[units] = self.of_rows
        return bool((one_of_its_folds[units] == self.of_rows).all())


@dataclass(frozen=True, eq=False)
class FoldPlanner:
    """Makes folds that keep replicates together, and neighbours too where the values drift."""

    data: Dataset
    problem: Problem
    options: RegressionOptions

    @cached_property
    def replicates(self) -> Grouping | None:
        roles = self.data.roles
        if roles and roles.replicates:
            return named_replicates(self.data, roles.replicates)
        if roles and self.options.replicates is None:
            return find_replicates(self.data, self.problem, self._ranks)
        return None

    @cached_property
    def drift(self) -> Grouping | None:
        return find_drift(self.data, self.problem, self.replicates)

    def folds(self, leave_one_out_up_to: int, usual: int = RANDOM_FOLDS) -> Folds:
        """With cv=auto, up to so many rows or samples are left out one at a time.

        More go to the `usual` number of folds.
        """
        folds = self._assign(leave_one_out_up_to, usual)
        rows, largest = len(folds.of_rows), np.bincount(folds.of_rows).max()
        if rows - largest < 2:
            raise InputError(
                _(
                    "Cross-validation needs at least 2 rows outside every fold, but one fold holds "
                    "{size} of the {rows} rows. Use more rows or more folds, or give `ncomp`.",
                    size=largest,
                    rows=rows,
                )
            )
        return folds

    def folds_for(self, problem: Problem) -> Folds:
        """The usual folds for a problem of these rows."""
        if problem.may_refit_folds:
            return self.folds(REFITTED_ONE_OUT_UP_TO)
        height, width = problem.x.shape
        has_many = problem.y.shape[1] > (MANY_CLASSES if self.data.classes else MANY_RESPONSES)
        most = MANY_ONE_OUT_UP_TO if has_many else LEAVE_ONE_OUT_UP_TO
        if width > height and problem.x_scaling is not Scaling.NONE:
            most = min(most, MOST_RESCALED_CELLS // problem.x.size)
        return self.folds(most)

    def search_folds(self) -> Folds:
        """Those of a search for a pre-treatment."""
        problem = self.problem
        is_slow = problem.method.refits_wide_folds and min(problem.x.shape) > MANY_VARIABLES
        return self.folds(RANDOM_FOLDS, LARGE_PCR_SEARCH_FOLDS if is_slow else RANDOM_FOLDS)

    def shuffler(self) -> fold_assignment.Shuffler:
        """For a permutation test."""
        y, seed = self.problem.y, self.options.seed
        if self.drift:
            return fold_assignment.Shuffler(y, self.drift.units, True, seed)
        return fold_assignment.Shuffler(y, self._by_content(self.replicates), False, seed)

    def _assign(self, leave_one_out_up_to: int, usual: int) -> Folds:
        options, cv = self.options, self.options.cv
        if self.data.folds is not None:
            count = self.data.folds.max() + 1
            text = _("{count} folds from {column}", count=count, column=options.folds)
            return Folds(self.data.folds, text)
        # Guesses steer the folds only where the user has not said how they are to be made.
        may_guess = cv != "loo" and options.split is None
        if may_guess and self.drift:
            count = self._count(self.drift.units, BLOCKS)
            text = _("{count} blocks of rows", count=count)
            if self.drift.column:
                text = _("{count} blocks of time", count=count)
            return Folds(fold_assignment.in_blocks(self.drift.units, count), text, are_blocks=True)
        grouping = self.replicates if may_guess or options.replicates else None
        units = grouping.units if grouping else np.arange(len(self.data.rows))
        size = units.max() + 1
        if cv in ("loo", size) or (cv == "auto" and may_guess and size <= leave_one_out_up_to):
            return Folds(units, _("leave-one-sample-out") if grouping else _("leave-one-out"))
        count = self._count(units, usual)
        if options.split == "blocks":
            text = _("{count} blocks of rows", count=count)
            return Folds(fold_assignment.in_blocks(units, count), text, are_blocks=True)
        if options.split == "interleaved":
            text = _("{count} interleaved folds", count=count)
            return Folds(fold_assignment.interleaved(units, count), text)
        folds = fold_assignment.at_random(self._by_content(grouping), count, options.seed)
        return Folds(folds, _("{count} random folds", count=count))

    def _count(self, units: Indices, usual: int) -> int:
        cv, size = self.options.cv, int(units.max()) + 1
        if not isinstance(cv, int):
            return min(usual, size)
        if cv <= size:
            return cv
        if size == len(units):
            text = _("`cv={cv}` is more folds than the {rows} rows used. Use `cv=loo`.")
        else:
            text = _(
                "`cv={cv}` is more folds than the {rows} samples or dates. Use {rows} or fewer."
            )
        raise InputError(text.format(cv=cv, rows=size))

    def _by_content(self, grouping: Grouping | None) -> Indices:
        return fold_assignment.ordered(grouping.units, self._ranks) if grouping else self._ranks

    @cached_property
    def _ranks(self) -> Indices:
        return fold_assignment.ranks_by_content(self.problem.x_block, self.problem.y)
