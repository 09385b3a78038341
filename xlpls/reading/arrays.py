"""Arrays and DataFrames as frames, without going through cells."""

from dataclasses import replace
from typing import Any

import numpy as np

from xlpls.cells import as_text
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.columns.missing_codes import without_codes
from xlpls.reading.frame import Frame, Range
from xlpls.reading.grid import Grid
from xlpls.reading.layout.body import as_told, worded_columns
from xlpls.reading.layout.ranges import check_same_order
from xlpls.reading.layout.totals import find_totals, row_labels, rows_aside
from xlpls.reading.limits import check_size
from xlpls.reading.options import Options
from xlpls.reading.spectra.axis import names_an_axis


def as_input(data: Any, source: str, options: Options) -> Frame | Range:
    """A DataFrame, Series or numeric array as a frame; anything else as cells to be read."""
    across = options.samples == "columns" and getattr(data, "ndim", 2) > 1
    if hasattr(data, "iloc"):
        table = data.to_frame(data.name or "") if data.ndim == 1 else data
        table = _turned(table) if across else table
        return replace(_from_pandas(table, source, options), across=across)
    if isinstance(data, list | tuple) and data and isinstance(data[0], list | tuple):
        return Range(data)
    array = np.asarray(data)
    if hasattr(data, "mask"):
        array = np.where(data.mask, np.nan, array)
    if array.ndim not in (1, 2) or not array.size:
        raise InputError(_("{source} must be a table with rows and columns.", source=source))
    across &= array.ndim > 1
    array = array.T if across else array.reshape(len(array), -1)
    check_size(*array.shape)
    if array.dtype.kind in "biuf":
        numbers = array.astype(float, copy=False)
        return Frame(
            source, numbers, aside=as_told(find_totals({}, numbers), options), across=across
        )
    grid = without_codes(Grid.of(array.astype(object), options.decimal), options.gap_codes)
    worded, aside = worded_columns(grid, options), as_told(rows_aside(grid), options)
    return Frame(source, grid.numbers, None, worded, aside, decimal=grid.decimal, across=across)


def as_samples(new: Any, variables: int) -> Any:
    """One new sample may come as a flat array or a Series, like a row taken from a table."""
    if variables == 1 or np.ndim(new) != 1:
        return new
    return new.to_frame().T.infer_objects() if hasattr(new, "iloc") else np.asanyarray(new)[None]


def with_column(table: Frame | Range, option: str, values: Any) -> tuple[Frame, str]:
    """The table with an option's values, one for each row, as a last column; and its name."""
    added = as_input(values, option, Options())
    if not (isinstance(table, Frame) and isinstance(added, Frame)) or (
        added.numbers.shape != (len(table.numbers), 1)
    ):
        raise InputError(
            _(
                "{option} must name a column, or hold one value for each row of an array "
                "or DataFrame.",
                option=option,
            )
        )
    check_same_order(added, table)
    joined = replace(
        table,
        numbers=np.hstack([table.numbers, added.numbers]),
        headers=table.headers and [*table.headers, option],
        worded={**table.worded, **{len(table.names): column for column in added.worded.values()}},
    )
    return joined, joined.names[-1]


def _turned(table: Any) -> Any:
    """A DataFrame with its samples in columns. Its first column may name the variables."""
    first = table.iloc[:, 0]
    if table.index.dtype.kind == "i" and (
        first.dtype.kind == "O" or names_an_axis(str(first.name))
    ):
        table = table.set_index(table.columns[0])
    return table.T.infer_objects()


def _from_pandas(table: Any, source: str, options: Options) -> Frame:
    check_size(*table.shape)
    if table.empty:
        raise InputError(_("{source} holds no data.", source=source))
    numeric = np.array([dtype.kind in "biuf" for dtype in table.dtypes.tolist()])
    worded, decimal = {}, "."
    labels = dict(enumerate(map(str, table.index))) if table.index.dtype.kind == "O" else {}
    if numeric.all():
        numbers = table.to_numpy(float, na_value=np.nan)
    else:
        numbers = np.empty(table.shape)
        numbers[:, numeric] = table.iloc[:, numeric].to_numpy(float, na_value=np.nan)
        others = table.iloc[:, ~numeric].astype(object)
        grid = Grid.of(others.where(others.notna(), None).to_numpy(), options.decimal)
        grid = without_codes(grid, options.gap_codes)
        numbers[:, ~numeric] = grid.numbers
        labels, decimal = labels or row_labels(grid), grid.decimal
        places = np.flatnonzero(~numeric).tolist()
        worded = {places[k]: column for k, column in worded_columns(grid, options).items()}
    aside = as_told(find_totals(labels, numbers), options)
    names = table.columns.tolist()
    headers = None if names in ([""], list(range(len(names)))) else list(map(as_text, names))
    # Results keep the index, so that they join back onto the data.
    return Frame(source, numbers, headers, worded, aside, index=table.index, decimal=decimal)
