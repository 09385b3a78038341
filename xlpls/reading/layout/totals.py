"""Rows in a table that are no samples: totals, other summary statistics and footnotes.

A label only says which statistic to try. South Dakota is "SD" too, so the numbers must agree.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import pairwise
from math import comb
from typing import Any, NamedTuple

import numpy as np

from xlpls.cells import tidy
from xlpls.core.arrays import Array, Indices, ratio
from xlpls.language import N_
from xlpls.reading.grid import BLANK, TEXT, Grid

TOTALS, NOTE = N_("totals or averages, unless `totals=keep`"), N_("a note")
DOUBTFUL_TOTALS = N_("perhaps totals, unless `totals=keep`")

_FOOT = 12  # the most rows of statistics and notes below a table
_COLUMNS = 40  # enough to judge a row by
_MOST_SUBTOTALS = 30  # that one subtotal of a higher level gathers
_MOST_MISSES = 50  # after so many, such labels are what the samples are called
_CONCLUSIVE_CHANCE = 1e-3  # that a sample would agree so well with the statistic it is named after
_SUM_TOLERANCE = 0.01  # published parts are rounded, and so miss their total by a little
_MOST_COLUMNS = 0.7  # not all, since a column of years or rates has no sum
_NEAR_MEAN = 0.2  # standard deviations: 1 sample in 40 lies so near the mean in two columns
_FEWEST_PARTS = 3  # above 0, in a sum with no label: small counts often add up by chance

_SUM = (
    r"(grand |sub-?)?totals?|sum|summe|gesamt|overall|all|[合総总總小]?[計计]|全体|总和"
    r"|全[国國県省市]|national|nationwide|world"
    r"|.+ (sub-?)?total|(sub-?)?total[ (:].+|.+(集計|汇总|[合小総总][計计])"
)
_MEAN = (
    r"mean|average|av[eg]\.?|mw|mittelwert|durchschnitt|moyenne|promedio|平均[値值]?|均值"
    r"|.+ (mean|average|平均)|(mean|average)[ (].+"
)
_SD = (
    r"s\.?d\.?|std?\.? ?dev\.?[sp]?|std\.?|standard deviation|[標标][準准]偏?差"
    r"|standardabweichung|stabw\.?[sn]?|[ée]cart.type|desviación (estándar|típica)"
)
# These are not computed. They count where they stand with a statistic that is.
_OTHER = (
    r"(% ?)?(rsd|c\.?v\.?|変動係数|变异系数|相対標準偏差|相对标准偏差) ?(%|\(%\))?"
    r"|s\.?e\.?(m\.?)?|st(andar)?d\.? err(or)?|標準誤差|标准误差?|var(iance)?|分散|方差"
    r"|range|範囲|极差|q[13]|[27]5%|(1st|3rd|lower|upper) qu(\.|artile)"
)


def _count(values: Array, axis: int) -> Any:
    return np.count_nonzero(~np.isnan(values), axis)


_STATISTICS: Mapping[str, list[Any]] = {
    _SUM: [np.nansum, np.nanmean, _count],  # a total row shows rates as their mean
    _MEAN: [np.nanmean],
    _SD: [partial(np.nanstd, ddof=1), np.nanstd],
    r"max(imum)?\.?|最大[値值]?": [np.nanmax],
    r"min(imum)?\.?|最小[値值]?": [np.nanmin],
    r"median|50%|中央値|中位数": [np.nanmedian],
    r"count|n|件数|個数|计数": [_count],
    _OTHER: [],
}
_ANY_WORD = re.compile("|".join(_STATISTICS), re.IGNORECASE)


class _Evidence(NamedTuple):
    """How a row compares with a group of other rows."""

    chance: float = np.inf  # of agreeing so well, in most columns; infinite if it does not
    adds_up: bool = False  # most columns are sums, and larger than any of their parts
    is_near: bool = False  # as a total is when rows were deleted since, or a weighted mean


def rows_aside(body: Grid) -> dict[int, str]:
    """Which rows to set aside, and as what."""
    return _footnotes(body) | find_totals(row_labels(body), body.numbers)


def row_labels(body: Grid) -> dict[int, str]:
    """The text that each row starts with or, at the table's foot, the first that it holds."""
    texts = body.kinds == TEXT
    first = np.argmax(body.kinds != BLANK, axis=1)
    first[-_FOOT:] = np.argmax(texts[-_FOOT:], axis=1)
    rows = np.flatnonzero(texts[np.arange(len(first)), first])
    return dict(zip(rows.tolist(), map(str, body.cells[rows, first[rows]]), strict=True))


