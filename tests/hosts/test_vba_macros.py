"""The ribbon's macros, with the add-in's VBA run in pyopenvba's interpreter."""

from types import SimpleNamespace

import pytest
from pyopenvba.interpreter._values import error

from tests.hosts.cases import PAIR, RANGES, SURVEY, expected, matching, template_label
from tests.hosts.vba_stand_ins import Outside
from xlpls.hosts import progress, service
from xlpls.hosts.excel import udfs
from xlpls.hosts.excel.addin import RIBBON_PART
from xlpls.hosts.packaging import unzipped
from xlpls.language.settings import installed_language

XY = [x + y for x, y in zip(RANGES["x"], RANGES["y"], strict=True)]
SELECT_DATA = "Select your data with its header row, or one cell in it, and try again."


def table(excel, name):
    return excel.formula(f'Range("{name}").Value2')


def first_eigenvalue(excel):
    return table(excel, "tbl_pca_variance")[1][1]


def test_pca_adds_a_report_and_a_second_run_takes_fresh_names(excel):
    excel.write("C3", PAIR)
    assert excel.click("pca", select="D5") == []
    assert first_eigenvalue(excel) == pytest.approx(1.8)
    assert excel.app.evaluate("ActiveSheet.Name") == "PCA Summary"
    assert excel.app.evaluate("Application.ScreenUpdating")

    excel.click("pca", select="Sheet1!C3:D7")
    assert table(excel, "tbl_pca_variance_2") == table(excel, "tbl_pca_variance")
    assert table(excel, "Sheet1!C3:D7") == PAIR
    assert len(excel.app.workbooks()) == 2  # the add-in and the user's


def test_pls_asks_for_the_columns_to_predict(excel):
    excel.write("A1", XY)
    [question] = excel.click("pls", ["y1", "y2", "y3"], select="A:H")
    assert question.startswith("Choose the columns to predict")
    assert table(excel, "tbl_pls_coef") == matching(expected("PLS_COEF", RANGES["y"], RANGES["x"]))


def test_compositions_ask_for_their_blocks(excel):
    excel.write("A1", XY)
    assert len(excel.click("coda", ["y1", "y2", "y3"], ("3,2",), ("",))) == 3
    coefficients = expected("CODA_PLS_COEF", RANGES["y"], RANGES["x"], None, "x_blocks=3,2")
    assert table(excel, "tbl_coda_pls_coef") == matching(coefficients)


@pytest.mark.parametrize("answers", [["cancel"], [["y1"], "cancel"]])
def test_cancelling_adds_nothing(excel, answers):
    excel.write("A1", XY)
    assert len(excel.click("coda", *answers)) == len(answers)
    assert excel.sheet_names() == ["Sheet1"]


@pytest.mark.parametrize(("answer", "eigenvalue"), [("yes", 1.8), ("no", 1.0)])
def test_with_a_filter_on_the_user_decides(excel, answer, eigenvalue):
    excel.write("A1", [*PAIR[:3], [7.5, 1.5], *PAIR[3:]])
    excel.do('Range("A1:B6").AutoFilter 1, "<5"')
    assert excel.click("pca", answer) == [
        "Rows that are filtered out or hidden: 1 of 6. Use only the visible rows?"
    ]
    assert first_eigenvalue(excel) == pytest.approx(eigenvalue)


def test_the_totals_of_a_table_are_left_out(excel):
    excel.write("A1", PAIR)
    excel.do('ActiveSheet.ListObjects.Add(xlSrcRange, Range("A1:B5"), , xlYes).ShowTotals = True')
    excel.write("A6", [[10.0, 10.0]])
    excel.click("pca", select="A2")
    assert first_eigenvalue(excel) == pytest.approx(1.8)


def test_separate_columns_are_read_side_by_side(excel):
    excel.write("A1", [[a, 7.0 * i * i, b] for i, (a, b) in enumerate(PAIR)])
    excel.click("pca", select="A:A,C:C")
    assert first_eigenvalue(excel) == pytest.approx(1.8)


@pytest.mark.parametrize(
    ("select", "message"),
    [
        ("K20", SELECT_DATA),
        ("A1:A5,B2:B5", "The selected areas cover different rows. Select the same rows in each."),
    ],
)
def test_a_selection_that_is_no_table_gets_a_message(excel, select, message):
    excel.write("A1", PAIR)
    assert excel.click("pca", "ok", select=select) == [message]


def test_a_protected_workbook_gets_a_message_and_no_report_stays_open(excel):
    excel.write("A1", PAIR)
    excel.do("ActiveWorkbook.Protect Structure:=True")
    [message] = excel.click("pca", "ok")
    assert message.startswith("The report could not be added.")
    assert len(excel.app.workbooks()) == 2
    assert excel.app.evaluate("Application.ScreenUpdating")


