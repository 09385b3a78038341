"""The scale that a set of answers lies on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations, product
from math import ceil, floor
from typing import TypeAlias

from xlpls.reading.survey.wording import PLAIN, Label, Phrases, ladders, leanings, phrases, polarity

Labels: TypeAlias = frozenset[Label]

MOST_POINTS = 11


@dataclass(frozen=True)
class Scale:
    """Answers with their values, from `low` for the most negative or least to `high`.

    An answer without a value is no answer. `bare` says that no wording gave the direction.
    """

    values: dict[Label, float | None]
    low: int
    high: int
    bare: bool = False

    @property
    def points(self) -> int:
        return self.high - self.low + 1

    @property
    def unchosen(self) -> list[int]:
        return [
            point for point in range(self.low, self.high + 1) if point not in self.values.values()
        ]

    def flipped(self) -> "Scale":
        """The scale with its numbers read the other way round."""
        values = {
            label: value if value is None or label.number is None else self.low + self.high - value
            for label, value in self.values.items()
        }
        return replace(self, values=values)


@lru_cache(maxsize=1024)
def fit(labels: Labels) -> Scale | None:
    """The likeliest scale that holds all these answers, if any does."""
    if any(label.number is not None for label in labels):
        return _numbered(labels)
    if not 0 < len(labels) <= MOST_POINTS:
        return None
    words = sorted(label.words for label in labels)
    sure = [word for word in words if word not in phrases("unsure")]
    found = [*_two_sided(words), *_listed(words)]
    if sure and sure != words:
        found += _listed(sure)
    if not found:
        return None
    values, points = min(found, key=lambda scale: _surprise(*scale))
    return Scale({label: values.get(label.words) for label in labels}, 1, points)


def _surprise(values: dict[str, int], points: int) -> float:
    """How unlikely it is that people answering on this scale chose just these points."""
    chosen = set(values.values())
    if len(chosen) == points:
        return 0
    inner_gaps = max(chosen) - min(chosen) + 1 - len(chosen)
    return points - len(chosen) + inner_gaps + (0 if points in (5, 7) else 1.5)


def _listed(words: list[str]) -> Iterator[tuple[dict[str, int], int]]:
    """The values of these wordings on each listed scale that has a point for each."""
    for ladder in ladders():
        stems = {stem for word in words for point in ladder for stem in point.stems(word)}
        for stem in ["", *sorted(stems)]:
            places = [_places(word, stem, ladder) for word in words]
            # "{}" alone matches any one answer, which is no evidence of a scale.
            if stem and len(words) < 2:
                continue
            for choice in product(*places):
                if len(set(choice)) == len(words):
                    yield dict(zip(words, choice, strict=True)), len(ladder)


def _places(word: str, stem: str, ladder: list[Phrases]) -> list[int]:
    return [
        place
        for place, point in enumerate(ladder, 1)
        if word in point.fixed or stem in point.stems(word)
    ]


def _two_sided(words: list[str]) -> Iterator[tuple[dict[str, int], int]]:
    """The values of wordings that are degrees of one word and of its opposite."""
    unsure = [word for word in words if word in phrases("unsure")]
    middle = [word for word in words if word in phrases("neutral")]
    sided = [word for word in words if word not in middle + unsure]
    if not sided:
        return
    shared = set.intersection(*(set(leanings(word)) for word in sided))
    for family in sorted(shared, key=lambda name: (not name.startswith("="), -len(name), name)):
        sizes = {word: leanings(word)[family] for word in sided}
        listed = family.startswith("=")
        if len(set(sizes.values())) == len(sizes) and (listed or len(sizes) > 1):
            yield from _mirrored(sizes, middle or unsure)
            return


def _mirrored(sizes: dict[str, float], middle: list[str]) -> Iterator[tuple[dict[str, int], int]]:
    """Each side has as many points as the fuller one, so an unchosen answer shifts no other."""
    sides = {sign: sorted(sign * s for s in sizes.values() if sign * s > 0) for sign in (1, -1)}
    steps = max(sides.values(), key=len)
    if len(steps) == 1 and (hedged := {abs(size) for size in sizes.values()} - {PLAIN}):
        # "Very" implies a milder answer, and "somewhat" a stronger one.
        steps = sorted([PLAIN, max(hedged)])
    if len(steps) > 4 or (len(steps) == 4 and not all(sides.values())):
        return
    has_middle = bool(middle) or not all(sides.values())
    reach = len(steps)
    values = dict.fromkeys(middle, reach + 1)
    for sign, side in sides.items():
        places = min(
            combinations(range(reach), len(side)),
            key=lambda at: sum(abs(steps[i] - size) for i, size in zip(at, side, strict=True)),
        )
        for word, size in sizes.items():
            if sign * size > 0:
                step = places[side.index(sign * size)]
                values[word] = reach + has_middle + step + 1 if sign > 0 else reach - step
    yield values, 2 * reach + has_middle


def _numbered(labels: Labels) -> Scale | None:
    """Numbers give the order. Any wording, beside them or at their ends, gives the direction."""
    numbers = {label: label.number for label in labels if label.number is not None}
    ends = {label: polarity(label.words) for label in labels if label.number is None}
    if len(set(numbers.values())) < len(numbers) or len(ends) > 3 or None in ends.values():
        return None
    if ends:
        return _worded_ends(numbers, {label: side or 0 for label, side in ends.items()})
    # An unsure answer numbered after the scale is not its top.
    last = max(numbers, key=numbers.__getitem__)
    spare = {last: None} if last.words in phrases("unsure") and len(numbers) > 1 else {}
    numbers = {label: number for label, number in numbers.items() if label not in spare}
    sides = {label: side for label in numbers if (side := polarity(label.words)) is not None}
    if all(label.words for label in numbers) and 2 * len(sides) < len(numbers):
        return None
    low, high = _span(min(numbers.values()), max(numbers.values()))
    worded = fit(frozenset(Label(None, label.words) for label in numbers))
    if worded and all(label.words for label in numbers):
        high = max(ceil(max(numbers.values())), low + worded.points - 1)
    elif [numbers[label] for label in sides] == [low] and high in (2, 3, 4, 6):
        # The other end would be worded too, so nobody chose it.
        high = 5 if high < 5 else 7
    if high - low >= MOST_POINTS:
        return None
    trend = sum(side * (numbers[label] - (low + high) / 2) for label, side in sides.items())
    scale = Scale({**numbers, **spare}, low, high, bare=not trend)
    return scale.flipped() if trend < 0 else scale


def _worded_ends(numbers: dict[Label, float], ends: dict[Label, float]) -> Scale | None:
    """A scale like "Poor", 2, 3, 4, "Excellent"."""
    sides = [(side > 0) - (side < 0) for side in ends.values()]
    if len(set(sides)) < len(sides):
        return None
    least, most = min(numbers.values()), max(numbers.values())
    low, high = _span(min(1, least - (-1 in sides)), most + (1 in sides))
    places = {-1: low, 0: (low + high) / 2, 1: high}
    values = numbers | {label: places[side] for label, side in zip(ends, sides, strict=True)}
    if len(set(values.values())) < len(values) or high - low >= MOST_POINTS:
        return None
    return Scale(dict(values), low, high, bare=True)


def _span(least: float, most: float) -> tuple[int, int]:
    """The ends of the shortest usual scale that holds these numbers."""
    if least < 0:
        reach = ceil(max(-least, most))
        return -reach, reach
    return min(1, floor(least)), 10 if 7 < most <= 10 else ceil(most)
