"""What the macros read from the current document, and the sheets they add to it or delete."""

from pathlib import Path
from typing import Any

import uno
from com.sun.star.uno import Exception as UnoError

from .cells import Rows, cells_of, trimmed
from .copying import copy_report, properties
from .references import Formula, formulas_with

# How the names begin of Calc's filters for files that keep every sheet.
_WORKBOOK_FILTERS = ("calc8", "Calc MS Excel", "Calc Office", "MS Excel 97", "OpenDocument")


class Workbook:
    def __init__(self, context: Any) -> None:
        self._desktop = context.getByName("/singletons/com.sun.star.frame.theDesktop")
        self._paths = context.getByName("/singletons/com.sun.star.util.thePathSettings")
        self._context = context
        self._document = self._desktop.getCurrentComponent()
        self._view = self._document.getCurrentController()
        self._status_bar = self._view.getFrame().createStatusIndicator()
        self._formulas: list[Formula] = []

    def window(self) -> Any:
        return self._view.getFrame().getContainerWindow()

    def active(self) -> str:
        return str(self._view.getActiveSheet().getName())

    def selection(self) -> list[tuple[int, int, Rows]]:
        chosen = self._view.getSelection()
        if chosen.supportsService("com.sun.star.sheet.SheetCell"):
            areas = [chosen.getSpreadsheet().createCursorByRange(chosen)]
            areas[0].collapseToCurrentRegion()
        elif chosen.supportsService("com.sun.star.sheet.SheetCellRange"):
            areas = [chosen]
        elif chosen.supportsService("com.sun.star.sheet.SheetCellRanges"):
            areas = _joined_over_filtered_rows(chosen)
        else:
            areas = []
        corners = [(area.getRangeAddress(), area) for area in trimmed(areas)]
        return [(at.StartRow + 1, at.StartColumn + 1, self._cells(area)) for at, area in corners]

    def hidden(self, sheet: str, first: str, count: str) -> list[bool]:
        rows = self._document.getSheets().getByName(sheet).getRows()
        return [not rows.getByIndex(int(first) - 1 + r).IsVisible for r in range(int(count))]

    def sheets(self, count: str) -> list[tuple[str, Rows]]:
        return [
            (sheet.getName(), self._cells(*trimmed([sheet[: int(count), :]])))
            for sheet in self._document.getSheets()
        ]

    def sheet(self, name: str) -> Rows:
        return self._cells(*trimmed([self._document.getSheets().getByName(name)]))

    def names(self) -> list[tuple[str, str]]:
        sheets = [(name, "") for name in self._document.getSheets().getElementNames()]
        return sheets + [(each.getName(), each.getContent()) for each in self._document.NamedRanges]

    def formulas(self, *texts: str) -> list[tuple[str, str]]:
        self._formulas = list(formulas_with(texts, self._document))
        return [(each.place, each.text) for each in self._formulas]

    def folders(self) -> list[str]:
        url = self._document.getURL()
        beside = Path(uno.fileUrlToSystemPath(url)).parent if url.startswith("file:") else ""
        return [self._document.getTitle(), str(beside), uno.fileUrlToSystemPath(self._paths.Work)]

    def progress(self, text: str) -> bool:
        self._status_bar.start(text, 0)
        return True

    def end_progress(self) -> None:
        self._status_bar.end()

    def insert(self, path: str, after: str) -> str:
        if not self._keeps_every_sheet():
            after = self.active()
            self._go_on_in_a_copy()
        if self._is_locked():
            return str(self._document.getTitle())
        sheets = self._document.getSheets()
        before = sheets.getElementNames()
        try:
            copy_report(self._context, path, self._document, before.index(after) + 1)
        except UnoError as error:
            for name in set(sheets.getElementNames()) - set(before):
                sheets.removeByName(name)
            return str(error)
        return ""

    def define(self, name: str, sheet: str, address: str) -> None:
        area = self._document.getSheets().getByName(sheet).getCellRangeByName(address)
        corner = area.getCellByPosition(0, 0).getCellAddress()
        names = self._document.NamedRanges
        if names.hasByName(name):
            names.getByName(name).setContent(area.AbsoluteName)
        else:
            names.addNewByName(name, area.AbsoluteName, corner, 0)

    def set_formulas(self, *texts: str) -> str:
        changes = zip(self._formulas, texts, strict=True)
        return ", ".join([each.place for each, text in changes if text and not each.change(text)])

    def rename_sheet(self, old: str, new: str) -> str:
        if self._is_locked():
            return str(self._document.getTitle())
        self._document.getSheets().getByName(old).setName(new)
        return ""

    def delete_sheets(self, *names: str) -> str:
        if self._is_locked():
            return str(self._document.getTitle())
        for name in names:
            self._document.getSheets().removeByName(name)
        # Calc cannot undo an import, so undoing the rest would leave two half reports.
        self._document.getUndoManager().clear()
        return ""

    def delete_names(self, *names: str) -> None:
        for name in names:
            self._document.NamedRanges.removeByName(name)

    def save_copy(self, folder: str) -> str:
        path = str(Path(folder, "copy.xlsx"))
        settings = properties(FilterName="Calc MS Excel 2007 XML")
        self._document.storeToURL(uno.systemPathToFileUrl(path), settings)
        return path

    def open(self, path: str) -> None:
        self._desktop.loadComponentFromURL(uno.systemPathToFileUrl(path), "_blank", 0, ())

    def unlock_addin(self) -> str:
        return str(Path(__file__).parents[2])

    def _is_locked(self) -> bool:
        """Changes made from here would pay no heed to that."""
        return bool(self._document.isProtected() or self._document.isReadonly())

    def _keeps_every_sheet(self) -> bool:
        settings = {each.Name: each.Value for each in self._document.getArgs()}
        return str(settings.get("FilterName", "calc8")).startswith(_WORKBOOK_FILTERS)

    def _go_on_in_a_copy(self) -> None:
        """Makes a new document of the active sheet."""
        copy = self._desktop.loadComponentFromURL("private:factory/scalc", "_blank", 0, ())
        sheets, name = copy.getSheets(), self._view.getActiveSheet().getName()
        sheets[0].setName(f"{name}_")  # the blank sheet might have that very name
        sheets.importSheet(self._document, name, 0)
        for blank in sheets.getElementNames()[1:]:
            sheets.removeByName(blank)
        self._document, self._view = copy, copy.getCurrentController()

    def _cells(self, area: Any) -> Rows:
        return cells_of(area, self._document)


def _joined_over_filtered_rows(areas: Any) -> list[Any]:
    """Calc reports a selection in pieces wherever a filter hides rows of it."""
    blocks = sorted(areas.getRangeAddresses(), key=lambda b: (b.StartColumn, b.StartRow))
    sheet, joined = areas.getByIndex(0).getSpreadsheet(), blocks[:1]
    for block in blocks[1:]:
        last = joined[-1]
        if (block.StartColumn, block.EndColumn) == (last.StartColumn, last.EndColumn) and not (
            sheet[last.EndRow + 1 : block.StartRow, :].queryVisibleCells().getCount()
        ):
            last.EndRow = block.EndRow
        else:
            joined.append(block)
    return [sheet[b.StartRow : b.EndRow + 1, b.StartColumn : b.EndColumn + 1] for b in joined]
