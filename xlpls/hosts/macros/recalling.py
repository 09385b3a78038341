"""Finds the active report or filled template, and gathers what its sheet of settings asks for."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from itertools import dropwhile

from xlpls.catalogue.report import Report
from xlpls.cells import Cells
from xlpls.errors import InputError
from xlpls.hosts.dialogue import Steps, answer, picked
from xlpls.hosts.macros.areas import areas_at, joined_areas, lengthened, place_of, rows_below
from xlpls.hosts.macros.contents import Contents
from xlpls.language import _
from xlpls.reading.frame import Range
from xlpls.workbooks.setup.job import Job, Origin, report_of
from xlpls.workbooks.setup.markers import input_marker
from xlpls.workbooks.setup.places import Place
from xlpls.workbooks.setup.stored import HEAD_ROWS, Stored, is_setup


@dataclass(frozen=True)
class Setup:
    """A sheet of settings in the open workbook."""

    sheet: str
    stored: Stored
    contents: Contents
    heads: Mapping[str, Cells]  # the first rows of each of the workbook's sheets

    @property
    def run(self) -> int | None:
        """The number of its report. A copy of the sheet has none, and nor has a template."""
        run = self.stored.record.get("run")
        return run if run and self.sheet in self.contents.sheets_of(run) else None

    @property
    def own_sheets(self) -> list[str]:
        return self.contents.sheets_of(self.run) if self.run else [self.sheet]

    def form(self, is_form: Callable[[Cells], bool]) -> str | None:
        """Its report's Codebook, say. A copy of the sheet takes the first that comes after it."""
        order = [*dropwhile(self.sheet.__ne__, self.heads), *self.heads]
        own = self.own_sheets if self.run else order
        return next((sheet for sheet in own if is_form(self.heads[sheet])), None)

    def place(self, key: str) -> Place:
        """Where an input is now: where the user says, or else where its cells have moved to."""
        text, targets = self.stored.inputs[key], self.contents.targets
        if self.stored.template:
            whole = targets.get(f"all_{key}")
            return Place(whole.sheet if whole else text)
        place = Place.read(text)
        if not self.run or text != self.stored.record.get("places", {}).get(key):
            return place
        numbers = range(1, max(len(place.areas), 1) + 1)
        moved = [at for n in numbers if (at := targets.get(input_marker(self.run, key, n)))]
        if len(moved) < len(numbers):
            return place
        return Place(moved[0].sheet, tuple(at.areas[0] for at in moved) if place.areas else ())


def active_job(reports: Collection[Report]) -> Steps[Job | None]:
    """The data and settings of the active report or filled template, if it is one of these."""
    setup = yield from active_setup(reports)
    return (yield from gathered(setup))[0] if setup else None


def setup_shown(report: Report) -> Steps[Setup | None]:
    """That of the active sheet, if it is a sheet of settings or a form of such a report."""
    setups, active = (yield from _setups()), (yield ["active"])
    for setup in (each for each in setups if report_of(each.stored) == report):
        if active in (setup.sheet, *map(setup.form, report.forms.values())):
            return setup
    return None


def template_job(reports: Collection[Report]) -> Steps[Job | None]:
    """The data and settings of the open workbook, if it is a template of one of these."""
    for setup in (yield from _setups()):
        if setup.stored.template and report_of(setup.stored) in reports:
            return (yield from gathered(setup))[0]
    return None


def active_setup(reports: Collection[Report]) -> Steps[Setup | None]:
    """That of the active sheet's report, or of a report on the active sheet. In doubt, it asks."""
    workbook, *_folders = yield ["folders"]
    if not workbook:  # Excel shows its ribbon even with none open
        return None
    setups = [each for each in (yield from _setups()) if report_of(each.stored) in reports]
    active = yield ["active"]
    near = [each for each in setups if active in each.own_sheets] or [
        each for each in setups if each.stored.template or each.place("data").sheet == active
    ]
    if len(near) == 1:
        return near[0]
    offered = near or setups
    if len(offered) > 1:
        names = [each.sheet for each in offered]
        return (yield from picked(_("Choose the sheet whose settings to use."), names, offered))
    for only in offered:
        question = _("Use the settings on the sheet “{sheet}”?", sheet=only.sheet)
        if (yield from answer("confirm", question)):
            return only
    return None


def gathered(setup: Setup) -> Steps[tuple[Job, Origin]]:
    stored, inputs, places = setup.stored, dict[str, Range](), dict[str, Place]()
    declined = stored.record.get("rows_below", 0)
    for key in stored.inputs:
        if key != "data" and not stored.inputs[key]:
            continue
        place = _in_workbook(setup, key, places.get("data"))
        sheet = yield ["sheet", place.sheet]
        if key != "data" and stored.template and not _holds_anything(sheet):
            continue
        areas = areas_at(place, sheet)
        below = rows_below(areas, sheet)
        if below and not (key == "data" and below == declined) and (yield from _adds(below, place)):
            areas, below = [lengthened(area, below, sheet) for area in areas], 0
        declined = below if key == "data" else declined
        places[key] = place_of(place.sheet, areas) if place.areas else place
        # A template's formulas read hidden rows like the others.
        cells = sheet if stored.template else (yield from joined_areas(place.sheet, areas))
        inputs[key] = Range(cells)
    for key, is_form in {} if stored.template else report_of(stored).forms.items():
        if form := setup.form(is_form):
            inputs[key] = Range((yield ["sheet", form]))
    return Job.of(stored, inputs), Origin(places, {"rows_below": declined})


def _setups() -> Steps[list[Setup]]:
    heads = dict((yield ["sheets", str(HEAD_ROWS)]))
    contents = yield from Contents.read()
    setups = []
    for name in (name for name, head in heads.items() if is_setup(head)):
        setups.append(Setup(name, Stored.of((yield ["sheet", name])), contents, heads))
    return setups


def _in_workbook(setup: Setup, key: str, data: Place | None) -> Place:
    place = setup.place(key)
    if place.file:
        raise InputError(
            _(
                "This report was made from the file {file}. Copy that table to a new sheet of "
                "this workbook, and type the sheet's name in the place of “{text}” on the sheet "
                "{sheet}. Or save this workbook, and give it to the command as --setup.",
                file=place.file,
                text=setup.stored.inputs[key],
                sheet=setup.sheet,
            )
        )
    if not (place.sheet or data):
        raise InputError(
            _(
                "On the sheet {sheet}, say where the data is: a sheet's name, or a range such as "
                "Sheet1!A1:F50.",
                sheet=setup.sheet,
            )
        )
    sheet = place.sheet or (data.sheet if data else "")
    return replace(place, sheet=setup.contents.named(sheet))


def _adds(count: int, place: Place) -> Steps[bool]:
    question = _("Rows that now follow {place}: {count:,}. Include them?", place=place, count=count)
    return bool((yield from answer("confirm", question)))


def _holds_anything(cells: Cells) -> bool:
    return any(cell not in (None, "") for row in cells for cell in row)
