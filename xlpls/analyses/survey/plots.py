"""Chart tables of a survey: the answers, the drivers, and importance against performance."""

import numpy as np

from xlpls.analyses.survey import drivers
from xlpls.analyses.survey.analysis import SURVEY, Drivers, ExportAnalysis
from xlpls.analyses.survey.coding import ratings_of
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core.arrays import Array
from xlpls.language import N_, _
from xlpls.reading.errors import InputError
from xlpls.reading.survey.coding import Variable
from xlpls.reading.survey.study import scale_ends, weighted_means

MOST_RANKED = 20
# The portfolio's table starts with the quadrants' names, then the cross between them.
CORNERS, CROSS = 4, 5


@formula(
    SURVEY,
    "PLOT_ANSWERS",
    Topic.CHARTS,
    N_(
        "For a diverging bar chart: each rating's answers in five bands, after a spacer that "
        "centres them. Outcomes come first, then the items from the best rated down."
    ),
    columns=("spacer", "band"),
)
def plot_answers(a: ExportAnalysis) -> Table:
    ratings = ratings_of(a)
    bands = _bands(a.study.values(ratings), scale_ends(ratings))
    shares = np.column_stack(
        [
            weighted_means(np.where(np.isnan(bands), np.nan, bands == b), a.study.weights)
            for b in range(5)
        ]
    )
    left = shares @ [1, 1, 0.5, 0, 0]
    order = np.lexsort((left, np.array([not rating.is_outcome for rating in ratings])))[
        : a.options.most
    ]
    # The spacer's name is blank, since Calc would drop the wrong entry from the legend.
    values = np.column_stack([1 - left, shares])[order]
    return Table(
        _("Item"),
        [" ", *_band_names(ratings)],
        [_short(ratings[j].label, 56) for j in order],
        values,
    )


def _bands(values: Array, ends: Array) -> Array:
    """0 to 4. The outer bands hold a scale's end point or, from six points up, its last two."""
    offset, reach = values - ends.mean(axis=1), (ends[:, 1] - ends[:, 0]) / 2
    is_outer = np.abs(offset) >= reach - (reach > 2)
    return np.asarray(2 + np.sign(offset) * (1 + is_outer))


def _band_names(ratings: list[Variable]) -> list[str]:
    """The answers' own words, if all the ratings have the same."""
    names = [_("Lowest"), _("Low"), _("Middle"), _("High"), _("Highest")]
    values = ratings[0].entry.values
    if any(rating.entry.values != values or rating.entry.reversed for rating in ratings):
        return names
    answers = sorted(values, key=values.__getitem__)
    bands = _bands(np.array([[values[answer]] for answer in answers]), scale_ends(ratings[:1]))
    for band in range(5):
        if own := [answer for answer, b in zip(answers, bands[:, 0], strict=True) if b == band]:
            ends = dict.fromkeys([own[0], own[-1]])
            names[band] = " – ".join(_short(end.partition(" (")[0], 36) for end in ends)
    return names


def _short(text: str, width: int) -> str:
    """Cut in the middle, since long questions tend to differ at their end."""
    most = width if text.isascii() else width // 2
    return text if len(text) <= most else f"{text[: most // 2]}…{text[1 - most // 2 :]}"


def _predicting(a: ExportAnalysis) -> Drivers:
    d = a.drivers
    if not drivers.predicts(d)[d.response]:
        raise InputError(_("The items predict no better than the mean, so they are not ranked."))
    return d


@formula(
    SURVEY,
    "PLOT_DRIVERS",
    Topic.CHARTS,
    N_("For a chart: the 20 largest shares of R², parted by their sign, for the response= given."),
    columns=("share",),
)
def plot_drivers(a: ExportAnalysis) -> Table:
    d = _predicting(a)
    shares = drivers.portfolio(d, d.response).importance
    raises = drivers.importance(d)[0][:, d.response] >= 0
    order = np.argsort(-shares, kind="stable")[:MOST_RANKED]
    return Table(
        d.responses[d.response],
        [_("Goes with a higher outcome"), _("Goes with a lower outcome")],
        [f"#{rank}: {_short(d.data.x.names[j], 36)}" for rank, j in enumerate(order, 1)],
        np.where(np.column_stack([raises, ~raises]), shares[:, None], np.nan)[order],
    )


