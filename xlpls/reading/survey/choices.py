"""Columns that hold choices and no ratings: multi-select questions and rankings."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from xlpls.reading.cells import as_number, tidy
from xlpls.reading.survey.sheet import AnswerColumn
from xlpls.reading.survey.wording import parse

MOST_CHOICES = 30

_PAIR = re.compile(r"-?(\d{1,15}),(\d{1,17})")
# A comma within brackets or within a number such as 25,000 separates nothing.
_SEPARATORS = (r"┋", r";", r"\|", r"→", r"\n", r",(?![^(]*\))(?!\d{3}\b)", r"、(?<!\d、)")


def ticks(column: AnswerColumn) -> dict[str, list[str]] | None:
    """The options ticked in each answer, if answers such as "Noodles, Salad" join several."""
    answers = [answer for answer in list(column.counts)[:2000] if parse(answer)]
    for separator in _SEPARATORS:
        split = {answer: _options(answer, separator) for answer in answers}
        options = Counter(option for parts in split.values() for option in parts)
        joined = [parts for parts in split.values() if len(parts) > 1]
        common = {option for option, count in options.most_common(MOST_CHOICES) if count > 1}
        recombined = sum(set(parts) <= common for parts in joined)
        is_codes = all(option.isdigit() for option in options)
        # Options that always come together still differ from a phrase like "Yes, often".
        is_list = len(options) <= MOST_CHOICES and all(
            column.counts[answer] > 1 and not any(part[0].islower() for part in parts)
            for answer, parts in split.items()
            if len(parts) > 1
        )
        if joined and (is_codes or is_list or 2 * recombined >= len(joined)):
            return {
                answer: _options(answer, separator) for answer in column.counts if parse(answer)
            }
    return None


def _options(answer: str, separator: str) -> list[str]:
    parts = re.split(separator, answer if separator == r"\n" else tidy(answer))
    return [part.strip() for part in parts if part.strip()]


def numbers(column: AnswerColumn, decimal_comma: bool = False) -> dict[str, float]:
    """The answers that are bare numbers. "1,3" is one only in a column that can't hold choices."""
    pairs = [pair.groups() for answer in column.counts if (pair := _PAIR.fullmatch(answer))]
    if pairs and (decimal_comma or any(_is_decimal(*pair) for pair in pairs)):
        found = {answer: as_number(answer, ",") for answer in column.counts if "e" not in answer}
    else:
        labels = {answer: parse(answer) for answer in column.counts}
        found = {answer: lb.number for answer, lb in labels.items() if lb and not lb.words}
    return {answer: number for answer, number in found.items() if number is not None}


def _is_decimal(whole: str, fraction: str) -> bool:
    """Whether "whole,fraction" is neither two choices nor a number in the thousands."""
    if whole == "0" or len(fraction) == 3:
        return whole == "0"
    return (
        fraction.startswith("0")
        or min(int(whole), int(fraction)) > MOST_CHOICES
        or len(fraction) > 3
    )


def rankings(columns: dict[int, tuple[AnswerColumn, dict[str, float]]]) -> Iterator[range]:
    """Runs of neighbouring columns, given by place, within which nobody repeats a number."""
    ranks = {
        place: np.nan_to_num(column.spread(values)).astype(np.int64)
        for place, (column, values) in columns.items()
        if all(1 <= value <= MOST_CHOICES and not value % 1 for value in values.values())
    }
    stop = 0
    for start in ranks:
        if start < stop:
            continue
        used, tied, end = np.zeros_like(ranks[start]), np.zeros(len(ranks[start]), bool), start
        while end in ranks:
            bits = (1 << ranks[end]) & ~1
            if np.count_nonzero(tied | (used & bits > 0)) > 0.03 * np.count_nonzero(used):
                break
            used, tied, end = used | bits, tied | (used & bits > 0), end + 1
        several = np.count_nonzero(np.bitwise_count(used) > 1)
        if end - start > 2 and several >= 5 and used.max() < 2 << (end - start):
            stop = end
            yield range(start, end)