def test_survey_needs_no_outcome_and_finds_its_codebook_on_the_next_run(excel):
    excel.write("A1", SURVEY)
    assert len(excel.click("survey", [], "no")) == 2
    coded = table(excel, "tbl_coded")
    assert coded[1][coded[0].index("Q1")] == SURVEY[1][0]

    excel.do('Sheets("Survey Codebook").Columns(1).Find("Q2").Offset(0, 1).Value = "left out"')
    said = excel.click("survey", "yes", [], "no", select="Sheet1!A1")
    assert said[0] == "Use what is filled in on the sheet “Survey Codebook”?"
    assert set(coded[0]) - set(table(excel, "tbl_coded_2")[0]) == {"Q2"}


def test_a_new_template_opens_and_gives_a_values_copy(excel, tmp_path):
    assert excel.click("template", [template_label("solver")]) == ["Choose a template."]
    assert excel.app.evaluate("ActiveWorkbook.FullName") == str(tmp_path / "xlpls solver.xlsm")
    assert excel.click("values") == []
    assert excel.app.evaluate("ActiveWorkbook.Name") == "xlpls solver (values).xlsx"


@pytest.mark.parametrize("file_format", ["xlCSV", "xlExcel8", "62", "xlUnicodeText", "xlHtml"])
def test_the_report_on_a_text_or_xls_file_goes_into_a_new_workbook(excel, file_format):
    excel.write("A1", PAIR)
    excel.do(f"ActiveWorkbook.FileFormat = {file_format}")
    text_file = excel.app.evaluate("ActiveWorkbook.Name")
    assert excel.click("pca") == []
    assert excel.app.evaluate(f'Workbooks("{text_file}").Sheets.Count') == 1
    assert excel.app.evaluate("ActiveWorkbook.Path") == ""
    assert first_eigenvalue(excel) == pytest.approx(1.8)
    assert table(excel, "Sheet1!A1:B5") == PAIR


def test_the_status_bar_shows_progress_and_is_given_back(excel, monkeypatch):
    monkeypatch.setattr(progress, "INTERVAL", 0.001)
    excel.write("A1", PAIR)
    excel.click("pca")
    assert any(str(text).startswith("xlpls: ") for text in excel.outside.status_bars)
    assert excel.app.evaluate("Application.StatusBar") is False
    assert first_eigenvalue(excel) == pytest.approx(1.8)


def test_esc_ends_the_wait_without_a_word_or_a_new_python(excel, monkeypatch):
    monkeypatch.setattr(progress, "INTERVAL", 0)
    excel.write("A1", PAIR)
    excel.outside.presses_esc = True
    assert excel.click("pca") == []
    assert excel.sheet_names() == ["Sheet1"]
    assert len(excel.outside.activations) == 1
    assert excel.app.evaluate("Application.StatusBar") is False


def test_run_again_follows_the_edited_setup_and_replaces_only_if_the_user_agrees(excel):
    excel.write("C3", XY)
    excel.click("pls", ["y1"], select="C3")
    first = excel.sheet_names()
    excel.do('Range("set_standardize").Value = False: Range("set_exclude_rows").Value = 2')
    [question] = excel.click("again", "no", select="set_ncomp")
    assert question.startswith("Replace the earlier report?")
    options = "y=y1; exclude_rows=2"
    assert table(excel, "tbl_pls_coef") == matching(
        expected("PLS_COEF", XY, XY, None, None, "y=y1")
    )
    assert table(excel, "tbl_pls_coef_2") == matching(
        expected("PLS_COEF", XY, XY, None, False, options)
    )

    both = excel.sheet_names()
    excel.do('Range("set_ncomp_2").Value = 1')
    excel.click("again", "yes", select="tbl_pls_coef_2")
    assert (excel.sheet_names(), both[: len(first)]) == (both, first)
    assert table(excel, "tbl_pls_coef_2") == matching(
        expected("PLS_COEF", XY, XY, 1, False, options)
    )
    assert excel.app.evaluate("Application.DisplayAlerts")


def test_run_again_works_in_the_new_workbook_of_a_text_file(excel):
    excel.write("A1", PAIR)
    excel.do("ActiveWorkbook.FileFormat = xlCSV")
    excel.click("pca")
    excel.do('Range("set_standardize").Value = "FALSE"')
    excel.click("again", "yes", select="set_ncomp")
    assert first_eigenvalue(excel) == pytest.approx(3.0)  # both variances are 5/3


