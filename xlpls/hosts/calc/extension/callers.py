"""Reads how a formula's arguments were written, which Calc does not tell an add-in.

It passes a blank cell, FALSE and 0 alike as 0, and TRUE as 1. An argument that is declared as an
array would tell them apart, but could not be left out. Nor does Calc say which cell is calling, so
the document's formulas are searched.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto
from typing import Any

from com.sun.star.sheet.CellFlags import FORMULA
from com.sun.star.table.CellContentType import EMPTY
from com.sun.star.uno import Exception as UnoError

_TOKEN = re.compile(r""""[^"]*"|'[^']*'|[^"'(){};]+|.""")


class Written(Enum):
    BLANK = auto()  # a reference to a blank cell
    LOGICAL = auto()  # TRUE or FALSE
    NUMBER = auto()  # or a reference to a cell that holds one
    EXPRESSION = auto()


def ways_written(
    document: Any, name: str, position: int, value: float, first_range: Any
) -> set[Written]:
    """How that argument is written in each call of this formula that may be the caller."""
    found = set()
    for sheet in document.getSheets():
        for arguments in _calls(sheet, name):
            text = arguments[position] if position < len(arguments) else ""
            data = _referred(document, sheet, arguments[0])
            if text and not (data and data.AbsoluteName != first_range.AbsoluteName):
                way, number = _read(text, _referred(document, sheet, text))
                if number in (value, None):
                    found.add(way)
    return found


def is_one_call(formula: str, name: str) -> bool:
    """Whether a cell's formula is a call of this function, with nothing around it."""
    call = re.fullmatch(rf"=(?:[\w.]+\.)?{name}\((.*)\)", formula, re.IGNORECASE | re.DOTALL)
    return call is not None and ";".join(_arguments(call[1])) == call[1]


def without_alias(text: str) -> str:
    """A function's name, or a call of it, with the true name for one that the wizard also lists."""
    return re.sub(r"^([=\w.]+)_ALIAS\d", r"\1", text, flags=re.IGNORECASE)


def _read(text: str, cells: Any) -> tuple[Written, float | None]:
    if cells is not None:
        cell = cells[0, 0]
        return Written.BLANK if cell.getType() == EMPTY else Written.NUMBER, cell.getValue()
    if (word := text.removesuffix("()")) in ("FALSE", "TRUE"):
        return Written.LOGICAL, word == "TRUE"
    return (Written.NUMBER, float(text)) if text.isdecimal() else (Written.EXPRESSION, None)


def _calls(sheet: Any, name: str) -> Iterator[list[str]]:
    """The arguments, as they are written, of each call on the sheet."""
    blocks = sheet.queryContentCells(FORMULA)
    for text in {text for block in blocks for row in block.getFormulaArray() for text in row}:
        for call in re.finditer(rf"\b{name}\(", text, re.IGNORECASE):
            yield [each.strip() for each in _arguments(text[call.end() :])]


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
    return arguments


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
