"""Where a table's names are and where its data starts, below titles and above units."""

import re
from dataclasses import dataclass, replace

import numpy as np

from xlpls.cells import as_text, tidy
from xlpls.core.arrays import Array, Indices, Mask
from xlpls.reading.columns.names import names_the_labels
from xlpls.reading.grid import BELOW, BLANK, DATE, HEAD, NUMBER, TEXT, Grid
from xlpls.reading.spectra.axis import names_an_axis

_UNIT = re.compile(
    r"""[(\[].*[)\]] | [-–%‰] | °.? | .{0,6}/.{1,6} | pp[mbt] | a\.?u\.?
    | units? | wt\ ?% | 単位 | 单位
    | [kcmμµn]?(m|g|l|s|v|pa|hz|mol|j|w|cal)[23]? | min | h | years? | [円元歳岁人個回点度]""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class HeaderRows:
    """Rows are counted from 0. `unsure` is a first row that might be names and might be data."""

    top: int
    is_header: bool
    units: tuple[int, ...] = ()  # rows between the names and the data
    unsure: bool = False

    @property
    def body(self) -> int:
        return self.top + self.is_header

    def settled(self, is_header: bool) -> "HeaderRows":
        return replace(self, is_header=is_header, unsure=False)


def find_heading(grid: Grid, header: bool | None) -> HeaderRows:
    filled = np.flatnonzero(grid.kinds.any(axis=1))[:HEAD]
    start = int(filled[0]) if filled.size else 0
    if header is False or not filled.size:
        return HeaderRows(0 if start < 2 else start, False)
    found = _look(grid, filled)
    if header:
        return found.settled(True) if found.is_header or found.unsure else HeaderRows(start, True)
    return found


def heading_at(grid: Grid, row: int) -> HeaderRows:
    """What the range looks like if its table starts at `row`, as its neighbour's does."""
    found = find_heading(grid.part(slice(row, None)), None)
    return HeaderRows(row, found.is_header and found.top == 0, (), found.unsure and found.top == 0)


def header_names(grid: Grid, top: int) -> list[str]:
    """The names in this row. Where they repeat or are blank, merged cells above complete them."""
    names = [" ".join(as_text(cell).split()) for cell in grid.cells[top]]
    used = [name for name, kinds in zip(names, grid.kinds[top:].T, strict=True) if kinds.any()]
    if top == 0 or (all(used) and len(set(used)) == len(used)):
        return names
    above = [" ".join(as_text(cell).split()) for cell in grid.cells[top - 1]]
    if sum(map(bool, above)) < 2:
        return names
    group, completed = "", []
    for name, over in zip(names, above, strict=True):
        group = over or group
        completed.append(
            f"{group} {name}".strip() if name and used.count(name) > 1 else name or over
        )
    return completed


def _look(grid: Grid, filled: Indices) -> HeaderRows:
    kinds, start = grid.kinds[filled], int(filled[0])
    numeric = _numeric_columns(grid, start)
    if not numeric.any():
        return _above_text(grid, filled)
    width = numeric.sum()
    numbers = (kinds[:, numeric] == NUMBER).sum(axis=1)
    texts = np.isin(kinds[:, numeric], (TEXT, DATE)).sum(axis=1)
    # "<2" is a value beside numbers, and a name, such as a grain size, in a row with none.
    below = (kinds[:, numeric] == BELOW).sum(axis=1)
    texts, numbers = np.where(numbers, texts, texts + below), np.where(numbers, numbers + below, 0)
    data = numbers > width / 2
    first = int(np.argmax(data if data.any() else numbers > texts)) or (
        0 if data[0] else len(kinds)
    )
    worded = [
        int(row) for row, count in zip(filled[:first], texts, strict=False) if count >= width / 2
    ]
    if worded:
        return _among_text_rows(grid, worded)
    if first == len(kinds):
        return HeaderRows(start, bool(texts[0]))
    row = int(filled[first])
    found = _numbers_as_names(grid, row, numeric)
    if found.is_header or found.unsure:
        return _among_axes(grid, found, numeric)
    # A single blank row on top is a first row with its values missing; more of them are a margin.
    return HeaderRows(0 if start < 2 else start, False)


def _numbers_as_names(grid: Grid, row: int, numeric: Mask) -> HeaderRows:
    """What the first row of numbers is."""
    corners, names = _corners(grid, row, numeric), grid.numbers[row, numeric]
    texts = [*map(str, grid.cells[row][numeric & np.isin(grid.kinds[row], (TEXT, DATE))])]
    is_titled = any(names_the_labels(text) or names_an_axis(text) for text in [*corners, *texts])
    if is_titled and len(set(names.tolist())) > len(names) / 2:
        return HeaderRows(row, True)
    if _looks_like_names(names, grid.numbers[row + 1 :][:200, numeric]):
        sure = bool(texts or corners)
        return HeaderRows(row, sure, unsure=not sure)
    return HeaderRows(row, False, unsure=bool(texts))


def _among_axes(grid: Grid, first: HeaderRows, numeric: Mask) -> HeaderRows:
    """An axis may be given twice, in two units, or below a row that only counts the columns."""
    rows = grid.numbers[first.top : first.top + 3, numeric]
    rows = rows[:, ~np.isnan(rows).any(axis=0)]
    if len(rows) < 3 or rows.shape[1] < 10 or _order(rows[1]) < 1:
        return first
    second = _numbers_as_names(grid, first.top + 1, numeric)
    if not second.is_header:
        return first
    is_count = rows[0, 0] in (0, 1) and (np.diff(rows[0]) == 1).all()
    return second if is_count else replace(first, units=(second.top,))


def _numeric_columns(grid: Grid, start: int) -> Mask:
    sample = grid.kinds[start : start + 2000]
    numbers, texts = (sample == NUMBER).sum(axis=0), (sample == TEXT).sum(axis=0)
    return np.asarray((numbers > 0) & (numbers >= texts - 3))


def _among_text_rows(grid: Grid, rows: list[int]) -> HeaderRows:
    """Of the text rows above the data, the names are the one that best names every column."""
    while len(rows) > 1 and rows[0] + 1 != rows[1] and not _is_units(grid, rows[1]):
        rows = rows[1:]

    def rank(row: int) -> tuple[bool, int, int, int]:
        texts = grid.cells[row][grid.kinds[row] != BLANK]
        is_title = len(texts) == 1 < np.count_nonzero(grid.kinds[rows[-1]])
        is_units = row != rows[0] and _is_units(grid, row)
        return not (is_title or is_units), len(texts), len(set(texts)), -row

    top = max(rows, key=rank)
    return HeaderRows(top, True, tuple(row for row in rows if row > top and _is_units(grid, row)))


def _is_units(grid: Grid, row: int) -> bool:
    texts = [tidy(str(cell)) for cell in grid.cells[row][grid.kinds[row] == TEXT]]
    units = sum(bool(_UNIT.fullmatch(text)) for text in texts)
    return units >= len(texts) / 2 > 0 and not (grid.kinds[row] == NUMBER).any()


def _above_text(grid: Grid, filled: Indices) -> HeaderRows:
    """Among classes or answers, names are the texts that never come again in their columns."""
    fullness = np.count_nonzero(grid.kinds[filled], axis=1)
    top = int(filled[np.argmax(fullness > fullness.max() / 2)])
    cells, named = grid.cells[top:], grid.kinds[top] != BLANK
    return HeaderRows(top, not (cells[1:, named] == cells[0, named]).any())


def _corners(grid: Grid, row: int, numeric: Mask) -> list[str]:
    """This row's cells above columns of labels, where they are unlike those labels."""
    corners = []
    for j in np.flatnonzero(~numeric & (grid.kinds[row + 1 :] == TEXT).any(axis=0)).tolist():
        corner, *labels = (re.sub(r"\d+", "0", as_text(c)) for c in grid.cells[row:, j][:2000])
        if corner not in labels:
            corners.append(as_text(grid.cells[row, j]))
    return corners


def _looks_like_names(row: Array, below: Array) -> bool:
    """Wavelengths, masses and years lie far from the numbers below them, or run in order."""
    known = ~np.isnan(row) & ~np.isnan(below).all(axis=0)
    row, below = row[known], below[:, known]
    if not row.size:
        return False
    with np.errstate(over="ignore", invalid="ignore"):
        low, high = np.nanmin(below, axis=0), np.nanmax(below, axis=0)
        # A few rows show little of a column's range, so all the columns' range stands in.
        is_few = len(below) <= 3
        if is_few:
            low, high = low.min(), high.max()
        outside = np.maximum(low - row, row - high)
        far = (outside > 2 * (high - low)).mean() > 0.7 and below.size > 5
        very_far = outside > 10 * (high - low)
        stepped = not _evenly_spaced(below[0]) and (row.size == 2 or _evenly_spaced(row))
        order, below_order = _order(row), max(map(_order, below[:5]))
    whole = (row % 1 == 0).all()
    years = whole and (np.abs(row - 2000) <= 100).all() and not (np.abs(below - 2000) <= 100).all()
    if not (years or (order == 1 and row.size > 5)) and _is_multiple(row, below):
        return False
    masses = very_far.mean() > 0.7 and row.size > 2
    if far and (order == 1 or years or masses or (whole and very_far.all())):
        return True
    runs_alone = row.size >= 10 and below_order < 0.8
    return bool(order == 1 and (runs_alone or (stepped and (years or row.size > 5))))


def _is_multiple(row: Array, below: Array) -> bool:
    """Whether the row has the others' shape at another strength, as an undiluted sample has."""
    with np.errstate(all="ignore"):
        ratios = row / np.nanmean(below, axis=0)
        return bool(row.size > 1 and np.ptp(ratios) < 0.2 * np.abs(ratios).min())


def _order(row: Array) -> float:
    """The share of the steps along a row that go the same way."""
    with np.errstate(over="ignore", invalid="ignore"):
        steps = np.diff(row)
    return float(max((steps > 0).mean(), (steps < 0).mean())) if steps.size else 0.0


def _evenly_spaced(row: Array) -> bool:
    steps = np.diff(row)
    return bool(
        len(steps) > 1 and steps[0] and (np.abs(steps - steps[0]) <= 0.02 * abs(steps[0])).all()
    )