def test_the_files_for_others_open_and_overwrite_nothing(excel, tmp_path):
    excel.write("A1", XY)
    name = excel.app.evaluate("ActiveWorkbook.Name")
    (tmp_path / f"{name} (predictor).xlsx").write_text("mine")
    assert len(excel.click("predictor", ["y1"])) == 1
    assert excel.app.evaluate("ActiveWorkbook.Name") == f"{name} (predictor) 2.xlsx"

    excel.do(f'Workbooks("{name}").Activate: ActiveSheet.Cells.Clear')
    excel.write("A1", SURVEY)
    assert len(excel.click("client", ["Overall"], "no")) == 2
    assert excel.app.evaluate("ActiveWorkbook.Name") == f"{name} (Client's copy).xlsx"


def test_formulas_names_and_charts_follow_the_new_report(excel):
    excel.write("A1", XY)
    excel.click("pca")
    excel.do("""
        Set row = Range("tbl_pca_loadings").Rows(4)
        own = "'" & row.Worksheet.Name & "'!"
        With Sheets("Sheet1")
            .Range("K1").Formula = "=2*" & own & row.Cells(1, 2).Address
            .Range("K2:L2").FormulaArray = "=" & own & row.Resize(1, 2).Address
            .Range("K3").Formula = "=INDEX(tbl_pca_variance,2,2)"
        End With
        ActiveWorkbook.Names.Add "mine", row.Cells(1, 2)
        Range("set_exclude").Value = row.Cells(-1, 1).Value
    """)
    series = SimpleNamespace(Formula=f"=SERIES(,,{refers_to(excel, 'mine')},1)")
    excel.outside.series = {"Sheet1": series}
    before = excel.sheet_names()
    excel.click("again", "yes", select="set_ncomp")

    fewer = [row[1:] for row in XY]
    label, loading = expected("PCA_LOADINGS", fewer)[2][:2]
    assert table(excel, "Sheet1!K1:K3") == matching(
        [[2 * loading], [label], [expected("PCA_VARIANCE", fewer)[1][1]]]
    )
    assert table(excel, "Sheet1!L2") == table(excel, "mine") == matching([[loading]])
    assert series.Formula == f"=SERIES(,,{refers_to(excel, 'mine')},1)"
    assert excel.sheet_names() == before


def refers_to(excel, name):
    return excel.app.evaluate(f'ActiveWorkbook.Names("{name}").RefersTo')[1:]


def test_the_earlier_report_stays_if_the_new_one_cannot_be_added(excel, monkeypatch):
    excel.write("A1", PAIR)
    excel.click("pca")
    excel.do('Range("set_standardize").Value = "FALSE"')
    before = excel.sheet_names()

    def refuse(*_arguments):
        raise error(1004, "Not enough memory")

    monkeypatch.setattr(Outside, "copy", refuse)
    said = excel.click("again", "yes", "ok", select="set_ncomp")
    assert said[-1].endswith("(Not enough memory)")
    assert excel.sheet_names() == before
    assert table(excel, "set_standardize") in ([["FALSE"]], [[False]])


def test_the_earlier_report_stays_if_a_formula_cannot_be_changed(excel):
    excel.write("A1", PAIR)
    excel.click("pca")

    class Locked:
        def refuse(self, _text):
            raise error(1004, "The sheet is protected")

        text = f"=SERIES(,,{refers_to(excel, 'set_ncomp')},1)"
        Formula = property(lambda self: self.text, refuse)

    excel.outside.series = {"Sheet1": Locked()}
    said = excel.click("again", "yes", "ok", select="set_ncomp")
    assert said[-1].endswith("(Sheet1!Chart 1: The sheet is protected)")
    assert "old1 PCA Summary" in excel.sheet_names()


def test_a_python_that_died_during_a_macro_is_named_as_the_cause(excel, monkeypatch):
    def dying(_outside, _question):
        monkeypatch.setattr(udfs, "_service", service.Service(255, ".xlsm"))
        monkeypatch.setattr(Outside, "_answer", answer)
        return ["y1"]

    answer = Outside._answer
    monkeypatch.setattr(Outside, "_answer", dying)
    excel.write("A1", XY)
    [message] = excel.click("pls", "ok")
    assert message.startswith("Python stopped during the macro")


def test_the_add_in_lets_go_of_its_file_and_is_rewritten_in_the_language_picked(
    excel, installed_addin, monkeypatch, tmp_path
):
    for variable in ("XDG_CONFIG_HOME", "APPDATA"):
        monkeypatch.setenv(variable, str(tmp_path))
    assert len(excel.click("language", ["日本語"], "ok")) == 2
    assert excel.app.evaluate("ThisWorkbook.ReadOnly")
    assert "再実行" in unzipped(installed_addin.read_bytes())[RIBBON_PART].decode()
    assert installed_language() == "ja"
