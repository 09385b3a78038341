"""The codebook as the rows that users read and edit.

A column's row names its scale, whose answers follow the first column that has it. A column in doubt
has a mark such as "Check 2?", which refers to a list of doubts on the same sheet.

Format 2 has no such list and no tick-all questions, and marks a doubtful direction with the highest
answer and a "?". In format 1 every column has its own answers below it, and no label.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from xlpls.cells import Cell, Cells, as_number, as_text, folded
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.limits import LARGEST_VALUE
from xlpls.reading.survey.codebook.entries import (
    MISSING,
    NO,
    ONE_QUESTION,
    YES,
    Codebook,
    CodebookEntry,
    Role,
    role_named,
    said,
    says,
    with_values_from,
)

VERSION = 3
DOUBTS_MARKER = "[xlpls checks]"
_MARKER = re.compile(r"\[xlpls codebook (\d{1,9})\]", re.IGNORECASE)
_DOUBTS_MARKER = re.compile(re.escape(DOUBTS_MARKER), re.IGNORECASE)
_OPEN = "?"  # ends the mark of a column in doubt
TITLE_ROWS = 20  # at most, above a sheet's first table
_WIDTH, LEAST_WIDTH = 8, 5  # the codebook's columns, and those up to Value


def to_rows(codebook: Codebook, checks: Mapping[int, int] | None = None) -> list[list[Cell]]:
    """A header marked with the format, then a row for each column and for each scale's answers.

    `checks` gives the number of each doubtful column's line in the list of doubts. Without it,
    every entry that is not settled is marked.
    """
    corner = _("Column") + f" [xlpls codebook {VERSION}]"
    header = [_("Role"), _("Reversed"), _("Answer"), _("Value"), _("Note"), _("Label")]
    rows: list[list[Cell]] = [[corner, *header, _("Tick-all question")]]
    marks = [_mark(j, entry, checks) for j, entry in enumerate(codebook)]
    keys = [
        (frozenset(entry.values.items()), entry.unvalued, mark)
        for entry, mark in zip(codebook, marks, strict=True)
    ]
    sharing: dict[object, list[CodebookEntry]] = {}
    for entry, key in zip(codebook, keys, strict=True):
        if entry.order and not _lists_options(entry):
            sharing.setdefault(key, []).append(entry)
    names = {key: _("Scale {number}", number=number) for number, key in enumerate(sharing, 1)}
    for entry, key, mark in zip(codebook, keys, marks, strict=True):
        scale = "" if _lists_options(entry) else names.get(key, "")
        alike = sharing[key] if scale else [entry]
        reverse = said(YES if entry.reversed else NO) if entry.values or entry.reversed else ""
        own = [reverse, scale, mark, entry.note, entry.label, entry.question]
        rows.append([entry.column, entry.role.word, *own])
        if entry is alike[0]:
            rows += [["", "", "", answer, value, "", "", ""] for answer, value in _answers(alike)]
    return rows


def _lists_options(entry: CodebookEntry) -> bool:
    return entry.role is Role.MULTI_SELECT and not entry.values


def _mark(j: int, entry: CodebookEntry, checks: Mapping[int, int] | None) -> str:
    if checks is None:
        return entry.reply or ("" if entry.is_settled else _OPEN)
    return _("Check {number}", number=checks[j]) + _OPEN if j in checks else ""


def _answers(alike: list[CodebookEntry]) -> Iterator[tuple[str, Cell]]:
    yield from sorted(alike[0].values.items(), key=lambda pair: pair[1])
    yield from ((answer, "") for answer in alike[0].unvalued)
    missing = dict.fromkeys(answer for entry in alike for answer in entry.missing)
    listed = {*alike[0].values, *alike[0].unvalued}
    yield from ((answer, said(MISSING)) for answer in missing if answer not in listed)


def _find(marker: re.Pattern[str], cells: Cells) -> tuple[int, int, re.Match[str]] | None:
    """The row and column of the first cell with this marker."""
    for i, row in enumerate(cells):
        for j, cell in enumerate(row):
            if isinstance(cell, str) and (match := marker.search(cell)):
                return i, j, match
    return None


def is_codebook(first_rows: Cells) -> bool:
    """Whether a sheet that starts with these rows is a codebook."""
    return any(_find(marker, first_rows[:TITLE_ROWS]) for marker in (_MARKER, _DOUBTS_MARKER))


@dataclass
class _Block:
    """A column's row, and the answers that are listed below it."""

    row: int
    entry: CodebookEntry
    scale: str = ""
    mark: str = ""  # of a doubt, or the reply that was typed over it


