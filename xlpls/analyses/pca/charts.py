"""PCA's own charts."""

from dataclasses import replace

from xlpls.analyses.common.charts import (
    ARROWS,
    CLOUD,
    circle_chart,
    cloud_chart,
    leader_chart,
    profile_chart,
    score_chart,
    thinning,
)
from xlpls.analyses.common.clouds import MOST_ARROWS
from xlpls.analyses.pca.plots import MOST_PAIRED, MOST_PAIRED_ROWS
from xlpls.catalogue.chart import LABEL, Axis, Chart, Layer
from xlpls.catalogue.looks import (
    PALETTE,
)
from xlpls.catalogue.results import Results
from xlpls.catalogue.source import Call
from xlpls.language import _, sentences

# More arrows than this would hide the rows of a biplot, and each other.
MOST_IN_BIPLOT = 12
ALONE, PAIRED = (1000, 620), (496, 520)  # pixels, on a sheet that is 1,000 wide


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
        return [replace(biplot(results), size=ALONE)]
    return [replace(chart, size=PAIRED) for chart in pair]


def variable_charts(results: Results) -> list[Chart]:
    """The charts of the variables that are not among the lead pictures."""
    x = results.analysis("PCA_SUMMARY").data.x
    charts = []
    if results.may(not x.is_spectrum):
        charts.append(circle_chart("PCA"))
    if results.may(len(x.names) > MOST_ARROWS and not x.is_spectrum):
        charts.append(leader_chart("PCA"))
    if results.may(x.is_spectrum):
        charts.append(_eigenvector_curves(results))
    leading = {chart.title for chart in lead_pictures(results)}
    return [chart for chart in charts if chart.title not in leading]


def _eigenvector_curves(results: Results) -> Chart:
    note = _("The weights of the first three components, along the variables.")
    return profile_chart(results, "PCA", _("Eigenvectors"), note, "loading")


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
    note = _(
        "The lines are directions (eigenvectors), not correlations. The figure in brackets is "
        "cos²: near 1 the direction is reliable, near 0 it is not."
    )
    return cloud_chart(
        _("Biplot: the direction in which each variable grows"),
        note,
        Call("PCA_PLOT_SCORES", CLOUD),
        guide=False,
        over=[Layer(Call("PCA_PLOT_BIPLOT", ARROWS), "arrows", "x", "y")],
        on_cover=2,
    )
