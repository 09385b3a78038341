"""What one cell can hold, and what its text means."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import date, time, timedelta
from typing import TypeAlias

Cell: TypeAlias = float | int | str | bool | date | time | timedelta | None
Cells: TypeAlias = Sequence[Sequence[Cell]]

TRUTH_VALUES = {"true": 1.0, "false": 0.0}
# Hosts hand an error cell over as its text. A CSV file has it in its author's language:
# #VALUE!, #WERT!, #¿NOMBRE?, Err:502, Fehler:502.
_ERROR = re.compile(
    r"#[¡¿]?[^\W\d][\w/.'-]{1,20}[!?]|#GETTING_DATA|(Err|Fehler|エラー|错误) ?[:：]\d{3}"
)
_NOT_AVAILABLE = "#n/a #nv #n/d #n/d! #n/b #i/t #saknas! #puuttuu! #yok #hiányzik #н/д #δ/υ"
_MISSING = frozenset({"", "?", "na", "n/a", "nan", "null", "<na>", *_NOT_AVAILABLE.split()})
_NAMES = frozenset({"Na", "Nan"})  # sodium, and a province of Thailand
_DATE = re.compile(
    r"""(\d{4}[-/.年]\ ?\d{1,2}[-/.月]\ ?\d{1,2}日? | \d{1,2}[-/.]\d{1,2}[-/.]\d{2}(\d\d)?)
        ([T\ ].*)? | \d{1,2}:\d\d(:\d\d(\.\d+)?)?(\ ?[AP]M)?
        | (\d\d?[-\ ])? (jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]{0,6}\.?
          (\ \d\d?,?)? [-\ ](\d\d){1,2}""",
    re.VERBOSE | re.IGNORECASE,
)
_LIMIT = re.compile(r"(?:<=?|≤|≦) ?([\d.,].*)|([\d.,]+) ?未満")
_NOTED = re.compile(r"(\D+?) ?\(<? ?([\d.,]+)\)")  # ND (<0.5)
_UNDETECTED = re.compile(
    r"""(?!Nd$) (?i: (<\ ?|b\.?|below\ )\ ?(l\.?o\.?[dqr]|lloq|lq|m?d\.?l|[qr]l|ld)\.? | n\.?\ ?d\.?
    | not\ detected | n/d | n\.\ ?n\. | <\ ?(nw?g|bg) | [不未][検检]出 | 検出せず
    | (検出|定量)(限界|下限)値?(未満|以下) | (<\ ?|低于|小于)(检[出测]|定量)限 )""",
    re.VERBOSE,
)
_PLAIN = {mark: re.compile(rf"-?[0-9]+([{mark}][0-9]+)?") for mark in ".,"}
# Accounts write a minus as ▲ or as brackets, but "(1)" is more often a label.
_ACCOUNTS_MINUS = re.compile(r"^[▲△] ?(.+)|^\((\d+[.,][\d.,]+%?)\)$")
_NUMBER = {
    mark: re.compile(
        rf"""(?P<sign>[-+]?) [$€£¥]?\ ?
            (?P<whole> [1-9]\d{{0,2}} (?:[{grouping}\ '’]\d{{3}})+ | \d* )
            (?:[{mark}] (?P<fraction>\d*))? (?P<exponent>[eE][-+]?\d+)?
            \ ?(?: (?P<percent>%) | [€円元] )?""",
        re.VERBOSE | re.ASCII,
    )
    for mark, grouping in (".,", ",.")
}


def tidy(text: str) -> str:
    """Text with full-width characters narrowed and runs of white space made one space."""
    if text.isascii() and text.isalnum():
        return text
    return " ".join(unicodedata.normalize("NFKC", text).replace("−", "-").split())


def folded(text: str) -> str:
    """The form in which names are compared: width, letter case and spaces don't count."""
    return tidy(text).casefold().replace(" ", "")


def as_text(cell: Cell) -> str:
    """A cell as a label: 900.0 reads "900", and a blank ""."""
    if isinstance(cell, float | int):
        return "" if cell != cell else f"{cell:.15g}"
    return "" if cell is None else str(cell).strip().removesuffix(" 00:00:00")


def figure(number: float, digits: int = 3) -> str:
    """A number for a sentence or a label: so many digits, and an exponent only if it must."""
    return f"{number:,.0f}" if 10 ** (digits - 1) <= abs(number) < 1e12 else f"{number:.{digits}g}"


def as_number(text: str, decimal: str = ".") -> float | None:
    """The number that `text` spells with this decimal mark, as in "1,234.5", "１２" or "5%"."""
    if text[:1].isalpha():
        return None
    if _PLAIN[decimal].fullmatch(text):
        return float(text.replace(",", "."))
    signed = _ACCOUNTS_MINUS.sub(lambda minus: f"-{minus[1] or minus[2]}", tidy(text))
    match = _NUMBER[decimal].fullmatch(signed)
    if not match or not (match["whole"] or match["fraction"]):
        return None
    whole = re.sub(r"\D", "", match["whole"])
    number = float(f"{match['sign']}0{whole}.{match['fraction'] or 0}{match['exponent'] or ''}")
    return number / 100 if match["percent"] else number


def is_missing(text: str) -> bool:
    return folded(text) in _MISSING and text.strip() not in _NAMES


def is_below_detection(text: str, decimal: str = ".") -> bool:
    text = tidy(text)
    return bool(_UNDETECTED.fullmatch(text) or stated_limit(text, decimal))


def stated_limit(text: str, decimal: str = ".") -> float | None:
    """The 0.5 of "<0.5". Such a cell is text in any sheet, so it may have either decimal mark."""
    text = tidy(text)
    if (noted := _NOTED.fullmatch(text)) and _UNDETECTED.fullmatch(noted[1]):
        text = f"<{noted[2]}"
    if match := _LIMIT.fullmatch(text):
        number = match[1] or match[2]
        return as_number(number, decimal) or as_number(number, "." if decimal == "," else ",")
    return None


def is_error(text: str) -> bool:
    return bool(_ERROR.fullmatch(text.strip()))


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(tidy(text)))
