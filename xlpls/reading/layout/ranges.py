"""From ranges to frames: finding the header, and keeping responses and predictors in step."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from xlpls.cells import folded
from xlpls.errors import InputError
from xlpls.language import N_, _
from xlpls.reading.ambiguity import Alternative, AmbiguityError
from xlpls.reading.columns.missing_codes import with_na_as_label, without_codes
from xlpls.reading.columns.names import listed, names_a_counter, names_an_identifier
from xlpls.reading.frame import Frame, Range
from xlpls.reading.grid import NUMBER, TEXT, Grid, Kinds, Objects
from xlpls.reading.joining import Joined, has_names, join, match_responses
from xlpls.reading.layout.header import HeaderRows, find_heading, header_names, heading_at
from xlpls.reading.layout.orientation import ask_if_samples_in_columns
from xlpls.reading.layout.totals import DOUBTFUL_TOTALS, NOTE, TOTALS, rows_aside
from xlpls.reading.options import Options
from xlpls.reading.remarks import Remark
from xlpls.reading.spectra.axis import match_positions

HEADER_ROW = N_("part of the header")
_SAME_AXIS = 0.8  # the share of positions that two axes have in common


def read_frame(given: Range | Frame, source: str, options: Options) -> Frame:
    if isinstance(given, Joined):
        frame = read_frame(given.data, source, options)
        return join(frame, _readings(given.other, given.source, options), options.id)
    if isinstance(given, Range):
        grid = _grid(given, options.samples == "columns", options)
        heading = _sure(find_heading(grid, options.header), source)
        given = _frame(given, grid, heading, _end(grid), source, options)
    if options.samples is None:
        ask_if_samples_in_columns(given)
    return given


def column_names(given: Range | Frame, options: Options) -> list[str]:
    """The names of the columns that hold anything, even of a table that cannot be analysed."""
    settled = replace(options, samples=options.samples or "rows")
    for attempt in (settled, replace(settled, header=True)):
        with suppress(InputError):
            frame = read_frame(given, "data", attempt)
            filled = ~np.isnan(frame.numbers).all(axis=0)
            return [name for j, name in enumerate(frame.names) if filled[j] or j in frame.worded]
    return column_names(given.data, options) if isinstance(given, Joined) else []


def read_new_frame(given: Range | Frame, source: str, options: Options, like: Frame) -> Frame:
    """New samples. They have a header if it holds the model's names, even numeric ones."""
    if isinstance(given, Frame):
        return given
    grid, heading = _new_heading(given, source, options, like)
    return _frame(given, grid, heading, _end(grid), source, options)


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
        _check_heights(*(len(frame.numbers) for frame in frames), y_source, x_source)
        check_same_order(*frames)
        return frames
    x_grid = _grid(x, options.samples == "columns", options)
    # The responses may run down where x runs across.
    across = options.samples == "columns" and max(map(len, y.cells)) == len(x_grid.cells)
    y_grid = _grid(y, across, options)
    if like:
        heading = _new_heading(x, x_source, options, like)[1]
    elif len(y_grid.cells) == len(x_grid.cells):
        heading = _shared_heading(y_grid, x_grid, options.header)
    else:
        heading = find_heading(x_grid, options.header)
    end = max(_end(y_grid), _end(x_grid))
    x_frame = _frame(x, x_grid, heading, end, x_source, options)
    if options.samples is None and not like:
        ask_if_samples_in_columns(x_frame)
    _check_heights(len(y_grid.cells), len(x_grid.cells), y_source, x_source)
    y_frame = _frame(y, y_grid, heading, end, y_source, options)
    return replace(y_frame, across=across), x_frame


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
        grid = _grid(given, samples == "columns", options)
        heading = find_heading(grid, None)
        heading = heading.settled(heading.is_header or heading.unsure)
        turned = replace(options, samples=samples)
        frames.append(_frame(given, grid, heading, _end(grid), source, turned))
    return frames


def check_same_order(a: Any, b: Any) -> None:
    """Two pandas indexes with the same numbers in another order leave the pairing in doubt."""
    first, second = getattr(a, "index", None), getattr(b, "index", None)
    if not (hasattr(first, "equals") and hasattr(second, "equals")):
        return
    if not first.equals(second) and set(first) == set(second):
        raise InputError(_("y and x have their rows in different orders. Sort both alike."))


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
    return len(match_positions(known, names)) > max(min(len(names), len(known)) * _SAME_AXIS, 2)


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


def _sure(heading: HeaderRows, source: str) -> HeaderRows:
    if not heading.unsure:
        return heading
    question = _(
        "Row {row} of {source} could be names, such as wavelengths or years, or could be data.",
        row=heading.top + 1,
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


def _end(grid: Grid) -> int:
    """The row after the last that holds anything. "NA" is something: a sample with no value."""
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
    across = options.samples == "columns"
    aside = as_told(rows_aside(body), options)
    aside |= {row - heading.body: HEADER_ROW for row in heading.more}
    if across and NUMBER in body.kinds and NUMBER not in body.kinds[-1]:
        aside[len(body.kinds) - 1] = NOTE  # a last column of text, such as each taxon's lineage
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
        across=across,
    )


def as_told(aside: dict[int, str], options: Options) -> dict[int, str]:
    """The rows to set aside, once the option `totals` has had its say."""
    totals = [row for row, reason in aside.items() if reason in (TOTALS, DOUBTFUL_TOTALS)]
    if options.totals == "keep":
        return {row: aside[row] for row in aside.keys() - set(totals)}
    return aside | dict.fromkeys(totals, TOTALS) if options.totals == "drop" else aside


def worded_columns(body: Grid, options: Options) -> dict[int, tuple[Kinds, Objects]]:
    worded = np.flatnonzero((body.kinds > NUMBER).any(axis=0)).tolist()
    columns = {j: (body.kinds[:, j], body.cells[:, j]) for j in worded}
    if "na" in map(folded, options.gap_codes):
        return columns
    return {j: (with_na_as_label(kinds, cells), cells) for j, (kinds, cells) in columns.items()}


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
