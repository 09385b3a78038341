"""The rule that keeps a group of fewer than `min_base` respondents from being seen.

A hidden figure could be worked out from the total and the figures that are shown. So whatever is
hidden is hidden among at least `min_base` respondents (complementary suppression).
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from xlpls.catalogue.source import Higher, Lower
from xlpls.core.arrays import Array, Indices, Mask
from xlpls.core.groups import Groups, standing_out, summarise
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.survey.codebook.lookup import choose_one
from xlpls.reading.survey.reader import Coded
from xlpls.reading.survey.scales.rates import natural_order

MOST_SEGMENTS = 20  # which still fit across a page


@dataclass(frozen=True, eq=False)
class Segments:
    title: str
    names: list[str]  # of those that are shown
    # Each respondent's place among the names; next come the hidden, and last those in no segment.
    index: Indices
    too_small: int  # how many segments have no figures of their own
    min_base: int

    def summary(self, variables: Iterable[Array], weights: Array | None, rows: Mask) -> Groups:
        """Variables × shown segments, from the values and weights of these rows.

        Each variable is judged anew, since a large segment too may have few who answered it.
        """
        groups = summarise(variables, weights, self.index[rows], len(self.names) + 2)
        shown = [
            shown_groups(own, self.min_base, hidden, unsorted)
            for *own, hidden, unsorted in groups.counts.tolist()
        ]
        return groups.only(np.array(shown, dtype=bool).reshape(len(shown), len(self.names)))

    def shown_shares(self, chosen: Sequence[Mask], answered: Mask, has_figures: Mask) -> Mask:
        """Answers × segments: the shares from which no small count of people can be had."""
        width = len(self.names)
        shown = np.zeros((len(chosen), width), dtype=bool)
        for places in partitions(chosen):
            rows = [chosen[j] for j in places]
            rows.append(answered & ~np.any(rows, axis=0))
            counts = np.array([np.bincount(self.index[who], minlength=width + 2) for who in rows])
            own = counts[:, :width][:, has_figures]
            # Everyone else can be had by subtraction, so they are a column too.
            table = np.column_stack([counts.sum(axis=1) - own.sum(axis=1), own])
            shown[np.ix_(np.array(places), np.flatnonzero(has_figures))] = shown_cells(
                table, self.min_base
            )[:-1, 1:]
        return shown


def partitions(chosen: Sequence[Mask]) -> list[list[int]]:
    """The sets of answers whose counts add up to the base: all if nobody chose two, else each."""
    places = list(range(len(chosen)))
    return [places] if np.max(np.sum(chosen, axis=0)) < 2 else [[j] for j in places]


def shown_groups(
    sizes: Sequence[float], min_base: int, hidden: float = 0, cover: float = 0
) -> list[bool]:
    """Hide the small groups, and then the next smallest until enough people are hidden.

    The total also holds people who are `hidden` already, and others who are only `cover` for them.
    """
    shown = [True] * len(sizes)
    for k in sorted(range(len(sizes)), key=sizes.__getitem__):
        is_exposed = hidden > 0 and hidden + cover < min_base
        if sizes[k] < min_base or is_exposed:
            shown[k], hidden = False, hidden + sizes[k]
    return shown


def shown_cells(table: Indices, min_base: int) -> Mask:
    """The cells to show of a cross-table whose margins are known, and not small themselves.

    The hidden cells form a block of rows × columns, so that subtraction gives only the sums along
    its lines. The block grows until none of those is small.
    """

    def is_small(counts: Indices) -> Mask:
        return np.asarray((counts > 0) & (counts < min_base))

    def add_smallest(lines: Mask, totals: Indices) -> None:
        lines[np.where(lines, np.inf, totals).argmin()] = True

    rows, columns = np.array(is_small(table).any(axis=1)), np.array(is_small(table).any(axis=0))
    for _line in range(sum(table.shape)):
        block = table[rows][:, columns]
        if is_small(block.sum(axis=1)).any():
            add_smallest(columns, table.sum(axis=0))
        elif is_small(block.sum(axis=0)).any():
            add_smallest(rows, table.sum(axis=1))
    return ~np.outer(rows, columns)


def marked_means(groups: Groups, marks: Array | None = None) -> list[list[float]]:
    """Variables × groups, with those that stand out marked as higher or lower."""
    means: list[list[float]] = groups.means.tolist()
    marks = standing_out(groups) if marks is None else marks
    for i, k in np.argwhere(marks * ~np.isnan(groups.means)).tolist():
        means[i][k] = (Higher if marks[i, k] > 0 else Lower)(means[i][k])
    return means


def with_others(name: str) -> str:
    """The name of a group that small ones have joined."""
    return _("{segment} + others", segment=name)


def find_segments(
    coded: Coded, used: Mask, by: str, min_base: int, *, hides_blanks: bool = False
) -> Segments:
    """Segments are sized by the `used` respondents.

    With `hides_blanks`, those who left `by` blank are protected as a group too.
    """
    j = choose_one(coded.sheet, by, "by")
    column, entry = coded.sheet.columns[j], coded.codebook[j]
    sizes = np.bincount(column.index[used], minlength=len(column.answers)).tolist()
    counts = dict(zip(column.answers, sizes, strict=True))
    answers = {answer for answer in column.counts if answer not in entry.missing}
    small = {answer for answer in answers if counts[answer] < min_base}
    large = sorted(answers - small)
    is_scattered = len(large) < 2 and len(small) > MOST_SEGMENTS
    if len(answers) < 2 or len(large) > MOST_SEGMENTS or is_scattered or "@" in "".join(large):
        raise InputError(
            _(
                "by: “{column}” must sort the respondents into 2 to {most} segments. Choose "
                "another column, or group its answers.",
                column=column.heading.label,
                most=MOST_SEGMENTS,
            )
        )
    large = sorted(natural_order(large), key=lambda answer: entry.values.get(answer, np.inf))
    members = {answer: {answer} for answer in large}
    hidden = sum(counts[answer] for answer in small)
    unsorted = sum(sizes) - sum(counts[answer] for answer in answers)
    too_small = sum(counts[answer] > 0 for answer in small)
    has_refusals = any(counts.get(answer) for answer in entry.missing)
    # The few who name no segment could be worked out too, so they join whoever else is hidden.
    if unsorted < min_base and (hidden or has_refusals or hides_blanks):
        small, hidden, unsorted = small | counts.keys() - answers, hidden + unsorted, 0
    if hidden >= min_base:
        members[_("Smaller segments")] = small
    elif hidden and not unsorted and large:
        smallest = min(large, key=counts.__getitem__)
        members[smallest] |= small
        members = {with_others(n) if n == smallest else n: own for n, own in members.items()}
    places = dict.fromkeys(small, len(members))
    places |= {answer: k for k, own in enumerate(members.values()) for answer in own}
    unplaced = len(members) if hides_blanks else len(members) + 1
    index = np.array([places.get(answer, unplaced) for answer in column.answers])
    return Segments(column.heading.label, [*members], index[column.index], too_small, min_base)
