"""Codes for a missing value. -999 often is one, and NA is none where it is North America."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from xlpls.cells import as_number, as_text, folded
from xlpls.core.arrays import Array, Mask
from xlpls.language import _
from xlpls.reading.ambiguity import Alternative, AmbiguityError
from xlpls.reading.columns.usable import Variables
from xlpls.reading.grid import BLANK, NUMBER, TEXT, Grid, Kinds, Objects

_REGION = re.compile(r"[A-Z]{2}|EMEA|APAC|LATAM|APJ|MEA|ROW")
_VERDICTS = frozenset({"NO", "OK", "NG"})  # beside these, NA is "not applicable"
_NINES = (999, 9999, 99999, 999999, 999.9, 999.99, 9999.9, 999.25)
_LOW_CODES = (-9, -99, -99.9, -99.99, *(-code for code in _NINES))
_RATING_CODE, _HIGHEST_RATING = 99, 10
_FAR = 3  # times the range of the other values, which a long tail seldom reaches twice


def without_codes(grid: Grid, codes: Sequence[str]) -> Grid:
    """The grid with a blank for each text that the user has named in `gap_codes`."""
    keys = set(map(folded, codes))
    if not keys:
        return grid
    kinds, worded = grid.kinds.copy(), grid.kinds > NUMBER
    cells = grid.cells[worded].tolist()
    missing = {cell for cell in set(cells) if folded(str(cell)) in keys}
    kinds[worded] = np.where([cell in missing for cell in cells], BLANK, kinds[worded])
    return replace(grid, kinds=kinds)


def stated_codes(codes: Sequence[str]) -> list[float]:
    return [number for code in codes if (number := as_number(code)) is not None]


def coded_cells(variables: Variables, rows: Mask) -> Mask | None:
    """The cells in which a number conclusively stands for a missing value. Asks if it only may."""
    values = variables.values
    found = list(_possible_codes(variables, rows))
    for k, code, _is_sure in (each for each in found if not each[2]):
        row = int(np.argmax((values[:, k] == code) & rows))
        every = ",".join(dict.fromkeys(as_text(code) for _k, code, _is_sure in found))
        _ask(variables.frame.where(row, variables.columns[k]), as_text(code), every)
    if not found:
        return None
    coded = np.zeros(values.shape, dtype=bool)
    for k, code, _is_sure in found:
        coded[:, k] = values[:, k] == code
    return coded


def _possible_codes(variables: Variables, rows: Mask) -> Iterator[tuple[int, float, bool]]:
    """Each column whose lowest or highest value may be a code, that value, and if it surely is."""
    low, high = variables.extremes
    for extreme, codes, is_ruled_out in (
        (np.fmin, _LOW_CODES, low > max(_LOW_CODES)),
        (np.fmax, (*_NINES, _RATING_CODE), high < _RATING_CODE),
    ):
        if is_ruled_out:
            continue
        values = variables.of_rows(rows).values
        ends = extreme.reduce(values, axis=0, initial=np.nan)
        for k in np.flatnonzero(np.isin(ends, codes)).tolist():
            code, column = float(ends[k]), values[:, k]
            others = np.unique(column[(column != code) & ~np.isnan(column)])
            repeats = int(np.count_nonzero(column == code)) > 1
            if not others.size:
                continue
            if -code in _NINES and others[0] >= 0:
                yield k, code, repeats
            elif repeats and _stands_apart(code, others):
                yield k, code, False


def _stands_apart(code: float, others: Array) -> bool:
    """`others` are the column's other values, each once and in order."""
    if code > 0 and np.mean([as_text(value).endswith("9") for value in others.tolist()]) >= 0.5:
        return False  # prices: 999 is one more like 49 and 199
    if code == _RATING_CODE:
        return len(others) > 1 and bool(np.isin(others, range(_HIGHEST_RATING + 1)).all())
    if abs(code) in _NINES:
        return bool(np.abs(others - code).min() > _FAR * np.ptp(others))
    return bool(others[0] >= 0)


def _ask(where: str, code: str, codes: str) -> None:
    question = _(
        "{where} holds {code}, far from the column's other values. Does it mean “no value”?",
        where=where,
        code=code,
    )
    raise AmbiguityError(
        _(
            "{question} If so, say `gap_codes={codes}`. If it is a true value, `gap_codes=none`.",
            question=question,
            codes=codes,
        ),
        question,
        Alternative(_("{code} means no value", code=codes), "gap_codes", codes),
        Alternative(_("{code} is a true value", code=codes), "gap_codes", "none"),
    )


def with_na_as_label(kinds: Kinds, cells: Objects) -> Kinds:
    """A column's kinds, in which NA is text if it stands among codes such as EU and SA."""
    blanks = np.flatnonzero(kinds == BLANK)
    if not blanks.size or (kinds == NUMBER).any():
        return kinds
    others = {str(cell).strip() for cell in set(cells[kinds > NUMBER].tolist())}
    if others & _VERDICTS or sum(map(bool, map(_REGION.fullmatch, others))) <= len(others) / 2:
        return kinds
    kinds = kinds.copy()
    kinds[[row for row in blanks.tolist() if str(cells[row]).strip() == "NA"]] = TEXT
    return kinds


def has_na_as_label(kinds: Kinds, cells: Objects) -> bool:
    return "NA" in map(str.strip, map(str, set(cells[kinds == TEXT].tolist())))
