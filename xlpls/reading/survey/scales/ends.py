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
from xlpls.reading.survey.answers import (
    FEWEST_POINTS,
    HIGHEST,
    REACH,
    USUAL_TOPS,
    Label,
    parse,
    tolerated,
)
from xlpls.reading.survey.scales.intensity_words import trend
from xlpls.reading.survey.scales.scale import Direction, Scale
from xlpls.reading.survey.vocabulary import header_is

Ends: TypeAlias = tuple[int, int]

NO_ANSWER = frozenset({66, 77, 88, 96, 97, 98, 99, 777, 888, 997, 998, 999, 9998, 9999, 99999})
LONG_SCALE = frozenset({8, 10})  # numbers that show a scale to 10, where 9 may be a code

_SHORT_TOPS = (5, 7)
_TOPS_BEFORE_ERRORS = (4, 5, 7)  # of the scales past which a rare number is a typing error
_TOPS_FROM_ZERO = (3, 4, 6)  # as in symptom checklists
_HIGH_CODES = frozenset({8, 9})  # for "don't know" and "refused", beside a short scale
# Where this many chose a number and nobody went past it, the scale ends there. Neighbouring points
# seldom differ more than threefold, so the next would have had three or more.
_FIRM_END = 10
_FIRM_START = 3 * _FIRM_END  # the same at the low end, where answers thin out faster
# With fewer answers than these, a point or several in a row can go unchosen by chance.
_FEW_ANSWERS, _MANY_ANSWERS = 30, 50
_FEWEST_BINARY = 10  # answers that are all 1 or 2, to show that there is no third point
_WIDEST_STEP = 3  # between chosen numbers; a wider one shows codes, and no scale
_FURTHEST_NEIGHBOUR = 3  # in columns, which allows for comments between ratings
_NEAR_TOP = 2  # the points that a column may fall short of its neighbour's scale
_FEWEST_IN_BLOCK = 3  # neighbouring columns that can be a questionnaire of their own
_MOST_ODD = 0.25  # the share of a grid's columns that can have a longer scale than the rest
# Typing errors past the top are at most these shares of all answers, and of those at the top.
_ERRORS_OF_ALL, _ERRORS_OF_TOP = 0.01, 0.05
_MOST_STRAY_ZEROS = 0.02  # the share of answers up to which 0 means "no answer"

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
    off = {number for number in numbers if number in NO_ANSWER or number < -REACH}
    small = {number for number in numbers | around if abs(number) <= REACH}
    reach = -min(small, default=0)
    most = reach + 1 if reach > 1 else reach
    is_centred = {0, -1} <= small and max(numbers - off, default=0) <= most
    if not is_centred:
        off |= {number for number in numbers if number < 0}
    # An 8 or 9 past unchosen numbers is a code, unless the columns around show a longer scale.
    five, seven = _SHORT_TOPS
    top = max(numbers - off - _HIGH_CODES, default=HIGHEST)
    runs_on = bool(around & LONG_SCALE - numbers) and (answers < _FEW_ANSWERS or top == seven)
    is_past_unchosen = top <= five or (top <= seven and seven + 1 not in numbers)
    if is_past_unchosen and not runs_on:
        off |= numbers & _HIGH_CODES
    return off


def bare_scales(tallies: dict[int, Tally], stated: Sequence[Ends] = ()) -> dict[int, Scale]:
    """The scale of each column, by its place. `stated` are the user's scales."""
    found: dict[int, Scale] = {}
    trimmed = {j: _without_errors(tally) for j, tally in tallies.items()}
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
        if scale.direction is Direction.NUMBERS and scale.low == 1 and scale.points >= FEWEST_POINTS
    }
    return [j for j in points if points[j] < HIGHEST] or list(points)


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


