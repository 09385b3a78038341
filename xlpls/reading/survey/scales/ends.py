"""Where scales of bare numbers start and stop, and which numbers are off them."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from math import ceil
from typing import TypeAlias

from xlpls.cells import tidy
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.survey.answers import Label, parse, tolerated
from xlpls.reading.survey.scales.intensity_words import trend
from xlpls.reading.survey.scales.scale import Direction, Scale
from xlpls.reading.survey.vocabulary import header_is

Ends: TypeAlias = tuple[int, int]

NO_ANSWER = frozenset({66, 77, 88, 96, 97, 98, 99, 777, 888, 997, 998, 999, 9998, 9999, 99999})
USUAL_TOPS = (5, 7, 10)
HIGHEST, REACH = 10, 5  # a scale of numbers lies within 0 to 10, or within −5 to 5
# Where this many chose a point and nobody went past it, the scale ends there.
_WALL = 10
_ANCHOR = re.compile(
    r"(?<![\w.])(\d\d?) ?(?:[=:]|being|is|means|分?(?:表示|代表|为)) ?([^\d,;()\[\]~〜、。/]+)"
)
_SPAN = r"([01]) ?(?:[-–~〜]|to|and|から|到|至) ?(10|[3-9])(?!\d)"
_STATED_SPAN = re.compile(
    rf"(?:scale(?: of| from)?|from|between|[(\[]) ?{_SPAN}|{_SPAN} ?(?:scale|stars|[分点])"
)


@dataclass(frozen=True)
class Tally:
    """How many gave each number in one column."""

    counts: Mapping[float, int]
    header: str = ""
    question: str = ""  # shared by the columns of one grid

    @property
    def answers(self) -> int:
        return sum(self.counts.values())

    @property
    def top(self) -> int:
        return ceil(max(self.counts))

    def outside(self, low: int, high: int) -> int:
        return sum(count for number, count in self.counts.items() if not low <= number <= high)

    def within(self, low: float, high: float) -> "Tally":
        return replace(self, counts={x: n for x, n in self.counts.items() if low <= x <= high})


def off_scale(numbers: set[float], around: set[float], answers: int) -> set[float]:
    """The codes for no answer among a column's numbers, given those in the columns around."""
    off = {number for number in numbers if number in NO_ANSWER or number < -5}
    small = {number for number in numbers | around if -5 <= number <= 5}
    reach = -min(small, default=0)
    most = reach + 1 if reach > 1 else reach
    is_centred = {0, -1} <= small and max(numbers - off, default=0) <= most
    if not is_centred:
        off |= {number for number in numbers if number < 0}
    # A 9 past a gap is a code, unless the columns around show that the scale runs on.
    top = max(numbers - off - {8, 9}, default=10)
    runs_on = bool(around & {8, 10} - numbers) and (answers < 30 or top == 7)
    if top <= 5 and not runs_on:
        off |= numbers & {8, 9}
    elif top <= 7 and not runs_on and 8 not in numbers:
        off |= numbers & {9}
    return off


def bare_scales(tallies: dict[int, Tally], stated: Sequence[Ends] = ()) -> dict[int, Scale]:
    """The scale of each column, by its place. `stated` are the user's scales."""
    found: dict[int, Scale] = {}
    trimmed = {j: _without_slips(tally) for j, tally in tallies.items()}
    for block in _blocks(trimmed):
        tops = _grid_tops(block) if next(iter(block.values())).question else _run_tops(block)
        for top in set(tops.values()):
            alike = {j: block[j] for j in block if tops[j] == top}
            pooled = sum((Counter(tally.counts) for tally in alike.values()), Counter[float]())
            for j, low in _lows(alike, top).items():
                found[j] = _scale(tallies[j], *_guessed(alike[j], pooled, low, top))
    for j, tally in tallies.items():
        if ends := _stated_ends(tally, stated, found[j]):
            found[j] = _scale(tally, *ends, False)
    _check_used(stated, found)
    return {j: _directed(tallies[j].header, found[j]) for j in tallies}


