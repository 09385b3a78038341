"""`xlpls pca --active`: the macro, run from a terminal on the workbook that is open in Excel."""

import atexit
import sys
from collections.abc import Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

import typer

from xlpls.analyses.index import REPORTS
from xlpls.cells import is_error
from xlpls.errors import InputError
from xlpls.hosts.dialogue import cancellable
from xlpls.hosts.excel.values import plain
from xlpls.hosts.macros.analysing import analyse
from xlpls.language import _
from xlpls.reading.frame import Range
from xlpls.workbooks.setup.job import Origin

# Excel for Mac opens files only inside its sandbox without asking.
_MAC_SANDBOX = Path.home() / "Library/Containers/com.microsoft.Excel/Data"
# Files that keep every sheet. A workbook that was never saved has no suffix.
_WORKBOOKS = ("", ".xlsx", ".xlsm", ".xlsb", ".xltx", ".xltm", ".ods")
_EXCEL_LINKS = 1


def run(
    analysis: str, options: dict[str, Any], files: Mapping[str, Range], origin: Origin
) -> list[str]:
    """Add the report to the active workbook, with inputs from any `files`."""
    scratch = _MAC_SANDBOX if _MAC_SANDBOX.is_dir() else None
    dialogue = cancellable(analyse(REPORTS[analysis], options, files, origin, scratch))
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


class ActiveBook:
    """Answers the requests of an analysis, which dialogue.py lists, from an xlwings Book."""

    def __init__(self, book: Any) -> None:
        self._book = book
        self._shows_progress = False

    def close(self) -> None:
        if self._shows_progress:
            self._book.app.status_bar = False

    def active(self) -> str:
        return str(self._book.sheets.active.name)

    def selection(self) -> list[tuple[int, int, list[list[Any]]]]:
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
        whole_rows = self._book.sheets[sheet].range(f"{rows[0]}:{rows[-1]}")
        areas = whole_rows.get_special_cells("visible")
        visible = {area.row + offset for area in areas for offset in range(area.shape[0])}
        return [row not in visible for row in rows]

    def sheets(self, count: str) -> list[tuple[str, list[list[Any]]]]:
        heads = [(sheet.name, sheet.range(f"1:{count}")) for sheet in self._book.sheets]
        return [(name, _cells(_used_part(head))) for name, head in heads]

    def sheet(self, name: str) -> list[list[Any]]:
        return _cells(_used_part(self._book.sheets[name].cells))

    def names(self) -> list[tuple[str, str]]:
        sheets = [(name, "") for name in self._book.sheet_names]
        return sheets + [(each.name, each.refers_to) for each in self._book.names]

    def folders(self) -> list[str]:
        return [self._book.name, "", ""]

    def define(self, name: str, sheet: str, address: str) -> None:
        self._book.sheets[sheet].range(address).name = name

    def confirm(self, question: str) -> bool:
        return typer.confirm(question, default=None)

    def ask(self, question: str) -> str:
        return str(typer.prompt(question, default="", show_default=False))

    def choose(self, question: str, *items: str) -> list[bool]:
        numbers = [str(number) for number in range(1, len(items) + 1)]
        typer.echo("\n".join([question, *map("{:>4}  {}".format, numbers, items)]))
        while True:
            typed = self.ask(_("Type their numbers, separated by spaces")).replace(",", " ").split()
            if set(typed) <= set(numbers):
                return [number in typed for number in numbers]

    def progress(self, text: str) -> bool:
        self._shows_progress = True
        self._book.app.status_bar = text
        return True

    def insert(self, path: str) -> str:
        if Path(self._book.name).suffix.lower() not in _WORKBOOKS:
            self._book = _new_book_of(self._book.sheets.active)
        report = self._book.app.books.open(path)
        try:
            _copy_sheets(report, self._book)
            first = report.sheet_names[0]
        except Exception as error:  # COM and Apple events each have their own
            return str(error)
        finally:
            report.close()
        self._book.sheets[first].activate()
        self._book.sheets[first].select()
        return ""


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


def _copy_sheets(report: Any, book: Any) -> None:
    """Copied charts can link to the report's file, until that link is turned home."""
    if sys.platform == "darwin":
        from appscript import k

        for sheet in report.sheets:
            sheet.api.copy_worksheet(after_=book.sheets[-1].api)
        kind = k.link_type_Excel_links
        links = book.api.link_sources(type=kind)
        for link in links if isinstance(links, list) else []:
            if link.endswith(report.name):
                book.api.change_link(name=link, new_name=book.fullname, type=kind)
    else:
        report.api.Sheets.Copy(After=book.sheets[-1].api)
        for link in book.api.LinkSources(_EXCEL_LINKS) or ():
            if link.endswith(report.name):
                book.api.ChangeLink(link, book.api.FullName, _EXCEL_LINKS)
