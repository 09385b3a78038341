"""Rows in a table that are no samples: totals, averages and footnotes.

A label only says which statistic to try. South Dakota is "SD" too, so the numbers must agree.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, TypeAlias

import numpy as np

from xlpls.cells import tidy
from xlpls.core.arrays import Array, Mask, ratio
from xlpls.language import N_
from xlpls.reading.grid import BLANK, NUMBER, TEXT, Grid

Statistic: TypeAlias = Callable[[Array], Any]

TOTALS, NOTE = N_("totals or averages, unless `totals=keep`"), N_("a note")

_FOOT = 12  # the most rows of statistics and notes below a table
_COLUMNS = 30  # enough to judge a row by
_MOST_MISSES = 50  # after so many in a row, such labels are what the samples are called
_LEVELS = 12  # the most subtotals that one subtotal above them gathers

_TOTAL = r"(grand |sub-?)?totals?|sum|summe|gesamt|overall|all|[合総总總小]?[計计]|全体|总和"
_MEAN = r"mean|average|av[eg]\.?|mittelwert|durchschnitt|moyenne|promedio|平均[値值]?|均值"
_SD = (
    r"s\.?d\.?|std?\.? ?dev\.?[sp]?|std\.?|standard deviation|[標标][準准]偏?差"
    r"|standardabweichung|stabw\.?[sn]?|[ée]cart.type|desviación (estándar|típica)"
)
_RELATIVE = r"(% ?)?(rsd|c\.?v\.?|変動係数|变异系数|相対標準偏差|相对标准偏差) ?(%|\(%\))?"
_PLAIN_WORD = re.compile(f"{_TOTAL}|{_MEAN}", re.IGNORECASE)
_TOTALS: list[Statistic] = [np.sum, np.mean, len]
_SPREADS: list[Statistic] = [partial(np.std, ddof=1), np.std]
_QUARTILES: list[Statistic] = [partial(np.percentile, q=25), partial(np.percentile, q=75)]


def _relative_sd(values: Array) -> float:
    return float(ratio(values.std(ddof=1), values.mean()))


def _standard_error(values: Array) -> float:
    return float(values.std(ddof=1) / np.sqrt(len(values)))


_STATISTICS: list[tuple[str, list[Statistic]]] = [
    (_TOTAL, _TOTALS),
    (r"全[国國県省市]|national|nationwide|world", [np.sum]),
    (r".+ (sub-?)?total|(sub-?)?total[ (:].+|.+(集計|汇总|[合小総总][計计])", [np.sum]),
    (rf"{_MEAN}|mw|.+ (mean|average|平均)|(mean|average)[ (].+", [np.mean]),
    (_SD, _SPREADS),
    (_RELATIVE, [_relative_sd, lambda values: 100 * _relative_sd(values)]),
    (r"s\.?e\.?(m\.?)?|st(andar)?d\.? err(or)?|標準誤差|标准误差?", [_standard_error]),
    (r"var(iance)?|分散|方差", [partial(np.var, ddof=1), np.var]),
    (r"max(imum)?\.?|最大[値值]?", [np.max]),
    (r"min(imum)?\.?|最小[値值]?", [np.min]),
    (r"median|50%|中央値|中位数", [np.median]),
    (r"range|範囲|极差", [np.ptp]),
    (r"q1|25%|(1st|lower) qu(\.|artile)", _QUARTILES[:1]),
    (r"q3|75%|(3rd|upper) qu(\.|artile)", _QUARTILES[1:]),
    (r"count|n|件数|個数|计数", [len]),
]
_ANY_WORD = re.compile("|".join(words for words, _statistics in _STATISTICS), re.IGNORECASE)
# A sample often holds just these values, so they count only at a table's foot, and in full.
_COMMON: list[Statistic] = [np.max, np.min, np.median, len, np.ptp, *_QUARTILES]


def rows_aside(body: Grid) -> dict[int, str]:
    """Which rows to set aside, and as what."""
    if body.kinds.shape[1] == 1:
        return _footers(body, {})
    aside = dict.fromkeys(labelled_totals(row_labels(body), body.numbers), TOTALS)
    return aside | _footers(body, aside)


def row_labels(body: Grid) -> dict[int, str]:
    """The text that each row starts with or, at the table's foot, the first that it holds."""
    texts = body.kinds == TEXT
    first = np.argmax(body.kinds != BLANK, axis=1)
    first[-_FOOT:] = np.argmax(texts[-_FOOT:], axis=1)
    rows = np.flatnonzero(texts[np.arange(len(first)), first])
    return dict(zip(rows.tolist(), map(str, body.cells[rows, first[rows]]), strict=True))


