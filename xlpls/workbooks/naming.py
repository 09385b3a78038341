"""Names for a report's sheets and tables that clash with none in the user's workbook."""

from collections.abc import Callable, Collection, Sequence
from itertools import count

_LONGEST_SHEET_NAME = 31


def sheet_names(sheets: Sequence[str], analysis: str, taken: Collection[str]) -> list[str]:
    """Among other sheets, each says which analysis it belongs to: PCA Summary, PCA 2 Summary."""

    def names(number: int) -> list[str]:
        owner = "" if not taken else f"{analysis} " if number == 1 else f"{analysis} {number} "
        return [(owner + sheet)[:_LONGEST_SHEET_NAME] for sheet in sheets]

    return _first_free(names, taken)


def defined_names(wanted: Sequence[str], taken: Collection[str]) -> list[str]:
    """All with the same number after them, if any needs one."""
    return _first_free(lambda n: [name if n == 1 else f"{name}_{n}" for name in wanted], taken)


def _first_free(names: Callable[[int], list[str]], taken: Collection[str]) -> list[str]:
    used = {name.casefold() for name in taken}
    return next(each for each in map(names, count(1)) if used.isdisjoint(map(str.casefold, each)))
