"""The part of xlwings' Book that `--active` uses on Windows, on a workbook that openpyxl holds.

It does the least that Excel would: no reference follows a renamed sheet, and nothing is calculated.
"""

from types import SimpleNamespace

import openpyxl
from openpyxl.utils import absolute_coordinate, get_column_letter, range_boundaries
from openpyxl.workbook.defined_name import DefinedName


class Book:
    def __init__(self, path=None):
        self.file = openpyxl.load_workbook(path) if path else openpyxl.Workbook()
        self.name, self.sheets, self.names = "lab.xlsx", Sheets(self), Names(self)
        self.api = SimpleNamespace(
            Sheets=SimpleNamespace(Copy=self._copy), LinkSources=lambda _kind: None
        )
        selection = SimpleNamespace(selection=SimpleNamespace(address="A:E"))
        self.app = SimpleNamespace(books=SimpleNamespace(open=Book), impl=selection)

    @property
    def sheet_names(self):
        return self.file.sheetnames

    def close(self):
        pass

    def _copy(self, After):  # noqa: N803 (Excel's name for it)
        target = After.parent
        for index, sheet in enumerate(self.file, target.index(After) + 1):
            assert sheet.sheet_state == "visible"
            assert sheet.title not in target
            copy = target.create_sheet(sheet.title, index)
            for row in sheet.values:
                copy.append(row)
        assert not self.file.defined_names.keys() & target.defined_names.keys()
        target.defined_names.update(self.file.defined_names)


class Names:
    def __init__(self, book):
        self._names = book.file.defined_names

    def __iter__(self):
        return (self[name] for name in self._names)

    def __getitem__(self, name):
        text = f"={self._names[name].value}"
        return SimpleNamespace(name=name, refers_to=text, delete=lambda: self._names.pop(name))


class Sheets:
    def __init__(self, book):
        self._file = book.file

    def __iter__(self):
        return map(Sheet, self._file)

    def __getitem__(self, name):
        return Sheet(self._file[name])

    @property
    def active(self):
        return Sheet(self._file.active)


class Sheet:
    charts = ()

    def __init__(self, sheet):
        self.api = sheet

    name = property(
        lambda self: self.api.title, lambda self, name: setattr(self.api, "title", name)
    )
    visible = property(
        lambda self: self.api.sheet_state == "visible",
        lambda self, shown: setattr(self.api, "sheet_state", "visible" if shown else "hidden"),
    )
    cells = property(lambda self: self.range("A:XFD"))
    used_range = property(lambda self: self.range(f"A1:{self.api.dimensions.split(':')[1]}"))

    def range(self, address):
        return Range(
            self, self.api.cell(*address).coordinate if isinstance(address, tuple) else address
        )

    def activate(self):
        self.api.parent.active = self.api

    select = activate

    def delete(self):
        self.api.parent.remove(self.api)


class Range:
    has_array = False

    def __init__(self, sheet, address):
        self.sheet, self.address = sheet, address
        left, top, right, bottom = range_boundaries(address)
        self.row, self.column = top or 1, left or 1
        self.last_cell = SimpleNamespace(row=bottom or 2**20, column=right or 2**14)
        self.shape = self.last_cell.row - self.row + 1, self.last_cell.column - self.column + 1

    def resize(self, rows, columns):
        first, last = get_column_letter(self.column), get_column_letter(self.column + columns - 1)
        return Range(self.sheet, f"{first}{self.row}:{last}{self.row + rows - 1}")

    def get_special_cells(self, _visible):
        return [self]

    def options(self, ndim):
        rows = self.sheet.api[self.resize(*self.shape).address]
        return SimpleNamespace(value=[[cell.value for cell in row] for row in rows])

    def _define(self, name):
        cells = f"'{self.sheet.name}'!{absolute_coordinate(self.address)}"
        self.sheet.api.parent.defined_names[name] = DefinedName(name, attr_text=cells)

    name = property(fset=_define)
    api = property(lambda self: SimpleNamespace(Value2=tuple(map(tuple, self.options(2).value))))
    formula = property(lambda self: [[str(c or "") for c in row] for row in self.options(2).value])
    formula2 = property(
        lambda self: self.formula[0][0],
        lambda self, text: self.sheet.api.__setitem__(self.address, text),
    )
