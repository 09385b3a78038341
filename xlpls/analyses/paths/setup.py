"""The tables behind a path model's sheet of settings."""

from xlpls.analyses.common.setup import CHOSEN_HELP, COLUMNS_HELP, chosen_table, columns_table
from xlpls.analyses.paths.analysis import PATH, PathAnalysis
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.language import _


@formula(PATH, "SETUP_COLUMNS", Topic.CHARTS, COLUMNS_HELP)
def column_roles(a: PathAnalysis) -> Table:
    owners = {j: name for name, own in zip(a.model.names, a.model.items, strict=True) for j in own}
    lines = [[label, owners.get(j, "")] for j, label in enumerate(a.data.source.labels)]
    return columns_table([_("Construct")], lines, a.options)


@formula(PATH, "SETUP_CHOSEN", Topic.CHARTS, CHOSEN_HELP)
def chosen(a: PathAnalysis) -> Table:
    weighting = "equal" if a.design.equal_weights else "path"
    return chosen_table(
        {"best": a.options.best or "high", "runs": a.runs or None, "weighting": weighting}
    )