def from_rows(cells: Cells) -> Codebook:
    """The codebook that `to_rows` wrote, in any format and language, as the user has edited it."""
    blocks, replies = _blocks(cells), _replies(cells)
    scales: dict[str, _Block] = {}
    for block in blocks:
        if block.scale and (block.entry.order or block.entry.missing):
            scales.setdefault(folded(block.scale), block)
    entries, first_asked = [], dict[str, CodebookEntry]()
    for block in blocks:
        scale = scales.get(folded(block.scale))
        entry = _on_its_scale(block, scale)
        # What stands in a scale's first row holds for all its columns.
        is_own = block.mark and not _is_open(block.mark)
        mark = block.mark if is_own or not scale else scale.mark or block.mark
        reply = replies.get(re.sub(r"\D", "", mark), "") if _is_open(mark) else mark
        if says(reply, ONE_QUESTION):
            first = first_asked.setdefault(mark, entry)
            question = first.question or first.label or first.column
            entries.append(replace(entry, question=question, is_settled=True))
        else:
            entries.append(replace(entry, reply=reply, is_settled=not mark))
    return [_checked(_completed(entry, entries)) for entry in entries]


def _is_open(mark: str) -> bool:
    return folded(mark).endswith(_OPEN)


def _replies(cells: Cells) -> dict[str, str]:
    """What the user has entered in the list of doubts, by the doubts' numbers."""
    if (found := _find(_DOUBTS_MARKER, cells)) is None:
        return {}
    top, left, _match = found
    rows = (_padded(row, left) for row in cells[top + 1 :])
    lines = takewhile(lambda line: not _MARKER.search(as_text(line[0])), rows)
    return {as_text(number): as_text(reply) for _question, reply, number, *_rest in lines if number}


def _padded(row: Sequence[Cell], left: int) -> list[Cell]:
    return [*row[left:], *[None] * _WIDTH][:_WIDTH]


def _blocks(cells: Cells) -> list[_Block]:
    if (found := _find(_MARKER, cells)) is None:
        raise InputError(_("This is not a codebook. Copy it again, with its header row."))
    top, left, version = found[0], found[1], int(found[2][1])
    if version > VERSION:
        raise InputError(_("This codebook was written by a later xlpls. Update xlpls to read it."))
    if len(cells[top]) - left < LEAST_WIDTH:
        raise InputError(_("Keep the codebook's columns in the order in which they were written."))
    blocks: dict[str, _Block] = {}
    name = ""
    for row, line in enumerate(cells[top + 1 :], top + 2):
        column, role, reverse, answer, value, _note, label, question = _padded(line, left)
        name = as_text(column) or name
        if as_text(role) or (name and name not in blocks):
            if name in blocks or not as_text(column):
                raise _error(row, _("Give each column one role, in the row that has its name."))
            entry = CodebookEntry(
                name,
                _role(role, row),
                reversed=_reversed(reverse, row),
                label=as_text(label) if version > 1 else "",
                question=as_text(question) if version > 2 else "",
            )
            blocks[name] = _Block(row, entry)
            if version > 2 or (version == 2 and not _is_a_value(value)):
                blocks[name].scale, blocks[name].mark = as_text(answer), as_text(value)
                continue
        elif _reversed(reverse, row):
            raise _error(row, _("Mark an item as reversed in the row that has its name."))
        if as_text(answer) and name:
            blocks[name].entry = _with_answer(blocks[name].entry, as_text(answer), value, row)
        elif as_text(answer) or as_text(value):
            raise _error(row, _("A value needs an answer beside it, and a column above it."))
    return list(blocks.values())


