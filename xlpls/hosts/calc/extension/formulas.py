"""From a formula's arguments to its table. xlpls/hosts/stamps.py explains places and stamps."""

from typing import Any

from .blanks import blank_or_not
from .cells import cells_of, shown, trimmed, used_part
from .link import INSTALLATION, NoPythonError, Worker

# Calc passes a reference to one blank cell as 0, which for these arguments can mean nothing else.
_NEVER_ZERO = ("ncomp", "options", "scale_labels")


def calculate(worker: Worker, name: str, document: Any, *arguments: Any) -> Any:
    names = INSTALLATION["formulas"][name]
    given = zip(names, arguments, strict=True)
    values = [None if key in _NEVER_ZERO and value == 0 else value for key, value in given]
    if "standardize" in names and values[position := names.index("standardize")] == 0:
        blank = blank_or_not(document, name, position, arguments[0])
        if blank == {True, False}:
            return shown(INSTALLATION["blank_or_false"])
        if blank == {True}:
            values[position] = None
    if name == "XLPLS_STAMP":
        values[0] = used_part(values[0])
    try:
        return shown(_answer(worker, name, document, values))
    except NoPythonError as error:
        return shown(str(error))


def _answer(worker: Worker, name: str, document: Any, values: list[Any]) -> Any:
    ranges = {i: each for i, each in enumerate(values) if hasattr(each, "getDataArray")}
    areas = dict(zip(ranges, trimmed(list(ranges.values())), strict=True))
    places = [_place(areas[i], document) if i in areas else "" for i in range(len(values))]
    values = [None if place else value for place, value in zip(places, values, strict=True)]

    # While F9 recalculates, Calc counts as automatic.
    stamped = isinstance(values[-1], str) and values[-1].startswith("stamp=")
    if stamped and document.isAutomaticCalculationEnabled():
        answer = worker.call("formula", name, places, *values)
        if answer is not None:
            return answer
    for i, area in areas.items():
        if places.index(places[i]) == i:
            values[i] = cells_of(area, document)
    return worker.call("formula", name, places, *values)


def _place(area: Any, document: Any) -> str:
    corner = area.getCellByPosition(0, 0).AbsoluteName
    rows, columns = area.getRows().getCount(), area.getColumns().getCount()
    return f"{document.RuntimeUID} {corner} {rows}x{columns}"
