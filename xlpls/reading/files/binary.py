"""The outlines of sheets in Excel's binary formats, which are streams of numbered records."""

from collections.abc import Iterator
from struct import unpack_from
from zipfile import ZipFile

from xlpls.reading.files.outline import Outline
from xlpls.reading.files.xlsx import linked_parts

# [MS-XLSB] BrtRowHdr, BrtColInfo, BrtBundleSh, and BrtCellRk to BrtFmlaError.
_ROW, _COLUMNS, _SHEET, _CELLS = 0, 60, 156, range(2, 12)
# [MS-XLS] Row, ColInfo, BoundSheet8, EOF, MulRk; Formula, LabelSst, Number, Label, BoolErr, RK.
_XLS_ROW, _XLS_COLUMNS, _XLS_SHEET, _XLS_END, _XLS_RUN = 0x208, 0x7D, 0x85, 0x0A, 0xBD
_XLS_CELLS = frozenset({0x06, 0xFD, 0x203, 0x204, 0x205, 0x27E})


def xlsb_outline(archive: ZipFile, sheet: str) -> Outline:
    book, link = archive.read("xl/workbook.bin"), ""
    for kind, at in _xlsb_records(book):
        if kind == _SHEET:
            found, after = _wide_text(book, at + 8)
            link = found if _wide_text(book, after)[0] == sheet else link
    data, result, row = archive.read(linked_parts(archive, "workbook.bin")[link]), Outline(), 0
    for kind, at in _xlsb_records(data):
        if kind in _CELLS:
            result.add(row, unpack_from("<I", data, at)[0] + 1)
        elif kind == _ROW:
            row = unpack_from("<I", data, at)[0] + 1
            if data[at + 11] & 0x10:
                result.hidden_rows.append(range(row, row + 1))
        elif kind == _COLUMNS and data[at + 16] & 1:
            first, last = unpack_from("<II", data, at)
            result.hidden_columns.append(range(first + 1, last + 2))
    return result


def xls_outline(stream: bytes, number: int) -> Outline:
    """Of the sheet with this number, from 0, in the file's Workbook stream."""
    starts = [
        unpack_from("<I", stream, at)[0]
        for kind, at, _size in _xls_records(stream, 0)
        if kind == _XLS_SHEET
    ]
    result = Outline()
    for kind, at, size in _xls_records(stream, starts[number]):
        if kind in _XLS_CELLS or kind == _XLS_RUN:
            row, column = unpack_from("<HH", stream, at)
            count = size // 6 - 1 if kind == _XLS_RUN else 1
            result.add(row + 1, column + count, count)
        elif kind == _XLS_ROW and stream[at + 12] & 0x20:
            (row,) = unpack_from("<H", stream, at)
            result.hidden_rows.append(range(row + 1, row + 2))
        elif kind == _XLS_COLUMNS and stream[at + 8] & 1:
            first, last = unpack_from("<HH", stream, at)
            result.hidden_columns.append(range(first + 1, last + 2))
    return result


def _xlsb_records(data: bytes) -> Iterator[tuple[int, int]]:
    """Each record's kind, and where its body starts."""
    at = 0
    while at < len(data):
        kind, at = _varint(data, at)
        size, at = _varint(data, at)
        yield kind, at
        at += size


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """Seven bits to a byte, the eighth saying that another follows."""
    value = shift = 0
    while data[at] & 0x80 and shift < 21:
        value |= (data[at] & 0x7F) << shift
        at, shift = at + 1, shift + 7
    return value | data[at] << shift, at + 1


def _wide_text(data: bytes, at: int) -> tuple[str, int]:
    end = at + 4 + 2 * max(unpack_from("<i", data, at)[0], 0)
    return data[at + 4 : end].decode("utf-16-le"), end


def _xls_records(stream: bytes, at: int) -> Iterator[tuple[int, int, int]]:
    """Each record's kind, start and size, up to the end of the part that begins `at`."""
    while at + 4 <= len(stream):
        kind, size = unpack_from("<HH", stream, at)
        if kind == _XLS_END:
            return
        yield kind, at + 4, size
        at += 4 + size
