"""Headers that form a spectrum's axis: finding one, and picking and matching columns by value."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from xlpls.cells import tidy
from xlpls.core.arrays import Array, ratio
from xlpls.reading.limits import MOST_COLUMNS

_AxisTest = Callable[[str, Array, Array], bool]  # of a header, all the positions and the values

_LEAST_COLUMNS = 10  # of an axis
_SPECTRUM_COLUMNS = 30  # an audiogram, a sieve analysis or a glucose curve has fewer
_ORDERED = 0.9  # not 1, since an axis steps back where two detectors overlap
_SMOOTH = 0.95  # the correlation of neighbouring columns; that of a scale's items is below 0.9
_ROWS = 200  # enough to judge smoothness by
_FEWEST_CURVES = 4  # fewer correlate as well as that by chance
_WAVELENGTHS = 150, 15_000  # from ultraviolet in nm to near infrared in cm-1
_YEARS = 1800, 2100
_NO_NUMBERS = str.maketrans("", "", "0123456789.,")
_NUMBERED = re.compile(r"(-?)(\D*)(\d+(?:[.,]\d+(?:[eE][-+]\d+)?)?)(\D.*)?")
_UNIT = re.compile(r"(?<![a-z])(nm|[µμu]m|cm\W*1|1/cm|ppm|m/?z|k?ev)(?![a-z])", re.I)
_BARE = re.compile(r"(x|a|abs|nir|wl)?[\W\d_]+", re.I)  # 900, X900 or NIR_900, but not Day 200
_AXIS_WORD = re.compile(
    r"wave[ _]?(leng|num)|(raman|chemical)[ _]?shift|波[長长数]|(拉曼|化学)位移|(ラマン|化学)シフト"
    r"|^(nm|cm\W*1|m/z|ppm|2\W?(theta|θ))$",
    re.I,
)


def names_an_axis(name: str) -> bool:
    return bool(_AXIS_WORD.search(tidy(name)))


def position(name: str) -> float | None:
    """The number in a header such as 900, "900 nm", "X900" or "1650 cm-1"."""
    parts = _parts(name)
    return None if parts is None else parts[1]


def series(names: Sequence[str]) -> list[dict[int, float]]:
    """The sets of headers that differ only in a number, largest first: each column's number."""
    found = defaultdict[str, dict[int, float]](dict)
    for j, name in enumerate(names):
        if parts := _parts(name):
            found[parts[0]][j] = parts[1]
    return sorted(found.values(), key=len, reverse=True)


def off_axis(names: Sequence[str], columns: Sequence[int], values: Array) -> set[int]:
    """Where most of the `columns` form an axis, the others. `values` has one for every name."""
    return _others(names, columns, values, _is_axis)


def beside_spectrum(names: Sequence[str], columns: Sequence[int], values: Array) -> set[int]:
    """As `off_axis`, but only where the axis is conclusively that of a spectrum."""
    return _others(names, columns, values, _is_spectrum)


def _others(
    names: Sequence[str], columns: Sequence[int], values: Array, is_axis: _AxisTest
) -> set[int]:
    forms = "\n".join(names[j] for j in columns).translate(_NO_NUMBERS).split("\n")
    if len(columns) < _LEAST_COLUMNS or len(set(forms)) == 1:
        return set()
    found = _on_axis(names, columns, values, is_axis)
    return set(columns) - found if len(found) > len(columns) / 2 else set()


def is_mostly_axis(names: Sequence[str], values: Array) -> bool:
    return len(_on_axis(names, range(len(names)), values, _is_axis)) > len(names) / 2


def _on_axis(
    names: Sequence[str], columns: Sequence[int], values: Array, is_axis: _AxisTest
) -> set[int]:
    found = set[int]()
    for places in series([names[j] for j in columns]):
        members = [columns[k] for k in places]
        if is_axis(names[members[0]], np.array(list(places.values())), values[:_ROWS, members]):
            found.update(members)
    return found


