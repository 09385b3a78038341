"""Writes xlpls.oxt from the catalogue, in the current language, for this Python."""

import json
import sys
from collections.abc import Iterable, Iterator
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape

from xlpls.catalogue.formula import Argument
from xlpls.hosts.functions import FUNCTIONS, Function
from xlpls.hosts.menu import GROUPS, MenuItem
from xlpls.hosts.packaging import document, element, zipped
from xlpls.hosts.service import shared_texts
from xlpls.language import _

IDENTIFIER = "org.xlpls"

_CONFIGURATION = "application/vnd.sun.star.configuration-data"
_MEDIA_TYPES = {
    # LibreOffice reads a type library from its source too, so no SDK has to compile it.
    "formulas.idl": "application/vnd.sun.star.uno-typelibrary;type=RDB",
    "xlpls.components": "application/vnd.sun.star.uno-components",
    "CalcAddIns.xcu": _CONFIGURATION,
    "Addons.xcu": _CONFIGURATION,
    "ProtocolHandler.xcu": _CONFIGURATION,
}

# Calc's function wizard searches names alone. So a formula is listed again under the words that
# people look for, and the extension puts its true name in the cell.
_SEARCH_WORDS = {
    "PCA_VARIANCE": ("EIGENVALUES", "固有値_寄与率", "特征值_方差贡献率"),
    "PCA_EIGENVECTORS": ("固有ベクトル", "特征向量"),
    "PCA_LOADINGS": ("主成分負荷量", "主成分载荷"),
    "PCA_SCORES": ("PRINCIPAL_COMPONENTS", "主成分得点", "主成分得分"),
    "FACTOR_LOADINGS": ("因子負荷量", "因子载荷"),
    "PLS_COEF": ("REGRESSION_COEFFICIENTS", "回帰係数", "回归系数"),
    "PLS_RMSEP": ("CROSS_VALIDATION", "交差検証", "交叉验证"),
    "SURVEY_ALPHA": ("CRONBACH", "信頼性係数", "信度系数"),
}


class _Entry(NamedTuple):
    """A line in the function wizard."""

    method: str  # which .ods files hold
    shown: str
    formula: Function


def extension() -> bytes:
    code = sorted(Path(__file__).with_name("extension").glob("*.py"))
    return zipped(
        {
            "META-INF/manifest.xml": _manifest(),
            "description.xml": _description(),
            "formulas.idl": _interface(),
            "xlpls.components": _components(),
            "xlpls_component.py": b"from xlpls_calc.component import g_ImplementationHelper\n",
            "ProtocolHandler.xcu": _menu_handler(),
            **translated_parts(),
            **{f"pythonpath/xlpls_calc/{path.name}": path.read_bytes() for path in code},
        }
    )


def translated_parts() -> dict[str, bytes]:
    formulas = {entry.method: [a.name for a in entry.formula.arguments] for entry in _entries()}
    installation = {"python": sys.executable, "formulas": formulas, **shared_texts()}
    return {
        "CalcAddIns.xcu": _function_help(),
        "Addons.xcu": _menu(),
        "pythonpath/xlpls_calc/installation.json": json.dumps(installation).encode(),
    }


def _entries() -> Iterator[_Entry]:
    yield from (_Entry(each.name, _shown_name(each), each) for each in FUNCTIONS)
    for each in FUNCTIONS:
        for number, words in enumerate(_SEARCH_WORDS.get(each.name, ()), 1):
            yield _Entry(f"{each.name}_ALIAS{number}", f"{words}_{each.name}", each)


def _manifest() -> bytes:
    entries = (
        element("m:file-entry", "", **{"m:full-path": name, "m:media-type": media_type})
        for name, media_type in _MEDIA_TYPES.items()
    )
    return document(element("m:manifest", entries, xmlns_m="http://openoffice.org/2001/manifest"))


def _description() -> bytes:
    return document(
        element(
            "description",
            [
                element("identifier", value=IDENTIFIER),
                element("version", value=version("xlpls")),
                element("display-name", element("name", "xlpls", lang="en")),
            ],
            xmlns="http://openoffice.org/extensions/description/2006",
        )
    )


