"""Items' names within sentences and on charts. Real ones are whole questions, so they are cut."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, takewhile
from math import inf
from operator import eq

from xlpls.language import _, bracketed, joined

# A finding must fit in 255 characters, with its own words and perhaps an outcome's name.
ROOM, SHORTEST_NAME, LONGEST_NAME = 130, 38, 80
MOST_LISTED = 8  # names in one sentence
BAR_LABEL, NARROW_LABEL = 64, 44  # the widths of a bar's label, in a whole and a half chart
INDENT = "    "  # of a row that belongs to the one above

# A word, or one character of a script that has no spaces, with the spaces that follow.
_WORD = re.compile(r"(?:(?:[^\W\u2e80-\U0002ffff]|['’]){1,20}|.)\s*")
_PHRASE = 10  # letters from where two labels part, which are enough to tell them apart
_TAIL_SHARE = 0.6  # of a cut label, for what follows its last such place
_NEARLY_SAME = 0.7  # the share of its words that another label has, if it could be mistaken for it


def marked_reversed(label: str) -> str:
    return bracketed(label, _("reversed"))


def shortened(text: str, most: int, among: Sequence[str] = ()) -> str:
    """Keep the words that tell the text from the labels it stands `among`, and then its start."""
    text, mark = " ".join(text.split()), marked_reversed("")
    if len(text) <= most:
        return text
    if text.endswith(mark):
        return shortened(text.removesuffix(mark), most - len(mark), among) + mark
    words, partings = _words(text), _partings(text, tuple(among))
    kept: set[int] = set()

    def keep(start: int, letters: float) -> None:
        """The words from `start` on, until they have so many letters or the label is full."""
        for place in range(start, len(words)):
            if letters <= 0 or len(_with_ellipses(words, kept | {place})) > most:
                return
            kept.add(place)
            letters -= text_width(words[place])

    for start in reversed(partings):
        keep(start, _PHRASE)
    for before, start in pairwise([0, *partings]):
        # An ellipsis for a word or two saves little, and breaks the sentence.
        if (between := text_width("".join(words[before:start]))) <= 2 * _PHRASE:
            keep(before, between)
    if partings and len("".join(words[: partings[-1]])) > (1 - _TAIL_SHARE) * most:
        keep(partings[-1], _TAIL_SHARE * most)
    for start in (0, *partings):
        keep(start, inf)
    return _with_ellipses(words, kept) if kept else text[: most - 1] + "…"


@lru_cache(maxsize=1024)
def _words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(text))


@lru_cache(maxsize=1024)
def _bare_words(text: str) -> tuple[str, ...]:
    return tuple(word.strip().casefold() for word in _words(text))


@lru_cache(maxsize=1024)
def _partings(text: str, among: tuple[str, ...]) -> list[int]:
    """The words at which the text parts from a label that starts alike, or ends nearly alike."""
    own, mark = _bare_words(text), marked_reversed("")
    distinct, places = set(own), set()
    for other in {_bare_words(label.removesuffix(mark)) for label in among} - {own}:
        places.add(_common_start(own, other))
        if len(distinct.intersection(other)) >= _NEARLY_SAME * len(distinct):
            # Back from the end, to the start of the last phrase that the other lacks.
            place = len(own) - 1 - _common_start(own[::-1], other[::-1])
            while place > 0 and own[place - 1] not in other:
                place -= 1
            places.add(place)
    return sorted(place for place in places if 0 < place < len(own))


def _common_start(first: Sequence[str], second: Sequence[str]) -> int:
    return sum(1 for _same in takewhile(bool, map(eq, first, second)))


def _with_ellipses(words: Sequence[str], kept: set[int]) -> str:
    marked = "".join(word if place in kept else "\0" for place, word in enumerate(words))
    return re.sub(r" ?\0+", "…", marked)


def fitted(text: str, width: int, among: Sequence[str] = ()) -> str:
    """Cut to a width in Latin letters, of which a Japanese or Chinese character takes two."""
    return shortened(text, int(width * len(text) / max(text_width(text), 1)), among)


def text_width(text: str) -> int:
    return sum(2 if letter >= "\u2e80" else 1 for letter in text)


def named(label: str, most: int = 60, among: Sequence[str] = ()) -> str:
    return _("“{name}”", name=shortened(label, most, among))


def all_named(
    labels: Sequence[str],
    asides: Sequence[str] = (),
    room: int = ROOM,
    longest: int = LONGEST_NAME,
    among: Sequence[str] = (),
) -> str:
    """As many names as there is room for, each with its aside, and a count of the rest."""
    for text, rest in _lists(labels, asides, longest, among):
        counted = _("{names} and {count:,} more", names=text, count=rest) if rest else text
        if len(counted) <= room:
            break
    return counted


def first_named(
    labels: Sequence[str], asides: Sequence[str], room: int = ROOM, among: Sequence[str] = ()
) -> str:
    """The same for the top of a ranking, whose rest need not be counted."""
    for text, _rest in _lists(labels, asides, LONGEST_NAME, among):
        if len(text) <= room:
            break
    return text


def _lists(
    labels: Sequence[str], asides: Sequence[str], longest: int, among: Sequence[str]
) -> Iterator[tuple[str, int]]:
    """Ever shorter lists of the names, each with the number left off.

    A name is of no use if it cannot be recognised, so they are cut hard only to keep two.
    """
    shortest = min(longest, SHORTEST_NAME)
    tries = [(shown, longest) for shown in range(min(len(labels), MOST_LISTED), 1, -1)]
    for shown, most in [*tries, (2, (longest + shortest) // 2), (2, shortest), (1, longest)]:
        names = [named(label, most, among or labels) for label in labels[:shown]]
        yield joined(map(bracketed, names, asides) if asides else names), len(labels) - len(names)
