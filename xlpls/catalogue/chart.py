"""What a chart shows. It asks for columns by the names that their formula declares."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal, get_args

from xlpls.catalogue.source import Source

# The name of every table's first column. A table that is spelled out goes by its headers.
LABEL = "label"

ByColumn = Literal["points", "dots", "mark", "line", "trend", "guide", "hidden", "bars", "spacer"]
ByRow = Literal["arrows", "labels", "names", "live labels"]


@dataclass(frozen=True)
class At:
    """The header cell of one of a table's columns."""

    source: Source
    column: str


@dataclass(frozen=True)
class Layer:
    """Series drawn from a table: one for each column named `y`, under its header.

    "dots" are points too small to hide others. "hidden" points or bars only stretch a template's
    automatic axes, and a "spacer" is an unseen bar that shifts those stacked on it.

    The other styles draw a series for each row, named by its label. "arrows" run through all the
    columns named `x` and `y`, of which the second are the tip's. "names" stand beside points that
    another layer draws; in a crowd the later ones are left out. "labels" with a colour mark their
    own points, and without one are centred on them. So are a template's "live labels"; a report
    leaves those out, and places its labels itself.
    """

    source: Source
    style: ByColumn | ByRow
    x: str
    y: str | tuple[str, ...]
    _: KW_ONLY
    most: int | None = None  # how many of those columns are drawn
    rows: tuple[int, int | None] = (0, None)  # counted from below the header
    colours: Sequence[str] = ()
    values: str = ""  # the number format in which bars show their values, if they do
    # The columns that say how far each bar's interval reaches below its end, and above it.
    whiskers: tuple[str, str] | None = None

    @property
    def is_by_row(self) -> bool:
        return self.style in get_args(ByRow)

    @property
    def is_in_legend(self) -> bool:
        return not (self.is_by_row or self.style in ("guide", "hidden"))

    @property
    def is_centred(self) -> bool:
        return self.style == "live labels" or (self.style == "labels" and not self.colours)

    @property
    def has_markers(self) -> bool:
        return self.style in ("points", "dots", "mark", "trend", "labels") and not self.is_centred


@dataclass(frozen=True)
class Axis:
    title: str | At | None = None
    limits: tuple[float | None, float | None] = (None, None)
    step: float | None = None
    format: str = "General"
    ticks: bool = True
    floor: float | None = None  # where bars start, if not at 0 or at the lower limit


@dataclass(frozen=True, eq=False)
class Chart:
    """`x` is the category axis of a column or bar chart.

    A `square` plot has the same limits on both axes. With `equal_scales`, a unit is as long on one
    axis as on the other, so that angles are true: a report then fills `size` with its points, and
    a template is square and keeps the axes' limits.
    """

    title: str
    note: str
    layers: Sequence[Layer]
    x: Axis = Axis()
    y: Axis = Axis()
    _: KW_ONLY
    kind: Literal["scatter", "column", "bar", "diagram"] = "scatter"
    square: bool = False
    equal_scales: bool = False
    stacked: bool = False
    legend: bool = True
    on_cover: int = 0  # its place among those offered for the first sheet, from 1; 0 for none
    brief: "Chart | None" = None  # stands for it there, if it is too full for that
    size: tuple[int, int] = (560, 380)  # pixels; a square chart takes its height from its width
