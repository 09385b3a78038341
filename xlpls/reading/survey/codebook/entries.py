"""Every decision about an export's columns."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import TypeAlias

from xlpls.cells import Cell, as_text, folded
from xlpls.language import LANGUAGES, current_language

# Stored codebooks hold these words in English, Japanese or Chinese. They stand here and not in the
# catalogues because they are part of the format: a better translation must not orphan a file.
YES, NO = ("yes", "はい", "是"), ("no", "いいえ", "否")
MISSING = ("missing", "欠損", "缺失")
REVERSED = ("reversed", "逆順", "反序")
ONE_QUESTION = ("one question", "1つの設問", "同一道题")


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
    DERIVED = (
        "derived",
        "派生変数",
        "派生变量",
    )  # a recoded copy of an item, or a total of several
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
    # Answers to which the user can give a value, or the options of a tick-all question.
    unvalued: tuple[str, ...] = ()
    reversed: bool = False
    note: str = ""
    label: str = ""  # the user's, in the place of the one that the header gives
    direction_known: bool = True  # False where only the data gave the answers' order
    end_guessed: bool = False  # the scale may be longer or shorter than `values` says
    question: str = ""  # columns with the same name here are one tick-all question
    is_settled: bool = False  # the user has given or confirmed this reading
    reply: str = ""  # the user's answer to a doubt about it, until that is applied

    @property
    def order(self) -> list[str]:
        """The answers from the lowest value up, or in their likeliest order if they have none."""
        return sorted(self.values, key=self.values.__getitem__) or list(self.unvalued)


Codebook: TypeAlias = Sequence[CodebookEntry]


def said(words: tuple[str, ...]) -> str:
    """One of the format's words, in the current language."""
    return words[LANGUAGES.index(current_language())]


def says(cell: Cell, words: tuple[str, ...]) -> bool:
    """Whether the cell holds one of the format's words, in any language."""
    return folded(as_text(cell)) in map(folded, words)


def role_named(cell: Cell) -> Role | None:
    return next((role for role in Role if says(cell, role.value)), None)


def with_values_from(entry: CodebookEntry, others: Codebook) -> CodebookEntry:
    """Values that one column's answers were given hold for any column with those answers."""
    if entry.values or len(entry.unvalued) < 2:
        return entry
    wanted = set(map(folded, entry.unvalued))
    for other in others:
        if not other.unvalued and wanted <= set(map(folded, (*other.values, *other.missing))):
            missing = tuple(dict.fromkeys((*entry.missing, *other.missing)))
            known = other.direction_known
            return replace(
                entry, values=other.values, missing=missing, unvalued=(), direction_known=known
            )
    return entry
