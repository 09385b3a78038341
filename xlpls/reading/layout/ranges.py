"""From ranges to frames: finding the header, and keeping responses and predictors in step."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.ambiguity import Alternative, AmbiguityError
from xlpls.reading.frame import Frame, Range
from xlpls.reading.grid import Grid
from xlpls.reading.joining import Joined, has_names, join, match_responses, with_shared_names
from xlpls.reading.layout.body import end_of, frame_of, grid_of
from xlpls.reading.layout.header import HeaderRows, find_heading, header_at, header_names
from xlpls.reading.layout.orientation import ask_if_samples_in_columns
from xlpls.reading.options import Options
from xlpls.reading.spectra.axis import match_positions

_SAME_AXIS = 0.8  # the share of positions that two axes have in common


def read_frame(given: Range | Frame, source: str, options: Options) -> Frame:
    if isinstance(given, Joined):
        frame = read_frame(given.data, source, options)
        return join(frame, _readings(given.other, given.source, options), options.id)
    if isinstance(given, Range):
        grid = grid_of(given, options.samples == "columns", options)
        header_rows = _sure(find_heading(grid, options.header), source)
        given = frame_of(given, grid, header_rows, end_of(grid), source, options)
    if options.samples is None:
        ask_if_samples_in_columns(given)
    return given


def column_names(given: Range | Frame, options: Options) -> list[str]:
    """The names of the columns that hold anything, even of a table that cannot be analysed."""
    settled = replace(options, samples=options.samples or "rows")
    for attempt in (settled, replace(settled, header=True)):
        with suppress(InputError):
            frame = read_frame(given, "data", attempt)
            filled = np.asarray(~np.isnan(frame.numbers).all(axis=0))
            return [name for j, name in enumerate(frame.names) if filled[j] or j in frame.worded]
    return column_names(given.data, options) if isinstance(given, Joined) else []


def read_new_frame(given: Range | Frame, source: str, options: Options, like: Frame) -> Frame:
    """New samples. They have a header if it holds the model's names, even numeric ones."""
    if isinstance(given, Frame):
        return given
    grid, header_rows = _new_header(given, source, options, like)
    return frame_of(given, grid, header_rows, end_of(grid), source, options)


def read_pair(y: Range | Frame, x: Range | Frame, options: Options) -> tuple[Frame, Frame]:
    """Responses and predictors, row for row."""
    if y is x:
        frame = read_frame(x, "data", options)
        return frame, frame
    return _pair(y, x, options, None)


def read_new_pair(
    y: Range | Frame, x: Range | Frame, options: Options, like: Frame
) -> tuple[Frame, Frame]:
    """New samples' responses and predictors, row for row."""
    if y is x:
        frame = read_new_frame(x, "new_x", options, like)
        return frame, frame
    return _pair(y, x, options, like)


def _pair(
    y: Range | Frame, x: Range | Frame, options: Options, like: Frame | None
) -> tuple[Frame, Frame]:
    """By the samples' names where both have them, and else by position. New samples are `like`."""
    y_source, x_source = ("new_y", "new_x") if like else ("known_y", "known_x")

    def read_x() -> Frame:
        if like:
            return read_new_frame(x, x_source, options, like)
        return read_frame(x, x_source, options)

    if _may_have_names(y):
        ys = [each for each in _readings(y, y_source, options) if has_names(each)]
        if ys and (matched := match_responses(ys, read_x())):
            return matched
    if isinstance(y, Frame) or isinstance(x, Frame | Joined):
        frames = read_frame(y, y_source, replace(options, samples="rows")), read_x()
        _check_heights(len(frames[0].numbers), len(frames[1].numbers), y_source, x_source)
        check_same_order(*frames)
        return with_shared_names(*frames, options.id)
    x_grid = grid_of(x, options.samples == "columns", options)
    # The responses may run down where x runs across.
    across = options.samples == "columns" and max(map(len, y.cells)) == len(x_grid.cells)
    y_grid = grid_of(y, across, options)
    if like:
        header_rows = _new_header(x, x_source, options, like)[1]
    elif len(y_grid.cells) == len(x_grid.cells):
        header_rows = _shared_header(y_grid, x_grid, options.header)
    else:
        header_rows = find_heading(x_grid, options.header)
    end = max(end_of(y_grid), end_of(x_grid))
    x_frame = frame_of(x, x_grid, header_rows, end, x_source, options)
    if options.samples is None and not like:
        ask_if_samples_in_columns(x_frame)
    _check_heights(len(y_grid.cells), len(x_grid.cells), y_source, x_source)
    y_frame = frame_of(y, y_grid, header_rows, end, y_source, options)
    return with_shared_names(replace(y_frame, across=across), x_frame, options.id)


