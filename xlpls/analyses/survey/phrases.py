"""Items' names within sentences and on charts. Real ones are whole questions, so they are cut."""

from collections.abc import Sequence

from xlpls.language import _, bracketed, joined

# A finding must fit in 255 characters, with its own words and perhaps an outcome's name.
ROOM, SHORTEST_NAME, LONGEST_NAME = 130, 38, 60
INDENT = "    "  # of a row that belongs to the one above


def shortened(text: str, most: int) -> str:
    """Cut in the middle, since long questions tend to differ at their end."""
    text = " ".join(text.split())
    if len(text) <= most:
        return text
    end = most // 3
    return f"{text[: most - end - 1].rstrip()}…{text[-end:].lstrip()}"


def fitted(text: str, width: int) -> str:
    """Cut to a width in Latin letters, of which a Japanese or Chinese character takes two."""
    return shortened(text, int(width * len(text) / max(text_width(text), 1)))


def text_width(text: str) -> int:
    return sum(2 if letter >= "\u2e80" else 1 for letter in text)


def named(label: str, most: int = 44) -> str:
    return _("“{name}”", name=shortened(label, most))


def all_named(
    labels: Sequence[str], asides: Sequence[str] = (), room: int = ROOM, longest: int = LONGEST_NAME
) -> str:
    """As many names as there is room for, each with its aside, and a count of the rest."""
    for count in range(min(len(labels), 8), 0, -1):
        for most in (longest, min(longest, SHORTEST_NAME)):
            shown = [named(label, most) for label in labels[:count]]
            text = joined(map(bracketed, shown, asides) if asides else shown)
            if count < len(labels):
                text = _("{names} and {count:,} more", names=text, count=len(labels) - count)
            if len(text) <= room:
                return text
    return text
