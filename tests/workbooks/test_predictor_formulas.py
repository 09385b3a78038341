"""The predictor's pre-treatments, with the spreadsheet's functions spelled out in numpy.

tests/hosts/test_predictor.py runs whole predictors in Calc. This needs no host.
"""

import re
import statistics

import numpy as np
import pytest

from tests.support import assert_close, sample
from xlpls.core.recipe import Treatment
from xlpls.core.treatments import Clr, Log, Msc, Snv, Sum
from xlpls.workbooks.predictor.chain import Chain, of_variables

FUNCTIONS = {
    "AVERAGE": statistics.fmean,
    "STDEV": statistics.stdev,
    "STDEVP": statistics.pstdev,
    "SLOPE": lambda y, x: statistics.linear_regression(x.tolist(), y.tolist()).slope,
    "SUM": sum,
    "SQRT": np.sqrt,
    "LN": np.log,
    "LOG10": np.log10,
}
SPECTRA = np.array(sample("spectra", slice(2, None))[1:])


def calculated(chain, row):
    names = FUNCTIONS | {"row": row} | {c.name: c.values[:, 0] for c in chain.constants}

    def value(formula):
        python = re.sub(r"⟨step (\d+)⟩", r"step_\1", formula.replace(of_variables("{}"), "row"))
        return eval(python.replace("^", "**"), names)

    for working in chain.workings:
        names[working.name.replace(" ", "_")] = value(working.formula)
    return value(chain.treated)


@pytest.mark.parametrize("step", [Snv(), Log(), Clr(), Sum(), Msc(SPECTRA.mean(axis=0))])
def test_a_step_gives_the_row_that_the_model_was_fitted_to(step):
    assert_close(calculated(Chain.of(Treatment((step,))), SPECTRA[0]), step(SPECTRA)[0])
