"""Names for a report's sheets and tables that clash with none in the user's workbook."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import count, islice

_LONGEST_SHEET_NAME = 31
_MOST_REPORTS = 100  # among whose numbers a replaced report's own is looked for


@dataclass(frozen=True)
class Naming:
    analysis: str = ""
    taken: Collection[str] = ()  # the sheets and defined names that stay in the workbook
    former: Collection[str] = ()  # those of the report that this one replaces, to be used again

    def sheets(self, wanted: Sequence[str]) -> list[str]:
        """Among other sheets, each says which analysis it belongs to: PCA Model, PCA 2 Model."""

        def names(number: int) -> list[str]:
            owner = f"{self.analysis} " if number == 1 else f"{self.analysis} {number} "
            return [(owner + sheet)[:_LONGEST_SHEET_NAME] for sheet in wanted]

        return self._best(names) if self.taken else [name[:_LONGEST_SHEET_NAME] for name in wanted]

    def defined_names(self, wanted: Sequence[str]) -> list[str]:
        """All with the same number after them, if any needs one."""
        return self._best(lambda n: [name if n == 1 else f"{name}_{n}" for name in wanted])

    def _best(self, names: Callable[[int], list[str]]) -> list[str]:
        used, former = {name.casefold() for name in self.taken}, set(self.former)
        free = (each for each in map(names, count(1)) if used.isdisjoint(map(str.casefold, each)))
        tried = islice(free, _MOST_REPORTS if former else 1)
        return max(tried, key=lambda each: len(former.intersection(each)))
