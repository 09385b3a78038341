"""A file's cells, in the places where a spreadsheet would show them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import TypeAlias, TypeVar

from xlpls.cells import Cell
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.columns.names import listed, spans
from xlpls.reading.files.outline import CellAddress, column_letters, column_number
from xlpls.reading.files.spss import is_spss, read_spss_table
from xlpls.reading.files.text import read_text, settle_decimal, split_fields
from xlpls.reading.files.workbook import is_workbook, opened
from xlpls.reading.frame import Range
from xlpls.reading.limits import MOST_COLUMNS, MOST_ROWS, check_size
from xlpls.reading.remarks import Remark, Weight

T = TypeVar("T")
Lines: TypeAlias = list[list[Cell]]
Area: TypeAlias = tuple[range, range]  # rows and columns, counted from 1

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".xlsb", ".ods")
_ADDRESS = re.compile(r"\$?([A-Z]{1,3})\$?(\d{0,7}):\$?([A-Z]{1,3})\$?(\d{0,7})")
# So few filled rows, below so many empty ones, are stray cells and no part of the table.
_MOST_STRAYS, _FAR = 5, 1000


def read_file(
    path: Path,
    sheet: str | None = None,
    address: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    visible: bool = False,
    labelled: bool = False,
) -> Range:
    """A workbook's sheet, a text file or an SPSS file, cut down to any `address` such as B3:F50.

    `labelled` gives an SPSS file's questions and answers in words, and not only as codes.
    """
    area = area_of(address) if address else (range(1, MOST_ROWS + 1), range(1, MOST_COLUMNS + 1))
    try:
        if is_workbook(path):
            cells, remarks = _read_workbook(path, sheet, area, visible)
            if encoding:  # no error, since it may be meant for another of the command's files
                note = _("--encoding has no effect on {name}, which is a workbook.", name=path.name)
                remarks.append(Remark(_("Encoding"), note))
            return Range(cells, decimal, remarks)
        if is_spss(path):
            if sheet:
                raise InputError(_("{path} has no sheets. Leave out --sheet.", path=path))
            table = read_spss_table(path, encoding, labelled)
            cells, remarks = _tidied(table.cells, area, None)
            return Range(cells, decimal, [*remarks, *table.remarks], table.weights)
        text, name = read_text(path, encoding)
    except OSError as error:
        message = _("{path} cannot be read: {reason}.", path=path, reason=error.strerror or error)
        raise InputError(message) from None
    if sheet:
        raise InputError(_("{path} is text, and has no sheets. Leave out --sheet.", path=path))
    rows, delimiter = split_fields(text, path)
    cells, remarks = _tidied(rows, area, "")
    if decimal is None and delimiter != ",":
        decimal = settle_decimal(cells, "[.,]" if delimiter == ";" else ",", path)
    if not text.isascii():
        note = _("The file was read as {name}. If names look garbled, give --encoding.", name=name)
        is_sure = encoding or name.startswith("UTF")
        remarks.append(Remark(_("Encoding"), note, Weight.DETAIL if is_sure else Weight.NOTE))
    return Range(cells, decimal, remarks)


def _read_workbook(
    path: Path, sheet: str | None, area: Area, visible: bool
) -> tuple[Lines, list[Remark]]:
    with opened(path) as book:
        name = book.named(sheet) if sheet else book.only_table()
        rows, outline = book.cells(name), book.outline(name)
    formulas = [at for at in outline.uncomputed if at.row in area[0] and at.column in area[1]]
    of_formulas = list(_clear_uncomputed(rows, formulas, path)) if formulas else []
    cells, remarks = _tidied(rows, area, None)
    remarks += of_formulas
    if not sheet and len(book.names) > 1:
        note = _("“{name}” was read. For another, give --sheet.", name=name)
        remarks.insert(0, Remark(_("Sheet"), note, Weight.DETAIL))
    hidden_rows = [i for i in _among(outline.hidden_rows, len(cells)) if _holds(cells[i - 1])]
    hidden_columns = [
        j
        for j in _among(outline.hidden_columns, len(cells[0]))
        if _holds([r[j - 1] for r in cells])
    ]
    remarks += _hidden_remarks(hidden_rows, hidden_columns, visible)
    if visible:
        cells = _without(cells, hidden_rows)
        cells = [_without(row, hidden_columns) for row in cells] if hidden_columns else cells
    return cells or [[None]], remarks


def _hidden_remarks(rows: list[int], columns: list[int], visible: bool) -> Iterator[Remark]:
    found = {
        _("Hidden rows"): (len(rows), spans(rows, 100)),
        _("Hidden columns"): (len(columns), listed([column_letters(j) for j in columns], 12)),
    }
    if visible:
        text = _("Left out: {count:,} ({places}). Rows and columns are counted without them.")
    else:
        text = _("Read like the others: {count:,} ({places}). To leave them out, add --visible.")
    for topic, (count, places) in found.items():
        if count:
            yield Remark(topic, text.format(count=count, places=places))


def _clear_uncomputed(rows: Lines, places: list[CellAddress], path: Path) -> Iterator[Remark]:
    """Blank the formulas that have no value. Among numbers they would pass for missing values."""
    for row, column in places:
        if row <= len(rows) and column <= len(rows[0]):
            rows[row - 1][column - 1] = None
    numbered = [
        i for i, row in enumerate(rows, 1) if float in map(type, row) or int in map(type, row)
    ]
    # A few rows of them below the numbers are totals, and one among comments began with "=".
    foot = {place.row for place in places if numbered and place.row > numbered[-1]}
    foot = foot if len(foot) < len(numbered) / 2 else set()
    counts = Counter(place.column for place in places)
    columns = enumerate(zip(*rows, strict=True), 1)
    worded = {j for j, cells in columns if j in counts and _is_worded(cells, counts[j])}
    needed = [place for place in places if place.row not in foot and place.column not in worded]
    shown = listed([str(place) for place in (needed or places)[:4]], 3)
    if needed:
        raise InputError(
            _(
                "{path} has formulas that were saved without their values: {cells}. Open it in "
                "Excel or Calc, recalculate, and save it.",
                path=path,
                cells=shown,
            )
        )
    note = _("Formulas saved without their values were read as blank: {cells}.", cells=shown)
    yield Remark(_("Formulas"), note)


def _is_worded(column: Iterable[Cell], formulas: int) -> bool:
    """Whether the column holds as many texts as numbers and formulas."""
    filled = [cell for cell in column if cell is not None]
    texts = sum(isinstance(cell, str) for cell in filled)
    return texts >= len(filled) - texts + formulas


def _tidied(rows: Lines, area: Area, blank: Cell) -> tuple[Lines, list[Remark]]:
    """The area as a rectangle from A1, so that rows keep their numbers, without far strays."""
    top, left, right = area[0].start, area[1].start - 1, area[1].stop - 1
    rows = [[]] * min(top - 1, len(rows)) + rows[top - 1 : area[0].stop - 1]
    if left or right < max(map(len, rows), default=0):
        rows = [[blank] * min(left, len(row)) + row[left:right] for row in rows]
    filled = [i for i, row in enumerate(rows) if row and _holds(row)]
    remarks = []
    for above, below in pairwise(filled[-_MOST_STRAYS - 1 :]):
        if below - above > _FAR:
            column = next(j for j, cell in enumerate(rows[below], 1) if _holds([cell]))
            note = _(
                "What stands in {cell} or below is far from the table, and was not read.",
                cell=CellAddress(below + 1, column),
            )
            remarks.append(Remark(_("Stray cells"), note))
            filled = [above]
            break
    rows = rows[: filled[-1] + 1] if filled else [[blank]]
    width = max(map(len, rows))
    check_size(len(rows), width)
    return [
        row if len(row) == width else row + [blank] * (width - len(row)) for row in rows
    ], remarks


def area_of(address: str) -> Area:
    match = _ADDRESS.fullmatch(address.strip().upper())
    if not match:
        raise InputError(
            _("“{address}” is not a range. Write it as B3:F50 or B:F.", address=address)
        )
    left, right = sorted(column_number(match[i]) for i in (1, 3))
    top, bottom = sorted((max(int(match[2] or 1), 1), max(int(match[4] or MOST_ROWS), 1)))
    return range(top, bottom + 1), range(left, right + 1)


def _among(runs: list[range], last: int) -> list[int]:
    return sorted(
        {number for run in runs for number in range(max(run.start, 1), min(run.stop, last + 1))}
    )


def _holds(cells: list[Cell]) -> bool:
    return any(cells) or 0 in cells


def _without(items: Sequence[T], numbers: list[int]) -> list[T]:
    skipped = set(numbers)
    return [item for number, item in enumerate(items, 1) if number not in skipped]
