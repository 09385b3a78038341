"""The cells that a macro analyses: those selected, or those of an earlier report."""

from collections.abc import Sequence
from typing import NamedTuple

from xlpls.cells import Cells
from xlpls.errors import InputError
from xlpls.hosts.dialogue import Steps, answer
from xlpls.language import _
from xlpls.reading.files.loading import area_of
from xlpls.reading.files.outline import column_letters
from xlpls.workbooks.setup.places import Place


class Area(NamedTuple):
    top: int  # counted from 1
    left: int
    cells: Cells

    @property
    def bottom(self) -> int:
        return self.top + len(self.cells) - 1

    @property
    def right(self) -> int:
        return self.left + len(self.cells[0]) - 1

    @property
    def address(self) -> str:
        return f"{column_letters(self.left)}{self.top}:{column_letters(self.right)}{self.bottom}"


def selected() -> Steps[tuple[Place, Cells]]:
    reply = yield ["selection"]
    areas = [Area(int(top), int(left), cells) for top, left, cells in reply or ()]
    _check_rows(areas)
    if not areas or len(areas[0].cells) < 2:
        raise InputError(
            _("Select your data with its header row, or one cell in it, and try again.")
        )
    sheet = yield ["active"]
    return place_of(sheet, areas), (yield from joined_areas(sheet, areas))


def areas_at(place: Place, sheet: Cells) -> list[Area]:
    """The place's areas, cut from the cells of its sheet."""
    areas = []
    for rows, columns in map(area_of, place.areas):
        cells = [
            row[columns.start - 1 : columns.stop - 1]
            for row in sheet[rows.start - 1 : rows.stop - 1]
        ]
        if not (cells and cells[0]):
            raise InputError(_("{source} holds no data.", source=place))
        areas.append(Area(rows.start, columns.start, cells))
    _check_rows(areas)
    return areas or [Area(1, 1, sheet)]


def rows_below(areas: Sequence[Area], sheet: Cells) -> int:
    """How many rows go on below the areas, up to the first that is empty in their columns."""
    count = 0
    for row in sheet[areas[0].bottom :]:
        if all(cell in (None, "") for area in areas for cell in row[area.left - 1 : area.right]):
            break
        count += 1
    return count


def lengthened(area: Area, count: int, sheet: Cells) -> Area:
    rows = sheet[area.top - 1 : area.bottom + count]
    return area._replace(cells=[row[area.left - 1 : area.right] for row in rows])


def place_of(sheet: str, areas: Sequence[Area]) -> Place:
    return Place(sheet, tuple(area.address for area in areas))


def joined_areas(sheet: str, areas: Sequence[Area]) -> Steps[Cells]:
    """The areas side by side, less the hidden rows if the user wants that."""
    height = len(areas[0].cells)
    rows = [[cell for area in areas for cell in area.cells[row]] for row in range(height)]
    hidden = yield ["hidden", sheet, str(areas[0].top), str(height)]
    if any(hidden):
        question = _(
            "Rows that are filtered out or hidden: {hidden} of {rows}. Use only the visible rows?",
            hidden=sum(hidden),
            rows=height,
        )
        if (yield from answer("confirm", question)):
            return [row for row, is_hidden in zip(rows, hidden, strict=True) if not is_hidden]
    return rows


def _check_rows(areas: Sequence[Area]) -> None:
    if len({(area.top, area.bottom) for area in areas}) > 1:
        raise InputError(
            _("The selected areas cover different rows. Select the same rows in each.")
        )
