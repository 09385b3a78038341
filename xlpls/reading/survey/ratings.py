"""One column's answers as ratings: which are points of a scale, and which are no answer."""

import re
from dataclasses import dataclass

from xlpls.reading.cells import tidy
from xlpls.reading.survey.scales import MOST_POINTS, Scale, fit
from xlpls.reading.survey.sheet import AnswerColumn
from xlpls.reading.survey.wording import Label, parse, polarity

_CODES = frozenset({66, 77, 88, 96, 97, 98, 99, 777, 888, 997, 998, 999, 9998, 9999, 99999})
_ANCHOR = re.compile(
    r"(?<![\w.])(\d\d?) ?(?:[=:]|being|is|means|分?(?:表示|代表|为)) ?([^\d,;()\[\]~〜、。/]+)"
)


@dataclass(frozen=True)
class Rating:
    labels: dict[str, Label]  # the answers that lie on the scale
    scale: Scale


def tolerated(answers: int) -> int:
    """How many of a column's answers may be slips that count as missing."""
    return max(answers // 50, int(answers >= 10))


def codes(numbers: set[float], around: set[float], answers: int) -> set[float]:
    """The numbers that lie clearly off a rating scale, given those in the columns around."""
    off = {number for number in numbers if number in _CODES or number < -5}
    negative = {number for number in numbers - off if number < 0}
    both = {number for number in numbers | around if -5 <= number <= 5}
    reach = -min(both, default=0)
    is_centred = 0 in both and -1 in both and max(numbers - off, default=0) <= reach + (reach > 1)
    off |= set() if is_centred else negative
    top = max(numbers - off - {8, 9}, default=10)
    if top <= 7 and not (around & {8, 10} - numbers and (answers < 30 or top == 7)):
        off |= numbers & {8, 9} if top <= 5 else set() if 8 in numbers else numbers & {9}
    return off


def rating(column: AnswerColumn, around: set[float]) -> Rating | None:
    """The column as ratings, if all but a few of its answers lie on one scale."""
    if len(column.counts) > 4 * MOST_POINTS:
        return None
    labels = {answer: label for answer in column.counts if (label := parse(answer))}
    answers = sum(column.counts[answer] for answer in labels)
    bare = {lb.number for lb in labels.values() if lb.number is not None and not lb.words}
    off = codes(bare, around, answers)
    labels = {a: lb for a, lb in labels.items() if lb.words or lb.number not in off}
    labels = _without_slips(column, labels, around)
    for kept in _attempts(column, labels):
        scale = fit(frozenset(kept.values()))
        strays = [column.counts[answer] for answer in labels if answer not in kept]
        if not scale or (len(kept) < 3 and strays):
            continue
        # Beside a whole scale with a middle, one more wording is a way of not answering.
        is_whole = not scale.unchosen and scale.points in (5, 7, 11)
        is_opt_out = is_whole and len(strays) == 1 and 2 * strays[0] < answers
        if sum(strays) <= tolerated(answers) or is_opt_out:
            return Rating(kept, scale)
    return None


def _without_slips(
    column: AnswerColumn, labels: dict[str, Label], around: set[float]
) -> dict[str, Label]:
    """Where the columns around run from 1 to 5, a very rare 0 or 6 is no point of the scale."""
    points = {number for number in around if 0 <= number <= 10}
    if points not in (set(range(1, 6)), set(range(1, 8))):
        return labels
    slips = [
        answer
        for answer, (number, words) in labels.items()
        if number is not None and not words and not 1 <= number <= max(points)
    ]
    if 100 * sum(column.counts[answer] for answer in slips) > sum(column.counts.values()):
        return labels
    return {answer: label for answer, label in labels.items() if answer not in slips}


def _attempts(column: AnswerColumn, labels: dict[str, Label]) -> list[dict[str, Label]]:
    """The answers that may form the scale: all of them, or all but the odd ones."""
    known = {a: lb for a, lb in labels.items() if not lb.words or polarity(lb.words) is not None}
    numbered = {a: lb for a, lb in labels.items() if lb.number is not None and lb.number <= 10}
    common = {a: lb for a, lb in known.items() if column.counts[a] > 1}
    # In "1. Satisfied" to "5. Dissatisfied", "6. Never been there" is no sixth point.
    last = max(numbered, key=lambda answer: numbered[answer].number or 0, default="")
    worded = fit(frozenset(Label(None, lb.words) for lb in known.values()))
    has_extra = last and last not in known and worded and not worded.unchosen and worded.points > 3
    return [known] * bool(has_extra) + [labels, known, numbered, common]


def stated_direction(header: str, scale: Scale) -> float:
    """Above zero if the header says that high is best, as in "(1 = poor)"; below if low is."""
    labels = [(int(number), parse(words)) for number, words in _ANCHOR.findall(_spaced(header))]
    middle = (scale.low + scale.high) / 2
    return sum(
        (number - middle) * (polarity(label.words) or 0) for number, label in labels if label
    )


def _spaced(header: str) -> str:
    return re.sub(r"\b(and|to|where)\b", ",", re.sub(r"(?<=[^\x00-\x7f])(?=\d)", " ", tidy(header)))
