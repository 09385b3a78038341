"""The order in time of a column of dates and clock times, however they are spelled."""

import re
from collections.abc import Sequence
from datetime import date

import numpy as np

from xlpls.cells import tidy
from xlpls.core.arrays import Indices

_CLOCK = re.compile(r"(\d+):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)?")
_YEAR_FIRST = re.compile(r"\d{4}[-/.年] ?\d\d?[-/.月] ?\d\d?")
_DAY_ZERO = date(1899, 12, 30)
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = re.compile("|".join(_MONTHS))
_TIME = re.compile(
    r"""(.*[\W_])?(time|timestamp|date|year|month|week|day|hour|zeit|jahr|tag)([\W_].*)?
    | .*(時刻|時間|日時|日付|时间|时刻|日期).* | 年[度月份]? | 月 | 週 | 日""",
    re.VERBOSE | re.IGNORECASE,
)
_ERA = r"(?:[rhs]|令和|平成|昭和) ?(?=\d)"
_ERAS = {"r": 2018, "令": 2018, "h": 1988, "平": 1988, "s": 1925, "昭": 1925}  # their years 0
_YEAR = r"(?:19|20)\d\d"
# Months, quarters, weeks and dates by Japanese eras. Elsewhere these are text, as a class may be.
_PERIOD = re.compile(
    rf"""{_YEAR} (?:[-/.年]\ ?[qmw]? | \ ?[qmw] | 年度?第?) \d\d? (?:月|四半期|季度)?
    | q?\d\d? [-/.\ ] {_YEAR} | (?-x:{_ERA}) \d\d? [.年] \d\d? (?:[.月] \d\d?)? [月日]?""",
    re.VERBOSE | re.IGNORECASE,
)


def are_periods(texts: Sequence[str]) -> bool:
    return all(_PERIOD.fullmatch(tidy(text)) for text in texts)


def names_a_time(name: str) -> bool:
    return bool(_TIME.fullmatch(tidy(name)))


def serial_number(text: str) -> float | None:
    """A clock time, or a date with its year first, in days as a spreadsheet counts them."""
    text = tidy(text).lower()
    if not (_CLOCK.fullmatch(text) or _YEAR_FIRST.match(text)):
        return None
    _may_swap, year, month, day, seconds = _parts(text)
    try:
        days = (date(int(year), int(month), int(day)) - _DAY_ZERO).days if year else 0
    except ValueError:
        return None
    return days + seconds / 86_400


def moments(texts: Sequence[str]) -> Indices:
    """Each text's rank in time, from 0. Equal times share theirs."""
    distinct = list(dict.fromkeys(texts))
    parts = np.array([_parts(text.lower()) for text in distinct])
    # 03/04/2026 is day first or month first. Only one of these fits, or else runs in order.
    swapped = np.where(parts[:, :1] == 1, parts[:, [0, 1, 3, 2, 4]], parts)
    best = min((parts, swapped), key=_disorder)
    ranks = np.unique(best[:, 1:], axis=0, return_inverse=True)[1]
    rank_of = dict(zip(distinct, ranks.tolist(), strict=True))
    return np.array([rank_of[text] for text in texts], dtype=np.intp)


def _parts(text: str) -> tuple[float, ...]:
    """1 if day and month may be the other way round; then year, month, day and seconds."""
    seconds = 0.0
    if clock := _CLOCK.search(text := tidy(text)):
        hours = int(clock[1]) % 12 + (12 if clock[4] == "pm" else 0) if clock[4] else int(clock[1])
        seconds = 3600 * hours + 60 * int(clock[2]) + float(clock[3] or 0)
        text = text[: clock.start()]
    numbers = [int(digits) for digits in re.findall(r"\d+", text)]
    if (month := _MONTH.search(text)) and numbers:
        day = numbers[0] if len(numbers) > 1 else 1
        return 0, numbers[-1], _MONTHS.index(month[0]) + 1, day, seconds
    first, second, third = [*numbers, 0, 0, 0][:3]
    if re.match(_ERA, text):
        return 0, _ERAS[text[0]] + first, second, third, seconds
    if len(numbers) == 2 and second > 1900:
        return 0, second, first, 0, seconds
    if first > 31 or len(numbers) < 3:
        return 0, first, second, third, seconds
    return 1, third, second, first, seconds


def _disorder(parts: np.ndarray) -> tuple[bool, float]:
    """Whether a month is past 12, and how far the dates jump from one row to the next."""
    days = parts[:, 1:4] @ [372, 31, 1]
    return bool((parts[:, 2] > 12).any()), float(np.abs(np.diff(days)).sum())
