"""Points formulas at a new report, where they referred to the one that it replaces.

A table may move to another sheet and gain or lose rows and columns. So a reference follows its
table by the table's defined name, and its cells by their row's label and their column's header.
"""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeAlias

from xlpls.cells import Cell, Cells, as_number, as_text
from xlpls.reading.files.outline import column_letters, column_number
from xlpls.reading.limits import MOST_COLUMNS, MOST_ROWS
from xlpls.workbooks.layout.page import quoted
from xlpls.workbooks.setup.places import unquoted

TITLE_ROWS = 3  # at the top of every report sheet, above its tables

# A label, and how many like it come before. Findings can share a topic, and samples a name.
Key: TypeAlias = tuple[str, int]

_CELL, _COLUMN, _ROW = r"\$?[A-Z]{1,3}\$?\d+", r"\$?[A-Z]{1,3}", r"\$?\d+"
_CORNER = re.compile(r"(?:(\$?)([A-Z]+))?(?:(\$?)(\d+))?")


class Span(NamedTuple):
    """Rows or columns, counted from 1."""

    first: int
    last: int

    def overlap(self, other: "Span") -> "Span | None":
        first, last = max(self.first, other.first), min(self.last, other.last)
        return Span(first, last) if first <= last else None


class Block(NamedTuple):
    sheet: str
    rows: Span
    columns: Span

    @classmethod
    def at(cls, sheet: str, address: str) -> "Block":
        """From B2, $B$2:D9, B:D or 2:9."""
        letters, digits = re.findall("[A-Z]+", address), re.findall(r"\d+", address)
        rows = sorted(map(int, digits)) or [1, MOST_ROWS]
        columns = sorted(map(column_number, letters)) or [1, MOST_COLUMNS]
        return cls(sheet, Span(rows[0], rows[-1]), Span(columns[0], columns[-1]))

    def overlap(self, other: "Block") -> "Block | None":
        rows, columns = self.rows.overlap(other.rows), self.columns.overlap(other.columns)
        return (
            Block(self.sheet, rows, columns)
            if self.sheet == other.sheet and rows and columns
            else None
        )


@dataclass(frozen=True)
class NamedTable:
    block: Block
    sheet_cells: Cells

    @cached_property
    def labels(self) -> dict[Key, int]:
        """Each row's number, by its first cell."""
        rows, column = self.block.rows, self.block.columns.first
        return _keyed({r: self._cell(r, column) for r in range(rows.first, rows.last + 1)})

    @cached_property
    def headers(self) -> dict[Key, int]:
        """Each column's number, by its first cell."""
        row, columns = self.block.rows.first, self.block.columns
        return _keyed({c: self._cell(row, c) for c in range(columns.first, columns.last + 1)})

    def _cell(self, row: int, column: int) -> Cell:
        cells = self.sheet_cells[row - 1] if row <= len(self.sheet_cells) else ()
        return cells[column - 1] if column <= len(cells) else None


@dataclass(frozen=True)
class Axis:
    """Where a table's rows, or its columns, have gone."""

    moves: Mapping[int, int | None]  # by the old number, in order. None if it is gone
    new: Span

    @classmethod
    def between(
        cls, old: Mapping[Key, int], new: Mapping[Key, int], names: Collection[str]
    ) -> "Axis":
        """A label that gives way to a new one in its place was reworded, as a component's can be.

        That doesn't hold for the `names` in the user's data, nor for numbers such as wavelengths.
        """

        def is_ours(key: Key) -> bool:
            return key[0] not in names and as_number(key[0]) is None

        (corner, *old_keys), (_corner, *new_keys) = old, new
        reworded = {
            before: new[after]
            for before, after in zip(old_keys, new_keys, strict=False)
            if before not in new and after not in old and is_ours(before) and is_ours(after)
        }
        span = Span(min(new.values()), max(new.values()))
        moves = {old[key]: new.get(key) or reworded.get(key) for key in old_keys}
        return cls({old[corner]: span.first, **moves}, span)

    def follow(self, span: Span, grows: bool) -> Span | None:
        """As in any spreadsheet, a range shrinks when part of it goes.

        With `grows`, one that held all the values holds all the new ones.
        """
        start = next(iter(self.moves))
        shift = self.new.first - start
        is_whole = span.first <= start + 1 < span.last == start + len(self.moves) - 1
        if grows and is_whole and span.first + shift <= self.new.last:
            return Span(span.first + shift, self.new.last)
        kept = [to for number in range(span.first, span.last + 1) if (to := self.moves[number])]
        if kept != sorted(kept):  # a ranking has changed, so these were wanted for their places
            return Span(span.first + shift, span.last + shift).overlap(self.new)
        return Span(kept[0], kept[-1]) if kept else None


