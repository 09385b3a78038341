"""An export's header, which may have several rows, and is told by being unlike the answers."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import TypeAlias

import numpy as np

from xlpls.cells import as_text
from xlpls.core.arrays import Mask
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.grid import HEAD, Grid
from xlpls.reading.layout.header import find_heading
from xlpls.reading.survey.answers import MOST_POINTS, answer_kind

Texts: TypeAlias = Sequence[Sequence[str]]

_SAMPLED_ROWS, _SAMPLED_COLUMNS = 150, 200  # enough to show what usual answers look like
_MOST_ROWS = 4  # of a header: Qualtrics writes three, and people add one
_LEAST_USUAL = 3  # times that an answer is given; a header may be there twice
_LONG_TABLE = 20  # rows, among which a known wording that is a true answer would recur
_LEAST_ODDS = 3  # odd cells for each usual one, in a further header row
_LEAST_FILLED = 0.6  # of the lower header row's cells; a title fills fewer


def header_rows(grid: Grid, has_header: bool | None) -> tuple[Texts, int]:
    """The header's rows, without any titles above them, and the row at which the answers start."""
    places = np.flatnonzero(grid.kinds.any(axis=1))[:_SAMPLED_ROWS].tolist()
    if not places:
        raise InputError(_("The sheet is empty. Choose the one that holds the answers."))
    rows = [list(map(as_text, grid.cells[i])) for i in places[: HEAD + 1]]
    step = grid.cells.shape[1] // _SAMPLED_COLUMNS + 1
    tallies, judged = _tally([list(map(as_text, grid.cells[i, ::step])) for i in places])
    in_use = grid.kinds[places].any(axis=0)
    unlike = (i for i, (odd, usual) in enumerate(tallies) if odd > usual and 2 * odd >= judged)
    last = next(unlike, None)
    if last is None or has_header is False:
        # The answers show no header, so the table starts where any other would.
        top = find_heading(grid.part(slice(places[-1] + 1)), has_header).top
        last = min(int(np.searchsorted(places, top)), HEAD - 1)
    # Headers such as 1, 2, 3 look like answers, but for the "ID" beside them.
    if has_header is False or (judged and not tallies[last][0] and not has_header):
        return [], places[last]
    while last + 2 < len(tallies) and _heads_too(rows[: last + 2], in_use, *tallies[last + 1]):
        last += 1
    first = last
    while first and last - first + 1 < _MOST_ROWS:
        if not _heads(rows[first - 1], rows[first], places[first] == places[first - 1] + 1):
            break
        first -= 1
    return rows[first : last + 1], places[last] + 1


def _tally(rows: Texts) -> tuple[list[tuple[int, int]], int]:
    """For each top row, how many cells are odd and usual for their columns; and of how many."""
    verdicts = []
    # A header that is repeated further down must not pass for a usual answer.
    head = {tuple(row) for row, below in pairwise(rows[: _MOST_ROWS + 1]) if row != below}
    sample = [*head, *(row for row in map(tuple, rows) if row not in head)]
    for j, column in enumerate(zip(*sample, strict=True)):
        counts = Counter({t: n for t, n in Counter(column).items() if answer_kind(t) != "none"})
        kinds = Counter(map(answer_kind, counts.elements()))
        usual = {
            text
            for text, count in counts.items()
            if count >= _LEAST_USUAL
            or (
                answer_kind(text) != "other"
                and kinds[answer_kind(text)] > (len(column) > _MOST_ROWS)
            )
        }
        # "Fair" heads a column, if many rows below it never say so again.
        everywhere = Counter(row[j] for row in rows)
        if len(rows) > _LONG_TABLE and 2 * len(everywhere) < len(rows):
            usual -= {t for t in usual if everywhere[t] == 1 and answer_kind(t) == "wording"}
        # A column of ticks repeats its own header, so it tells nothing.
        is_ticks = len(usual) == 1 and answer_kind(*usual) == "other"
        if usual and not is_ticks and 2 * sum(map(counts.__getitem__, usual)) >= counts.total():
            top = [row[j] for row in rows[:HEAD]]
            verdicts.append([(text in counts and text not in usual, text in usual) for text in top])
    tallies = [
        (sum(odd for odd, _usual in row), sum(usual for _odd, usual in row))
        for row in zip(*verdicts, strict=True)
    ]
    return tallies, len(verdicts)


def _heads_too(rows: Texts, in_use: Mask, odd: int, usual: int) -> bool:
    """Whether the last row is a header as well. One odd cell is an error, unless titles precede."""
    *above, row = rows
    is_named = np.array(above, dtype=object).astype(bool).any(axis=0)
    are_titles = 2 * is_named.sum() < in_use.sum()
    # The names of tick boxes are their ticks too, but stand under blanks and beside no answer.
    below_blanks = [answer_kind(row[j]) for j in np.flatnonzero(in_use & ~is_named)[:MOST_POINTS]]
    names_boxes = len(below_blanks) > 1 and set(below_blanks) <= {"other", "wording"} and not usual
    return names_boxes or odd > max(_LEAST_ODDS * usual, 1) or (odd >= max(usual, 1) and are_titles)


def _heads(upper: Sequence[str], lower: Sequence[str], adjoins: bool) -> bool:
    """Whether `upper` belongs to the header that `lower` is part of, and is no title."""
    used = [j for j, text in enumerate(upper) if text]
    named = [j for j, text in enumerate(lower) if text]
    if used == [0]:
        return False
    repeats = len({lower[j] for j in named}) < len(named)
    return len(used) > _LEAST_FILLED * len(named) or (adjoins and used[0] != named[0]) or repeats
