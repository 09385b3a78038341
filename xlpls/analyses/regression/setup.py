"""The tables behind a regression's sheet of settings."""

from xlpls.analyses.common.setup import (
    CHOSEN_HELP,
    COLUMNS_HELP,
    chosen_in_reading,
    chosen_table,
    column_roles,
)
from xlpls.analyses.regression.analysis import EQUATIONS, RegressionAnalysis
from xlpls.analyses.regression.calibration.search import options_text
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.language import _
from xlpls.options.declaring import settings

formula(EQUATIONS, "SETUP_COLUMNS", Topic.CHARTS, COLUMNS_HELP)(column_roles)


@formula(EQUATIONS, "SETUP_CHOSEN", Topic.CHARTS, CHOSEN_HELP)
def chosen(a: RegressionAnalysis) -> Table:
    link = a.fold_planner.replicates
    own = {
        "ncomp": a.model.ncomp,
        "classes": bool(a.data.classes),
        "cv": a.folds.description,
        "split": a.folds.description,
        "replicates": (link.column or _("rows that are near duplicates")) if link else "none",
        "response": a.responses[0],
    }
    searched = settings(options_text(a, a.search.ranking[0].candidate)) if a.search else {}
    return chosen_table(chosen_in_reading(a) | own | searched)
