"""What the words of an answer or a header mean, from the two data files beside this one."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from statistics import fmean
from typing import Any

from xlpls.cells import tidy

PLAIN = 2.0  # the strength of a word with no "very" or "somewhat"
NEVER = -3.5  # and with "never" or "not at all"

_QUESTION_NUMBER = re.compile(
    r"^(?:(?:q|f|sc|s|d|问|問|设问|設问|第)? ?\d+题?[a-z]? )+|^[qf]\d+(?=\W|[^\x00-\x7f])"
)


@dataclass(frozen=True)
class Phrases:
    """Alternative wordings, some of which hold "{}" for any word."""

    fixed: frozenset[str]
    open: tuple[list[str], ...]  # the pieces around each "{}"
    # Every phrase with a "{}" has one of these starts, or else one of these ends.
    starts: tuple[str, ...]
    ends: tuple[str, ...]

    @classmethod
    def of(cls, alternatives: str) -> "Phrases":
        parts = [text.replace(" ", "").split("{}") for text in spaced_alternatives(alternatives)]
        blanks = tuple(pieces for pieces in parts if len(pieces) > 1)
        return cls(
            frozenset(pieces[0] for pieces in parts if len(pieces) == 1),
            blanks,
            tuple(pieces[0] for pieces in blanks if pieces[0]),
            tuple(pieces[-1] for pieces in blanks if not pieces[0]),
        )

    def stems(self, words: str) -> set[str]:
        """What the first "{}" stands for in each alternative that matches."""
        if not (words.startswith(self.starts) or words.endswith(self.ends)):
            return set()
        # Compiling a pattern for each of hundreds of phrases would take longer than the analysis.
        likely = (p for p in self.open if words.startswith(p[0]) and words.endswith(p[-1]))
        return {
            match[1] for pieces in likely if (match := re.fullmatch("(.+)".join(pieces), words))
        }

    def __contains__(self, words: str) -> bool:
        return words in self.fixed or bool(self.open and self.stems(words))


@cache
def _data(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text("utf-8"))


@cache
def _plain_letters() -> dict[int, str]:
    return {ord(old): new for old, new in _data("answers")["characters"].split()}


@cache
def _spellings() -> list[list[str]]:
    return [pair.split("=") for pair in _data("answers")["spellings"].split()]


def _in_one_spelling(text: str) -> str:
    text = re.sub(r"n['’`?]t\b", " not", tidy(text).casefold().replace("can't", "cannot"))
    for old, new in _spellings():
        text = text.replace(old, new)
    return text.translate(_plain_letters())


@lru_cache(maxsize=8192)
def spaced(text: str) -> str:
    """The text in one spelling, in lower case, with one space in the place of punctuation."""
    return " ".join(re.sub(r"[\W_]+", " ", _in_one_spelling(text)).split())


def spaced_alternatives(alternatives: str) -> list[str]:
    """The same for each of a list's wordings, which keep their "{}"."""
    text = re.sub(r"[^\w|{}]|_", " ", _in_one_spelling(alternatives))
    return [" ".join(wording.split()) for wording in text.split("|")]


def key(text: str) -> str:
    """The form in which wordings are compared."""
    return spaced(text).replace(" ", "")


@cache
def phrases(name: str) -> Phrases:
    """One of the lists in answers.toml, such as missing or neutral."""
    return Phrases.of(_data("answers")[name])


@cache
def expression(name: str) -> re.Pattern[str]:
    """One of the regular expressions in answers.toml, for text that is `spaced`."""
    return re.compile(_data("answers")[name].translate(_plain_letters()), re.VERBOSE)


@cache
def listed_scales() -> list[list[Phrases]]:
    return [[Phrases.of(point) for point in scale] for scale in _scale_texts()]


@lru_cache(maxsize=4096)
def scales_with(words: str) -> frozenset[int]:
    """The places of the listed scales that have a point for this wording."""
    scales = enumerate(listed_scales())
    return frozenset(i for i, scale in scales if any(words in point for point in scale))


def _scale_texts() -> list[list[str]]:
    return [scale for group in _data("answers")["scales"].values() for scale in group]


def degree_forms() -> list[tuple[float, str]]:
    """Each strength, with its forms: "very {}|{} a lot"."""
    return [(float(size), forms) for size, forms in _data("answers")["degrees"].items()]


@cache
def opposites() -> list[list[list[str]]]:
    """Each family of words, `spaced`: its positive ones, then any negative ones."""
    entries = _data("answers")["opposites"]
    return [[spaced_alternatives(side) for side in entry.split(" / ")] for entry in entries]


@cache
def known_words() -> frozenset[str]:
    """Every word in Latin letters that a known wording holds."""
    data = _data("answers")
    lists = [data[name] for name in ("missing", "neutral", "unsure", "opposites", "degrees")]
    negated = [prefix + family[0][0] for family in opposites() for prefix in ("dis", "un")]
    return frozenset(re.findall("[a-z]+", spaced(str([lists, negated, _scale_texts()]))))


@cache
def _degrees() -> list[tuple[float, Phrases]]:
    return [(size, Phrases.of(forms)) for size, forms in degree_forms()]


@lru_cache(maxsize=4096)
def is_degree(words: str) -> bool:
    """Whether this is a "very" or a "not at all", with nothing after it."""
    return any("?" in forms.stems(words + "?") for _size, forms in _degrees())


@cache
def _families() -> dict[str, list[tuple[str, int]]]:
    """Each listed word's families, with its side in each. A family's name starts with "="."""
    words: dict[str, list[tuple[str, int]]] = {}
    for number, family in enumerate(opposites()):
        for side, alternatives in zip((1, -1), family, strict=False):
            for word in alternatives:
                words.setdefault(word.replace(" ", ""), []).append((f"={number:03}", side))
    return words


@lru_cache(maxsize=4096)
def word_families(words: str) -> dict[str, float]:
    """Each family of words that `words` may belong to, with its signed strength there."""
    stems = [(PLAIN, words)]
    stems += [(size, stem) for size, forms in _degrees() for stem in sorted(forms.stems(words))]
    stems += [
        (-size, stem.removeprefix(prefix))
        for size, stem in stems
        for prefix in sorted(phrases("negative_prefixes").fixed)
        if stem.startswith(prefix) and stem != prefix
    ]
    found: dict[str, float] = {}
    for size, stem in stems:
        for family, side in _families().get(stem, [(stem, 1)]):
            found.setdefault(family, side * size)
    return found


@lru_cache(maxsize=4096)
def polarity(words: str) -> float | None:
    """From -3.5 for the most negative or least known wording to 3.5; None for an unknown one."""
    if words in phrases("neutral") or words in phrases("unsure"):
        return 0.0
    for family, size in word_families(words).items():
        if family.startswith("="):
            return size
    heights = [
        position / (len(scale) - 1)
        for scale in listed_scales()
        for position, point in enumerate(scale)
        if words in point.fixed
    ]
    return NEVER * (1 - 2 * fmean(heights)) if heights else None


def header_is(kind: str, header: str) -> bool:
    """Whether the header is of this kind in headers.toml."""
    return bool(_header_pattern(kind).fullmatch(_plain_header(header)))


@lru_cache(maxsize=4096)
def _plain_header(header: str) -> str:
    text = re.sub(r"[\W_]+", " ", tidy(header).casefold()).translate(_plain_letters()).strip()
    return _QUESTION_NUMBER.sub("", text).strip()


@cache
def _header_pattern(kind: str) -> re.Pattern[str]:
    return re.compile(_data("headers")[kind].translate(_plain_letters()), re.VERBOSE)
