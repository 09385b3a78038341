"""A template's Workings sheet: what its formulas need to know of the inputs and the settings."""

from collections.abc import Mapping

from xlpls.analyses.index import OPTIONS
from xlpls.catalogue.results import Room
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.catalogue.source import Computed, Given
from xlpls.language import _
from xlpls.reading.cells import Cell
from xlpls.reading.setting_text import quoted_setting
from xlpls.workbooks.live import literal
from xlpls.workbooks.settings_sheet import NAME_CELLS, Stored, as_options


def workings_sheet(stored: Stored, room: Room, sizes: Mapping[str, tuple[int, int]]) -> Sheet:
    """The cells that find how far each input reaches, and join the settings into one text."""
    lines: list[list[Cell | Computed]] = [[_("Entry"), _("Value")]]
    overflows = []
    for key in stored.sheets:
        for axis, size in zip(("ROW", "COLUMN"), sizes[key], strict=True):
            name = f"last_{axis.lower()}_{key}"
            last = f"MAX(1,SUMPRODUCT(MAX((1-ISBLANK(room_{key}))*{axis}(room_{key}))))"
            lines.append([name, Computed(last, max(size, 1), name)])
        overflows.append(f"COUNTA(all_{key})>COUNTA(room_{key})")
    message = _(
        "The data is past this workbook's room of {rows:,} rows and {variables:,} variables, so no "
        "results are shown. For one that fits, run: xlpls template {name} --data FILE",
        rows=room.rows,
        variables=room.variables,
        name=stored.template,
    )
    problem = f'IF(OR({",".join(overflows)}),{literal(message)},"")'
    lines.append(["set_problem", Computed(problem, "", "set_problem")])
    lines.append(["set_options", _changed_options(stored.settings)])
    table = Shown(Given("tbl_workings", lines), _("For xlpls: leave as it is"), prose=True)
    return Sheet(_("Workings"), [[table]])


def _changed_options(settings: Mapping[str, str]) -> Computed:
    """name="value"; for each setting that is not at its default. Excel may refuse a long text."""
    name_cells = [key for key in NAME_CELLS if key in settings]
    formulas, text = [], ""
    for name, value in as_options(settings).items():
        if OPTIONS[name].is_argument:
            continue
        cell, default = f'set_{name}&""', OPTIONS[name].default_text
        if name == "names" and name_cells:
            cell, default = "&".join(f'set_{key}&"|"' for key in name_cells), "|" * len(name_cells)
        unchanged = f'OR({cell}="",{cell}={literal(default)})' if default else f'{cell}=""'
        formulas.append(f'IF({unchanged},"","{name}="""&SUBSTITUTE({cell},"""","""""")&""";")')
        if value.casefold() not in ("", default.casefold()):
            text += quoted_setting(name, value) + ";"
    return Computed("&".join(formulas), text, "set_options")
