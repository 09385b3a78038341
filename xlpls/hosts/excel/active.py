"""`xlpls pca --active`: the macro, run from a terminal on the workbook that is open in Excel."""

import atexit
import shutil
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from xlpls.analyses.index import REPORTS
from xlpls.catalogue.report import Report
from xlpls.cells import Cells, is_error
from xlpls.errors import InputError
from xlpls.hosts.dialogue import Steps, cancellable
from xlpls.hosts.excel.references import Formula, formulas_with
from xlpls.hosts.excel.values import plain
from xlpls.hosts.macros.again import repeat
from xlpls.hosts.macros.analysing import analyse
from xlpls.hosts.macros.recalling import setup_shown
from xlpls.hosts.verbs import Host
from xlpls.language import _
from xlpls.reading.frame import Range
from xlpls.workbooks.setup.job import Origin

# Excel for Mac opens files only inside its sandbox without asking.
_MAC_SANDBOX = Path.home() / "Library/Containers/com.microsoft.Excel/Data"
# Files that can take a report's sheets. A workbook that was never saved has no suffix.
_WORKBOOKS = ("", ".xlsx", ".xlsm", ".xlsb", ".xltx", ".xltm", ".ods")
_EXCEL_LINKS = 1
# On a Mac the areas come as one address, cut at about 255 characters. So many are sure to fit.
_MOST_AREAS = 10


def run(
    analysis: str, options: dict[str, Any], files: Mapping[str, Range], origin: Origin
) -> list[str]:
    """Add the report to the active workbook, with inputs from any `files`."""
    scratch = _MAC_SANDBOX if _MAC_SANDBOX.is_dir() else None
    dialogue = cancellable(_macro(REPORTS[analysis], options, files, origin, scratch))
    reply = None
    try:
        with closing(ActiveBook(_active_book())) as host:
            while True:
                verb, *texts = dialogue.send(reply)
                reply = getattr(host, verb)(*texts)
    except StopIteration as end:
        return list(end.value or ())
    except _refusals() as error:
        raise InputError(
            _(
                "Excel did not answer. Finish editing the cell, close its dialogs and try again. "
                "On a Mac, let your terminal control Excel under System Settings > Privacy & "
                "Security > Automation. ({error})",
                error=error,
            )
        ) from None


def _macro(report: Report, *arguments: Any) -> Steps[list[str]]:
    """A terminal has no Run again to click, so the command does that on a report's settings."""
    if setup := (yield from setup_shown(report)):
        return (yield from repeat(setup, *arguments))
    return (yield from analyse(report, *arguments))


def _refusals() -> tuple[type[Exception], ...]:
    if sys.platform == "darwin":
        from appscript.reference import CommandError

        return (CommandError,)
    if sys.platform == "win32":
        from pywintypes import com_error

        return (com_error,)
    return ()


def _active_book() -> Any:
    import xlwings

    # On exit, xlwings would kill every Excel that shows no workbook on Windows, and run any macro
    # that is named CleanUp on a Mac.
    for engine in ("xlwings._xlwindows", "xlwings._xlmac"):
        if engine in sys.modules:
            atexit.unregister(sys.modules[engine].cleanup)
    if xlwings.engines.active is None or not xlwings.apps or not xlwings.books:
        raise InputError(_("--active needs Excel for Windows or Mac, with your workbook open."))
    return xlwings.books.active


