"""A template's Settings sheet: writing it, and reading it back from a filled template."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from xlpls.analyses.index import OPTIONS
from xlpls.catalogue.results import Room
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.catalogue.source import Entry, Given
from xlpls.language import _
from xlpls.reading.cells import Cell, as_text
from xlpls.reading.errors import InputError
from xlpls.reading.files import WORKBOOKS
from xlpls.reading.workbook import read_sheet, sheet_heads

# Filled templates hold these keys in their first column, so they must stay as they are.
MARKER, FORMAT, SHEET = "xlpls template", "format", "sheet "
FORMAT_VERSION = 1
NAME_CELLS = ("name_1", "name_2", "name_3", "name_4")


@dataclass(frozen=True)
class Stored:
    """What a filled template says about itself."""

    template: str
    settings: dict[str, str]
    sheets: dict[str, str]  # each input's sheet

    @classmethod
    def read(cls, path: Path) -> Self | None:
        """None if the file is no template."""
        if path.suffix.lower() not in WORKBOOKS or not path.is_file():
            return None
        for name, head in sheet_heads(path, 8).items():
            if any(row[:1] == [MARKER] for row in head):
                rows = [row for row in read_sheet(path, name) if row[0] and len(row) > 1]
                return cls._of({as_text(row[0]): _typed(row[1]) for row in rows}, path)
        return None

    @classmethod
    def _of(cls, lines: dict[str, str], path: Path) -> Self:
        if lines.get(FORMAT) != str(FORMAT_VERSION):
            raise InputError(_("{path} was made by a later xlpls. Upgrade to read it.", path=path))
        known = {*NAME_CELLS, *OPTIONS}
        return cls(
            lines[MARKER],
            {key: value for key, value in lines.items() if key in known},
            {key.removeprefix(SHEET): name for key, name in lines.items() if key.startswith(SHEET)},
        )


def as_options(settings: Mapping[str, str]) -> dict[str, str]:
    """The settings as formulas take them, the cells for component names joined into one."""
    names = "|".join(settings[key] for key in NAME_CELLS if key in settings)
    options = {key: value for key, value in settings.items() if key not in NAME_CELLS}
    return options | {"names": f"{names}|"} if names else options


def settings_sheet(stored: Stored, room: Room | None, first_header: Cell) -> Sheet:
    """With a `room`, the workbook is live; without, it holds values only."""
    how = (
        _(
            "Clear the Data sheet and paste your own from cell A1, with a header row. Then set the "
            "yellow cells. Every table and chart follows, for up to {rows:,} rows and "
            "{variables:,} variables.",
            rows=room.rows,
            variables=room.variables,
        )
        if room
        else _(
            "This copy holds values only. After a change, recalculate it with: xlpls "
            "template --values --data FILE"
        )
    )
    about: list[list[Cell]] = [[_("Entry"), _("Value"), ""], [MARKER, stored.template, how]]
    lines: list[Sequence[Cell | Entry]] = [[_("Setting"), _("Value"), _("Meaning")]]
    for key, value in stored.settings.items():
        # A response that is the first column stays so when other data is pasted.
        follows = "INDEX(all_data,1,1)" if room and key == "y" and value == first_header else None
        choices = OPTIONS[key].choices if key in OPTIONS else ()
        lines.append([key, Entry(value, f"set_{key}", choices, follows), _meaning(key)])
    fixed: list[list[Cell]] = [[FORMAT, FORMAT_VERSION, ""]]
    fixed += [[SHEET + key, name, ""] for key, name in stored.sheets.items()]
    tables = [
        Shown(Given("tbl_template", about), _("How to use this workbook"), prose=True),
        Shown(Given("tbl_settings", lines), _("Settings"), prose=True),
        Shown(Given("tbl_format", [about[0], *fixed]), _("For xlpls: leave as it is"), prose=True),
    ]
    return Sheet(_("Settings"), [[table] for table in tables])


def _meaning(key: str) -> str:
    if key in NAME_CELLS:
        return _("Your name for component {number}, shown in tables and charts.", number=key[-1])
    return _(OPTIONS[key].help)


def _typed(cell: Cell) -> str:
    return str(cell).upper() if isinstance(cell, bool) else as_text(cell)
