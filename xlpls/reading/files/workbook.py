"""A workbook's sheets, read by calamine once their outlines show that to be safe."""

import io
import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from xlpls.cells import Cell, folded
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.columns.names import listed
from xlpls.reading.files import binary, ods, xlsx
from xlpls.reading.files.outline import Outline
from xlpls.reading.limits import MOST_CELLS, check_size

_ZIP, _COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, OSError),
    *(struct.error, SyntaxError, LookupError, ValueError),
)


def is_workbook(path: Path) -> bool:
    """By its first bytes, since instruments and people give files the wrong suffix."""
    with path.open("rb") as file:
        return file.read(4) in (_ZIP, _COMPOUND)


def read_sheet(path: Path, sheet: str) -> list[list[Cell]]:
    with opened(path) as book:
        return book.cells(book.named(sheet))


def sheet_heads(path: Path, rows: int) -> dict[str, list[list[Cell]]]:
    """The first rows of every sheet that can be loaded, by its name. A text file has none."""
    if not is_workbook(path):
        return {}
    with opened(path) as book:
        safe = [name for name in book.names if not book.outline(name).is_too_large]
        return {name: book.loaded(name).to_python(nrows=rows) for name in safe}


@contextmanager
def opened(path: Path) -> Iterator["Workbook"]:
    from python_calamine import CalamineError

    data = path.read_bytes()
    try:
        yield Workbook(path, data)
    except InputError:
        raise
    except BaseException as error:
        # A fault in calamine's Rust comes as a BaseException of no class that can be imported.
        if not (isinstance(error, (CalamineError, *_DAMAGE)) or "Panic" in type(error).__name__):
            raise
        if _is_locked(data):
            text = _("{path} cannot be read without its password. Save a copy that has none.")
        else:
            text = _(
                "{path} cannot be read: it is damaged, or is no workbook. Open it in Excel or "
                "Calc, and save it again as .xlsx."
            )
        raise InputError(text.format(path=path)) from None


class Workbook:
    def __init__(self, path: Path, data: bytes) -> None:
        from python_calamine import CalamineWorkbook

        self.path, self._data = path, data
        self._archive = ZipFile(io.BytesIO(data)) if data.startswith(_ZIP) else None
        self._outlines: dict[str, Outline] = {}
        self._sheets: dict[str, Any] = {}
        if self._archive:
            if any(part.file_size > 100 * MOST_CELLS for part in self._archive.infolist()):
                raise InputError(
                    _("{path} is past the limit of {most:,} cells.", path=path, most=MOST_CELLS)
                )
            if "content.xml" in self._archive.namelist():
                self._outlines = ods.outlines(self._archive)
                if large := [name for name, found in self._outlines.items() if found.is_too_large]:
                    data = ods.emptied(self._archive, large)
        self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        self.names: list[str] = self._book.sheet_names

    def named(self, sheet: str) -> str:
        for name in self.names:
            if folded(name) == folded(sheet):
                return name
        raise InputError(
            _(
                "There is no sheet “{sheet}”. The sheets are: {names}.",
                sheet=sheet,
                names=listed(self.names, 12),
            )
        )

    def only_table(self) -> str:
        """The one sheet with a table. A cover, notes or a key to the columns is much smaller."""
        from python_calamine import SheetTypeEnum, SheetVisibleEnum

        sizes = {
            about.name: self.outline(about.name).filled
            for about in self._book.sheets_metadata
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible
        }
        tables = [name for name, size in sizes.items() if size > max(sizes.values()) / 10]
        if len(tables) > 1:
            tables = list(filter(self._is_table, tables)) or tables
        if not tables:
            raise InputError(_("{source} holds no data.", source=self.path))
        if len(tables) > 1:
            raise InputError(
                _(
                    "{path} has several sheets with data: {names}. Choose one with --sheet.",
                    path=self.path,
                    names=listed(tables, 12),
                )
            )
        return tables[0]

    def cells(self, name: str) -> list[list[Cell]]:
        """The sheet from A1, with error cells as text."""
        from python_calamine import CellError

        sheet = self.loaded(name)
        last_row, last_column = sheet.end or (0, 0)
        check_size(last_row + 1, last_column + 1)
        rows = sheet.to_python(False, preserve_errors=True, empty_as_none=True) or [[None]]
        return [
            [cell.value if type(cell) is CellError else cell for cell in row]
            if CellError in map(type, row)
            else row
            for row in rows
        ]

    def loaded(self, name: str) -> Any:
        if name not in self._sheets:
            self._check_reach(name)
            self._sheets[name] = self._book.get_sheet_by_name(name, load_merged_cells=False)
        return self._sheets[name]

    def outline(self, name: str) -> Outline:
        if name not in self._outlines:
            self._outlines[name] = self._find_outline(name)
        return self._outlines[name]

    def _find_outline(self, name: str) -> Outline:
        if self._archive is None:
            import olefile

            with olefile.OleFileIO(io.BytesIO(self._data)) as file:
                stream = file.openstream("Workbook" if file.exists("Workbook") else "Book").read()
            return binary.xls_outline(stream, self.names.index(name))
        if "xl/workbook.bin" in self._archive.namelist():
            return binary.xlsb_outline(self._archive, name)
        is_xlsx = "xl/workbook.xml" in self._archive.namelist()
        return xlsx.outline(self._archive, name) if is_xlsx else Outline(filled=1)

    def _is_table(self, name: str) -> bool:
        if self.outline(name).is_too_large:
            return True
        return bool(self.loaded(name).height > 2 and self.loaded(name).width > 1)

    def _check_reach(self, name: str) -> None:
        outline = self.outline(name)
        if not outline.is_too_large:
            return
        if outline.filled > MOST_CELLS / 20:
            check_size(outline.lowest.row, outline.rightmost.column)
        raise InputError(
            _(
                "Sheet “{sheet}” of {path} holds something in {cells}, far from the other cells. "
                "Clear that and save, or copy the table to a new sheet.",
                sheet=name,
                path=self.path,
                cells=listed([str(place) for place in outline.far_cells]),
            )
        )


def _is_locked(data: bytes) -> bool:
    if data.startswith(_COMPOUND):
        # A locked .xlsx is wrapped in such a stream. A locked .xls has a FilePass record.
        locked_xls = re.search(rb"(?s)\x09\x08\x10\x00\x00\x06.{14}(\x86\0\0\0)?\x2f\x00", data)
        return "EncryptedPackage".encode("utf-16-le") in data or bool(locked_xls)
    with suppress(*_DAMAGE), ZipFile(io.BytesIO(data)) as archive:
        return b"encryption-data" in archive.read("META-INF/manifest.xml")
    return False
