"""A fitted pre-treatment as an array expression, which gives one pasted row as a column.

No cell holds a treated spectrum, so the workbook's size does not grow with samples × variables.
Only functions that every Excel since 2007 and every Calc have are used.
"""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from xlpls.core.arrays import Array, Indices
from xlpls.core.recipe import Filling, Treatment, Within
from xlpls.core.terms import Terms
from xlpls.core.treatments import Clr, Log, Msc, Pqn, Savgol, Snv, Step, Sum
from xlpls.errors import InputError
from xlpls.language import _

# The pasted row that a line of the workings is about. ⟨name⟩ is that line's cell of this name.
PASTED = "INDEX(paste_area,⟨row⟩,0)"


def of_variables(expression: str) -> str:
    """An expression of pasted cells, {}, for the model's variables in their order.

    Looking each one up is slow in Calc, and needless while they stand side by side in that order.
    """
    run = "INDEX(paste_area,⟨row⟩,MIN(model_place)):INDEX(paste_area,⟨row⟩,MAX(model_place))"
    looked_up = f"LOOKUP(model_place,COLUMN(paste_header),{expression.format(PASTED)})"
    return f"IF(paste_in_order,TRANSPOSE({expression.format(run)}),{looked_up})"


class Constants(NamedTuple):
    """Columns of the model's sheet, with a row for each variable or term."""

    name: str
    headers: list[str] | list[int]
    values: NDArray[Any]


class Working(NamedTuple):
    """A figure that is calculated for each pasted row, in one cell or in one for each header."""

    name: str
    headers: list[str]
    formula: str


@dataclass(eq=False)
class Chain:
    treated: str = of_variables("{}")
    constants: list[Constants] = field(default_factory=list)
    workings: list[Working] = field(default_factory=list)
    # The row before the filters that end the chain. They are linear, so they fold into the model.
    unfiltered: str = treated
    _filters: list[Savgol] = field(default_factory=list)

    @classmethod
    def of(cls, treatment: Treatment) -> "Chain":
        chain = cls()
        for step in treatment.steps:
            chain.treated = chain._after(step, chain.treated)
            if isinstance(step, Savgol):
                chain._filters.append(step)
            else:
                chain.unfiltered, chain._filters = chain.treated, []
        return chain

    def folded(self, coefficients: Array) -> Array:
        """Coefficients for the treated row, as those for the `unfiltered` one."""
        for step in reversed(self._filters):
            places = step.starts[:, None] + np.arange(step.taps.shape[1])
            spread = np.zeros_like(coefficients)
            np.add.at(spread, places, step.taps[:, :, None] * coefficients[:, None])
            coefficients = spread
        return coefficients

    def _after(self, step: Step, x: str) -> str:
        match step:
            case Filling():
                return x  # a row with a missing value gets no prediction
            case Log():
                return f"LOG10({x})"
            case Clr():
                mean = self._working(step, _("mean"), f"AVERAGE(LN({x}))")
                return f"(LN({x})-{mean})"
            case Sum():
                return self._divided(step, x, _("sum"), f"SUM({x})")
            case Pqn():
                shares = self._divided(step, x, _("sum"), f"SUM({x})")
                reference = self._constant(step, step.reference, _("reference"))
                quotient = f"MEDIAN(IF({reference}>0,{shares}/{reference}))"
                return self._divided(step, shares, _("median"), quotient)
            case Snv():
                mean = self._working(step, _("mean"), f"AVERAGE({x})")
                spread = self._working(step, _("standard deviation"), f"STDEV({x})")
                return f"(({x}-{mean})/{spread})"
            case Msc():
                reference = self._constant(step, step.reference, _("reference"))
                mean = self._working(step, _("mean"), f"AVERAGE({x})")
                slope = self._working(step, _("slope"), f"SLOPE({x},{reference})")
                return f"(({x}-{mean})/{slope}+AVERAGE({reference}))"
            case Savgol():
                return self._filtered(step, x)
            case Terms():
                return self._with_terms(step, x)
            case Within():
                raise InputError(
                    _(
                        "A predictor workbook cannot pre-treat only some columns. "
                        "Use the spectrum alone."
                    )
                )
        raise InputError(
            _("A predictor workbook cannot hold `pretreat={name}`. Leave it out.", name=step.name)
        )

    def _filtered(self, step: Savgol, x: str) -> str:
        """Each variable's window of neighbours, as a row, times its taps and summed."""
        starts = self._constant(step, (step.starts + 1).astype(float), _("first of the window"))
        taps = f"model_taps_{len(self.constants)}"
        self.constants.append(Constants(taps, list(range(step.taps.shape[1])), step.taps))
        windows = f"LOOKUP({starts}+{taps}_header,model_number,{x})"
        return f"MMULT({taps}*{windows},TRANSPOSE({taps}_header*0+1))"

    def _with_terms(self, step: Terms, x: str) -> str:
        """Each term is one centred factor, times another or times 1."""
        factors = np.arange(len(step.centres))
        centred = f"({x}-{self._constant(step, step.centres, _('centre'))})"

        def factor(numbers: Indices, what: str) -> str:
            which = self._constant(step, np.r_[factors, numbers] + 1.0, what)
            return f"LOOKUP({which},model_number,{centred})"

        first = factor(step.first, _("first factor"))
        second = factor(step.second, _("second factor"))
        is_product = self._constant(step, np.r_[0.0 * factors, step.usable], _("is a product"))
        return f"({first}*IF(ROW({is_product})<=MAX(ROW(model_number)),1,{is_product}*{second}))"

    def _divided(self, step: Step, x: str, what: str, size: str) -> str:
        # SQRT makes a negative size an error, as it is when the model is fitted.
        return f"({x}/{self._working(step, what, f'SQRT({size})^2')})"

    def _working(self, step: Step, what: str, formula: str) -> str:
        name = f"step {len(self.workings)}"
        self.workings.append(Working(name, [f"{step.name}: {what}"], formula))
        return f"⟨{name}⟩"

    def _constant(self, step: Step, values: Array, what: str) -> str:
        name = f"model_{step.name}_{len(self.constants)}"
        self.constants.append(Constants(name, [f"{step.name}: {what}"], values[:, None]))
        return name
