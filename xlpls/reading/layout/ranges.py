"""From ranges to frames: finding the header, and keeping responses and predictors in step."""

from collections.abc import Sequence

import numpy as np

from xlpls.cells import folded
from xlpls.errors import InputError
from xlpls.language import N_, _
from xlpls.reading.columns.missing_codes import with_labels, without_codes
from xlpls.reading.columns.names import listed, names_a_counter, names_an_identifier
from xlpls.reading.frame import Frame, Range
from xlpls.reading.grid import NUMBER, TEXT, Grid, Kinds, Objects
from xlpls.reading.layout.header import HeaderRows, find_heading, header_names, heading_at
from xlpls.reading.layout.totals import TOTALS, rows_aside
from xlpls.reading.options import Options
from xlpls.reading.remarks import Remark
from xlpls.reading.spectra.axis import match_positions

UNITS = N_("units")


def read_frame(given: Range | Frame, source: str, options: Options) -> Frame:
    if isinstance(given, Frame):
        return given
    grid = _grid(given, options.samples == "columns", options)
    heading = _sure(find_heading(grid, options.header), source)
    return _frame(given, grid, heading, _end(grid), source, options)


def read_new_frame(given: Range | Frame, source: str, options: Options, like: Frame) -> Frame:
    """New samples. They have a header if it holds the model's names, even numeric ones."""
    if isinstance(given, Frame):
        return given
    grid, heading = _new_heading(given, source, options, like)
    return _frame(given, grid, heading, _end(grid), source, options)


def read_new_pair(
    y: Range | Frame, x: Range | Frame, options: Options, like: Frame
) -> tuple[Frame, Frame]:
    """New samples' responses and predictors, row for row."""
    if y is x:
        frame = read_new_frame(x, "new_x", options, like)
        return frame, frame
    if isinstance(y, Frame) or isinstance(x, Frame):
        frames = read_frame(y, "new_y", options), read_new_frame(x, "new_x", options, like)
        _check_heights(len(frames[0].numbers), len(frames[1].numbers), "new")
        return frames
    x_grid, heading = _new_heading(x, "new_x", options, like)
    return _pair(y, _beside(y, x_grid, options, "new"), x, x_grid, heading, options, "new")


def _grid(given: Range, across: bool, options: Options) -> Grid:
    return without_codes(given.grid(across, options.decimal), options.gap_codes)


def _new_heading(
    given: Range, source: str, options: Options, like: Frame
) -> tuple[Grid, HeaderRows]:
    grid = _grid(given, options.samples == "columns", options)
    heading = find_heading(grid, None)
    if like.headers and heading.top < len(grid.cells):
        named = [name for name in header_names(grid, heading.top) if name]
        shared = len(set(named) & set(like.headers))
        if shared > len(named) / 2 or _is_same_axis(named, like.headers):
            heading = heading.settled(True)
    if heading.unsure and options.header is not None:
        heading = heading.settled(options.header)
    return grid, _sure(heading, source)


def _is_same_axis(names: list[str], known: Sequence[str]) -> bool:
    return len(match_positions(known, names)) > max(min(len(names), len(known)) * 0.8, 2)


def read_pair(y: Range | Frame, x: Range | Frame, options: Options) -> tuple[Frame, Frame]:
    """Responses and predictors, row for row."""
    if y is x:
        frame = read_frame(x, "data", options)
        return frame, frame
    if isinstance(y, Frame) or isinstance(x, Frame):
        frames = read_frame(y, "known_y", options), read_frame(x, "known_x", options)
        _check_heights(len(frames[0].numbers), len(frames[1].numbers), "known")
        return frames
    x_grid = _grid(x, options.samples == "columns", options)
    y_grid = _beside(y, x_grid, options, "known")
    heading = _shared_heading(y_grid, x_grid, options.header)
    return _pair(y, y_grid, x, x_grid, heading, options, "known")


def _beside(y: Range, x: Grid, options: Options, stem: str) -> Grid:
    """The responses with a row for each row of x. They may run down where x runs across."""
    across = options.samples == "columns" and max(map(len, y.cells), default=0) == len(x.cells)
    grid = _grid(y, across, options)
    _check_heights(len(grid.cells), len(x.cells), stem)
    return grid


def _pair(
    y: Range, y_grid: Grid, x: Range, x_grid: Grid, heading: HeaderRows, options: Options, stem: str
) -> tuple[Frame, Frame]:
    end = max(_end(y_grid), _end(x_grid))
    return (
        _frame(y, y_grid, heading, end, f"{stem}_y", options),
        _frame(x, x_grid, heading, end, f"{stem}_x", options),
    )


