"""The codebook as the rows that users read and edit.

A column's row names its scale, whose answers follow the first column that has it. In format 1,
every column has its own answers below it, and no label.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from xlpls.cells import Cell, Cells, as_number, as_text, folded
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.reading.survey.codebook.entries import (
    MISSING,
    NO,
    YES,
    Codebook,
    CodebookEntry,
    Role,
    said,
    with_values_from,
)

VERSION = 2
_MARKER = re.compile(r"\[xlpls codebook (\d{1,9})\]", re.IGNORECASE)
# After the answer that was taken as the best, until the user chooses it or the other end.
UNSURE = "?"


def to_rows(codebook: Codebook) -> list[list[Cell]]:
    """A header marked with the format, then a row for each column and for each scale's answers."""
    corner = _("Column") + f" [xlpls codebook {VERSION}]"
    rows: list[list[Cell]] = [
        [corner, _("Role"), _("Reversed"), _("Answer"), _("Value"), _("Note"), _("Label")]
    ]
    sharing: dict[object, list[CodebookEntry]] = {}
    for entry in codebook:
        if entry.values or entry.unvalued:
            sharing.setdefault(_scale_key(entry), []).append(entry)
    numbers = {key: number for number, key in enumerate(sharing, 1)}
    for entry in codebook:
        alike = sharing.get(_scale_key(entry), [entry])
        number = numbers.get(_scale_key(entry))
        scale = _("Scale {number}", number=number) if number else ""
        reverse = said(YES if entry.reversed else NO) if entry.values or entry.reversed else ""
        is_first = entry is alike[0]
        best = _highest(entry) + UNSURE if is_first and not entry.direction_known else ""
        rows.append([entry.column, entry.role.word, reverse, scale, best, entry.note, entry.label])
        if is_first:
            rows += [["", "", "", answer, value, "", ""] for answer, value in _answers(alike)]
    return rows


def _scale_key(entry: CodebookEntry) -> object:
    return frozenset(entry.values.items()), entry.unvalued, entry.direction_known


def _answers(alike: list[CodebookEntry]) -> Iterator[tuple[str, Cell]]:
    yield from sorted(alike[0].values.items(), key=lambda pair: pair[1])
    yield from ((answer, "") for answer in alike[0].unvalued)
    missing = dict.fromkeys(answer for entry in alike for answer in entry.missing)
    yield from ((answer, said(MISSING)) for answer in missing)


def _highest(entry: CodebookEntry) -> str:
    return max(entry.values, key=entry.values.__getitem__, default="")


def _marker(cells: Cells) -> tuple[int, int, int] | None:
    """The marked cell's row and column, and the format's version."""
    for i, row in enumerate(cells[:10]):
        for j, cell in enumerate(row):
            if isinstance(cell, str) and (match := _MARKER.search(cell)):
                return i, j, int(match[1])
    return None


def is_codebook(first_rows: Cells) -> bool:
    """Whether a sheet that starts with these rows is a codebook; its first 10 rows are enough."""
    return _marker(first_rows) is not None


@dataclass
class _Block:
    """A column's row, and the answers that are listed below it."""

    row: int
    entry: CodebookEntry
    scale: str = ""
    best: str = ""


def from_rows(cells: Cells) -> Codebook:
    """The codebook that `to_rows` wrote, in any format and language, as the user has edited it."""
    blocks = _blocks(cells)
    scales: dict[str, CodebookEntry] = {}
    for block in blocks:
        if block.scale and _lists_answers(block.entry):
            scales.setdefault(folded(block.scale), _directed(block))
    entries = [_on_its_scale(block, scales) for block in blocks]
    return [_checked(_completed(entry, entries)) for entry in entries]


def _blocks(cells: Cells) -> list[_Block]:
    if (found := _marker(cells)) is None:
        raise InputError(_("This is not a codebook. Copy it again, with its header row."))
    top, left, version = found
    if version > VERSION:
        raise InputError(_("This codebook was written by a later xlpls. Update xlpls to read it."))
    if len(cells[top]) - left < 5:
        raise InputError(_("Keep the codebook's columns in the order in which they were written."))
    blocks: dict[str, _Block] = {}
    name = ""
    for row, line in enumerate(cells[top + 1 :], top + 2):
        column, role, reverse, answer, value, _note, label = [*line[left:], *[None] * 7][:7]
        name = as_text(column) or name
        if as_text(role) or (name and name not in blocks):
            if name in blocks or not as_text(column):
                raise _error(row, _("Give each column one role, in the row that has its name."))
            entry = CodebookEntry(name, _role(role, row), reversed=_reversed(reverse, row))
            blocks[name] = _Block(row, replace(entry, label=as_text(label) if version > 1 else ""))
            if version > 1 and not _is_a_value(value):
                blocks[name].scale, blocks[name].best = as_text(answer), as_text(value)
                continue
        elif _reversed(reverse, row):
            raise _error(row, _("Mark an item as reversed in the row that has its name."))
        if as_text(answer) and name:
            blocks[name].entry = _with_answer(blocks[name].entry, as_text(answer), value, row)
        elif as_text(answer) or as_text(value):
            raise _error(row, _("A value needs an answer beside it, and a column above it."))
    return list(blocks.values())


