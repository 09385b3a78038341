"""Columns as the numbers of variables: measurements as they are, and categories as 0 and 1."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from xlpls.core.arrays import Array, Mask
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.columns import categories
from xlpls.reading.columns.detection_limits import ask_if_undetected, with_undetected
from xlpls.reading.columns.missing_codes import coded_cells, stated_codes
from xlpls.reading.columns.names import listed
from xlpls.reading.columns.times import serial_number
from xlpls.reading.columns.usable import Variables, check_numbers
from xlpls.reading.frame import Frame
from xlpls.reading.limits import check_size
from xlpls.reading.options import Options


def read_variables(
    frame: Frame,
    columns: list[int],
    wanted: Mask,
    options: Options,
    training: Mask,
    categorical: Sequence[int] = (),
) -> Variables:
    """The columns for every row. `wanted` rows are checked, and `training` ones learned from."""
    labels = {j: categories.levels(frame, j, wanted) for j in categorical}
    for j, found in labels.items():
        if not categories.are_few(found, int(wanted.sum())):
            raise InputError(
                _(
                    "{name} holds {count:,} different texts, too many to be classes. Choose a "
                    "column of numbers, or one of a few repeated classes.",
                    name=frame.names[j],
                    count=len(found),
                )
            )
    if labels:
        columns = [j for j in columns for _label in labels.get(j) or [""]]
        check_size(len(wanted), len(columns))
    values = _values(frame, columns, labels, wanted, options)
    variables = Variables(frame, columns, values, labels)
    variables = _without(variables, None if options.gap_codes else coded_cells(variables, wanted))
    if options.below_detection == "missing":
        return variables
    if options.below_detection is None:
        ask_if_undetected(variables, wanted)
    return with_undetected(variables, lambda k: variables.values[training, k])


def read_like(
    frame: Frame,
    columns: list[int],
    wanted: Mask,
    options: Options,
    known: Variables,
    training: Mask,
) -> Variables:
    """New samples' `columns`, one for each `known` variable, read as those were."""
    pairs = zip(columns, known.columns, strict=True)
    labels = {j: known.categories[k] for j, k in pairs if k in known.categories}
    for j, expected in labels.items():
        _check_labels(frame, j, wanted, expected)
    values, coded = _values(frame, columns, labels, wanted, options), None
    if known.gap_codes:
        low, high = np.fmin.reduce(known.values), np.fmax.reduce(known.values)
        coded = np.isin(values, known.gap_codes) & ((values < low) | (values > high))
    variables = _without(Variables(frame, columns, values, labels), coded)
    if options.below_detection == "missing":
        return variables
    return with_undetected(variables, lambda k: known.frame.numbers[training, known.columns[k]])


def _without(variables: Variables, coded: Mask | None) -> Variables:
    if coded is None or not coded.any():
        return variables
    codes = np.unique(variables.values[coded]).tolist()
    return replace(variables, values=np.where(coded, np.nan, variables.values), gap_codes=codes)


def _values(
    frame: Frame, columns: list[int], labels: dict[int, list[str]], wanted: Mask, options: Options
) -> Array:
    worded = [j for j in columns if j in frame.worded and j not in labels] if frame.worded else []
    dated = [j for j in worded if categories.holds_dates(frame, j, wanted)]
    for j in (j for j in worded if j not in dated):
        check_numbers(frame, j, wanted)
    codes = stated_codes(options.gap_codes)
    are_plain = not (labels or codes or dated)
    if are_plain and columns == list(range(frame.numbers.shape[1])):
        return frame.numbers
    if are_plain and frame.numbers.flags.f_contiguous:
        # A DataFrame lies column by column, so neighbouring columns need no copy.
        first = min(columns, default=0)
        is_run = columns == list(range(first, first + len(columns)))
        return frame.numbers[:, slice(first, first + len(columns)) if is_run else columns]
    values = frame.numbers.take(columns, axis=1)
    if codes:
        values[np.isin(values, codes)] = np.nan
    for j in dated:
        values[:, columns.index(j)] = _days(frame, j, wanted)
    for j, found in labels.items():
        first = columns.index(j)
        values[:, first : first + len(found)] = categories.indicators(frame, j, found)
    return values


def _days(frame: Frame, column: int, wanted: Mask) -> Array:
    """Dates and clock times as the numbers that a spreadsheet keeps for them."""
    texts = frame.texts(column)
    days = np.array([serial_number(text) for text in texts], dtype=float)
    for row in np.flatnonzero(np.isnan(days) & wanted & np.array(list(map(bool, texts))))[:1]:
        raise InputError(
            _(
                "{where} holds “{cell}”, which cannot be used as a number. Write dates with the "
                "year first, as in 2026-03-31.",
                where=frame.where(row, column),
                cell=listed([texts[row]]),
            )
        )
    return days


def _check_labels(frame: Frame, column: int, wanted: Mask, expected: list[str]) -> None:
    for label in categories.levels(frame, column, wanted, expected)[len(expected) :]:
        raise InputError(
            _(
                "{where} holds “{label}”, which no known sample has. The model knows: {labels}.",
                where=frame.where(frame.texts(column).index(label), column),
                label=listed([label]),
                labels=listed(expected, 3),
            )
        )
