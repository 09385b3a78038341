"""NA is a gap, except where it is a label: North America among EU and SA, or sodium."""

import re

import numpy as np

from xlpls.reading.grid import BLANK, NUMBER, TEXT, Kinds, Objects

_CODE = re.compile(r"[A-Z]{2}|EMEA|APAC|LATAM|APJ|MEA|ROW")
# Beside these, NA is "not applicable".
_VERDICTS = frozenset({"NO", "OK", "NG"})


def with_codes(kinds: Kinds, cells: Objects) -> Kinds:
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
    return any(str(cell).strip() == "NA" for cell in set(cells[kinds == TEXT].tolist()))