def undirected(scales: dict[int, Scale]) -> list[int]:
    """The columns in which only the user can say whether 1 is the best answer.

    A scale from 0 or below never runs that way, nor does a long one beside short ones.
    """
    points = {
        j: scale.points
        for j, scale in scales.items()
        if scale.direction is Direction.NUMBERS and scale.low == 1 and scale.points > 2
    }
    return [j for j in points if points[j] < 10] or list(points)


def _check_used(stated: Sequence[Ends], scales: dict[int, Scale]) -> None:
    for low, high in set(stated) - {(scale.low, scale.high) for scale in scales.values()}:
        raise InputError(
            _(
                "scale: no column of bare numbers is on a scale from {low} to {high}. Correct "
                "it, or give the values in the codebook.",
                low=low,
                high=high,
            )
        )


def _scale(tally: Tally, low: int, high: int, is_guess: bool) -> Scale:
    values = {Label(number): number for number in tally.within(low, high).counts}
    return Scale(values, low, high, Direction.NUMBERS, is_guess)


def _without_slips(tally: Tally) -> Tally:
    """A rare 6 beside many 5s is a slip."""
    for top in (5, 7):
        beyond = tally.outside(-5, top)
        if 100 * beyond <= tally.answers and 20 * beyond <= tally.counts.get(top, 0):
            return tally.within(-5, top)
    return tally


def _blocks(tallies: dict[int, Tally]) -> list[dict[int, Tally]]:
    """Each grid, and each run of other columns. An odd column stands alone, and moves no other."""
    blocks: list[dict[int, Tally]] = []
    odd = []
    for j, tally in sorted(tallies.items()):
        steps = sorted(tally.counts)
        has_hole = any(b - a > 3 for a, b in pairwise(steps))
        is_yes_or_no = tally.top <= 2 and steps[0] >= 0 and len(steps) <= 2 and not tally.question
        if (has_hole and tally.answers >= 50 and tally.top < 10) or (
            is_yes_or_no and tally.answers >= 10
        ):
            odd.append({j: tally})
            continue
        last = max(blocks[-1]) if blocks else None
        if last is None or tallies[last].question != tally.question or j - last > 3:
            blocks.append({})
        blocks[-1][j] = tally
    return blocks + odd


def _grid_tops(grid: dict[int, Tally]) -> dict[int, int]:
    """A grid has one scale: the longest in it, unless most columns plainly stop before that."""
    [(usual, count)] = Counter(tally.top for tally in grid.values()).most_common(1)
    at_top = sum(tally.counts.get(usual, 0) for tally in grid.values() if tally.top == usual)
    if usual in USUAL_TOPS and 2 * count > len(grid) and at_top >= _WALL * count:
        return {j: usual if tally.top <= usual + 1 else tally.top for j, tally in grid.items()}
    return dict.fromkeys(grid, max(tally.top for tally in grid.values()))


def _run_tops(run: dict[int, Tally]) -> dict[int, int]:
    """Columns that few answered at their highest number take the longer scale beside them."""
    stretches = [(top, list(places)) for top, places in groupby(run, key=lambda j: run[j].top)]
    tops = {j: tally.top for j, tally in run.items()}
    # The longest first, so that what one has borrowed it can lend.
    for i, (top, places) in sorted(enumerate(stretches), key=lambda pair: -pair[1][0]):
        before = [tops[others[0]] for _top, others in reversed(stretches[:i])]
        after = [tops[others[0]] for _top, others in stretches[i + 1 :]]
        longer = [next((other for other in side if other > top), 0) for side in (before, after)]
        alike = [tally for tally in run.values() if tally.top == top]
        is_wall = sum(tally.counts.get(top, 0) for tally in alike) >= _WALL
        is_lone = len(places) == 1 and top not in USUAL_TOPS
        nearest = min(filter(None, longer), default=top)
        is_near = nearest - top <= 2 or len(set(longer)) == 1 or top < 4
        is_short = is_lone and (before[:1] == after[:1] or nearest == top + 1)
        borrows = is_near and (is_short or not is_wall)
        tops |= dict.fromkeys(places, nearest if borrows else top)
    return tops


