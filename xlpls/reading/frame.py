"""A table with named columns, read from a range but not yet sorted into variables and labels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from xlpls.cells import Cell, Cells, as_text
from xlpls.core.arrays import Array
from xlpls.language import _
from xlpls.reading.columns.names import distinct
from xlpls.reading.grid import Grid, Kinds, Objects, as_objects
from xlpls.reading.limits import check_size
from xlpls.reading.remarks import Remark


@dataclass(frozen=True, eq=False)
class Frame:
    """Rows and columns are counted from 0, the rows from below the header."""

    source: str  # the argument's name, for messages
    numbers: Array
    headers: Sequence[str] | None = None  # as written, blanks and repeats included
    worded: Mapping[int, tuple[Kinds, Objects]] = field(default_factory=dict)  # not all numbers
    aside: Mapping[int, str] = field(default_factory=dict)  # rows that are no samples, and why
    first_row: int = 1  # where row 0 stands in the range
    index: Sequence[Cell] | None = None  # row labels that came with a DataFrame
    from_cells: bool = False
    decimal: str = "."
    remarks: tuple[Remark, ...] = ()

    @cached_property
    def names(self) -> list[str]:
        letter = "Y" if self.source == "known_y" else "X"
        if not self.headers:
            return list(_numbered(letter, self.numbers.shape[1]))
        return distinct([name or f"{letter}{j}" for j, name in enumerate(self.headers, 1)])

    def texts(self, column: int) -> list[str]:
        """A column as labels, "" where blank."""
        if column not in self.worded:
            return [as_text(number) for number in self.numbers[:, column].tolist()]
        kinds, cells = self.worded[column]
        return [as_text(cell) if kind else "" for kind, cell in zip(kinds, cells, strict=True)]

    def where(self, row: int, column: int) -> str:
        return _(
            "{source}, row {row}, column {column} ({name})",
            source=self.source,
            row=row + self.first_row,
            column=column + 1,
            name=self.names[column],
        )


@lru_cache(maxsize=8)
def _numbered(letter: str, count: int) -> tuple[str, ...]:
    return tuple(f"{letter}{j}" for j in range(1, count + 1))


class Range:
    """Cells as a host hands them over. They are parsed when first needed, and once."""

    def __init__(
        self, cells: Cells, decimal: str | None = None, remarks: Sequence[Remark] = ()
    ) -> None:
        """Cells from a file come with its decimal mark, and with remarks on how it was read."""
        check_size(len(cells), max(map(len, cells), default=0))
        self.cells = cells
        self.remarks = tuple(remarks)
        self._decimal = decimal
        self._grids: dict[tuple[bool, str | None], Grid] = {}

    def grid(self, transposed: bool, decimal: str | None) -> Grid:
        key = transposed, decimal or self._decimal
        if key not in self._grids:
            self._grids[key] = self.parsed(*key)
        return self._grids[key]

    def parsed(self, transposed: bool, decimal: str | None) -> Grid:
        """A grid that is not kept, for a reader that keeps less."""
        cells = as_objects(self.cells)
        return Grid.of(cells.T if transposed else cells, decimal or self._decimal)
