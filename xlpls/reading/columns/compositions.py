"""Columns as compositions: how they split into blocks, and that every part is positive."""

from collections.abc import Iterable, Iterator
from itertools import accumulate

import numpy as np

from xlpls.core.arrays import Array
from xlpls.core.simplex import closure, replace_zeros
from xlpls.errors import InputError
from xlpls.language import N_, _
from xlpls.reading.columns.detection_limits import replacement_remarks
from xlpls.reading.columns.usable import Variables
from xlpls.reading.dataset import Dataset
from xlpls.reading.remarks import Remark

ROUNDING = 0.02  # how far rounded parts may add up from their total, as a share of it
_PAST_TOTAL = 1.005  # rounding cancels in the columns' means, so their sum passes a total by less


def block_widths(given: tuple[int, ...], variables: Variables, option: str) -> tuple[int, ...]:
    count = len(variables.columns)
    if given and sum(given) != count:
        raise InputError(
            _(
                "{option} adds up to {total} columns, but there are {count}. Give the number of "
                "parts in each composition, and 1 for an ordinary variable.",
                option=option,
                total=sum(given),
                count=count,
            )
        )
    return given or (count,)


def closed_widths(values: Array) -> tuple[int, ...]:
    """The blocks that the rows' sums suggest: each run of columns that adds up to 1 or 100.

    Any other column is a block of its own.
    """
    sums = np.cumsum(np.pad(values, ((0, 0), (1, 0))), axis=1)
    means, start, widths = sums.mean(axis=0), 0, list[int]()
    while start < values.shape[1]:
        width = 1
        for total in (1, 100):
            end = int(np.searchsorted(means, means[start] + _PAST_TOTAL * total, "right")) - 1
            if np.abs(sums[:, end] - sums[:, start] - total).max() <= ROUNDING * total:
                width = max(width, end - start)
        widths.append(width)
        start += width
    return tuple(widths)


def block_slices(widths: tuple[int, ...]) -> list[slice]:
    return [slice(end - width, end) for width, end in zip(widths, accumulate(widths), strict=True)]


def positive_parts(
    data: Dataset, parts: Variables, widths: tuple[int, ...], zeros: str, known: Variables
) -> Array:
    """The values with zeros refused, or replaced from the smallest shares among `known` rows."""
    values, is_part = parts.values.copy(), np.repeat(np.array(widths) > 1, widths)
    unusable = (values < 0) if zeros == "replace" else (values <= 0)
    for row, j in np.argwhere(unusable & is_part)[:1]:
        where = parts.frame.where(data.rows.positions[row], parts.columns[j])
        if values[row, j]:
            raise InputError(
                _("{where} is negative, but parts of a whole are positive.", where=where)
            )
        raise InputError(
            _(
                "{where} is zero, which has no log-ratio. Use `zeros=replace`, or merge that part "
                "with another.",
                where=where,
            )
        )
    for block in block_slices(widths):
        if is_part[block.start] and not values[:, block].all():
            for row in np.flatnonzero(~values[:, block].any(axis=1))[:1]:
                where = parts.frame.where(data.rows.positions[row], parts.columns[block.start])
                raise InputError(
                    _("Every part is zero from {where} on. Clear that row.", where=where)
                )
            values[:, block] = replace_zeros(values[:, block], _smallest_shares(known, block))
    return values


def zero_remarks(sides: Iterable[tuple[Variables, tuple[int, ...]]]) -> Iterator[Remark]:
    """How many zeros are replaced among these parts, each with the widths of its blocks."""
    counts, rows = dict[str, int](), 0
    for parts, widths in sides:
        zeros = (parts.values == 0).sum(axis=0) * np.repeat(np.array(widths) > 1, widths)
        counts |= dict(zip(parts.names, zeros.tolist(), strict=True))
        rows = len(parts.values)
    text = N_(
        "Zeros replaced: {count:,}, in {names}. Each counts as 0.65 times the least share "
        "that its part has."
    )
    return replacement_remarks(text, counts, rows)


def _smallest_shares(known: Variables, block: slice) -> Array:
    shares = closure(known.values[:, block])
    smallest = np.where(shares > 0, shares, np.inf).min(axis=0)
    for j in np.flatnonzero(np.isinf(smallest))[:1]:
        raise InputError(
            _(
                "{name} is zero in every row. Leave it out with `exclude=`.",
                name=known.names[block][j],
            )
        )
    return np.asarray(smallest)
