"""For `--active`: finds the formulas of an xlwings Book's cells, defined names and charts."""

import sys
from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import Any, NamedTuple


class Formula(NamedTuple):
    place: str
    text: str
    change: Callable[[str], None]


def formulas_with(texts: Collection[str], book: Any) -> Iterator[Formula]:
    """Those that hold one of the texts, but for any on the sheets of those names."""

    def is_wanted(formula: str) -> bool:
        return formula.startswith("=") and any(text in formula for text in texts)

    found = [_held_by(name, "refers_to", name.name) for name in book.names]
    for sheet in (each for each in book.sheets if each.name not in texts):
        found += _in_cells(sheet, is_wanted)
        for chart in sheet.charts:
            found += (_of_series(each.api, f"{sheet.name}!{chart.name}") for each in chart.series)
    return (each for each in found if is_wanted(each.text))


def _in_cells(sheet: Any, is_wanted: Callable[[str], bool]) -> Iterator[Formula]:
    used, arrays = sheet.used_range, set()
    rows = used.formula
    for row, texts in enumerate([[rows]] if isinstance(rows, str) else rows, used.row):
        for column in (c for c, text in enumerate(texts, used.column) if is_wanted(text)):
            cell = sheet.range((row, column))
            place = f"{sheet.name}!{cell.address.replace('$', '')}"
            if not cell.has_array:
                # formula2 keeps a formula spilling. Excel 2016 and 2019 have neither.
                yield _held_by(cell, "formula2" if hasattr(cell, "formula2") else "formula", place)
            elif (address := _array_around(cell.api)) not in arrays:
                arrays.add(address)
                yield _held_by(sheet.range(address), "formula_array", place)


def _held_by(owner: Any, attribute: str, place: str) -> Formula:
    return Formula(place, getattr(owner, attribute), partial(setattr, owner, attribute))


def _array_around(cell: Any) -> Any:
    return (
        cell.current_array.get_address() if sys.platform == "darwin" else cell.CurrentArray.Address
    )


def _of_series(series: Any, place: str) -> Formula:
    if sys.platform == "darwin":
        return Formula(place, series.formula.get(), series.formula.set)
    return _held_by(series, "Formula", place)
