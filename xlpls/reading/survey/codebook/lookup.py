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
    labels, names, codes, items = (
        [getattr(h, part) for h in headings] for part in ("label", "name", "code", "item")
    )
    for spellings in (labels, names, codes, items):
        if (
            len(same := [j for j, name in enumerate(spellings) if folded(name) == folded(text)])
            == 1
        ):
            return same
    if grid := [j for j, h in enumerate(headings) if folded(h.question) == folded(text) != ""]:
        return grid
    numbered = re.compile(rf"{re.escape(tidy(text))}[、.]")
    if text.isdigit() and (found := [j for j, h in enumerate(headings) if numbered.match(h.text)]):
        return found
    within = [j for j, h in enumerate(headings) if folded(text) in folded(h.name)]
    questions = {headings[j].question for j in within}
    if (
        len(questions) == 1
        and "" not in questions
        and not any(folded(text) in folded(headings[j].item) for j in within)
    ):
        # 问卷星 has a grid's question in its first column only.
        return [j for j, h in enumerate(headings) if j in within or folded(text) in folded(h.stem)]
    # A list such as "5, 7" may name grids too.
    parts = [part.strip() for part in re.split("[,，]", text)]
    if len(parts) > 1 and all(re.fullmatch(r"[A-Za-z]{0,3}\d+", part) for part in parts):
        return choose(sheet, parts, option)
    for spellings in (labels, codes):
        with suppress(InputError):
            return find_columns(spellings, [text], option)
    return find_columns(names, [text], option)
