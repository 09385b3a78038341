"""The formulas that PLS and PCR share, and those of PLS alone."""

import numpy as np

from xlpls.analyses.regression.analysis import EQUATIONS, PLS, REGRESSIONS, RegressionAnalysis
from xlpls.analyses.regression.classes import tables as class_tables
from xlpls.analyses.regression.classes.rule import for_classes
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core.validation import selection
from xlpls.language import N_, _


@formula(
    REGRESSIONS,
    "COEF",
    Topic.MODEL,
    N_(
        "The regression equation in the data's units: intercept + SUMPRODUCT gives the prediction. "
        "With `pretreat`, it holds for the treated spectra, not the raw ones."
    ),
)
def coef(a: RegressionAnalysis) -> Table:
    return a.with_intercept(a.model)


@formula(
    REGRESSIONS,
    "STD_COEF",
    Topic.MODEL,
    N_("Coefficients in standard deviations, so that variables in different units compare."),
    columns=("coefficient",),
)
def std_coef(a: RegressionAnalysis) -> Table:
    return a.by_variable(a.responses, a.model.standardized_coefficients)


@formula(EQUATIONS, "SCORES", Topic.ROWS, N_("Each row's position on each component."))
def scores(a: RegressionAnalysis) -> Table:
    return a.by_row(a.components(a.model.ncomp), a.model.scores)


@formula(
    REGRESSIONS,
    "LOADINGS",
    Topic.VARIABLES,
    N_("The x loadings P: the regression of each predictor on the scores."),
    columns=("loading",),
)
def loadings(a: RegressionAnalysis) -> Table:
    return a.by_component(a.model.x_loadings)


@formula(
    REGRESSIONS,
    "YLOADINGS",
    Topic.VARIABLES,
    N_("The y loadings: the regression of each response on the scores."),
)
def yloadings(a: RegressionAnalysis) -> Table:
    return Table(_("Response"), a.components(a.model.ncomp), a.responses, a.model.y_loadings)


@formula(
    REGRESSIONS,
    "CORRELATIONS",
    Topic.VARIABLES,
    N_("The correlation of each predictor, then each response, with each component."),
)
def correlations(a: RegressionAnalysis) -> Table:
    values = np.vstack([a.model.x_correlations, a.model.y_correlations])
    return Table(_("Variable"), a.components(a.model.ncomp), [*a.variables, *a.responses], values)


@formula(
    REGRESSIONS,
    "CONTRIBUTIONS",
    Topic.VARIABLES,
    N_("Each predictor's share of each component: its squared unit weight. A column sums to 1."),
)
def contributions(a: RegressionAnalysis) -> Table:
    return a.by_component(a.model.x_weights**2)


@formula(
    REGRESSIONS,
    "VARIANCE",
    Topic.COMPONENTS,
    N_("The cumulative share explained of the predictors (X), and of each response (R²)."),
    columns=("share",),
)
def variance(a: RegressionAnalysis) -> Table:
    model = a.largest_model
    shares = np.column_stack([model.x_shares, model.y_shares.T]).cumsum(axis=0)
    return Table(_("Component"), ["X", *a.responses], a.components(model.ncomp), shares)


@formula(
    REGRESSIONS, "FITTED", Topic.ROWS, N_("The model's value for each row that it was fitted to.")
)
@for_classes(class_tables.fitted)
def fitted(a: RegressionAnalysis) -> Table:
    return a.by_row(a.responses, a.model.fitted)


@formula(
    REGRESSIONS,
    "CV_FITTED",
    Topic.VALIDATION,
    N_("Each row's cross-validated prediction, from a model that did not see that row."),
)
@for_classes(class_tables.cv_fitted)
def cv_fitted(a: RegressionAnalysis) -> Table:
    return a.by_row(a.responses, a.cross_validated)


@formula(REGRESSIONS, "RESIDUALS", Topic.ROWS, N_("Measured minus fitted, for each row."))
def residuals(a: RegressionAnalysis) -> Table:
    return a.by_row(a.responses, a.model.residuals)


@formula(REGRESSIONS, "PREDICT", Topic.NEW, N_("The predicted responses of new samples."), new=True)
@for_classes(class_tables.predict)
def predict(a: RegressionAnalysis) -> Table:
    new, rows = a.new_samples()
    return a.by_row(a.responses, a.model.predict(rows), new)


@formula(
    REGRESSIONS,
    "RMSEP",
    Topic.VALIDATION,
    N_(
        "The root mean squared error with 0, 1, … `ncomp` components: in training, cross-validated "
        "(CV), and CV adjusted for its smaller training sets."
    ),
)
def rmsep(a: RegressionAnalysis) -> Table:
    measures = [_("training"), _("CV"), _("adjusted CV")]
    headers, values = a.per_response(measures, a.validated.rmsep(a.largest_model))
    return Table(_("Components"), headers, range(len(values)), values)


@formula(
    REGRESSIONS,
    "Q2",
    Topic.VALIDATION,
    N_(
        "The cross-validated R² with 1 … `ncomp` components. At 0 or below, the mean predicts as "
        "well."
    ),
)
def q2(a: RegressionAnalysis) -> Table:
    return Table(_("Components"), a.responses, range(1, a.validated.ncomp + 1), a.validated.q2)


@formula(
    REGRESSIONS,
    "NCOMP",
    Topic.COMPONENTS,
    N_(
        "How many components to keep, by three rules: the least cross-validated error, the "
        "smallest model within one standard error of it, and a randomization test."
    ),
)
def ncomp(a: RegressionAnalysis) -> Table:
    return Table.of(
        _("Rule"),
        [_("Components")],
        [
            [_("Minimum"), selection.minimum(a.validated, a.units)],
            [_("One sigma"), selection.one_sigma(a.validated, a.units)],
            [_("Randomization"), selection.randomization(a.validated, a.units, a.options.seed)],
        ],
    )


@formula(
    PLS,
    "WEIGHTS",
    Topic.VARIABLES,
    N_("The weights W, of unit length, that define each component."),
)
def weights(a: RegressionAnalysis) -> Table:
    return a.by_component(a.model.x_weights)


@formula(
    PLS,
    "YSCORES",
    Topic.ROWS,
    N_("The y scores as R gives them: Yq/q′q, made orthogonal to the earlier x scores."),
)
def yscores(a: RegressionAnalysis) -> Table:
    return a.by_row(a.components(a.model.ncomp), a.model.y_scores)


@formula(
    PLS,
    "VIP",
    Topic.VARIABLES,
    N_("Variable importance in projection. The squares average 1, so above 1 is above average."),
)
def vip(a: RegressionAnalysis) -> Table:
    return a.by_variable(["VIP"], a.model.vip[:, None])
