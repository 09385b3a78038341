"""How a macro talks to its host, so that it is written once for them all.

A macro is a generator. It yields a request, a verb followed by texts, and is sent the host's reply:

    active               the name of the active sheet
    selection            [first row, first column, cells] for each selected area, trimmed to the
                         cells in use. One selected cell stands for the region around it
    hidden SHEET FIRST COUNT
                         for each of these rows, whether it is hidden
    sheets COUNT         [name, its first rows] for each sheet, in order
    sheet NAME           the cells of that sheet, from A1
    names                [name, ""] for each sheet, and [name, its reference] for each defined name
    folders              [the workbook's file name, its folder, the default folder]
    confirm TEXT         True or False, which is the default
    ask TEXT             the text typed
    pick TEXT ITEM...    for each item, whether it was picked; one at most
    choose TEXT ITEM...  the same, for any number of items
    progress TEXT        show it in the status bar; True
    insert PATH          add that workbook's sheets; "" or what went wrong. If the open file is one
                         such as CSV, where saving would write one of them over the data, they go
                         with a copy of the active sheet into a new workbook
    define NAME SHEET RANGE
                         give these cells that name
    delete_sheets NAME...
                         "" or what went wrong
    delete_names NAME...
    save_copy FOLDER     save a copy of the workbook there; its path
    open PATH            open that workbook

A question or progress that the user cancels is answered with None.
"""

from collections.abc import Generator
from concurrent.futures import CancelledError
from typing import Any, TypeAlias, TypeVar

T = TypeVar("T")
Request: TypeAlias = list[str]
Steps: TypeAlias = Generator[Request, Any, T]
Dialogue: TypeAlias = Steps[object]


def answer(*request: str) -> Steps[Any]:
    """The user's answer to a question. Without one, the macro ends."""
    reply = yield list(request)
    if reply is None:
        raise CancelledError
    return reply


def cancellable(steps: Steps[T]) -> Steps[T | None]:
    try:
        return (yield from steps)
    except CancelledError:
        return None
