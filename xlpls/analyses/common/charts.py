"""The charts that several models share."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from xlpls.analyses.common import outliers
from xlpls.analyses.common.clouds import MOST_ARROWS, MOST_POINTS, MOST_SERIES, group_labels
from xlpls.analyses.common.outlines import MOST_CENTRES, MOST_NAMED, OUTLINE_ROOM, PAIRS
from xlpls.catalogue.chart import LABEL, At, Axis, Chart, Layer
from xlpls.catalogue.looks import (
    INK,
    PALETTE,
    WARNING,
)
from xlpls.catalogue.results import Results
from xlpls.catalogue.source import Call, Given
from xlpls.language import _, sentences

# The room of a cloud's table, and of a table of arrows.
CLOUD, ARROWS = (MOST_POINTS + 10, MOST_SERIES + 2), (MOST_ARROWS, 4)
ROOM_FOR_NAMES = 680, 600  # pixels

_ANGLES = np.linspace(0, 2 * np.pi, 73)
CIRCLE = Given(
    "tbl_unit_circle",
    [
        ["°", "x", "y"],
        *np.column_stack([np.degrees(_ANGLES), np.cos(_ANGLES), np.sin(_ANGLES)]).round(6).tolist(),
    ],
)


def cloud_chart(
    title: str,
    note: str,
    cloud: Call,
    *,
    guide: bool,
    over: Sequence[Layer] = (),
    on_cover: int = 0,
) -> Chart:
    """Points on equal scales, with the guide drawn as a line or only setting those scales."""
    layers = [
        Layer(cloud, "guide" if guide else "hidden", "x", "guide"),
        Layer(cloud, "points", "x", "series"),
    ]
    return Chart(
        title,
        note,
        [*layers, *over],
        Axis(At(cloud, "x")),
        Axis(At(cloud, LABEL)),
        square=True,
        on_cover=on_cover,
    )


def thinning(results: Results, family: str, most: int = MOST_POINTS) -> str:
    """A sentence to add to a chart's note if it may not show every row."""
    rows = len(results.analysis(f"{family}_SCORES").data.rows)
    if results.fixed(rows, results.room.rows) <= most:
        return ""
    return _("At most {count:,} rows are drawn: an even sample, and the furthest.", count=most)


def score_chart(results: Results, family: str) -> Chart:
    note = _("Rows that lie close together are alike. Both axes have the same scale.")
    return outlined_scores(results, family, _("Scores"), note)


def outlined_scores(
    results: Results, family: str, title: str, note: str, optional: bool = False
) -> Chart:
    """The family's scores, with ellipses, the rows' names and any categories' centres."""
    a = results.analysis(f"{family}_PLOT_SCORES")
    outlines = Call(f"{family}_PLOT_OUTLINES", OUTLINE_ROOM, optional=optional)
    limit, *groups = PAIRS[1:]
    over = [Layer(outlines, "guide", f"{limit} x", f"{limit} y")]
    over += [
        Layer(outlines, "guide", f"{group} x", f"{group} y", colours=[colour])
        for group, colour in zip(groups, PALETTE, strict=True)
    ]
    over.append(Layer(outlines, "names", "named x", "named y", rows=(0, MOST_NAMED)))
    if f"{family}_SUPPLEMENTARY" in results.formulas:
        centres = (MOST_NAMED, MOST_NAMED + MOST_CENTRES)
        over.append(Layer(outlines, "labels", "named x", "named y", rows=centres, colours=[INK]))
    note = sentences(note, _("A row outside the grey ellipse is extreme (Hotelling's T²)."))
    if results.may(group_labels(a) is not None):
        note = sentences(note, _("A coloured ellipse shows where most of its group lies."))
    cloud = Call(f"{family}_PLOT_SCORES", CLOUD, optional=optional)
    note = sentences(note, thinning(results, family))
    chart = cloud_chart(title, note, cloud, guide=False, over=over)
    has_names = results.fixed(len(a.data.rows) <= MOST_NAMED, False)
    return replace(chart, size=ROOM_FOR_NAMES) if has_names else chart


def leader_chart(family: str) -> Chart:
    leaders = Call(f"{family}_PLOT_LEADERS", (MOST_ARROWS, 2))
    return Chart(
        _("Leading variables"),
        _("The ten variables that correlate most with each of the two components."),
        [Layer(leaders, "bars", LABEL, "correlation")],
        y=Axis(_("Correlation"), (-1, 1), 0.5),
        kind="bar",
        size=(560, 600),
    )


def circle_chart(family: str) -> Chart:
    arrows = Call(f"{family}_PLOT_CORRELATIONS", ARROWS)
    return Chart(
        _("Correlations of the variables with the components"),
        _(
            "These lines show correlations, not directions. A variable that reaches the circle is "
            "fully shown in this plane. Of many variables, a selection is drawn."
        ),
        [Layer(CIRCLE, "guide", "x", "y"), Layer(arrows, "arrows", "x", "y")],
        Axis(At(arrows, "x"), (-1.5, 1.5), 0.5),
        Axis(At(arrows, "y"), (-1.5, 1.5), 0.5),
        square=True,
        on_cover=6,
    )


def profile_chart(results: Results, family: str, title: str, note: str, column: str) -> Chart:
    """Columns of the profile table as lines along the variables."""
    profile = Call(f"{family}_PLOT_PROFILE", (results.room.variables, 6))
    positions = results.table(profile).values[:, 0]
    ends = float(positions.min()), float(positions.max())
    axis = Axis(_("Wavelength, or the variable's number"), results.fixed(ends, (None, None)))
    components = results.fixed(results.analysis(profile.formula).model.ncomp, None)
    lines = components if column == "loading" else 1
    return Chart(title, note, [Layer(profile, "line", "position", column, most=lines)], axis)


def influence_chart(results: Results, family: str) -> Chart:
    cloud = Call(f"{family}_PLOT_INFLUENCE", (CLOUD[0], 4))
    note = _(
        "Right of the grey line, a row is extreme but follows the pattern. Above it, a row "
        "does not follow the pattern."
    )
    return Chart(
        _("Influence plot"),
        sentences(note, thinning(results, family)),
        [
            Layer(cloud, "guide", "x", "guide"),
            Layer(cloud, "points", "x", "series", colours=[PALETTE[0], WARNING]),
            Layer(Call(f"{family}_PLOT_FURTHEST", (outliers.MOST_NAMED, 2)), "names", "x", "y"),
        ],
        Axis(At(cloud, "x"), (0, None)),
        Axis(At(cloud, LABEL), (0, None)),
    )
