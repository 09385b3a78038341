"""Columns that hold choices and no ratings: tick boxes, lists of ticked options, and rankings."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, islice, pairwise

import numpy as np

from xlpls.cells import as_number, folded, tidy
from xlpls.reading.survey.answers import parse
from xlpls.reading.survey.export.sheet import AnswerColumn
from xlpls.reading.survey.vocabulary import header_is, key, phrases

MOST_CHOICES = 30  # options that a questionnaire offers at once; a longer list is a drop-down
MOST_LISTED = 2 * MOST_CHOICES  # answers that are counted, which allows for states or prefectures

_SAMPLED_ANSWERS = 2000  # enough to tell a list of options from comments
_MOST_BOX_ANSWERS = 6  # a tick, its lack, and several codes for "not asked"
_TICKS = ("1", "○", "✓", "✔")
_MOST_TIES = 0.03  # the share of people who give one rank twice, by mistake
_FEWEST_RANKED, _FEWEST_RANKERS = 3, 5  # with fewer, ratings could all differ by chance

_CODE_LIST = re.compile(r"\d{1,4}(,\d{1,4})+")
_COMMA_NUMBER = re.compile(r"-?(\d{1,15}),(\d{1,17})")
# Services join options with these, and people seldom write them.
_JOINERS = ("┋", ";(?! )", r"\|", "→", r"\n")
# These also stand within single answers, but part nothing in brackets or in 25,000.
_COMMAS = (";", r"(?<!\d),(?![^(]*\))|,(?!\d{3}(?!\d))(?![^(]*\))", r"、(?<!\d、)(?![^(]*\))")


def ticks(
    column: AnswerColumn, options: Sequence[str] = (), is_certain: bool = False
) -> dict[str, list[str]] | None:
    """The options ticked in each answer, if answers such as "Noodles, Salad" join several.

    The codebook's `options` are never cut. `is_certain` says that the question is tick-all.
    """
    if _lists_codes(column):
        return {answer: answer.split(",") for answer in column.labels}
    separator = _separator(column) or (_commonest_separator(column) if is_certain else None)
    if separator is None:
        return None
    split = {answer: _parts(answer, separator) for answer in column.labels}
    if options:
        listed = {tuple(map(folded, _parts(option, separator))): option for option in options}
        return {answer: _as_listed(parts, listed) for answer, parts in split.items()}
    return _rejoined(split, column.counts) if separator in _COMMAS else split


def options_to_list(column: AnswerColumn) -> tuple[str, ...]:
    """The options that several people ticked, where commas part them and so may be misread."""
    if _lists_codes(column) or _separator(column) not in _COMMAS:
        return ()
    counts: Counter[str] = Counter()
    for answer, options in (ticks(column) or {}).items():
        counts.update(dict.fromkeys(options, column.counts[answer]))
    common = counts.most_common(MOST_LISTED)
    return tuple(option for option, count in common if count > 1 and "@" not in option)


def has_doubtful_commas(options: Sequence[str]) -> bool:
    """Whether an option was pieced together, or starts in lower case like the rest of another."""
    is_pieced = any(re.search(comma, option) for option in options for comma in _COMMAS)
    return is_pieced or {option[0].islower() for option in options} == {True, False}


def _separator(column: AnswerColumn) -> str | None:
    sample = [answer for answer in islice(column.counts, _SAMPLED_ANSWERS) if parse(answer)]
    recur = any(column.counts[answer] > 1 for answer in sample)
    for separator in (*_JOINERS, *_COMMAS):
        split = [parts for answer in sample if (parts := _parts(answer, separator))]
        options = {option for parts in split for option in parts}
        is_list = separator in _JOINERS and len(options) <= MOST_CHOICES and recur
        if any(len(parts) > 1 for parts in split) and (is_list or _recombine(split)):
            return separator
    return None


def _commonest_separator(column: AnswerColumn) -> str | None:
    def answers_parted(separator: str) -> int:
        return sum(len(_parts(answer, separator)) > 1 for answer in column.labels)

    best = max((*_JOINERS, *_COMMAS), key=answers_parted)
    return best if answers_parted(best) else None


def _parts(answer: str, separator: str) -> list[str]:
    parts = re.split(separator, answer if separator == r"\n" else tidy(answer))
    return [part.strip() for part in parts if part.strip()]


def _recombine(split: list[list[str]]) -> bool:
    """Whether the parts are options: they recur, and unlike "Yes, …" change their places."""
    options = Counter(option for parts in split for option in parts)
    common = {option for option, count in options.most_common(MOST_LISTED) if count > 1}
    joined = [parts for parts in split if len(parts) > 1]
    first = {parts[0] for parts in split}
    moves = any(option in first for parts in joined for option in parts[1:])
    return moves and 2 * sum(set(parts) <= common for parts in joined) >= len(joined)


def _as_listed(parts: list[str], listed: dict[tuple[str, ...], str]) -> list[str]:
    """The parts, with each run that spells a listed option joined, the longest such run first."""
    keys, options, start = tuple(map(folded, parts)), [], 0
    longest = max(map(len, listed))
    while start < len(parts):
        stops = range(min(start + longest, len(parts)), start, -1)
        stop = next((stop for stop in stops if keys[start:stop] in listed), start + 1)
        options.append(listed.get(keys[start:stop], parts[start]))
        start = stop
    return options


def _rejoined(split: dict[str, list[str]], counts: dict[str, int]) -> dict[str, list[str]]:
    """The parts, joined again where a comma belongs to an option, as in "Yes, by bus".

    The part after such a comma never starts an answer. Two of three more signs must hold: the part
    before never ends an answer, one of the two never occurs without the other, and the second
    starts in lower case where answers don't.
    """
    seen, pairs = Counter[str](), Counter[tuple[str, str]]()
    for answer, parts in split.items():
        seen.update(parts * counts[answer])
        pairs.update([*pairwise(parts)] * counts[answer])
    firsts, lasts = ({parts[end] for parts in split.values() if parts} for end in (0, -1))
    are_capitalised = 2 * sum(part[0].isupper() for part in firsts) > len(firsts)

    def belong_together(before: str, after: str) -> bool:
        count = pairs[before, after]
        is_bound = count == seen[before] == seen[after] or (
            count > 1 and count in (seen[before], seen[after])
        )
        runs_on = are_capitalised and after[0].islower() and count > 1
        return after not in firsts and (before not in lasts) + is_bound + runs_on >= 2

    joined = {pair for pair in pairs if belong_together(*pair)}
    mended = {}
    for answer, parts in split.items():
        mended[answer] = parts[:1]
        for before, part in pairwise(parts):
            if (before, part) in joined:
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


def checkboxes(columns: Mapping[int, AnswerColumn]) -> set[int]:
    """The places of the tick boxes. In a grid of nothing else, any single answer is a tick."""
    found = {j for j, column in columns.items() if is_checkbox(column)}
    for question, places in groupby(columns, lambda j: columns[j].heading.question):
        grid = [j for j in places if not header_is("text", columns[j].heading.item)]
        if question and len(grid) > 1 and all(has_one_mark(columns[j]) for j in grid):
            marks = {mark for j in grid for mark in _marks(columns[j].counts)}
            if len(marks) == len(grid) or set(map(_words, marks)) <= phrases("yes_or_no").fixed:
                found.update(j for j in grid if not columns[j].index.all())
    return found


def is_checkbox(column: AnswerColumn) -> bool:
    """Whether the column by itself shows that it is a tick box: its name or 1, else 0 or blank."""
    if not has_one_mark(column):
        return False
    marks = [folded(answer) for answer in _marks(column.counts)]
    if any(_words(answer) in phrases("unticked").fixed for answer in column.counts):
        return "true" not in marks
    if not marks:
        return False
    label = column.labels[_marks(column.counts)[0]]
    is_in_header = len(label.words) > 1 and key(column.heading.name).endswith(label.words)
    is_tick = marks[0] in _TICKS or label.words in phrases("ticked").fixed
    return is_tick or is_in_header or (label.number == 1 and bool(column.heading.question))


def has_one_mark(column: AnswerColumn) -> bool:
    """Whether all who did not leave the column empty gave the same answer."""
    return 0 < len(column.counts) <= _MOST_BOX_ANSWERS and len(_marks(column.counts)) <= 1


def checked(column: AnswerColumn) -> dict[str, float]:
    """1 for a box's tick and 0 for its lack. Those who were not asked have neither."""
    marks = _marks(column.counts)
    unticked = [answer for answer in column.counts if _is_unticked(answer)]
    return dict.fromkeys(unticked or [""], 0.0) | dict.fromkeys(marks, 1.0)