def find_totals(labels: Mapping[int, str], numbers: Array) -> dict[int, str]:
    """The rows that are TOTALS on conclusive evidence, and those that are DOUBTFUL_TOTALS."""
    words = {label: word for label in set(labels.values()) if (word := _statistic_named(label))}
    named = {row: label for row, label in labels.items() if label in words}
    with np.errstate(over="ignore", invalid="ignore"):
        found = _labelled_totals(named, words, numbers[:, :_COLUMNS]) if named else {}
        return found or _unlabelled_sum(numbers[:, :_COLUMNS])


def _statistic_named(label: str) -> str | None:
    word = (label.strip() if label.isascii() else tidy(label)).rstrip(":")
    if not _ANY_WORD.fullmatch(word):
        return None
    return next(words for words in _STATISTICS if re.fullmatch(words, word, re.IGNORECASE))


def _labelled_totals(
    named: Mapping[int, str], words: Mapping[str, str], numbers: Array
) -> dict[int, str]:
    plain = np.setdiff1d(np.flatnonzero(~np.isnan(numbers).all(axis=1)), list(named))
    if not plain.size:
        return {}
    evidence = dict(
        _compare_rows({row: words[label] for row, label in named.items()}, plain, numbers)
    )
    # A label that repeats may be a grade or a brand, so its rows are judged together.
    chances, counts = dict.fromkeys(words, 1.0), Counter(named.values())
    for row, label in named.items():
        chances[label] *= evidence[row].chance
    sums = Counter(label for row, label in named.items() if evidence[row].adds_up)
    proven = {
        label
        for label, count in counts.items()
        if sums[label] >= count / 2 or chances[label] < _CONCLUSIVE_CHANCE
    }
    sure = [r for r in named if named[r] in proven or (r > plain[-1] and evidence[r].adds_up)]
    ends = [row for row in named if not plain[0] < row < plain[-1] and counts[named[row]] == 1]
    doubtful = [row for row in ends if evidence[row].chance < 1 or evidence[row].is_near]
    if foot := [row for row in sure if row > plain[-1]]:
        # The rest of a block of statistics needs no evidence of its own.
        sure += [
            row for row in named if row > foot[0] or (row > plain[-1] and evidence[row].chance <= 1)
        ]
    return dict.fromkeys(doubtful, DOUBTFUL_TOTALS) | dict.fromkeys(sure, TOTALS)


def _compare_rows(
    words: Mapping[int, str], plain: Indices, numbers: Array
) -> Iterator[tuple[int, _Evidence]]:
    """Each row named after a statistic, with the group of rows that it sums up best.

    `plain` rows have no such name. A named row that agrees with no group joins the samples.
    """
    is_sample, starts, misses = np.isin(np.arange(len(numbers)), plain), [0], 0
    for row, following in pairwise([*words, len(numbers)]):
        is_at_end = row < min(plain[0], _FOOT) or row > max(plain[-1], len(numbers) - 2 * _FOOT)
        groups = [slice(0, len(numbers)), slice(plain[0], plain[-1] + 1)] if is_at_end else []
        if words[row] in (_SUM, _MEAN) and (is_at_end or misses < _MOST_MISSES):
            groups += [slice(start, row) for start in starts[:-_MOST_SUBTOTALS:-1]]
            if words[row] == _SUM:  # a pivot table has each subtotal above its rows
                groups.append(slice(row + 1, following))
        best = _Evidence()
        for k, group in enumerate(groups):
            found = _compare(numbers[row], numbers[group][is_sample[group]], words[row])
            if k == 0 or found.adds_up or found.chance < best.chance:
                best = found
            if best.adds_up or best.chance < _CONCLUSIVE_CHANCE:
                break
        if best.adds_up or best.chance < 1:
            starts.append(row + 1)
        else:
            is_sample[row], misses = True, misses + bool(groups)
        yield row, best


