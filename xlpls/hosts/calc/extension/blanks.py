"""Tells a blank cell from FALSE in a formula's arguments.

Calc passes both as 0. An argument that is declared as an array would tell them apart, but could not
be left out. Nor does Calc say which cell is calling, so the document's formulas are searched.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from com.sun.star.sheet.CellFlags import FORMULA
from com.sun.star.table.CellContentType import EMPTY
from com.sun.star.uno import Exception as UnoError

_TOKEN = re.compile(r""""[^"]*"|'[^']*'|[^"'(){};]+|.""")


def blank_or_not(document: Any, name: str, position: int, first_range: Any) -> set[bool]:
    """For the calls of this formula that may be the caller: is that argument a blank cell?"""
    found = set()
    for sheet in document.getSheets():
        for arguments in _calls(sheet, name):
            written = arguments[position] if position < len(arguments) else ""
            data = _referred(document, sheet, arguments[0])
            if not written or (data and data.AbsoluteName != first_range.AbsoluteName):
                continue
            cells = _referred(document, sheet, written)
            found.add(cells is not None and cells[0, 0].getType() == EMPTY)
    return found


def _calls(sheet: Any, name: str) -> Iterator[list[str]]:
    """The arguments, as they are written, of each call on the sheet."""
    blocks = sheet.queryContentCells(FORMULA)
    for text in {text for block in blocks for row in block.getFormulaArray() for text in row}:
        for call in re.finditer(rf"\b{name}\(", text, re.IGNORECASE):
            yield _arguments(text[call.end() :])


def _arguments(text: str) -> list[str]:
    arguments, depth = [""], 0
    for token in _TOKEN.findall(text):
        if depth == 0 and token == ")":
            break
        if depth == 0 and token == ";":
            arguments.append("")
            continue
        depth += {"(": 1, "{": 1, ")": -1, "}": -1}.get(token, 0)
        arguments[-1] += token
    return [argument.strip() for argument in arguments]


def _referred(document: Any, sheet: Any, text: str) -> Any:
    """The cells that a reference or a defined name stands for. None for any other expression."""
    for names in (sheet.NamedRanges, document.NamedRanges):
        if names.hasByName(text):
            return names.getByName(text).getReferredCells()
    with suppress(UnoError):
        if "." in text:
            return document.getSheets().getCellRangesByName(text)[0]
        return sheet.getCellRangeByName(text)
    return None
