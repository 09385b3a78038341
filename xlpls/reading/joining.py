"""Two tables of the same samples, matched by the samples' names."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from xlpls.cells import as_text, folded
from xlpls.core.arrays import Indices
from xlpls.errors import InputError
from xlpls.language import N_, _
from xlpls.language.references import source_name
from xlpls.reading.columns.names import find_column, listed, names_a_counter, names_the_rows
from xlpls.reading.frame import Frame, Origin, Range
from xlpls.reading.grid import TEXT
from xlpls.reading.limits import check_size
from xlpls.reading.remarks import Remark, Weight

NO_PARTNER = N_("the other table has no sample of that name")
_FIRST_COLUMNS = 10  # names stand near a table's left edge


class Joined(Range):
    """A table with a second one's columns added. They are matched when the table is read."""

    def __init__(self, data: Range | Frame, other: Range | Frame, source: str = "join") -> None:
        own = data if isinstance(data, Range) else Range([[None]])
        super().__init__(own.cells, own.decimal, own.remarks, own.weights)
        self.data, self.other, self.source = data, other, source


class _Names(NamedTuple):
    """A column that may name a frame's samples, or else a DataFrame's index."""

    frame: Frame
    column: int | None
    header: str
    texts: list[str]
    keys: list[str]  # as they are compared; "" for a row that has no name or is no sample
    is_text: bool


def join(frame: Frame, others: Sequence[Frame], label: str | None) -> Frame:
    """The frame with the columns of whichever of the `others`, ways to read one table, fits."""
    column = find_column(frame.names, label, "id") if label else None
    candidates = [_names(frame, column)] if label else list(_candidates(frame, strict=False))
    found = _best_pair(candidates, [c for other in others for c in _candidates(other, False)])
    if not found:
        raise InputError(
            _(
                "No sample of {other} has the name of one in {source}. Give each table a column of "
                "the same names, and if it is not the first, name it in `id=`.",
                other=source_name(others[0].source),
                source=frame.source,
            )
        )
    own, theirs = found
    added = _in_order_of(own, theirs, _new_columns(own, theirs))
    width = len(frame.names)
    check_size(len(frame.numbers), width + len(added.names))
    remarks = (*frame.remarks, *added.remarks)
    if twice := [name for name in added.names if name in frame.names]:
        text = _(
            "Both tables have {names}, with different values. The second table's has “(2)” after "
            "its name. Leave one out with `exclude=`.",
            names=listed(twice, 3),
        )
        remarks += (Remark(_("Caution"), text, Weight.CAUTION),)
    return replace(
        frame,
        numbers=np.hstack([frame.numbers, added.numbers]),
        headers=[*(frame.headers or frame.names), *added.names],
        worded={**frame.worded, **{width + j: cells for j, cells in added.worded.items()}},
        aside={**added.aside, **frame.aside},
        remarks=remarks,
        label_column=own.column,
        origin=added.origin and added.origin._replace(first=width),
    )


def has_names(frame: Frame) -> bool:
    return any(_candidates(frame, strict=True))


def match_responses(ys: Sequence[Frame], x: Frame) -> tuple[Frame, Frame] | None:
    """y in the order of x, or None to pair them by position. `ys` are the ways to read y."""
    of_y = [c for y in ys for c in _candidates(y, True) if c.column is None or len(y.names) > 1]
    found = _best_pair(list(_candidates(x, strict=True)), of_y)
    if not found or found[0].keys == found[1].keys:
        return None
    own, theirs = found
    names, others = set(own.keys) - {""}, set(theirs.keys) - {""}
    # Under different headers, labels that repeat are classes, and a few may agree by chance.
    are_most = len(names & others) > min(len(names), len(others)) / 2
    is_same_header = own.header and own.header == theirs.header
    return _matched(own, theirs) if is_same_header or (are_most and _are_distinct(theirs)) else None


def with_shared_names(y: Frame, x: Frame, label: str | None) -> tuple[Frame, Frame]:
    """Frames that were paired by position, unless a column of both puts y in another order.

    That is the column in `id`, or a first column of y that x has too, such as Lot or Date.
    """
    if not (y.headers and x.headers and len(y.names) > 1):
        return y, x
    name = next((name for name in y.names if folded(name) == folded(label or "")), y.names[0])
    if name not in x.names:
        return y, x
    own, theirs = _names(x, x.names.index(name)), _names(y, y.names.index(name))
    is_told = folded(name) == folded(label or "")
    is_shuffled = sorted(own.keys) == sorted(theirs.keys) and _are_distinct(theirs)
    if own.keys == theirs.keys or not (is_told or is_shuffled):
        return y, x
    if not (is_told or theirs.is_text or names_a_counter(name)):
        raise InputError(
            _(
                "y and x both have {name}, with the same values in another order. If it names the "
                "samples, say `id={name}`. If not, give one of the two another header.",
                name=name,
            )
        )
    return _matched(own, theirs)


def _are_distinct(names: _Names) -> bool:
    return len(set(names.keys) - {""}) == sum(map(bool, names.keys))


