"""Survey formulas for the answers themselves: coding, summaries and reliability."""

import numpy as np

from xlpls.analyses.survey.analysis import ALPHA, SURVEY, AlphaAnalysis, ExportAnalysis
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core import reliability
from xlpls.core.arrays import Array
from xlpls.core.block import Block
from xlpls.language import N_, _
from xlpls.reading.errors import InputError
from xlpls.reading.names import distinct, listed
from xlpls.reading.survey.codebook import Role
from xlpls.reading.survey.coding import Variable
from xlpls.reading.survey.study import scale_ends, top_two_shares, weighted_means


@formula(
    SURVEY,
    "CODE",
    Topic.DATA,
    N_(
        "A survey export's ratings as numbers, 1 for the most negative or least. “Don't know” and "
        "codes such as 99 have no value. best=low says that a bare 1 is the best answer."
    ),
)
def code(a: ExportAnalysis) -> Table:
    aside = [item for items in a.study.left_out.values() for item in items] if a.options.y else []
    variables = [variable for variable in a.coded.variables if variable not in aside]
    if not variables:
        raise no_ratings(a)
    rows, values = a.rows(), np.column_stack([variable.values for variable in variables])
    names = distinct([variable.label for variable in variables])
    return Table(rows.title, names, rows.labels, rows.spread(values))


def ratings_of(a: ExportAnalysis) -> list[Variable]:
    ratings = [variable for variable in a.study.outcomes + a.study.items if variable.ends]
    if not ratings:
        raise no_ratings(a)
    return ratings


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


@formula(
    SURVEY,
    "ITEMS",
    Topic.DATA,
    N_(
        "For each outcome and item of a survey export: how many answered, the mean, the standard "
        "deviation, the top-two-box share, and the ends of its scale."
    ),
)
def items(a: ExportAnalysis) -> Table:
    study = a.study
    variables = study.outcomes + study.items
    if not variables:
        raise no_ratings(a)
    values, ends = study.values(variables), scale_ends(variables)
    counts = np.count_nonzero(~np.isnan(values), axis=0)
    means = weighted_means(values, study.weights)
    variances = weighted_means((values - means) ** 2, study.weights)
    columns = {
        _("Answered"): counts,
        _("No answer"): len(values) - counts,
        _("Mean"): means,
        _("Standard deviation"): np.sqrt(variances * counts / np.maximum(counts - 1, 1)),
        _("Top two"): top_two_shares(values, ends, study.weights),
        _("Scale from"): ends[:, 0],
        _("Scale to"): ends[:, 1],
    }
    return a.by_item(variables, columns)


@formula(
    SURVEY,
    "DISTRIBUTION",
    Topic.DATA,
    N_("The share of each rating's answers on each point of its scale, from a survey export."),
)
def distribution(a: ExportAnalysis) -> Table:
    study, ratings = a.study, ratings_of(a)
    values, ends = study.values(ratings), scale_ends(ratings)
    points = sorted({round(value) for item in ratings for value in item.entry.values.values()})
    nearest = np.floor(values + 0.5)
    columns = {
        str(point): np.where(
            (ends[:, 0] <= point) & (point <= ends[:, 1]),
            weighted_means(np.where(np.isnan(values), np.nan, nearest == point), study.weights),
            np.nan,
        )
        for point in points
    }
    return a.by_item(ratings, columns)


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
    varies = a.x.varies
    if varies.sum() < 2:
        raise InputError(_("Cronbach's α needs at least 2 items whose answers vary."))
    matrix = covariances(a.x)[np.ix_(varies, varies)]
    each = np.full((len(varies), 2), np.nan)
    each[varies] = np.column_stack(reliability.item_statistics(matrix))
    return Table(
        _("Item"),
        [_("Cronbach's α"), _("Item-total correlation")],
        [_("All items"), *a.data.x.names],
        np.vstack([[reliability.alpha(matrix), np.nan], each]),
    )


def covariances(x: Block) -> Array:
    return np.asarray(x.correlations * np.outer(x.sd, x.sd))
