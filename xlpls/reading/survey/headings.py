"""Where an export's header rows are, and the name that they give each column."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TypeAlias

from xlpls.language import _
from xlpls.reading.cells import Cells, as_text, folded
from xlpls.reading.errors import InputError
from xlpls.reading.names import distinct, names_a_counter, names_an_identifier
from xlpls.reading.survey.answers import answer_kind
from xlpls.reading.survey.labels import short_labels
from xlpls.reading.survey.vocabulary import header_is

Texts: TypeAlias = Sequence[Sequence[str]]

_SAMPLED_ROWS = 150
_DEEPEST_HEADER = 40
_CODE = re.compile(r"[A-Za-z]{1,8}[-_.]?\d[\w.#-]*( \d+)?", re.ASCII)
_GRIDS = (
    re.compile(r"(?P<question>.+?) ?[\[【](?P<item>[^\[【]+)[\]】]"),
    re.compile(r"(?P<question>.+?[?？:：。.]) ?(?:[-–] |—+|／)(?P<item>.+)"),
    re.compile(r"(?P<question>.+?)(?: [-–] |—+|／|[:：]|(?<=[?？。])\.?)(?P<item>.+)"),
)
_NUMBERED_GRID = re.compile(r"[A-Za-z]{1,3}\d+(?=[_.\-Ss]\d)|\w+(?=\[\w+\]$)|\d+(?=、)")
# LimeSurvey and SPSS files have "code. Question" in one cell.
_CODED = re.compile(r"(?P<code>[A-Za-z_@][\w.#$]*(?:\[\w+\])*)\. (?P<text>.+)", re.ASCII)
_WENJUANXING = re.compile(
    r"\d+、(?:(?P<stem>.*)—+(?P<item>.+)|(?P<asked>.*)[(（](?P<option>.+)[)）]|(?P<alone>.+))"
)


@dataclass(frozen=True)
class ColumnHeading:
    name: str  # all that the header says, by which codebooks know it; unique on the sheet
    code: str  # "Q1_2", where codes stand above or before the questions
    text: str  # the name without any code
    label: str  # as short as stays clear and unique, for tables and charts
    item: str  # the header's last part: "Taste" in "How did we do? [Taste]"
    stem: str  # the part before that, if other columns have it too
    question: str  # the number or else the stem that the columns of one grid share, or empty


def header_rows(cells: Cells, has_header: bool | None = None) -> tuple[Texts, int]:
    """The header's rows, without any titles above them, and the row at which the answers start."""
    texts = ([as_text(cell) for cell in row] for row in cells)
    sample = list(islice(((i, row) for i, row in enumerate(texts) if any(row)), _SAMPLED_ROWS))
    if not sample:
        raise InputError(_("The sheet is empty. Choose the one that holds the answers."))
    places, rows = zip(*sample, strict=True)
    filled = [sum(map(bool, row)) for row in rows[:_DEEPEST_HEADER]]
    first_full = next(i for i, count in enumerate(filled) if 2 * count >= max(filled))
    tallies, judged = _tally(rows)
    headers = (i for i, (odd, usual) in enumerate(tallies) if odd > usual and 2 * odd >= judged)
    last = next(headers, first_full)
    # Headers such as 1, 2, 3 look like answers, but for the "ID" beside them.
    if has_header is False or (judged and not tallies[last][0] and not has_header):
        return [], places[first_full]
    # One odd cell is a respondent's slip, and more are a further header row.
    while last + 2 < len(tallies) and tallies[last + 1][0] > max(3 * tallies[last + 1][1], 1):
        last += 1
    first = last
    while first and last - first < 3:
        if not _heads(rows[first - 1], rows[first], places[first] == places[first - 1] + 1):
            break
        first -= 1
    return rows[first : last + 1], places[last] + 1


def _tally(rows: Texts) -> tuple[list[tuple[int, int]], int]:
    """For each top row, how many cells are odd and usual for their columns; and of how many."""
    verdicts = []
    # A header that is repeated further down must not pass for a usual answer.
    head = {tuple(row) for row in rows[:4]}
    sample = [*head, *(row for row in map(tuple, rows) if row not in head)]
    for j, column in enumerate(zip(*sample, strict=True)):
        counts = Counter(text for text in column if answer_kind(text) != "none")
        kinds = Counter(answer_kind(text) for text in counts.elements())
        usual = {
            text
            for text, count in counts.items()
            if count > 2
            or (answer_kind(text) != "other" and kinds[answer_kind(text)] > (len(column) > 4))
        }
        # "Fair" heads a column, if many rows below it never say so again.
        everywhere = Counter(row[j] for row in rows)
        if len(rows) > 20 and 2 * len(everywhere) < len(rows):
            usual -= {t for t in usual if everywhere[t] == 1 and answer_kind(t) == "wording"}
        # A column of ticks repeats its own header, so it tells nothing.
        is_ticks = len(usual) == 1 and answer_kind(*usual) == "other"
        if usual and not is_ticks and 2 * sum(map(counts.__getitem__, usual)) >= counts.total():
            top = [row[j] for row in rows[:_DEEPEST_HEADER]]
            verdicts.append([(text in counts and text not in usual, text in usual) for text in top])
    tallies = [
        (sum(odd for odd, _usual in row), sum(usual for _odd, usual in row))
        for row in zip(*verdicts, strict=True)
    ]
    return tallies, len(verdicts)


