"""The charts of a survey."""

from dataclasses import replace

import numpy as np

from xlpls.analyses.survey.phrases import fitted
from xlpls.analyses.survey.plots import CORNERS, CROSS, MOST_RANKED
from xlpls.catalogue.chart import LABEL, At, Axis, Chart, Layer
from xlpls.catalogue.looks import MUTED, NEGATIVE, PALETTE, POSITIVE
from xlpls.catalogue.results import Results
from xlpls.catalogue.source import Call, Source
from xlpls.language import _

MOST_BARS = 20  # to a chart, which then fits a page
WIDTH = 640
_DIVERGING = ("#E08A3C", "#F7D0A8", "#E1E4E8", "#B9D6EE", "#5A9FD4")
_UNDECIDED = "#9AA3AF"
_SHARES = '[<0.045]"";0%'


def about(results: Results, call: Call, title: str) -> str:
    """The title with the table's subject, where that cannot change."""
    subject = fitted(str(results.cells(call)[0][0]), 44)
    return results.fixed(_("{title}: {subject}", title=title, subject=subject), title)


def _height(bars: int) -> int:
    return 130 + 24 * bars


def answer_charts(results: Results, bars: Call, is_first: bool) -> list[Chart]:
    """As many as it takes, of even length."""
    count = len(results.cells(bars)) - 1
    parts = -(-count // MOST_BARS)
    each = -(-count // parts)
    note = _(
        "The higher answers lie right of the line. On scales of six or more points, the outer "
        "bands hold two."
    )
    note += results.fixed("", " " + _("At most {count} ratings are drawn.", count=MOST_BARS))
    charts = []
    for start in range(0, count, each):
        rows, leads = (start, start + each), is_first and not start
        spacer = Layer(bars, "spacer", LABEL, "spacer", rows=rows)
        bands = Layer(bars, "bars", LABEL, "band", rows=rows, colours=_DIVERGING, values=_SHARES)
        chart = Chart(
            _("How people answered"),
            note if leads else "",
            [spacer, bands],
            y=Axis(limits=(0, 2), step=1, ticks=False),
            kind="bar",
            stacked=True,
            size=(WIDTH, _height(min(each, count - start))),
            on_cover=6,
        )
        charts.append(chart)
    return charts


def nps_chart(results: Results, call: Call) -> Chart:
    colours = {"detractors": _DIVERGING[0], "passives": _DIVERGING[2], "promoters": _DIVERGING[4]}
    return Chart(
        _("Promoters and detractors"),
        "",
        [
            Layer(call, "bars", LABEL, kind, colours=[colour], values=_SHARES)
            for kind, colour in colours.items()
        ],
        y=Axis(limits=(0, 1), format="0%"),
        kind="bar",
        stacked=True,
        size=(WIDTH, 40 + _height(len(results.cells(call)))),
    )


def segment_chart(results: Results, call: Call, ends: tuple[float, float] | None) -> Chart:
    return Chart(
        about(results, call, _("Means by segment")),
        _("The whiskers are 95% intervals."),
        [
            Layer(
                call,
                "bars",
                LABEL,
                "mean",
                colours=[POSITIVE],
                values="0.00",
                whiskers=("margin", "margin"),
            )
        ],
        y=Axis(_("Mean"), ends or (None, None)),
        kind="bar",
        on_cover=4,
        size=(WIDTH, 40 + _height(len(results.cells(call)))),
    )


def profile_chart(source: Source, items: int, segments: list[str]) -> Chart:
    return Chart(
        _("Where the segments differ most"),
        "",
        [Layer(source, "bars", LABEL, tuple(segments), values="0%")],
        y=Axis(_("Top two"), (0, 1), format="0%"),
        kind="bar",
        size=(WIDTH, 150 + items * (8 + 15 * len(segments))),
    )


def ranking_chart(results: Results, call: Call) -> Chart:
    bars = Layer(
        call,
        "bars",
        LABEL,
        "share",
        colours=[POSITIVE, NEGATIVE],
        values='[<0.025]"";0%',
        whiskers=("below", "above"),
    )
    return Chart(
        about(results, call, _("Drivers")),
        _(
            "Each item's share of what the items explain together, with its 95% interval. At most "
            "{count} are drawn.",
            count=MOST_RANKED,
        ),
        [bars],
        y=Axis(_("Share of R²"), (0, _reach(results, call)), format="0%"),
        kind="bar",
        stacked=True,
        size=(WIDTH, _height(len(results.cells(call)))),
        on_cover=2,
    )


def _reach(results: Results, call: Call) -> float | None:
    """The axis' end, since Calc leaves whiskers out of its own reckoning."""
    if not results.fixed(True, False):
        return None
    raising, lowering, _below, above = results.table(call).values.T
    return float(np.ceil(20 * (np.fmax(raising, lowering) + above).max()) / 20)


def portfolio_chart(results: Results, call: Call) -> Chart:
    first, named = CORNERS + CROSS, results.fixed(3 * MOST_RANKED, MOST_RANKED)
    x, y = Axis(At(call, "importance")), Axis(At(call, "performance"))
    if results.fixed(True, False):
        cross = results.table(call).values[CORNERS:first, :2]
        low, high = cross.min(axis=0).tolist(), cross.max(axis=0).tolist()
        x, y = replace(x, limits=(low[0], high[0])), replace(y, limits=(low[1], high[1]))
    return Chart(
        about(results, call, _("Importance and performance")),
        _(
            "The lines are the averages: start at the lower right. A number is the item's rank in "
            "the table. An item marked (−) runs against the outcome, and gets no verdict."
        ),
        [
            Layer(call, "guide", "importance", "performance", rows=(CORNERS, first)),
            Layer(call, "labels", "importance", "performance", rows=(0, CORNERS)),
            Layer(
                call,
                "points",
                "importance",
                "verdict",
                rows=(first, None),
                colours=[PALETTE[0], _UNDECIDED],
            ),
            Layer(call, "names", "importance", "performance", rows=(first, first + named)),
        ],
        x,
        y,
        size=(WIDTH, 520),
        on_cover=3,
    )


def scree_chart(eigenvalues: Call) -> Chart:
    return Chart(
        _("Scree plot with parallel analysis"),
        _("Components above the line stand out from chance, and are kept."),
        [
            Layer(eigenvalues, "bars", LABEL, "eigenvalue", colours=[POSITIVE]),
            Layer(eigenvalues, "trend", LABEL, "by chance", colours=[MUTED]),
        ],
        Axis(_("Component")),
        Axis(_("Eigenvalue"), (0, None)),
        kind="column",
        size=(WIDTH, 340),
        on_cover=7,
    )
