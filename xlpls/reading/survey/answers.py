"""One answer taken apart: its printed number, its words, and whether it is an answer at all."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from xlpls.cells import as_number, is_date, tidy
from xlpls.reading.limits import LARGEST_VALUE
from xlpls.reading.survey.vocabulary import expression, key, phrases, polarity, spaced

LONGEST_ANSWER = 160  # that can be a point of a scale
FEWEST_POINTS = 3  # two answers are a choice, and no scale
MOST_POINTS = 11  # as on a scale from 0 to 10
USUAL_TOPS = (5, 7, 10)
HIGHEST, REACH = 10, 5  # a scale of numbers lies within 0 to 10, or within −5 to 5
MOST_LABELS = MOST_POINTS + 2  # with two ways of not answering
_MOST_STRAYS = 0.02  # of a column's answers: too few to move a mean by a tenth of a point of five
_FEWEST_FOR_A_STRAY = 10  # answers; among fewer, one is a tenth or more

_UNIT = r"(?:stars?|points?|pts?|分|点|星|颗星|顆星|つ星)"
_NUMBER = r"(?P<number>[-+]?\d{1,3})"
_NUMBERED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"[(\[]?{_NUMBER}[)\]]? ?{_UNIT}?(?P<words>)",
        rf"[(\[]?{_NUMBER} ?(?P<mark>[=)\]]|\. ) ?(?P<words>.*\w.*)",
        rf"[(\[【]?{_NUMBER}(?: ?{_UNIT})? ?(?P<mark>[-–—.:、】(_]+)? ?(?P<words>[^\W\d].*)",
        rf"(?P<words>.*\w.*?) ?(?P<mark>[(\[]){_NUMBER} ?{_UNIT}?[)\]]",
        r"(?P<words>[^\W\d]\D*?) ?(?P<mark>[-=:])? ?(?P<number>\d\d?)[分点]?",
    )
]
_LETTERED = re.compile(r"^\(?[A-Ka-kア-コ][.、):] ?(?=\w\w|[^\x00-\x7f])")
_REMARK = re.compile(r"(?<=\S)( ?[(\[].*[)\]]| (to|for) (me|us))\W*$")
_CLAUSES = re.compile(r"[/,;:、。|]| [-–]+ |[—―]+|\. ")
_CJK = r"[\u3040-\u30ff\u3400-\u9fff々\uac00-\ud7af]"


@dataclass(frozen=True)
class Label:
    """ "5 - Very good" has the number 5, the text "Very good" and the words "verygood"."""

    number: float | None
    words: str = ""
    text: str = field(default="", compare=False)

    @property
    def opts_out(self) -> bool:
        """Whether it reads like "I don't do this", which is no answer unless a scale has it."""
        return bool(self.text) and _opts_out(self.text)


@lru_cache(maxsize=4096)
def _opts_out(text: str) -> bool:
    _whole, short, first, *_others = readings(text)
    return bool(expression("opt_out").search(spaced(short))) and polarity(key(first)) is None


@lru_cache(maxsize=4096)
def readings(text: str) -> tuple[str, ...]:
    """The parts that may hold an answer's point, always the same ones in the same order.

    They are all of it; all but a remark in brackets; its first clause and its last; and, of an
    answer in two scripts, each script.
    """
    short = _REMARK.sub("", text)
    clauses = [clause for clause in _CLAUSES.split(short) if key(clause)] or [short]
    scripts = (
        ("", text) if text.isascii() else ("".join(re.findall(_CJK, text)), re.sub(_CJK, " ", text))
    )
    parts = short, clauses[0], clauses[-1], *scripts
    return text, *(part if key(part) else short for part in parts)


def _is_known(text: str) -> bool:
    """Whether some reading is a known wording. The "Yes" of "Yes, by bus" is too little."""
    parts = {key(part) for part in readings(text)}
    if len(parts) > 1:
        parts -= phrases("yes_or_no").fixed
    return any(polarity(part) is not None for part in parts)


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
    if len(answer) > 2 * LONGEST_ANSWER:
        return Label(None, answer)
    text = tidy(re.sub("([①-⑩])", r"\1.", answer))
    # "1,3" is two choices, but "4,0" can only be a number.
    if (number := as_number(re.sub(r"^(-?[1-9]\d?),00?$", r"\1", text))) is not None:
        return Label(number) if abs(number) < LARGEST_VALUE else Label(None, text)
    if re.fullmatch("[★⭐]+☆*", stars := text.replace("\ufe0f", "")):
        return Label(len(stars.rstrip("☆")))
    if _means_no_answer(text):
        return None
    for pattern in () if is_date(text) else _NUMBERED:
        if match := pattern.fullmatch(text):
            words = match["words"].removesuffix(")" if match.groupdict().get("mark") == "(" else "")
            if words and _means_no_answer(words):
                return None
            if not words or match["mark"] or _is_known(words):
                return Label(float(match["number"]), key(words), words)
    text = _LETTERED.sub("", text)
    return None if _means_no_answer(text) else Label(None, key(text) or text, text)


@lru_cache(maxsize=4096)
def answer_kind(text: str) -> str:
    """date, number, wording (of a known scale), none (no answer) or other."""
    if is_date(text):
        return "date"
    if len(text) > LONGEST_ANSWER:
        return "other"
    label = parse(text) if text else None
    if label is None:
        return "none"
    if not label.words:
        return "number"
    return "wording" if _is_known(label.text) else "other"


def is_an_answer(text: str) -> bool:
    """False for "Don't know" and "I never use it", which need no value."""
    label = parse(text)
    return label is not None and not label.opts_out


def tolerated(answers: int) -> int:
    """How many of a column's answers may be typing errors or write-ins, and count as missing."""
    return max(int(_MOST_STRAYS * answers), 1) if answers >= _FEWEST_FOR_A_STRAY else 0
