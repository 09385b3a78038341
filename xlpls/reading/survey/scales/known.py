"""Scales whose wordings are known: a listed scale, or degrees of a word and of its opposite."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, product

from xlpls.reading.survey.answers import FEWEST_POINTS, MOST_LABELS, Label, readings
from xlpls.reading.survey.scales.scale import Scale
from xlpls.reading.survey.scales.spelling import respelled
from xlpls.reading.survey.vocabulary import (
    NEVER,
    PLAIN,
    Phrases,
    is_degree,
    key,
    listed_scales,
    phrases,
    scales_with,
    spaced,
    word_families,
)

# Japanese grades, which are no words. Two of them alone are a tick and a cross.
_MARKS = {"×": 1, "✕": 1, "△": 2, "○": 3, "〇": 3, "◯": 3, "◎": 4}
_USUAL_LENGTHS = (5, 7)
_UNUSUAL_LENGTH = 1.5  # counts against a scale like one and a half unchosen points
_LONGEST_SIDE = 4  # points on each side of the middle, as on the 9-point hedonic scale
_MOST_SURPLUS = 2  # more positive degrees than negative ones, which a two-sided scale can show


def known_scale(labels: Sequence[Label]) -> Scale | None:
    """The likeliest scale that has all these wordings, going by the same part of each."""
    if not 0 < len(labels) <= MOST_LABELS or not all(label.text for label in labels):
        return None
    written = [label.text for label in labels]
    if (
        set(written) <= _MARKS.keys()
        and len({_MARKS[mark] for mark in written}) == len(labels) >= FEWEST_POINTS
    ):
        return Scale.ranking(sorted(labels, key=lambda label: _MARKS[label.text]))
    for texts in dict.fromkeys((tuple(written), tuple(_completed(respelled(written))))):
        different = len(set(map(key, texts)))
        for parts in dict.fromkeys(zip(*map(readings, texts), strict=True)):
            words = [key(part) for part in parts]
            # "Yes, by bus" and "No, on foot" say more than their first words.
            is_cut = parts != texts and set(words) <= phrases("yes_or_no").fixed
            if (
                len(set(words)) == different
                and not is_cut
                and (found := _likeliest(frozenset(words)))
            ):
                values, points = found
                pairs = zip(labels, words, strict=True)
                placed = {label: values[word] for label, word in pairs if word in values}
                return Scale(placed, 1, points, end_guessed=not {1, points} <= {*values.values()})
    return None


def known_within(labels: Sequence[Label]) -> Scale | None:
    """The same without the words that all answers have: "Poor value", "Fair value" and so on."""
    texts = [spaced(text).split() for text in respelled([label.text for label in labels])]
    shared = set(texts[0]).intersection(*texts)
    rests = [" ".join(word for word in words if word not in shared) for words in texts]
    if len(labels) < FEWEST_POINTS or not shared or len(set(rests)) < len(labels):
        return None
    whole = {Label(None, key(rest), rest): label for rest, label in zip(rests, labels, strict=True)}
    scale = known_scale(list(whole))
    return scale and replace(scale, values={whole[rest]: v for rest, v in scale.values.items()})


def _completed(texts: list[str]) -> list[str]:
    """ "Very", beside "Not at all important", is "very important", and "I" is dropped."""
    texts = [re.sub(r"^i( am|['’]m)? ", "", text) for text in texts]
    stems = {text.split()[-1] for text in texts if " " in text and not is_degree(key(text))}
    if len(stems) != 1:
        return texts
    return [f"{text} {min(stems)}" if is_degree(key(text)) else text for text in texts]


@lru_cache(maxsize=4096)
def _likeliest(wordings: frozenset[str]) -> tuple[dict[str, int], int] | None:
    """Each wording's value, and the number of points. "Not sure" has none beside a true middle."""
    words = sorted(wordings)
    sure = [word for word in words if word not in _unsure(words)]
    found = [*_two_sided(words), *_listed(words)]
    if sure and sure != words:
        found += _listed(sure)
    return min(found, key=lambda scale: _implausibility(*scale), default=None)


