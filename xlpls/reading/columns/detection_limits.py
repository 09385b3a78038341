"""Values below a detection limit, such as <0.5, <LOD and n.d., as numbers."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from xlpls.cells import figure, stated_limit, tidy
from xlpls.core.arrays import Array, Mask
from xlpls.language import N_, _
from xlpls.reading.ambiguity import Alternative, AmbiguityError
from xlpls.reading.columns.names import listed
from xlpls.reading.columns.usable import Variables
from xlpls.reading.grid import BELOW
from xlpls.reading.remarks import Remark, Weight

SHARE_OF_LIMIT = 0.65  # as Martín-Fernández, Barceló-Vidal and Pawlowsky-Glahn (2003) advise
_NOT_DETERMINED = re.compile(r"n\W*[dn]\W*", re.IGNORECASE)  # or not detected: n.d., N/D, n.n.
_NEAR_ZERO = 1 / 3  # of the median. Values that are cut off by a limit reach down that far


def ask_if_undetected(variables: Variables, rows: Mask) -> None:
    """n.d. means "not detected" among traces, but perhaps "not determined" among larger values."""
    frame = variables.frame
    for k, below in _undetected(variables).items():
        j, values = variables.columns[k], variables.values[rows, k]
        cells = [tidy(cell) for cell in dict.fromkeys(frame.worded[j][1][below & rows].tolist())]
        measured = values[~np.isnan(values)]
        if not (cells and measured.size and all(map(_NOT_DETERMINED.fullmatch, cells))):
            continue
        if 0 <= measured.min() <= _NEAR_ZERO * np.median(measured):
            continue
        question = _(
            "{where} holds “{cell}” among values from {least} up. Is it below detection, or was "
            "it not determined?",
            where=frame.where(int(np.argmax(below & rows)), j),
            cell=cells[0],
            least=figure(measured.min()),
        )
        raise AmbiguityError(
            _(
                "{question} Say `below_detection=replace` or `below_detection=missing`.",
                question=question,
            ),
            question,
            Alternative(_("Not determined: a missing value"), "below_detection", "missing"),
            Alternative(_("Below detection"), "below_detection", "replace"),
        )


def is_measured(variables: Variables, counts_zeros: bool) -> Mask:
    """The cells that are neither missing nor below detection."""
    written = variables.frame.numbers[:, variables.columns]
    is_category = np.isin(variables.columns, list(variables.categories))
    measured = ~np.isnan(variables.values) & (is_category | ~np.isnan(written))
    return np.asarray(measured if counts_zeros else measured & ~_zeros(variables))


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
    text = N_(
        "Values below detection: {count:,}, in {names}. Each counts as 0.65 times its limit "
        "(if none is stated, the least value measured). Or say `below_detection=missing`."
    )
    found = _undetected(variables)
    counts = {variables.names[k]: int(rows[used].sum()) for k, rows in found.items()}
    return replacement_remarks(text, counts, int(used.sum()))


def with_zeros_undetected(variables: Variables, known: Variables, training: Mask) -> Variables:
    """Each zero as a value below a limit that is not stated. `training` rows of `known` set it."""
    measured = known.frame.numbers[training][:, known.columns]
    least = np.fmin.reduce(measured, initial=np.nan, where=measured > 0)
    replaced = _zeros(variables) & ~np.isnan(least)
    return replace(variables, values=np.where(replaced, SHARE_OF_LIMIT * least, variables.values))


def undetected_zero_remarks(variables: Variables, used: Mask) -> Iterator[Remark]:
    replaced = (_zeros(variables) & (variables.values != 0))[used].sum(axis=0)
    text = N_(
        "Zeros replaced: {count:,}, in {names}. Each counts as 0.65 times the least value "
        "measured in its column."
    )
    counts = dict(zip(variables.names, replaced.tolist(), strict=True))
    return replacement_remarks(text, counts, int(used.sum()))


def _zeros(variables: Variables) -> Mask:
    """Where a measurement was written as 0."""
    is_number = ~np.isin(variables.columns, list(variables.categories))
    return np.asarray((variables.frame.numbers[:, variables.columns] == 0) & is_number)


def replacement_remarks(message: str, counts: dict[str, int], rows: int) -> Iterator[Remark]:
    """The `message` on how many values of each variable were replaced, and a caution if most."""
    if names := [name for name, count in counts.items() if count]:
        text = _(message, count=sum(counts.values()), names=listed(names, 3))
        yield Remark(_("Values replaced"), text)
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
