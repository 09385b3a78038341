"""Every decision about an export's columns, and the sheet on which users read and edit them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import TypeAlias

from xlpls.language import LANGUAGES, _, current_language
from xlpls.reading.cells import Cell, Cells, as_number, as_text, folded
from xlpls.reading.errors import InputError

VERSION = 1
_MARKER = re.compile(r"\[xlpls codebook (\d{1,9})\]", re.IGNORECASE)

# Stored codebooks hold these words in English, Japanese or Chinese. They stand here and not in the
# catalogues because they are part of the format: a better translation must not orphan a file.
YES, NO = ("yes", "はい", "是"), ("no", "いいえ", "否")
MISSING = ("missing", "欠損", "缺失")


class Role(Enum):
    ITEM = ("item", "評価項目", "题项")
    OUTCOME = ("outcome", "目的変数", "结果变量")
    INDICATORS = ("indicators", "ダミー変数", "虚拟变量")
    LEFT_OUT = ("left out", "除外", "排除")
    UNKNOWN_SCALE = ("unknown scale", "尺度不明", "量表未知")
    CATEGORY = ("category", "単一選択", "单选")
    MULTI_SELECT = ("multi-select", "複数選択", "多选")
    RANKING = ("ranking", "順位", "排序")
    NUMBER = ("number", "数値", "数值")
    DEMOGRAPHIC = ("demographic", "属性", "背景信息")
    WEIGHT = ("weight", "ウェイト", "权重")
    ID = ("id", "ID", "编号")
    METADATA = ("metadata", "管理情報", "系统信息")
    PERSONAL = ("personal", "個人情報", "个人信息")
    FREE_TEXT = ("free text", "自由記述", "开放题")
    EMPTY = ("empty", "回答なし", "空列")

    @property
    def word(self) -> str:
        return said(self.value)


ANALYSED = (Role.ITEM, Role.OUTCOME, Role.INDICATORS)


@dataclass(frozen=True)
class CodebookEntry:
    """One column. Where `values` is empty, its numbers count as they stand."""

    column: str
    role: Role
    values: dict[str, float] = field(default_factory=dict)  # answers that nobody chose too
    missing: tuple[str, ...] = ()
    unvalued: tuple[str, ...] = ()  # answers to which the user can give a value
    reversed: bool = False
    note: str = ""
    direction_known: bool = True  # False where only the data gave the answers' order
    end_guessed: bool = False  # the scale may be longer or shorter than `values` says


Codebook: TypeAlias = Sequence[CodebookEntry]


def said(words: tuple[str, ...]) -> str:
    """One of the format's words, in the current language."""
    return words[LANGUAGES.index(current_language())]


def _says(cell: Cell, words: tuple[str, ...]) -> bool:
    return folded(as_text(cell)) in map(folded, words)


def to_rows(codebook: Codebook) -> list[list[Cell]]:
    """A header marked with the format, then a row for each column and for each of its answers."""
    corner = _("Column") + f" [xlpls codebook {VERSION}]"
    rows: list[list[Cell]] = [
        [corner, _("Role"), _("Reversed"), _("Answer"), _("Value"), _("Note")]
    ]
    for entry in codebook:
        reverse = said(YES if entry.reversed else NO) if entry.values or entry.reversed else ""
        rows.append([entry.column, entry.role.word, reverse, "", "", entry.note])
        values: list[tuple[str, Cell]] = [
            *sorted(entry.values.items(), key=lambda pair: pair[1]),
            *((answer, "") for answer in entry.unvalued),
            *((answer, said(MISSING)) for answer in entry.missing),
        ]
        rows += [["", "", "", answer, value, ""] for answer, value in values]
    return rows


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


def from_rows(cells: Cells) -> Codebook:
    """The codebook that `to_rows` wrote, in any language, as the user has edited it."""
    entries: dict[str, CodebookEntry] = {}
    name = ""
    for row, (column, role, reverse, answer, value) in _body(cells):
        name = as_text(column) or name
        if as_text(role) or (name and name not in entries):
            if name in entries or not as_text(column):
                raise _error(row, _("Give each column one role, in the row that has its name."))
            entries[name] = CodebookEntry(name, _role(role, row), reversed=_reversed(reverse, row))
        elif _reversed(reverse, row):
            raise _error(row, _("Mark an item as reversed in the row that has its name."))
        if as_text(answer) and name:
            entries[name] = _with_answer(entries[name], as_text(answer), value, row)
        elif as_text(answer) or as_text(value):
            raise _error(row, _("A value needs an answer beside it, and a column above it."))
    return [_checked(entry) for entry in entries.values()]


def _body(cells: Cells) -> Iterator[tuple[int, list[Cell]]]:
    """The rows below the header, each with its number on the sheet."""
    if (found := _marker(cells)) is None:
        raise InputError(_("This is not a codebook. Copy it again, with its header row."))
    top, left, version = found
    if version > VERSION:
        raise InputError(_("This codebook was written by a later xlpls. Update xlpls to read it."))
    return enumerate(([*row[left:], *[None] * 5][:5] for row in cells[top + 1 :]), top + 2)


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
    readings = (as_number(as_text(value), mark) for mark in ".,")
    if (number := next((n for n in readings if n is not None), None)) is None:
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
