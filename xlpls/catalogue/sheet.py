"""What stands on a sheet, but not in which cells."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from xlpls.catalogue.chart import Chart
from xlpls.catalogue.source import Source


@dataclass(frozen=True, eq=False)
class Shown:
    """A table on a sheet, under a title and a line on what it means."""

    source: Source
    title: str
    note: str = ""
    _: KW_ONLY
    formats: Sequence[str | None] = ()  # of the value columns, repeating; None suits the values
    # Colours from −1 to 1, by sign and size, the same below an intercept, or of flagged rows.
    # "headings" sets off the rows that have a label and no values.
    shade: Literal["correlation", "signed", "slopes", "flag", "headings"] | None = None
    prose: bool = False  # one wide column of sentences


@dataclass(frozen=True, eq=False)
class Sheet:
    """Charts come first, two abreast. Then bands of tables, those of a band side by side."""

    name: str
    bands: Sequence[Sequence[Shown]]
    charts: Sequence[Chart] = ()
    title: str | None = None