@dataclass(frozen=True)
class Move:
    """A table of the earlier report, and the one of its name in the new report."""

    old: NamedTable
    new: NamedTable | None
    names_in_data: Collection[str]

    def follow(self, block: Block) -> Block | None:
        """Where some cells of the old table are now."""
        if not self.new:
            return None
        by_row, by_column = self._axes
        rows = by_row.follow(block.rows, grows=True)
        columns = by_column.follow(block.columns, grows=False)
        return Block(self.new.block.sheet, rows, columns) if rows and columns else None

    @cached_property
    def _axes(self) -> tuple[Axis, Axis]:
        assert self.new
        return (
            Axis.between(self.old.labels, self.new.labels, self.names_in_data),
            Axis.between(self.old.headers, self.new.headers, self.names_in_data),
        )


@dataclass
class Redirection:
    """Rewrites formulas, as Excel spells them or as Calc does."""

    moves: Sequence[Move]
    set_aside: Mapping[str, str]  # each old sheet's name until it is deleted
    heirs: Mapping[str, str]  # the new sheet whose title stands for an old one's
    renamed: Mapping[str, str | None]  # the defined names that change, with None for those that go
    _lost: bool = field(default=False, init=False)

    def rewrite(self, formula: str) -> tuple[str, bool]:
        """The formula, and whether it refers to something that the new report lacks."""
        self._lost = False
        return self._token.sub(self._rewritten, formula), self._lost

    @cached_property
    def _token(self) -> re.Pattern[str]:
        sheet = "|".join(f"'{name}'|{name}" for name in map(re.escape, self.set_aside))
        colon = rf":(?:\$?(?:{sheet})[!.])?"
        address = f"{_CELL}(?:{colon}{_CELL})?|{_COLUMN}{colon}{_COLUMN}|{_ROW}{colon}{_ROW}"
        # What follows ] or # is in another workbook. Text and other sheets' names are passed over.
        return re.compile(
            rf"(?<![\]#$])(?P<fixed>\$?)(?P<sheet>{sheet})(?P<mark>[!.])(?P<address>{address})(?!\w)"
            r"""|"[^"]*"|'[^']*'|[\w.]+"""
        )

    def _rewritten(self, match: re.Match[str]) -> str:
        if not match["sheet"]:
            name = self.renamed.get(match[0], match[0])
            self._lost |= name is None
            return name or match[0]
        sheet = unquoted(match["sheet"])
        corners = [part.rpartition(match["mark"])[2] for part in match["address"].split(":")]
        if new := self._follow(Block.at(sheet, ":".join(corners))):
            sheet, corners = new.sheet, list(map(_spelled, corners, new.rows, new.columns))
        else:
            sheet, self._lost = self.set_aside[sheet], True
        return f"{match['fixed']}{quoted(sheet)}{match['mark']}{':'.join(corners)}"

    def _follow(self, block: Block) -> Block | None:
        parts = [(move, part) for move in self.moves if (part := move.old.block.overlap(block))]
        if not parts:
            heir = self.heirs.get(block.sheet)
            return block._replace(sheet=heir) if heir and block.rows.last <= TITLE_ROWS else None
        # A setting's cell has a name of its own, within a table that may be arranged anew.
        if within := [move for move, part in parts if part == block]:
            within.sort(key=lambda move: len(move.old.labels) * len(move.old.headers))
            return next(filter(None, (move.follow(block) for move in within)), None)
        now = [new for move, part in parts if (new := move.follow(part))]
        if len({each.sheet for each in now}) != 1:
            return None
        was = [part for _move, part in parts]
        return Block(
            now[0].sheet,
            _around(block.rows, [b.rows for b in was], [b.rows for b in now], MOST_ROWS),
            _around(
                block.columns, [b.columns for b in was], [b.columns for b in now], MOST_COLUMNS
            ),
        )


def _around(span: Span, old: Sequence[Span], new: Sequence[Span], limit: int) -> Span:
    """A range such as B6:B1000 reaches as far beyond the new tables as it did beyond the old."""
    if span == (1, limit):
        return span
    before, beyond = min(old).first - span.first, span.last - max(each.last for each in old)
    return Span(max(min(new).first - before, 1), min(max(e.last for e in new) + beyond, limit))


def _spelled(corner: str, row: int, column: int) -> str:
    """The corner's new address, with its dollar signs, and still a whole column if it was one."""
    parts = _CORNER.fullmatch(corner)
    assert parts
    letters = f"{parts[1]}{column_letters(column)}" if parts[2] else ""
    return letters + (f"{parts[3]}{row}" if parts[4] else "")


def _keyed(cells: Mapping[int, Cell]) -> dict[Key, int]:
    seen, keyed = Counter[str](), {}
    for number, cell in cells.items():
        text = as_text(cell)
        keyed[text, seen[text]] = number
        seen[text] += 1
    return keyed
