"""What the words of an answer or a header mean, from the two data files beside this one."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from xlpls.reading.cells import as_number, is_date, tidy
from xlpls.reading.limits import LARGEST_VALUE

PLAIN = 2.0
LONGEST_LABEL = 80

_CJK = r"\u3040-\u30ff\u3400-\u9fff"
_UNIT = r"(?:stars?|points?|pts?|分|点|星|颗星|顆星|つ星)"
_NUMBERED = (
    re.compile(rf"(?P<number>[-+]?\d{{1,3}}) ?{_UNIT}?(?P<words>)", re.IGNORECASE),
    re.compile(
        rf"[(\[【]?(?P<number>[-+]?\d{{1,3}})(?: ?{_UNIT})?"
        r" ?(?P<mark>[-–—=.:、)\]】(_])? ?(?P<words>[^\W\d].*)"
    ),
    re.compile(r"(?P<words>[^\W\d]\D*?) ?(?P<mark>[-=:(\[])? ?(?P<number>\d\d?)[分点]?[)\]]?"),
)
_LETTERED = re.compile(r"^\(?[A-Ka-kア-コ][.、):] ?(?=\w\w|[^\x00-\x7f])")
_REMARK = re.compile(r"(?<=\S) ?\(.*\)$")
_QUESTION_NUMBER = re.compile(
    r"^(?:(?:q|f|sc|s|d|问|問|设问|設问|第)? ?\d+题?[a-z]? )+|^[qf]\d+(?=\W|[^\x00-\x7f])"
)


class Label(NamedTuple):
    """An answer taken apart: "5 - Excellent" has the number 5 and the words "excellent"."""

    number: float | None
    words: str


@dataclass(frozen=True)
class Phrases:
    """Alternative wordings, some of which hold "{}" for any word."""

    fixed: frozenset[str]
    open: tuple[re.Pattern[str], ...]

    @classmethod
    def of(cls, alternatives: str) -> "Phrases":
        parts = [[key(part) for part in phrase.split("{}")] for phrase in alternatives.split("|")]
        return cls(
            frozenset(pieces[0] for pieces in parts if len(pieces) == 1),
            tuple(_pattern("(.+)".join(pieces)) for pieces in parts if len(pieces) > 1),
        )

    def stems(self, words: str) -> set[str]:
        """What "{}" stands for in each alternative that matches."""
        return {match[1] for pattern in self.open if (match := pattern.fullmatch(words))}

    def __contains__(self, words: str) -> bool:
        return words in self.fixed or bool(self.stems(words))


_pattern = cache(re.compile)


@cache
def _data(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text("utf-8"))


@cache
def _simplified() -> dict[int, str]:
    return {ord(old): new for old, new in _data("scales")["characters"].split()}


@cache
def _spellings() -> list[list[str]]:
    return [pair.split("=") for pair in _data("scales")["spellings"].split()]


def key(text: str) -> str:
    """The form in which wordings are compared."""
    text = re.sub(r"[\W_]+", "", tidy(text).casefold())
    for old, new in _spellings():
        text = text.replace(old, new)
    return text.translate(_simplified())


@cache
def phrases(name: str) -> Phrases:
    """One of the lists in scales.toml: missing, neutral, unsure or negations."""
    return Phrases.of(_data("scales")[name])


@cache
def ladders() -> list[list[Phrases]]:
    groups = _data("scales")["ladders"].values()
    return [[Phrases.of(point) for point in ladder] for group in groups for ladder in group]


@cache
def _degrees() -> list[tuple[float, Phrases]]:
    return [(float(size), Phrases.of(forms)) for size, forms in _data("scales")["degrees"].items()]


@cache
def _opposites() -> dict[str, list[tuple[str, int]]]:
    """Each listed word's families, with its side in each. A family's name starts with "="."""
    words: dict[str, list[tuple[str, int]]] = {}
    for entry in _data("scales")["opposites"]:
        for side, alternatives in zip((1, -1), entry.split(" / "), strict=False):
            for word in alternatives.split("|"):
                words.setdefault(key(word), []).append((f"={entry}", side))
    return words


@lru_cache(maxsize=4096)
def leanings(words: str) -> dict[str, float]:
    """Each family of words that `words` may belong to, with its signed strength there."""
    stems = [(PLAIN, words)]
    stems += [(size, stem) for size, forms in _degrees() for stem in sorted(forms.stems(words))]
    stems += [
        (-size, stem.removeprefix(prefix))
        for size, stem in stems
        for prefix in sorted(phrases("negations").fixed)
        if stem.startswith(prefix) and stem != prefix
    ]
    found: dict[str, float] = {}
    for size, stem in stems:
        for family, side in _opposites().get(stem, [(stem, 1)]):
            found.setdefault(family, side * size)
    return found


@lru_cache(maxsize=4096)
def polarity(words: str) -> float | None:
    """Above zero for a favourable or strong answer, below for its opposite; None if unknown."""
    if words in phrases("neutral") or words in phrases("unsure"):
        return 0.0
    for family, size in leanings(words).items():
        if family.startswith("="):
            return size
    for ladder in ladders():
        for position, point in enumerate(ladder):
            if words in point.fixed:
                return position - (len(ladder) - 1) / 2
    # "Not at all crunchy" and "extremely crunchy" lean clearly, whatever crunchy means.
    return next((size for size in leanings(words).values() if abs(size) >= 3), None)


def _words(text: str) -> str:
    """The wording of an answer, less a remark in brackets or a translation beside it."""
    text = _REMARK.sub("", text)
    if re.search(f"[{_CJK}]", text) and re.search("[A-Za-z]{4}", text):
        text = re.sub(f"[^{_CJK}々]", "", text)
    return key(text)


def _means_no_answer(text: str) -> bool:
    missing = phrases("missing").fixed
    if key(text) in missing or not text.strip("-–—ー―.?*/ "):
        return True
    parts = [key(part) for part in re.split(r"[()/・,;]| - | or ", text.replace("N/A", "NA"))]
    # "Unfamiliar (N/A)" is no answer, but "Neutral / don't know" is the middle of its scale.
    return not missing.isdisjoint(parts) and phrases("neutral").fixed.isdisjoint(parts)


@lru_cache(maxsize=4096)
def parse(answer: str) -> Label | None:
    """The label that an answer holds, or None if it says "no answer"."""
    if len(answer) > 4 * LONGEST_LABEL:
        return Label(None, answer)
    text = tidy(re.sub("([①-⑩])", r"\1.", answer))
    # "1,3" is two choices, but "4,0" can only be a number.
    if (number := as_number(re.sub(r"^(-?\d\d?),00?$", r"\1", text))) is not None:
        return Label(number, "") if abs(number) < LARGEST_VALUE else Label(None, text)
    if re.fullmatch("[★⭐]+☆*", stars := text.replace("\ufe0f", "")):
        return Label(len(stars.rstrip("☆")), "")
    if _means_no_answer(text):
        return None
    for pattern in () if is_date(text) else _NUMBERED:
        if match := pattern.fullmatch(text):
            words = _words(match["words"])
            if words and _means_no_answer(match["words"]):
                return None
            if not words or match["mark"] or polarity(words) is not None:
                return Label(float(match["number"]), words)
    text = _LETTERED.sub("", text)
    return None if _means_no_answer(text) else Label(None, _words(text) or text)


@lru_cache(maxsize=4096)
def answer_kind(text: str) -> str:
    """date, number, wording (of a known scale), none (no answer) or other."""
    if is_date(text):
        return "date"
    if len(text) > LONGEST_LABEL:
        return "other"
    label = parse(text) if text else None
    if label is None:
        return "none"
    if not label.words:
        return "number"
    return "other" if polarity(label.words) is None else "wording"


def header_is(kind: str, header: str) -> bool:
    """Whether the header is of this kind in headers.toml."""
    text = re.sub(r"[\W_]+", " ", tidy(header).casefold()).translate(_simplified()).strip()
    text = _QUESTION_NUMBER.sub("", text).strip()
    return bool(_header_pattern(kind).fullmatch(text))


@cache
def _header_pattern(kind: str) -> re.Pattern[str]:
    return re.compile(_data("headers")[kind].translate(_simplified()), re.VERBOSE)