def _lists_answers(entry: CodebookEntry) -> bool:
    return bool(entry.values or entry.unvalued or entry.missing)


def _directed(block: _Block) -> CodebookEntry:
    """The block's answers, with the one that it names as the best at the top."""
    entry = block.entry
    if not block.best or not entry.values:
        return entry
    values = {folded(answer): value for answer, value in entry.values.items()}
    low, high = min(values.values()), max(values.values())
    if folded(block.best) not in values and folded(block.best).endswith(UNSURE):
        # Whoever has changed the values has said which end is high.
        return replace(entry, direction_known=values.get(folded(block.best)[:-1]) != high)
    if values.get(folded(block.best)) == low:
        return replace(entry, values={a: low + high - value for a, value in entry.values.items()})
    if values.get(folded(block.best)) != high:
        problem = _("“{text}” must be the answer at one end of the scale.", text=block.best)
        raise _error(block.row, problem)
    return entry


def _on_its_scale(block: _Block, scales: dict[str, CodebookEntry]) -> CodebookEntry:
    """The column with its scale's answers, except where it lists them for itself."""
    if not block.scale:
        return block.entry
    if (scale := scales.get(folded(block.scale))) is None:
        raise _error(block.row, _("No answers are listed for “{scale}”.", scale=block.scale))
    own = scale if scale.column == block.entry.column else block.entry
    listed = {*own.values, *own.missing, *own.unvalued}
    whole = replace(
        block.entry,
        values={a: value for a, value in scale.values.items() if a not in listed} | own.values,
        missing=(*(a for a in scale.missing if a not in listed), *own.missing),
        unvalued=(*(a for a in scale.unvalued if a not in listed), *own.unvalued),
        direction_known=scale.direction_known or block.entry.reversed,
    )
    if own is not scale and block.best:
        return _directed(replace(block, entry=replace(whole, direction_known=True)))
    # A category has at most two values of itself, so more are the user's, and make it an item.
    is_graded = whole.role is Role.CATEGORY and len(set(whole.values.values())) > 2
    return replace(whole, role=Role.UNKNOWN_SCALE) if is_graded else whole


def _completed(entry: CodebookEntry, entries: Codebook) -> CodebookEntry:
    needs_values = entry.role in (Role.UNKNOWN_SCALE, Role.ITEM)
    return with_values_from(entry, entries) if needs_values else entry


def _is_a_value(cell: Cell) -> bool:
    return _says(cell, MISSING) or _number(cell) is not None


def _number(cell: Cell) -> float | None:
    readings = (as_number(as_text(cell), mark) for mark in ".,")
    return next((number for number in readings if number is not None), None)


def _says(cell: Cell, words: tuple[str, ...]) -> bool:
    return folded(as_text(cell)) in map(folded, words)


def _error(row: int, problem: str) -> InputError:
    return InputError(_("Codebook, row {row}: {problem}", row=row, problem=problem))


def _role(cell: Cell, row: int) -> Role:
    for role in Role:
        if _says(cell, role.value):
            return role
    words = ", ".join(role.word for role in Role)
    raise _error(
        row, _("“{text}” is no role. Use one of: {words}.", text=as_text(cell), words=words)
    )


def _reversed(cell: Cell, row: int) -> bool:
    if _says(cell, (*YES, "true", "1", "y", "x")):
        return True
    if _says(cell, (*NO, "false", "0", "n", "")):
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
    if _says(value, MISSING):
        return replace(entry, missing=(*entry.missing, answer))
    if not as_text(value):
        return replace(entry, unvalued=(*entry.unvalued, answer))
    if (number := _number(value)) is None:
        problem = _(
            "The value is “{text}”, but must be a number or “{missing}”.",
            text=as_text(value),
            missing=said(MISSING),
        )
        raise _error(row, problem)
    return replace(entry, values={**entry.values, answer: number})


def _checked(entry: CodebookEntry) -> CodebookEntry:
    """Giving an unknown scale its values makes it an item; an item lacks none."""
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
