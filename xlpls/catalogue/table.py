"""What every formula returns: values under one header row, beside one label column."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from xlpls.cells import Cell
from xlpls.language import _
from xlpls.reading.limits import MOST_COLUMNS

if TYPE_CHECKING:
    import pandas as pd

ALERT = "⚠"


@dataclass(frozen=True, eq=False)
class Table:
    corner: str
    columns: Sequence[str]
    rows: Sequence[Cell]
    values: NDArray[Any]  # floats, or objects where there is text; NaN or None is "no value"

    @classmethod
    def of(cls, corner: str, columns: Sequence[str], lines: Sequence[Sequence[Cell]]) -> Self:
        """From lines that each hold a label and then the values."""
        values = np.array([line[1:] for line in lines], dtype=object).reshape(-1, len(columns))
        return cls(corner, columns, [line[0] for line in lines], values)

    def cells(self, labels: bool = True) -> list[list[Cell]]:
        grid = np.empty((len(self.rows) + 1, len(self.columns) + 1), dtype=object)
        grid[0], grid[1:, 0], grid[1:, 1:] = (
            [self.corner, *self.columns],
            self.rows,
            self._objects(),
        )
        cells: list[list[Cell]] = (grid if labels else grid[1:, 1:]).tolist()
        return cells

    def _objects(self) -> NDArray[Any]:
        """The values with None for NaN. Millions of ratings share the few floats that they are."""
        is_blank = self.values != self.values
        if self.values.dtype == float and self.values.size > 100_000:
            places = np.where(is_blank, 11, self.values.clip(0, 10)).astype(np.uint8)
            if ((places == self.values) | is_blank).all():
                return np.array([*map(float, range(11)), None])[places]
        objects = self.values.astype(object)
        objects[is_blank] = None
        return objects

    def frame(self) -> "pd.DataFrame":
        import pandas as pd

        rows: Any = self.rows
        index = rows if isinstance(rows, pd.Index) else _index(rows, self.corner)
        frame = pd.DataFrame(self.values.copy(), index, _index(self.columns, None), copy=False)
        return frame.infer_objects() if self.values.dtype == object else frame


def _index(labels: Sequence[Cell], name: str | None) -> Any:
    if len(labels) > MOST_COLUMNS:
        return _kept_index.__wrapped__(labels, name)
    # Making an index of text takes pandas longer than a small fit takes us. Each table gets its own
    # view of the one that is kept, since users may rename it.
    return _kept_index(labels if isinstance(labels, range) else tuple(labels), name).view()


@lru_cache(maxsize=16)
def _kept_index(labels: Any, name: str | None) -> Any:
    import pandas as pd

    return pd.Index(labels, name=name)


def fit_room(cells: list[list[Cell]], room: Sequence[int], pad: str) -> list[list[Cell]]:
    """The cells padded to a fixed array formula's size. A table that is too large says so."""
    height, width = room
    filler = None if pad == "na" else ""
    fitted = [
        [filler if cell is None else cell for cell in row[:width]] + [filler] * (width - len(row))
        for row in cells[:height]
    ]
    fitted += [[filler] * width for _row in range(height - len(fitted))]
    if pad != "blank":
        # A chart shows these cells as names. It would spell out #N/A, and make up a name for "".
        fitted[0] = [" " if cell in (None, "") else cell for cell in fitted[0]]
        for row in fitted:
            row[0] = " " if row[0] is None else row[0]
    elif len(cells) > height or len(cells[0]) > width:
        message = _(
            "Cut short: the table has {rows:,} rows and {columns:,} columns, too many "
            "for its room.",
            rows=len(cells) - 1,
            columns=len(cells[0]) - 1,
        )
        fitted[0][0] = alert(message)
    return fitted


def alert(message: str) -> str:
    """A message in the place of a table's corner, marked so that a sheet can pick it out."""
    return f"{ALERT} {message}"
