"""The kinds of value that an option can take."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from xlpls.cells import as_number, folded, tidy
from xlpls.language import _

# A spreadsheet joins TRUE and FALSE into text in its own language: "header="&A1 gives header=WAHR.
_TRUTH_WORDS = (
    "true/false 1/0 yes/no はい/いいえ 是/否 wahr/falsch vrai/faux verdadero/falso "
    "verdadeiro/falso vero/falso waar/onwaar sant/falskt sann/usann sand/falsk tosi/epätosi "
    "prawda/fałsz pravda/nepravda igaz/hamis doğru/yanliş истина/ложь"
)
_TRUE, _FALSE = zip(*(pair.split("/") for pair in _TRUTH_WORDS.split()), strict=True)
_QUOTED = '"((?:[^"]|"")*)"'


@dataclass(frozen=True)
class Kind:
    parse: Callable[[str], Any]  # raises ValueError, saying what it expected
    choices: tuple[str, ...] = ()  # what a drop-down offers
    placeholder: str = ""  # stands for any value in --help; without one, the choices are all
    is_text: bool = False  # the user's own words, among which "auto" is just a word

    def offering(self, *choices: object) -> "Kind":
        return replace(self, choices=tuple(map(str, choices)))


def _boolean(text: str) -> bool:
    if folded(text) not in _TRUE + _FALSE:
        raise ValueError(_("TRUE or FALSE"))
    return folded(text) in _TRUE


def _names(text: str) -> tuple[str, ...]:
    """Each name in quotes, or else the whole text: only the data tells where its names end."""
    if not re.fullmatch(rf"{_QUOTED}(\s*[,，、]\s*{_QUOTED})*", text):
        return (text,)
    return tuple(name.replace('""', '"') for name in re.findall(_QUOTED, text))


def list_text(names: Sequence[str], among: Sequence[str] = ()) -> str:
    """What reads back as just these columns or rows, `among` any others."""
    has_commas = any(re.search("[,，、]", name) for name in (*names, *among))
    text = ", ".join(names)
    if (len(names) > 1 and has_commas) or _names(text) != (text,):
        return ", ".join('"' + name.replace('"', '""') + '"' for name in names)
    return text


BOOLEAN = Kind(_boolean, ("TRUE", "FALSE"))
TEXT = Kind(str, placeholder="TEXT", is_text=True)
COLUMN = Kind(str, placeholder="COLUMN", is_text=True)
COLUMNS = Kind(_names, placeholder="COLUMNS", is_text=True)
ROWS = replace(COLUMNS, placeholder="ROWS")


def one_of(*words: str) -> Kind:
    def parse(text: str) -> str:
        if folded(text) not in words:
            raise ValueError(_("one of {words}", words=", ".join(words)))
        return folded(text)

    return Kind(parse, words)


def whole(low: int, high: int) -> Kind:
    def parse(text: str) -> int:
        number = as_number(text)
        if number is None or not low <= number <= high or number % 1:
            raise ValueError(_("a whole number from {low:,} to {high:,}", low=low, high=high))
        return int(number)

    return Kind(parse, placeholder="N")


def number(low: float, high: float) -> Kind:
    def parse(text: str) -> float:
        # Sheets in many locales join 0.05 into text as "0,05".
        found = as_number(text.replace(",", "."))
        if found is None or not math.isfinite(found) or not low <= found <= high:
            raise ValueError(_("a number from {low:g} to {high:g}", low=low, high=high))
        return found

    return Kind(parse, placeholder="NUMBER")


def several(each: Kind, count: int | None = None) -> Kind:
    def parse(text: str) -> tuple[Any, ...]:
        parts = re.split("[,、×]|(?<=[0-9])x", tidy(text))
        if count is not None and len(parts) != count:
            raise ValueError(_("{count} values with a comma between them", count=count))
        return tuple(map(each.parse, parts))

    return Kind(parse, each.choices, each.placeholder and f"{each.placeholder},…")
