"""A regression problem: the data, and how it is to be turned into a model."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Self

import numpy as np

from xlpls.core.arrays import Array, Indices, Mask
from xlpls.core.block import Block, Scaling
from xlpls.core.methods import KERNEL, PCR, Method
from xlpls.core.models import Regression
from xlpls.core.recipe import UNTREATED, Recipe, Treatment
from xlpls.core.treatments import Step, TrainingRows

# With more variables, decomposing each fold's cross-products costs about as much as refitting it.
MANY_VARIABLES = 150


@dataclass(frozen=True, eq=False)
class Problem:
    x: Array  # raw
    y: Array
    weights: Array | None = None
    method: Method = KERNEL
    x_scaling: Scaling = Scaling.UNIT
    y_scaling: Scaling = Scaling.UNIT
    ddof: int = 1
    recipe: Recipe = UNTREATED

    @cached_property
    def learns(self) -> bool:
        """Whether a row's treatment depends on the others, so that every fold must be refitted."""
        return self.recipe.learns_from(self.x)

    @property
    def may_refit_folds(self) -> bool:
        """Whether every fold may cost as much as the fit of all rows."""
        height, width = self.x.shape
        return self.learns or (
            self.method.refits_wide_folds and width > min(height, MANY_VARIABLES)
        )

    @property
    def treat(self) -> Treatment:
        """The recipe as fitted to these rows, for new ones."""
        return self._treated[0]

    @cached_property
    def x_block(self) -> Block:
        return Block.of(self._treated[1], self.weights, self.x_scaling, self.ddof, may_defer=True)

    @cached_property
    def y_block(self) -> Block:
        return Block.of(self.y, self.weights, self.y_scaling, self.ddof)

    def fit(self, ncomp: int) -> Regression:
        """The model with `ncomp` components, or with as many as x has."""
        return self.method.fit(self.x_block, self.y_block, ncomp)

    def with_y(self, y: Array) -> Self:
        """The same x, treated only once where it can be, for other responses."""
        if self.learns:
            return replace(self, y=y)
        return replace(self, x=self._treated[1], y=y, recipe=UNTREATED)

    def holding_out(self, rows: Indices) -> tuple[Self, Array]:
        """The problem of the other rows, and these rows' x. The others alone set the treatment."""
        keep = np.ones(len(self.x), dtype=bool)
        keep[rows] = False
        x = self._treated[1]
        if self.learns:
            x = self.recipe.fit(TrainingRows(self.x, self.y, self.weights), keep)[1]
        weights = None if self.weights is None else self.weights[keep]
        return replace(self, x=x[keep], y=self.y[keep], weights=weights, recipe=UNTREATED), x[rows]

    def selecting(self, ncomp: int, least_vip: float) -> Self:
        """PCR on the variables whose VIP, in this PLS with `ncomp` components, is high enough."""
        select = partial(_select_by_vip, self, ncomp, least_vip)
        return replace(self, method=PCR, recipe=self.recipe.then(select))

    @cached_property
    def _treated(self) -> tuple[Treatment, Array]:
        return self.recipe.fit(TrainingRows(self.x, self.y, self.weights))


@dataclass(frozen=True, eq=False)
class Selection(Step):
    """Sets the other variables to zero. They are then constant, and get a coefficient of 0."""

    chosen: Mask

    name = "select"

    def __call__(self, rows: Array) -> Array:
        return np.where(self.chosen, rows, 0.0)


def _select_by_vip(pls: Problem, ncomp: int, least_vip: float, rows: TrainingRows) -> Selection:
    assert rows.y is not None
    vip = replace(pls, x=rows.x, y=rows.y, weights=rows.weights, recipe=UNTREATED).fit(ncomp).vip
    return Selection(vip >= min(least_vip, vip.max()) - 1e-12)
