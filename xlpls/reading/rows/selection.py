"""Which rows are used, what they are called, and why the others were left out."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from xlpls.cells import Cell, as_text, folded
from xlpls.core.arrays import Array, Indices, Mask
from xlpls.errors import InputError
from xlpls.language import N_, _, bracketed
from xlpls.reading.ambiguity import Alternative, AmbiguityError
from xlpls.reading.columns.names import listed, spans, split_list
from xlpls.reading.frame import Frame
from xlpls.reading.layout.totals import DOUBTFUL_TOTALS, TOTALS
from xlpls.reading.remarks import Remark

BLANK_ROW, INCOMPLETE = N_("blank"), N_("a value is missing")
NO_WEIGHT, EXCLUDED = N_("its weight is 0"), N_("named in `exclude_rows`")
TEST_ROW = N_("kept for the test")

_MOST_NAMED = 12
_TEST_MARKS = frozenset(
    {"1", "true", "yes", "test", "testing", "testset", "テスト", "测试", "测试集"}
)


@dataclass(frozen=True, eq=False)
class Rows:
    title: str
    labels: Sequence[Cell]  # of every row, used or not
    used: Mask
    first_row: int = 1
    dropped: dict[str, Indices] = field(default_factory=dict)  # by reason
    across: bool = False  # they are the columns of the user's table

    def __len__(self) -> int:
        """The number of rows used."""
        return int(np.count_nonzero(self.used))

    @property
    def positions(self) -> Indices:
        return np.flatnonzero(self.used)

    def spread(self, values: Array) -> Array:
        """The used rows' values, with a row of NaN in the place of each of the others."""
        if len(values) == len(self.used):
            return values
        full = np.full((len(self.used), *values.shape[1:]), np.nan, dtype=values.dtype)
        full[self.used] = values
        return full

    def name(self, place: int) -> str:
        """The label of the used row at this place and, unless that is unique, its number."""
        row = int(self.positions[place])
        label, number = as_text(self.labels[row])[:40], _("no. {number}", number=row + 1)
        if not label or label == str(row + 1):
            return number
        return label if list(self.labels).count(self.labels[row]) == 1 else bracketed(number, label)

    def left_out(self) -> Iterator[Remark]:
        """A sentence for each reason that rows were left out, with their names if they have any."""
        counts = Counter(self.labels) if self.dropped and not isinstance(self.labels, range) else {}
        topic = _("Samples left out") if self.across else _("Rows left out")
        for reason, rows in self.dropped.items():
            labels = [self.labels[row] for row in rows[: _MOST_NAMED + 1].tolist()]
            are_names = all(as_text(label) and counts.get(label) == 1 for label in labels)
            values = {
                "count": len(rows),
                "reason": _(reason),
                "names": listed(list(map(as_text, labels)), _MOST_NAMED),
                "rows": spans((rows + self.first_row).tolist(), 100),
            }
            if are_names and (self.across or len(rows) > _MOST_NAMED):
                text = _("{count:,} ({reason}): {names}.", **values)
            elif self.across:
                text = _("{count:,} ({reason}): column {rows}.", **values)
            elif are_names:
                text = _(
                    "{count:,} ({reason}): {names}; row {rows}, counting any header.", **values
                )
            else:
                text = _("{count:,} ({reason}): row {rows}, counting any header.", **values)
            yield Remark(topic, text)

    def find(self, wanted: str) -> int:
        """The place among the used rows of the one with this label or, failing that, number."""
        key = folded(wanted)
        found = [i for i, label in enumerate(self.labels) if folded(as_text(label)) == key]
        if len(found) != 1 and key.isdecimal() and len(key) < 9:
            found = [int(key) - 1]
        if len(found) != 1 or not 0 <= found[0] < len(self.used) or not self.used[found[0]]:
            raise InputError(
                _(
                    "`row={wanted}` does not name one of the rows used. Give a label that only one "
                    "row has, or the number of a complete row from 1 to {count}.",
                    wanted=wanted,
                    count=len(self.used),
                )
            )
        return int(np.count_nonzero(self.used[: found[0]]))