def worded_mark(column: AnswerColumn) -> str:
    """A box's tick if that names its option, without any code; else ""."""
    if not has_one_mark(column) or not (marks := _marks(column.counts)):
        return ""
    label = column.labels[marks[0]]
    says_yes = label.words in phrases("ticked") or label.words in phrases("yes_or_no").fixed
    if len(label.text) < 2 or (says_yes and not key(column.heading.name).endswith(label.words)):
        return ""
    return label.text if re.match(r"\d+ = ", marks[0]) else marks[0]


def _marks(answers: Iterable[str]) -> list[str]:
    return [a for a in answers if not _is_unticked(a) and a[0] != "-" and parse(a)]


def _is_unticked(answer: str) -> bool:
    return answer == "0" or _words(answer) in phrases("unticked").fixed


def _words(answer: str) -> str:
    return label.words if (label := parse(answer)) else ""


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
            if np.count_nonzero(repeats) > _MOST_TIES * np.count_nonzero(used):
                break
            used, tied, end = used | bits, repeats, end + 1
        several = np.count_nonzero(np.bitwise_count(used) > 1)
        is_within = used.max() < 2 << (end - start)  # no rank is past the number of columns
        if end - start >= _FEWEST_RANKED and several >= _FEWEST_RANKERS and is_within:
            stop = end
            yield range(start, end)
