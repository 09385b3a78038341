"""What the user's reply to a doubt does to a column's entry.

yes             the reading that the doubt shows
reversed        the same, with the other end high
category        or any other role
1 to 7, 7 to 1  the worst number and the best
a < b < c       the answers from the lowest up
c               the best answer, which must be at one end
"""

import re
from dataclasses import replace

from xlpls.cells import folded
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.survey.codebook.entries import (
    REVERSED,
    YES,
    CodebookEntry,
    Role,
    role_named,
    said,
    says,
)
from xlpls.reading.survey.export.sheet import AnswerColumn

_ENDS = re.compile(r"(-?\d{1,3})(?:to|[-–~〜→…]|\.\.+|から|到|至)\+?(-?\d{1,3})")
_MOST_LISTED_POINTS = 21  # of a longer scale, such as a slider, only the ends are added


def replied(entry: CodebookEntry, column: AnswerColumn) -> CodebookEntry:
    reply, entry = (
        entry.reply,
        replace(entry, reply="", is_settled=True, note="", end_guessed=False),
    )
    role = role_named(reply)
    if says(reply, YES) and entry.role is not Role.UNKNOWN_SCALE:
        return entry
    if says(reply, YES) or role is Role.ITEM:
        return _as_rating(entry, entry.values or _ranks(entry.order))
    if role is Role.NUMBER:
        return replace(entry, role=role, values={}, unvalued=())
    if role in (Role.LEFT_OUT, Role.OUTCOME, Role.DERIVED):
        return replace(entry, role=role)
    if role:
        return replace(entry, role=role, values={}, unvalued=tuple(entry.order))
    if says(reply, REVERSED):
        return _turned(entry)
    ends = [folded(answer) for answer in entry.order[:1] + entry.order[-1:]]
    if folded(reply) in ends:
        rating = _as_rating(entry, entry.values or _ranks(entry.order))
        return rating if folded(reply) == ends[1] else _turned(rating)
    if match := _ENDS.fullmatch(folded(reply)):
        return _between(entry, column, reply, int(match[1]), int(match[2]))
    answers = re.split(r"\s<\s|＜" if re.search(r"\s<\s|＜", reply) else "<", reply)
    if len(answers) > 1:
        return _in_order(entry, column, [answer.strip() for answer in answers])
    raise InputError(
        _(
            "Codebook: “{reply}” does not say how to read “{column}”. Enter “{yes}”, “{reversed}”, "
            "a role, the ends as 1 to 7, or the answers as a < b < c.",
            reply=reply[:40],
            column=entry.column[:60],
            yes=said(YES),
            reversed=said(REVERSED),
        )
    )


def _ranks(answers: list[str]) -> dict[str, float]:
    return {answer: float(rank) for rank, answer in enumerate(answers, 1)}


def _as_rating(entry: CodebookEntry, values: dict[str, float]) -> CodebookEntry:
    """The entry as an item with these values. Answers that they leave out are missing."""
    kept = set(map(folded, values))
    missing = dict.fromkeys((*entry.missing, *entry.values, *entry.unvalued))
    return replace(
        entry,
        role=entry.role if entry.role in (Role.OUTCOME, Role.LEFT_OUT) else Role.ITEM,
        values=values,
        missing=tuple(answer for answer in missing if folded(answer) not in kept),
        unvalued=(),
    )


def _turned(entry: CodebookEntry) -> CodebookEntry:
    values = entry.values or _ranks(entry.order)
    if not values:
        return replace(_as_rating(entry, {}), reversed=not entry.reversed)
    total = min(values.values()) + max(values.values())
    return _as_rating(entry, {answer: total - value for answer, value in values.items()})


def _between(
    entry: CodebookEntry, column: AnswerColumn, reply: str, worst: int, best: int
) -> CodebookEntry:
    """The answers' own numbers on a scale with these ends."""
    low, high = sorted((worst, best))
    numbers = {a: label.number for a, label in column.labels.items() if label.number is not None}
    values = {answer: number for answer, number in numbers.items() if low <= number <= high}
    if not numbers or low == high:
        raise InputError(
            _(
                "Codebook: “{column}” cannot run from {ends}. List its answers as "
                "a < b < c instead.",
                column=entry.column[:60],
                ends=reply,
            )
        )
    points = range(low, high + 1) if high - low < _MOST_LISTED_POINTS else (low, high)
    values |= {str(point): point for point in points if point not in values.values()}
    if best < worst:
        values = {answer: low + high - value for answer, value in values.items()}
    # Numbers that only other columns hold must not be listed as missing.
    off_scale = (*entry.missing, *numbers)
    return _as_rating(replace(entry, values={}, unvalued=(), missing=off_scale), values)


def _in_order(entry: CodebookEntry, column: AnswerColumn, answers: list[str]) -> CodebookEntry:
    """An answer may be typed without its code. A name that fits none is a point nobody chose."""
    known = [*entry.values, *entry.unvalued, *entry.missing, *column.counts]
    spelling = {folded(label.text): answer for answer, label in column.labels.items() if label.text}
    spelling |= {folded(answer): answer for answer in known}
    listed = [spelling.get(folded(answer), answer) for answer in answers]
    unknown = [answer for answer in answers if folded(answer) not in spelling]
    unlisted = [a for a in entry.order if a in column.counts and a not in listed]
    # Both at once are likelier a typing error, which would drop an answer in silence.
    if (unknown and unlisted) or len(set(listed)) < len(listed) or "" in listed:
        raise InputError(
            _(
                "Codebook: list each answer to “{column}” once, spelled as in the data: {answers}.",
                column=entry.column[:60],
                answers=" < ".join(entry.order)[:120],
            )
        )
    return _as_rating(entry, _ranks(listed))
