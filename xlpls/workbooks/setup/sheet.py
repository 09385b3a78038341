"""The layout of a sheet of settings. Its lines follow from the options' declarations."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeAlias

from xlpls.analyses.index import CATALOGUE, OPTIONS
from xlpls.catalogue.report import Report
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.catalogue.source import Call, Computed, Given, InputCell, cells_of
from xlpls.cells import Cell, as_text
from xlpls.language import N_, _
from xlpls.options.declaring import Option, Section
from xlpls.options.kinds import COLUMN, COLUMNS
from xlpls.reading.columns.role_names import ColumnRole
from xlpls.workbooks.setup.roles import roles_of
from xlpls.workbooks.setup.stored import INPUT, MARKER, RECORD, ROLE, Stored, is_name_cell

Line: TypeAlias = Sequence[Cell | Computed | InputCell]

_LOOKS = ((32, "setting"), (26, "prose"), (24, "chosen"), (68, "prose"), (19, "key"))
_COLUMNS = Call("SETUP_COLUMNS", (150, 2), named="setup_columns", optional=True)
_CHOSEN = Call("SETUP_CHOSEN", (20, 1), named="setup_chosen", optional=True)
_CELL_LETTERS = 30_000
_FEW_COLUMNS = 20  # which can stand above the rarer settings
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
}


@dataclass(frozen=True)
class SetupSheet:
    report: Report
    stored: Stored
    results: Results
    other_sheets: Sequence[str] = ()  # of the user's workbook, which may hold new samples
    formulas: Mapping[str, str] = field(default_factory=dict)  # of values that follow the data

    def sheet(self, name: str, how_to: str) -> Sheet:
        first, *rarer = self._settings()
        call = _own(self.report, _COLUMNS)
        columns = [self._columns(call)] if call else []
        if self.results.fixed(len(self._column_cells) <= _FEW_COLUMNS, False):
            tables = [first, *self._inputs(), *columns, *rarer]
        else:
            tables = [first, *self._inputs(), *rarer, *columns]
        return Sheet(name, [[table] for table in (*tables, *self._records())], subtitle=how_to)

    def _settings(self) -> list[Shown]:
        groups: dict[str, list[Line]] = {N_("Main settings"): []}
        groups |= {section.value: [] for section in Section}
        for key in self.stored.settings:
            option = OPTIONS["names" if is_name_cell(key) else key]
            # A template may have a use of its own for an option that only formulas have.
            is_main = option.is_common or not option.is_offered
            groups["Main settings" if is_main else option.section.value].append(self._line(key))
        used = self.results.fixed(not self.stored.template, False)
        header = [_("Setting"), _("Value"), _("In this report") if used else _("Chosen")]
        filled = [(title, lines) for title, lines in groups.items() if lines]
        return [
            _table(
                f"tbl_setup_{number}",
                _(title),
                [[*header, _("Meaning"), MARKER if number == 1 else _("Option")], *lines],
            )
            for number, (title, lines) in enumerate(filled, 1)
        ]

    def _line(self, key: str) -> Line:
        value = self.stored.settings[key]
        if is_name_cell(key):
            label = f"{_(OPTIONS['names'].label)} {key.removeprefix('name_')}"
            meaning = _("Your own name for it, shown in tables and charts.")
            entry = InputCell(value, f"set_{key}", formula=self.formulas.get(key))
            return [label, entry, self._used(key), meaning, key]
        option = OPTIONS[key]
        entry = InputCell(value, f"set_{key}", self._choices(option), self.formulas.get(key))
        return [_(option.label), entry, self._used(key), _(option.help), key]

    def _choices(self, option: Option) -> Sequence[str] | str:
        names_columns = option.kind in (COLUMN, COLUMNS) or "COLUMN" in option.kind.placeholder
        if names_columns and len(self._column_cells) > 1:
            return cells_of(_COLUMNS.name, 1, 0, len(self._column_cells) - 1)
        return option.choices

    def _used(self, key: str) -> Cell | Computed:
        """What was chosen. A report repeats the other values, which stay when the user edits."""
        chosen = self._chosen.get(key, "")
        if self.stored.template and _own(self.report, _CHOSEN):
            # Calc matches no text from an add-in until it has been through &"".
            table = _CHOSEN.name
            found = f'IFERROR(INDEX({table},MATCH("{key}",INDEX({table},0,1)&"",0),2),"")'
            return self.results.fixed(chosen, Computed(found, chosen, is_array=True))
        given = self.stored.settings[key]
        return chosen or (_("not needed") if given == "auto" and self._chosen else given)

    def _inputs(self) -> list[Shown]:
        if self.stored.template:
            return []
        lines: list[Line] = [[_("Setting"), _("Value"), "", _("Meaning"), ""]]
        for key, place in self.stored.inputs.items():
            label, meaning = _INPUTS[key]
            entry = InputCell(place, choices=_listable(self.other_sheets) if key == "new" else ())
            lines.append([_(label), entry, "", _(meaning), INPUT + key])
        return [_table("tbl_setup_inputs", _("Where the data is"), lines)]

    def _columns(self, call: Call) -> Shown:
        title = _("How each column was read")
        if "codebook" in self.report.inputs:
            note = _("To change a role, use the sheet Codebook.")
        elif self.stored.template:
            note = _("To change a role, use the settings above.")
        else:
            header = [_("Column"), _("Role"), _("In this report"), _("Note"), ""]
            lines = [header, *map(self._role_line, self._column_cells[1:])]
            return _table(_COLUMNS.name, title, lines)
        looks = [(width, "prose") for width, _look in _LOOKS[:3]]
        return Shown(call, title, note, prose=True, looks=looks)

    def _role_line(self, cells: Sequence[Cell]) -> Line:
        name, word, note = cells
        role = ColumnRole.called(as_text(word))
        assert role
        entry = InputCell(word, choices=[each.word for each in roles_of(self.report)])
        return [name, entry, word, note, ROLE + role.option]

    def _records(self) -> list[Shown]:
        title = _("For xlpls: leave as it is")
        lines: list[Line] = [[_("Entry"), _("Value"), "", "", ""]]
        if self.stored.template:
            lines += [["", name, "", "", INPUT + key] for key, name in self.stored.inputs.items()]
        text = json.dumps(self.stored.record, ensure_ascii=False, separators=(",", ":"))
        starts = range(0, len(text), _CELL_LETTERS)
        lines += [["", text[start : start + _CELL_LETTERS], " ", "", RECORD] for start in starts]
        looks = [(width, "key") for width, _look in _LOOKS]
        record = Shown(Given("tbl_setup_record", lines), title, looks=looks)
        chosen = self.results.fixed(None, _own(self.report, _CHOSEN))
        return [record, Shown(chosen, title, looks=looks[:2])] if chosen else [record]

    @cached_property
    def _column_cells(self) -> list[list[Cell]]:
        return _cells(self.report, self.results, _COLUMNS)

    @cached_property
    def _chosen(self) -> Mapping[Cell, Cell]:
        return {row[0]: row[1] for row in _cells(self.report, self.results, _CHOSEN)[1:]}


def headers(report: Report, results: Results) -> list[str]:
    return [str(row[0]) for row in _cells(report, results, _COLUMNS)[1:]]


def _cells(report: Report, results: Results, wanted: Call) -> list[list[Cell]]:
    call = _own(report, wanted)
    return results.cells(call) if call else []


def _own(report: Report, wanted: Call) -> Call | None:
    """The call with this analysis' prefix, if it has such a formula."""
    for each in CATALOGUE.values():
        if each.declared.name == wanted.formula and each.family.options is report.options:
            return replace(wanted, formula=each.name)
    return None


def _table(name: str, title: str, lines: Sequence[Line]) -> Shown:
    return Shown(Given(name, lines), title, prose=True, looks=_LOOKS)


def _listable(texts: Sequence[str]) -> list[str]:
    """As many as a drop-down can spell out: it parts them by commas, within 255 characters."""
    fitting = [text for text in texts if not set(text) & set(',"')]
    while len(",".join(fitting)) > 255:
        fitting.pop()
    return fitting
