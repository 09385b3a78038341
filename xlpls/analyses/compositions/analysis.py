"""The fit behind the compositional formulas: SIMPLS on each block's clr coordinates."""

import numpy as np

from xlpls.analyses.common.analysis import PLANES, TableAnalysis
from xlpls.analyses.compositions.options import CodaOptions, CompositionOptions
from xlpls.analyses.regression.analysis import EQUATIONS, RegressionAnalysis
from xlpls.catalogue.formula import DATA, KNOWN_X, KNOWN_Y, NCOMP, NEW_X, OPTIONS, Family
from xlpls.core import simplex
from xlpls.core.arrays import Array
from xlpls.core.block import Scaling
from xlpls.core.methods import SIMPLS
from xlpls.core.regression import Problem
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.columns.compositions import block_widths, positive_parts, zero_remarks
from xlpls.reading.dataset import Dataset
from xlpls.reading.remarks import Remark


class Compositions(TableAnalysis):
    options: CompositionOptions

    def x_parts(self, of: Dataset) -> Array:
        return positive_parts(of, of.x, self.x_widths, self.options.zeros, self.data.x)

    @property
    def x_widths(self) -> tuple[int, ...]:
        return block_widths(self.options.x_blocks, self.data.x, "x_blocks")

    def shares(self, coordinates: Array, widths: tuple[int, ...]) -> Array:
        """From clr coordinates back to compositions that sum to the total."""
        total = self.options.total
        return simplex.by_block(lambda clr: total * simplex.clr_inverse(clr), coordinates, widths)


class CodaAnalysis(Compositions, RegressionAnalysis):
    options: CodaOptions

    @property
    def remarks(self) -> list[Remark]:
        assert self.data.y
        sides = [(self.data.y, self.y_widths), (self.data.x, self.x_widths)]
        return [*super().remarks, *zero_remarks(sides)]

    def method_settings(self) -> list[tuple[str, str]]:
        return [("algorithm", "simpls")]

    def component(self, number: int) -> str:
        return _("Comp {number}", number=number)

    def make_problem(self) -> Problem:
        data = self.data
        assert data.y
        if data.classes:
            raise InputError(_("The responses must be parts of a whole, not classes."))
        y = positive_parts(data, data.y, self.y_widths, self.options.zeros, data.y)
        y = simplex.by_block(simplex.clr, y, self.y_widths)
        x = self.treat_new(data)
        return Problem(x, y, data.weights, SIMPLS, Scaling.NONE, Scaling.NONE, self.ddof)

    def treat_new(self, new: Dataset) -> Array:
        return simplex.by_block(simplex.clr, self.x_parts(new), self.x_widths)

    @property
    def y_widths(self) -> tuple[int, ...]:
        assert self.data.y
        return block_widths(self.options.y_blocks, self.data.y, "y_blocks")

    @property
    def units(self) -> Array:
        """Aitchison's distance weighs all clr coordinates alike."""
        return np.ones(len(self.responses))


CODA = Family("CODA", Compositions, CompositionOptions, (DATA, OPTIONS))
CODA_PLS = Family(
    "CODA_PLS",
    CodaAnalysis,
    CodaOptions,
    (KNOWN_Y, KNOWN_X, NCOMP, OPTIONS),
    new=(NEW_X,),
    groups=(EQUATIONS, PLANES),
)
