"""The add-in's VBA between a cell and Python, run in pyopenvba's interpreter."""

import pytest
from pyopenvba import ExcelFile
from pyopenvba.apps.excel import Range

from tests.hosts.cases import PAIR, RANGES, as_typed, every_call, expected, matching, values
from tests.hosts.vba_driver import Excel
from tools.addins import TEMPLATE_PROJECT
from xlpls.analyses.index import CATALOGUE
from xlpls.hosts.excel.addin import ADDIN
from xlpls.hosts.packaging import unzipped, zipped
from xlpls.language import _

VARIANCE = 'PCA_VARIANCE(Range("A1:B5"))'
COMMAND = r".\pythonw.exe -I -m xlpls.hosts.excel.server $(CLSID)"


@pytest.fixture
def excel(excel):
    excel.write("A1", PAIR)
    return excel


def test_every_wrapper_gives_what_call_gives(excel):
    written = as_typed()
    for number, (key, rows) in enumerate(RANGES.items()):
        excel.write(f"A{100 * number + 10}", rows)
        written[key] = f'Range("A{100 * number + 10}").CurrentRegion'
    for name, keys in every_call():
        shown = excel.formula(f"{name}({', '.join(written[key] for key in keys)})")
        assert shown == matching(expected(name, *values(keys)), 255), name


def test_blanks_and_na_cells_are_missing_and_come_back_as_na(excel):
    excel.do('Range("A6").Value = 9: Range("A7").Value = 8: Range("B7").Formula = "=NA()"')
    scores = excel.formula('PCA_SCORES(Range("A1:B7"), 1)')
    assert scores[4:] == matching([[4, 1.6431676725155], [5, None], [6, None]])


def test_another_error_cell_is_named_beside_a_value_error(excel):
    excel.do('Range("B3").Formula = "=1/0"')
    [[error, message]] = excel.formula(VARIANCE)
    assert error == "#VALUE!"
    assert "#DIV/0!" in message


def test_a_date_column_is_no_variable_and_currency_keeps_its_digits(excel):
    excel.write("C1", [["when"], [45000.0], [45009.0], [45001.0], [45003.0]])
    excel.write("A2", [[0.00001], [0.00002], [0.00003], [0.00004]])
    excel.do('Range("C2:C5").NumberFormat = "yyyy-mm-dd": Range("A2:A5").NumberFormat = "$0.00"')
    table = excel.formula('PCA_VARIANCE(Range("A1:C5"))')
    assert [row[1] for row in table[1:]] == pytest.approx([1.8, 0.2])


def test_whole_columns_on_different_sheets_end_at_the_same_row(excel, monkeypatch):
    # Unlike Excel, the model would cut every range that it reads to the cells in use.
    monkeypatch.setattr(Range, "bounded", lambda self: self.first)
    excel.do('Range("F9").Value = "a note": Worksheets.Add.Name = "Y"')
    excel.write("A1", [["y"], [3.0], [6.0], [6.0], [9.0]])
    table = excel.formula('OLS_COEF(Range("A:A"), Sheets("Sheet1").Range("A:B"))')
    assert [row[1] for row in table[1:]] == pytest.approx([1, 1, 1])


def test_a_table_with_its_headers_is_a_range(excel):
    excel.do('ActiveSheet.ListObjects.Add(xlSrcRange, Range("A1:B5"), , xlYes).Name = "Data"')
    assert excel.formula('PCA_EIGENVECTORS(Range("Data[#All]"), 1)')[1][0] == "a"


def test_an_omitted_argument_and_a_blank_cell_take_the_default(excel):
    default = expected("PCA_SCORES", PAIR, None, None, "labels=FALSE")
    for between in (", , , ", ', Range("Z1"), Range("Z2"), '):
        shown = excel.formula(f'PCA_SCORES(Range("A1:B5"){between}"labels=FALSE")')
        assert shown == matching(default)


def test_a_result_of_one_cell_is_not_taken_for_a_message(excel):
    [[text]] = excel.formula('PCA_SCORES(Range("A1:B5"), 1, , "room=1x1")')
    assert text.startswith("⚠")


def test_several_areas_are_refused_and_not_cut_to_the_first(excel):
    assert excel.formula('PCA_VARIANCE(Range("A1:A5,B1:B5"))') == [
        ["#VALUE!", "Each argument takes one block of cells, not several areas."]
    ]


def test_nothing_is_calculated_in_the_function_wizard(excel):
    excel.outside.in_wizard = True
    assert excel.formula(VARIANCE) == [[None]]
    assert excel.outside.activations == []


