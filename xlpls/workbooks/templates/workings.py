"""A template's hidden Workings sheet: what its formulas need to know of the inputs and settings."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from xlpls.analyses.index import CATALOGUE, OPTIONS
from xlpls.catalogue.report import Template
from xlpls.catalogue.results import Room
from xlpls.catalogue.sheet import Sheet, Shown
from xlpls.catalogue.source import Computed, Given
from xlpls.cells import Cell
from xlpls.language import _
from xlpls.options.parsing import quoted_setting
from xlpls.workbooks.setup.sheet import DEFAULT_RESPONSE
from xlpls.workbooks.setup.stored import Stored, as_options, is_changed, is_name_cell
from xlpls.workbooks.templates.live import literal

STAMP_FUNCTION = "XLPLS_STAMP"
_WORDING = "wording=labels;"
_OF_HEADERS = ("header", "samples", "id", "language")  # the settings that the headers depend on


def receipt(stamp: str, rows: int, columns: int) -> str:
    """What the stamp function returns for an input: texts of fixed widths, for MID to cut."""
    return f"{rows:07} {columns:05} stamp={stamp};"


def workings_sheet(
    template: Template,
    stored: Stored,
    room: Room,
    sizes: Mapping[str, tuple[int, int]],
    response: str,
    others: Sequence[Computed],
) -> Sheet:
    """`response` is the default one for today's data."""
    typed = _changed_options(stored.settings, "set_typed")
    reading = {name: text for name, text in stored.settings.items() if name in _OF_HEADERS}
    # On opening, Calc calculates array formulas anew and no others. The tables then need stamps.
    stamps = [replace(cell, is_array=True) for cell in _stamps(stored, sizes)]
    cells = [
        *others,
        _overflow(stored, room),
        typed,
        _changed_options(reading, "set_reading"),
        *stamps,
        *_with_response(template, typed, response),
    ]
    lines: list[list[Cell | Computed]] = [[_("Entry"), _("Value")]]
    lines += [[cell.name, cell] for cell in cells]
    table = Shown(Given("tbl_workings", lines), _("For xlpls: leave as it is"), prose=True)
    return Sheet(_("Workings"), [[table]], is_hidden=True)


def _overflow(stored: Stored, room: Room) -> Computed:
    too_large = _(
        "The data is past this workbook's room of {rows:,} rows and {variables:,} variables, so no "
        "results are shown. Choose an analysis in the xlpls tab or menu, or run: xlpls template "
        "{name} --data FILE",
        rows=room.rows,
        variables=room.variables,
        name=stored.template,
    )
    overflows = ",".join(f"COUNTA(all_{key})>COUNTA(room_{key})" for key in stored.inputs)
    return Computed(f'IF(OR({overflows}),{literal(too_large)},"")', "", "set_problem")


def _stamps(stored: Stored, sizes: Mapping[str, tuple[int, int]]) -> Iterator[Computed]:
    """The cells that hand each input to Python, and learn its size and its stamp."""
    # Python forgets its stamps when it restarts, so any change that recalculates renews them all.
    arguments = [name for name in stored.settings if name in OPTIONS and OPTIONS[name].is_argument]
    changes = "&".join(f"set_{name}" for name in ("problem", "typed", *arguments))
    for key in stored.inputs:
        rows, columns = (max(size, 1) for size in sizes[key])
        name = f"receipt_{key}"
        # No formula could send the second table again, so its stamp is renewed with any other.
        others = [f"receipt_{k}" for k in stored.inputs if k != key == "join"]
        stamp = f"{STAMP_FUNCTION}(room_{key},{'&'.join([changes, *others])})"
        yield Computed(stamp, receipt("0", rows, columns), name)
        # Where that fails, so do the tables' formulas, and those say why.
        yield Computed(f"IFERROR(VALUE(LEFT({name},7)),1)", rows, f"last_row_{key}")
        yield Computed(f"IFERROR(VALUE(MID({name},9,5)),1)", columns, f"last_column_{key}")
    stamps = [f'IFERROR(MID(receipt_{key},15,99),"")' for key in stored.inputs if key != "join"]
    today = "stamp=0;" * len(stamps)
    if "join" in stored.inputs:
        stamps.append('IF(last_row_join>1,"join"&MID(receipt_join,20,99),"")')
    yield Computed("&".join(stamps), today, "set_stamps")


def _with_response(template: Template, typed: Computed, response: str) -> Iterator[Computed]:
    """The options that the tables take: those typed, and the default response while y is empty."""
    if not template.default_response:
        yield Computed("set_typed", typed.value, "set_options")
        return
    ranges = [f"in_{each.input}" for each in CATALOGUE[template.default_response].arguments[:-1]]
    call = f'{template.default_response}({",".join(ranges)},set_stamps&set_typed&"room=2x2")'
    chosen = f'IF(set_y&set_problem="",IFERROR(INDEX({call},2,2)&"",""),"")'
    yield Computed(chosen, response, DEFAULT_RESPONSE, is_array=True)
    options = f'set_typed&IF({DEFAULT_RESPONSE}="","",{_quoted_setting("y", DEFAULT_RESPONSE)})'
    today = f"{typed.value}{quoted_setting('y', response)}{';' * bool(response)}"
    yield Computed(options, today, "set_options")


def _changed_options(settings: Mapping[str, str], cell_name: str) -> Computed:
    """name="value"; for each setting that is not at its default. Excel may refuse a long text."""
    name_cells = list(filter(is_name_cell, settings))
    formulas, text = [literal(_WORDING)], _WORDING
    for name, value in as_options(settings).items():
        option = OPTIONS[name]
        if option.is_argument:
            continue
        cell, default = f'set_{name}&""', option.shown(option.default_text)
        if name == "names" and name_cells:
            cell, default = "&".join(f'set_{key}&"|"' for key in name_cells), "|" * len(name_cells)
        unchanged = f'OR({cell}="",{cell}={literal(default)})' if default else f'{cell}=""'
        formulas.append(f'IF({unchanged},"",{_quoted_setting(name, cell)})')
        if is_changed(name, value):
            text += quoted_setting(name, option.shown(value)) + ";"
    return Computed("&".join(formulas), text, cell_name)


def _quoted_setting(name: str, cell: str) -> str:
    return f'"{name}="""&SUBSTITUTE({cell},"""","""""")&""";"'
