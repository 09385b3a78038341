"""The open workbook's sheets and defined names, and which of them belong to a report."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from xlpls.cells import folded
from xlpls.errors import InputError
from xlpls.hosts.dialogue import Steps
from xlpls.language import _
from xlpls.reading.columns.names import listed
from xlpls.workbooks.setup.markers import is_of_run, is_sheet_marker, sheet_marker
from xlpls.workbooks.setup.places import Place, unquoted

# As Excel and as Calc spell it: ='My data'!$A$1:$E$9 and $'My data'.$A$1:$E$9.
_REFERENCE = re.compile(
    r"=?\$?('(?:[^']|'')+'|[^'!.#]+|[^'!#]+(?=!))[!.]([$A-Z0-9]+(?::[$A-Z0-9]+)?)"
)


@dataclass(frozen=True)
class Contents:
    sheets: list[str]
    targets: dict[str, Place | None]  # of each defined name. One whose cells are gone has none

    @classmethod
    def read(cls) -> Steps[Self]:
        return cls.of((yield ["names"]))

    @classmethod
    def of(cls, names: Sequence[tuple[str, str]]) -> Self:
        sheets = [name for name, reference in names if not reference]
        return cls(sheets, {name: _target(text, sheets) for name, text in names if text})

    def named(self, sheet: str) -> str:
        """The sheet that the user means, in whatever letter case."""
        for name in (sheet, *self.sheets):
            if name in self.sheets and folded(name) == folded(sheet):
                return name
        raise InputError(
            _(
                "There is no sheet “{sheet}”. The sheets are: {names}.",
                sheet=sheet,
                names=listed(self.users_sheets, 12),
            )
        )

    @property
    def users_sheets(self) -> list[str]:
        ours = {at.sheet for name, at in self.targets.items() if at and is_sheet_marker(name)}
        return [sheet for sheet in self.sheets if sheet not in ours]

    def sheets_of(self, run: int) -> list[str]:
        """Those that were written for a report, whatever they are called now."""
        markers = (name for name in self.targets if is_of_run(name, run) and is_sheet_marker(name))
        marked = {at.sheet for name in markers if (at := self.targets[name])}
        return [sheet for sheet in self.sheets if sheet in marked]

    def replaceable(self, run: int) -> list[str]:
        """A report's sheets under their own names. To rename one is to keep it.

        Cutting and pasting can carry a marker to a user's sheet, but that has another name.
        """
        markers = ((sheet, self.targets.get(sheet_marker(run, sheet))) for sheet in self.sheets)
        return [sheet for sheet, at in markers if at and at.sheet == sheet]

    def names_of(self, run: int) -> list[str]:
        """A report's markers, and the names of its tables and settings."""
        sheets = self.sheets_of(run)
        return [
            name
            for name, at in self.targets.items()
            if is_of_run(name, run) or (at and at.sheet in sheets and is_table_name(name))
        ]


def is_table_name(name: str) -> bool:
    """Whether it is named as a report's tables and settings are."""
    return name.startswith(("tbl_", "set_"))


def _target(reference: str, sheets: list[str]) -> Place | None:
    match = _REFERENCE.fullmatch(reference)
    if not match or unquoted(match[1]) not in sheets:
        return None
    cells = match[2].replace("$", "")
    return Place(unquoted(match[1]), (cells if ":" in cells else f"{cells}:{cells}",))
