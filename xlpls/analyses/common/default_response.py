"""The response that a template predicts until its user names one."""

import re
from collections.abc import Sequence

import numpy as np

from xlpls.analyses.common.setup import RESPONSE_HELP, SETUP, RawTable, chosen_table, columns_named
from xlpls.catalogue.formula import Topic, formula
from xlpls.catalogue.table import Table
from xlpls.core.arrays import Array, Mask
from xlpls.options.kinds import list_text
from xlpls.reading.columns import categories
from xlpls.reading.columns.role_names import ColumnRole
from xlpls.reading.columns.usable import sort_columns
from xlpls.reading.frame import Frame
from xlpls.reading.layout.ranges import read_frame
from xlpls.reading.rows.selection import live_rows
from xlpls.reading.spectra.axis import off_axis

_HEADED_Y = re.compile(r"[yY]\d?")
_FIRST_ROWS = 8  # which rule out most runs of columns at little cost
_ROUNDING = 0.02  # how far the sum of a composition's rounded parts may vary, as a share of it


@formula(SETUP, "RESPONSE", Topic.CHARTS, RESPONSE_HELP)
def response(a: RawTable) -> Table:
    frame, live, free = _candidates(a)
    choose = _classes if a.options.classes else _numbers
    return _as_setting(frame, choose(frame, live, free))


@formula(SETUP, "RESPONSE_PARTS", Topic.CHARTS, RESPONSE_HELP)
def response_parts(a: RawTable) -> Table:
    """The parts of the last whole; or, if that leaves no predictors, the one column beside it."""
    frame, live, free = _candidates(a)
    numeric, _others = sort_columns(frame, free, live)
    whole = _last_whole(frame, live, numeric)
    beside = [j for j in numeric if j not in whole]
    if whole and beside:
        return _as_setting(frame, beside if len(beside) == 1 else whole)
    return _as_setting(frame, _numbers(frame, live, free))


def _candidates(a: RawTable) -> tuple[Frame, Mask, list[int]]:
    """The table, its rows in use, and the columns that no setting has given a role."""
    frame = read_frame(a.data, "data", a.options)
    taken = {j for role in ColumnRole for j in columns_named(frame.names, a.options, role)}
    return frame, live_rows(frame), [j for j in range(len(frame.names)) if j not in taken]


def _numbers(frame: Frame, live: Mask, free: Sequence[int]) -> list[int]:
    """Those headed Y; else the first beside a spectrum; else column A; else the last."""
    numeric, _others = sort_columns(frame, free, live)
    if headed := [j for j in numeric if _HEADED_Y.fullmatch(frame.names[j])]:
        return headed
    if beside := off_axis(frame.names, numeric, frame.numbers):
        return [min(beside)]
    return [0] if 0 in numeric else numeric[-1:]


def _classes(frame: Frame, live: Mask, free: Sequence[int]) -> list[int]:
    """The column with the fewest classes. Words come before numbers."""
    most, found = min(categories.MOST_CLASSES, int(live.sum()) // 2), []
    for j in free:
        if j in frame.worded:
            count = len(categories.levels(frame, j, live))
        else:
            values = np.unique(frame.numbers[live, j])
            count = 0 if np.any(values % 1 > 0) else int(np.isfinite(values).sum())
        if 1 < count <= most:
            found.append((not categories.holds_text(frame, j, live), count, j))
    return [min(found)[-1]] if found else []


def _last_whole(frame: Frame, live: Mask, numeric: list[int]) -> list[int]:
    """The last run of columns that has the same sum in every row."""
    values = frame.numbers[live][:, numeric]
    values = values[~np.isnan(values).any(axis=1)]
    for end in range(len(numeric) if len(values) else 0, 1, -1):
        leftwards = values[:, end - 1 :: -1]
        if np.isfinite(_spread_of_wholes(leftwards[:_FIRST_ROWS])).any():
            spread = _spread_of_wholes(leftwards)
            if np.isfinite(spread).any():
                return numeric[end - 2 - int(spread.argmin()) : end]
    return []


def _spread_of_wholes(values: Array) -> Array:
    """How far the sums of the first 2, 3, … columns vary; infinite if by more than rounding."""
    sums = np.cumsum(values, axis=1)[:, 1:]
    spread = np.ptp(sums, axis=0)
    return np.where(spread < _ROUNDING * sums.mean(axis=0), spread, np.inf)


def _as_setting(frame: Frame, columns: Sequence[int]) -> Table:
    return chosen_table({"y": list_text([frame.names[j] for j in columns], frame.names)})
