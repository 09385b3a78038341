"""What an export's header rows say of each column."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from xlpls.cells import folded
from xlpls.language import _
from xlpls.reading.columns.names import distinct, names_a_counter, names_an_identifier
from xlpls.reading.survey.codebook.labels import short_labels
from xlpls.reading.survey.export.header_rows import Texts
from xlpls.reading.survey.vocabulary import header_is

_CODE = re.compile(r"[A-Za-z]{1,8}[-_.]?\d[\w.#-]*( \d+)?", re.ASCII)
_IMPORT_ID = re.compile(r"""{["']ImportId""")
_GRIDS = (
    re.compile(r"(?P<question>.+?) ?[\[【](?P<item>(?:[^\[【]|\[[^\[\]]*\])+)[\]】]"),
    re.compile(r"(?P<question>.+?[?？:：。.]) ?(?:[-–] |—+|／)(?P<item>.+)"),
    re.compile(r"(?P<question>.+?)(?: [-–] |—+|／|[:：]|(?<=[?？。])\.?)(?P<item>.+)"),
)
_NUMBERED_GRID = re.compile(r"[A-Za-z]{1,3}\d+(?=[_.\-Ss]\d)|\w+(?=\[\w+\]$)|\d+(?=、)")
# LimeSurvey and SPSS files have "code. Question" in one cell.
_CODED = re.compile(r"(?P<code>[^\W\d][\w.#$@]*(?:\[\w+\])*)\. (?P<text>.+)")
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


def headings(header: Texts, width: int) -> list[ColumnHeading]:
    """One heading for each column, from the header rows."""
    rows = [[" ".join(text.split()) for text in row] for row in header]
    rows = [row for row in rows if not any(map(_IMPORT_ID.match, row))]
    is_qualtrics = len(rows) == 2 < len(header)
    code_row = next((row for row in rows if len(rows) > 1 and _is_codes(row)), None)
    parts = _parts([row for row in rows if row is not code_row], width)
    codes = code_row or [""] * width
    names = [
        " - ".join(part) or code or _("Column {number}", number=j + 1)
        for j, (part, code) in enumerate(zip(parts, codes, strict=True))
    ]
    names, (codes, texts) = _unique(names, codes), _codes_and_texts(names, codes)
    if is_qualtrics and not code_row:
        # Its author renamed the questions, so the first row holds codes that look like none.
        codes, parts = rows[0], _parts(rows[1:], width)
        texts = [" - ".join(part) or code for part, code in zip(parts, codes, strict=True)]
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
