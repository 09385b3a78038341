"""The option `where`: conditions on columns, such as Class<>QC and Year>=2021."""

import operator
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from xlpls.cells import TRUTH_VALUES, as_number, folded, tidy
from xlpls.core.arrays import Mask
from xlpls.errors import InputError
from xlpls.language import N_, _
from xlpls.reading.columns.names import find_column, listed, split_list
from xlpls.reading.columns.times import serial_number

NOT_MEETING = N_("not chosen by `where`")

_AND = re.compile(r"( and | && | & | ?かつ ?| ?并?且 ?)", re.IGNORECASE)
_OPERATOR = re.compile("<>|!=|<=|>=|==|[=≠<>≤≥≦≧]")
_SPELLINGS = {"!=": "<>", "≠": "<>", "==": "=", "≤": "<=", "≦": "<=", "≥": ">=", "≧": ">="}
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


class Condition(NamedTuple):
    column: int
    operator: str  # =, <>, <, <=, > or >=
    value: str  # after = and <>, perhaps several with commas between


def rows_meeting(
    where: str, names: Sequence[str], texts_of: Callable[[int], Sequence[str]], decimal: str = "."
) -> Mask:
    """The rows that meet every condition. `texts_of` gives a column's cells, "" where blank."""
    met = [
        _meeting(condition, names[condition.column], texts_of(condition.column), decimal)
        for condition in parse_conditions(where, names)
    ]
    kept: Mask = np.all(met, axis=0)
    if not kept.any():
        raise InputError(_("`where={where}` keeps no row. Loosen a condition.", where=where))
    return kept


def parse_conditions(where: str, names: Sequence[str]) -> list[Condition]:
    """A header or a value may itself hold “and”, so the text is cut only before a condition."""
    headers, pieces = set(map(folded, names)), _AND.split(tidy(where))
    clauses, start = [], 0
    for cut in range(1, len(pieces), 2):
        before, after = "".join(pieces[start:cut]), "".join(pieces[cut + 1 :])
        opens_condition = _OPERATOR.search(pieces[cut + 1]) or _after_header(after, headers)
        if _OPERATOR.search(before) and opens_condition:
            clauses.append(before)
            start = cut + 1
    return [_condition(clause, names, headers) for clause in [*clauses, "".join(pieces[start:])]]


def _after_header(clause: str, headers: set[str]) -> re.Match[str] | None:
    """The last operator that follows a whole header, which may be one such as “Age>65”."""
    found = [
        sign for sign in _OPERATOR.finditer(clause) if folded(clause[: sign.start()]) in headers
    ]
    return found[-1] if found else None


def _condition(clause: str, names: Sequence[str], headers: set[str]) -> Condition:
    sign = _after_header(clause, headers) or _OPERATOR.search(clause)
    if not (sign and sign.start()):
        raise InputError(
            _(
                "`where`: “{text}” is no condition. Write a column, a sign and a value, as in "
                "Class=A,B or Class<>QC or Year>=2021, with “and” between conditions.",
                text=clause,
            )
        )
    column = find_column(names, _unquoted(clause[: sign.start()]), "where")
    return Condition(column, _SPELLINGS.get(sign[0], sign[0]), clause[sign.end() :].strip())


def _meeting(condition: Condition, name: str, texts: Sequence[str], decimal: str) -> Mask:
    numbers = {text: _number(text, decimal) for text in dict.fromkeys(texts)}
    if condition.operator in _COMPARISONS:
        chosen = _compared(condition, name, numbers)
    else:
        chosen = _equal(condition, name, numbers)
    found = np.fromiter(map(chosen.__contains__, texts), bool, len(texts))
    return ~found if condition.operator == "<>" else found


def _equal(condition: Condition, name: str, numbers: dict[str, float | None]) -> set[str]:
    """The column's texts that are among the values. An empty value stands for a blank."""
    keys, chosen = {text: folded(text) for text in numbers}, set[str]()
    for value in map(_unquoted, split_list(condition.value, set(keys.values())) or [""]):
        key, number = folded(value), _number(value, ".")
        same = {
            text
            for text in numbers
            if keys[text] == key or (number is not None and numbers[text] == number)
        }
        if value and not same:  # probably mistyped, and after <> it would do nothing in silence
            raise InputError(
                _(
                    "`where`: no row has “{value}” under {name}. Its values are: {values}.",
                    value=listed([value]),
                    name=listed([name]),
                    values=listed(list(filter(None, numbers)), 8),
                )
            )
        chosen |= same
    return chosen


def _compared(condition: Condition, name: str, numbers: dict[str, float | None]) -> set[str]:
    """The column's texts that are numbers or dates on the right side of the value."""
    value = _unquoted(condition.value)
    limit = _number(value, ".")
    limit = _number(value, ",") if limit is None else limit
    known = {text: number for text, number in numbers.items() if number is not None}
    if limit is None or not known:
        raise InputError(
            _(
                "`where`: {name} cannot be compared with “{value}”, since {sign} needs numbers, or "
                "dates such as 2021-03-31. For text, use = or <>.",
                name=listed([name]),
                value=listed([value]),
                sign=condition.operator,
            )
        )
    holds = _COMPARISONS[condition.operator]
    return {text for text, number in known.items() if holds(number, limit)}


def _number(text: str, decimal: str) -> float | None:
    """A number as text has the table's decimal mark, and a true number always has a point."""
    number = as_number(text, decimal if "," in text else ".")
    if number is None:
        return TRUTH_VALUES.get(text.lower(), serial_number(text))
    return number


def _unquoted(text: str) -> str:
    return re.sub(r"""^["'“「](.*)["'”」]$""", r"\1", text.strip())