def _without_errors(tally: Tally) -> Tally:
    """A rare 6 beside many 5s is a typing error."""
    for top in _TOPS_BEFORE_ERRORS:
        most = min(_ERRORS_OF_ALL * tally.answers, _ERRORS_OF_TOP * tally.counts.get(top, 0))
        if tally.outside(-REACH, top) <= most:
            return tally.within(-REACH, top)
    return tally


def _blocks(tallies: dict[int, Tally]) -> list[dict[int, Tally]]:
    """Each grid, and each run of other columns. An odd column stands alone, and moves no other."""
    blocks: list[dict[int, Tally]] = []
    odd = []
    for j, tally in sorted(tallies.items()):
        if _is_odd(tally):
            odd.append({j: tally})
            continue
        last = max(blocks[-1]) if blocks else None
        if (
            last is None
            or j - last > _FURTHEST_NEIGHBOUR
            or tallies[last].question != tally.question
        ):
            blocks.append({})
        blocks[-1][j] = tally
    return blocks + odd


def _is_odd(tally: Tally) -> bool:
    """Whether the numbers skip several points, or are the codes of a yes and a no."""
    steps = sorted(tally.counts)
    if any(b - a > _WIDEST_STEP for a, b in pairwise(steps)):
        return tally.answers >= _MANY_ANSWERS and tally.top < HIGHEST
    is_binary = steps[0] >= 0 and max(tally.top, len(steps)) < FEWEST_POINTS
    return is_binary and not tally.question and tally.answers >= _FEWEST_BINARY


def _grid_tops(grid: dict[int, Tally]) -> dict[int, int]:
    """A grid has one scale: the longest in it, unless nearly all columns plainly stop before."""
    [(usual, count)] = Counter(tally.top for tally in grid.values()).most_common(1)
    at_top = sum(tally.counts.get(usual, 0) for tally in grid.values() if tally.top == usual)
    longer = sum(tally.top > usual + 1 for tally in grid.values())
    is_firm = usual in USUAL_TOPS and 2 * count > len(grid) and at_top >= _FIRM_END * count
    if is_firm and longer <= _MOST_ODD * len(grid):
        return {j: usual if tally.top <= usual + 1 else tally.top for j, tally in grid.items()}
    return dict.fromkeys(grid, max(tally.top for tally in grid.values()))


def _run_tops(run: dict[int, Tally]) -> dict[int, int]:
    """Columns that few answered at their highest number take the longer scale beside them."""
    groups = [(top, list(places)) for top, places in groupby(run, key=lambda j: run[j].top)]
    tops = {j: tally.top for j, tally in run.items()}
    # The longest first, so that a scale passes on from one neighbour to the next.
    for i, (top, places) in sorted(enumerate(groups), key=lambda pair: -pair[1][0]):
        before = [tops[others[0]] for _top, others in reversed(groups[:i])]
        after = [tops[others[0]] for _top, others in groups[i + 1 :]]
        longer = [next((other for other in side if other > top), 0) for side in (before, after)]
        nearest = min(filter(None, longer), default=top)
        alike = [tally for tally in run.values() if tally.top == top]
        is_firm = sum(tally.counts.get(top, 0) for tally in alike) >= _FIRM_END
        # In a small sample a few columns stop short by chance, but not a whole block of them.
        is_chance = len(places) < _FEWEST_IN_BLOCK and all(
            run[j].answers < _FEW_ANSWERS for j in places
        )
        is_outnumbered = is_chance and 2 * sum(other > top for other in tops.values()) >= len(run)
        is_between = longer[0] == longer[1]
        is_near = nearest - top <= _NEAR_TOP or is_between or top <= FEWEST_POINTS or is_outnumbered
        is_unusual = top not in USUAL_TOPS and (len(places) == 1 or is_chance)
        is_short = is_unusual and (before[:1] == after[:1] or nearest == top + 1)
        tops |= dict.fromkeys(places, nearest if is_near and (is_short or not is_firm) else top)
    return tops


