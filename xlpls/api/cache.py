"""Lets a sheet's formulas share one parse, one fit and one validation. Keyed on content."""

from collections.abc import Hashable

import numpy as np
from cachetools import LRUCache

from xlpls.catalogue.analysis import Memo
from xlpls.cells import Cells
from xlpls.reading.frame import Range

# What a cell costs as a Python object, in its row, and once parsed.
BYTES_PER_CELL = 56


class Cache:
    def __init__(self, most_bytes: float) -> None:
        self._ranges: LRUCache[Hashable, Range] = LRUCache(most_bytes / 2, _range_bytes)
        self._memos: LRUCache[Hashable, tuple[Memo, int]] = LRUCache(most_bytes / 2, lambda e: e[1])

    def range(self, cells: Cells) -> Range:
        """The range with these very cells that was seen before, or else a new one."""
        # A few rows find the candidate. Comparing all cells is then quicker than hashing them.
        key = len(cells), repr([row[:20] for row in cells[:: len(cells) // 4 + 1]])
        known = self._ranges.get(key)
        if known is not None and known.cells == list(cells):
            return known
        found = Range(cells)
        found.cells = [row[:] for row in cells]  # the caller may go on to edit its own
        if _range_bytes(found) <= self._ranges.maxsize:
            self._ranges[key] = found
        return found

    def memo(self, key: Hashable) -> Memo:
        return self._memos.get(key, ({}, 0))[0]

    def keep(self, key: Hashable, memo: Memo) -> None:
        """Store the memo, or note that it has grown."""
        size = _bytes((key, memo), set())
        self._memos.pop(key, None)
        if size <= self._memos.maxsize:
            self._memos[key] = memo, size


def _range_bytes(held: Range) -> int:
    return 2000 + BYTES_PER_CELL * len(held.cells) * (1 + len(held.cells[0]))


def _bytes(thing: object, seen: set[int]) -> int:
    """Roughly the memory that `thing` keeps alive."""
    if id(thing) in seen:
        return 0
    seen.add(id(thing))
    if isinstance(thing, np.ndarray):
        return thing.nbytes if thing.base is None else _bytes(thing.base, seen)
    if isinstance(thing, Range):
        return _range_bytes(thing)
    if isinstance(thing, dict):
        thing = list(thing.values())
    if isinstance(thing, list | tuple):
        plain = len(thing) > 50 and isinstance(thing[0], str | int | float)
        return 64 * len(thing) + (0 if plain else sum(_bytes(part, seen) for part in thing))
    return _bytes(vars(thing), seen) if hasattr(type(thing), "__dataclass_fields__") else 0
