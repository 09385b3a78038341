"""PCA's own charts."""

from dataclasses import replace

from xlpls.analyses.common.arrows import ARROW_ROOM
from xlpls.analyses.common.charts import (
    CLOUD,
    PLANE_SIZE,
    arrow_layers,
    circle_chart,
    leader_chart,
    profile_chart,
    row_layers,
    row_note,
    score_chart,
    thinning,
)
from xlpls.analyses.common.plots import MOST_IN_CIRCLE
from xlpls.analyses.pca.plots import MOST_IN_BIPLOT, MOST_PAIRED, MOST_PAIRED_ROWS
from xlpls.catalogue.chart import LABEL, At, Axis, Chart, Layer
from xlpls.catalogue.chart_labels import text_size
from xlpls.catalogue.looks import PALETTE, VARIABLE
from xlpls.catalogue.results import Results
from xlpls.catalogue.source import Call
from xlpls.language import _, sentences

# Pixels, on a sheet that is 1,000 wide.
ALONE, PAIRED, WIDE, STACKED = (720, 600), (496, 520), (1000, 640), (1000, 510)
CROWDED = 1500  # pixels of labels, end to end, past which a picture gets the sheet's full width


def lead_pictures(results: Results) -> list[Chart]:
    """The picture, or the pair side by side, that shows this kind of data best."""
    data = results.analysis("PCA_SUMMARY").data
    if results.fixed(data.is_matrix, False):
        pair = [circle_chart("PCA"), scree_chart(results)]
    elif results.fixed(data.x.is_spectrum, False):
        pair = [score_chart(results, "PCA"), _eigenvector_curves(results)]
    elif results.fixed(len(data.x.names) > MOST_IN_BIPLOT, False):
        pair = [score_chart(results, "PCA"), circle_chart("PCA")]
    else:
        chart = biplot(results)
        is_crowded = results.fixed(_label_pixels(results, chart) > CROWDED, False)
        return [replace(chart, size=WIDE if is_crowded else ALONE)]
    if all(_label_pixels(results, chart) <= CROWDED for chart in pair) or data.x.is_spectrum:
        return [replace(chart, size=PAIRED) for chart in pair]
    # Names need the width more than scores need equal scales. Only arrows have angles to keep.
    return [
        replace(e, size=STACKED, equal_scales=any(layer.style == "arrows" for layer in e.layers))
        for e in pair
    ]


def _label_pixels(results: Results, chart: Chart) -> float:
    """The length of all its labels, end to end."""
    layers = [layer for layer in chart.layers if layer.style in ("arrows", "names")]
    tables = [(results.table(e.source), e.rows) for e in layers if isinstance(e.source, Call)]
    names = [str(name) for table, rows in tables for name in table.rows[slice(*rows)]]
    return sum(text_size(name)[0] for name in names if name.strip())


def variable_charts(results: Results) -> list[Chart]:
    """The charts of the variables that are not among the lead pictures."""
    x = results.analysis("PCA_SUMMARY").data.x
    charts = []
    if results.may(not x.is_spectrum):
        charts.append(circle_chart("PCA"))
    if results.may(len(x.names) > MOST_IN_CIRCLE and not x.is_spectrum):
        charts.append(leader_chart("PCA"))
    if results.may(x.is_spectrum):
        charts.append(_eigenvector_curves(results))
    leading = {chart.title for chart in lead_pictures(results)}
    return [chart for chart in charts if chart.title not in leading]


def _eigenvector_curves(results: Results) -> Chart:
    note = _("The weights of the first three components, along the variables.")
    return profile_chart(results, "PCA", _("Loading curves (eigenvectors)"), note, "loading")


def scree_chart(results: Results) -> Chart:
    variance = variance_call(results)
    if results.may(bool(results.analysis("PCA_VARIANCE").ncomp)):
        variance = Call("PCA_VARIANCE", (10, 4), ncomp="auto")  # the components left out too
    return Chart(
        _("Scree plot"),
        _(
            "Each of the first components' share of the variance. Keep those before the "
            "bars level off."
        ),
        [
            Layer(variance, "bars", LABEL, "share", rows=(0, 10)),
            Layer(variance, "trend", LABEL, "cumulative", rows=(0, 10), colours=PALETTE[1:]),
        ],
        y=Axis(_("Share of variance"), (0, 1), format="0%"),
        kind="column",
        on_cover=3,
    )


def variance_call(results: Results) -> Call:
    return Call("PCA_VARIANCE", (results.room.variables, 4))


def scatter_matrix(results: Results) -> Chart:
    room = (MOST_PAIRED + MOST_PAIRED_ROWS * MOST_PAIRED * (MOST_PAIRED - 1) // 2, CLOUD[1])
    pairs = Call("PCA_PLOT_PAIRS", room)
    count = results.fixed(min(len(results.analysis("PCA_SUMMARY").x.sd), MOST_PAIRED), None)
    axis = Axis(limits=(0, count), step=1, ticks=False)
    note = _(
        "Each square plots the variable named to its right against the one named above it, over "
        "the ranges given. Up to five variables are shown."
    )
    return Chart(
        _("Scatter matrix"),
        sentences(note, thinning(results, "PCA", MOST_PAIRED_ROWS)),
        [
            Layer(pairs, "points", "x", "series"),
            Layer(pairs, "labels", "x", "guide", rows=(0, MOST_PAIRED)),
        ],
        axis,
        axis,
        square=True,
        size=(680, 680),
    )


def biplot(results: Results) -> Chart:
    scores = Call("PCA_PLOT_SCORES", CLOUD)
    note = _(
        "Rows that lie close together are alike. Each arrow points the way in which its variable "
        "grows (its eigenvector), and a short one says little."
    )
    return Chart(
        _("Biplot"),
        sentences(note, row_note(results, "PCA")),
        [
            Layer(scores, "hidden", "x", "guide"),
            *row_layers(results, "PCA"),
            *arrow_layers(Call("PCA_PLOT_BIPLOT", ARROW_ROOM), VARIABLE),
        ],
        Axis(At(scores, "x")),
        Axis(At(scores, LABEL)),
        equal_scales=True,
        on_cover=2,
        size=PLANE_SIZE,
    )
