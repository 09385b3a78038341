"""The outline of a sheet of an .xlsx or .xlsm file. A parser would take longer than calamine."""

import re
from xml.etree import ElementTree
from zipfile import ZipFile

from xlpls.reading.files.outline import CellAddress, Outline, column_number

_CELL = rb'c r="([A-Z]{%d,})(\d+)"[^>/]*>(?!</)'
_HIDDEN = re.compile(rb'<(?:\w+:)?(row|col)( [^>]*?hidden="(?:1|true)"[^>]*)>')
# A formula whose result is text may well have an empty one.
_FORMULA = re.compile(
    rb'<c r="([A-Z]+)(\d+)"(?![^>]*t="str")[^>]*><f(?:[^>]*/>|[^>]*>[^<]*</f>)(?:<v>([^<]*))?'
)


def outline(archive: ZipFile, sheet: str) -> Outline:
    book = archive.read("xl/workbook.xml")
    found = [
        e for e in ElementTree.fromstring(book).iterfind(".//{*}sheet") if e.get("name") == sheet
    ]
    links = [link for e in found for key, link in e.items() if key.endswith("}id")]
    if not links:
        return Outline()
    xml = archive.read(linked_parts(archive, "workbook.xml")[links[0]])
    result = Outline(filled=xml.count(b"</c>") or xml.count(b":c>"))
    _find_ends(xml, result)
    _find_hidden(xml, result)
    if b"<f" in xml:
        result.uncomputed = _uncomputed(xml, b'fullCalcOnLoad="1"' in book)
    return result


def linked_parts(archive: ZipFile, book: str) -> dict[str, str]:
    """The path in the archive that each of the workbook's links leads to."""
    links = ElementTree.fromstring(archive.read(f"xl/_rels/{book}.rels"))
    paths = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
    targets = {link.get("Id", ""): link.get("Target", "").lower().lstrip("/") for link in links}
    return {key: paths.get(f"xl/{path}", paths.get(path, "")) for key, path in targets.items()}


def _find_ends(xml: bytes, result: Outline) -> None:
    end = max(xml.rfind(tag) for tag in (b"</v>", b":v>", b"</is>", b":is>", b"</f>"))
    last = re.compile(_CELL % 1).match(xml, max(xml.rfind(b'c r="', 0, max(end, 0)), 0))
    if not last:
        return
    result.add(int(last[2]), column_number(last[1].decode()), 0)
    # Only a column with so many letters can make the sheet too large, and most sheets have none.
    allowed = result.most_area // result.lowest.row
    letters = 3 if allowed >= column_number("ZZ") else 2 if allowed >= column_number("Z") else 1
    for column, row in dict(re.findall(_CELL % letters, xml)).items():
        result.add(int(row), column_number(column.decode()), 0)


def _find_hidden(xml: bytes, result: Outline) -> None:
    if b'hidden="1"' not in xml and b'hidden="true"' not in xml:
        return
    for tag, attributes in _HIDDEN.findall(xml):
        numbers = {k: int(v) for k, v in re.findall(rb' (r|min|max)="(\d+)"', attributes)}
        if b"r" in numbers:
            result.hidden_rows.append(range(numbers[b"r"], numbers[b"r"] + 1))
        elif tag == b"col":
            result.hidden_columns.append(range(numbers[b"min"], numbers[b"max"] + 1))


def _uncomputed(xml: bytes, awaits_calculation: bool) -> list[CellAddress]:
    """Programs that write workbooks leave a formula's value out, or put 0 for every one."""
    formulas = _FORMULA.findall(xml)
    if not (awaits_calculation and all(value == b"0" for _column, _row, value in formulas)):
        formulas = [formula for formula in formulas if not formula[2]]
    return [
        CellAddress(int(row), column_number(column.decode())) for column, row, _value in formulas
    ]
