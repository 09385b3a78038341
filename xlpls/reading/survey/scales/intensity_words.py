"""The order of wordings that no list holds, from the intensity words and negations in them.

"It helped a lot", "It helped a little" and "It did not help" share a stem, so their "a lot",
"a little" and "not" put them in order, whatever the stem means.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import combinations

from xlpls.reading.survey.answers import FEWEST_POINTS, Label, readings
from xlpls.reading.survey.scales.scale import Scale
from xlpls.reading.survey.scales.spelling import respelled
from xlpls.reading.survey.vocabulary import (
    NEVER,
    PLAIN,
    degree_forms,
    expression,
    key,
    opposites,
    phrases,
    polarity,
    spaced,
    spaced_alternatives,
)

_MOST_INCOMPLETE = 4  # answers; five or more with unequal sides are a lopsided scale, and whole
_CLEAR_MAJORITY = 3  # pairs of answers that run one way, for each that runs the other
_SHORTEST_STEM = 4  # letters; shorter words take "un" or "in" by chance, as in "into"
_HAN = r"[\u3400-\u9fff]"
_STEMS = (
    rf"\b[a-zа-я]{{{_SHORTEST_STEM}}}",
    r"(?=([\u3040-\ud7af]{2}))",
    rf"(?<!{_HAN}){_HAN}(?=[ぁ-ん])",
)


def intensity_scale(labels: Sequence[Label]) -> Scale | None:
    """The scale, if every answer has a strength of its own and some state a degree."""
    found = strengths(labels)
    sizes = set(found.values())
    if len(sizes) < max(len(labels), FEWEST_POINTS) or not sizes - {PLAIN, -PLAIN, NEVER}:
        return None
    order = sorted(labels, key=found.__getitem__)
    below, above = sum(size < 0 for size in sizes), sum(size > 0 for size in sizes)
    if below != above and any(label.words in phrases("unsure") for label in labels):
        return None
    if 0 not in sizes or below == above or len(sizes) > _MOST_INCOMPLETE:
        return Scale.ranking(order)
    # The sides of a middle are equally long, so nobody chose the end of the shorter one.
    reach = max(below, above)
    values = {label: value for value, label in enumerate(order, 1 + reach - below)}
    return Scale(values, 1, 2 * reach + 1, end_guessed=True)


def strengths(labels: Sequence[Label]) -> dict[Label, float]:
    """From -3.5 to 3.5, for the answers that are known or share a stem with the others."""
    return {label: size for label, size in related(labels).items() if size is not None}


def related(labels: Sequence[Label]) -> dict[Label, float | None]:
    """The same, and None for an answer that has the stem with a degree that no list holds."""
    worded = [label for label in labels if label.text]
    found = _strengths(tuple(label.text for label in worded))
    return {worded[i]: size for i, size in found.items()}


def trend(values: Mapping[Label, float], middle: float) -> float:
    """Above zero if the wordings get better as these values rise, below if worse, else zero."""
    found = strengths(list(values))
    if len(found) == 1:
        [(label, size)] = found.items()
        return size * (values[label] - middle)
    slopes = [(found[a] - found[b]) * (values[a] - values[b]) for a, b in combinations(found, 2)]
    rising, falling = sum(slope > 0 for slope in slopes), sum(slope < 0 for slope in slopes)
    return rising - falling if max(rising, falling) > _CLEAR_MAJORITY * min(rising, falling) else 0


@lru_cache(maxsize=1024)
def _strengths(texts: tuple[str, ...]) -> dict[int, float | None]:
    """The strengths by that part of the answers which tells most of them apart."""
    parts = list(zip(*map(readings, respelled(texts)), strict=True))
    found = [_weighed(part) for part in dict.fromkeys(parts[1:] + parts[:1])]
    return max(found, key=lambda sizes: (len(set(sizes.values())), len(sizes)), default={})


def _weighed(parts: Sequence[str]) -> dict[int, float | None]:
    """The strength of each text that is known or shares a stem, by its place."""
    texts = [spaced(part) for part in parts]
    degrees = [_degree(text, texts) for text in texts]
    # Without spaces between words, the 少 of the degree 很少 would pass for the opposite of 多.
    signs = _signs(
        [t if t.isascii() else rest for t, (_s, rest) in zip(texts, degrees, strict=True)]
    )
    stems = [_stems(rest) for _size, rest in degrees]
    counts = Counter(stem for found in stems for stem in found)
    shared = {stem for stem, count in counts.items() if count >= max(2, len(texts) / 2)}
    # Where most answers are a degree and the stem alone, any other word is a degree too.
    are_terse = 2 * sum(own <= shared for own in stems) > len(stems)
    found: dict[int, float | None] = {}
    for i, (text, (size, rest)) in enumerate(zip(texts, degrees, strict=True)):
        known = polarity(key(text))
        if known == 0 or expression("middle").search(text):
            found[i] = 0.0
        elif i in signs or stems[i] & shared or (known is None and _is_only_degree(size, rest)):
            is_denied = size < 0 or _is_denied(text, texts)
            is_unknown = (
                are_terse and size == PLAIN and not (is_denied or i in signs or stems[i] <= shared)
            )
            found[i] = None if is_unknown else signs.get(i, 1) * (-abs(size) if is_denied else size)
        elif known is not None:
            found[i] = known
    return _with_none(found, texts, signs)


def _with_none(
    found: dict[int, float | None], texts: list[str], signs: dict[int, int]
) -> dict[int, float | None]:
    """ "No effect" lies between a good and a bad effect, but below a small and a large one."""
    nones = [i for i, size in found.items() if size and size < 0 and i not in signs]
    # Without degrees they are choices: hot drinks, cold drinks or no drinks.
    has_degrees = not set(found.values()) <= {PLAIN, -PLAIN}
    if not (signs and has_degrees) or [found[i] for i in nones] != [-PLAIN]:
        return found
    if not any(_has(texts[i], word) for i in signs for word in phrases("sizes").fixed):
        return found | {nones[0]: 0.0}
    sided = {i: size for i, size in found.items() if size == 0 or (size and i in signs)}
    return found | {i: PLAIN + size / 2 for i, size in sided.items()}


def _signs(texts: list[str]) -> dict[int, int]:
    """Where the answers hold a word and its opposite: 1 for the one, and -1 for the other."""
    tokens = {token for text in texts for token in text.split() if len(token) >= _SHORTEST_STEM}
    prefixed = [
        ([token], [prefix + token])
        for token in sorted(tokens)
        for prefix in phrases("negative_prefixes").fixed
        if prefix + token in tokens
    ]
    best: dict[int, int] = {}
    everything = "|".join(texts)
    for positive, negative in [*prefixed, *_two_sided_families()]:
        if not any(word in everything for word in negative):
            continue
        found = {i: 1 for i, text in enumerate(texts) if any(_has(text, w) for w in positive)}
        if found:
            found |= {i: -1 for i, text in enumerate(texts) if any(_has(text, w) for w in negative)}
        if len(set(found.values())) == 2 and len(found) > len(best):
            best = found
    return best


@cache
def _two_sided_families() -> list[tuple[list[str], list[str]]]:
    """Opposites such as easy and hard. One that is only a denial is found as a denial."""
    return [
        (family[0], [word for word in family[1] if not expression("denial").search(word)])
        for family in opposites()
        if len(family) == 2
    ]


@cache
def _degree_words() -> list[tuple[float, list[str]]]:
    """Each form's strength and the words around its "{}", the longest forms first."""
    forms = [
        (size, [piece.strip() for piece in form.split("{}") if piece.strip()])
        for size, alternatives in degree_forms()
        for form in spaced_alternatives(alternatives)
        if re.sub("[ {}]", "", form) not in phrases("ambiguous_degrees").fixed
    ]
    return sorted(forms, key=lambda form: -len("".join(form[1])))


def _degree(text: str, texts: list[str]) -> tuple[float, str]:
    """The strength that the text states, and the rest of it. What all texts say is no degree."""
    for size, pieces in _degree_words():
        is_stated = pieces[0] in text and all(_has(text, piece) for piece in pieces)
        if is_stated and not all(_has(other, piece) for other in texts for piece in pieces):
            return size, re.sub("|".join(pieces), " ", text)
    return PLAIN, text


def _is_only_degree(size: float, rest: str) -> bool:
    """Whether an answer is an intensity word and nothing else, like "gar nicht" and とても."""
    return size != PLAIN and not expression("denial").sub("", rest).strip()


def _is_denied(text: str, texts: list[str]) -> bool:
    """Whether the text has more negations than the others: the 不 of 不安 is in all of them."""
    denials = [len(expression("denial").findall(other)) for other in (text, *texts)]
    return denials[0] > min(denials)


def _stems(text: str) -> set[str]:
    """The first letters of each longer word; in a script without spaces, pairs, and 読 in 読む."""
    text = expression("denial").sub(" ", text)
    return {stem for pattern in _STEMS for stem in re.findall(pattern, text)}


def _has(text: str, words: str) -> bool:
    return f" {words} " in f" {text} " if words.isascii() else words in text
