"""Items' names within sentences and on charts. Real ones are whole questions, so they are cut."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from xlpls.language import _, bracketed, joined

# A finding must fit in 255 characters, with its own words and perhaps an outcome's name.
ROOM, SHORTEST_NAME, LONGEST_NAME = 130, 38, 80
MOST_LISTED = 8  # names in one sentence
BAR_LABEL, NARROW_LABEL = 64, 44  # the widths of a bar's label, in a whole and a half chart
INDENT = "    "  # of a row that belongs to the one above

# A word, or one character of a script that has no spaces, with the spaces that follow.
_WORD = re.compile(r"(?:(?:[^\W\u2e80-\U0002ffff]|['’]){1,20}|.)\s*")
# Another label could be mistaken for this one if it has this share of its words.
_ALIKE, _MOST_COMPARED = 0.3, 12
_FIRST_WORDS = 2  # of a differing phrase, which are enough to tell two labels apart


def marked_reversed(label: str) -> str:
    return bracketed(label, _("reversed"))


def shortened(text: str, most: int, among: Sequence[str] = ()) -> str:
    """Keep the words that tell the text from the labels it stands `among`, and then its start."""
    text, mark = " ".join(text.split()), marked_reversed("")
    if len(text) <= most:
        return text
    if text.endswith(mark):
        return shortened(text.removesuffix(mark), most - len(mark), among) + mark
    words = _words(text)
    kept: set[int] = set()
    for run in [*_differing_runs(text, tuple(among)), range(len(words))]:
        for place in run:
            if len(_with_ellipses(words, kept | {place})) > most:
                break
            kept.add(place)
    return _with_ellipses(words, kept) if kept else text[: most - 1] + "…"


@lru_cache(maxsize=1024)
def _words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(text))


@lru_cache(maxsize=1024)
def _bare_words(text: str) -> tuple[str, ...]:
    return tuple(word.strip().casefold() for word in _words(text))


@lru_cache(maxsize=1024)
def _differing_runs(text: str, among: tuple[str, ...]) -> list[range]:
    """The places of words that similar labels lack, those that are needed most first."""
    own, mark = _bare_words(text), marked_reversed("")
    distinct = set(own)
    others = {_bare_words(label.removesuffix(mark)): None for label in among}
    shared = {other: len(distinct.intersection(other)) for other in others if other != own}
    alike = [other for other in shared if shared[other] >= _ALIKE * len(distinct)]
    needed: list[range] = []
    whole: list[range] = []
    for other in sorted(alike, key=shared.__getitem__, reverse=True)[:_MOST_COMPARED]:
        changes = SequenceMatcher(None, own, other, autojunk=False).get_opcodes()
        runs = [range(i, j) for kind, i, j, *_ in changes if kind in ("replace", "delete")]
        runs.sort(key=lambda run: -sum(len(own[place]) for place in run))
        if not any(start[0] in run for start in needed for run in runs):
            needed += [run[:_FIRST_WORDS] for run in runs[:1]]
        whole += runs
    return needed + whole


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
