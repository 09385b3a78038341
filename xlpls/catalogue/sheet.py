"""What stands on a sheet, but not in which cells."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from xlpls.catalogue.chart import Chart
from xlpls.catalogue.source import Call, Source

Shade = Literal[
    "correlation",  # colours from −1 to 1
    "signed",  # colours by sign and size
    "slopes",  # the same, below an intercept
    "flag",  # sets off the rows that end in 1
    "misses",  # the rows whose first two values differ
    "headings",  # the rows that have a label and no values
    "cautions",
    "counted",  # no colours, but the first row is of whole numbers
    "confusion",  # the diagonal, and shows the shares as such wherever their column falls
]


@dataclass(frozen=True, eq=False)
class Shown:
    """A table on a sheet, under a title and a line on what it means."""

    source: Source
    title: str
    note: str = ""
    _: KW_ONLY
    formats: Sequence[str | None] = ()  # of the value columns, repeating; None suits the values
    shade: Shade | None = None
    prose: bool = False  # one wide column of sentences
    wraps: bool = True  # whether a long label takes more lines
    looks: Sequence[tuple[float, str]] = ()  # each column's width and style, as a form fixes them
    charts: Sequence[Chart] = ()  # those that go with it: beside it if there is room, or else below
    folded_from: int | None = None  # the first row that is folded away, the header being row 0
    leading_rows: int = 0  # that come before the rows which it shares, as an intercept does


@dataclass(frozen=True, eq=False)
class Sheet:
    """Its `charts` and then its bands, one below another. The tables of a band stand side by side.

    A template's charts stand in columns of their own, since its tables change their length.
    """

    name: str
    bands: Sequence[Sequence[Shown]]
    charts: Sequence[Chart] = ()
    title: str | None = None
    _: KW_ONLY
    subtitle: str = ""
    findings: Call | None = None  # those that it tells, if it is a workbook's cover
    # One band of tables about the same rows, with no charts. The labels are shown once, and frozen.
    shares_rows: bool = False
    is_hidden: bool = False

    @property
    def is_cover(self) -> bool:
        return self.findings is not None

    @property
    def tables(self) -> list[Shown]:
        return [table for band in self.bands for table in band]

    @property
    def all_charts(self) -> list[Chart]:
        return [*self.charts, *(chart for table in self.tables for chart in table.charts)]
