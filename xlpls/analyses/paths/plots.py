"""The tables behind a path report's charts."""

import textwrap

import numpy as np

from xlpls.analyses.paths.analysis import PATH, PathAnalysis
from xlpls.analyses.paths.geometry import (
    BOX_POINTS,
    HEAD_POINTS,
    LINE_POINTS,
    Geometry,
    lay_out,
)
from xlpls.analyses.survey.phrases import fitted, text_width
from xlpls.catalogue.analysis import shared
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core.arrays import Array, Indices
from xlpls.core.block import Block
from xlpls.core.groups import LEVEL
from xlpls.core.paths.fitting import explained
from xlpls.errors import InputError
from xlpls.language import N_, _, figure

# A chart holds 255 series, and a reader far fewer arrows.
MOST_BOXES, MOST_ARROWS = 20, 30
# Heights are in pixels, unless a picture reaches further than this: then it is squeezed to fit.
FULL_REACH = 250
_LINE_WIDTH = 19  # letters of a name in a box
_STARS = ((0.001, "***"), (0.01, "**"), (LEVEL, "*"))

_POINTS = LINE_POINTS + HEAD_POINTS
BOX_COLUMNS = ("at x", "at y", *["x"] * BOX_POINTS, *["y"] * BOX_POINTS)
ARROW_COLUMNS = (
    *("at x", "at y"),
    *["line x"] * LINE_POINTS,
    *["head x"] * HEAD_POINTS,
    *["clear y"] * _POINTS,
    *["unclear line y"] * LINE_POINTS,
    *["unclear head y"] * HEAD_POINTS,
)


def drawn_arrows(a: PathAnalysis) -> Indices:
    """Of too many, those with the smallest p."""
    order = np.lexsort([-np.abs(a.fit.coefficients), a.inference.p])
    return np.sort(order[:MOST_ARROWS])


@shared
def geometry(a: PathAnalysis, _runs: int) -> Geometry:
    if len(a.model.rows) > MOST_BOXES:
        raise InputError(_("A diagram holds up to {most} constructs.", most=MOST_BOXES))
    return lay_out(len(a.model.rows), a.design.arrows[drawn_arrows(a)])


@formula(
    PATH,
    "PLOT_BOXES",
    Topic.CHARTS,
    N_("For the path diagram: each construct's text, its place and its outline."),
    columns=BOX_COLUMNS,
)
def boxes(a: PathAnalysis) -> Table:
    found = geometry(a, a.runs)
    texts = [
        _wrapped(name, a.model.names) + ("" if np.isnan(r2) else f"\nR² = {figure(r2, '.2f')}")
        for name, r2 in zip(a.model.names, explained(a.fit), strict=True)
    ]
    outlines = _squeezed(found.boxes, found)
    values = np.hstack([_squeezed(found.centres, found), outlines[..., 0], outlines[..., 1]])
    return Table(_("Construct"), BOX_COLUMNS, texts, values)


@formula(
    PATH,
    "PLOT_ARROWS",
    Topic.CHARTS,
    N_("For the path diagram: each arrow's coefficient, the place of that, and its line."),
    columns=ARROW_COLUMNS,
)
def arrows(a: PathAnalysis) -> Table:
    found, drawn = geometry(a, a.runs), drawn_arrows(a)
    values, p = a.fit.coefficients[drawn], a.inference.p[drawn]
    texts = list(map(_starred, values, p))
    x, y = np.moveaxis(_squeezed(found.lines, found), -1, 0)
    holds = (p < LEVEL)[:, None]
    parts = [x, np.where(holds, y, np.nan), np.where(holds, np.nan, y)]
    return Table(
        _("Path"), ARROW_COLUMNS, texts, np.hstack([_squeezed(found.figures, found), *parts])
    )


@formula(
    PATH,
    "PLOT_MEANS",
    Topic.CHARTS,
    N_("For a chart: each scale's mean, and how far its 95% interval reaches either way."),
    columns=("mean", "margin"),
)
def scale_means(a: PathAnalysis) -> Table:
    from scipy.special import stdtrit

    scales, names, size = (
        Block.of(a.scale_scores, a.sample.weights),
        a.model.names,
        a.x.effective_rows,
    )
    values = np.column_stack([scales.mean, stdtrit(size - 1, 0.975) * scales.sd / np.sqrt(size)])
    return Table(_("Construct"), [_("Mean"), "±"], [fitted(n, 40, names) for n in names], values)


def _starred(coefficient: float, p: float) -> str:
    """With a true minus, and spaces that keep the dashes of its line from passing for one."""
    stars = next((stars for limit, stars in _STARS if p < limit), "")
    return f"\xa0{figure(coefficient, '.2f')}{stars}\xa0".replace("-", "−")


def _squeezed(points: Array, found: Geometry) -> Array:
    return np.asarray(points * [1, min(FULL_REACH / found.reach, 1)])


def _wrapped(name: str, among: list[str]) -> str:
    """In two lines at most, of which a Japanese or Chinese character takes two letters' room."""
    for width in range(2 * _LINE_WIDTH, 0, -2):
        text = fitted(name, width, among)
        lines = textwrap.wrap(text, _LINE_WIDTH * len(text) // text_width(text))
        if len(lines) <= 2:
            break
    return "\n".join(lines)
