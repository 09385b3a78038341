"""The tables behind a survey's sheet of settings."""

from xlpls.analyses.common.setup import (
    CHOSEN_HELP,
    COLUMNS_HELP,
    chosen_table,
    columns_table,
    set_aside,
)
from xlpls.analyses.survey.analysis import SURVEY, SURVEY_ROTATED, ExportAnalysis
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.language import _
from xlpls.reading.columns.names import listed
from xlpls.reading.survey.codebook.entries import Role


@formula(SURVEY, "SETUP_COLUMNS", Topic.CHARTS, COLUMNS_HELP)
def column_roles(a: ExportAnalysis) -> Table:
    pairs = zip(a.coded.sheet.columns, a.coded.codebook, strict=True)
    lines = [[column.heading.label, entry.role.word] for column, entry in pairs]
    return columns_table([_("Role")], lines, a.options)


@formula(SURVEY_ROTATED, "SETUP_CHOSEN", Topic.CHARTS, CHOSEN_HELP)
def chosen(a: ExportAnalysis) -> Table:
    coded = a.coded
    ends = sorted({variable.ends for variable in coded.variables if variable.ends})
    found: dict[str, object] = {
        "y": listed(coded.with_role(Role.OUTCOME)),
        "items": _("{count:,} columns", count=len(coded.with_role(Role.ITEM, Role.INDICATORS))),
        "best": a.options.best or ("high" if coded.needs_direction else _("not needed")),
        "scale": listed([f"{low:g} to {high:g}" for low, high in ends]),
        "header": coded.sheet.body.start > 0,
        "totals": set_aside(len(coded.sheet.other_rows)),
        "id": coded.respondents[0] if coded.respondents else None,
    }
    if not a.lacks:
        rotation = a.options.rotation or "varimax"
        found |= {"ncomp": a.structure.outlier_model.ncomp, "rotation": rotation}
    if a.study.outcomes and not a.lacks:
        found |= dict.fromkeys(("cv", "split"), a.drivers.folds.description)
    return chosen_table(found)