def _lows(alike: dict[int, Tally], top: int) -> dict[int, int]:
    """Columns with one top start together. A few zeros in some of them are no answer."""
    least = min(min(tally.counts) for tally in alike.values())
    if least < 0:
        return dict.fromkeys(alike, -max(ceil(-least), top))
    if least >= 1:
        return dict.fromkeys(alike, 1)
    from_zero = [tally for tally in alike.values() if min(tally.counts) < 1]
    if top == 10:
        return {
            j: 1 if min(t.counts) == 1 and t.counts[1] >= _WALL and not t.question else 0
            for j, t in alike.items()
        }
    zeros = sum(tally.outside(1, 10) for tally in from_zero)
    are_few = 50 * zeros <= sum(tally.answers for tally in from_zero)
    are_odd = len(from_zero) < len(alike) or (len(alike) == 1 and top in USUAL_TOPS)
    lows = dict.fromkeys(alike, 1 if are_few and are_odd and top > 2 else 0)
    # Outside a grid, neighbours in which many chose 1 and nobody 0 are another questionnaire.
    for lacks_zero, group in groupby(alike, key=lambda j: min(alike[j].counts) >= 1):
        places = [j for j in group if not alike[j].question]
        ones = sum(alike[j].counts.get(1, 0) for j in places)
        if lacks_zero and len(places) > 2 and ones > 3 * _WALL:
            lows |= dict.fromkeys(places, 1)
    return lows


def _guessed(tally: Tally, pooled: Counter[float], low: int, top: int) -> tuple[int, int, bool]:
    """The column's ends, and whether they are a guess. `pooled` counts those on its scale."""
    if low < 0:
        return low, -low, top != -low
    if top > 7 and header_is("nps", tally.header):
        return 0, 10, False
    at_top = pooled[top]
    if (low == 0 and top in (8, 9)) or (top == 8 and at_top < _WALL):
        return low, 10, True
    is_usual = top in USUAL_TOPS or (low == 0 and top in (3, 4, 6) and at_top >= _WALL)
    is_borrowed = tally.top < top and not tally.question
    is_low_unseen = top == 10 and not pooled[low]
    return low, top, not is_usual or is_borrowed or is_low_unseen


def _stated_ends(tally: Tally, stated: Sequence[Ends], guess: Scale) -> Ends | None:
    """The shortest of the user's scales that holds the answers, or else the header's."""
    if guess.points < 3:
        return None
    text = tidy(tally.header).casefold()
    anchors = sorted(int(label.number or 0) for label in _anchors(text))
    spans = [sorted(int(n) for n in found if n) for found in _STATED_SPAN.findall(text)]
    in_header = [(span[0], span[-1]) for span in (*spans, anchors) if span and span[0] <= 1]
    for low, high in [*sorted(stated, key=lambda ends: (ends[1], -ends[0])), *in_header]:
        zeros = tally.counts.get(0, 0) if low == 1 else 0
        if high <= 10 and tally.outside(low, high) - zeros <= tolerated(tally.answers):
            return low, high
    return None


def _directed(header: str, scale: Scale) -> Scale:
    """The scale with the direction that its header gives, as in "(1 = excellent)"."""
    anchors = {label: label.number or 0.0 for label in _anchors(tidy(header))}
    return scale.directed(trend(anchors, scale.middle))


def _anchors(header: str) -> list[Label]:
    text = re.sub(r"\b(and|to|where)\b", ",", re.sub(r"(?<=[^\x00-\x7f])(?=\d)", " ", header))
    labels = (parse(f"{number} = {words.strip()}") for number, words in _ANCHOR.findall(text))
    return [label for label in labels if label and label.words]
