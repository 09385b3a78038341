"""Items' names within sentences and on charts. Real ones are whole questions, so they are cut."""

import re
from collections.abc import Iterator, Sequence

from xlpls.language import _, bracketed, joined

# A finding must fit in 255 characters, with its own words and perhaps an outcome's name.
ROOM, SHORTEST_NAME, LONGEST_NAME = 130, 38, 80
PAPER_LABEL = 70  # the width of a bar's label in the client's copy, whose charts are wide
INDENT = "    "  # of a row that belongs to the one above


def shortened(text: str, most: int) -> str:
    """Cut in the middle, since long questions tend to differ at their end."""
    text = " ".join(text.split())
    if len(text) <= most:
        return text
    end = most // 3
    head, tail = text[: most - end], text[-end - 1 :]
    # Each has a letter to spare, which shows whether the cut falls between words.
    head = re.sub(r" \S{0,11}$|.$", "", head, count=1)
    tail = re.sub(r"^\S{0,11} |^.", "", tail, count=1)
    return f"{head}…{tail}"


def fitted(text: str, width: int) -> str:
    """Cut to a width in Latin letters, of which a Japanese or Chinese character takes two."""
    return shortened(text, int(width * len(text) / max(text_width(text), 1)))


def text_width(text: str) -> int:
    return sum(2 if letter >= "\u2e80" else 1 for letter in text)


def named(label: str, most: int = 60) -> str:
    return _("“{name}”", name=shortened(label, most))


def all_named(
    labels: Sequence[str], asides: Sequence[str] = (), room: int = ROOM, longest: int = LONGEST_NAME
) -> str:
    """As many names as there is room for, each with its aside, and a count of the rest."""
    for text, rest in _lists(labels, asides, longest):
        counted = _("{names} and {count:,} more", names=text, count=rest) if rest else text
        if len(counted) <= room:
            break
    return counted


def first_named(labels: Sequence[str], asides: Sequence[str], room: int = ROOM) -> str:
    """The same for the top of a ranking, whose rest need not be counted."""
    texts = [text for text, _rest in _lists(labels, asides, LONGEST_NAME)]
    return next((text for text in texts if len(text) <= room), texts[-1])


def _lists(labels: Sequence[str], asides: Sequence[str], longest: int) -> Iterator[tuple[str, int]]:
    """Ever shorter, each with the number left off.

    A name is of no use if it cannot be recognised, so they are cut hard only to keep two.
    """
    shortest = min(longest, SHORTEST_NAME)
    tries = [(shown, longest) for shown in range(min(len(labels), 8), 1, -1)]
    for shown, most in [*tries, (2, (longest + shortest) // 2), (2, shortest), (1, longest)]:
        names = [named(label, most) for label in labels[:shown]]
        yield joined(map(bracketed, names, asides) if asides else names), len(labels) - len(names)
