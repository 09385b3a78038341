"""The tables behind a survey's sheet of settings."""

import re

from xlpls.analyses.common.setup import (
    CHOSEN_HELP,
    COLUMNS_HELP,
    HEADERS_HELP,
    RESPONSE_HELP,
    SETUP,
    RawTable,
    chosen_table,
    columns_table,
    headers_table,
    rows_by_name,
    set_aside,
)
from xlpls.analyses.survey.analysis import SURVEY, SURVEY_ROTATED, ExportAnalysis
from xlpls.analyses.survey.structure.tables import rotation, rotation_method
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.language import _
from xlpls.options.kinds import list_text
from xlpls.reading.columns.names import listed
from xlpls.reading.survey.codebook.entries import Role
from xlpls.reading.survey.export.sheet import read_answers

_OVERALL = re.compile(r"overall|総合|全体|总体|總體|整体|整體|综合", re.IGNORECASE)


@formula(SETUP, "QUESTIONS", Topic.CHARTS, HEADERS_HELP)
def questions(a: RawTable) -> Table:
    sheet = read_answers(a.data, a.options, a.options.header)
    return headers_table([column.heading.label for column in sheet.columns])


@formula(SURVEY, "SETUP_RESPONSE", Topic.CHARTS, RESPONSE_HELP)
def default_outcome(a: ExportAnalysis) -> Table:
    """The last rating that asks for an overall view. A survey needs no outcome, so none else."""
    items = [] if a.coded.with_role(Role.OUTCOME) else a.coded.with_role(Role.ITEM)
    overall = [label for label in items if _OVERALL.search(label)]
    # "Overall, how do you rate …" may open every question of a grid.
    return chosen_table({"y": list_text(overall[-1:]) if len(overall) < len(items) / 2 else ""})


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
        "exclude_rows": rows_by_name(coded.excluded),
        "header": coded.sheet.body.start > 0,
        "totals": set_aside(len(coded.sheet.other_rows)),
        "id": coded.respondents[0] if coded.respondents else None,
    }
    if not a.lacks:
        found["ncomp"] = len(rotation(a.structure).shares)
        found["rotation"] = rotation_method(a.options)
        found["extraction"] = a.options.extraction or "components"
    if a.study.outcomes and not a.lacks:
        found |= dict.fromkeys(("cv", "split"), a.drivers.folds.description)
    return chosen_table(found)
