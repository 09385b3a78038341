"""Writes a cell for the user to type in, with its drop-down."""

from typing import Any

from xlpls.catalogue.source import InputCell
from xlpls.language import _
from xlpls.workbooks.styles import Styles
from xlpls.workbooks.worksheet import write_cell


def write_input_cell(sheet: Any, style: Styles, place: tuple[int, int], entry: InputCell) -> None:
    if entry.formula:
        sheet.write_formula(*place, f"={entry.formula}", style("entry"), entry.value)
    elif entry.digits:
        look = style("entry", num_format=entry.digits, align="right", valign="vcenter")
        write_cell(sheet, *place, entry.value, look)
    elif isinstance(entry.value, float | int):
        write_cell(sheet, *place, entry.value, style("entry"))
    else:
        # As text, so that "1,2" stays as typed and TRUE is spelled alike in every locale.
        write_cell(sheet, *place, entry.value or None, style("entry", num_format="@"))
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    if entry.choices:
        source = f"={entry.choices}" if isinstance(entry.choices, str) else list(entry.choices)
        # With the alert turned off, Calc discards a value that is not listed, and says nothing.
        keeps = _("This is not in the list, which only offers the usual values. OK keeps it.")
        alert = {"error_type": "information", "error_title": "xlpls", "error_message": keeps}
        rule = {"validate": "list", "source": source, **alert}
        sheet.data_validation(*place, *place, rule)
