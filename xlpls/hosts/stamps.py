"""Lets a range cross from the host to Python once, however many formulas take it.

With its arguments a host sends each range's place: its first cell, a space, and rows x columns.
It leaves out the cells of a place that an earlier argument has.

A place alone says nothing of what the cells hold now. So in a template one cell hands each input
over with XLPLS_STAMP, whenever anything changes, and gets a new stamp for it. The other formulas
start their options with that stamp, which makes the host calculate it before them. For those the
host first sends no cells at all, unless calculation is manual and the stamp may be out of date.

No formula has an argument for a template's second table. Its stamp follows the others as join=.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from secrets import token_hex
from typing import Any
from weakref import WeakValueDictionary

from xlpls.api.call import cached_range
from xlpls.cells import Cells
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.frame import Range
from xlpls.reading.joining import Joined
from xlpls.workbooks.templates.data_sheets import extent
from xlpls.workbooks.templates.workings import receipt

_STAMPS = re.compile(r"(?:stamp=\w+;)+(?:join=(\w+);)?")


class Stamps:
    def __init__(self) -> None:
        # The cache decides how long a range is kept.
        self._ranges: WeakValueDictionary[tuple[str, str], Range] = WeakValueDictionary()
        # The formulas share their fits only if they get the very same table.
        self._joined = lru_cache(maxsize=4)(Joined)

    def issue(self, place: str, cells: Cells) -> str:
        """Keep the cells up to the last filled row and column. Returns their stamp and size."""
        rows, columns = (max(size, 1) for size in extent(cells))
        stamp = token_hex(4)
        filled_place = f"{place.rpartition(' ')[0]} {rows}x{columns}"
        self._ranges[filled_place, stamp] = cached_range([row[:columns] for row in cells[:rows]])
        return receipt(stamp, rows, columns)

    def complete(self, places: Sequence[str], arguments: Sequence[Any]) -> list[Any] | None:
        """The arguments with the cells that were left out, or None if the host must send them."""
        given, stamps, second = list(arguments), [], None
        if given and isinstance(given[-1], str) and (prefix := _STAMPS.match(given[-1])):
            given[-1], stamps = given[-1][prefix.end() :], re.findall(r"=(\w+)", prefix[0])
            second = prefix[1]
        for i, place in enumerate(places):
            if place and given[i] is None:
                kept = [self._ranges.get((place, stamp)) for stamp in stamps]
                found = [each for each in (given[places.index(place)], *kept) if each is not None]
                if not found:
                    return None
                given[i] = found[0]
        if second:
            table = self._with_second(given[0], second)
            return [
                table if at == places[0] else each for at, each in zip(places, given, strict=True)
            ]
        return given

    def _with_second(self, data: Range | Cells, stamp: str) -> Range:
        second = next((kept for (_at, its), kept in self._ranges.items() if its == stamp), None)
        if second is None:
            raise InputError(_("The second table must be read again. Edit any cell of the data."))
        return self._joined(data if isinstance(data, Range) else cached_range(data), second)
