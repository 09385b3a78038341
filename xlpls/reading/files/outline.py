"""What a sheet's markup shows before its cells are loaded."""

from dataclasses import dataclass, field
from typing import NamedTuple

from xlpls.reading.limits import MOST_CELLS

# A sheet is loaded as a whole rectangle, so one far cell in a tiny file could fill the memory.
_CHEAP_CELLS, _MOST_BLANKS_TO_A_VALUE = 2_000_000, 20


class CellAddress(NamedTuple):
    """Counted from 1, as a spreadsheet does."""

    row: int
    column: int

    def __str__(self) -> str:
        return f"{column_letters(self.column)}{self.row}"


@dataclass
class Outline:
    filled: int = 0  # the number of cells that hold something
    lowest: CellAddress = CellAddress(0, 0)  # noqa: RUF009 (a tuple)
    rightmost: CellAddress = CellAddress(0, 0)  # noqa: RUF009
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    uncomputed: list[CellAddress] = field(default_factory=list)  # formulas saved with no value

    def add(self, row: int, column: int, count: int = 1) -> None:
        """Note `count` filled cells, of which this is the last."""
        self.filled += count
        if row > self.lowest.row:
            self.lowest = CellAddress(row, column)
        if column > self.rightmost.column:
            self.rightmost = CellAddress(row, column)

    @property
    def most_area(self) -> int:
        """The largest rectangle that is worth loading for so many values."""
        return min(max(_CHEAP_CELLS, _MOST_BLANKS_TO_A_VALUE * self.filled), MOST_CELLS)

    @property
    def is_too_large(self) -> bool:
        return self.lowest.row * self.rightmost.column > self.most_area

    @property
    def far_cells(self) -> list[CellAddress]:
        """The cells that extend the sheet beyond what its values could fill."""
        ends = [(self.lowest, self.lowest.row), (self.rightmost, self.rightmost.column)]
        far = [place for place, reach in ends if reach > self.filled]
        return list(dict.fromkeys(far or [self.lowest, self.rightmost]))


def column_number(letters: str) -> int:
    """A is 1."""
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def column_letters(number: int) -> str:
    letters = ""
    while number:
        number, last = divmod(number - 1, 26)
        letters = chr(65 + last) + letters
    return letters