def is_total_word(label: str) -> bool:
    """Total, Mean or 合計, which few samples are called."""
    return bool(_PLAIN_WORD.fullmatch(_word(label)))


def labelled_totals(labels: Mapping[int, str], numbers: Array) -> list[int]:
    """The rows that hold the statistic that their label names, of the table or of their group."""
    words = {label for label in set(labels.values()) if _ANY_WORD.fullmatch(_word(label))}
    suspects = {row: label for row, label in labels.items() if label in words}
    if not suspects:
        return []
    table, misses = _Table(numbers, suspects), 0
    for row, label in suspects.items():
        if misses > _MOST_MISSES and row < len(numbers) - _FOOT:
            continue
        if table.holds(row, _statistics(label)):
            table.set_aside(row)
            misses = 0
        else:
            misses += 1
    # Where most rows with a label disagree, it names a brand or a grade, and the rest is chance.
    agreed, counts = Counter(suspects[row] for row in table.totals), Counter(suspects.values())
    return [row for row in table.totals if agreed[suspects[row]] >= counts[suspects[row]] / 2]


@dataclass(frozen=True)
class _Group:
    """Rows that a total may be of: those of `pool` from `start` up to `stop`."""

    pool: int
    start: int
    stop: int


class _Table:
    """Numbers with suspects among their rows, which are judged from the top down."""

    def __init__(self, numbers: Array, suspects: Mapping[int, str]) -> None:
        filled = ~np.isnan(numbers)
        self.totals: list[int] = []
        self._numbers, self._suspects = numbers, np.array(sorted(suspects))
        self._filled = np.asarray(filled.any(axis=1))
        sure = self._filled.copy()
        sure[self._suspects] = False
        rows = np.flatnonzero(sure)
        self._foot = int(rows.max(initial=0))
        inner = self._filled.copy()
        inner[: rows.min(initial=len(sure))] = inner[self._foot + 1 :] = False
        # A suspect that is not judged yet may be a sample or not, so each reading is tried.
        self._pools: list[Mask] = [sure, inner, self._filled]
        self._statistic = lru_cache(4096)(self._compute)

    def set_aside(self, row: int) -> None:
        self.totals.append(row)
        for pool in self._pools:
            pool[row] = False

    def holds(self, row: int, statistics: list[Statistic]) -> bool:
        columns = np.flatnonzero(~np.isnan(self._numbers[row]))[:_COLUMNS].tolist()
        if not columns:
            return np.sum in statistics and row > self._foot
        if row > self._foot and statistics == _TOTALS and self._towers(row, columns):
            return True
        return any(
            self._agrees(row, columns, statistic, group)
            for statistic in statistics
            if row > self._foot or statistic not in _COMMON
            for group in self._groups(row)
        )

    def _towers(self, row: int, columns: list[int]) -> bool:
        """Whether a last row is a sum that also counts rows since deleted, or not those hidden."""
        samples = _Group(0, 0, row)
        largest = np.array([self._statistic(np.sum, samples, j)[2] for j in columns])
        return bool((np.abs(self._numbers[row, columns]) / 2 > largest).mean() > 0.5)

    def _groups(self, row: int) -> Iterator[_Group]:
        """The rows above as far as an earlier total, those below (as in a pivot table), or all."""
        end, place = len(self._numbers), int(np.searchsorted(self._suspects, row))
        for start in (*self.totals[: -_LEVELS - 1 : -1], *[-1] * (len(self.totals) < _LEVELS)):
            yield _Group(2, start + 1, row)
        yield _Group(0, row + 1, int(np.append(self._suspects[place + 1 : place + 2], end)[0]))
        if row > self._foot:
            yield _Group(2, 0, row)
        if not self._pools[1][row]:
            yield _Group(1, 0, end)
        yield _Group(0, 0, end)

    def _agrees(self, row: int, columns: list[int], statistic: Statistic, group: _Group) -> bool:
        values = self._numbers[row, columns]
        found = np.array([self._statistic(statistic, group, j) for j in columns])
        expected, count, largest, spread = found.T
        with np.errstate(invalid="ignore"):
            error = np.abs(values - expected)
        exact = error <= 1e-9 * np.abs(values)
        if statistic in _COMMON or count.max() < 2:
            enough = count.max() > 1 or (statistic is np.sum and len(columns) > 1)
            return bool(enough and (exact | (error <= _rounding(values))).all())
        if statistic is not np.sum:
            # Among whole numbers, many a sample is the rounded mean.
            rounding = np.fmin(_rounding(values), np.inf if row > self._foot else 0.1 * spread)
            slack = 0.1 * spread if statistic is np.mean else 0.03 * np.abs(expected)
            return bool((error <= rounding + slack).mean() > 0.5)
        # A sum that is no more than its largest part shows nothing, since a sample can be that too.
        beyond = np.abs(values) > largest
        near = exact | (beyond & (error <= 0.01 * np.abs(values)))
        if near.mean() > 0.5 and values[near].any():
            return True
        # Beside rates and averages, only the column of counts adds up.
        whole = _Group(0, 0, len(self._numbers))
        return any(
            abs(value) > self._statistic(np.sum, whole, j)[2]
            for j, value in zip(np.array(columns)[exact].tolist(), values[exact], strict=True)
        )

    def _compute(self, statistic: Statistic, group: _Group, column: int) -> tuple[float, ...]:
        """The statistic of a group's values, and their number, largest size and spread."""
        rows = slice(group.start, group.stop)
        values = self._numbers[rows, column][self._pools[group.pool][rows]]
        values = values[~np.isnan(values)]
        if len(values) < (1 if statistic is np.sum else 2):
            return np.nan, 0, np.nan, np.nan
        with np.errstate(over="ignore", invalid="ignore"):
            return statistic(values), len(values), np.abs(values).max(), values.std()