@pytest.mark.parametrize("bits", [32, 64])
def test_python_starts_once_from_its_own_folder(installed_addin, bits):
    excel = Excel(installed_addin, bits=bits)
    excel.formula(VARIANCE)
    excel.app.add_workbook()
    excel.formula(VARIANCE)
    assert excel.outside.dlls == [rf"C:\山田\xlwings{bits}-0.37.8.dll"]
    assert excel.outside.activations == [(r"C:\山田\Scripts", f"{COMMAND} 1", 1)]
    assert excel.outside.folder == r"C:\Users\me\Documents"


def test_a_python_that_cannot_start_is_reported_and_tried_again(excel):
    excel.outside.can_start = False
    message = 'xlpls could not start Python. Run "xlpls doctor" to see why. (Python process exited)'
    assert excel.formula(VARIANCE) == [["#VALUE!", message]]
    assert excel.outside.folder == r"C:\Users\me\Documents"
    excel.outside.can_start = True
    assert excel.formula(VARIANCE)[1][1] == pytest.approx(1.8)


def test_the_add_in_as_shipped_runs_nothing_until_it_is_installed():
    excel = Excel(ADDIN)
    assert "(xlpls install)" in excel.formula(VARIANCE)[0][1]
    assert excel.outside.dlls == []


@pytest.mark.parametrize("refused_at_first", [False, True])
def test_help_is_registered_for_every_formula_and_argument(excel, refused_at_first):
    excel.outside.guards_add_ins = refused_at_first
    excel.app.run("ThisWorkbook.App_WorkbookActivate", excel.app.workbook)
    assert excel.app.evaluate("ThisWorkbook.IsAddin")
    assert excel.outside.help == {
        f"'xlpls.xlam'!{name}": (_(formula.help), tuple(_(each.help) for each in formula.arguments))
        for name, formula in CATALOGUE.items()
        if formula.is_listed
    }


@pytest.mark.parametrize("event", ["Workbook_Open", "App_WorkbookActivate"])
def test_links_to_the_add_in_on_another_pc_are_repaired(excel, installed_addin, event):
    others = [r"D:\data\prices.xlsx", r"D:\not-xlpls.xlam"]
    excel.outside.links = [r"C:\Users\other\XLSTART\XLPLS.xlam", *others]
    excel.app.run(f"ThisWorkbook.{event}", *[excel.app.workbook] * event.startswith("App"))
    assert excel.outside.links == [str(installed_addin), *others]


@pytest.fixture
def template_modules(tmp_path):
    """The templates' modules, with the names that the add-in also uses made different."""
    ExcelFile.create_new(tmp_path / "template.xlsm").close()
    parts = unzipped((tmp_path / "template.xlsm").read_bytes())
    parts["xl/vbaProject.bin"] = TEMPLATE_PROJECT.read_bytes()
    (tmp_path / "template.xlsm").write_bytes(zipped(parts))
    with ExcelFile(tmp_path / "template.xlsm") as book:
        found = book.vba_modules()
    # The interpreter has one project, so a module's name takes the place of the workbook's.
    forwarding = found["Forwarding"].replace("'xlpls.xlam'!XlplsFormula", "Calculation.Xlpls^")
    wrappers = found["Wrappers"].replace('"Wrappers"', '"Own"')
    wrappers = wrappers.replace("PCA_SCORES(", "OWN(").replace("PCA_SCORES =", "OWN =")
    sources = {"Forwarding": forwarding, "Own": wrappers}
    return {
        name: source.replace("XlplsFormula", "Forward").replace("Xlpls^", "XlplsFormula")
        for name, source in sources.items()
    }


def test_a_template_forwards_to_the_add_in(excel, template_modules):
    for name, source in template_modules.items():
        excel.app.add_module(source, name=name)
    shown = excel.formula('OWN(Range("A1:B5"), , False)')
    assert shown == matching(expected("PCA_SCORES", PAIR, None, False))


def test_a_template_says_when_the_add_in_is_missing(excel, template_modules):
    for name, source in template_modules.items():
        excel.app.add_module(source, name=name)
    excel.app.workbooks()[0].name = "another.xlam"
    message = "This workbook needs the xlpls add-in for Excel on Windows. Install it and reopen."
    assert excel.formula('OWN(Range("A1:B5"))') == [["#VALUE!", message]]


def test_esc_offers_no_debugger_in_a_formula(excel):
    excel.outside.presses_esc = True
    assert excel.formula(VARIANCE)[1][1] == pytest.approx(1.8)
    assert excel.app.evaluate("Application.EnableCancelKey = xlInterrupt")
