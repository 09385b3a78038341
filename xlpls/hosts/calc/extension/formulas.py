"""From a formula's arguments to its table. xlpls/hosts/stamps.py explains places and stamps."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from .callers import Written, ways_written, without_alias
from .cells import cells_of, shown, trimmed, used_part
from .link import INSTALLATION, NoPythonError, Worker
from .spilling import Spiller

# A blank cell comes as 0, which none of these arguments can be.
_NEVER_ZERO = ("ncomp", "options", "scale_labels")


class UnclearError(Exception):
    """An argument may not mean what Calc has made of it."""


def calculate(worker: Worker, spiller: Spiller, name: str, document: Any, *arguments: Any) -> Any:
    try:
        values = [_meant(document, name, arguments, i) for i in range(len(arguments))]
        if name == "XLPLS_STAMP":
            values[0] = used_part(values[0])
        table = shown(_answer(worker, without_alias(name), document, values))
    except (NoPythonError, UnclearError) as error:
        table = shown(str(error))
    if not _is_of_template(arguments):
        spiller.note(document, name, len(table), len(table[0]))
    return table


def _meant(document: Any, name: str, arguments: Sequence[Any], position: int) -> Any:
    """The argument as its author meant it, with None for a blank cell."""
    key, value = INSTALLATION["formulas"][name][position], arguments[position]
    ways = partial(ways_written, document, name, position, value, arguments[0])
    if key == "standardize" and value == 0 and Written.BLANK in (found := ways()):
        if len(found) > 1:
            raise UnclearError(INSTALLATION["blank_or_false"])
        return None
    if key not in _NEVER_ZERO or value not in (0, 1):
        return value
    found = set() if _is_of_template(arguments) else ways()
    if Written.LOGICAL in found:
        raise UnclearError(INSTALLATION["misplaced_logical"].format(argument=key))
    return value if value or found == {Written.NUMBER} else None


def _is_of_template(arguments: Sequence[Any]) -> bool:
    return isinstance(arguments[-1], str) and arguments[-1].startswith("stamp=")


def _answer(worker: Worker, name: str, document: Any, values: list[Any]) -> Any:
    ranges = {i: each for i, each in enumerate(values) if hasattr(each, "getDataArray")}
    areas = dict(zip(ranges, trimmed(list(ranges.values())), strict=True))
    places = [_place(areas[i], document) if i in areas else "" for i in range(len(values))]
    values = [None if place else value for place, value in zip(places, values, strict=True)]

    # While F9 recalculates, Calc counts as automatic.
    if _is_of_template(values) and document.isAutomaticCalculationEnabled():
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
