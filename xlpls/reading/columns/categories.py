"""Columns of labels as classes and categories, and those as columns of 0 and 1."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import compress

import numpy as np

from xlpls.cells import folded
from xlpls.core.arrays import Array, Mask
from xlpls.reading.frame import Frame
from xlpls.reading.grid import BELOW, BLANK, DATE, ERROR, TEXT

MOST_CLASSES = 50
_MOST_MIXED = 12  # more different values than this are measurements with some stray text

# What people type among numbers where they have none.
_PLACEHOLDER = re.compile(
    r"\W*|x+|n\W?[amrst]\W?|missing|unknown|unk|pending|tbd|error|failed|refused|don'?t know"
    r"|不明|欠測|欠損|未測定|無回答|缺失|未知|未测",
    re.IGNORECASE,
)


def is_placeholder(text: str) -> bool:
    return bool(_PLACEHOLDER.fullmatch(text))


def holds_mixed_classes(frame: Frame, column: int, live: Mask) -> bool:
    """Whether a few labels repeat, of which only some are numbers: ctrl, 5%, 10% or 0, 1, 2+."""
    if column not in frame.worded:
        return False
    kinds, texts = frame.worded[column][0][live], np.array(frame.texts(column))[live]
    words = Counter(map(folded, texts[kinds == TEXT].tolist()))
    if not words or np.isin(kinds, (DATE, ERROR)).any():
        return False
    is_few = len(set(texts[kinds > 0].tolist())) <= min(_MOST_MIXED, len(texts) / 2)
    return is_few and min(words.values()) > 1 and not any(map(is_placeholder, words))


def holds_text(frame: Frame, column: int, live: Mask) -> bool:
    """Whether the column has labels, and no number."""
    if column not in frame.worded or not np.isnan(frame.numbers[live, column]).all():
        return False
    return bool(np.isin(frame.worded[column][0][live], (TEXT, BELOW)).any())


def holds_dates(frame: Frame, column: int, live: Mask) -> bool:
    """Whether the column has dates or clock times, and nothing else."""
    kinds = frame.worded[column][0][live] if column in frame.worded else np.zeros(0)
    return set(np.unique(kinds).tolist()) - {BLANK} == {DATE}


def levels(frame: Frame, column: int, rows: Mask, known: Sequence[str] = ()) -> list[str]:
    """The `known` labels, then these rows' others as they appear. Case and spaces don't count."""
    texts = compress(frame.texts(column), rows.tolist())
    spelling: dict[str, str] = {}
    for text in filter(None, dict.fromkeys([*known, *texts])):
        spelling.setdefault(folded(text), text)
    return list(spelling.values())


def are_few(labels: Sequence[str], rows: int) -> bool:
    """Whether the labels are classes that rows share, and not the rows' names."""
    return len(labels) <= min(MOST_CLASSES, max(2, rows // 2))


def indicators(frame: Frame, column: int, labels: Sequence[str]) -> Array:
    """A column of 0 and 1 for each label. A row with none of them has missing values."""
    places = {folded(label): k for k, label in enumerate(labels)}
    found = np.array([places.get(key, -1) for key in frame.keys(column)])[:, None]
    return np.where(found < 0, np.nan, found == np.arange(len(labels)))