class ActiveBook(Host):
    """Carries out a macro's requests on an xlwings Book, and asks its questions in the terminal."""

    def __init__(self, book: Any) -> None:
        self._book = book
        self._shows_progress = False
        self._formulas: list[Formula] = []

    def close(self) -> None:
        if self._shows_progress:
            self._book.app.status_bar = False

    def active(self) -> str:
        return str(self._book.sheets.active.name)

    def selection(self) -> list[tuple[int, int, Cells]]:
        # Book.selection would count the cells, and a whole sheet's are too many for Excel's Count.
        chosen = self._book.app.impl.selection
        if chosen is None:
            return []
        areas = [self._book.sheets.active.range(part) for part in chosen.address.split(",")]
        if len(areas) == 1 and areas[0].shape == (1, 1):
            areas = [_region_around(areas[0])]
        return [(area.row, area.column, _cells(_used_part(area))) for area in areas]

    def hidden(self, sheet: str, first: str, count: str) -> list[bool]:
        rows = range(int(first), int(first) + int(count))
        visible = set(_visible(self._book.sheets[sheet], rows))
        return [row not in visible for row in rows]

    def sheets(self, count: str) -> list[tuple[str, Cells]]:
        heads = [(sheet.name, sheet.range(f"1:{count}")) for sheet in self._book.sheets]
        return [(name, _cells(_used_part(head))) for name, head in heads]

    def sheet(self, name: str) -> list[list[Any]]:
        return _cells(_used_part(self._book.sheets[name].cells))

    def names(self) -> list[tuple[str, str]]:
        sheets = [(name, "") for name in self._book.sheet_names]
        return sheets + [(each.name, each.refers_to) for each in self._book.names]

    def formulas(self, *texts: str) -> list[tuple[str, str]]:
        self._formulas = list(formulas_with(texts, self._book))
        return [(each.place, each.text) for each in self._formulas]

    def folders(self) -> list[str]:
        return [self._book.name, "", ""]

    def define(self, name: str, sheet: str, address: str) -> None:
        self._book.sheets[sheet].range(address).name = name

    def set_formulas(self, *texts: str) -> str:
        changes = zip(self._formulas, texts, strict=True)
        return " ".join([_problem(each.change, text) for each, text in changes if text]).strip()

    def rename_sheet(self, old: str, new: str) -> str:
        return _problem(setattr, self._book.sheets[old], "name", new)

    def delete_sheets(self, *names: str) -> str:
        return " ".join([_problem(self._book.sheets[name].delete) for name in names]).strip()

    def delete_names(self, *names: str) -> None:
        for name in names:
            self._book.names[name].delete()

    def save_copy(self, folder: str) -> str:
        path = str(Path(folder, self._book.name))
        shutil.copyfile(self._book.fullname, path)  # as it was last saved: a Mac has no SaveCopyAs
        return path

    def open(self, path: str) -> None:
        self._book.app.books.open(path)

    def unlock_addin(self) -> str:
        return ""  # a terminal has none

    def inform(self, text: str) -> None:
        click.echo(text)

    def confirm(self, question: str) -> bool:
        return click.confirm(question, default=None)

    def ask(self, question: str) -> str:
        return str(click.prompt(question, default="", show_default=False))

    def pick(self, question: str, *items: str) -> list[bool]:
        numbers = _list(question, items)
        while (typed := click.prompt(_("Type its number"), default="1").strip()) not in numbers:
            pass
        return [number == typed for number in numbers]

    def choose(self, question: str, *items: str) -> list[bool]:
        numbers = _list(question, items)
        while True:
            typed = self.ask(_("Type their numbers, separated by spaces")).replace(",", " ").split()
            if set(typed) <= set(numbers):
                return [number in typed for number in numbers]

    def progress(self, text: str) -> bool:
        self._shows_progress = True
        self._book.app.status_bar = text
        return True

    def insert(self, path: str, after: str) -> str:
        if Path(self._book.name).suffix.lower() not in _WORKBOOKS:
            after = self.active()
            self._book = _new_book_of(self._book.sheets.active)
        report = self._book.app.books.open(path)
        try:
            first = report.sheet_names[0]
            hidden = [sheet.name for sheet in report.sheets if not sheet.visible]
            for name in hidden:  # Excel copies only the sheets that it can select
                report.sheets[name].visible = True
            if problem := _problem(_copy_sheets, report, self._book, after):
                return problem
        finally:
            report.close()
        self._book.sheets[first].activate()
        self._book.sheets[first].select()
        for name in hidden:
            self._book.sheets[name].visible = False
        return ""


def _problem(action: Callable[..., object], *arguments: object) -> str:
    try:
        action(*arguments)
    except Exception as error:  # COM and Apple events each have their own
        return str(error)
    return ""


def _list(question: str, items: Sequence[str]) -> list[str]:
    """Print the items, and return their numbers."""
    numbers = [str(number) for number in range(1, len(items) + 1)]
    click.echo("\n".join([question, *map("{:>4}  {}".format, numbers, items)]))
    return numbers


def _visible(sheet: Any, rows: range) -> list[int]:
    areas = sheet.range(f"{rows[0]}:{rows[-1]}").get_special_cells("visible")
    if len(areas) > _MOST_AREAS:
        half = len(rows) // 2
        return _visible(sheet, rows[:half]) + _visible(sheet, rows[half:])
    return [area.row + offset for area in areas for offset in range(area.shape[0])]


def _new_book_of(sheet: Any) -> Any:
    book = sheet.book.app.books.add()
    blanks = list(book.sheets)
    copy = sheet.copy(after=blanks[-1])
    for blank in blanks:
        blank.delete()
    copy.name = sheet.name
    return book


def _region_around(cell: Any) -> Any:
    """A table's row of totals is no observation."""
    table = cell.table
    if table is None:
        return cell.current_region
    return table.range.resize(table.range.shape[0] - bool(table.show_totals))


def _used_part(area: Any) -> Any:
    last = area.sheet.used_range.last_cell
    rows = min(area.shape[0], last.row - area.row + 1)
    columns = min(area.shape[1], last.column - area.column + 1)
    return area.resize(max(rows, 1), max(columns, 1))


def _cells(area: Any) -> list[list[Any]]:
    """Value rounds currency and Value2 hides dates, so each gives its part."""
    rows = area.options(ndim=2).value
    if sys.platform == "darwin":  # Apple events give no value for an error cell, only its text
        exact, shown = area.api.value2.get(), area.api.string_value.get()
    else:
        exact = shown = plain(area.api.Value2)
    layers = (_flat(exact), _flat(shown))
    return [[_cell(value, *map(next, layers)) for value in row] for row in rows]


def _cell(value: Any, exact: Any, shown: Any) -> Any:
    if isinstance(shown, str) and (shown == "#N/A" or is_error(shown)):
        return shown
    return exact if isinstance(exact, float) and not hasattr(value, "year") else value


def _flat(values: Any) -> Iterator[Any]:
    if isinstance(values, list):
        for value in values:
            yield from _flat(value)
    else:
        yield values


def _copy_sheets(report: Any, book: Any, after: str) -> None:
    """Copied charts can link to the report's file, until that link is turned home."""
    if sys.platform == "darwin":
        from appscript import k

        for sheet in report.sheets:
            sheet.api.copy_worksheet(after_=book.sheets[after].api)
            after = sheet.name
        kind = k.link_type_Excel_links
        links = book.api.link_sources(type=kind)
        for link in links if isinstance(links, list) else []:
            if link.endswith(report.name):
                book.api.change_link(name=link, new_name=book.fullname, type=kind)
    else:
        report.api.Sheets.Copy(After=book.sheets[after].api)
        for link in book.api.LinkSources(_EXCEL_LINKS) or ():
            if link.endswith(report.name):
                book.api.ChangeLink(link, book.api.FullName, _EXCEL_LINKS)
