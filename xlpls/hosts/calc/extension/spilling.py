"""Gives a formula the cells that its table needs, as Excel 365 does.

Calc fixes a formula's size when it is entered: one cell for Enter or the wizard's OK, and two if
it failed at first. Neither shows more than a table's corner. So after a calculation, such formulas
are entered again at their full size, if the cells are empty.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import unohelper
from com.sun.star.awt import XCallback
from com.sun.star.frame.InfobarType import WARNING
from com.sun.star.sheet.CellFlags import FORMULA
from com.sun.star.uno import Exception as UnoError

from .callers import is_one_call, without_alias
from .cells import short_address
from .link import INSTALLATION

_INFOBAR = "xlpls"


class Spiller(unohelper.Base, XCallback):  # type: ignore[misc]
    def __init__(self, context: Any) -> None:
        self._later = context.getServiceManager().createInstance("com.sun.star.awt.AsyncCallback")
        self._calculated: dict[Any, set[str]] = {}  # the functions of each document
        self._last_size = 1, 1
        self._is_busy = False

    def note(self, document: Any, name: str, rows: int, columns: int) -> None:
        """A formula has a result. No cell may change until the calculation is over."""
        self._last_size = rows, columns
        if not self._is_busy and self._last_size != (1, 1):
            if not self._calculated:
                self._later.addCallback(self, None)
            self._calculated.setdefault(document, set()).add(name)

    def notify(self, _data: Any) -> None:
        calculated, self._calculated, self._is_busy = self._calculated, {}, True
        try:
            for document, names in calculated.items():
                with suppress(UnoError):  # it has been closed, or can't be changed
                    for cells in list(_cramped(document, names)):
                        self._spill(document, cells)
        finally:
            self._is_busy = False

    def _spill(self, document: Any, cells: Any) -> None:
        formula, is_array = _formula(cells), bool(cells.getArrayFormula())
        with _as_part_of_the_last_edit(document):
            # Only by calculating it alone can its size be told from other formulas'.
            self._last_size = own = 1, cells.getColumns().getCount()
            (cells.setArrayFormula if is_array else cells[0, 0].setFormula)(formula)
            cells.getDataArray()
            rows, columns = self._last_size
            if (rows, columns) == own:
                return
            wanted = cells.getSpreadsheet().createCursorByRange(cells)
            wanted.collapseToSize(columns, rows)
            if _count(wanted.queryEmptyCells()) < rows * columns - own[1]:
                place = short_address(cells[0, 0])
                _tell(
                    document,
                    INSTALLATION["no_room"].format(place=place, rows=rows, columns=columns),
                )
                return
            cells.clearContents(FORMULA)
            wanted.setArrayFormula(without_alias(formula))
            _tell(document, "")


def _cramped(document: Any, names: set[str]) -> Iterator[Any]:
    """The calls that have one cell, or two and no longer fail.

    Only the last row of a block of formulas can have room below, which spares reading the rest.
    """
    if document.isReadonly():
        return
    for sheet in (each for each in document.getSheets() if not each.isProtected()):
        for block in sheet.queryContentCells(FORMULA):
            last_row = block[-1:, :]
            for column, text in enumerate(last_row.getFormulaArray()[0]):
                if any(is_one_call(_unbraced(text), name) for name in names):
                    cells = sheet.createCursorByRange(last_row[0, column])
                    if text.startswith("{"):
                        cells.collapseToCurrentArray()
                    size = cells.getRows().getCount(), cells.getColumns().getCount()
                    is_first = cells[0, 0].getCellAddress() == last_row[0, column].getCellAddress()
                    if size == (1, 1) or (
                        size == (1, 2) and is_first and not cells[0, 0].getError()
                    ):
                        yield cells


def _formula(cells: Any) -> str:
    return _unbraced(cells[0, 0].getFormula())


def _unbraced(formula: str) -> str:
    return formula[1:-1] if formula.startswith("{") else formula


def _count(ranges: Any) -> int:
    blocks = ranges.getRangeAddresses()
    return sum((b.EndRow - b.StartRow + 1) * (b.EndColumn - b.StartColumn + 1) for b in blocks)


@contextmanager
def _as_part_of_the_last_edit(document: Any) -> Iterator[None]:
    """Or Undo would bring back the small formula, which would spill again."""
    undo = document.getUndoManager()
    enter, leave = undo.enterHiddenUndoContext, undo.leaveUndoContext
    if not undo.isUndoPossible():
        enter, leave = undo.lock, undo.unlock
    enter()
    try:
        yield
    finally:
        leave()


def _tell(document: Any, text: str) -> None:
    """In a bar above the sheet. With no text the bar goes."""
    if window := document.getCurrentController():
        if window.hasInfobar(_INFOBAR):
            window.removeInfobar(_INFOBAR)
        if text:
            window.appendInfobar(_INFOBAR, "xlpls", text, WARNING, (), True)
