"""A column's role as a sheet of settings shows it, named after the option that gives it."""

from collections.abc import Sequence
from enum import Enum
from typing import Self

from xlpls.cells import folded
from xlpls.language import LANGUAGES, current_language
from xlpls.reading.columns.names import find_columns


class ColumnRole(Enum):
    """Saved reports hold these words, so they are part of the format and not of the catalogues."""

    X = ("variable", "分析に使う", "分析变量")
    Y = ("to predict", "予測する", "预测目标")
    EXCLUDE = ("left out", "除外", "排除")
    SUPPLEMENTARY = ("supplementary", "補助変数", "补充变量")
    ID = ("row labels", "行ラベル", "行标签")
    GROUP = ("groups", "グループ", "分组")
    WEIGHTS = ("weights", "ウェイト", "权重")
    REPLICATES = ("sample names", "試料名", "样品名称")
    FOLDS = ("folds", "分割番号", "折编号")
    TEST = ("test rows", "テスト行", "测试行")

    @property
    def option(self) -> str:
        return self.name.lower()

    @property
    def word(self) -> str:
        return self.value[LANGUAGES.index(current_language())]

    @classmethod
    def called(cls, word: str) -> Self | None:
        return next((role for role in cls if folded(word) in map(folded, role.value)), None)


def span_of(names: Sequence[str], columns: Sequence[int]) -> str | None:
    """first:last, if that names just these columns. An end may hold no colon or comma."""
    ends = names[columns[0]], names[columns[-1]]
    if any(mark in end for end in ends for mark in ":：,，、"):
        return None
    span = ":".join(ends)
    return span if find_columns(names, [span], "x") == list(columns) else None
