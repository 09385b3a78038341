"""`--active`, on a stand-in for the part of xlwings' Book that it uses on Windows."""

import atexit
import io
import sys
from datetime import datetime
from decimal import Decimal
from types import SimpleNamespace
from unittest.mock import MagicMock

import openpyxl
import pytest
from openpyxl.utils import range_boundaries

from tests.hosts.cases import IRIS, expected
from tests.hosts.xlwings_stand_in import Book
from xlpls import InputError
from xlpls.hosts.excel import active
from xlpls.workbooks.setup.job import Origin

# Each cell's Value and Value2. y is 1 + a + b, in all but the hidden fourth row.
ROWS = [
    [("a", "a"), ("b", "b"), ("when", "when"), ("y", "y")],
    *(
        [(Decimal(0), a * 1e-5), (b, b), (datetime(2026, 1, day), 46022.0 + day), (y, y)]
        for a, b, day, y in [
            (1, 1.0, 3, 3.0),
            (2, 3.0, 1, 6.0),
            (9, 9.0, 9, 0.0),
            (3, 2.0, 4, 6.0),
            (4, 4.0, 2, 9.0),
            (2, 5.0, 7, 8.0),
        ]
    ),
]


class Range:
    table = None

    def __init__(self, sheet, address):
        self.sheet, self.address = sheet, address
        left, top, right, bottom = range_boundaries(address)
        self.row, self.column = top or 1, left or 1
        self.shape = ((bottom or 2**20) - self.row + 1, (right or 2**14) - self.column + 1)
        self.last_cell = SimpleNamespace(row=bottom, column=right)

    def resize(self, rows, columns):
        return Range(self.sheet, f"A1:{'ABCD'[columns - 1]}{rows}")

    def _layer(self, index):
        return [[cell[index] for cell in row[: self.shape[1]]] for row in ROWS[: self.shape[0]]]

    def options(self, ndim):
        return SimpleNamespace(value=self._layer(0))

    @property
    def api(self):
        return SimpleNamespace(Value2=tuple(map(tuple, self._layer(1))))

    @property
    def current_region(self):
        return self.sheet.used_range

    def get_special_cells(self, _visible):
        return [Range(self.sheet, "1:3"), Range(self.sheet, "5:7")]


@pytest.fixture
def inserted(monkeypatch, request):
    """The reports that the macro has added to a book with this selection."""
    sheet = SimpleNamespace(name="Summary", range=lambda address: Range(sheet, address))
    sheets = MagicMock(active=sheet)
    sheets.__getitem__.return_value = sheet
    sheet.used_range = sheet.range("A1:D7")
    book = SimpleNamespace(
        app=SimpleNamespace(impl=SimpleNamespace(selection=sheet.range(request.param))),
        name="lab.xlsx",
        sheets=sheets,
        sheet_names=["Summary"],
        names=[],
    )
    reports = []
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(active, "_active_book", lambda: book)
    monkeypatch.setattr(
        active.ActiveBook,
        "insert",
        lambda _, path, _after: reports.append(openpyxl.load_workbook(path)),
    )
    return reports


@pytest.mark.parametrize("inserted", ["B2", "A:D", "1:1048576"], indirect=True)
def test_it_asks_in_the_terminal_and_reads_exact_numbers_and_dates(inserted, monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.StringIO("y\n9\n4\n"))  # there is no column 9
    findings = active.run("pcr", {"ncomp": "2"}, {}, Origin())
    assert "Use only the visible rows?" in capsys.readouterr().out
    assert "5 rows and 2 variables" in " ".join(findings)

    [report] = inserted
    [(name, address)] = report.defined_names["tbl_pcr_coef"].destinations
    assert [row[1].value for row in report[name][address][1:]] == pytest.approx([1, 1e5, 1])


@pytest.mark.skipif(sys.platform != "linux", reason="Excel may be running")
def test_without_excel_it_says_what_it_needs():
    with pytest.raises(InputError, match="--active needs Excel for Windows or Mac"):
        active.run("pca", {}, {}, Origin())


@pytest.mark.parametrize(("name", "own"), [("a.CSV", False), ("a.xlsx", True), ("Book1", True)])
def test_a_text_file_gets_no_sheets(name, own):
    book = MagicMock()
    book.name = name
    new = book.sheets.active.book.app.books.add.return_value
    new.sheets.__iter__.return_value = [MagicMock()]
    assert active.ActiveBook(book).insert("report.xlsx", "Data") == ""
    target = book if own else new
    copy = target.app.books.open.return_value.api.Sheets.Copy
    copy.assert_called_once_with(After=target.sheets["Data"].api)


def test_links_to_the_reports_file_are_turned_home():
    book = MagicMock()
    book.name, book.app.books.open.return_value.name = "a.xlsx", "report.xlsx"
    book.api.LinkSources.return_value = (r"D:\prices.xlsx", r"C:\Temp\report.xlsx")
    active.ActiveBook(book).insert("report.xlsx", "Data")
    book.api.ChangeLink.assert_called_once_with(r"C:\Temp\report.xlsx", book.api.FullName, 1)


def test_a_mac_that_may_not_control_excel_says_so_and_runs_no_macro_at_exit(monkeypatch):
    class CommandError(Exception):
        pass

    xlwings, engine, removed = MagicMock(), SimpleNamespace(cleanup=object()), []
    xlwings.books.__bool__.side_effect = CommandError("OSERROR: -1743")
    monkeypatch.setitem(sys.modules, "xlwings", xlwings)
    monkeypatch.setitem(sys.modules, "xlwings._xlmac", engine)
    monkeypatch.setitem(sys.modules, "appscript.reference", MagicMock(CommandError=CommandError))
    monkeypatch.setattr(atexit, "unregister", removed.append)
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(InputError, match=r"Privacy & Security > Automation.*-1743"):
        active.run("pca", {}, {}, Origin())
    assert removed == [engine.cleanup]


def test_visible_rows_are_all_found_though_a_mac_cuts_their_address():
    def whole_rows(address):
        first, last = map(int, address.split(":"))
        odd = [Range(None, f"{row}:{row}") for row in range(first, last + 1) if row % 2]
        return SimpleNamespace(get_special_cells=lambda _visible: odd[:14])

    book = SimpleNamespace(sheets={"Data": SimpleNamespace(range=whole_rows)})
    assert active.ActiveBook(book).hidden("Data", "1", "300") == [False, True] * 150


def test_on_a_setup_sheet_the_command_runs_again_and_formulas_follow(monkeypatch):
    book = Book()
    for row in IRIS:
        book.file.active.append(row)
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(active, "_active_book", lambda: book)
    monkeypatch.setattr(sys, "stdin", io.StringIO("y\n"))
    active.run("pca", {}, {}, Origin())
    sheets = book.sheet_names
    assert not book.sheets[sheets[-1]].visible

    def loading_of(label):
        [(sheet, address)] = book.file.defined_names["tbl_pca_loadings"].destinations
        [cell] = [row[1] for row in book.file[sheet][address] if row[0].value == label]
        return f"='{sheet}'!{cell.coordinate}", cell.value

    book.file["Sheet"]["H1"], before = loading_of("Petal.Width")
    book.sheets["PCA Setup"].activate()
    active.run("pca", {"exclude": "Sepal.Width"}, {}, Origin())
    reference, value = loading_of("Petal.Width")
    assert value == pytest.approx(
        expected("PCA_LOADINGS", IRIS, 1, None, "exclude=Sepal.Width")[3][1]
    )
    assert (book.file["Sheet"]["H1"].value, book.sheet_names) == (reference, sheets)
    assert value != before
