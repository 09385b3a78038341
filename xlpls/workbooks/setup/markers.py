"""Defined names that tie a report to its sheets and its data.

The host keeps them pointing at the same cells, however sheets are renamed and rows inserted.
"""

import re
import zlib
from collections.abc import Collection
from itertools import count


def fresh_run(taken: Collection[str]) -> int:
    """A number for a report, which no other in its workbook has."""
    return next(run for run in count(1) if not any(is_of_run(name, run) for name in taken))


def is_of_run(name: str, run: int) -> bool:
    return name.casefold().startswith(f"xlpls_{run}_")


def sheet_marker(run: int, sheet: str) -> str:
    """It holds a digest of the sheet's name, which shows whether the sheet has been renamed."""
    return f"xlpls_{run}_sheet_{zlib.crc32(sheet.encode()):08x}"


def is_sheet_marker(name: str) -> bool:
    return bool(re.match(r"xlpls_\d+_sheet_", name))


def input_marker(run: int, key: str, number: int) -> str:
    """For one of an input's areas."""
    return f"xlpls_{run}_{key}_{number}"
