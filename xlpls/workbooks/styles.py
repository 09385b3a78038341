"""How workbooks look: colours, cell formats, and the room that text needs."""

import unicodedata
from collections.abc import Iterable
from typing import Any

import numpy as np

from xlpls.catalogue.looks import FIXED, INK, MUTED, PAPER, RULE, WARNING, WHOLE

# Rows are set a little above the default height, which Calc would otherwise choose for itself.
LINE_POINTS, ROW_PIXELS = 15, 21

# With a colour of its own, text keeps its font when Calc copies it to another document.
_TEXT = {"font_color": "#1A1A1A"}

_STYLES: dict[str, dict[str, Any]] = {
    "title": {"bold": True, "font_size": 16, "font_color": INK},
    "heading": {"bold": True, "font_size": 12, "font_color": INK},
    "note": {"font_color": MUTED, "font_size": 10, "text_wrap": True, "valign": "top"},
    "warning": {"font_color": WARNING, "bold": True, "text_wrap": True, "valign": "top"},
    "header": {
        "bold": True,
        "bg_color": PAPER,
        "font_color": INK,
        "text_wrap": True,
        "align": "right",
    },
    "label": {**_TEXT, "align": "left", "valign": "vcenter"},
    "prose": {**_TEXT, "text_wrap": True, "align": "left", "valign": "top"},
    "value": {**_TEXT, "align": "right", "valign": "vcenter"},
    "entry": {
        **_TEXT,
        "bg_color": "#FFF8DC",
        "text_wrap": True,
        "border": 1,
        "border_color": RULE,
        "align": "left",
        "valign": "top",
    },
    "setting": {"bold": True, "text_wrap": True, "align": "left", "valign": "top"},
    "chosen": {"font_color": INK, "text_wrap": True, "align": "left", "valign": "top", "indent": 1},
    "key": {"font_color": MUTED, "font_size": 9, "align": "left", "valign": "top", "indent": 1},
    "axis": {"font_color": INK, "font_size": 10, "valign": "vcenter"},
    "index": {"font_color": MUTED, "font_size": 10},
    "rule": {},
}


class Styles:
    """A workbook's formats, each made once."""

    def __init__(self, book: Any) -> None:
        self._book, self._made = book, dict[tuple[object, ...], Any]()

    def __call__(self, name: str, **changes: object) -> Any:
        key = (name, *changes.items())
        if key not in self._made:
            self._made[key] = self._book.add_format(_STYLES[name] | changes)
        return self._made[key]


def text_width(text: str) -> int:
    """In widths of a digit, of which a Japanese or Chinese character takes two."""
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def lines_needed(text: str, width: float) -> int:
    """Text wraps between words, within one that is longer than the line, and within Japanese."""
    lines = 0
    for paragraph in text.split("\n"):
        used, lines = 0.0, lines + 1
        for word in paragraph.split():
            size = _running_width(word)
            if used and used + size > width and text_width(word) == len(word):
                used, lines = 0.0, lines + 1
            more, used = divmod(used + size, width + 0.01)
            used, lines = used + 1, lines + int(more)
    return lines


def _running_width(word: str) -> float:
    """In average small Latin letters, which are narrower than digits and capitals."""
    broad = sum(letter.isdigit() or letter.isupper() for letter in word)
    return len(word) + 0.2 * broad + 1.45 * (text_width(word) - len(word))


def number_format(values: Iterable[object], any_data: bool) -> str:
    """Two to four digits of a column's typical value, where the largest then fits too."""
    if any_data:
        return "0.0000"
    sizes = np.abs([value for value in values if isinstance(value, (float, int))], dtype=float)
    real = np.sort(sizes[sizes > 1e-12 * sizes.max(initial=0)]).tolist() or [1.0]
    typical, largest = real[len(real) * 2 // 3], real[-1]
    if largest < 1e8 and (sizes == sizes.round()).all():
        return WHOLE
    for least, most, digits in ((100, 1e6, "#,##0.0"), (0.02, 1e5, FIXED), (3e-4, 1e3, "0.00000")):
        if typical >= least and largest < most:
            return digits
    return "0.00E+00"
