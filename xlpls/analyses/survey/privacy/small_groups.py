"""The segments that are compared, and the rule that keeps small ones from being seen.

A hidden figure could be worked out from the total and the figures that are shown. So whatever is
hidden is hidden among at least `min_base` respondents.
"""

from collections.abc import Iterable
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

MOST_SEGMENTS = 20


@dataclass(frozen=True, eq=False)
class Segments:
    column: int
    title: str
    names: list[str]  # of those that are shown
    # Each respondent's place among the names; next come the hidden, and last those in no segment.
    index: Indices
    too_small: int  # how many segments have no figures of their own
    min_base: int

    def summary(self, variables: Iterable[Array], weights: Array | None, rows: Mask) -> Groups:
        """Variables × shown segments, from the values and weights of these rows."""
        groups = summarise(variables, weights, self.index[rows], len(self.names) + 2)
        shown = [self._shown(counts) for counts in groups.counts.tolist()]
        return groups.only(np.array(shown, dtype=bool).reshape(len(shown), len(self.names)))

    def _shown(self, counts: list[float]) -> list[bool]:
        """For one question: a large segment too may have few who answered it."""
        *own, hidden, unsorted = counts
        shown = [True] * len(own)
        for k in sorted(range(len(own)), key=own.__getitem__):
            is_exposed = hidden > 0 and hidden + unsorted < self.min_base
            if own[k] < self.min_base or is_exposed:
                shown[k], hidden = False, hidden + own[k]
        return shown


def marked_means(groups: Groups) -> list[list[float]]:
    """Variables × groups, with those that stand out marked as higher or lower."""
    means: list[list[float]] = groups.means.tolist()
    marks = standing_out(groups)
    for i, k in np.argwhere(marks).tolist():
        means[i][k] = (Higher if marks[i, k] > 0 else Lower)(means[i][k])
    return means


def find_segments(coded: Coded, used: Mask, by: str, min_base: int) -> Segments:
    """Segments are sized by the respondents who are analysed."""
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
    if unsorted < min_base and (hidden or has_refusals):
        small, hidden, unsorted = small | counts.keys() - answers, hidden + unsorted, 0
    if hidden >= min_base:
        members[_("Smaller segments")] = small
    elif hidden and not unsorted and large:
        smallest = min(large, key=counts.__getitem__)
        members[smallest] |= small
        wider = _("{segment} + others", segment=smallest)
        members = {wider if name == smallest else name: own for name, own in members.items()}
    places = dict.fromkeys(small, len(members))
    places |= {answer: k for k, own in enumerate(members.values()) for answer in own}
    index = np.array([places.get(answer, len(members) + 1) for answer in column.answers])
    return Segments(j, column.heading.label, [*members], index[column.index], too_small, min_base)
