"""Codes printed beside the words, as in "(1) cold", "(2)" … "(7) warm" or "Agree (4)"."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil, floor

from xlpls.reading.survey.answers import HIGHEST, MOST_POINTS, USUAL_TOPS, Label
from xlpls.reading.survey.scales.ends import NO_ANSWER
from xlpls.reading.survey.scales.intensity_words import strengths, trend
from xlpls.reading.survey.scales.scale import Direction, Scale
from xlpls.reading.survey.vocabulary import phrases

_MOST_UNSEEN = 2  # points that codes can add to the scale that the wordings give, one at each end


def with_codes(scale: Scale) -> Scale:
    """A scale that its wordings gave, starting where its codes do if they run in step with it."""
    codes = {label: label.number for label in scale.values if label.number is not None}
    if len(codes) < max(2, len(scale.values)):
        return scale
    order = [codes[label] for label in sorted(codes, key=scale.values.__getitem__)]
    if order not in (sorted(order), sorted(order, reverse=True)):
        return replace(scale, overrules_codes=True)
    low = min(1, floor(min(order)))
    high = ceil(max(order))
    # Codes from 1 leave only the far end in doubt, where a middle or the wordings may show more.
    middles = [label for label in codes if label.words in phrases("neutral")]
    if middles and scale.values[middles[0]] == scale.middle:
        high = max(high, round(2 * codes[middles[0]] - low))
    elif order[0] < order[-1]:
        high += round(scale.high - max(scale.values.values()))
    else:
        high += round(min(scale.values.values()) - scale.low)
    # Codes such as 11 to 15, or 1, 2, 3, 4, 8, only name the answers.
    if high - low + 1 > scale.points + _MOST_UNSEEN or max(order) - min(order) >= scale.points + 1:
        return scale
    coded = Scale(codes, low, high, end_guessed=not {low, high} <= set(order))
    return coded.directed(order[-1] - order[0])


def printed_scale(labels: Sequence[Label], order: Sequence[Label]) -> Scale | None:
    """The scale that the codes give. `order` is the data's, for ends that have only words."""
    printed = {label: label.number for label in labels if label.number is not None}
    # "12 = Netflix" is a choice like any other, where "99 = None of these" is a way out.
    if any(
        label.words and code > HIGHEST and code not in NO_ANSWER for label, code in printed.items()
    ):
        return None
    codes = _on_scale(printed)
    ends = [label for label in labels if label.number is None]
    if not codes or len(set(codes.values())) < len(codes):
        return None
    if ends:
        if (
            len(codes) < 2
            or any(label.words for label in codes)
            or not (sides := _sides(ends, codes, order))
        ):
            return None
        return _between(codes, sides)
    low, high = _span(min(codes.values()), max(codes.values()))
    if [code for label, code in codes.items() if label.words] == [low]:
        # The other end would be worded too, so nobody chose it.
        high = next(usual for usual in (*USUAL_TOPS, high + 1) if usual > high)
    return _scale(codes, low, high)


def _on_scale(codes: dict[Label, float]) -> dict[Label, float]:
    """The codes without a "Not sure" that is numbered last, or a far code such as 99."""
    last = max(codes.values(), default=0)
    worded = [code for label, code in codes.items() if label.words]
    # Between two worded ends lies the whole scale, so a 0 below "1 = Poor" is off it.
    if len(worded) == 2 and min(worded) == 1 and max(worded) >= min(USUAL_TOPS):
        codes = {label: code for label, code in codes.items() if 1 <= code <= max(worded)}
    return {
        label: code
        for label, code in codes.items()
        if abs(code) <= HIGHEST and not (code == last and label.words in phrases("unsure"))
    }


def _sides(
    ends: list[Label], codes: dict[Label, float], order: Sequence[Label]
) -> dict[Label, int]:
    """Whether each wording stands below the numbers (-1), at their middle (0) or above them (1)."""
    numbers = [codes[label] for label in order if label in codes]
    if len(numbers) > 1 and set(ends) <= set(order[:1]) | set(order[-1:]):
        first = -1 if numbers[0] < numbers[-1] else 1
        return {label: first if label == order[0] else -first for label in ends}
    found = strengths(ends)
    sides = {label: 0 if size == 0 else 1 if size > 0 else -1 for label, size in found.items()}
    return sides if len(set(sides.values())) == len(ends) else {}


def _between(codes: dict[Label, float], sides: dict[Label, int]) -> Scale | None:
    """A scale like "Poor", 2, 3, 4, "Excellent"."""
    least, most = min(codes.values()), max(codes.values())
    low, high = _span(
        least - 1 if -1 in sides.values() else least, most + 1 if 1 in sides.values() else most
    )
    places = {-1: low, 0: (low + high) / 2, 1: high}
    values = codes | {label: places[side] for label, side in sides.items()}
    return _scale(values, low, high) if len(set(values.values())) == len(values) else None


def _span(least: float, most: float) -> tuple[int, int]:
    if least < 0:
        reach = ceil(max(-least, most))
        return -reach, reach
    return min(1, floor(least)), ceil(most)


def _scale(values: dict[Label, float], low: int, high: int) -> Scale | None:
    if high - low >= MOST_POINTS:
        return None
    guessed = not {low, high} <= {value for label, value in values.items() if label.words}
    scale = Scale(values, low, high, Direction.NUMBERS, guessed)
    return scale.directed(trend(values, scale.middle))
