"""Survey formulas for how well items measure one thing. They use real answers, pair by pair."""

import numpy as np

from xlpls.analyses.survey.analysis import ALPHA, SURVEY_ROTATED, AlphaAnalysis, ExportAnalysis
from xlpls.analyses.survey.structure.tables import component_covariances, group_names, rotation
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.cells import Cell
from xlpls.core import reliability
from xlpls.core.pairwise import Pairwise
from xlpls.errors import InputError
from xlpls.language import N_, _


@formula(
    ALPHA,
    "ALPHA",
    Topic.DATA,
    N_(
        "Cronbach's α of the items as they stand; then for each item, α without it and its "
        "correlation with the sum of the others."
    ),
)
def alpha(a: AlphaAnalysis) -> Table:
    covariances = Pairwise.of(a.data.x.values, a.data.weights).covariances
    varies = covariances.diagonal() > 0
    if varies.sum() < 2:
        raise InputError(_("Cronbach's α needs at least 2 items whose answers vary."))
    matrix = covariances[np.ix_(varies, varies)]
    each = np.full((len(varies), 2), np.nan)
    each[varies] = np.column_stack(reliability.item_statistics(matrix))
    return Table(
        _("Item"),
        [_("Cronbach's α"), _("Item-total correlation")],
        [_("All items"), *a.data.x.names],
        np.vstack([[reliability.alpha(matrix), np.nan], each]),
    )


@formula(
    SURVEY_ROTATED,
    "RELIABILITY",
    Topic.VARIABLES,
    N_(
        "For the items of each rotated component of a survey export: the loading, the component's "
        "α, its α without the item, and the item's correlation with the sum of the others."
    ),
)
def reliability_table(a: ExportAnalysis) -> Table:
    s = a.structure
    found = rotation(s)
    lines: list[list[Cell]] = []
    for k, name in enumerate(group_names(a)):
        if members := found.members(k):
            matrix = component_covariances(s, k)
            whole = reliability.alpha(matrix)
            each = np.column_stack(reliability.item_statistics(matrix)).tolist()
            for j, own in zip(members, each, strict=True):
                lines.append([s.data.x.names[j], name, float(found.main[j]), whole, *own])
    columns = [_("Component"), _("Loading"), _("Cronbach's α")]
    columns += [_("α without the item"), _("Item-total correlation")]
    return Table.of(_("Item"), columns, lines)