def _may_have_names(y: Range | Frame) -> bool:
    if isinstance(y, Frame):
        return y.has_text_index or y.numbers.shape[1] > 1
    return len(y.cells) > 1 and len(y.cells[0]) > 1


def _readings(given: Range | Frame, source: str, options: Options) -> list[Frame]:
    """A second table as it stands and, where the first has its samples in columns, turned too."""
    if isinstance(given, Frame):
        return [given]
    frames = []
    for samples in dict.fromkeys(["rows", options.samples or "rows"]):
        grid = grid_of(given, samples == "columns", options)
        header_rows = find_heading(grid, None)
        header_rows = header_rows.settled(header_rows.is_header or header_rows.unsure)
        turned = replace(options, samples=samples)
        frames.append(frame_of(given, grid, header_rows, end_of(grid), source, turned))
    return frames


def check_same_order(a: Any, b: Any) -> None:
    """Two pandas indexes with the same numbers in another order leave the pairing in doubt."""
    first, second = (getattr(each, "index", ()) for each in (a, b))
    if not (hasattr(first, "equals") and hasattr(second, "equals")):
        return
    if not np.array_equal(first, second) and set(first) == set(second):
        raise InputError(_("y and x have their rows in different orders. Sort both alike."))


def _new_header(
    given: Range, source: str, options: Options, like: Frame
) -> tuple[Grid, HeaderRows]:
    grid = grid_of(given, options.samples == "columns", options)
    header_rows = find_heading(grid, None)
    if like.headers and header_rows.top < len(grid.cells):
        named = [name for name in header_names(grid, header_rows.top) if name]
        shared = len(set(named) & set(like.headers))
        if shared > len(named) / 2 or _is_same_axis(named, like.headers):
            header_rows = header_rows.settled(True)
    if header_rows.unsure and options.header is not None:
        header_rows = header_rows.settled(options.header)
    return grid, _sure(header_rows, source)


def _is_same_axis(names: list[str], known: Sequence[str]) -> bool:
    return len(match_positions(known, names)) > max(min(len(names), len(known)) * _SAME_AXIS, 2)


def _shared_header(y: Grid, x: Grid, header: bool | None) -> HeaderRows:
    of_x = find_heading(x, header)
    if header is not None:
        return of_x
    of_y = header_at(y, of_x.top)
    if of_x.unsure or of_y.unsure:
        if of_x.is_header or of_y.is_header:
            return of_x.settled(True)
        # A plain number in y's first row shows nothing: it may be a wavelength too.
        return _sure(
            HeaderRows(of_x.top, False, unsure=True), "known_x" if of_x.unsure else "known_y"
        )
    if of_x.is_header != of_y.is_header:
        if _names_only(y if of_x.is_header else x, of_x.top):
            return of_x.settled(True)
        raise InputError(
            _(
                "Only {source} starts with a header, so known_y and known_x are a row out of step. "
                "Select both from the same row, or say `header=TRUE` if both have one.",
                source="known_x" if of_x.is_header else "known_y",
            )
        )
    return of_x


def _names_only(grid: Grid, row: int) -> bool:
    """Whether the row has only words. NA is one, although as a value it is a missing one."""
    return all(isinstance(cell, str) and cell.isalpha() for cell in grid.cells[row])


def _sure(header_rows: HeaderRows, source: str) -> HeaderRows:
    if not header_rows.unsure:
        return header_rows
    question = _(
        "Row {row} of {source} could be names, such as wavelengths or years, or could be data.",
        row=header_rows.top + 1,
        source=source,
    )
    raise AmbiguityError(
        _("{question} Say which with `header=TRUE` or `header=FALSE`.", question=question),
        question,
        Alternative(_("It holds the names"), "header", "TRUE"),
        Alternative(_("It is data"), "header", "FALSE"),
    )


def _check_heights(y: int, x: int, y_range: str, x_range: str) -> None:
    if y != x:
        raise InputError(
            _(
                "{y_range} has {y:,} rows and {x_range} has {x:,}. Select the same rows for both.",
                y_range=y_range,
                x_range=x_range,
                y=y,
                x=x,
            )
        )