def _footers(body: Grid, aside: Mapping[int, str]) -> dict[int, str]:
    """Notes, and sums or means with no such label, in the table's last rows."""
    is_filled = np.asarray(body.kinds.any(axis=1))
    is_filled[list(aside)] = False
    filled = np.flatnonzero(is_filled).tolist()
    numbers = body.numbers[:, : 4 * _COLUMNS]
    numbers = numbers if is_filled.all() else numbers[is_filled]
    # They can be stacked, so try each of the last rows as the first below the data.
    for split in range(max(len(filled) - _FOOT, 2), len(filled)):
        data, below = numbers[:split], filled[split:]
        apart = below[0] > filled[split - 1] + 1
        reasons = {}
        for row in below:
            if not (reason := _footer(body, row, data, apart or row > below[0])):
                break
            reasons[row] = reason
        else:
            return reasons
    return {}


def _footer(body: Grid, row: int, data: Array, apart: bool) -> str | None:
    kinds = body.kinds[row]
    texts = np.count_nonzero(kinds == TEXT)
    if NUMBER not in kinds:
        return NOTE if texts == 1 == np.count_nonzero(kinds) < len(kinds) else None
    columns = np.flatnonzero(kinds[: data.shape[1]] == NUMBER)
    values = body.numbers[row, columns]
    # A centre point equals the average too, so that needs a gap above it or a missing name.
    nameless = (body.kinds[row - 1] == TEXT)[kinds == BLANK].any()
    may_be_mean = (apart or nameless) and not texts and len(columns) > 1
    may_be_sum = len(data) >= (5 if len(columns) > 1 else 10) and values.any()
    # Column by column, since the first nearly always says no.
    with np.errstate(over="ignore", invalid="ignore"):
        for j, value in zip(columns.tolist(), values.tolist(), strict=True):
            given = data[:, j][~np.isnan(data[:, j])]
            if not (given.size and (may_be_sum or may_be_mean)):
                return None
            may_be_sum = may_be_sum and abs(given.sum() - value) <= 1e-4 * abs(value)
            may_be_mean = may_be_mean and (
                abs(given.mean() - value) <= _rounding(values) + 0.03 * given.std()
            )
    return TOTALS if may_be_sum or may_be_mean else None


def _rounding(values: Array) -> float:
    """How far a row's values may have been rounded: half of the last decimal that it shows."""
    with np.errstate(over="ignore", invalid="ignore"):
        digits = next((d for d in range(12) if (values.round(d) == values).all()), 12)
    return 0.4999 if digits == 0 else 0.5001 / 10.0**digits


@lru_cache(maxsize=256)
def _statistics(label: str) -> list[Statistic]:
    return next(
        found for words, found in _STATISTICS if re.fullmatch(words, _word(label), re.IGNORECASE)
    )


def _word(label: str) -> str:
    return (label.strip() if label.isascii() else tidy(label)).rstrip(":")
