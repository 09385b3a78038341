"""Where a table's names are and where its data starts, below titles and above units."""

import re
from dataclasses import dataclass, replace

import numpy as np

from xlpls.cells import as_text, tidy
from xlpls.core.arrays import Array, Indices, Mask
from xlpls.reading.columns.names import names_the_labels
from xlpls.reading.grid import BELOW, BLANK, DATE, HEAD, NUMBER, TEXT, Grid
from xlpls.reading.spectra.axis import are_years, is_grid, names_an_axis, order

_ROWS_BELOW = 200  # enough to judge a first row against
_TEXTS_ABOVE = 3  # a title, a name and a unit may stand above a column's numbers
_FEW_ROWS = 3  # so few show little of a column's range, so that of all columns stands in
_SHORT_AXIS, _LONG_AXIS = 6, 20  # by chance, 1 row in 360 of six numbers is in order; of 20, none
_FAR, _VERY_FAR = 2, 10  # times the range of the numbers below
_MOST = 0.7  # of the columns, since an axis may cross its values somewhere
_UNORDERED = 0.8  # the share of a row's steps that go one way; noise has about a half
_SAME_SHAPE = 0.2  # how much the ratio of two dilutions of a sample varies among its columns
_EVEN = 0.02  # how much rounding makes an axis' steps differ
_DIGIT = re.compile(r"\d+")
_UNIT = re.compile(
    r"""[(\[].*[)\]] | [-–%‰] | °.? | .{0,6}/.{1,6} | pp[mbt] | a\.?u\.?
    | units? | abs | counts? | wt\ ?% | 単位 | 单位
    | [kcmμµn]?(m|g|l|s|v|pa|hz|mol|j|w|cal)[23]? | min | h | years? | [円元歳岁人個回点度]""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class HeaderRows:
    """Rows are counted from 0. `unsure` is a first row that might be names and might be data."""

    top: int
    is_header: bool
    more: tuple[int, ...] = ()  # further rows of the header, such as units, above the data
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


def header_at(grid: Grid, row: int) -> HeaderRows:
    """What the range looks like if its table starts at `row`, as its neighbour's does."""
    found = find_heading(grid.part(slice(row, None)), None)
    is_header = found.is_header and (found.top == 0 or TEXT in grid.kinds[row])
    return HeaderRows(row, is_header, (), found.unsure and found.top == 0)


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


def is_unit(text: str) -> bool:
    return bool(_UNIT.fullmatch(tidy(text)))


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
    if len(data) > 2 and texts[1] == width == len(set(grid.cells[filled[1], numeric])) > 1:
        data[0] = False  # numeric codes above a row of names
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
    found = _numbers_as_names(grid, int(filled[first]), numeric)
    if found.is_header or found.unsure:
        return _among_axes(grid, found, numeric)
    # A single blank row on top is a first row with its values missing; more of them are a margin.
    return HeaderRows(0 if start < 2 else start, False)


def _numbers_as_names(grid: Grid, row: int, numeric: Mask) -> HeaderRows:
    """What the first row of numbers is: conclusively names, perhaps names, or data."""
    corners, names = _corners(grid, row, numeric), grid.numbers[row, numeric]
    texts = [*map(str, grid.cells[row][numeric & np.isin(grid.kinds[row], (TEXT, DATE))])]
    is_titled = any(names_the_labels(text) or names_an_axis(text) for text in [*corners, *texts])
    if is_titled and len(set(names.tolist())) > len(names) / 2:
        return HeaderRows(row, True)
    below = grid.numbers[row + 1 :][:_ROWS_BELOW, numeric]
    known = ~np.isnan(names) & ~np.isnan(below).all(axis=0)
    names, below = names[known], below[:, known]
    with np.errstate(all="ignore"):
        if not (names.size and _look_like_names(names, below)):
            is_ordered = len(names) > 2 and order(names) == 1
            return HeaderRows(row, False, unsure=bool(texts) or ("" in corners and is_ordered))
        is_axis = len(names) >= _LONG_AXIS and is_grid(names) and not _is_multiple(names, below)
        is_series = are_years(names) or (order(names) == 1 and len(names) >= _SHORT_AXIS)
    # Any first label is unlike a list of names, so alone it shows nothing.
    is_sure = is_axis or bool(texts) or (bool(corners) and (is_series or any(corners.values())))
    return HeaderRows(row, is_sure, unsure=not is_sure)


def _among_axes(grid: Grid, first: HeaderRows, numeric: Mask) -> HeaderRows:
    """An axis may be given twice, in two units, or below a row that only counts the columns."""
    rows = grid.numbers[first.top : first.top + 3, numeric]
    rows = rows[:, ~np.isnan(rows).any(axis=0)]
    if len(rows) < 3 or rows.shape[1] < _SHORT_AXIS or order(rows[1]) < 1:
        return first
    second = _numbers_as_names(grid, first.top + 1, numeric)
    if not second.is_header:
        return first
    is_count = rows[0, 0] in (0, 1) and (np.diff(rows[0]) == 1).all()
    return second if is_count else replace(first, more=(second.top,))


def _numeric_columns(grid: Grid, start: int) -> Mask:
    sample = grid.kinds[start : start + 10 * _ROWS_BELOW]
    numbers, texts = (sample == NUMBER).sum(axis=0), (sample == TEXT).sum(axis=0)
    return np.asarray((numbers > 0) & (numbers >= texts - _TEXTS_ABOVE))


def _among_text_rows(grid: Grid, rows: list[int]) -> HeaderRows:
    """Of the text rows above the data, the names are the one that best names every column."""
    while len(rows) > 1 and rows[0] + 1 != rows[1] and not _holds_units(grid, rows[1]):
        rows = rows[1:]

    def rank(row: int) -> tuple[bool, int, int, bool, int]:
        texts = list(map(str, grid.cells[row][grid.kinds[row] != BLANK]))
        is_title = len(texts) == 1 < np.count_nonzero(grid.kinds[rows[-1]])
        is_units = row != rows[0] and _holds_units(grid, row)
        are_words = sum(map(bool, map(_DIGIT.search, texts))) <= len(texts) / 2  # and not codes
        return not (is_title or is_units), len(texts), len(set(texts)), are_words, -row

    top = max(rows, key=rank) if len(rows) > 1 else rows[0]
    more = [
        row for row in rows if row > top and not np.isin(grid.kinds[row], (NUMBER, BELOW)).any()
    ]
    return HeaderRows(top, True, tuple(more))


def _holds_units(grid: Grid, row: int) -> bool:
    texts = list(map(str, grid.cells[row][grid.kinds[row] == TEXT]))
    return sum(map(is_unit, texts)) >= len(texts) / 2 > 0 and NUMBER not in grid.kinds[row]


def _above_text(grid: Grid, filled: Indices) -> HeaderRows:
    """Among classes or answers, names are the texts that never come again in their columns."""
    fullness = np.count_nonzero(grid.kinds[filled], axis=1)
    top = int(filled[np.argmax(fullness > fullness.max() / 2)])
    cells, named = grid.cells[top:], grid.kinds[top] != BLANK
    return HeaderRows(top, not (cells[1:, named] == cells[0, named]).any())


def _corners(grid: Grid, row: int, numeric: Mask) -> dict[str, bool]:
    """This row's cells that are unlike the labels below them, and whether they plainly are.

    They plainly are if they are blank, or if the labels follow a pattern, as S1, S2, S3 do.
    """
    corners = {}
    for j in np.flatnonzero(~numeric & (grid.kinds[row + 1 :] == TEXT).any(axis=0)).tolist():
        cells = grid.cells[row:, j][: 10 * _ROWS_BELOW]
        corner, *labels = (_DIGIT.sub("0", as_text(cell)) for cell in cells)
        if corner not in labels:
            corners[as_text(cells[0])] = not corner or len(set(labels)) <= len(labels) / 2
    return corners


def _look_like_names(row: Array, below: Array) -> bool:
    """Wavelengths, masses and years lie far from the numbers below them, or run in order."""
    low, high = np.nanmin(below, axis=0), np.nanmax(below, axis=0)
    if len(below) <= _FEW_ROWS:
        low, high = low.min(), high.max()
    outside = np.maximum(low - row, row - high)
    is_far = (outside > _FAR * (high - low)).mean() > _MOST and below.size >= _SHORT_AXIS
    very_far = outside > _VERY_FAR * (high - low)
    is_ordered, is_long = order(row) == 1, row.size >= _SHORT_AXIS
    years = are_years(row) and not are_years(below)
    if not (years or (is_ordered and is_long)) and _is_multiple(row, below):
        return False
    masses = very_far.mean() > _MOST and row.size > 2
    if is_far and (is_ordered or years or masses or (very_far & (row % 1 == 0)).all()):
        return True
    runs_alone = row.size >= _LONG_AXIS / 2 and max(map(order, below[:5])) < _UNORDERED
    is_stepped = not _evenly_spaced(below[0]) and (row.size == 2 or _evenly_spaced(row))
    return is_ordered and (runs_alone or (is_stepped and (years or is_long)))


def _is_multiple(row: Array, below: Array) -> bool:
    """Whether the row has the others' shape at another strength, as an undiluted sample has."""
    ratios = row / np.nanmean(below, axis=0)
    return bool(row.size > 1 and np.ptp(ratios) < _SAME_SHAPE * np.abs(ratios).min())


def _evenly_spaced(row: Array) -> bool:
    steps = np.diff(row)
    return len(steps) > 1 and bool(steps[0]) and np.allclose(steps, steps[0], _EVEN, 0)
