"""The charts of a survey."""

from dataclasses import replace

from xlpls.analyses.survey.plots import CORNERS, CROSS, MOST_RANKED
from xlpls.catalogue.chart import LABEL, At, Axis, Chart, Layer
from xlpls.catalogue.looks import (
    MUTED,
    NEGATIVE,
    PALETTE,
    POSITIVE,
)
from xlpls.catalogue.results import Results
from xlpls.catalogue.source import Call
from xlpls.language import _
from xlpls.reading.names import listed

TEMPLATE_BARS = 25
_DIVERGING = ("#E08A3C", "#F7D0A8", "#E1E4E8", "#B9D6EE", "#5A9FD4")


def answer_chart(results: Results, bars: Call) -> Chart:
    note = _(
        "Favourable answers lie right of the line. On scales of six or more points, the outer "
        "bands hold two."
    )
    note += results.fixed("", " " + _("At most {count} ratings are drawn.", count=TEMPLATE_BARS))
    return Chart(
        _("How people answered"),
        note,
        [
            Layer(bars, "spacer", LABEL, "spacer"),
            Layer(bars, "bars", LABEL, "band", colours=_DIVERGING, values='[<0.045]"";0%'),
        ],
        y=Axis(limits=(0, 2), step=1, ticks=False),
        kind="bar",
        stacked=True,
        size=(980, 110 + 25 * len(results.cells(bars))),
    )


def about(results: Results, call: Call, title: str) -> str:
    return title if results.live else f"{title}: {listed([results.table(call).corner])}"


def ranking_chart(results: Results, call: Call) -> Chart:
    return Chart(
        about(results, call, _("Drivers")),
        _("Each item's share of what the items explain together. At most 20 are drawn."),
        [Layer(call, "bars", LABEL, "share", colours=[POSITIVE, NEGATIVE], values='[<0.015]"";0%')],
        y=Axis(_("Share of R²"), (0, None), format="0%"),
        kind="bar",
        stacked=True,
        size=(560, 560),
    )


def portfolio_chart(results: Results, call: Call) -> Chart:
    first = CORNERS + CROSS
    x, y = Axis(At(call, "importance")), Axis(At(call, "performance"))
    if not results.live:
        cross = results.table(call).values[CORNERS:first]
        low, high = cross.min(axis=0).tolist(), cross.max(axis=0).tolist()
        x, y = replace(x, limits=(low[0], high[0])), replace(y, limits=(low[1], high[1]))
    return Chart(
        about(results, call, _("Importance and performance")),
        _(
            "The lines are the averages: start at the lower right. An item marked (−) is better "
            "when low, so its mean is turned round. The {count} most important are labelled, "
            "with their rank where a name has no room.",
            count=MOST_RANKED,
        ),
        [
            Layer(call, "guide", "importance", "performance", rows=(CORNERS, first)),
            Layer(call, "labels", "importance", "performance", rows=(0, CORNERS)),
            Layer(call, "points", "importance", "performance", rows=(first, None)),
            Layer(
                call,
                "labels",
                "importance",
                "performance",
                rows=(first, first + MOST_RANKED),
                colours=PALETTE,
            ),
        ],
        x,
        y,
        legend=False,
        size=(760, 560),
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
        size=(640, 340),
    )
