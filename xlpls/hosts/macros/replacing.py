"""Puts a new report in the place of an earlier one, which stays until all else is done."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count
from pathlib import Path
from typing import Self
from xml.sax.saxutils import unescape

from xlpls.cells import Cells, folded
from xlpls.errors import InputError
from xlpls.hosts.dialogue import Steps, answer
from xlpls.hosts.macros.contents import Contents, is_table_name
from xlpls.hosts.macros.references import Block, Move, NamedTable, Redirection
from xlpls.hosts.packaging import unzipped, zipped
from xlpls.language import _
from xlpls.reading.columns.names import listed
from xlpls.reading.files.workbook import read_sheet

_LONGEST_SHEET_NAME = 31
_MOST_LISTED = 8  # formulas in a question
_WORKBOOK_PART = "xl/workbook.xml"
_DEFINED_NAME = re.compile(r'<definedName name="(\w+)"[^>]*>([^<]*)</definedName>')


class KeepBothError(Exception):
    """The user would rather keep the earlier report than lose what a formula refers to."""


@dataclass(frozen=True)
class Earlier:
    """The report that is to be replaced."""

    sheets: Sequence[str] = ()
    names: Sequence[str] = ()


@dataclass(frozen=True)
class ReportFile:
    """A report that has just been written."""

    path: Path
    contents: Contents

    @classmethod
    def without_names(cls, path: Path, unwanted: Collection[str]) -> Self:
        """Read its sheets and names, and take out of the file the names that a host would find
        in use: Excel would confine each to its sheet, and Calc would keep the old one."""
        parts = unzipped(path.read_bytes())
        xml = parts[_WORKBOOK_PART].decode()
        sheets = [(unescape(name), "") for name in re.findall('<sheet name="([^"]*)"', xml)]
        names = [(name, unescape(text)) for name, text in _DEFINED_NAME.findall(xml)]
        xml = _DEFINED_NAME.sub(lambda match: "" if match[1] in unwanted else match[0], xml)
        path.write_bytes(
            zipped(
                parts | {_WORKBOOK_PART: xml.replace("<definedNames></definedNames>", "").encode()}
            )
        )
        return cls(path, Contents.of(sheets + names))


def insert_report(path: Path, contents: Contents) -> Steps[None]:
    _check((yield ["insert", str(path), contents.sheets[-1]]))


def replace_report(path: Path, contents: Contents, earlier: Earlier, data: Cells) -> Steps[None]:
    """Formulas, names and charts that read the earlier report go on to read the new one."""
    new = ReportFile.without_names(path, earlier.names)
    aside = _spare_names(earlier.sheets, [*contents.sheets, *new.contents.sheets])
    formulas = yield from _redirected_formulas(contents, earlier, aside, new, data)
    yield from _insert_beside(path, aside)
    for name in earlier.names:
        if place := new.contents.targets.get(name):
            yield ["define", name, place.sheet, place.areas[0]]
    if problem := any(formulas) and (yield ["set_formulas", *formulas]):
        raise InputError(
            _(
                "The new report is added, but a formula still refers to the earlier one, perhaps "
                "because its sheet is protected. So these sheets were kept: {sheets}. ({problem})",
                sheets=listed(list(aside.values()), _MOST_LISTED),
                problem=problem,
            )
        )
    yield ["delete_names", *(name for name in earlier.names if name not in new.contents.targets)]
    _check((yield ["delete_sheets", *aside.values()]))


def _insert_beside(path: Path, aside: Mapping[str, str]) -> Steps[None]:
    """The old sheets make way under other names, and get their own back if anything fails."""
    renamed = []
    try:
        for sheet, spare in aside.items():
            _check((yield ["rename_sheet", sheet, spare]))
            renamed.append(sheet)
        _check((yield ["insert", str(path), aside[renamed[-1]]]))
    except InputError:
        for sheet in renamed:
            yield ["rename_sheet", aside[sheet], sheet]
        raise


def _redirected_formulas(
    contents: Contents, earlier: Earlier, aside: Mapping[str, str], new: ReportFile, data: Cells
) -> Steps[list[str]]:
    """The texts for `set_formulas`. Nothing has changed yet, so the user may still draw back."""
    heirs = _heirs(list(filter(is_table_name, earlier.names)), new.contents.targets)
    renamed = {old: name for old, name in heirs.items() if name != old}
    found = (yield ["formulas", *aside, *renamed]) or ()
    # A sheet's own names, such as its print area, go with it.
    own = [
        where in earlier.names or where.rpartition("!")[0].strip("'") in aside
        for where, _text in found
    ]
    if all(own):
        return []
    users = [text for (_where, text), is_own in zip(found, own, strict=True) if not is_own]
    cells = {}
    for sheet in aside:
        if any(sheet in text for text in users):
            cells[sheet] = yield ["sheet", sheet]
    moves = _moves(contents, cells, heirs, new, data)
    titles = {move.old.block.sheet: move.new.block.sheet for move in moves if move.new}
    titles |= {sheet: sheet for sheet in new.contents.sheets}
    redirection = Redirection(moves, aside, titles, renamed)
    texts, lost = [], []
    for (where, text), is_own in zip(found, own, strict=True):
        rewritten, is_lost = ("", False) if is_own else redirection.rewrite(text)
        texts.append(rewritten)
        lost += [where] * is_lost
    if lost:
        yield from _confirm_loss(list(dict.fromkeys(lost)))
    return texts


def _moves(
    contents: Contents,
    cells: Mapping[str, Cells],
    heirs: Mapping[str, str | None],
    new: ReportFile,
    data: Cells,
) -> list[Move]:
    """For each table on the old sheets whose `cells` are given."""
    new_cells = cache(lambda sheet: read_sheet(new.path, sheet))
    names_in_data = {cell.strip() for row in data for cell in row if isinstance(cell, str)}
    moves = []
    for name, heir in heirs.items():
        was, now = contents.targets[name], new.contents.targets.get(heir or "")
        if was and was.sheet in cells:
            old = NamedTable(Block.at(was.sheet, was.areas[0]), cells[was.sheet])
            table = (
                NamedTable(Block.at(now.sheet, now.areas[0]), new_cells(now.sheet)) if now else None
            )
            moves.append(Move(old, table, names_in_data))
    return moves


def _confirm_loss(places: list[str]) -> Steps[None]:
    question = _(
        "These refer to cells that the new report does not have: {places}. Replace the earlier "
        "report all the same? Yes makes them errors. No keeps it, and adds the new report too.",
        places=listed(places, _MOST_LISTED),
    )
    if not (yield from answer("confirm", question)):
        raise KeepBothError


def _heirs(old: Sequence[str], new: Collection[str]) -> dict[str, str | None]:
    """The new name of each old table, if it has one. A report's number may differ between them."""
    new = list(filter(is_table_name, new))
    was, now = _suffix(old), _suffix(new)
    wanted = {name: name.removesuffix(was) + now for name in old}
    return {name: heir if heir in new else None for name, heir in wanted.items()}


def _suffix(names: Collection[str]) -> str:
    """The number that a report's names end in, as _2, or "" for a first report's."""
    endings = ["".join(re.findall(r"_\d+$", name)) for name in names]
    return max(set(endings), key=endings.count, default="")


def _spare_names(sheets: Sequence[str], taken: Collection[str]) -> dict[str, str]:
    """Unique by their numbers, however they are cut."""
    used = {folded(name).partition(" ")[0] for name in taken}
    prefixes = (f"old{number}" for number in count(1) if f"old{number}" not in used)
    return {sheet: f"{next(prefixes)} {sheet}"[:_LONGEST_SHEET_NAME] for sheet in sheets}


def _check(problem: str | None) -> None:
    if problem:
        raise InputError(
            _(
                "The report could not be added. Check that the workbook is not protected or "
                "read-only. ({problem})",
                problem=problem,
            )
        )
