"""Builds Excel's add-in and the templates' VBA project from text sources and the catalogue.

Run `python -m tools.addins` after changing either.
"""

import re
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch
from uuid import NAMESPACE_OID, uuid5

from pyopenvba import ExcelFile

from xlpls.hosts.excel.addin import ADDIN, NO_ADDIN, RIBBON_PART, SERVER_COMMAND, personalised
from xlpls.hosts.functions import FUNCTIONS, Function
from xlpls.hosts.packaging import element, unzipped, zipped
from xlpls.language import LANGUAGES, _, speaking

SOURCES = ADDIN.with_name("vba")
TEMPLATE_PROJECT = ADDIN.parents[2] / "workbooks" / "templates" / "template_vba.bin"

# A private module's functions work in cells, but the function wizard doesn't list them.
PRIVATE = "Option Explicit\nOption Private Module"

# Kind, name, and left, top, width and height in points.
PICKER_CONTROLS = (
    ("Label", "QuestionLabel", 12, 10, 396, 58),
    ("ListBox", "ItemList", 12, 72, 396, 190),
    ("CommandButton", "OkButton", 246, 272, 78, 24),
    ("CommandButton", "CancelButton", 330, 272, 78, 24),
)


def build() -> dict[Path, bytes]:
    """Every committed binary, by its path. The same sources give the same bytes."""
    with TemporaryDirectory() as folder:
        return {
            ADDIN: _addin(Path(folder, "addin.xlam")),
            TEMPLATE_PROJECT: _template_project(Path(folder, "template.xlsm")),
        }


def _addin(path: Path) -> bytes:
    names = [source.stem for source in sorted(SOURCES.glob("*.bas")) if source.stem != "Forwarding"]
    with ExcelFile.create_new(path) as book:
        _add_modules(book, {name: _source(f"{name}.bas") for name in names}, "Option Explicit")
        book.set_module("ThisWorkbook", _source("ThisWorkbook.cls"))
        _add_picker(book)
        book.save()

    parts = unzipped(path.read_bytes())
    ribbon = element(
        "Relationship",
        Id="ribbon",
        Type="http://schemas.microsoft.com/office/2007/relationships/ui/extensibility",
        Target=RIBBON_PART,
    )
    end = b"</Relationships>"
    parts["_rels/.rels"] = parts["_rels/.rels"].replace(end, ribbon.encode() + end)
    # pyopenvba's blank file carries the name of its author.
    author = rb"<(dc:creator|cp:lastModifiedBy)>[^<]*"
    parts["docProps/core.xml"] = re.sub(author, rb"<\1>xlpls", parts["docProps/core.xml"])
    return personalised(zipped(parts), {})


def _template_project(path: Path) -> bytes:
    with ExcelFile.create_new(path) as book:
        _add_modules(book, {"Forwarding": _source("Forwarding.bas")}, PRIVATE)
        book.save()
    return unzipped(path.read_bytes())["xl/vbaProject.bin"]


def _add_modules(book: ExcelFile, modules: Mapping[str, str], wrapper_options: str) -> None:
    listed = [formula for formula in FUNCTIONS if formula.is_listed]
    unlisted = [formula for formula in FUNCTIONS if not formula.is_listed]
    wrappers = {
        "Wrappers": [wrapper_options, *map(_wrapper, listed)],
        "Unlisted": [PRIVATE, *map(_wrapper, unlisted)],
    }
    project = book.vba_project()
    for name, source in modules.items():
        project.add_module(name, source)
    for name, parts in wrappers.items():
        project.add_module(name, ("\n\n".join(parts) + "\n").replace("\n", "\r\n"))
    project.delete_module("Module1")


def _wrapper(formula: Function) -> str:
    parameters = ", ".join("Optional " * each.optional + each.name for each in formula.arguments)
    names = ", ".join(each.name for each in formula.arguments)
    return (
        f"Public Function {formula.name}({parameters})\n"
        f'    {formula.name} = XlplsFormula("{formula.name}", Array({names}))\n'
        "End Function"
    )


def _add_picker(book: ExcelFile) -> None:
    fixed_ids = [uuid5(NAMESPACE_OID, f"xlpls picker {number}") for number in range(2)]
    with patch("uuid.uuid4", side_effect=fixed_ids):
        form = book.add_form("Picker", caption="xlpls", width=420, height=306)
    for kind, name, left, top, width, height in PICKER_CONTROLS:
        form.add_control(kind, name, left=left, top=top, width=width, height=height)
    book.set_module("Picker", _source("Picker.frm"))


def _source(name: str) -> str:
    blanks = {"xlwings_version": version("xlwings"), "server_command": SERVER_COMMAND}
    for language in LANGUAGES:
        with speaking(language):
            blanks[f"no_addin_{language}"] = _(NO_ADDIN).encode("utf-16-be").hex()
    return (SOURCES / name).read_text("ascii").format_map(blanks).replace("\n", "\r\n")


if __name__ == "__main__":
    for target, content in build().items():
        target.write_bytes(content)
