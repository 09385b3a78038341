"""The model as constants, and as the formulas that take a pasted row to its results."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from xlpls.analyses.regression.analysis import RegressionAnalysis
from xlpls.analyses.regression.calibration.intervals import half_widths
from xlpls.language import _
from xlpls.workbooks.predictor.chain import PASTED, Chain, Constants, Working, of_variables

# A variable that never varied is taken to have changed beyond this share, as in NEW_OUTLIERS.
UNCHANGED = 1e-9


@dataclass(frozen=True, eq=False)
class Equations:
    constants: list[Constants]  # along the variables
    figures: dict[str, tuple[str, list[float]]]  # the others: by name, a label and a row of values
    workings: list[Working]  # those of a complete row, in the order in which they are needed

    @classmethod
    def of(cls, a: RegressionAnalysis) -> Self:
        model, chain = a.model, Chain.of(a.problem.treat)
        x, components = model.x, a.components(model.ncomp)
        factors = (x.varies / x.scale)[:, None]
        # A filter is slow in a spreadsheet. Folded in here, it is left for Q alone to apply.
        coefficients, rotations = map(chain.folded, (model.coefficients, factors * model.rotations))
        terms = Constants("model_terms", [_("Term")], np.array(a.variables)[:, None])
        constants = [
            *([terms] if a.variables != a.data.x.names else []),
            *(
                Constants(f"model_coefficients_{k}", [name], coefficients[:, [k]])
                for k, name in enumerate(a.responses)
            ),
            *chain.constants,
            Constants("model_mean", [_("Mean")], x.mean[:, None]),
            Constants("model_factor", [_("Scaling factor")], factors),
            Constants("model_rotations", _titled(_("Weights"), components), rotations),
            Constants("model_loadings", _titled(_("Loadings"), components), model.x_loadings),
        ]
        limits = a.distances(model).new_limits(a.options.alpha)
        centre = x.mean @ (factors * model.rotations)
        figures = {
            "model_intercepts": (_("Intercept"), model.intercept.tolist()),
            "model_margins": (_("Half an interval, over √(1 + leverage)"), half_widths(a).tolist()),
            "model_centre": (_("Centre of the scores"), centre.tolist()),
            "model_squares": (_("Sum of squared scores"), model.score_squares.tolist()),
            "model_rows": (_("Rows used"), [len(x.values)]),
        }
        scaled = f"({chain.treated}-model_mean)*model_factor"
        workings = [
            *chain.workings,
            *(
                Working(
                    f"prediction {k}",
                    [name],
                    f"INDEX(model_intercepts,{k + 1})"
                    f"+SUM({chain.unfiltered}*model_coefficients_{k})",
                )
                for k, name in enumerate(a.responses)
            ),
            Working(
                "scores",
                components,
                f"MMULT(TRANSPOSE({chain.unfiltered}),model_rotations)-model_centre",
            ),
            Working("T²", ["T²"], "(model_rows-1)*SUM(⟨scores⟩^2/model_squares)"),
            Working("Q", ["Q"], f"SUMSQ({scaled}-MMULT(model_loadings,TRANSPOSE(⟨scores⟩)))"),
            Working("leverage", [_("Leverage")], "1/model_rows+⟨T²⟩/(model_rows-1)"),
        ]
        reasons = ["FALSE"]
        for name, label, cell, limit in (
            ("model_t2_limit", _("T² limit"), "⟨T²⟩", limits[0]),
            ("model_q_limit", _("Q limit"), "⟨Q⟩", limits[1]),
        ):
            if not np.isnan(limit):
                figures[name] = label, [limit]
                reasons.append(f"{cell}>{name}")
        if not x.varies.all():
            is_other = f"ABS({chain.treated}-model_mean)>{UNCHANGED}*ABS(model_mean)"
            reasons.append(f"SUM((model_factor=0)*({is_other}))>0")
        workings.append(Working("flag", [_("Outlier")], f"IF(OR({','.join(reasons)}),1,0)"))
        return cls(constants, figures, workings)


def values_found() -> str:
    """How many of the model's variables have a number in the pasted row."""
    found = f"SUM({of_variables('ISNUMBER({})*1')})"
    return f"IF(COUNTA({PASTED})=0,0,IF(OR(paste_lacking>0,paste_overhangs),0,{found}))"


def _titled(title: str, components: list[str]) -> list[str]:
    return [f"{title}: {component}" for component in components]
