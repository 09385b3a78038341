"""The committed add-in and the templates' VBA project, read by tools that did not write them."""

import re
from importlib.metadata import version
from xml.etree import ElementTree

import pytest
import pyvbaanalysis
import xlsxwriter
from oletools.olevba import VBA_Parser
from pyopenvba import ExcelFile
from python_calamine import CalamineWorkbook

from tests.hosts.cases import SURVEY
from tools.addins import SOURCES, TEMPLATE_PROJECT, build
from xlpls.analyses import COMMANDS
from xlpls.analyses.index import CATALOGUE
from xlpls.hosts import service
from xlpls.hosts.calc.oxt import extension
from xlpls.hosts.excel.addin import ADDIN, RIBBON_PART, personalised
from xlpls.hosts.menu import ANALYSES
from xlpls.hosts.packaging import unzipped
from xlpls.language import LANGUAGES, _, speaking
from xlpls.reading.frame import Range
from xlpls.workbooks import reports


@pytest.fixture
def template(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "template.xlsm") as book:
        book.add_vba_project(TEMPLATE_PROJECT)
        for _sheet in range(3):
            book.add_worksheet()
    return tmp_path / "template.xlsm"


def modules(path):
    return {name: code for _file, _stream, name, code in VBA_Parser(str(path)).extract_macros()}


def functions(code):
    return set(re.findall(r"Public Function (\w+)", code))


def test_the_committed_binaries_are_current():
    stale = [path.name for path, content in build().items() if path.read_bytes() != content]
    assert not stale, "run: python -m tools.addins"


def test_oletools_reads_back_each_source_and_a_wrapper_for_each_formula():
    found = modules(ADDIN)
    for name in ("Books.bas", "Calculation.bas", "Macros.bas", "Picker.frm", "ThisWorkbook.cls"):
        assert (SOURCES / name).read_text().strip() in found[name].replace("\r\n", "\n")
    unlisted = {name for name in CATALOGUE if "_PLOT_" in name or "SETUP_" in name}
    assert functions(found["Wrappers.bas"]) == set(CATALOGUE) - unlisted
    assert functions(found["Unlisted.bas"]) >= unlisted
    assert "Option Private Module" in found["Unlisted.bas"]
    signature = "PLS_COEF(known_y, known_x, Optional ncomp, Optional standardize, Optional options)"
    assert signature in found["Wrappers.bas"]
    for bits in (32, 64):
        assert f'Lib "xlwings{bits}-{version("xlwings")}.dll"' in found["Python.bas"]


def test_a_template_has_the_wrappers_and_calls_no_dll(template):
    found = modules(template)
    assert functions(found["Wrappers.bas"] + found["Unlisted.bas"]) >= set(CATALOGUE)
    assert not any("Declare" in code for code in found.values())


def test_the_vba_passes_the_linter_and_the_limits_of_the_language(template):
    for path in (ADDIN, template):
        problems = pyvbaanalysis.analyze_office_file(path)
        assert [(name, p.message) for name, found in problems.items() for p in found] == []
        for code in modules(path).values():
            assert code.isascii()
            assert max(map(len, code.splitlines())) <= 1023


def test_the_form_has_the_controls_that_its_code_names():
    with ExcelFile(ADDIN) as book:
        [form] = book.forms()
        names = {control.name for control in form.walk()}
    assert names == {"QuestionLabel", "ItemList", "OkButton", "CancelButton"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_ribbon_and_the_help_come_in_the_language(language, tmp_path):
    with speaking(language):
        content = personalised(ADDIN.read_bytes(), {})
        label, help_text = _("New from template"), _(CATALOGUE["PCA_VARIANCE"].help)
    parts = unzipped(content)
    assert RIBBON_PART.encode() in parts["_rels/.rels"]
    buttons = ElementTree.fromstring(parts[RIBBON_PART]).findall(".//{*}button")
    assert {button.get("tag"): button.get("label") for button in buttons}["template"] == label
    assert {button.get("onAction") for button in buttons} == {"XlplsButton"}

    (tmp_path / "addin.xlsm").write_bytes(content)
    with CalamineWorkbook.from_path(tmp_path / "addin.xlsm") as book:
        rows = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert ["formula", "PCA_VARIANCE", help_text] in [row[:3] for row in rows]


@pytest.mark.parametrize("language", LANGUAGES)
def test_calcs_menu_and_the_dialogs_come_in_the_installed_language(language, monkeypatch):
    with speaking(language):
        menu = unzipped(extension())["Addons.xcu"].decode()
        label, question = _("New from template"), _("Choose a template.")
    assert f"<value>{label}</value>" in menu
    monkeypatch.setattr(service, "installed_language", lambda: language)
    assert service.Service(255, ".xlsx").start_macro("template")[:2] == ["pick", question]


@pytest.mark.parametrize("analysis", [entry.macro for entry in ANALYSES])
def test_a_report_holds_nothing_that_a_macro_cannot_copy(analysis, tmp_path):
    """Excel copies no group of sheets with a table, and Calc cuts formulas between sheets."""
    options = {} if analysis == "pca" else {"y": ["Overall"], "best": "high"}
    reports.write_report(analysis, {"data": Range(SURVEY)}, tmp_path / "report.xlsx", options)
    parts = unzipped((tmp_path / "report.xlsx").read_bytes())
    assert not any(name.startswith("xl/tables") for name in parts)
    sheets = [part for name, part in parts.items() if "worksheets" in name]
    assert not any(re.search(rb"<f[ >][^<]*!", sheet) for sheet in sheets)


def test_each_analysis_has_a_button_and_each_button_an_analysis():
    assert {entry.macro for entry in ANALYSES} == set(COMMANDS)
