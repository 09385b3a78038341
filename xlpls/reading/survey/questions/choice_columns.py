"""Columns that hold choices and no ratings: multi-select questions and rankings."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

import numpy as np

from xlpls.cells import as_number, folded, tidy
from xlpls.reading.survey.answers import parse
from xlpls.reading.survey.export.sheet import AnswerColumn
from xlpls.reading.survey.vocabulary import key, phrases

MOST_CHOICES = 30

_CODE_LIST = re.compile(r"\d{1,4}(,\d{1,4})+")
_COMMA_NUMBER = re.compile(r"-?(\d{1,15}),(\d{1,17})")
# Services join options with these, and people seldom write them.
_JOINERS = ("┋", ";(?! )", r"\|", "→", r"\n")
# These also stand within single answers, but part nothing in brackets or in 25,000.
_COMMAS = (";", r"(?<!\d),(?![^(]*\))|,(?!\d{3}(?!\d))(?![^(]*\))", r"、(?<!\d、)(?![^(]*\))")


def ticks(column: AnswerColumn) -> dict[str, list[str]] | None:
    """The options ticked in each answer, if answers such as "Noodles, Salad" join several."""
    if _lists_codes(column):
        return {answer: answer.split(",") for answer in column.labels}
    sample = [answer for answer in islice(column.counts, 2000) if parse(answer)]
    recur = any(column.counts[answer] > 1 for answer in sample)
    for separator in (*_JOINERS, *_COMMAS):
        split = [_options(answer, separator) for answer in sample]
        joined = [parts for parts in split if len(parts) > 1]
        options = Counter(option for parts in split for option in parts)
        is_list = separator in _JOINERS and len(options) <= MOST_CHOICES and recur
        if joined and (is_list or _recombine(split)):
            whole = {answer: _options(answer, separator) for answer in column.labels}
            return _rejoined(whole) if separator in _COMMAS else whole
    return None


def _options(answer: str, separator: str) -> list[str]:
    parts = re.split(separator, answer if separator == r"\n" else tidy(answer))
    return [part.strip() for part in parts if part.strip()]


def _recombine(split: list[list[str]]) -> bool:
    """Whether the parts are options: they recur, and unlike "Yes, …" change their places."""
    options = Counter(option for parts in split for option in parts)
    common = {option for option, count in options.most_common(2 * MOST_CHOICES) if count > 1}
    joined = [parts for parts in split if len(parts) > 1]
    first = {parts[0] for parts in split}
    moves = any(option in first for parts in joined for option in parts[1:])
    return moves and 2 * sum(set(parts) <= common for parts in joined) >= len(joined)


def _rejoined(split: dict[str, list[str]]) -> dict[str, list[str]]:
    """Parts that never occur without each other are one option, with a comma of its own."""
    options = Counter(option for parts in split.values() for option in parts)
    pairs = Counter(pair for parts in split.values() for pair in pairwise(parts))
    glued = {pair for pair, count in pairs.items() if count == options[pair[0]] == options[pair[1]]}
    mended = {}
    for answer, parts in split.items():
        mended[answer] = parts[:1]
        for before, part in pairwise(parts):
            if (before, part) in glued:
                mended[answer][-1] += f", {part}"
            else:
                mended[answer].append(part)
    return mended


def _lists_codes(column: AnswerColumn) -> bool:
    """Whether "0,1" or "101,102" is several choices: no code comes twice, and most stand alone."""
    lists = [answer.split(",") for answer in column.counts if _CODE_LIST.fullmatch(answer)]
    if not lists or any(len(set(codes)) < len(codes) for codes in lists):
        return False
    listed = {code for codes in lists for code in codes}
    are_halves = len(lists) > 1 and all(codes[1:] == ["5"] for codes in lists)
    if are_halves or any(code.startswith("0") and code != "0" for code in listed):
        return False
    are_small = "0" not in listed and max(map(int, listed)) <= MOST_CHOICES
    return are_small or 2 * len(listed & column.counts.keys()) > len(listed)


def numbers(column: AnswerColumn, decimal_comma: bool = False) -> dict[str, float]:
    """The answers that are bare numbers. "1,3" is one only in a column that can't hold choices."""
    with_comma = [found for answer in column.counts if (found := _COMMA_NUMBER.fullmatch(answer))]
    if with_comma and not decimal_comma and _lists_codes(column):
        return {a: n for a, n in _bare(column).items() if "," not in a}
    are_thousands = all(len(found[2]) == 3 and found[1] != "0" for found in with_comma)
    if with_comma and (decimal_comma or not are_thousands):
        read = {answer: as_number(answer, ",") for answer in column.counts if "e" not in answer}
        return {answer: number for answer, number in read.items() if number is not None}
    return _bare(column)


def _bare(column: AnswerColumn) -> dict[str, float]:
    return {
        a: lb.number for a, lb in column.labels.items() if lb.number is not None and not lb.words
    }


def is_checkbox(column: AnswerColumn) -> bool:
    """Whether the column is one option of a multi-select: its name or 1, else 0 or blank."""
    if len(column.counts) > 6:
        return False
    marks = [folded(answer) for answer in _marks(column.counts)]
    if any(key(answer) in phrases("unticked").fixed for answer in column.counts):
        return len(marks) <= 1 and "true" not in marks
    return len(marks) == 1 and (
        marks[0] in ("1", "○", "✓", "✔", *phrases("ticked").fixed)
        or (len(marks[0]) > 1 and folded(column.heading.name).rstrip("])").endswith(marks[0]))
    )


def checked(column: AnswerColumn) -> dict[str, float]:
    """1 for a checkbox's tick and 0 for its lack. Those who were not asked have neither."""
    marks = _marks(column.counts)
    unticked = [answer for answer in column.counts if _is_unticked(answer)]
    return dict.fromkeys(unticked or [""], 0.0) | dict.fromkeys(marks, 1.0)


def checkbox_name(column: AnswerColumn) -> str:
    """What a checkbox stands for: its tick where that is words, and else its header."""
    worded = [a for a in _marks(column.counts) if len(a) > 1 and key(a) not in phrases("ticked")]
    return worded[0] if worded else column.heading.label


def _marks(answers: Iterable[str]) -> list[str]:
    return [a for a in answers if not _is_unticked(a) and a[0] != "-" and parse(a)]


def _is_unticked(answer: str) -> bool:
    return answer == "0" or key(answer) in phrases("unticked").fixed


def rankings(columns: dict[int, tuple[AnswerColumn, dict[str, float]]]) -> Iterator[range]:
    """Runs of neighbouring columns, given by place, within which nobody repeats a number."""
    places = {
        place
        for place, (_column, values) in columns.items()
        if all(1 <= value <= MOST_CHOICES and not value % 1 for value in values.values())
    }
    stop = 0
    for start in sorted(places):
        if start < stop:
            continue
        # Each respondent's ranks so far, as the bits of one number.
        used = np.zeros(len(columns[start][0].index), np.int64)
        tied, end = np.zeros(len(used), bool), start
        while end in places:
            column, values = columns[end]
            bits = np.array([1 << int(values[a]) if a in values else 0 for a in column.answers])
            bits = bits[column.index]
            repeats = tied | (used & bits > 0)
            if np.count_nonzero(repeats) > 0.03 * np.count_nonzero(used):
                break
            used, tied, end = used | bits, repeats, end + 1
        several = np.count_nonzero(np.bitwise_count(used) > 1)
        if end - start > 2 and several >= 5 and used.max() < 2 << (end - start):
            stop = end
            yield range(start, end)