def _heads(upper: Sequence[str], lower: Sequence[str], adjoins: bool) -> bool:
    """Whether `upper` belongs to the header that `lower` is part of, and is no title."""
    used = [j for j, text in enumerate(upper) if text]
    named = [j for j, text in enumerate(lower) if text]
    if used == [0]:
        return False
    repeats = len({lower[j] for j in named}) < len(named)
    return len(used) > 0.6 * len(named) or (adjoins and used[0] != named[0]) or repeats


def headings(header: Texts, width: int) -> list[ColumnHeading]:
    """One heading for each column, from the header rows."""
    rows = [[" ".join(text.split()) for text in row] for row in header]
    rows = [row for row in rows if not any(text.startswith('{"ImportId"') for text in row)]
    code_row = next((row for row in rows if len(rows) > 1 and _is_codes(row)), None)
    parts = _parts([row for row in rows if row is not code_row], width)
    codes = code_row or [""] * width
    names = [
        " - ".join(part) or code or _("Column {number}", number=j + 1)
        for j, (part, code) in enumerate(zip(parts, codes, strict=True))
    ]
    names, (codes, texts) = _unique(names, codes), _codes_and_texts(names, codes)
    numbers = [
        match[0] if (match := _NUMBERED_GRID.match(code or text)) else ""
        for code, text in zip(codes, texts, strict=True)
    ]
    splits = _numbered_splits(texts, numbers, _grid_splits(texts, parts))
    questions = [number or stem for number, (stem, _item) in zip(numbers, splits, strict=True)]
    shared = Counter(questions)
    labels = _unique(short_labels(texts, splits), codes)
    return [
        ColumnHeading(
            names[j],
            codes[j],
            texts[j],
            labels[j],
            item,
            stem,
            question if shared[question] > 1 else "",
        )
        for j, (question, (stem, item)) in enumerate(zip(questions, splits, strict=True))
    ]


def _codes_and_texts(names: list[str], codes: Sequence[str]) -> tuple[list[str], list[str]]:
    matches = [_CODED.fullmatch(name) for name in names]
    if any(codes) or 2 * sum(map(bool, matches)) <= len(names):
        return list(codes), names
    texts = [match["text"] if match else name for match, name in zip(matches, names, strict=True)]
    return [match["code"] if match else "" for match in matches], texts


def _is_codes(row: Sequence[str]) -> bool:
    """Whether the row is like Qualtrics' first: StartDate, Progress, Q1_1, Q1_2."""
    others = [
        text
        for text in row
        if not (names_an_identifier(text) or names_a_counter(text))
        and not (header_is("metadata", text) or header_is("personal", text))
    ]
    return 2 * sum(bool(_CODE.fullmatch(text)) for text in others) > len(others)


def _parts(rows: Texts, width: int) -> list[list[str]]:
    """Each column's header cells, top down. A question written once covers its group."""
    parts: list[list[str]] = []
    above = [""] * len(rows)
    for j in range(width):
        own = [row[j] for row in rows]
        first = next((i for i, text in enumerate(own) if text), 0)
        above = [*above[:first], *own[first:]]
        texts = [text.removesuffix(" - Selected Choice") for text in dict.fromkeys(above) if text]
        parts.append(texts[:1] + [text for text in texts[1:] if not header_is("filler", text)])
    return parts


def _grid_splits(names: list[str], parts: list[list[str]]) -> list[tuple[str, str]]:
    """Each name as (question, item), where other columns have the same question."""
    splits = [(" - ".join(part[:-1]), part[-1]) if len(part) > 1 else None for part in parts]
    for pattern in _GRIDS:
        matches = [pattern.fullmatch(name) for name in names]
        shared = Counter(match["question"] for match in matches if match)
        for j, match in enumerate(matches):
            if match and not splits[j] and shared[match["question"]] > 1:
                splits[j] = match["question"], match["item"].strip()
    return [split or ("", name) for split, name in zip(splits, names, strict=True)]


def _numbered_splits(
    texts: list[str], numbers: list[str], splits: list[tuple[str, str]]
) -> list[tuple[str, str]]:
    """问卷星 asks a grid's question once: "5、请评价：—口味", then "5、环境" and "5、服务"."""
    stems: dict[str, str] = {}
    splits = list(splits)
    for j, (text, number) in enumerate(zip(texts, numbers, strict=True)):
        if numbers.count(number) > 1 and (match := _WENJUANXING.fullmatch(text)):
            stem = stems.setdefault(number, match["stem"] or match["asked"] or "")
            is_option = match["option"] and match["asked"] in ("", stem)
            item = match["item"] or (match["option"] if is_option else text.partition("、")[2])
            splits[j] = f"{number}、{stem}".rstrip(":：") + "：", item.strip()
    return splits


def _unique(names: list[str], codes: Sequence[str]) -> list[str]:
    """Repeated names told apart by their codes, or else by counting."""
    counts = Counter(map(folded, names))
    pairs = zip(names, codes, strict=True)
    return distinct(
        [f"{code} {name}".strip() if counts[folded(name)] > 1 else name for name, code in pairs]
    )
