"""What a sheet of settings holds, and reading that back.

In format 2 each line has its value in column B, and its key in the column that is headed by the
marker. Keys are the same in every language. Format 1 had templates only, with the keys in column A.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Self

from xlpls.analyses.index import OPTIONS
from xlpls.cells import Cell, Cells, as_text
from xlpls.errors import InputError
from xlpls.language import _
from xlpls.options.kinds import COLUMNS, ROWS, list_text
from xlpls.options.parsing import setting_text
from xlpls.reading.files.workbook import Workbook, is_workbook, opened

FORMAT_VERSION = 2
MARKER = f"[xlpls setup {FORMAT_VERSION}]"
HEAD_ROWS = 20  # the marker stands within these

# The keys of the lines that are no options. The first two are followed by a name.
INPUT, ROLE, RECORD = "input ", "role ", "record"
FEWEST_NAME_CELLS = 4

_ANY_MARKER = re.compile(r"\[xlpls setup (\d{1,9})\]", re.IGNORECASE)
_FORMAT_1_MARKER = "xlpls template"


class RoleLine(NamedTuple):
    columns: str  # a header, or first:last
    was: str  # the option of the role that they were read in
    word: str  # the role that the sheet now gives them


@dataclass(frozen=True)
class Stored:
    """What a report or a filled template says about itself."""

    settings: dict[str, str]  # by the names of their cells, without set_
    inputs: dict[str, str]  # where each one is
    record: dict[str, Any]  # for xlpls alone. It names the "report" or the "template"
    roles: list[RoleLine] = field(default_factory=list)

    @property
    def template(self) -> str:
        return str(self.record.get("template", ""))

    @classmethod
    def of(cls, cells: Cells) -> Self:
        """From a sheet that `is_setup`."""
        found = _marker(cells)
        if found and found[0] > FORMAT_VERSION:
            raise _later()
        lines = [(key, row) for key, row in _keyed_lines(cells) if key]
        at = _column_of_values(lines)
        values = {key: _typed(row[at]) for key, row in lines}
        values[RECORD] = "".join(_typed(row[at]) for key, row in lines if key == RECORD)
        if not found:
            values = _from_format_1(values)
        return cls(
            {
                key: OPTIONS[key].in_english(value) if key in OPTIONS else value
                for key, value in values.items()
                if key in OPTIONS or is_name_cell(key)
            },
            {key.removeprefix(INPUT): v for key, v in values.items() if key.startswith(INPUT)},
            _record(values[RECORD]),
            [
                RoleLine(as_text(row[at - 1]), key.removeprefix(ROLE), as_text(row[at]))
                for key, row in lines
                if key.startswith(ROLE)
            ],
        )


def is_setup(head: Cells) -> bool:
    """Whether a sheet that starts with these rows is a sheet of settings."""
    return bool(_marker(head)) or any(row[0] == _FORMAT_1_MARKER for row in head if row)


def stored_in(path: Path) -> Iterator[tuple[str, Stored]]:
    """Each of a file's sheets of settings, with its name."""
    if not (path.is_file() and is_workbook(path)):
        return
    with opened(path) as book:
        for name in book.names:
            if book.outline(name).is_too_large:
                continue
            if is_setup(book.loaded(name).to_python(nrows=HEAD_ROWS)):
                yield name, Stored.of(_computed_cells(book, name))


def stored_template(path: Path) -> Stored | None:
    return next((stored for _name, stored in stored_in(path) if stored.template), None)


def is_name_cell(key: str) -> bool:
    return bool(re.fullmatch(r"name_\d+", key))


def as_cells(options: Mapping[str, object], headers: Sequence[str] = ()) -> dict[str, str]:
    """The settings as the sheet holds them, with a cell for each component's name."""
    cells = {}
    for key, given in options.items():
        value = setting_text(given)
        if OPTIONS[key].kind in (COLUMNS, ROWS) and isinstance(given, list | tuple):
            value = list_text([setting_text(name) for name in given], headers)
        if key != "names":
            cells[key] = value
            continue
        names = re.split(r"\|" if "|" in value else "[,，、]", value.rstrip("|"))
        names += [""] * (FEWEST_NAME_CELLS - len(names))
        cells |= {f"name_{number}": name.strip() for number, name in enumerate(names, 1)}
    return cells


def as_options(cells: Mapping[str, str]) -> dict[str, str]:
    """The settings as formulas take them, the cells for components' names joined into one."""
    names = "".join(f"{value}|" for key, value in cells.items() if is_name_cell(key))
    options = {key: value for key, value in cells.items() if not is_name_cell(key)}
    return options | {"names": names} if names else options


def changed_options(cells: Mapping[str, str]) -> dict[str, object]:
    """Only those that are not at their defaults."""
    return {name: value for name, value in as_options(cells).items() if is_changed(name, value)}


def is_changed(key: str, value: str) -> bool:
    default = "" if is_name_cell(key) else OPTIONS[key].default_text
    return value.strip("|").casefold() not in ("", default.casefold())


def _computed_cells(book: Workbook, sheet: str) -> Cells:
    """The sheet's cells. A formula with no saved value would pass for a setting left empty."""
    cells, uncomputed = book.cells(sheet), book.outline(sheet).uncomputed
    lines = _keyed_lines(cells)
    column = _column_of_values(lines) + 1
    read = {number for number, (key, _row) in enumerate(lines, 1) if _is_read(key)}
    for place in uncomputed:
        if place.column == column and place.row in read:
            raise InputError(
                _(
                    "On the sheet {sheet}, {cell} holds a formula that was saved without its "
                    "value. Type the value there, or open {path} in Excel or Calc and save it.",
                    sheet=sheet,
                    cell=place,
                    path=book.path,
                )
            )
    return cells


def _is_read(key: str) -> bool:
    return key in OPTIONS or is_name_cell(key) or key.startswith((INPUT, ROLE))


def _keyed_lines(cells: Cells) -> list[tuple[str, Sequence[Cell]]]:
    """Each row with its key, which is empty for headings."""
    _version, column = _marker(cells) or (1, 0)
    return [(as_text(row[column]) if len(row) > max(column, 1) else "", row) for row in cells]


def _marker(cells: Cells) -> tuple[int, int] | None:
    """The format's version, and the column of keys."""
    for row in cells[:HEAD_ROWS]:
        for column, cell in enumerate(row):
            if isinstance(cell, str) and (match := _ANY_MARKER.search(cell)):
                return int(match[1]), column
    return None


def _column_of_values(lines: Sequence[tuple[str, Sequence[Cell]]]) -> int:
    """It is the record's, wherever a user has inserted columns."""
    record = next((row for key, row in lines if key == RECORD), ())
    return next((j for j, cell in enumerate(record) if as_text(cell).startswith("{")), 1)


def _from_format_1(values: Mapping[str, str]) -> dict[str, str]:
    if values.get("format") != "1":
        raise _later()
    renamed = {re.sub("^sheet ", INPUT, key): value for key, value in values.items()}
    return renamed | {RECORD: json.dumps({"template": values[_FORMAT_1_MARKER]})}


def _record(text: str) -> dict[str, Any]:
    try:
        return dict(json.loads(text))
    except (ValueError, TypeError):
        raise InputError(
            _(
                "The line under “{title}” has been changed or deleted, so these settings cannot "
                "be read. Undo that, or start the analysis afresh.",
                title=_("For xlpls: leave as it is"),
            )
        ) from None


def _later() -> InputError:
    return InputError(_("This workbook was made by a later xlpls. Upgrade to read it."))


def _typed(cell: Cell) -> str:
    return setting_text(cell).strip()