def _components() -> bytes:
    """Without this list LibreOffice would start a helper to find them, which can fail on a Mac."""
    services = (
        element("implementation", element("service", name=name), name=name)
        for name in ("org.xlpls.Formulas", "org.xlpls.Macros")
    )
    loader = "com.sun.star.loader.Python"
    component = element("component", services, loader=loader, uri="./xlpls_component.py")
    namespace = "http://openoffice.org/2010/uno-components"
    return document(element("components", component, xmlns=namespace))


def _interface() -> bytes:
    methods = "\n".join(map(_method, _entries()))
    interface = f"interface XFormulas {{\n{methods}\n}};"
    return f"module org {{ module xlpls {{ {interface} }}; }};\n".encode()


def _method(entry: _Entry) -> str:
    caller = "[in] com::sun::star::beans::XPropertySet document"  # Calc supplies this one itself
    parameters = ", ".join([caller, *map(_parameter, entry.formula.arguments)])
    return f"sequence<sequence<any> > {entry.method}({parameters});"


def _parameter(argument: Argument) -> str:
    # Only a range object shows its dates and error cells, and can be trimmed before it is read.
    # Only `any` can be left out.
    by_reference = argument.is_range and not argument.optional
    kind = "com::sun::star::table::XCellRange" if by_reference else "any"
    return f"[in] {kind} {_identifier(argument)}"


def _identifier(argument: Argument) -> str:
    return argument.name.upper()  # UNO allows no underscore in a lower-case name


def _function_help() -> bytes:
    functions = _group("AddInFunctions", map(_function, _entries()))
    return _configuration("CalcAddIns", _group("AddInInfo", _item("org.xlpls.Formulas", functions)))


def _function(entry: _Entry) -> str:
    formula = entry.formula
    parameters = (
        _item(_identifier(each), DisplayName=each.name, Description=_(each.help))
        for each in formula.arguments
    )
    # Under its compatibility name a formula is read from and written to .xlsx files.
    in_xlsx = element("value", formula.name, xml_lang="en-US")
    return _item(
        entry.method,
        [element("prop", in_xlsx, oor_name="CompatibilityName"), _group("Parameters", parameters)],
        DisplayName=entry.shown,
        Description=_(formula.help),
        Category="Add-In",
    )


def _shown_name(formula: Function) -> str:
    """No add-in can hide a function from Calc's wizard. So the templates' own stand apart at the
    end of its list, and are not suggested to someone who types PCA_."""
    return formula.name if formula.is_listed else f"XLPLS_{formula.name.removeprefix('XLPLS_')}"


def _menu() -> bytes:
    lines: list[dict[str, str]] = []
    for entries in GROUPS.values():
        lines += [{"URL": "private:separator"}, *map(_menu_line, entries)]
    # LibreOffice orders the lines by their names.
    items = (_item(f"m{number:02}", "", **line) for number, line in enumerate(lines[1:]))
    calc = "com.sun.star.sheet.SpreadsheetDocument"
    menu = _item(IDENTIFIER, _group("Submenu", items), Title="xlpls", Context=calc)
    return _configuration("Addons", _group("AddonUI", _group("OfficeMenuBar", menu)))


def _menu_handler() -> bytes:
    handler = _item("org.xlpls.Macros", Protocols=f"{IDENTIFIER}:*")
    return _configuration("ProtocolHandler", _group("HandlerSet", handler))


def _menu_line(entry: MenuItem) -> dict[str, str]:
    return {"URL": f"{IDENTIFIER}:{entry.macro}", "Title": _(entry.label)}


def _configuration(name: str, content: str) -> bytes:
    return document(
        element(
            "oor:component-data",
            content,
            xmlns_oor="http://openoffice.org/2001/registry",
            oor_package="org.openoffice.Office",
            oor_name=name,
        )
    )


def _group(name: str, content: Iterable[str]) -> str:
    return element("node", content, oor_name=name)


def _item(name: str, content: Iterable[str] = "", /, **properties: str) -> str:
    values = (
        element("prop", element("value", escape(value)), oor_name=key)
        for key, value in properties.items()
    )
    return element("node", [*values, *content], oor_name=name, oor_op="replace")
