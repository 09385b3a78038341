"""A table with named columns, read from a range but not yet sorted into variables and labels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from xlpls.cells import Cell, Cells, as_text, folded
from xlpls.core.arrays import Array, Indices
from xlpls.language import _
from xlpls.reading.columns.names import distinct
from xlpls.reading.grid import Grid, Kinds, Objects, as_objects
from xlpls.reading.limits import check_size
from xlpls.reading.remarks import Remark


class Origin(NamedTuple):
    """Where the columns from `first` on stood, before they were matched to another table's rows."""

    frame: "Frame"
    rows: Indices
    columns: list[int]
    first: int = 0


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
    across: bool = False  # its rows were the range's columns
    label_column: int | None = None  # the names by which it was matched to another table
    origin: Origin | None = None

    @property
    def has_text_index(self) -> bool:
        return self.index is not None and isinstance(next(iter(self.index), None), str)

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

    def keys(self, column: int) -> list[str]:
        """A column's labels as they are compared, whatever their case and spaces."""
        texts = self.texts(column)
        return list(map({text: folded(text) for text in set(texts)}.__getitem__, texts))

    def where(self, row: int, column: int) -> str:
        """A cell's place as the user sees it."""
        if self.origin and column >= self.origin.first and self.origin.rows[row] >= 0:
            frame, rows, columns, first = self.origin
            return frame.where(int(rows[row]), columns[column - first])
        if self.across:
            return _(
                "{source}, row {row} ({name}), column {column} (sample {sample})",
                source=self.source,
                row=column + 1,
                name=self.names[column],
                column=row + self.first_row,
                sample=self._sample(row),
            )
        return _(
            "{source}, row {row}, column {column} ({name})",
            source=self.source,
            row=row + self.first_row,
            column=column + 1,
            name=self.names[column],
        )

    def _sample(self, row: int) -> str:
        if self.index is not None:
            return as_text(self.index[row])
        return as_text(self.worded[0][1][row]) if 0 in self.worded else str(row + 1)


@lru_cache(maxsize=8)
def _numbered(letter: str, count: int) -> tuple[str, ...]:
    return tuple(f"{letter}{j}" for j in range(1, count + 1))


class Range:
    """Cells as a host hands them over. They are parsed when first needed, and once."""

    def __init__(
        self,
        cells: Cells,
        decimal: str | None = None,
        remarks: Sequence[Remark] = (),
        weights: str | None = None,
    ) -> None:
        """Cells from a file come with its decimal mark, and with remarks on how it was read."""
        check_size(len(cells), max(map(len, cells), default=0))
        self.cells = cells
        self.remarks = tuple(remarks)
        self.weights = weights  # the column that an SPSS file is weighted by
        self.decimal = decimal
        self._grids: dict[tuple[bool, str | None], Grid] = {}

    def grid(self, transposed: bool, decimal: str | None) -> Grid:
        key = transposed, decimal or self.decimal
        if key not in self._grids:
            self._grids[key] = self.parsed(*key)
        return self._grids[key]

    def parsed(self, transposed: bool, decimal: str | None) -> Grid:
        """A grid that is not kept, for a reader that keeps less."""
        cells = as_objects(self.cells)
        return Grid.of(cells.T if transposed else cells, decimal or self.decimal)
