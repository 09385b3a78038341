"""Rows that lack values: finding them, and saying why each row was dropped."""

from collections.abc import Mapping

import numpy as np

from xlpls.core.arrays import Array, Indices, Mask
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.columns.roles import Column
from xlpls.reading.columns.usable import Variables
from xlpls.reading.frame import Frame
from xlpls.reading.layout.totals import DOUBTFUL_TOTALS, TOTALS
from xlpls.reading.limits import LARGEST_VALUE
from xlpls.reading.rows.selection import BLANK_ROW, INCOMPLETE, NO_WEIGHT, Rows


def count_missing(variables: Variables, live: Mask) -> Indices:
    """How many values each row lacks. Refuses numbers past the limit."""
    values = variables.values
    if all(abs(extreme) <= LARGEST_VALUE for extreme in variables.extremes):
        return np.zeros(len(values), dtype=np.intp)
    for row, j in np.argwhere((np.abs(values) > LARGEST_VALUE) & live[:, None])[:1]:
        raise InputError(
            _(
                "{where} holds {value:g}, past the limit of {limit:g}. Use a larger unit.",
                where=variables.frame.where(row, variables.columns[j]),
                value=values[row, j],
                limit=LARGEST_VALUE,
            )
        )
    return np.asarray(np.count_nonzero(np.isnan(values), axis=1))


def why_dropped(
    x: Frame,
    y: Frame,
    lacking: Mask,
    training: Mask,
    weights: Array | None,
    chosen: Mapping[str, Mask],
) -> dict[str, Indices]:
    """The rows that are not used, by reason. The user has `chosen` to leave some out."""
    if training.all() and not lacking.any() and weights is None:
        return {}
    blank = lacking.copy()
    for frame in (x, y):
        blank[lacking] &= np.isnan(frame.numbers[lacking]).all(axis=1)
        for kinds, _cells in frame.worded.values():
            blank &= kinds == 0
    reasons = {**chosen, INCOMPLETE: lacking & ~blank, BLANK_ROW: blank}
    if weights is not None:
        reasons[NO_WEIGHT] = training & ~lacking & (weights == 0)
    for row, reason in {**y.aside, **x.aside}.items():
        reason = TOTALS if reason == DOUBTFUL_TOTALS else reason
        reasons.setdefault(reason, np.zeros_like(lacking))[row] = True
    return {reason: np.flatnonzero(rows) for reason, rows in reasons.items() if rows.any()}


def refuse_missing(
    row: int, x: Variables, y: Variables | None = None, weights: Column | None = None
) -> None:
    missing = [
        (part.frame, part.columns[k])
        for part in filter(None, (x, y))
        for k in np.flatnonzero(np.isnan(part.values[row]))
    ]
    frame, j = next(filter(None, [*missing, weights]))
    raise InputError(
        _(
            "{where} has no value. Fill it in, or use `missing=drop` or `missing=impute`.",
            where=frame.where(row, j),
        )
    )


def refuse_few(rows: Rows, least: int, x: Variables) -> None:
    if INCOMPLETE not in rows.dropped:
        message = _("The analysis needs at least {least} rows of data, and has {count}.")
        raise InputError(message.format(least=least, count=len(rows)))
    raise InputError(
        _(
            "The analysis needs at least {least} complete rows, and has {count}. Use "
            "`missing=impute`, or leave out columns with many missing values, such as {name}, with "
            "`exclude=` or `min_present=`.",
            least=least,
            count=len(rows),
            name=x.frame.names[x.columns[int(np.isnan(x.values).sum(axis=0).argmax())]],
        )
    )
