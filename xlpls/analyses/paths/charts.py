"""The path diagram, and the chart of named scales' means."""

import numpy as np

from xlpls.analyses.paths import plots
from xlpls.analyses.paths.analysis import PathAnalysis
from xlpls.analyses.paths.geometry import WIDTH
from xlpls.catalogue.chart import LABEL, Axis, Chart, Layer
from xlpls.catalogue.looks import INK, MUTED, PALETTE, POSITIVE
from xlpls.catalogue.results import Results
from xlpls.catalogue.source import Call
from xlpls.language import _, sentences

_BARS_WIDTH, _BAR, _AROUND_BARS = 500, 30, 110  # pixels


def diagram(results: Results, a: PathAnalysis) -> Chart:
    boxes = Call("PATH_PLOT_BOXES", (plots.MOST_BOXES, len(plots.BOX_COLUMNS)), optional=True)
    arrows = Call("PATH_PLOT_ARROWS", (plots.MOST_ARROWS, len(plots.ARROW_COLUMNS)), optional=True)
    reach = plots.FULL_REACH if results.live else plots.geometry(a, a.runs).reach
    limit = min(reach, plots.FULL_REACH)
    note = _(
        "Standardised path coefficients: * p < 0.05, ** p < 0.01, *** p < 0.001. A dashed path is "
        "not significant."
    )
    rest = _("Of more than {most} paths, the weakest are not drawn.", most=plots.MOST_ARROWS)
    return Chart(
        _("Path diagram"),
        sentences(note, rest if results.may(len(a.model.arrows) > plots.MOST_ARROWS) else ""),
        [
            Layer(arrows, "guide", "line x", "unclear line y", colours=[MUTED]),
            Layer(arrows, "line", "head x", "unclear head y", colours=[MUTED]),
            Layer(arrows, "line", "line x", "clear y", colours=[INK]),
            Layer(boxes, "line", "x", "y", colours=[PALETTE[0]]),
            Layer(arrows, "names", "at x", "at y"),
            Layer(boxes, "labels", "at x", "at y"),
        ],
        Axis(limits=(-WIDTH / 2, WIDTH / 2)),
        Axis(limits=(-limit, limit)),
        kind="diagram",
        size=(WIDTH, round(2 * reach)),
    )


def means_chart(a: PathAnalysis) -> Chart:
    """Where all the items share a scale, the axis is that scale."""
    count, ends = len(a.model.rows), a.sample.answers.ends
    low, high = ends[0].tolist() if np.all(ends == ends[0]) else (None, None)
    call = Call("PATH_PLOT_MEANS", (count, 2))
    return Chart(
        _("Means of the scales"),
        _("Each scale is the mean of its items. The whiskers show 95% intervals."),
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
        y=Axis(limits=(low, high)),
        kind="bar",
        size=(_BARS_WIDTH, _AROUND_BARS + _BAR * count),
    )