def live_rows(*frames: Frame) -> Mask:
    """The rows that no frame has set aside."""
    live = np.ones(len(frames[0].numbers), dtype=bool)
    for frame in frames:
        if frame.aside:
            live[list(frame.aside)] = False
    return live


def ask_about_totals(x: Frame, y: Frame, wanted: Mask) -> None:
    """Ask about a row that may be a total, unless the other frame or the user has settled it."""
    for frame, other in ((x, y), (y, x)):
        for row in (row for row, reason in frame.aside.items() if reason == DOUBTFUL_TOTALS):
            if not wanted[row] or other.aside.get(row) == TOTALS:
                continue
            column = int(np.argmax(~np.isnan(frame.numbers[row])))
            question = _(
                "{where} and the rest of its row may sum up the other rows. Is it"
                " a total or a sample?",
                where=frame.where(row, column),
            )
            raise AmbiguityError(
                _("{question} Say `totals=drop` or `totals=keep`.", question=question),
                question,
                Alternative(_("A total: leave it out"), "totals", "drop"),
                Alternative(_("A sample: use it"), "totals", "keep"),
            )


def named_rows(labels: Sequence[Cell], wanted: Sequence[str]) -> Mask:
    """The rows that exclude_rows names: all with a label, or by number, or as first:last."""
    named = np.zeros(len(labels), dtype=bool)
    if not wanted:
        return named
    places = defaultdict[str, list[int]](list)
    for row, label in enumerate(labels):
        places[folded(as_text(label))].append(row)
    for part in (part for text in wanted for part in split_list(text, set(places))):
        ends = re.split("[:：]", part)
        if len(ends) == 2 and folded(part) not in places:
            rows = [row for end in ends for row in _rows_called(end, places, len(labels))]
            named[min(rows) : max(rows) + 1] = True
        else:
            named[_rows_called(part, places, len(labels))] = True
    return named


def names_of(labels: Sequence[Cell], named: Mask) -> list[str | int]:
    """What names just these rows however the table is sorted; their numbers where nothing does."""
    rows = np.flatnonzero(named).tolist()
    if not rows or isinstance(labels, range):
        return [row + 1 for row in rows]
    texts = list(map(as_text, labels))
    taken = {
        "",
        *(folded(text) for text, is_named in zip(texts, named, strict=True) if not is_named),
    }
    return list(
        dict.fromkeys(row + 1 if folded(texts[row]) in taken else texts[row] for row in rows)
    )


def _rows_called(name: str, places: Mapping[str, list[int]], count: int) -> list[int]:
    key = folded(name)
    if key in places:
        return places[key]
    if key.isdecimal() and len(key) < 9 and 1 <= int(key) <= count:
        return [int(key) - 1]
    raise InputError(
        _(
            "`exclude_rows`: no row is called “{name}”. Give labels, or numbers from 1 to {count} "
            "counted from below the header, with commas between.",
            name=listed([name]),
            count=count,
        )
    )


def marked_rows(frame: Frame, column: int) -> Mask:
    """The rows that a column marks as the test set."""
    marked = np.array([key in _TEST_MARKS for key in frame.keys(column)])
    if not marked.any():
        raise InputError(
            _(
                "`test`: {name} marks no row. Put TRUE, 1 or “test” in the rows of the test set.",
                name=listed([frame.names[column]]),
            )
        )
    return marked


def label_rows(frame: Frame, column: int | None) -> tuple[str, Sequence[Cell]]:
    if column is not None:
        named = frame.headers and frame.headers[column]
        return frame.names[column] if named else _("Row"), frame.texts(column)
    return _("Row"), range(1, len(frame.numbers) + 1) if frame.index is None else frame.index
