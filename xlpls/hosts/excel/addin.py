"""A user's own copy of the add-in: their Python's place, and every text in their language.

VBA source is ASCII and its registry calls are ANSI, so all of this stands on the add-in's sheet.
"""

from collections.abc import Iterator, Mapping
from pathlib import Path
from string import ascii_uppercase
from xml.sax.saxutils import escape

from xlpls.analyses.index import CATALOGUE
from xlpls.hosts.menu import GROUPS, MenuItem
from xlpls.hosts.packaging import document, element, unzipped, zipped
from xlpls.hosts.service import shared_texts
from xlpls.language import N_, _

ADDIN = Path(__file__).with_name("xlpls.xlam")
RIBBON_PART = "customUI/customUI14.xml"
HELP_LIMIT = 255
NO_ADDIN = N_("This workbook needs the xlpls add-in for Excel on Windows. Install it and reopen.")

# The DLL takes its command in the ANSI code page, which may not spell the user's name. So the
# command names no folder, and the VBA steps into Python's folder to run it. -I keeps that folder
# and the PYTHON* variables from choosing what is imported.
SERVER_COMMAND = r".\pythonw.exe -I -m xlpls.hosts.excel.server $(CLSID)"


def personalised(addin: bytes, folders: Mapping[str, Path]) -> bytes:
    """`addin` in the current language, knowing the "python_folder" and the "dll_folder"."""
    rows = [*([name, str(folder)] for name, folder in folders.items()), *_texts()]
    parts = {"xl/worksheets/sheet1.xml": _sheet(rows), RIBBON_PART: _ribbon()}
    return zipped(unzipped(addin) | parts)


def _texts() -> Iterator[list[str]]:
    yield from map(list, shared_texts().items())
    yield ["several_areas", _("Each argument takes one block of cells, not several areas.")]
    for formula in (each for each in CATALOGUE.values() if each.is_listed):
        helps = [formula.help, *(argument.help for argument in formula.arguments)]
        yield ["formula", formula.name, *(_(text)[:HELP_LIMIT] for text in helps)]


def _sheet(rows: list[list[str]]) -> bytes:
    data = element("sheetData", (_row(number, row) for number, row in enumerate(rows, 1)))
    namespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    code_name = element("sheetPr", codeName="Sheet1")
    return document(element("worksheet", [code_name, data], xmlns=namespace))


def _row(number: int, texts: list[str]) -> str:
    cells = (
        element("c", f"<is><t>{escape(text)}</t></is>", r=f"{column}{number}", t="inlineStr")
        for column, text in zip(ascii_uppercase, texts, strict=False)
    )
    return element("row", cells, r=str(number))


def _ribbon() -> bytes:
    groups = (
        element("group", map(_button, entries), id=f"xlplsGroup{number}", label=_(label))
        for number, (label, entries) in enumerate(GROUPS.items())
    )
    tabs = element("tabs", element("tab", groups, id="xlplsTab", label="xlpls"))
    namespace = "http://schemas.microsoft.com/office/2009/07/customui"
    return document(element("customUI", element("ribbon", tabs), xmlns=namespace))


def _button(entry: MenuItem) -> str:
    return element(
        "button",
        id=f"xlpls_{entry.macro}",
        tag=entry.macro,
        label=_(entry.label),
        supertip=_(entry.tip),
        imageMso=entry.office_icon,
        size="large",
        onAction="XlplsButton",
    )