@formula(
    SURVEY,
    "PLOT_PORTFOLIO",
    Topic.CHARTS,
    N_(
        "For the importance-performance chart (CSポートフォリオ): the four quadrants' names, the "
        "cross between them, then the ratings from the most important down."
    ),
    columns=("importance", "performance"),
)
def plot_portfolio(a: ExportAnalysis) -> Table:
    d = _predicting(a)
    plan = drivers.portfolio(d, d.response)
    ranked = np.argsort(-plan.importance, kind="stable").tolist()
    order = [j for j in ranked if not np.isnan(plan.performance[j])]
    if len(order) < 2:
        raise InputError(_("The importance-performance chart needs at least 2 rating items."))
    ends = np.unique(scale_ends(a.study.items)[order], axis=0)
    title, (low, high) = _("Performance: mean rating"), ends[0]
    if len(ends) > 1:
        title, low, high = _("Performance: mean, as % of the scale"), 0, 100
    points = np.column_stack([100 * plan.importance, low + (high - low) * plan.performance])[order]
    (left, right), (bottom, top) = _frame(points[:, 0], 0), _frame(points[:, 1], -np.inf)
    x, y = points.mean(axis=0)
    dx, dy = 0.09 * (right - left), 0.035 * (top - bottom)
    corners = [[i, j] for i in (left + dx, right - dx) for j in (bottom + dy, top - dy)]
    cross = [[left, y], [right, y], [x, y], [x, bottom], [x, top]]
    labels = [f"[{_(name)}]" for side in drivers.QUADRANTS for name in side] + [" "] * CROSS
    names = [_short(d.data.x.names[j], 24) for j in order]
    has_room = _room_for(names, (points - [left, bottom]) / [right - left, top - bottom])
    labels += [
        (name if fits else f"#{ranked.index(j) + 1}") + " (−)" * bool(plan.lowers[j])
        for j, name, fits in zip(order, names, has_room, strict=True)
    ]
    columns = [_("Importance: share of R², %"), title]
    return Table(d.responses[d.response], columns, labels, np.vstack([corners, cross, points]))


def _room_for(names: list[str], places: Array) -> list[bool]:
    """Whether each name fits beside its point, clear of the other points and of earlier names.

    Places and sizes are fractions of the plot, which holds about 100 letters by 30 lines.
    """
    taken = [(x - 0.01, x + 0.01, y) for x, y in places.tolist()]
    fits = []
    for name, (x, y) in zip(names, places.tolist(), strict=True):
        width = sum(0.01 if letter.isascii() else 0.02 for letter in name)
        spots = [(x + 0.011, y), (x - 0.011 - width, y)]
        spots += [(x - width / 2, y + shift) for shift in (0.034, -0.034)]
        free = [
            (start, start + width, level)
            for start, level in spots
            if 0 <= start <= 1 - width
            and not any(
                a < start + width and start < b and abs(level - c) < 1 / 30 for a, b, c in taken
            )
        ]
        fits.append(bool(free))
        taken += free[:1]
    return fits


def _frame(values: Array, least: float) -> tuple[float, float]:
    """Round limits around the values, with a margin for labels."""
    spread = max(float(np.ptp(values)), 0.1)
    power = 10 ** np.floor(np.log10(spread / 6))
    step = next(power * m for m in (1, 2, 5, 10) if power * m >= spread / 6)
    low = np.floor((values.min() - 0.1 * spread) / step) * step
    high = np.ceil((values.max() + 0.1 * spread) / step) * step
    return round(max(low, least), 10), round(high, 10)
