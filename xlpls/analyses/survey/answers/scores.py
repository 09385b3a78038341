"""A survey export's answers as numbers."""

import numpy as np

from xlpls.analyses.survey.analysis import SURVEY, ExportAnalysis
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.errors import InputError
from xlpls.language import N_, _
from xlpls.reading.columns.names import distinct, listed
from xlpls.reading.survey.codebook.entries import Role


@formula(
    SURVEY,
    "CODE",
    Topic.DATA,
    N_(
        "A survey export's ratings as numbers, 1 for the most negative or least. “Don't know” and "
        "codes such as 99 have no value. `best=low` says that a bare 1 is the best answer."
    ),
)
def code(a: ExportAnalysis) -> Table:
    aside = [item for items in a.study.left_out.values() for item in items] if a.options.y else []
    # Coding alone has no limit on the items, but a client must not get those that are withheld.
    coded = a.study.coded if a.options.client else a.coded
    variables = [variable for variable in coded.variables if variable not in aside]
    if not variables:
        raise no_ratings(a)
    rows, values = a.rows(), np.column_stack([variable.values for variable in variables])
    names = distinct([variable.label for variable in variables])
    return Table(rows.title, names, rows.labels, rows.spread(values))


def no_ratings(a: ExportAnalysis) -> InputError:
    if unknown := a.coded.with_role(Role.UNKNOWN_SCALE, Role.CATEGORY):
        message = _(
            "No column holds ratings on a known scale. If these do, list their answers from the "
            "lowest up as scale_labels, or choose them as items: {names}.",
            names=listed(unknown),
        )
        return InputError(message)
    return InputError(
        _(
            "No column holds ratings. Check that this is the sheet with one row for each "
            "respondent, or name the items."
        )
    )