def _shared_heading(y: Grid, x: Grid, header: bool | None) -> HeaderRows:
    of_x = find_heading(x, header)
    if header is not None:
        return of_x
    of_y = heading_at(y, of_x.top)
    if of_x.unsure or of_y.unsure:
        if of_x.is_header or of_y.is_header:
            return of_x.settled(True)
        # A plain number in y's first row shows nothing: it may be a wavelength too.
        return _sure(
            HeaderRows(of_x.top, False, unsure=True), "known_x" if of_x.unsure else "known_y"
        )
    if of_x.is_header != of_y.is_header:
        raise InputError(
            _(
                "Only {source} starts with a header, so known_y and known_x are a row out of step. "
                "Select both from the same row, or say `header=TRUE` if both have one.",
                source="known_x" if of_x.is_header else "known_y",
            )
        )
    return of_x


def _sure(heading: HeaderRows, source: str) -> HeaderRows:
    if heading.unsure:
        raise InputError(
            _(
                "Row {row} of {source} could be names, such as wavelengths or years, or could be "
                "data. Say which with `header=TRUE` or `header=FALSE`.",
                row=heading.top + 1,
                source=source,
            )
        )
    return heading


def _check_heights(y: int, x: int, stem: str) -> None:
    if y != x:
        y_range, x_range = f"{stem}_y", f"{stem}_x"
        raise InputError(
            _(
                "{y_range} has {y:,} rows and {x_range} has {x:,}. Select the same rows for both.",
                y_range=y_range,
                x_range=x_range,
                y=y,
                x=x,
            )
        )


def _end(grid: Grid) -> int:
    """The row after the last that holds anything. "NA" is something: a sample with a gap."""
    last = int(np.flatnonzero(grid.kinds.any(axis=1)).max(initial=-1)) + 1
    below = grid.cells[last:]
    written = np.flatnonzero((np.not_equal(below, None) & (below != "")).any(axis=1))  # type: ignore[call-overload]
    return last + int(written.max(initial=-1)) + 1


def _frame(
    given: Range, grid: Grid, heading: HeaderRows, end: int, source: str, options: Options
) -> Frame:
    body = grid.part(slice(heading.body, end))
    if not body.kinds.any():
        raise InputError(_("{source} holds no data.", source=source))
    aside = rows_aside(body) | {row - heading.body: UNITS for row in heading.units}
    if options.totals == "keep":
        aside = {row: reason for row, reason in aside.items() if reason != TOTALS}
    headers = header_names(grid, heading.top) if heading.is_header else None
    if headers:
        _check_header_length(headers, body, source)
    remarks = given.remarks
    if headers and options.header is None:
        remarks += _numeric_header(grid, heading.top, headers)
    return Frame(
        source,
        body.numbers,
        headers,
        worded_columns(body, options),
        aside,
        heading.body + 1,
        from_cells=True,
        decimal=grid.decimal,
        remarks=remarks,
    )


def worded_columns(body: Grid, options: Options) -> dict[int, tuple[Kinds, Objects]]:
    worded = np.flatnonzero((body.kinds > NUMBER).any(axis=0)).tolist()
    columns = {j: (body.kinds[:, j], body.cells[:, j]) for j in worded}
    if "na" in map(folded, options.gap_codes):
        return columns
    return {j: (with_labels(kinds, cells), cells) for j, (kinds, cells) in columns.items()}


def _numeric_header(grid: Grid, top: int, headers: list[str]) -> tuple[Remark, ...]:
    numeric = np.flatnonzero(grid.kinds[top] == NUMBER)
    if len(numeric) <= np.count_nonzero(grid.kinds[top] == TEXT) or len(numeric) < 2:
        return ()
    text = _(
        "The numbers in row {row} ({names}) were taken as names. If they are data, say "
        "`header=FALSE`.",
        row=top + 1,
        names=listed([headers[j] for j in numeric[:4]], 3),
    )
    return (Remark(_("Header"), text),)


def _check_header_length(headers: list[str], body: Grid, source: str) -> None:
    """R writes no name over its row numbers, which moves every name one column to the left."""
    used = np.flatnonzero(body.kinds.any(axis=0))
    first, last = headers[used[0]], used[-1]
    if headers[last] or names_a_counter(first) or names_an_identifier(first):
        return
    counts = np.array_equal(body.numbers[:, used[0]], np.arange(1, len(body.numbers) + 1))
    if counts and body.kinds[:, last].mean() > 0.5:
        raise InputError(
            _(
                "The header of {source} is one name short, and the first column counts the rows. "
                "Move the names one cell to the right, or name the last column.",
                source=source,
            )
        )