def _compare(row: Array, group: Array, words: str) -> _Evidence:
    usable = ~np.isnan(row) & (_count(group, 0) >= (1 if words == _SUM else 2))
    if not (usable.any() and _STATISTICS[words]):
        return _Evidence()
    row, group = row[usable], group[:, usable]
    step = _rounding_step(row)
    errors = np.abs([statistic(group, axis=0) - row for statistic in _STATISTICS[words]])
    agrees, chance = errors.min(axis=0) <= 0.5001 * step, np.inf
    spread = np.nanstd(group, axis=0) if len(group) > 1 else np.abs(row) / 10
    if agrees.mean() > 0.5:
        # A sample falls within a given step about as often as the step fits into the spread.
        each = np.minimum(ratio(step, spread, 1.0), 1)[agrees]
        chance = min(comb(len(row), len(each)) * float(each.prod()), 1)
    if words != _SUM:
        is_near = words == _MEAN and len(row) > 1 and (errors[0] < _NEAR_MEAN * spread).all()
        return _Evidence(chance, is_near=is_near)
    largest = np.nanmax(np.abs(group), axis=0)
    is_sum = errors[0] <= _SUM_TOLERANCE * np.abs(row)
    sums = is_sum & (np.abs(row) > largest)  # a sum of one part shows nothing
    adds_up = sums.any() and is_sum[largest > 0].mean() > _MOST_COLUMNS
    return _Evidence(chance, adds_up, sums.any() or (np.abs(row) > 2 * largest).mean() > 0.5)


def _rounding_step(values: Array) -> Array:
    """The unit of each value's last decimal, and at least a billionth of the value."""
    shows = np.array([values.round(digits) == values for digits in range(12)])
    digits = np.where(shows.any(axis=0), shows.argmax(axis=0), 300)
    return np.asarray(np.maximum(10.0**-digits, 1e-9 * np.abs(values)))


def _unlabelled_sum(numbers: Array) -> dict[int, str]:
    """One of the last two rows if it is the sum of two or more columns, and any row after it."""
    tail = max(len(numbers) - _FOOT, 0)
    last = (tail + np.flatnonzero(~np.isnan(numbers[tail:]).all(axis=1)))[-2:].tolist()
    for row in last:
        columns = np.flatnonzero(~np.isnan(numbers[row])).tolist()
        # Column by column, since the first nearly always says no.
        if all(
            abs(np.nansum(numbers[:row, j]) - numbers[row, j]) <= 1e-4 * abs(numbers[row, j])
            for j in columns
        ):
            parts = np.abs(numbers[:row, columns])
            smaller = (parts > 0) & (parts < np.abs(numbers[row, columns]))
            if np.count_nonzero(smaller.sum(axis=0) >= _FEWEST_PARTS) > 1:
                return dict.fromkeys(last[last.index(row) :], DOUBTFUL_TOTALS)
    return {}


def _footnotes(body: Grid) -> dict[int, str]:
    """The last rows, where they hold one text and nothing else."""
    tail = max(len(body.kinds) - _FOOT, 0)
    kinds = body.kinds[tail:]
    is_note = ((kinds == TEXT).sum(axis=1) == 1) & (np.count_nonzero(kinds, axis=1) == 1)
    data = np.flatnonzero(kinds.any(axis=1) & ~is_note)
    if not data.size or kinds.shape[1] == 1:
        return {}
    return {tail + row: NOTE for row in np.flatnonzero(is_note).tolist() if row > data[-1]}
