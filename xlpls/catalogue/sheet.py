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


@dataclass(frozen=True, eq=False)
class Sheet:
    """Bands of tables, those of a band side by side. The charts stand to their left."""

    name: str
    bands: Sequence[Sequence[Shown]]
    charts: Sequence[Chart] = ()
    title: str | None = None
    _: KW_ONLY
    subtitle: str = ""
    findings: Call | None = None  # those that it tells, if it is a workbook's cover
    is_upright: bool = False  # made for paper, with the charts above the tables

    @property
    def is_cover(self) -> bool:
        """On a cover the sentences lead, and the charts stand to their right."""
        return self.findings is not None
