"""The rows below a header, as a frame."""

import numpy as np

from xlpls.cells import folded
from xlpls.errors import InputError
from xlpls.language import N_, _
from xlpls.reading.columns.missing_codes import with_na_as_label, without_codes
from xlpls.reading.columns.names import listed, names_a_counter, names_an_identifier
from xlpls.reading.frame import Frame, Range
from xlpls.reading.grid import NUMBER, TEXT, Grid, Kinds, Objects
from xlpls.reading.layout.header import HeaderRows, header_names
from xlpls.reading.layout.totals import DOUBTFUL_TOTALS, NOTE, TOTALS, rows_aside
from xlpls.reading.options import Options
from xlpls.reading.remarks import Remark

HEADER_ROW = N_("part of the header")


def grid_of(given: Range, across: bool, options: Options) -> Grid:
    return without_codes(given.grid(across, options.decimal), options.gap_codes)


def end_of(grid: Grid) -> int:
    """The row after the last that holds anything. "NA" is something: a sample with no value."""
    last = int(np.flatnonzero(grid.kinds.any(axis=1)).max(initial=-1)) + 1
    below = grid.cells[last:]
    written = np.flatnonzero((np.not_equal(below, None) & (below != "")).any(axis=1))  # type: ignore[call-overload]
    return last + int(written.max(initial=-1)) + 1


def frame_of(
    given: Range, grid: Grid, header_rows: HeaderRows, end: int, source: str, options: Options
) -> Frame:
    body = grid.part(slice(header_rows.body, end))
    if not body.kinds.any():
        raise InputError(_("{source} holds no data.", source=source))
    across = options.samples == "columns"
    aside = as_told(rows_aside(body), options)
    aside |= {row - header_rows.body: HEADER_ROW for row in header_rows.more}
    if across and NUMBER in body.kinds and NUMBER not in body.kinds[-1]:
        aside[len(body.kinds) - 1] = NOTE  # a last column of text, such as each taxon's lineage
    headers = header_names(grid, header_rows.top) if header_rows.is_header else None
    if headers:
        _check_header_length(headers, body, source)
    remarks = given.remarks
    if headers and options.header is None and not across:
        remarks += _numeric_header(grid, header_rows.top, headers)
    return Frame(
        source,
        body.numbers,
        headers,
        worded_columns(body, options),
        aside,
        header_rows.body + 1,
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
