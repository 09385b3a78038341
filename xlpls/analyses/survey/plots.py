"""Chart tables of a survey's drivers: their ranking, and importance against performance."""

import numpy as np

from xlpls.analyses.survey import weights
from xlpls.analyses.survey.analysis import SURVEY, ExportAnalysis
from xlpls.analyses.survey.drivers import predicting
from xlpls.analyses.survey.phrases import fitted, text_width
from xlpls.analyses.survey.portfolio import QUADRANTS, TOO_CLOSE, portfolio, verdicts
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core.arrays import Array
from xlpls.language import N_, _
from xlpls.reading.errors import InputError

MOST_RANKED = 20
# The portfolio's table starts with the quadrants' names, then the cross between them.
CORNERS, CROSS = 4, 5
WIDEST_NAME = 28


@formula(
    SURVEY,
    "PLOT_DRIVERS",
    Topic.CHARTS,
    N_(
        "For a chart: the 20 largest shares of R², parted by their sign, and how far their 95% "
        "intervals reach, for the response= given."
    ),
    columns=("share", "share", "below", "above"),
)
def plot_drivers(a: ExportAnalysis) -> Table:
    d = predicting(a)
    k = d.response
    shares, (lower, upper) = weights.shares(d)[:, k], weights.share_limits(d, k)
    lowers = weights.correlations(d)[:, k] < 0
    columns = {
        _("Goes with a higher outcome"): np.where(lowers, np.nan, shares),
        _("Goes with a lower outcome"): np.where(lowers, shares, np.nan),
        "−": np.maximum(shares - lower, 0),
        "+": np.maximum(upper - shares, 0),
    }
    order = weights.by_importance(d, k)[:MOST_RANKED]
    labels = [f"#{rank} {fitted(d.data.x.names[j], 44)}" for rank, j in enumerate(order, 1)]
    return Table(d.responses[k], [*columns], labels, np.column_stack([*columns.values()])[order])


@formula(
    SURVEY,
    "PLOT_PORTFOLIO",
    Topic.CHARTS,
    N_(
        "For the importance-performance chart (CSポートフォリオ): the four quadrants' names, the "
        "cross between them, then the ratings from the most important down."
    ),
    columns=("importance", "performance", "verdict"),
)
def plot_portfolio(a: ExportAnalysis) -> Table:
    d = predicting(a)
    plan, ranked = portfolio(d, d.response), weights.by_importance(d, d.response).tolist()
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
        _frame(points[:, 1], -np.inf, (high - low) / 10),
    )
    x, y = origin + unit * plan.centre
    dx, dy = 0.11 * (right - left), 0.035 * (top - bottom)
    corners = [[i, j] for i in (left + dx, right - dx) for j in (bottom + dy, top - dy)]
    cross = [[left, y], [right, y], [x, y], [x, bottom], [x, top]]
    labels = [f"[{_(name)}]" for side in QUADRANTS for name in side] + [" "] * CROSS
    signs = [" (−)" if plan.lowers[j] else "" for j in order]
    names = [d.data.x.names[j] + sign for j, sign in zip(order, signs, strict=True)]
    has_room = _room_for(names, (points - [left, bottom]) / [right - left, top - bottom])
    labels += [
        name if fits else f"#{ranked.index(j) + 1}{sign}"
        for j, name, sign, fits in zip(order, names, signs, has_room, strict=True)
    ]
    found = verdicts(d, d.response)
    is_clear = np.array([found[j] not in (None, TOO_CLOSE) for j in order])
    values = np.full((len(labels), 4), np.nan)
    values[:, :2] = np.vstack([corners, cross, points])
    values[CORNERS + CROSS :, 2:] = np.where(
        np.column_stack([is_clear, ~is_clear]), points[:, 1:], np.nan
    )
    columns = [_("Importance: share of R², %"), title, _("Clear verdict"), _("No clear verdict")]
    return Table(d.responses[d.response], columns, labels, values)


def _room_for(names: list[str], places: Array) -> list[bool]:
    """Whether each name fits beside its point, clear of the other points and of earlier names.

    Places and sizes are fractions of the plot, which holds about 80 letters by 28 lines.
    """
    taken = [(x - 0.01, x + 0.01, y) for x, y in places.tolist()]
    fits = []
    for name, (x, y) in zip(names, places.tolist(), strict=True):
        width = text_width(name) / 80
        spots = [(x + 0.011, y), (x - 0.011 - width, y)]
        spots += [(x - width / 2, y + shift) for shift in (0.034, -0.034)]
        free = [
            (start, start + width, level)
            for start, level in spots
            if text_width(name) <= WIDEST_NAME
            and 0 <= start <= 1 - width
            and not any(
                a < start + width and start < b and abs(level - c) < 1 / 28 for a, b, c in taken
            )
        ]
        fits.append(bool(free))
        taken += free[:1]
    return fits


def _frame(values: Array, least: float, least_spread: float) -> tuple[float, float]:
    """Round limits around the values, with a margin for labels."""
    spread = max(float(np.ptp(values)), least_spread)
    middle = (values.min() + values.max()) / 2
    power = 10 ** np.floor(np.log10(spread / 6))
    step = next(power * m for m in (1, 2, 5, 10) if power * m >= spread / 6)
    low = np.floor((middle - 0.6 * spread) / step) * step
    high = np.ceil((middle + 0.6 * spread) / step) * step
    return round(max(low, least), 10), round(high, 10)
