"""The charts that several models share."""

import numpy as np

from xlpls.analyses.common import outliers
from xlpls.analyses.common.arrows import ARROW_ROOM
from xlpls.analyses.common.clouds import MOST_ARROWS, MOST_POINTS, MOST_SERIES, group_labels
from xlpls.analyses.common.curves import MOST_LIVE_POINTS
from xlpls.analyses.common.outlines import CENTRE_ROWS, GROUP_PAIRS, NAME_ROWS, OUTLINE_ROOM
from xlpls.analyses.common.plots import CIRCLE_AXIS
from xlpls.catalogue.chart import LABEL, At, Axis, Chart, Layer
from xlpls.catalogue.looks import INK, PALETTE, VARIABLE, WARNING
from xlpls.catalogue.results import Results
from xlpls.catalogue.source import Call, Given
from xlpls.language import _, sentences

CLOUD = MOST_POINTS + 10, MOST_SERIES + 2  # the room of a cloud's table
PLANE_SIZE = 560, 500  # pixels
# Where one score spreads this many times as far as the other, equal scales would only squeeze.
MOST_ELONGATED = 2

_ANGLES = np.linspace(0, 2 * np.pi, 73)
CIRCLE = Given(
    "tbl_unit_circle",
    [
        ["°", "x", "y"],
        *np.column_stack([np.degrees(_ANGLES), np.cos(_ANGLES), np.sin(_ANGLES)]).round(6).tolist(),
    ],
)


def cloud_chart(title: str, note: str, cloud: Call, *, guide: bool, on_cover: int = 0) -> Chart:
    """Points in a square plot, with the guide drawn as a line or only setting the scales."""
    layers = [
        Layer(cloud, "guide" if guide else "hidden", "x", "guide"),
        Layer(cloud, "points", "x", "series"),
    ]
    axes = Axis(At(cloud, "x")), Axis(At(cloud, LABEL))
    return Chart(title, note, layers, *axes, square=True, on_cover=on_cover)


def thinning(results: Results, family: str, most: int = MOST_POINTS) -> str:
    """A sentence to add to a chart's note if it may not show every row."""
    rows = len(results.analysis(f"{family}_SCORES").data.rows)
    if results.fixed(rows, results.room.rows) <= most:
        return ""
    return _("At most {count:,} rows are drawn: an even sample, and the furthest.", count=most)


def score_chart(results: Results, family: str) -> Chart:
    note = _("Rows that lie close together are alike.")
    return outlined_scores(results, family, _("Scores"), note)


def outlined_scores(
    results: Results, family: str, title: str, note: str, optional: bool = False
) -> Chart:
    """The family's scores, with Hotelling's ellipse as well as what `row_layers` draws."""
    cloud = Call(f"{family}_PLOT_SCORES", CLOUD, optional=optional)
    limit = Layer(_outlines(family, optional), "guide", "limit x", "limit y")
    # OPLS's axes mean different things, and no angle between them counts.
    is_equal = family != "OPLS" and results.may(not _is_elongated(results, cloud))
    note = sentences(
        note,
        _("A row outside the grey ellipse is extreme (Hotelling's T²)."),
        row_note(results, family),
    )
    square = [Layer(cloud, "hidden", "x", "guide")] if is_equal else []
    layers = [*square, limit, *row_layers(results, family, optional)]
    axes = Axis(At(cloud, "x")), Axis(At(cloud, LABEL))
    return Chart(title, note, layers, *axes, equal_scales=is_equal, size=PLANE_SIZE)


def row_layers(results: Results, family: str, optional: bool = False) -> list[Layer]:
    """The scores, each group's ellipse, the rows' names, and any categories' centres."""
    outlines = _outlines(family, optional)
    layers = [
        Layer(outlines, "guide", f"{group} x", f"{group} y", colours=[colour])
        for group, colour in zip(GROUP_PAIRS, PALETTE, strict=True)
    ]
    scores = Call(f"{family}_PLOT_SCORES", CLOUD, optional=optional)
    layers.append(Layer(scores, "points", "x", "series"))
    names = [Layer(outlines, "names", "named x", "named y", rows=rows) for rows in NAME_ROWS]
    live = [Layer(outlines, "live labels", "label x", "label y", rows=NAME_ROWS[0])]
    layers += results.fixed(names, live)
    if f"{family}_SUPPLEMENTARY" in results.formulas:
        centres = Layer(outlines, "labels", "named x", "named y", rows=CENTRE_ROWS, colours=[INK])
        layers.append(centres)
    return layers


def row_note(results: Results, family: str) -> str:
    has_groups = results.may(group_labels(results.analysis(f"{family}_PLOT_SCORES")) is not None)
    groups = _("A coloured ellipse shows where most of its group lies.") if has_groups else ""
    return sentences(groups, thinning(results, family))


def _outlines(family: str, optional: bool) -> Call:
    return Call(f"{family}_PLOT_OUTLINES", OUTLINE_ROOM, optional=optional)


def _is_elongated(results: Results, cloud: Call) -> bool:
    points = results.table(cloud).values[2:]  # after the square's two corners
    spreads = points[:, 0].std(), np.nansum(points[:, 2:], axis=1).std()
    return bool(max(spreads) > MOST_ELONGATED * min(spreads))


def arrow_layers(arrows: Call, colour: str) -> list[Layer]:
    return [
        Layer(arrows, "arrows", "line x", "line y", colours=[colour]),
        Layer(arrows, "live labels", "label x", "label y", colours=[colour]),
    ]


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
    arrows = Call(f"{family}_PLOT_CORRELATIONS", ARROW_ROOM)
    limits = -CIRCLE_AXIS, CIRCLE_AXIS
    return Chart(
        _("Correlation circle"),
        _(
            "Each arrow ends at a variable's correlations with the two components. One that "
            "reaches the circle is fully shown here. Of many variables, a selection is drawn."
        ),
        [Layer(CIRCLE, "guide", "x", "y"), *arrow_layers(arrows, VARIABLE)],
        Axis(At(arrows, "x"), limits, 0.5),
        Axis(At(arrows, "y"), limits, 0.5),
        equal_scales=True,
        on_cover=6,
        size=PLANE_SIZE,
    )


def profile_chart(results: Results, family: str, title: str, note: str, column: str) -> Chart:
    """Columns of the profile table as curves along the spectrum."""
    most = 2 * MOST_LIVE_POINTS
    profile = Call(f"{family}_PLOT_PROFILE", (most, 6), results.fixed("", f"most={most}"))
    components = results.fixed(results.analysis(profile.formula).model.ncomp, None)
    lines = Layer(
        profile, "line", "position", column, most=components if column == "loading" else 1
    )
    return Chart(title, note, [lines], Axis(At(profile, "position")))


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