def _unsure(words: list[str]) -> list[str]:
    """Those that say "not sure", unless it is a point: 不清楚 beside 非常清楚."""
    unsure = phrases("unsure")
    families = {family for word in words if word not in unsure for family in word_families(word)}
    return [word for word in words if word in unsure and families.isdisjoint(word_families(word))]


def _implausibility(values: dict[str, int], points: int) -> float:
    """How unlikely it is that people answering on this scale chose just these points."""
    chosen = set(values.values())
    if len(chosen) == points:
        return 0
    skipped = max(chosen) - min(chosen) + 1 - len(chosen)
    return points - len(chosen) + skipped + (0 if points in _USUAL_LENGTHS else _UNUSUAL_LENGTH)


def _listed(words: list[str]) -> Iterator[tuple[dict[str, int], int]]:
    """The values of these wordings on each listed scale that has a point for each."""
    for i in sorted(frozenset.intersection(*map(scales_with, words))):
        scale = listed_scales()[i]
        # A stem must serve every answer that is not listed as it stands.
        found = [
            {stem for point in scale for stem in point.stems(word)}
            for word in words
            if not any(word in point.fixed for point in scale)
        ]
        for stem in sorted(set.intersection(*found)) if found else [""]:
            places = [_places(word, stem, scale) for word in words]
            # "{}" alone matches any one answer, which is no evidence of a scale.
            if stem and len(words) < 2:
                continue
            for choice in product(*places):
                if len(set(choice)) == len(words):
                    yield dict(zip(words, choice, strict=True)), len(scale)


def _places(word: str, stem: str, scale: list[Phrases]) -> list[int]:
    return [
        place
        for place, point in enumerate(scale, 1)
        if word in point.fixed or stem in point.stems(word)
    ]


def _two_sided(words: list[str]) -> Iterator[tuple[dict[str, int], int]]:
    """The values of wordings that are degrees of one word and of its opposite."""
    unsure = _unsure(words)
    middle = [word for word in words if word in phrases("neutral")]
    sided = [word for word in words if word not in middle + unsure]
    # "Not sure" beside yes and no is a lack of knowledge, and no opinion between them.
    if not sided or (unsure and set(sided) <= phrases("yes_or_no").fixed):
        return
    shared = set.intersection(*(set(word_families(word)) for word in sided))
    for family in sorted(shared, key=lambda name: (not name.startswith("="), -len(name), name)):
        sizes = {word: word_families(word)[family] for word in sided}
        listed = family.startswith("=")
        if len(set(sizes.values())) == len(sizes) and (listed or len(sizes) > 1):
            # "No impact" below three degrees of impact starts a one-sided scale.
            surplus = sum(1 if size > 0 else -1 for size in sizes.values())
            is_one_sided = (
                surplus > _MOST_SURPLUS or min(sizes.values()) == NEVER or not (listed or unsure)
            )
            if middle or not is_one_sided or surplus < _MOST_SURPLUS or min(sizes.values()) > 0:
                yield from _mirrored(sizes, middle or unsure)
            return


def _mirrored(sizes: dict[str, float], middle: list[str]) -> Iterator[tuple[dict[str, int], int]]:
    """The values on a symmetric scale, on which an unchosen answer shifts no other.

    Each side has as many points as the fuller one.
    """
    sides = {sign: sorted(sign * s for s in sizes.values() if sign * s > 0) for sign in (1, -1)}
    steps = max(sides.values(), key=len)
    if len(steps) == 1 and (hedged := {abs(size) for size in sizes.values()} - {PLAIN}):
        # "Very" implies a milder answer, and "somewhat" a stronger one.
        steps = sorted([PLAIN, max(hedged)])
    if len(steps) > _LONGEST_SIDE or (len(steps) == _LONGEST_SIDE and not all(sides.values())):
        return
    reach = len(steps)
    last_before_positive = reach + 1 if middle or not all(sides.values()) else reach
    values = dict.fromkeys(middle, reach + 1)
    for sign, side in sides.items():
        places = min(
            combinations(range(reach), len(side)),
            key=lambda at: sum(abs(steps[i] - size) for i, size in zip(at, side, strict=True)),
        )
        for word, size in sizes.items():
            if sign * size > 0:
                step = places[side.index(sign * size)]
                values[word] = last_before_positive + 1 + step if sign > 0 else reach - step
    yield values, last_before_positive + reach
