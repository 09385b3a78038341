"""The charts of PLS between compositions."""

from xlpls.analyses.common.charts import (
    CLOUD,
    cloud_chart,
    thinning,
)
from xlpls.analyses.common.clouds import MOST_POINTS, MOST_SERIES
from xlpls.analyses.compositions.analysis import CodaAnalysis
from xlpls.catalogue.chart import LABEL, Axis, Chart, Layer
from xlpls.catalogue.results import Results
from xlpls.catalogue.source import Call
from xlpls.language import _, sentences
from xlpls.options.parsing import quoted_setting
from xlpls.reading.columns.compositions import block_slices


def fit_chart(r2: Call) -> Chart:
    return Chart(
        _("R² and Q² by components"),
        _("R² always rises. Trust the cross-validated Q², and stop where it levels off."),
        [Layer(r2, "trend", LABEL, ("R²", "Q²"))],
        Axis(_("Components"), (0, None), 1),
        Axis(_("Share of variance"), format="0%"),
        on_cover=3,
    )


def composition_charts(results: Results) -> list[Chart]:
    a: CodaAnalysis = results.analysis("CODA_PLS_SUMMARY")
    drawn = MOST_POINTS // min(len(a.responses), MOST_SERIES)
    note = _("Each y part as a centred log-ratio. On the line, the fit is exact.")
    cloud = Call("CODA_PLS_PLOT_FITTED", CLOUD)
    note = sentences(note, thinning(results, "CODA_PLS", drawn))
    charts = [cloud_chart(_("Fitted against observed"), note, cloud, guide=True, on_cover=2)]
    names = [*a.responses, *a.data.x.names]
    triples = [names[b][0] for b in block_slices(a.y_widths + a.x_widths) if len(names[b]) == 3]
    charts += [_ternary(results, part, k) for k, part in enumerate(results.fixed(triples, [""]))]
    return charts


def _ternary(results: Results, part: str, index: int) -> Chart:
    cloud = Call(
        "CODA_PLS_PLOT_TERNARY",
        (CLOUD[0], 4),
        quoted_setting("response", part),
        suffix=f"_block{index + 1}" if index else "",
        optional=True,
    )
    note = _(
        "For a composition of three parts: the nearer a point is to a corner, the more it holds "
        "of that part."
    )
    return Chart(
        _("Ternary chart"),
        sentences(note, thinning(results, "CODA_PLS", MOST_POINTS // 2)),
        [
            Layer(cloud, "guide", "x", "guide"),
            Layer(cloud, "points", "x", "series"),
            Layer(cloud, "labels", "x", "guide", rows=(0, 3), colours=["#98A2B0"]),
        ],
        Axis(limits=(-0.15, 1.15), ticks=False),
        Axis(limits=(-0.2, 1.1), ticks=False),
        square=True,
    )