def _on_its_scale(block: _Block, first: _Block | None) -> CodebookEntry:
    """The column with its scale's answers, except where it lists them for itself."""
    if not block.scale:
        return block.entry
    if first is None:
        raise _error(block.row, _("No answers are listed for “{scale}”.", scale=block.scale))
    own, scale = block.entry, first.entry
    listed = {*own.values, *own.missing, *own.unvalued}
    return replace(
        own,
        values={a: value for a, value in scale.values.items() if a not in listed} | own.values,
        missing=(*(a for a in scale.missing if a not in listed), *own.missing),
        unvalued=(*(a for a in scale.unvalued if a not in listed), *own.unvalued),
    )


def _completed(entry: CodebookEntry, entries: Codebook) -> CodebookEntry:
    """Format 1 has no shared scales, so values given to one column hold for others like it."""
    needs_values = entry.role in (Role.UNKNOWN_SCALE, Role.ITEM) and entry.is_settled
    return with_values_from(entry, entries) if needs_values else entry


def _is_a_value(cell: Cell) -> bool:
    return says(cell, MISSING) or _number(cell) is not None


def _number(cell: Cell) -> float | None:
    readings = (as_number(as_text(cell), mark) for mark in ".,")
    return next((number for number in readings if number is not None), None)


def _error(row: int, problem: str) -> InputError:
    return InputError(_("Codebook, row {row}: {problem}", row=row, problem=problem))


def _role(cell: Cell, row: int) -> Role:
    if role := role_named(cell):
        return role
    words = ", ".join(role.word for role in Role)
    raise _error(
        row, _("“{text}” is no role. Use one of: {words}.", text=as_text(cell), words=words)
    )


def _reversed(cell: Cell, row: int) -> bool:
    if says(cell, (*YES, "true", "1", "y", "x")):
        return True
    if says(cell, (*NO, "false", "0", "n", "")):
        return False
    problem = _(
        "Reversed is “{text}”, but must be “{yes}” or “{no}”.",
        text=as_text(cell),
        yes=said(YES),
        no=said(NO),
    )
    raise _error(row, problem)


def _with_answer(entry: CodebookEntry, answer: str, value: Cell, row: int) -> CodebookEntry:
    if answer in (*entry.values, *entry.missing, *entry.unvalued):
        raise _error(row, _("“{answer}” is listed twice for this column.", answer=answer))
    if says(value, MISSING):
        return replace(entry, missing=(*entry.missing, answer))
    if not as_text(value):
        return replace(entry, unvalued=(*entry.unvalued, answer))
    if (number := _number(value)) is None or abs(number) >= LARGEST_VALUE:
        problem = _(
            "The value is “{text}”, but must be a number or “{missing}”.",
            text=as_text(value),
            missing=said(MISSING),
        )
        raise _error(row, problem)
    return replace(entry, values={**entry.values, answer: number})


def _checked(entry: CodebookEntry) -> CodebookEntry:
    """Giving an unknown scale its values makes it an item; an item lacks none."""
    if entry.reply:
        return entry
    if entry.role is Role.UNKNOWN_SCALE and entry.values and not entry.unvalued:
        return replace(entry, role=Role.ITEM)
    if entry.unvalued and (
        entry.role is Role.ITEM or (entry.role is Role.OUTCOME and entry.values)
    ):
        raise InputError(
            _(
                "Codebook: “{answer}” of “{column}” has no value. Enter a number or “{missing}”, "
                "or change the role to “{indicators}”.",
                answer=entry.unvalued[0],
                column=entry.column,
                missing=said(MISSING),
                indicators=Role.INDICATORS.word,
            )
        )
    return entry
