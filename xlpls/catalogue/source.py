"""Where a workbook's tables come from: a formula of the catalogue, or cells spelled out."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal, TypeAlias

from xlpls.cells import Cell


@dataclass(frozen=True)
class Call:
    """A formula of the catalogue, on the workbook's data and with its settings."""

    formula: str
    room: tuple[int, int]  # the rows and columns of values that a template keeps free for it
    options: str = ""  # added to the settings
    _: KW_ONLY
    ncomp: int | Literal["setting", "auto"] = "setting"
    data: str = "data"  # which of the workbook's inputs it reads
    suffix: str = ""  # tells its defined name from that of the same formula elsewhere
    named: str = ""  # stands for the formula's name in its defined name
    optional: bool = False  # where the data doesn't allow it, say why in its place

    @property
    def name(self) -> str:
        return f"tbl_{self.named or self.formula.lower()}{self.suffix}"


@dataclass(frozen=True)
class Computed:
    """A cell with an ordinary formula, and its result. It refers to defined names or `cells_of`."""

    formula: str
    value: Cell
    name: str | None = None  # a defined name for it
    is_array: bool = False


def cells_of(table: str, row: int, column: int, rows: int = 1, columns: int = 1) -> str:
    """Stands in a formula for cells of the table of this name, counted from its corner."""
    return f"⟦{table} {row} {column} {row + rows - 1} {column + columns - 1}⟧"


@dataclass(frozen=True)
class InputCell:
    """A cell for the user to type in."""

    value: Cell = None
    name: str | None = None  # a defined name for it
    choices: Sequence[str] | str = ()  # or the `cells_of` a table that lists them
    formula: str | None = None  # what fills it until the user does
    digits: str = ""  # its number format, if it stands among figures


class Higher(float):
    """A figure that is shown with a mark, as standing out above those beside it."""


class Lower(float):
    """The same, for one that stands out below them."""


Lines: TypeAlias = Sequence[Sequence[Cell | Computed | InputCell]]


@dataclass(frozen=True, eq=False)
class Given:
    """A table that the layout spells out: a header row, then rows that each start with a label."""

    name: str
    cells: Lines


Source: TypeAlias = Call | Given
