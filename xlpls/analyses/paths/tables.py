"""The formulas on a model's constructs and how well their items measure them."""

import numpy as np

from xlpls.analyses.paths.analysis import PATH, PathAnalysis
from xlpls.analyses.paths.model_table import header
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core.arrays import Array, ratio
from xlpls.core.block import Block
from xlpls.core.paths.bootstrap import infer
from xlpls.core.paths.fitting import explained
from xlpls.core.paths.measurement import item_inflation
from xlpls.core.reliability import alpha
from xlpls.language import N_, _


@formula(
    PATH,
    "MODEL",
    Topic.DATA,
    N_(
        "The model's table. Without one, a draft from the grids, the items' names or the factors: "
        "paste it as values, edit it, and pass it as model."
    ),
)
def model_table(a: PathAnalysis) -> Table:
    corner, *columns = header()
    return Table.of(corner, columns, [row.cells for row in a.model.rows])


@formula(
    PATH,
    "LOADINGS",
    Topic.VARIABLES,
    N_(
        "Each item's outer loading and weight, with their bootstrap p, and its VIF, mean, standard "
        "deviation and construct."
    ),
)
def loadings(a: PathAnalysis) -> Table:
    design, fit, draws = a.design, a.fit, a.resamples
    # A single item's loading is 1 by definition, and equal weights are not estimated.
    is_estimated = np.where(design.sizes[design.owner] > 1, 1.0, np.nan)
    columns = {
        _("Loading"): fit.loadings,
        _("Outer weight"): fit.weights,
        _("p of the loading"): infer(draws.loadings).p * is_estimated,
        _("p of the weight"): infer(draws.weights).p
        * (np.nan if design.equal_weights else is_estimated),
        "VIF": item_inflation(a.x.correlations, design),
        _("Mean"): a.x.mean,
        _("Standard deviation"): a.x.sd,
        _("Construct"): np.array(a.model.names, dtype=object)[design.owner],
    }
    return Table(_("Item"), list(columns), a.sample.labels, np.column_stack([*columns.values()]))


@formula(
    PATH,
    "CROSS_LOADINGS",
    Topic.VARIABLES,
    N_("Each item's correlation with every construct. That with its own should be the largest."),
)
def cross_loadings(a: PathAnalysis) -> Table:
    return Table(_("Item"), a.model.names, a.sample.labels, a.fit.cross_loadings)


@formula(
    PATH,
    "RELIABILITY",
    Topic.MODEL,
    N_(
        "Each construct's standardised Cronbach's α, ρA, composite reliability (CR), average "
        "variance extracted (AVE), R² and adjusted R²."
    ),
)
def reliability(a: PathAnalysis) -> Table:
    shares, rows = explained(a.fit), a.x.effective_rows
    freedom = rows - 1 - np.bincount(a.design.arrows[:, 1], minlength=len(shares))
    adjusted = 1 - ratio((1 - shares) * (rows - 1), np.maximum(freedom, 0), np.nan)
    return a.by_construct(
        [_("Standardised α"), "ρA", _("Composite reliability"), "AVE", "R²", _("Adjusted R²")],
        np.column_stack([a.reliability, shares, adjusted]),
    )


@formula(
    PATH,
    "MEANS",
    Topic.MODEL,
    N_(
        "Each scale as the plain mean of its items: its mean, standard deviation, number of items "
        "and Cronbach's α."
    ),
)
def means(a: PathAnalysis) -> Table:
    scales = Block.of(a.scale_scores, a.sample.weights)
    covariances = a.x.correlations * np.outer(a.x.sd, a.x.sd)
    alphas = np.array([alpha(covariances[block, block]) for block in a.design.blocks])
    return a.by_construct(
        [_("Mean"), _("Standard deviation"), _("Number of items"), _("Cronbach's α")],
        np.column_stack(
            [scales.mean, scales.sd, a.design.sizes, np.where(a.is_reflective, alphas, np.nan)]
        ),
    )


@formula(PATH, "CORRELATIONS", Topic.MODEL, N_("The correlations among the constructs."))
def correlations(a: PathAnalysis) -> Table:
    return a.by_construct(a.model.names, a.fit.correlations)


@formula(
    PATH,
    "FORNELL_LARCKER",
    Topic.MODEL,
    N_(
        "Discriminant validity by Fornell and Larcker: each construct's √AVE, by how much that "
        "exceeds its largest correlation with another, and those correlations."
    ),
)
def fornell_larcker(a: PathAnalysis) -> Table:
    own = [np.sqrt(a.reliability[:, 3]), fornell_larcker_margins(a)]
    columns = ["√AVE", _("√AVE less the largest r"), *a.model.names]
    return a.by_construct(columns, np.column_stack([*own, a.fit.correlations]))


def fornell_larcker_margins(a: PathAnalysis) -> Array:
    others = np.abs(a.fit.correlations - np.eye(len(a.model.rows)))
    return np.asarray(np.sqrt(a.reliability[:, 3]) - others.max(axis=1))


@formula(
    PATH,
    "HTMT",
    Topic.MODEL,
    N_(
        "Discriminant validity by the heterotrait-monotrait ratio (HTMT). Two constructs are "
        "distinct if it is below 0.85 or, for like concepts, 0.90."
    ),
)
def htmt(a: PathAnalysis) -> Table:
    return a.by_construct(a.model.names, a.htmt)


@formula(PATH, "SCORES", Topic.ROWS, N_("Each respondent's standardised score on each construct."))
def scores(a: PathAnalysis) -> Table:
    return _by_respondent(a, a.x.values @ (a.fit.weights[:, None] * a.design.membership))


@formula(
    PATH,
    "SCALE_SCORES",
    Topic.ROWS,
    N_("Each respondent's mean of each construct's items, after any are reversed."),
)
def scale_scores(a: PathAnalysis) -> Table:
    return _by_respondent(a, a.scale_scores)


def _by_respondent(a: PathAnalysis, values: Array) -> Table:
    rows = a.sample.rows
    return Table(rows.title, a.model.names, rows.labels, rows.spread(values))
