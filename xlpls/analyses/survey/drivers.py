"""Survey formulas for which items drive an outcome."""

from dataclasses import dataclass, replace

import numpy as np

from xlpls.analyses.regression.comparison import errors_by_method, selected_model
from xlpls.analyses.survey.analysis import DRIVERS, SURVEY, Drivers, ExportAnalysis
from xlpls.catalogue.analysis import shared
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core.arrays import Array, Mask, ratio
from xlpls.core.importance import bootstrap_weights, relative_weights
from xlpls.language import N_, _
from xlpls.reading.limits import check_refits
from xlpls.reading.survey.study import top_two_shares, weighted_means

# By importance (low, high), then by performance (low, high).
QUADRANTS = ((N_("Low priority"), N_("Maintain")), (N_("Improve first"), N_("Key strength")))


@shared
def importance(a: Drivers) -> tuple[Array, Array]:
    """Items × outcomes: the correlations, and the relative weights."""
    x, y = a.x, a.problem.y_block
    correlations = ratio(x.cross(y.values).T, np.sqrt(np.outer(x.squares, y.squares)), np.nan)
    return correlations, relative_weights(x, y)


def intervals(a: Drivers) -> Array:
    """(Lower, upper) × items × outcomes: the relative weights' 95% percentile intervals."""
    # A run costs the cube of the number of items, so there are fewer for very many.
    return _intervals(a, a.options.runs or int(np.clip(2e8 // len(a.x.sd) ** 3, 200, 1000)))


@shared
def _intervals(a: Drivers, runs: int) -> Array:
    check_refits(runs, len(a.x.sd) ** 3 // 10)
    found = bootstrap_weights(a.x, a.problem.y_block, runs, a.options.seed)
    return np.asarray(np.quantile(found, [0.025, 0.975], axis=0))


def predicts(a: Drivers) -> Mask:
    """For each outcome: whether cross-validation beats the mean by a standard error or more."""
    errors = a.validated.errors
    gains = errors[:, 0] ** 2 - errors[:, a.model.ncomp] ** 2
    gain = weighted_means(gains, a.data.weights)
    spread = weighted_means((gains - gain) ** 2, a.data.weights)
    is_clear = gain > np.sqrt(spread / a.x.effective_rows)
    return np.asarray(is_clear & (a.validated.q2[a.model.ncomp - 1] > 0))


@dataclass(frozen=True, eq=False)
class Portfolio:
    """The rating items' importance and performance. Both are split at their averages."""

    importance: Array  # shares of R²
    performance: Array  # 0 at the scale's worst end and 1 at its best; NaN if no rating
    lowers: Mask  # items of which less is better

    @property
    def centre(self) -> Array:
        rated = ~np.isnan(self.performance)
        return np.array([self.importance[rated].mean(), self.performance[rated].mean()])

    @property
    def quadrants(self) -> list[str | None]:
        """Untranslated."""
        if np.isnan(self.performance).all():
            return [None] * len(self.performance)
        above = np.column_stack([self.importance, self.performance]) > self.centre
        return [
            None if np.isnan(level) else QUADRANTS[important][good]
            for level, (important, good) in zip(self.performance, above.tolist(), strict=True)
        ]


def portfolio(a: Drivers, outcome: int) -> Portfolio:
    answers, ends = a.data.answers, a.data.ends
    correlations, weights = (part[:, outcome] for part in importance(a))
    level = (weighted_means(answers, a.data.weights) - ends[:, 0]) / (ends[:, 1] - ends[:, 0])
    lowers = correlations < -2 / np.sqrt(a.x.effective_rows)
    level = np.where(a.x.varies, np.where(lowers, 1 - level, level), np.nan)
    return Portfolio(ratio(weights, weights.sum()), level, lowers)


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
    answers, ends = a.data.answers, a.data.ends
    correlations, weights = (part[:, k] for part in importance(a))
    plan = portfolio(a, k)
    quadrants = [_(name) if name and predicts(a)[k] else None for name in plan.quadrants]
    return {
        _("Mean"): weighted_means(answers, a.data.weights),
        _("Correlation"): correlations,
        _("Relative weight"): weights,
        _("Share of R²"): plan.importance,
        _("PLS coefficient"): a.model.standardized_coefficients[:, k],
        "VIP": a.model.vip,
        _("Top two"): top_two_shares(answers, ends, a.data.weights),
        _("Quadrant"): np.array(quadrants, dtype=object),
        _("Sign"): np.sign(correlations),
        _("Weight, lower 95%"): intervals(a)[0, :, k],
        _("Weight, upper 95%"): intervals(a)[1, :, k],
    }


@formula(
    SURVEY,
    "KEY_DRIVERS",
    Topic.MODEL,
    N_("The table of SURVEY_DRIVERS, straight from a survey export. y= names the outcomes."),
)
def key_drivers(a: ExportAnalysis) -> Table:
    d = a.drivers
    return replace(drivers(d), corner=d.responses[d.response])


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
        _("R², least squares"): importance(d)[1].sum(axis=0),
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
