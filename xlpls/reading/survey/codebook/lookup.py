"""The columns that an option names."""

import re
from collections.abc import Sequence
from contextlib import suppress

from xlpls.cells import folded, tidy
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.columns.names import find_columns
from xlpls.reading.survey.export.sheet import AnswerSheet


def choose(sheet: AnswerSheet, wanted: Sequence[str], option: str) -> list[int]:
    """The columns named by header, short label or code. A grid's question names all its columns."""
    return [j for text in wanted for j in _named(sheet, text, option)]


def choose_one(sheet: AnswerSheet, wanted: str, option: str) -> int:
    found = _named(sheet, wanted, option)
    if len(found) != 1:
        raise InputError(
            _("{option}: “{wanted}” must name one column.", option=option, wanted=wanted)
        )
    return found[0]


def _named(sheet: AnswerSheet, text: str, option: str) -> list[int]:
    headings = [column.heading for column in sheet.columns]
    spellings, wanted = sheet.spellings, folded(text)
    for part in ("label", "name", "code", "item"):
        if spellings[part].count(wanted) == 1:
            return [spellings[part].index(wanted)]
    if wanted and wanted in spellings["question"]:
        return [j for j, question in enumerate(spellings["question"]) if question == wanted]
    numbered = re.compile(rf"{re.escape(tidy(text))}[、.]")
    if text.isdigit() and (found := [j for j, h in enumerate(headings) if numbered.match(h.text)]):
        return found
    within = [j for j, name in enumerate(spellings["name"]) if wanted in name]
    questions = {headings[j].question for j in within}
    if (
        len(questions) == 1
        and "" not in questions
        and not any(wanted in spellings["item"][j] for j in within)
    ):
        # 问卷星 has a grid's question in its first column only.
        return [j for j, h in enumerate(headings) if j in within or wanted in folded(h.stem)]
    # A list such as "5, 7" may name grids too.
    parts = [part.strip() for part in re.split("[,，]", text)]
    if len(parts) > 1 and all(re.fullmatch(r"[A-Za-z]{0,3}\d+", part) for part in parts):
        return choose(sheet, parts, option)
    # A span between two whole names needs no search, which is slow among thousands of columns.
    ends = re.split("[:：]", wanted)
    for own in (spellings["label"], spellings["code"]):
        if not within and len(ends) == 2 and all(end and own.count(end) == 1 for end in ends):
            first, last = sorted(map(own.index, ends))
            return list(range(first, last + 1))
    for searched in ([h.label for h in headings], [h.code for h in headings]):
        with suppress(InputError):
            return find_columns(searched, [text], option)
    return find_columns([h.name for h in headings], [text], option)
