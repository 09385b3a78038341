"""Survey formulas for which items drive an outcome."""

from dataclasses import replace

import numpy as np

from xlpls.analyses.regression.comparison import errors_by_method, selected_model
from xlpls.analyses.survey.analysis import DRIVERS, SURVEY, Drivers, ExportAnalysis
from xlpls.analyses.survey.drivers import importance
from xlpls.analyses.survey.drivers.portfolio import verdicts
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.errors import InputError
from xlpls.language import N_, _


def predicting(a: ExportAnalysis) -> Drivers:
    """The drivers, if they are worth ranking."""
    d = a.drivers
    if not importance.predicts(d)[d.response]:
        raise InputError(_("The items predict no better than the mean, so they are not ranked."))
    return d


@formula(
    DRIVERS,
    "DRIVERS",
    Topic.MODEL,
    N_(
        "How much each rating drives the outcome: mean, correlation, Johnson's relative weight, "
        "PLS coefficient, VIP, top-two-box share, portfolio quadrant, and a bootstrap interval."
    ),
)
def drivers(a: Drivers) -> Table:
    """The first outcome's columns, or the `response` given; then those of the other outcomes."""
    columns = _columns(a, a.response)
    others = [] if a.options.response else list(enumerate(a.responses))[1:]
    for k, name in others:
        own = _columns(a, k).items()
        common = (_("Mean"), "VIP", _("Top two"))
        columns |= {f"{name}: {measure}": v for measure, v in own if measure not in common}
    values = np.column_stack([column.astype(object) for column in columns.values()])
    return Table(_("Item"), list(columns), a.data.x.names, values)


def _columns(a: Drivers, k: int) -> dict[str, np.ndarray]:
    correlations, limits = importance.correlations(a)[:, k], importance.weight_limits(a, k)
    return {
        _("Mean"): a.data.means,
        _("Correlation"): correlations,
        _("Relative weight"): importance.relative(a)[:, k],
        _("Share of R²"): importance.shares(a)[:, k],
        _("PLS coefficient"): a.model.standardized_coefficients[:, k],
        "VIP": a.model.vip,
        _("Top two"): a.data.top_two,
        _("Quadrant"): np.array([name and _(name) for name in verdicts(a, k)], dtype=object),
        _("Sign"): np.sign(correlations),
        _("Weight, lower 95%"): limits[0],
        _("Weight, upper 95%"): limits[1],
    }


def _by_importance(d: Drivers, table: Table) -> Table:
    order = importance.by_importance(d, d.response)
    return replace(table, rows=[table.rows[j] for j in order], values=table.values[order])


@formula(
    SURVEY,
    "KEY_DRIVERS",
    Topic.MODEL,
    N_("The table of SURVEY_DRIVERS, straight from a survey export. `y=` names the outcomes."),
)
def key_drivers(a: ExportAnalysis) -> Table:
    d = a.drivers
    table = replace(drivers(d), corner=d.responses[d.response])
    return _by_importance(d, table) if a.options.as_report else table


@formula(
    SURVEY,
    "RANKING",
    Topic.MODEL,
    N_(
        "A survey export's items from the most important down: the quadrant, the share of R² with "
        "its 95% interval, the mean, the top-two-box share and the correlation."
    ),
)
def ranking(a: ExportAnalysis) -> Table:
    d = predicting(a)
    k = d.response
    own, (lower, upper) = _columns(d, k), importance.share_limits(d, k)
    columns = {
        _("Rank"): np.argsort(importance.by_importance(d, k)) + 1,
        _("Quadrant"): own[_("Quadrant")],
        _("Share of R²"): importance.shares(d)[:, k],
        _("Lower 95%"): lower,
        _("Upper 95%"): upper,
        **{name: own[name] for name in (_("Mean"), _("Top two"), _("Correlation"))},
    }
    values = np.column_stack([column.astype(object) for column in columns.values()])
    return _by_importance(d, Table(d.responses[k], list(columns), d.data.x.names, values))


@formula(
    SURVEY,
    "FIT",
    Topic.VALIDATION,
    N_(
        "How well a survey export's items explain each outcome: R² by least squares and by PLS, "
        "and PLS's cross-validated Q² and error."
    ),
)
def fit(a: ExportAnalysis) -> Table:
    d = a.drivers
    count, errors = d.model.ncomp, np.sqrt(d.validated.squares)
    columns = {
        _("PLS components"): np.full(len(d.responses), count),
        _("R², least squares"): importance.relative(d).sum(axis=0),
        _("R², PLS"): d.model.y_shares.sum(axis=1),
        _("Q², cross-validated"): d.validated.q2[count - 1],
        "RMSEP": errors[count],
        _("RMSEP of the mean"): errors[0],
    }
    return Table(_("Outcome"), list(columns), d.responses, np.column_stack(list(columns.values())))


@formula(
    SURVEY,
    "SELECT_PCR",
    Topic.COMPARISON,
    N_("The equation of PLS_SELECT_PCR for a survey export: PLS picks the items, PCR fits them."),
)
def select_pcr(a: ExportAnalysis) -> Table:
    d = a.drivers
    return d.with_intercept(selected_model(d))


@formula(
    SURVEY,
    "COMPARE",
    Topic.COMPARISON,
    N_("The errors of OLS, PCR, PLS and PLS-selected PCR on a survey export, on the same folds."),
)
def compare(a: ExportAnalysis) -> Table:
    return errors_by_method(a.drivers)
