"""The outlines of an .ods file's sheets, whose rows and cells are stored with repeat counts."""

import io
import re
from collections.abc import Collection
from html import unescape
from zipfile import ZipFile

from xlpls.reading.files.outline import CellAddress, Outline

_SHEET = re.compile(rb'<table:table\s(?:[^>]*\s)?table:name="([^"]*)"[^>]*(?<!/)>')
_COLUMN = re.compile(rb"<table:table-column\s[^>]*>")
_ROW = re.compile(rb"<table:table-row(?=[\s>/])")
_CELL = re.compile(rb"<table:(?:covered-)?table-cell[^>]*>")
_ROWS, _COLUMNS = (
    re.compile(rb'number-%b-repeated="(\d+)"' % part) for part in (b"rows", b"columns")
)
_HIDDEN = re.compile(rb'table:visibility="(collapse|filter)"')
_FILLED = b"office:value-type="


def outlines(archive: ZipFile) -> dict[str, Outline]:
    xml = archive.read("content.xml")
    return {name: _outline(xml[part]) for name, part in _sheets(xml).items()}


def emptied(archive: ZipFile, sheets: Collection[str]) -> bytes:
    """The file with nothing in these sheets. Calamine loads every sheet of an .ods as it opens."""
    xml = bytearray(archive.read("content.xml"))
    for name, part in reversed(_sheets(bytes(xml)).items()):
        if name in sheets:
            del xml[part]
    with ZipFile(copy := io.BytesIO(), "w") as written:
        for name in ("mimetype", "META-INF/manifest.xml"):
            written.writestr(name, archive.read(name))
        written.writestr("content.xml", bytes(xml))
    return copy.getvalue()


def _sheets(xml: bytes) -> dict[str, slice]:
    return {
        unescape(start[1].decode()): slice(start.end(), xml.find(b"</table:table>", start.end()))
        for start in _SHEET.finditer(xml)
    }


def _outline(xml: bytes) -> Outline:
    result, (head, *rows) = Outline(), _ROW.split(xml)
    columns = range(1, 1)
    for tag in _COLUMN.findall(head):
        columns = range(columns.stop, columns.stop + _repeats(_COLUMNS, tag))
        if _HIDDEN.search(tag):
            result.hidden_columns.append(columns)
    numbers = range(1, 1)
    for row in rows:
        tag = row[: row.index(b">")]
        numbers = range(numbers.stop, numbers.stop + _repeats(_ROWS, tag))
        if _HIDDEN.search(tag):
            result.hidden_rows.append(numbers)
        if numbers:
            _add_cells(result, row, numbers)
    return result


def _add_cells(result: Outline, row: bytes, numbers: range) -> None:
    if b"repeated" not in row and b"formula" not in row:
        if (last := row.rfind(_FILLED)) >= 0:
            result.add(numbers[-1], len(_CELL.findall(row, 0, last)) + 1, row.count(_FILLED))
        return
    column = 0
    for tag in _CELL.findall(row):
        count = _repeats(_COLUMNS, tag)
        column += count
        if _FILLED in tag:
            result.add(numbers[-1], column, count * len(numbers))
        elif b"table:formula=" in tag and tag.endswith(b"/>"):
            result.uncomputed.append(CellAddress(numbers[0], column))


def _repeats(attribute: re.Pattern[bytes], tag: bytes) -> int:
    found = attribute.search(tag)
    return int(found[1]) if found else 1
