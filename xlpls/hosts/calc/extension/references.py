"""Finds the formulas of a document's cells, defined names and charts, to change them."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import Any, NamedTuple

from com.sun.star.sheet.CellFlags import FORMULA

from .cells import short_address
from .charts import sequence_like, sequences


class Formula(NamedTuple):
    place: str
    text: str
    change: Callable[[str], bool]  # which says whether Calc allowed it


def formulas_with(texts: Collection[str], document: Any) -> Iterator[Formula]:
    """Those that hold one of the texts, but for any on the sheets of those names."""

    def is_wanted(formula: str) -> bool:
        return any(text in formula for text in texts)

    sheets = [sheet for sheet in document.getSheets() if sheet.getName() not in texts]
    for owner in (document, *sheets):
        for name in owner.NamedRanges:
            if is_wanted(text := name.getContent()):
                yield Formula(name.getName(), text, partial(_change_name, name))
    for sheet in sheets:
        yield from _in_cells(sheet, is_wanted)
        for chart in sheet.getCharts():
            found = _in_chart(chart.getEmbeddedObject(), document)
            place = f"{sheet.getName()}!{chart.getName()}"
            yield from (Formula(place, text, change) for text, change in found if is_wanted(text))


def _in_cells(sheet: Any, is_wanted: Callable[[str], bool]) -> Iterator[Formula]:
    in_arrays: set[tuple[int, int]] = set()
    for block in sheet.queryContentCells(FORMULA):
        at = block.getRangeAddress()
        for row, texts in enumerate(block.getFormulaArray(), at.StartRow):
            for column, text in enumerate(texts, at.StartColumn):
                if (row, column) in in_arrays or not is_wanted(text):
                    continue
                cells = sheet.getCellByPosition(column, row)
                place = short_address(cells)
                if text.startswith("{"):
                    cells = sheet.createCursorByRange(cells)
                    cells.collapseToCurrentArray()
                    in_arrays |= _positions(cells.getRangeAddress())
                yield Formula(place, text, partial(_change_cells, cells))


def _positions(at: Any) -> set[tuple[int, int]]:
    columns = range(at.StartColumn, at.EndColumn + 1)
    return {(row, column) for row in range(at.StartRow, at.EndRow + 1) for column in columns}


def _in_chart(chart: Any, document: Any) -> Iterator[tuple[str, Callable[[str], bool]]]:
    if not chart.hasInternalDataProvider():
        for sequence, replace in sequences(chart.getFirstDiagram()):
            change = partial(_change_sequence, document, sequence, replace)
            yield sequence.getSourceRangeRepresentation(), change


def _change_name(name: Any, text: str) -> bool:
    name.setContent(text)
    return True


def _change_cells(cells: Any, text: str) -> bool:
    if cells.getSpreadsheet().isProtected() and cells.CellProtection.IsLocked:
        return False
    if text.startswith("{"):
        cells.setArrayFormula(text[1:-1])
    else:
        cells.setFormula(text)
    return True


def _change_sequence(document: Any, sequence: Any, write: Callable[[Any], None], text: str) -> bool:
    provider = document.createInstance("com.sun.star.chart2.data.DataProvider")
    write(sequence_like(sequence, provider, text))
    return True
