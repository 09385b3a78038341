"""Formulas that find each of the model's variables among the pasted headers.

They follow the reading of new samples: white space doesn't count, and letter case counts only
where it tells two of the known headers apart.
"""

from collections import Counter
from collections.abc import Iterator

from xlpls.cells import as_number
from xlpls.reading.columns.usable import Variables
from xlpls.workbooks.templates.live import literal

_SPACES = "CHAR(9)", "CHAR(10)", "CHAR(13)", '"\u00a0"', '"\u3000"'


def pasted_names() -> str:
    """The pasted headers as a column of texts, tidied as the model's names were."""
    text = 'TRANSPOSE(paste_header)&""'
    for space in _SPACES:
        text = f'SUBSTITUTE({text},{space}," ")'
    return f"TRIM({text})"


def places(x: Variables, cells: list[str]) -> Iterator[str]:
    """For each variable, whose name is in one of `cells`: its pasted column, or 0 for none."""
    frame = x.frame
    written = frame.headers or frame.names
    numbers = [_number(name, frame.decimal) for name in frame.names]
    alike, equal = Counter(map(str.casefold, frame.names)), Counter(numbers)
    for j, cell in zip(x.columns, cells, strict=True):
        name, number = frame.names[j], numbers[j]
        tries = [_by_name(name, cell, any_case=alike[name.casefold()] == 1)]
        if number is not None and equal[number] == 1:
            # Which spelling is text and which a number depends on the spreadsheet's language.
            tries.append(f"MATCH({number!r},paste_header,0)")
            if number % 1:
                swapped = name.translate(str.maketrans(".,", ",."))
                tries.append(f"MATCH({literal(swapped)},paste_names,0)")
        if written[j] not in ("", name):  # a header that repeats, which the model has numbered
            found = f"IF(EXACT(paste_names,{literal(written[j])}),TRANSPOSE(COLUMN(paste_header)))"
            tries.append(f"SMALL({found},{written[: j + 1].count(written[j])})")
        yield "".join(f"IFERROR({each}," for each in tries) + "0" + ")" * len(tries)


def _number(name: str, decimal: str) -> float | None:
    read = (as_number(name, mark) for mark in (decimal, ".", ","))
    return next((number for number in read if number is not None), None)


def _by_name(name: str, cell: str, any_case: bool) -> str:
    """MATCH ignores case and is quick. The slow exact search runs only if its find differs."""
    pattern = cell
    for wildcard in "~*?":
        if wildcard in name:
            pattern = f'SUBSTITUTE({pattern},"{wildcard}","~{wildcard}")'
    first = f"MATCH({pattern},paste_names,0)"
    exact = f"MATCH(1,1*EXACT(paste_names,{cell}),0)"
    other = f"IFERROR({exact},{first})" if any_case else exact
    return f"IF(EXACT(INDEX(paste_names,{first}),{cell}),{first},{other})"
