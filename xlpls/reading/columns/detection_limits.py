"""Values below a detection limit, such as <0.5, <LOD and n.d., as numbers."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from xlpls.cells import stated_limit
from xlpls.core.arrays import Array, Mask
from xlpls.language import _
from xlpls.reading.columns.names import listed
from xlpls.reading.columns.usable import Variables
from xlpls.reading.grid import BELOW
from xlpls.reading.remarks import Remark, Weight

SHARE_OF_LIMIT = 0.65


def with_undetected(variables: Variables, measured: Callable[[int], Array]) -> Variables:
    """The variables with a share of the limit in each cell that is below detection.

    Where a cell states no limit, the least that was `measured` of that variable stands in.
    """
    found, frame = _undetected(variables), variables.frame
    if not found:
        return variables
    values = variables.values.copy()
    for k, rows in found.items():
        least = np.fmin.reduce(measured(k), initial=np.nan, where=measured(k) > 0)
        cells = frame.worded[variables.columns[k]][1][rows].tolist()
        limits = {cell: stated_limit(cell, frame.decimal) or least for cell in set(cells)}
        values[rows, k] = [SHARE_OF_LIMIT * limits[cell] for cell in cells]
    return replace(variables, values=values)


def detection_remarks(variables: Variables, used: Mask) -> Iterator[Remark]:
    found = _undetected(variables)
    if not found:
        return
    names = variables.names
    counts = {names[k]: int(rows[used].sum()) for k, rows in found.items()}
    if any(counts.values()):
        text = _(
            "Values below detection: {count:,}, in {names}. Each counts as 0.65 times its limit "
            "(if none is stated, the least value measured). `below_detection=missing` leaves gaps.",
            count=sum(counts.values()),
            names=listed([name for name, count in counts.items() if count], 3),
        )
        yield Remark(_("Values replaced"), text)
    yield from mostly_replaced(counts, int(used.sum()))


def with_zeros_undetected(variables: Variables, known: Variables, training: Mask) -> Variables:
    """Each zero as a value below a limit that is not stated. `training` rows of `known` set it."""
    measured = known.frame.numbers[training][:, known.columns]
    least = np.fmin.reduce(measured, initial=np.nan, where=measured > 0)
    replaced = _zeros(variables) & ~np.isnan(least)
    return replace(variables, values=np.where(replaced, SHARE_OF_LIMIT * least, variables.values))


def undetected_zero_remarks(variables: Variables, used: Mask) -> Iterator[Remark]:
    replaced = (_zeros(variables) & (variables.values != 0))[used].sum(axis=0)
    counts = dict(zip(variables.names, replaced.tolist(), strict=True))
    if replaced.any():
        text = _(
            "Zeros replaced: {count:,}, in {names}. Each counts as 0.65 times the least value "
            "measured in its column.",
            count=replaced.sum(),
            names=listed([name for name, count in counts.items() if count], 3),
        )
        yield Remark(_("Values replaced"), text)
    yield from mostly_replaced(counts, int(used.sum()))


def _zeros(variables: Variables) -> Mask:
    """Where a measurement was written as 0."""
    is_measured = ~np.isin(variables.columns, list(variables.categories))
    return np.asarray((variables.frame.numbers[:, variables.columns] == 0) & is_measured)


def mostly_replaced(counts: dict[str, int], rows: int) -> Iterator[Remark]:
    if names := [name for name, count in counts.items() if count > rows / 2]:
        text = _(
            "Most values of {names} were below detection or zero, so results for them rest on the "
            "replacement. Consider `exclude=`.",
            names=listed(names, 3),
        )
        yield Remark(_("Caution"), text, Weight.CAUTION)


def _undetected(variables: Variables) -> dict[int, Mask]:
    """The rows below detection, for each variable that has any."""
    worded = variables.frame.worded
    found = {
        k: worded[j][0] == BELOW
        for k, j in enumerate(variables.columns if worded else ())
        if j in worded and j not in variables.categories
    }
    return {k: rows for k, rows in found.items() if rows.any()}
