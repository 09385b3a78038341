"""Chart tables of a survey's drivers: their ranking, and importance against performance."""

import numpy as np

from xlpls.analyses.survey.analysis import SURVEY, ExportAnalysis
from xlpls.analyses.survey.drivers import importance
from xlpls.analyses.survey.drivers.point_labels import point_labels
from xlpls.analyses.survey.drivers.portfolio import QUADRANTS, TOO_CLOSE, portfolio, verdicts
from xlpls.analyses.survey.drivers.tables import predicting
from xlpls.analyses.survey.phrases import BAR_LABEL, NARROW_LABEL, fitted
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core.arrays import Array
from xlpls.errors import InputError
from xlpls.language import N_, _

MOST_RANKED = 20
# The portfolio's table starts with the quadrants' names, then the cross between them.
CORNERS, CROSS = 4, 5
AGAINST = " (−)"  # follows an item that runs against the outcome


@formula(
    SURVEY,
    "PLOT_DRIVERS",
    Topic.CHARTS,
    N_(
        "For a chart: the 20 largest shares of R², parted by their sign, and how far their 95% "
        "intervals reach, for the `response=` given."
    ),
    columns=("share", "share", "below", "above"),
)
def plot_drivers(a: ExportAnalysis) -> Table:
    d = predicting(a)
    k = d.response
    shares, (lower, upper) = importance.shares(d)[:, k], importance.share_limits(d, k)
    lowers = importance.correlations(d)[:, k] < 0
    columns = {
        _("Goes with a higher outcome"): np.where(lowers, np.nan, shares),
        _("Goes with a lower outcome"): np.where(lowers, shares, np.nan),
        "−": shares - lower,
        "+": upper - shares,
    }
    order = importance.by_importance(d, k)[: a.options.most or MOST_RANKED]
    # The Summary's chart, which asks for fewer bars, is the narrow one.
    width = NARROW_LABEL if a.options.most else BAR_LABEL
    labels = [
        f"#{rank} {fitted(d.data.x.names[j], width, a.labels)}" for rank, j in enumerate(order, 1)
    ]
    return Table(d.responses[k], [*columns], labels, np.column_stack([*columns.values()])[order])


@formula(
    SURVEY,
    "PLOT_PORTFOLIO",
    Topic.CHARTS,
    N_(
        "For the importance-performance chart (CSポートフォリオ): the four quadrants' names, the "
        "cross between them, then the ratings from the most important down."
    ),
    columns=("importance", "performance", "clear", "unclear"),
)
def plot_portfolio(a: ExportAnalysis) -> Table:
    d = predicting(a)
    plan, ranked = portfolio(d, d.response), importance.by_importance(d, d.response).tolist()
    if plan.judged.sum() < 2:
        raise InputError(
            _(
                "The importance-performance chart needs an outcome and at least 2 ratings whose "
                "good end is known."
            )
        )
    order = [j for j in ranked if not np.isnan(plan.performance[j])]
    ends = np.unique(d.data.ends[order], axis=0)
    title, (low, high) = _("Performance: mean rating"), ends[0]
    if len(ends) > 1:
        title, low, high = _("Performance: mean, as % of the scale"), 0, 100
    origin, unit = np.array([0, low]), np.array([100, high - low])
    points = origin + unit * np.column_stack([plan.importance, plan.performance])[order]
    (left, right), (bottom, top) = (
        _frame(points[:, 0], 0, 2),
        _frame(points[:, 1], low, (high - low) / 10),
    )
    x, y = origin + unit * plan.centre
    dx, dy = 0.11 * (right - left), 0.035 * (top - bottom)
    corners = [[i, j] for i in (left + dx, right - dx) for j in (bottom + dy, top - dy)]
    cross = [[left, y], [right, y], [x, y], [x, bottom], [x, top]]
    labels = [f"[{_(name)}]" for side in QUADRANTS for name in side] + [" "] * CROSS
    signs = [AGAINST if plan.lowers[j] else "" for j in order]
    names = [d.data.x.names[j] + sign for j, sign in zip(order, signs, strict=True)]
    numbers = [f"#{ranked.index(j) + 1}{sign}" for j, sign in zip(order, signs, strict=True)]
    places = (points - [left, bottom]) / [right - left, top - bottom]
    # Many points get a larger chart.
    letters, lines = (76, 20) if len(order) <= MOST_RANKED else (92, 36)
    labels += point_labels(names, numbers, places, letters, lines)
    found = verdicts(d, d.response)
    is_clear = np.array([found[j] not in (None, TOO_CLOSE) for j in order])
    values = np.full((len(labels), 4), np.nan)
    values[:, :2] = np.vstack([corners, cross, points])
    values[CORNERS + CROSS :, 2:] = np.where(
        np.column_stack([is_clear, ~is_clear]), points[:, 1:], np.nan
    )
    columns = [_("Importance: share of R², %"), title, _("Clear verdict"), _("No clear verdict")]
    return Table(d.responses[d.response], columns, labels, values)


def _frame(values: Array, least: float, least_spread: float) -> tuple[float, float]:
    """Round limits around the values, with a margin for labels."""
    spread = max(float(np.ptp(values)), least_spread)
    middle = (values.min() + values.max()) / 2
    power = 10 ** np.floor(np.log10(spread / 6))
    step = next(power * m for m in (1, 2, 5, 10) if power * m >= spread / 6)
    low = np.floor((middle - 0.6 * spread) / step) * step
    high = np.ceil((middle + 0.6 * spread) / step) * step
    return round(max(low, least), 10), round(high, 10)
