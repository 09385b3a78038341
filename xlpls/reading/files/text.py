"""Text files: their encoding, what parts their fields, and their decimal mark."""

import codecs
import csv
import io
import re
import sys
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path

from xlpls.cells import Cell, as_number
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.grid import decimal_mark
from xlpls.reading.limits import MOST_CELLS, check_size

# A file of numbers has few letters to judge by, so only what spreadsheets save is considered.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16",
    "utf-16-be": "UTF-16",
    "cp932": "Shift-JIS",
    "gb18030": "GBK",
    "big5hkscs": "Big5",
    "cp1252": "Windows-1252",
}
# What Windows saves under these names has more characters than the standard does.
_WIDER = {"shift_jis": "cp932", "gbk": "gb18030", "gb2312": "gb18030", "big5": "cp950"}
_SAMPLE = 200_000  # the characters from which a file's delimiter is judged
_REPEATING = 0.2  # the share of different texts, below which sharing them pays
_REGULAR = 0.8  # the share of lines that spaces must cut alike; the rest may be titles
_LONGEST_CELL = 40  # bytes, on average


def read_text(path: Path, encoding: str | None) -> tuple[str, str]:
    """The file's text, and the name of its encoding."""
    if path.stat().st_size > _LONGEST_CELL * MOST_CELLS:
        raise InputError(
            _("{path} is past the limit of {most:,} cells.", path=path, most=MOST_CELLS)
        )
    data = path.read_bytes()
    try:
        codec = codecs.lookup(encoding or _detected(data)).name
        text = data.decode(_WIDER.get(codec, codec)).removeprefix("\ufeff")
    except (LookupError, UnicodeError):
        if encoding:
            message = _(
                "{path} cannot be read as {encoding}. Give --encoding another, such as {names}.",
                path=path,
                encoding=encoding,
                names=", ".join(dict.fromkeys(ENCODINGS.values())),
            )
        else:
            message = _(
                "{path} is not text or a workbook that can be read. Save it as .xlsx, or as CSV "
                "in UTF-8.",
                path=path,
            )
        raise InputError(message) from None
    if not text.strip():
        raise InputError(_("{path} is empty.", path=path))
    if re.match(r"(?i)\s*(<\?xml|<!doctype|<html|<table|<head|<meta|mime-version:)", text):
        raise InputError(
            _(
                "{path} cannot be read: it is a web page or XML. Open it in Excel or Calc, and "
                "save it as .xlsx.",
                path=path,
            )
        )
    return text, ENCODINGS.get(codec, encoding or codec)


def _detected(data: bytes) -> str:
    if data.isascii() and b"\0" not in data:
        return "utf-8"  # loading the detector takes longer than reading a small file
    import chardet

    if b"\0" not in data:
        # Only the fields with other than ASCII tell, and the numbers would drown them.
        lines = b",".join(line for line in data.splitlines() if not line.isascii())
        fields = dict.fromkeys(re.split(rb"[,;\t]", lines))
        data = b" ".join(field for field in fields if not field.isascii()) + b"\n"
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=ENCODINGS, compat_names=False
    )
    return found["encoding"] or ""


def split_fields(text: str, path: Path) -> tuple[list[list[Cell]], str]:
    """The rows, with those that hold nothing as empty lists, and what parts their fields."""
    declared, start = re.match(r'"?sep=(.)"?[\r\n]', text), text[:_SAMPLE]
    delimiter = declared[1] if declared else max(",;\t| ", key=partial(_regularity, start))
    check_size(max(text.count("\n"), text.count("\r")), 1)
    rows, width, filled = list[list[Cell]](), 0, 0
    # Answers repeat, and cost far less memory as one string each.
    sample = start.split(delimiter)
    repeats = len(set(sample)) < _REPEATING * len(sample)
    try:
        for row in _reader(text, delimiter):
            if not any(row):
                rows.append([])
                continue
            rows.append([*map(sys.intern, row)] if repeats else row)  # type: ignore[arg-type]
            filled += 1
            if len(row) > width or not filled % 1000:
                check_size(filled, width := max(width, len(row)))
    except csv.Error:
        raise InputError(
            _(
                "{path} has a quotation mark near row {row} that is never closed. Remove it.",
                path=path,
                row=len(rows) + 1,
            )
        ) from None
    if declared:
        rows[0] = []
    _shift_short_header(rows, width)
    return rows, delimiter


def _reader(text: str, delimiter: str) -> Iterator[list[str]]:
    if delimiter == " ":
        text = re.sub(r"(?m)^ +| +(?=\r?$)", "", text)
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)


def _regularity(text: str, delimiter: str) -> tuple[float, bool]:
    """How well the delimiter cuts lines into equal rows. In a tie, commas are decimal marks."""
    if delimiter not in text:
        return 0, delimiter != ","
    try:
        widths = Counter(len(row) for row in islice(_reader(text, delimiter), 200) if row)
    except csv.Error:
        return 0, False
    width, count = max(widths.items(), key=lambda item: item[1], default=(1, 0))
    share = count / widths.total() if width > 1 else 0
    # Spaces also stand within names and dates, so they must be the only candidate.
    return (
        min(share, 0.01) if delimiter == " " and share > _REGULAR else share * (delimiter != " ")
    ), delimiter != ","


def _shift_short_header(rows: list[list[Cell]], width: int) -> None:
    """R's write.table puts no name over its row names."""
    filled = [row for row in rows if row]
    if len(filled) > 2 and len(filled[0]) == width - 1 and all(len(r) == width for r in filled[1:]):
        names = {row[0] for row in filled[1:]}
        if len(names) == len(filled) - 1 and any(row[-1] for row in filled[1:]) and width > 2:
            filled[0].insert(0, "")


def settle_decimal(cells: list[list[Cell]], doubtful: str, path: Path) -> str | None:
    """Where commas don't part the fields they may be decimal, and 1,234 alone does not tell."""
    if mark := decimal_mark(map(str, chain.from_iterable(cells))):
        return mark
    for text in filter(re.compile(doubtful).search, map(str, chain.from_iterable(cells))):
        if None not in (as_number(text, "."), as_number(text, ",")):
            raise InputError(
                _(
                    "“{text}” in {path} could have a decimal mark or a thousands separator. "
                    "Say which mark is decimal: --decimal point or --decimal comma.",
                    text=text,
                    path=path,
                )
            )
    return None
