"""The layout of a sheet of settings. Its lines follow from the options' declarations."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeAlias

from xlpls.analyses.common.setup import CELL_LETTERS, MOST_HEADERS
from xlpls.analyses.index import CATALOGUE, OPTIONS
from xlpls.catalogue.formula import FAMILIES
from xlpls.catalogue.report import Report
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.catalogue.source import Call, Computed, Given, InputCell, cells_of
from xlpls.cells import Cell, as_text
from xlpls.errors import InputError
from xlpls.language import N_, _, current_language
from xlpls.options.declaring import Option, Section
from xlpls.reading.columns.role_names import ColumnRole
from xlpls.reading.dataset import Dataset
from xlpls.workbooks.setup.main_settings import main_settings
from xlpls.workbooks.setup.roles import roles_of
from xlpls.workbooks.setup.stored import INPUT, MARKER, RECORD, ROLE, Stored, is_name_cell

Line: TypeAlias = Sequence[Cell | Computed | InputCell]

HEADERS = "tbl_setup_headers"
DEFAULT_RESPONSE = "default_y"  # the name of the cell that holds a template's

_LOOKS = ((30, "setting"), (24, "prose"), (23, "chosen"), (58, "prose"), (16, "key"))
_KEY_LOOKS = [(width, "key") for width, _look in _LOOKS]
_COLUMNS = Call("SETUP_COLUMNS", (150, 2), named="setup_columns", optional=True)
_CHOSEN = Call("SETUP_CHOSEN", (40, 1), named="setup_chosen", optional=True)
_LIST_LETTERS = 255  # of a drop-down whose choices are spelled out
_INPUTS = {
    "data": (
        N_("Data"),
        N_("The sheet and range of the table. Rows added below it are offered on the next run."),
    ),
    "new": (
        N_("New samples"),
        N_(
            "The name of a sheet of new samples with the same headers, or their range, such as "
            "Sheet1!A60:F70. If they have measured responses too, they test the model."
        ),
    ),
    "join": (
        N_("Second table"),
        N_(
            "The sheet or range of more columns for the same samples, such as reference values. "
            "Its rows are matched by the samples' names."
        ),
    ),
}


@dataclass(frozen=True)
class SetupSheet:
    report: Report
    stored: Stored
    results: Results
    findings: Sequence[str] = ()  # a setting that one of them names is not folded away
    other_sheets: Sequence[str] = ()  # of the user's workbook, which may hold other inputs
    formulas: Mapping[str, str] = field(default_factory=dict)  # of values that go with the sample
    default_response: str | None = None  # today's, if a template chooses one

    def sheet(self, name: str, how_to: str) -> Sheet:
        main, *folded = self._settings()
        tables = [main, *self._inputs(), *folded, *self._columns(), *self._records()]
        return Sheet(name, [[table] for table in tables], subtitle=how_to)

    def _settings(self) -> list[Shown]:
        main = main_settings(self.stored.settings, self.findings, self._dataset())
        groups: dict[Section | None, list[Line]] = {section: [] for section in (None, *Section)}
        for key in self.stored.settings:
            section = (
                None if key in main else OPTIONS["names" if is_name_cell(key) else key].section
            )
            groups[section].append(self._line(key))
        used = _("In this report") if self.results.fixed(not self.stored.template, False) else None
        header = [_("Setting"), _("Value"), used or _("Chosen"), _("Meaning")]
        tables = [_table("tbl_setup_1", _("Main settings"), [[*header, MARKER], *groups[None]])]
        for section, lines in groups.items():
            if section and lines:
                title = _("More: {section} (click +)", section=_(section.value))
                name = f"tbl_setup_{len(tables) + 1}"
                table = _table(name, title, [[*header, _("Option")], *lines])
                tables.append(replace(table, folded_from=0))
        return tables

    def _dataset(self) -> Dataset | None:
        with suppress(InputError):
            call = _own(self.report, _COLUMNS)
            if call and isinstance(data := self.results.analysis(call.formula).data, Dataset):
                return data
        return None

    def _line(self, key: str) -> Line:
        value, formula = self.stored.settings[key], self.formulas.get(key)
        if is_name_cell(key):
            label = f"{_(OPTIONS['names'].label)} {key.removeprefix('name_')}"
            meaning = _("Your own name for it, shown in tables and charts.")
            return [label, InputCell(value, f"set_{key}", formula=formula), "", meaning, key]
        option = OPTIONS[key]
        if key == "exclude_rows":  # by name, since after a sort a number is another row's
            value = as_text(self._chosen.get(key, value))
        entry = InputCell(option.shown(value), f"set_{key}", self._choices(option), formula)
        meaning = _(option.help) if current_language() == "en" else option.shown(_(option.help))
        return [_(option.label), entry, self._used(key), meaning, key]

    def _choices(self, option: Option) -> Sequence[str] | str:
        if "COLUMN" not in option.kind.placeholder:
            return [option.shown(choice) for choice in option.choices]
        listed = self._headers or _own(self.report, _COLUMNS)
        count = len(self.results.cells(listed)) - 1 if listed else 0
        return cells_of(listed.name, 1, 0, count) if listed and count else ()

    def _used(self, key: str) -> Cell | Computed:
        """What was chosen. A report repeats the other values, which stay when the user edits."""
        chosen = self._chosen.get(key, "")
        if key == "y" and self.default_response is not None:
            return Computed(DEFAULT_RESPONSE, self.default_response)
        if self.stored.template and _own(self.report, _CHOSEN):
            # Calc matches no text from an add-in until it has been through &"".
            table = _CHOSEN.name
            found = f'IFERROR(INDEX({table},MATCH("{key}",INDEX({table},0,1)&"",0),2),"")'
            return self.results.fixed(chosen, Computed(found, chosen, is_array=True))
        given = self.stored.settings[key]
        if given == "auto" and self._chosen:
            return chosen or _("not needed")
        return chosen or OPTIONS[key].shown(given)

    def _inputs(self) -> list[Shown]:
        if self.stored.template:
            return []
        lines: list[Line] = [[_("Setting"), _("Value"), "", _("Meaning"), ""]]
        for key, place in self.stored.inputs.items():
            label, meaning = _INPUTS[key]
            entry = InputCell(place, choices=() if key == "data" else _listable(self.other_sheets))
            lines.append([_(label), entry, "", _(meaning), INPUT + key])
        return [_table("tbl_setup_inputs", _("Where the data is"), lines)]

    def _columns(self) -> list[Shown]:
        title, call = _("How each column was read"), _own(self.report, _COLUMNS)
        if call is None:
            return []
        if "codebook" in self.report.inputs:
            note = _("To change a role, use the sheet Codebook.")
        elif self.stored.template:
            note = _("To change a role, use the settings above.")
        else:
            header = [_("Column"), _("Role"), _("In this report"), _("Note"), ""]
            table = _table(call.name, title, [header, *map(self._role_line, self._roles)])
            # In bold, a long header would take more lines than its row was given.
            return [replace(table, looks=[(_LOOKS[0][0], "prose"), *_LOOKS[1:]])]
        looks = [(width, "prose") for width, _look in _LOOKS[:3]]
        return [Shown(call, title, note, prose=True, looks=looks)]

    def _role_line(self, cells: Sequence[Cell]) -> Line:
        name, word, note = cells
        role = ColumnRole.called(as_text(word))
        assert role
        entry = InputCell(word, choices=[each.word for each in roles_of(self.report)])
        return [name, entry, word, note, ROLE + role.option]

    def _records(self) -> list[Shown]:
        """What the next run reads back, and the tables that the sheet's own cells look up."""
        title = _("For xlpls: leave as it is")
        lines: list[Line] = [[_("Entry"), _("Value"), "", "", ""]]
        if self.stored.template:
            lines += [["", name, "", "", INPUT + key] for key, name in self.stored.inputs.items()]
        text = json.dumps(self.stored.record, ensure_ascii=False, separators=(",", ":"))
        starts = range(0, len(text), CELL_LETTERS)
        lines += [["", text[start : start + CELL_LETTERS], " ", "", RECORD] for start in starts]
        record = Shown(Given("tbl_setup_record", lines), title, looks=_KEY_LOOKS, folded_from=0)
        # It needs the whole analysis, so that the red line tells of any mistake on this sheet.
        chosen = _own(self.report, replace(_CHOSEN, optional=False))
        calls = self._headers, self.results.fixed(None, chosen)
        return [record, *(Shown(c, "", looks=_KEY_LOOKS[:2], folded_from=0) for c in calls if c)]

    @cached_property
    def _headers(self) -> Call | None:
        """The columns, listed without an analysis. A report that lists their roles needs none."""
        if self.results.fixed(bool(self._roles), False):
            return None
        formula = "SETUP_QUESTIONS" if self.report.reads_labels else "SETUP_HEADERS"
        return Call(formula, (MOST_HEADERS, 0), named=HEADERS.removeprefix("tbl_"), optional=True)

    @cached_property
    def _roles(self) -> list[list[Cell]]:
        return _rows(self.report, self.results, _COLUMNS)

    @cached_property
    def _chosen(self) -> Mapping[Cell, Cell]:
        return {row[0]: row[1] for row in _rows(self.report, self.results, _CHOSEN)}


def headers(report: Report, results: Results) -> list[str]:
    return [str(row[0]) for row in _rows(report, results, _COLUMNS)]


def _rows(report: Report, results: Results, wanted: Call) -> list[list[Cell]]:
    call = _own(report, wanted)
    return results.cells(call)[1:] if call else []


def _own(report: Report, wanted: Call) -> Call | None:
    """The call with this analysis' prefix, if it has such a formula."""
    for family in FAMILIES:
        name = f"{family.prefix}_{wanted.formula}"
        if family.options is report.options and name in CATALOGUE:
            return replace(wanted, formula=name)
    return None


def _table(name: str, title: str, lines: Sequence[Line]) -> Shown:
    return Shown(Given(name, lines), title, prose=True, looks=_LOOKS)


def _listable(texts: Sequence[str]) -> list[str]:
    """As many as a drop-down can spell out. It puts commas between them, and quotes around."""
    fitting = [text for text in texts if not set(text) & set(',"')]
    while len(",".join(fitting)) > _LIST_LETTERS:
        fitting.pop()
    return fitting
