"""Items' names within sentences and on charts. Real ones are whole questions, so they are cut."""

import re
from collections.abc import Sequence

from xlpls.language import _, bracketed, joined

# A finding must fit in 255 characters, with its own words and perhaps an outcome's name.
ROOM, SHORTEST_NAME, LONGEST_NAME = 130, 38, 80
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
    """As many names as there is room for, each with its aside, and a count of the rest.

    A name is of no use if it cannot be recognised, so they are cut hard only to keep two.
    """
    count = min(len(labels), 8)
    tries = [(shown, longest) for shown in range(count, 1, -1)]
    shortest = min(longest, SHORTEST_NAME)
    for shown, most in [*tries, (2, (longest + shortest) // 2), (2, shortest), (1, longest)]:
        names = [named(label, most) for label in labels[:shown]]
        text = joined(map(bracketed, names, asides) if asides else names)
        if shown < len(labels):
            text = _("{names} and {count:,} more", names=text, count=len(labels) - shown)
        if len(text) <= room:
            break
    return text
