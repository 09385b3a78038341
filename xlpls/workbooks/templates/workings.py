"""A template's Workings sheet: what its formulas need to know of the inputs and the settings."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from xlpls.analyses.index import OPTIONS
from xlpls.catalogue.results import Room
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.catalogue.source import Computed, Given
from xlpls.cells import Cell
from xlpls.language import _
from xlpls.options.parsing import quoted_setting
from xlpls.workbooks.setup.stored import Stored, as_options, is_name_cell
from xlpls.workbooks.templates.live import literal

STAMP_FUNCTION = "XLPLS_STAMP"
_WORDING = "wording=labels;"


def receipt(stamp: str, rows: int, columns: int) -> str:
    """What the stamp function returns for an input: texts of fixed widths, for MID to cut."""
    return f"{rows:07} {columns:05} stamp={stamp};"


def workings_sheet(stored: Stored, room: Room, sizes: Mapping[str, tuple[int, int]]) -> Sheet:
    too_large = _(
        "The data is past this workbook's room of {rows:,} rows and {variables:,} variables, so no "
        "results are shown. Choose an analysis in the xlpls tab or menu, or run: xlpls template "
        "{name} --data FILE",
        rows=room.rows,
        variables=room.variables,
        name=stored.template,
    )
    overflows = ",".join(f"COUNTA(all_{key})>COUNTA(room_{key})" for key in stored.inputs)
    problem = Computed(f'IF(OR({overflows}),{literal(too_large)},"")', "", "set_problem")
    # On opening, Calc calculates array formulas anew and no others. The tables then need stamps.
    stamps = [replace(cell, is_array=True) for cell in _stamps(stored, sizes)]
    cells = [problem, _changed_options(stored.settings), *stamps]
    lines: list[list[Cell | Computed]] = [[_("Entry"), _("Value")]]
    lines += [[cell.name, cell] for cell in cells]
    table = Shown(Given("tbl_workings", lines), _("For xlpls: leave as it is"), prose=True)
    return Sheet(_("Workings"), [[table]])


def _stamps(stored: Stored, sizes: Mapping[str, tuple[int, int]]) -> Iterator[Computed]:
    """The cells that hand each input to Python, and learn its size and its stamp."""
    # No stamp outlives its Python. So whatever makes a table recalculate renews them all.
    arguments = [name for name in stored.settings if name in OPTIONS and OPTIONS[name].is_argument]
    changes = "&".join(f"set_{name}" for name in ("problem", "options", *arguments))
    for key in stored.inputs:
        rows, columns = (max(size, 1) for size in sizes[key])
        name = f"receipt_{key}"
        yield Computed(f"{STAMP_FUNCTION}(room_{key},{changes})", receipt("0", rows, columns), name)
        # Where that fails, so do the tables' formulas, and those say why.
        yield Computed(f"IFERROR(VALUE(LEFT({name},7)),1)", rows, f"last_row_{key}")
        yield Computed(f"IFERROR(VALUE(MID({name},9,5)),1)", columns, f"last_column_{key}")
    stamps = "&".join(f'IFERROR(MID(receipt_{key},15,99),"")' for key in stored.inputs)
    yield Computed(stamps, "stamp=0;" * len(stored.inputs), "set_stamps")


def _changed_options(settings: Mapping[str, str]) -> Computed:
    """name="value"; for each setting that is not at its default. Excel may refuse a long text."""
    name_cells = list(filter(is_name_cell, settings))
    formulas, text = [literal(_WORDING)], _WORDING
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
