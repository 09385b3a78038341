"""The OPLS formulas, and the tables behind their charts."""

import numpy as np

from xlpls.analyses.common.clouds import CLOUD_COLUMNS, cloud, colouring, square, thinned
from xlpls.analyses.common.outlines import OUTLINE_COLUMNS, Outlines
from xlpls.analyses.regression.analysis import ARGUMENTS, PlsAnalysis
from xlpls.analyses.regression.options import PlsOptions
from xlpls.catalogue.analysis import shared
from xlpls.catalogue.formula import Family, Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core.arrays import Array, Indices
from xlpls.core.models import Regression
from xlpls.core.opls import orthogonalised
from xlpls.errors import InputError
from xlpls.language import N_, _
from xlpls.reading.columns.names import listed

OPLS = Family("OPLS", PlsAnalysis, PlsOptions, ARGUMENTS)

MOST_AT_EACH_END = 3  # variables named in an S-plot


def has_one_direction(a: PlsAnalysis) -> bool:
    return len(a.responses) == (2 if a.data.classes else 1)


def _view(a: PlsAnalysis) -> Regression:
    if not has_one_direction(a):
        raise InputError(
            _(
                "OPLS is for one response or two classes, and there are {count}. Choose fewer, or "
                "use the PLS formulas.",
                count=len(a.responses),
            )
        )
    return _orthogonalised(a, a.model)


@shared
def _orthogonalised(a: PlsAnalysis, model: Regression) -> Regression:
    return orthogonalised(model)


def _headers(count: int) -> list[str]:
    return [_("Predictive"), *(_("Orthogonal {number}", number=n) for n in range(1, count))]


@formula(
    OPLS,
    "SCORES",
    Topic.ROWS,
    N_(
        "The PLS model turned so that one component predicts, rising with y or toward the second "
        "class, and the others are unrelated to y: each row's position on these."
    ),
)
def scores(a: PlsAnalysis) -> Table:
    model = _view(a)
    return a.by_row(_headers(model.ncomp), model.scores)


@formula(
    OPLS,
    "LOADINGS",
    Topic.VARIABLES,
    N_("The regression of each predictor on the predictive score and on the orthogonal ones."),
)
def loadings(a: PlsAnalysis) -> Table:
    model = _view(a)
    return a.by_variable(_headers(model.ncomp), model.x_loadings)


@formula(
    OPLS,
    "VIP",
    Topic.VARIABLES,
    N_(
        "Each predictor's importance in the predictive component, as in R's ropls. The squares "
        "average 1."
    ),
)
def vip(a: PlsAnalysis) -> Table:
    predictive = _view(a).x_loadings[:, :1]
    values = np.sqrt(a.x.varies.sum()) * np.abs(predictive) / np.linalg.norm(predictive)
    return a.by_variable([_("Predictive VIP")], values)


@formula(
    OPLS,
    "SPLOT",
    Topic.VARIABLES,
    N_(
        "Each scaled predictor's covariance and correlation with the predictive score. One that "
        "is large in both is a strong and reliable marker."
    ),
)
def splot(a: PlsAnalysis) -> Table:
    return a.by_variable([_("Covariance"), _("Correlation")], _s_points(_view(a)))


def _s_points(model: Regression) -> Array:
    covariances = model.x_loadings[:, 0] * model.score_variances[0]
    return np.column_stack([covariances, model.x_correlations[:, 0]])


def _plane(a: PlsAnalysis) -> Array:
    """The first two scores. A model of one component has no orthogonal one, so takes two."""
    model = _view(a)
    if model.ncomp == 1:
        model = _orthogonalised(a, a.fit(2))
    return np.pad(model.scores, ((0, 0), (0, 1)))[:, :2]


@formula(
    OPLS,
    "PLOT_SCORES",
    Topic.CHARTS,
    N_("For a chart: the predictive and the first orthogonal score, one column for each colour."),
    columns=CLOUD_COLUMNS,
)
def plot_scores(a: PlsAnalysis) -> Table:
    points, (series, members) = _plane(a), colouring(a)
    drawn, frame = thinned(points), square(Outlines(a, points).extent)
    return cloud(_headers(2), frame, points[drawn], series, members[drawn])


@formula(
    OPLS,
    "PLOT_OUTLINES",
    Topic.CHARTS,
    N_("For a chart of scores: the rows' names where they are few, and the ellipses."),
    columns=OUTLINE_COLUMNS,
)
def plot_outlines(a: PlsAnalysis) -> Table:
    return Outlines(a, _plane(a)).table()


@formula(
    OPLS,
    "PLOT_S",
    Topic.CHARTS,
    N_("For a chart: the S-plot, led by the variables to name at its two ends."),
    columns=CLOUD_COLUMNS,
)
def plot_s(a: PlsAnalysis) -> Table:
    points, names = _s_points(_view(a)), a.variables
    ends = _ends(
        points[:, 0] * np.abs(points[:, 1]), 1 if a.data.x.is_spectrum else MOST_AT_EACH_END
    )
    named = np.full((2 * MOST_AT_EACH_END, 2), np.nan)
    named[: len(ends)] = points[ends]
    reach = 1.5 * np.abs(points[:, 0]).max()  # leaves room for the names
    drawn = points[np.union1d(thinned(points), ends)]
    if a.data.classes:
        sides = [_("Higher in {name}", name=listed([name])) for name in a.responses]
    else:
        name = listed(a.responses)
        sides = [_("Falls with {name}", name=name), _("Rises with {name}", name=name)]
    return cloud(
        [_("Covariance with the predictive score"), _("Correlation with the predictive score")],
        np.vstack([named, [[-reach, 0], [reach, 0]]]),
        drawn,
        sides,
        (drawn[:, 0] > 0).astype(np.intp),
        [listed([names[j]]) for j in ends],
    )


def _ends(strengths: Array, count: int) -> Indices:
    """The most negative and the most positive, less any that are weak beside the strongest."""
    order = np.argsort(strengths, kind="stable")
    ends = np.union1d(order[:count], order[-count:])
    return np.asarray(ends[np.abs(strengths[ends]) >= 0.1 * np.abs(strengths).max()])
