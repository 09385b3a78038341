"""New samples, read as the known ones were, with their responses if they have any."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from xlpls.cells import folded
from xlpls.core.arrays import Mask
from xlpls.errors import InputError
from xlpls.language import _, bracketed
from xlpls.reading.account import replaced_values
from xlpls.reading.columns import categories
from xlpls.reading.columns.detection_limits import with_zeros_undetected
from xlpls.reading.columns.names import listed
from xlpls.reading.columns.usable import Variables
from xlpls.reading.columns.variables import read_like
from xlpls.reading.dataset import Dataset, with_responses
from xlpls.reading.frame import Frame
from xlpls.reading.grid import NUMBER
from xlpls.reading.layout.matrices import refuse_rows
from xlpls.reading.options import Options
from xlpls.reading.remarks import Remark
from xlpls.reading.rows.incomplete import count_missing, refuse_missing
from xlpls.reading.rows.selection import BLANK_ROW, INCOMPLETE, Rows, label_rows, live_rows
from xlpls.reading.spectra.axis import match_positions


def read_new_data(x: Frame, known: Dataset, options: Options, y: Frame | None = None) -> Dataset:
    """The model's variables, found by header or else by position.

    The responses are those of `y`, or else any that x has under their headers. They may be missing,
    since a sample needs none to be predicted.
    """
    if known.is_matrix:
        refuse_rows()
    live = live_rows(x, y or x)
    variables = read_like(
        x, _matching_columns(x, known.x, live), live, options, known.x, known.rows.used
    )
    if options.zeros_are_undetected:
        variables = with_zeros_undetected(variables, known.x, known.rows.used)
    missing, width = count_missing(variables, live), len(variables.columns)
    used = live & (missing < width if options.missing == "impute" else missing == 0)
    incomplete = np.flatnonzero(live & ~used & (missing < width))
    if options.missing == "error" and incomplete.size:
        refuse_missing(int(incomplete[0]), variables)
    dropped = {INCOMPLETE: incomplete, BLANK_ROW: np.flatnonzero(live & (missing == width))}
    dropped = {reason: rows for reason, rows in dropped.items() if rows.size}
    labels = label_rows(x, _label_column(variables, known, live))
    rows = Rows(*labels, used, x.first_row, dropped, x.across)
    remarks = tuple(_remarks(variables, known.x, used, options))
    new = Dataset(rows, variables.of_rows(used), remarks=remarks)
    responses = _carried(x, known, live, options) if y is None else _given(y, known, live, options)
    return new if responses is None else with_responses(new, known, responses)


def _label_column(new: Variables, known: Dataset, live: Mask) -> int | None:
    frame, title = new.frame, folded(known.rows.title)
    labels = [j for j, name in enumerate(frame.names) if folded(name) == title]
    labels += [
        j
        for j in frame.worded
        if j not in new.columns and (frame.worded[j][0][live] > NUMBER).any()
    ]
    return labels[0] if labels else None


def _given(y: Frame, known: Dataset, live: Mask, options: Options) -> Variables:
    assert known.y
    columns = _matching_columns(y, known.y, live)
    if known.classes:
        return Variables(y, columns[:1], y.numbers[:, columns[:1]])
    responses = read_like(y, columns, live, options, known.y, known.rows.used)
    count_missing(responses, live)
    return responses


def _carried(x: Frame, known: Dataset, live: Mask, options: Options) -> Variables | None:
    """The responses among new samples' columns. A note such as "pending" is no value."""
    if not (known.y and x.headers and known.y.frame.headers):
        return None
    columns = _by_header(x, known.y)
    if max(columns) < 0:
        return None
    if known.classes:
        is_filled = bool(categories.levels(x, columns[0], live))
        return _given(x, known, live, options) if is_filled else None
    # For a response that they lack, another's column stands in while they are read.
    present = [j if j >= 0 else max(columns) for j in columns]
    responses = read_like(x, present, np.zeros_like(live), options, known.y, known.rows.used)
    responses = replace(responses, values=np.where(np.less(columns, 0), np.nan, responses.values))
    return None if np.isnan(responses.values[live]).all() else responses


def _matching_columns(frame: Frame, known: Variables, live: Mask) -> list[int]:
    """The frame's column for each known variable."""
    if frame.headers and known.frame.headers:
        found = _by_header(frame, known)
        pairs = zip(known.columns, found, strict=True)
        if absent := dict.fromkeys(known.frame.names[k] for k, j in pairs if j < 0):
            raise InputError(
                _(
                    "{source} lacks columns that the model needs: {names}. Add them under the "
                    "same headers.",
                    source=frame.source,
                    names=listed(list(absent)),
                )
            )
        return found
    if frame.numbers.shape[1] == known.frame.numbers.shape[1]:
        return known.columns
    needed, every = list(dict.fromkeys(known.columns)), list(range(frame.numbers.shape[1]))
    numeric = [j for j in every if not np.isnan(frame.numbers[live, j]).all()]
    for columns in (every, numeric):
        if len(columns) == len(needed):
            place = dict(zip(needed, columns, strict=True))
            return [place[k] for k in known.columns]
    raise InputError(
        _(
            "{source} has {found} columns of numbers, and the model has {needed} variables. "
            "Select the same columns, or give both ranges a header.",
            source=frame.source,
            found=len(numeric),
            needed=len(needed),
        )
    )


def _by_header(frame: Frame, known: Variables) -> list[int]:
    """The column with each variable's header or place on an axis; -1 where there is none."""
    wanted = [known.frame.names[k] for k in known.columns]
    place = {name: j for j, name in enumerate(frame.names)}
    if not place.keys() >= set(wanted):
        place = {folded(name): j for name, j in place.items()} | place
    found = [place.get(name) if name in place else place.get(folded(name)) for name in wanted]
    near = match_positions(wanted, frame.names) if None in found else {}
    return [near.get(k, -1) if j is None else j for k, j in enumerate(found)]


def _remarks(new: Variables, known: Variables, used: Mask, options: Options) -> Iterator[Remark]:
    topic = _("New samples")
    for remark in new.frame.remarks:
        yield remark._replace(topic=bracketed(topic, remark.topic))
    yield from (Remark(topic, remark.text) for remark in replaced_values(new, None, used, options))
    if options.average or options.where:
        yield Remark(topic, _("`where` and `average` apply to the known samples only."))
    if not new.frame.headers:
        if known.frame.headers:
            yield Remark(topic, _("They have no header, so their columns were taken in order."))
    elif known.frame.headers:
        pairs = zip(new.names, known.names, strict=True)
        differing = (pair for pair in pairs if pair[0] != pair[1])
        for given, name in (pair for pair in differing if folded(pair[0]) != folded(pair[1])):
            text = _(
                "Their axis is written otherwise, and was matched by value: {given} is {name}.",
                given=listed([given]),
                name=listed([name]),
            )
            yield Remark(topic, text)
            break
