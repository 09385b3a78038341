"""Options' values in Japanese and Chinese. Each is read in every language.

Saved workbooks hold these words, so they are part of the format and not of the catalogues: add to
them, but change none. A value that is not listed, such as snv, is the same in every language.
"""

from collections.abc import Iterable

from xlpls.cells import folded
from xlpls.language import LANGUAGES, current_language

_TRANSLATIONS = {
    "auto": ("自動", "自动"),
    "blocks": ("連続ブロック", "连续分块"),
    "columns": ("列", "列"),
    "comma": ("カンマ", "逗号"),
    "components": ("主成分法", "主成分法"),
    "drop": ("除外", "删除"),
    "equal": ("均等", "相等"),
    "error": ("エラー", "报错"),
    "high": ("大きい方", "高分"),
    "impute": ("補完", "插补"),
    "interactions": ("交互作用", "交互作用"),
    "interleaved": ("交互", "交错"),
    "keep": ("残す", "保留"),
    "linear": ("線形", "线性"),
    "log": ("対数", "对数"),
    "loo": ("一個抜き", "留一法"),
    "low": ("小さい方", "低分"),
    "missing": ("欠損値", "缺失值"),
    "ml": ("最尤法", "最大似然法"),
    "none": ("なし", "无"),
    "observed": ("標本の比率", "样本比例"),
    "pareto": ("パレート", "帕累托"),
    "path": ("パス", "路径"),
    "pearson": ("ピアソン", "皮尔逊"),
    "point": ("ピリオド", "句点"),
    "polychoric": ("ポリコリック", "多分格"),
    "principal_axis": ("主因子法", "主轴因子法"),
    "promax": ("プロマックス", "最优斜交"),
    "quadratic": ("二次", "二次"),
    "random": ("ランダム", "随机"),
    "replace": ("置換", "替换"),
    "rows": ("行", "行"),
    "search": ("探索", "搜索"),
    "sum": ("総和", "总和"),
    "unit": ("標準偏差", "标准差"),
    "varimax": ("バリマックス", "最大方差"),
}


def spellings(word: str) -> tuple[str, ...]:
    """The word in each of LANGUAGES."""
    return word, *_TRANSLATIONS.get(word, (word, word))


def translated(word: str) -> str:
    return spellings(word)[LANGUAGES.index(current_language())]


def english(word: str, among: Iterable[str]) -> str:
    """Which of these English words it translates. Any other word is returned as it is."""
    return next((each for each in among if folded(word) in _TRANSLATIONS.get(each, ())), word)
