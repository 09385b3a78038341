"""The tables behind a PCA's sheet of settings."""

from xlpls.analyses.common.setup import (
    CHOSEN_HELP,
    COLUMNS_HELP,
    chosen_in_reading,
    chosen_table,
    column_roles,
)
from xlpls.analyses.pca.analysis import PCA, PcaAnalysis
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.language import _

formula(PCA, "SETUP_COLUMNS", Topic.CHARTS, COLUMNS_HELP)(column_roles)


@formula(PCA, "SETUP_CHOSEN", Topic.CHARTS, CHOSEN_HELP)
def chosen(a: PcaAnalysis) -> Table:
    count = _("{count} shown, {notable} above noise", count=a.model.ncomp, notable=a.notable)
    rotation = a.rotation if a.options.wants_rotation else "none"
    own = {"ncomp": count, "rotation": rotation, "extraction": a.extraction}
    return chosen_table(chosen_in_reading(a) | own)
