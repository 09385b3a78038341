"""The stated limits, checked before the work starts."""

from xlpls.errors import InputError
from xlpls.language import _

MOST_ROWS = 1_048_576
MOST_COLUMNS = 16_384
MOST_CELLS = 30_000_000
MOST_RUNS = 100_000
MOST_REFITTED_CELLS = 3_000_000_000
MOST_DISTANCE_WORK = 50_000_000_000  # rows squared times columns, which Kennard-Stone takes
_OVERHEAD = 20  # fewer columns than this take no less time
# Products of up to four columns' values stay well within floating point's range of 1e±308.
SMALLEST_SPREAD, LARGEST_VALUE = 1e-60, 1e60


def check_size(rows: int, columns: int) -> None:
    if rows > MOST_ROWS or columns > MOST_COLUMNS or rows * columns > MOST_CELLS:
        raise InputError(
            _(
                "{rows:,} rows by {columns:,} columns is past the limit of {most_rows:,} rows, "
                "{most_columns:,} columns and {most_cells:,} cells. Use a smaller range, and "
                "clear any stray cells far from the data.",
                rows=rows,
                columns=columns,
                most_rows=MOST_ROWS,
                most_columns=MOST_COLUMNS,
                most_cells=MOST_CELLS,
            )
        )


def check_distances(rows: int, columns: int) -> None:
    if rows**2 * max(columns, _OVERHEAD) > MOST_DISTANCE_WORK:
        raise InputError(
            _(
                "{rows:,} rows by {columns:,} columns is past the limit for a share in `test`. "
                "Mark the test rows in a column instead.",
                rows=rows,
                columns=columns,
            )
        )


def check_refits(fits: int, cells: int) -> None:
    if fits * cells > MOST_REFITTED_CELLS:
        raise InputError(
            _(
                "Refitting {cells:,} cells {fits:,} times is past the limit of {most:,} cells in "
                "all. Ask for fewer folds (`cv=10`) or fewer runs (`runs=`).",
                cells=cells,
                fits=fits,
                most=MOST_REFITTED_CELLS,
            )
        )
