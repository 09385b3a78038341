"""What stands for a gap. -999 often does, and NA does not where it is North America."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from xlpls.cells import as_number, folded
from xlpls.core.arrays import Array, Mask
from xlpls.reading.grid import BLANK, NUMBER, TEXT, Grid, Kinds, Objects

_CODE = re.compile(r"[A-Z]{2}|EMEA|APAC|LATAM|APJ|MEA|ROW")
# Beside these, NA is "not applicable".
_VERDICTS = frozenset({"NO", "OK", "NG"})
_NINES = [99, 999, 9999, 99999, 999999, 99.9, 99.99, 999.9, 999.99, 9999.9, 999.25]
_USUAL_CODES = frozenset([*_NINES, *(-nines for nines in _NINES), -200, -1000, -32768])


def without_codes(grid: Grid, codes: Sequence[str]) -> Grid:
    """The grid with a blank for each text that the user has named as a gap."""
    keys = set(map(folded, codes))
    if not keys:
        return grid
    kinds, worded = grid.kinds.copy(), grid.kinds > NUMBER
    cells = grid.cells[worded].tolist()
    gaps = {cell for cell in set(cells) if folded(str(cell)) in keys}
    kinds[worded] = np.where([cell in gaps for cell in cells], BLANK, kinds[worded])
    return replace(grid, kinds=kinds)


def stated_codes(codes: Sequence[str]) -> list[float]:
    return [number for code in codes if (number := as_number(code)) is not None]


def guess_codes(values: Array, rows: Mask) -> Mask | None:
    """The cells in which loggers and statistics packages seem to have coded a gap as a number."""
    judged = values if rows.all() else values[rows]
    found = np.zeros(values.shape, dtype=bool)
    for extreme in (np.fmin, np.fmax):
        ends = extreme.reduce(judged, axis=0, initial=np.nan)
        for k in np.flatnonzero(np.abs(ends) >= min(_NINES)).tolist():
            if ends[k] in _USUAL_CODES and _stands_apart(ends[k], judged[:, k]):
                found[:, k] |= values[:, k] == ends[k]
    # One alone may be a slip of the finger, which the outliers will show.
    return found if found.any() and found[rows].sum() > 1 else None


def _stands_apart(code: float, column: Array) -> bool:
    others = np.unique(column[(column != code) & ~np.isnan(column)])
    if len(others) < 4:
        return False  # the levels of a designed experiment, perhaps
    distance = np.abs(others - code).min()
    return bool(distance > 2 * np.ptp(others) or (code < 0 <= others[0] and len(others) >= 10))


def with_labels(kinds: Kinds, cells: Objects) -> Kinds:
    """A column's kinds, in which a label that only looks like a gap is text."""
    blanks = np.flatnonzero(kinds == BLANK)
    if not blanks.size or (kinds == NUMBER).any():
        return kinds
    others = {str(cell).strip() for cell in set(cells[kinds > NUMBER].tolist())}
    codes = sum(bool(_CODE.fullmatch(text)) for text in others)
    labels = {"Na", "Nan"}
    if codes > len(others) / 2 and not others & _VERDICTS:
        labels.add("NA")
    kinds = kinds.copy()
    kinds[[row for row in blanks.tolist() if str(cells[row]).strip() in labels]] = TEXT
    return kinds


def has_code_na(kinds: Kinds, cells: Objects) -> bool:
    return "NA" in map(str.strip, map(str, cells[kinds == TEXT].tolist()))