def _lows(alike: dict[int, Tally], top: int) -> dict[int, int]:
    """Columns with one top start together. A few zeros in some of them are no answer."""
    least = min(min(tally.counts) for tally in alike.values())
    if least < 0:
        return dict.fromkeys(alike, -max(ceil(-least), top))
    if least >= 1:
        return dict.fromkeys(alike, 1)
    if top == HIGHEST:
        return {
            j: 1 if min(t.counts) == 1 and t.counts[1] >= _FIRM_END and not t.question else 0
            for j, t in alike.items()
        }
    from_zero = [tally for tally in alike.values() if min(tally.counts) < 1]
    zeros = sum(tally.outside(1, HIGHEST) for tally in from_zero)
    are_few = zeros <= _MOST_STRAY_ZEROS * sum(tally.answers for tally in from_zero)
    are_odd = len(from_zero) < len(alike) or (len(alike) == 1 and top in USUAL_TOPS)
    lows = dict.fromkeys(alike, 1 if are_few and are_odd and top >= FEWEST_POINTS else 0)
    # Outside a grid, neighbours in which many chose 1 and nobody 0 are another questionnaire.
    for lacks_zero, group in groupby(alike, key=lambda j: min(alike[j].counts) >= 1):
        places = [j for j in group if not alike[j].question]
        ones = sum(alike[j].counts.get(1, 0) for j in places)
        if lacks_zero and len(places) >= _FEWEST_IN_BLOCK and ones > _FIRM_START:
            lows |= dict.fromkeys(places, 1)
    return lows


def _guessed(tally: Tally, pooled: Counter[float], low: int, top: int) -> tuple[int, int, bool]:
    """The column's ends, and whether they are a guess. `pooled` counts those on its scale."""
    if low < 0:
        return low, -low, top != -low
    is_long = top > max(_SHORT_TOPS)
    if is_long and header_is("nps", tally.header):
        return 0, HIGHEST, False
    is_firm = pooled[top] >= _FIRM_END
    # Scales from 1 to 9 are common in tasting, but none runs from 0 to 9, and few to 8.
    if is_long and top < HIGHEST and (low == 0 or (top == min(LONG_SCALE) and not is_firm)):
        return low, HIGHEST, True
    is_usual = top in USUAL_TOPS or (low == 0 and top in _TOPS_FROM_ZERO and is_firm)
    is_borrowed = tally.top < top and not tally.question
    is_low_unseen = top == HIGHEST and not pooled[low]
    return low, top, not is_usual or is_borrowed or is_low_unseen


def _stated_ends(tally: Tally, stated: Sequence[Ends], guess: Scale) -> Ends | None:
    """The shortest of the user's scales that holds the answers, or else the header's."""
    if guess.points < FEWEST_POINTS:
        return None
    text = tidy(tally.header).casefold()
    anchors = sorted(int(label.number or 0) for label in _anchors(text))
    spans = [sorted(int(n) for n in found if n) for found in _STATED_SPAN.findall(text)]
    in_header = [(span[0], span[-1]) for span in (*spans, anchors) if span and span[0] <= 1]
    for low, high in [*sorted(stated, key=lambda ends: (ends[1], -ends[0])), *in_header]:
        zeros = tally.counts.get(0, 0) if low == 1 else 0
        if high <= HIGHEST and tally.outside(low, high) - zeros <= tolerated(tally.answers):
            return low, high
    return None


def _directed(header: str, scale: Scale) -> Scale:
    """The scale with the direction that its header gives, as in "(1 = excellent)"."""
    anchors = {label: label.number or 0.0 for label in _anchors(tidy(header))}
    return scale.directed(trend(anchors, scale.middle))


def _anchors(header: str) -> list[Label]:
    """The points that a header explains, as in "1 = poor, 5 = excellent"."""
    text = re.sub(r"\b(and|to|where)\b", ",", re.sub(r"(?<=[^\x00-\x7f])(?=\d)", " ", header))
    labels = (parse(f"{number} = {words.strip()}") for number, words in _ANCHOR.findall(text))
    return [label for label in labels if label and label.words]