def _matched(x: _Names, y: _Names) -> tuple[Frame, Frame]:
    columns = [j for j in range(len(y.frame.names)) if j != y.column]
    return _in_order_of(x, y, columns), replace(x.frame, label_column=x.column)


def _candidates(frame: Frame, strict: bool) -> Iterator[_Names]:
    """Columns of text or under a header such as ID. Unless `strict`, also dates and the first."""
    if frame.has_text_index or (not strict and getattr(frame.index, "name", None)):
        yield _names(frame, None)
    for j in dict.fromkeys([*range(min(len(frame.names), _FIRST_COLUMNS)), *frame.worded]):
        is_text = j in frame.worded and (frame.worded[j][0] == TEXT).mean() > 0.5
        is_named = bool(frame.headers) and names_the_rows(frame.names[j])
        if is_text or is_named or (not strict and (j == 0 or j in frame.worded)):
            yield _names(frame, j)


def _names(frame: Frame, column: int | None) -> _Names:
    if column is None:
        assert frame.index is not None
        texts, header = list(map(as_text, frame.index)), as_text(getattr(frame.index, "name", ""))
    else:
        texts, header = frame.texts(column), frame.headers[column] if frame.headers else ""
    keys = ["" if row in frame.aside else folded(text) for row, text in enumerate(texts)]
    is_text = frame.has_text_index if column is None else column in frame.worded
    return _Names(frame, column, folded(header), texts, keys, is_text)


def _best_pair(own: list[_Names], theirs: list[_Names]) -> tuple[_Names, _Names] | None:
    """The two that share most names. Text comes first, since row numbers agree by themselves."""

    def rank(pair: tuple[_Names, _Names]) -> tuple[bool, int]:
        a, b = pair
        shared = len(set(a.keys) & set(b.keys) - {""})
        are_names = shared > 1 and shared > sum(map(bool, b.keys)) / 2
        return a.is_text and are_names, shared

    def may_match(a: _Names, b: _Names) -> bool:
        are_named = names_the_rows(a.header) and names_the_rows(b.header)
        return (a.is_text and b.is_text) or a.header == b.header or are_named

    best = max(((a, b) for a in own for b in theirs if may_match(a, b)), key=rank, default=None)
    return best if best and rank(best)[1] else None


def _partners(own: _Names, theirs: _Names) -> Indices:
    """The other table's row for each of this one's; -1 where it has none."""
    wanted = set(own.keys) - {""}
    counts = Counter(key for key in theirs.keys if key in wanted)
    for key in (key for key, count in counts.items() if count > 1):
        first, second = [row for row, each in enumerate(theirs.keys) if each == key][:2]
        raise InputError(
            _(
                "“{name}” is named twice, in {first} and in {second}, so the tables cannot be "
                "matched by name. Keep one row for each sample there.",
                name=listed([theirs.texts[first]]),
                first=theirs.frame.where(first, theirs.column or 0),
                second=theirs.frame.where(second, theirs.column or 0),
            )
        )
    row_of = {key: row for row, key in enumerate(theirs.keys) if key}
    return np.array([row_of.get(key, -1) for key in own.keys], dtype=np.intp)


def _new_columns(own: _Names, theirs: _Names) -> list[int]:
    """The other table's columns, less its names and any that this table has already."""
    frame, other, rows = own.frame, theirs.frame, _partners(own, theirs)
    place = {name: j for j, name in enumerate(frame.names)}

    def is_copy(j: int) -> bool:
        if other.names[j] not in place:
            return False
        mine, added = np.array(frame.texts(place[other.names[j]])), np.array(other.texts(j))
        return bool((mine == added[rows])[rows >= 0].all())

    return [j for j in range(len(other.names)) if j != theirs.column and not is_copy(j)]


def _in_order_of(own: _Names, theirs: _Names, columns: list[int]) -> Frame:
    """These columns of the other table, with a row for each of this one's."""
    other, rows = theirs.frame, _partners(own, theirs)
    alone, names = rows < 0, set(own.keys)
    worded = {}
    for k, j in enumerate(columns):
        if j in other.worded:
            kinds, cells = other.worded[j]
            worded[k] = kinds[rows] * ~alone, cells[rows]
    text = _(
        "{other} was matched to {source} by the samples' names.",
        other=source_name(other.source),
        source=own.frame.source,
    )
    remarks = [*other.remarks, Remark(_("Matching"), text)]
    if unused := [
        t for t, key in zip(theirs.texts, theirs.keys, strict=True) if key and key not in names
    ]:
        text = _(
            "Samples of {other} with no partner in {source}: {count:,} ({names}).",
            other=source_name(other.source),
            source=own.frame.source,
            count=len(unused),
            names=listed(unused, 8),
        )
        remarks.append(Remark(_("Matching"), text))
    unmatched = [row for row in np.flatnonzero(alone).tolist() if own.keys[row]]
    return Frame(
        other.source,
        np.where(alone[:, None], np.nan, other.numbers[rows][:, columns]),
        [other.names[j] for j in columns] if other.headers else None,
        worded,
        dict.fromkeys(unmatched, NO_PARTNER),
        from_cells=other.from_cells,
        decimal=other.decimal,
        remarks=tuple(remarks),
        origin=Origin(other, rows, columns),
    )