def match_positions(wanted: Sequence[str], names: Sequence[str]) -> dict[int, int]:
    """For each `wanted` header of an axis, the column with that position, if only rounded."""
    known, given = series(wanted)[:1], series(names)[:1]
    if not (known and given) or min(len(known[0]), len(given[0])) < 3:
        return {}
    mine = np.array(list(known[0].values()))
    columns, theirs = map(np.array, zip(*sorted(given[0].items(), key=lambda i: i[1]), strict=True))
    nearest = np.searchsorted((theirs[1:] + theirs[:-1]) / 2, mine)
    # Either axis may be the rounded one, or have been cut to fewer decimals.
    unit = max(last_decimal(mine), last_decimal(theirs))
    error = np.abs(theirs[nearest] - mine)
    alone = np.bincount(nearest)[nearest] == 1
    matched = (error < 0.999 * unit) & alone
    return {k: int(j) for k, j, ok in zip(known[0], columns[nearest], matched, strict=True) if ok}


@lru_cache(maxsize=2 * MOST_COLUMNS)
def _parts(name: str) -> tuple[str, float] | None:
    """The header without its number, and the number."""
    match = _NUMBERED.fullmatch(name if name.isascii() else tidy(name))
    if not match:
        return None
    sign, before, number, after = match.groups("")
    return f"{before}#{after.strip()}".lower(), float(sign + number.replace(",", "."))


def _is_spectrum(name: str, positions: Array, values: Array) -> bool:
    """Many smooth columns under wavelengths. A curve over time is no spectrum."""
    if len(positions) < _SPECTRUM_COLUMNS or order(positions) < _ORDERED:
        return False
    is_named = _UNIT.search(name) or (_BARE.fullmatch(name) and are_wavelengths(positions))
    return bool(is_named) and is_smooth(values)


def _is_axis(name: str, positions: Array, values: Array) -> bool:
    """Whether charts draw the columns as a line, and pre-treatments run along them."""
    if len(positions) < _LEAST_COLUMNS or order(positions) < _ORDERED:
        return False
    if _UNIT.search(name):
        return True
    is_bare = not re.search(r"[^\W\d]", name)
    counts = not (positions % 1).any() and np.median(np.abs(np.diff(positions))) == 1
    if counts and not (is_bare and are_wavelengths(positions)):
        # Q1, Q2, … count questions or sensors, unless their values run on as a curve does.
        is_curve = len(positions) > _SPECTRUM_COLUMNS and is_smooth(values)
        return is_curve and not are_years(positions)
    is_long_grid = len(positions) >= 2 * _LEAST_COLUMNS and is_grid(positions)
    return (is_bare or is_long_grid) and not are_years(positions)


def are_wavelengths(positions: Array) -> bool:
    """Whether numbers with no unit could be an instrument's nanometres or wavenumbers."""
    low, high = _WAVELENGTHS
    is_within = positions.min() >= low and positions.max() <= high
    return bool(is_within) and is_grid(positions) and not are_years(np.floor(positions))


def are_years(numbers: Array) -> bool:
    return bool(((numbers % 1 == 0) & (numbers >= _YEARS[0]) & (numbers <= _YEARS[1])).all())


def is_grid(positions: Array) -> bool:
    """Whether nearly every step is much like the one before."""
    steps = np.abs(np.diff(positions))
    alike = np.abs(np.diff(steps)) <= np.maximum(steps[1:], steps[:-1]) / 2
    return bool(alike.size and alike.mean() > _ORDERED)


def order(numbers: Array) -> float:
    """The share of the steps from one number to the next that go the same way."""
    with np.errstate(over="ignore", invalid="ignore"):
        steps = np.diff(numbers)
    return float(max((steps > 0).mean(), (steps < 0).mean())) if steps.size else 0.0


def is_smooth(values: Array) -> bool:
    """Whether neighbouring columns are all but the same variable."""
    complete = values[~np.isnan(values).any(axis=1)]
    if len(complete) < _FEWEST_CURVES:
        return False
    with np.errstate(over="ignore", invalid="ignore"):
        centred = complete - complete.mean(axis=0)
        unit = ratio(centred, np.linalg.norm(centred, axis=0))
        return bool(np.median((unit[:, 1:] * unit[:, :-1]).sum(axis=0)) > _SMOOTH)


def last_decimal(positions: Array) -> float:
    return 0.1 ** next((d for d in range(6) if (positions.round(d) == positions).all()), 6)
