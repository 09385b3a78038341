"""What a chart shows. It asks for columns by the names that their formula declares."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from xlpls.catalogue.source import Source

# The name of every table's first column. A table that is spelled out goes by its headers.
LABEL = "label"

ByColumn = Literal["points", "dots", "mark", "line", "trend", "guide", "hidden", "bars", "spacer"]
ByRow = Literal["arrows", "labels", "names"]


@dataclass(frozen=True)
class At:
    """The header cell of one of a table's columns."""

    source: Source
    column: str


@dataclass(frozen=True)
class Layer:
    """Series drawn from a table: one for each column named `y`, under its header.

    "arrows", "labels" and "names" instead draw one for each row, named by its label. An arrow has
    two columns named `x` and two named `y`, for its ends. "names" stand beside points that another
    layer draws. "dots" are points too small to hide others, "hidden" points only stretch the axes,
    and a "spacer" is an unseen bar that shifts those stacked on it.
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


@dataclass(frozen=True)
class Axis:
    title: str | At | None = None
    limits: tuple[float | None, float | None] = (None, None)
    step: float | None = None
    format: str = "General"
    ticks: bool = True


@dataclass(frozen=True, eq=False)
class Chart:
    """`x` is the category axis of a column or bar chart. `square` gives equal scales."""

    title: str
    note: str
    layers: Sequence[Layer]
    x: Axis = Axis()
    y: Axis = Axis()
    _: KW_ONLY
    kind: Literal["scatter", "column", "bar"] = "scatter"
    square: bool = False
    stacked: bool = False
    legend: bool = True
    on_cover: int = 0  # its place among those offered for the first sheet, from 1; 0 for none
    brief: "Chart | None" = None  # stands for it there, if it is too full for that
    size: tuple[int, int] = (560, 380)  # pixels; a square chart takes its height from its width
