"""A report's Setup sheet: what it shows, and that --setup follows what a user changes on it."""

import csv
import shutil
from pathlib import Path

import numpy as np
import openpyxl
import pytest

import xlpls
from tests.hosts.cases import SURVEY
from tests.support import SAMPLES, assert_same_cells, cells, made_up, named_tables, run, sample
from xlpls.analyses.index import OPTIONS
from xlpls.reading.files.workbook import read_sheet
from xlpls.workbooks.setup.places import Place

COMMANDS = {
    "pca": ["--sample", "iris"],
    "pls": ["--sample", "spectra", "--y", "Protein"],
    "pcr": ["--sample", "spectra", "--y", "Protein", "--cv", "5"],
    "coda": ["--sample", "budgets", "--y", "Food:Leisure", "--x-blocks", "4,1"],
    "survey": ["--sample", "survey", "--y", "Overall"],
}
ROLE, REVERSED, LABEL = 1, 2, 6  # columns of the Codebook
IRIS, SPECTRA = sample("iris"), sample("spectra")


@pytest.fixture(autouse=True)
def in_a_folder_with_the_samples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("iris", "iris_new", "spectra", "spectra_new", "survey"):
        shutil.copy(SAMPLES / f"{name}.csv", tmp_path)


def report(*arguments, to="first.xlsx"):
    done = run(*arguments, "-o", to)
    assert done.exit_code == 0, done.stderr
    return named_tables(to)


@pytest.fixture(scope="module")
def written_once(tmp_path_factory):
    path = tmp_path_factory.mktemp("setup") / "first.xlsx"
    assert run("pca", SAMPLES / "iris.csv", "-o", path).exit_code == 0
    return path


@pytest.fixture
def iris_report(written_once, tmp_path):
    shutil.copy(written_once, tmp_path)


def save(name, rows):
    with Path(name).open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)


def lines(path="first.xlsx"):
    """The value, and what stands beside it, by each line's label."""
    rows = read_sheet(Path(path), "Setup")
    return {label: (value, used) for label, value, used, *_rest in rows if value or used}


def edit(changes, sheet="Setup"):
    """Type into the cell beside each label, as a user would."""
    book = openpyxl.load_workbook("first.xlsx")
    rows = [
        row for row in book[sheet].iter_rows(max_col=2) if row[1].fill.fgColor.rgb != "00000000"
    ]
    beside = {label.value: cell for label, cell in rows}
    for label, value in changes.items():
        beside[label].value = value
    book.save("first.xlsx")


def edit_codebook(name, column, value):
    book = openpyxl.load_workbook("first.xlsx")
    next(row for row in book["Codebook"] if name in str(row[0].value))[column].value = value
    book.save("first.xlsx")


def again(analysis, *arguments):
    return report(analysis, "--setup", "first.xlsx", *arguments, to="second.xlsx")


def refusal(analysis, *arguments):
    done = run(analysis, "--setup", "first.xlsx", *arguments, "-o", "second.xlsx")
    assert (done.exit_code, Path("second.xlsx").exists()) == (2, False)
    return done.stderr


@pytest.mark.parametrize("analysis", COMMANDS)
def test_an_untouched_setup_gives_the_same_report_and_beside_auto_stands_the_choice(analysis):
    flags = COMMANDS[analysis]
    first = report(analysis, *flags)
    open_ones = [used for value, used in lines().values() if value == "auto"]
    assert len(open_ones) > 5
    assert not {None, "", "auto"} & set(open_ones)
    assert again(analysis, *flags[:2]) == first


def test_edited_settings_are_followed_and_flags_overrule_them():
    report("pls", "spectra.csv", "--y", "Protein")
    changes = {
        "Number of components": 3,
        "Standardise the columns": False,
        "Rows to leave out": "2, 5",
        "Pre-treatment": "snv",
        "Derivative": "１",
        "New samples": "[spectra_new.csv]",
    }
    edit(changes)
    tables = again("pls", "--ncomp", 4)
    options = "y=Protein; exclude_rows=2,5; pretreat=snv; derivative=1"
    new = sample("spectra_new")
    expected = xlpls.call("PLS_PREDICT", SPECTRA, SPECTRA, new, 4, False, options)
    assert_same_cells(tables["tbl_pls_predict"], expected)
    assert lines("second.xlsx")["Pre-treatment"] == ("snv", "snv,savgol")


def test_the_winner_of_a_search_stands_beside_it():
    tables = report("pls", "spectra.csv", "--y", "Protein", "--pretreat", "search")
    winner = dict(pair.split("=") for pair in tables["tbl_pls_search"][1][0].split("; "))
    assert lines()["Pre-treatment"] == ("search", winner["pretreat"])
    assert lines()["Scaling of x"] == ("auto", winner["scaling"])


@pytest.mark.parametrize(
    ("language", "in_report", "printed"),
    [
        ("en", "“Setup > Pre-treatment: search” tries", ". --pretreat=search tries"),
        ("ja", "。「分析設定 > 前処理: 探索」", "。--pretreat=search "),
    ],
)
def test_advice_names_a_setting_as_its_reader_finds_it(language, in_report, printed):
    done = run("pls", "spectra.csv", "--y", "Protein", "--language", language)
    assert printed in done.stdout
    assert in_report in str(named_tables("spectra_pls.xlsx")["tbl_pls_findings"])


def test_a_users_own_words_are_never_taken_for_a_setting():
    save("odd.csv", [["ncomp", "x=1", "b"], *(row[:3] for row in IRIS[1:])])
    labels = [row[0] for row in report("pca", "odd.csv")["tbl_pca_loadings"]]
    assert labels[1:] == ["ncomp", "x=1", "b"]
    assert "headed “y=2”" in run("pca", "odd.csv", "--x", "y=2", "-o", "second.xlsx").stderr


@pytest.mark.parametrize(
    ("roles", "options"),
    [
        ({"Sepal.Width": "left out"}, "exclude=Sepal.Width"),
        ({"Sepal.Width": "ウェイト"}, "weights=Sepal.Width"),
        ({"Species": "variable"}, "x=Sepal.Length:Petal.Width,Species"),
        ({"Species": "groups", "Petal.Width": "Supplementary "}, "exclude=Petal.Width"),
    ],
)
def test_a_changed_role_is_followed(iris_report, roles, options):
    edit(roles)
    expected = xlpls.call("PCA_LOADINGS", IRIS, None, None, options)
    assert_same_cells(again("pca")["tbl_pca_loadings"], expected)


def test_a_changed_role_overrules_the_list_that_named_its_column():
    data = cells(made_up(1, 30, 5)[1])
    data[0][:2] = ["Fat, %", "Fat"]
    save("lab.csv", data)
    report("pls", "lab.csv", "--y", "Fat", "--exclude", "x5")
    edit({"Fat": "variable", "Fat, %": "to predict", "x5": "variable"})
    y, x = [row[:1] for row in data], [row[1:] for row in data]
    assert_same_cells(again("pls")["tbl_pls_coef"], xlpls.call("PLS_COEF", y, x))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"Species": "colour"}, "The role of Species is “colour”, but must be one of: variable"),
        ({"Sepal.Width": "weights", "Petal.Width": "weights"}, "Only one column can have"),
        ({"Number of components": "many"}, "Setup > Number of components is “many”"),
        ({"Number of components": "=1+1"}, "holds a formula that was saved without its value"),
        ({"Data": "[gone.csv]"}, "names “[gone.csv]”, which cannot be read from here"),
    ],
)
def test_a_mistake_on_the_sheet_is_named(iris_report, changes, message):
    edit(changes)
    assert message in refusal("pca")


def test_a_user_may_insert_rows_and_columns_for_notes():
    report("pca", "iris.csv", "--no-standardize")
    edit({"Sepal.Width": "left out"})
    book = openpyxl.load_workbook("first.xlsx")
    for column in (3, 1):
        book["Setup"].insert_cols(column)
    book["Setup"].insert_rows(1, 3)
    book.save("first.xlsx")
    expected = xlpls.call("PCA_LOADINGS", IRIS, None, False, "exclude=Sepal.Width")
    assert_same_cells(again("pca")["tbl_pca_loadings"], expected)


def test_the_same_sheet_and_range_are_read_again():
    book = openpyxl.Workbook()
    for sheet in (book.active, book.create_sheet("Day 2")):
        for row in IRIS:
            sheet.append([None, *row])
    book.save("lab.xlsx")
    first = report("pca", "lab.xlsx", "--sheet", "Day 2", "--range", "B1:D40")
    assert again("pca") == first
    assert (
        "is an input" in run("pca", "--setup", "first.xlsx", "-o", "first.xlsx", "--force").stderr
    )


def test_a_surveys_setup_and_codebook_are_both_followed():
    report("survey", "survey.csv", "--y", "Overall")
    edit({"Columns to predict": "Price"})
    edit_codebook("Taste", ROLE, "left out")
    direct = report("survey", "survey.csv", "--y", "Price", "--exclude", "Taste", to="direct.xlsx")
    assert again("survey")["tbl_survey_drivers"] == direct["tbl_survey_drivers"]


def test_only_what_the_user_changed_in_a_codebook_outlasts_the_settings():
    def first_answers(*flags):
        header, first, *_rest = again("survey", *flags)["tbl_coded"]
        Path("second.xlsx").replace("first.xlsx")
        names = (name.removesuffix(" (reversed)") for name in header[1:])
        return dict(zip(names, first[1:], strict=True))

    save("bare.csv", SURVEY)
    q1, q2, q3, q4, _q5, overall, _shop = SURVEY[1]
    report("survey", "bare.csv", "--y", "Overall", "--exclude", "Q3")
    edit_codebook("Q1", LABEL, "Taste")
    edit_codebook("Q2", REVERSED, "yes")
    edit_codebook("Q3", LABEL, "Price")
    edit_codebook("Q5", ROLE, "left out")
    assert first_answers() == {"Taste": q1, "Q2": 6 - q2, "Q4": q4, "Overall": overall}
    edit({"Best end of the scale": "low", "Columns to leave out": None})
    turned = {"Taste": 6 - q1, "Q2": q2, "Price": 6 - q3, "Q4": 6 - q4, "Overall": 6 - overall}
    assert first_answers() == turned
    assert first_answers("--best", "high") == {name: 6 - value for name, value in turned.items()}


def test_a_record_that_is_too_long_for_a_cell_is_read_whole(monkeypatch):
    monkeypatch.setattr("xlpls.workbooks.setup.sheet.CELL_LETTERS", 100)
    save("bare.csv", SURVEY)
    report("survey", "bare.csv", "--y", "Overall")
    edit({"Best end of the scale": "low"})
    assert again("survey")["tbl_coded"][1][1] == 6 - SURVEY[1][0]


def shown_settings(path="first.xlsx"):
    book, shown = openpyxl.load_workbook(path), set()
    for name in (name for name in book.defined_names if name.startswith("set_")):
        [(sheet, address)] = book.defined_names[name].destinations
        if not book[sheet].row_dimensions[book[sheet][address].row].hidden:
            shown.add(name.removeprefix("set_"))
    return shown


def pupils(order=slice(None)):
    y, x = made_up(2, 16, 4)
    rows = [
        [f"Pupil {c}", *row]
        for c, row in zip("ABCDEFGHIJKLMNOP", np.c_[x, y].tolist(), strict=True)
    ]
    return [["Name", "Maths", "Science", "History", "French", "Exam"], *rows[order]]


def test_it_opens_on_the_settings_that_suit_the_data_or_were_changed():
    save("marks.csv", pupils())
    report("pca", "marks.csv", "--divisor", "n")
    marks = shown_settings()
    report("pls", "spectra.csv", "--y", "Protein", to="second.xlsx")
    spectra = shown_settings("second.xlsx")
    assert max(len(marks), len(spectra)) <= 15
    assert marks - spectra >= {"divisor", "lower_is_better"}
    assert spectra - marks >= {"y", "pretreat", "derivative", "test"}
    assert marks & spectra >= {"ncomp", "exclude"}


def test_a_setting_that_a_finding_advises_is_not_folded():
    panel = [[judge, f"P{k}"] for judge in "ABCDEFGH" for k in range(6)]
    values = made_up(1, 48, 4)[1].tolist()
    header = ["Judge", "Product", "Sweet", "Sour", "Bitter", "Salty"]
    save("panel.csv", [header, *(names + row for names, row in zip(panel, values, strict=True))])
    assert "Setup > Average rows by" in str(report("pca", "panel.csv")["tbl_pca_findings"])
    assert "average" in shown_settings()


@pytest.mark.parametrize(
    ("language", "shown"), [("ja", ("除外", "補完")), ("zh", ("删除", "插补"))]
)
def test_values_are_shown_in_the_reports_language_and_read_in_any(language, shown):
    data = pupils()
    data[3][2] = None
    save("marks.csv", data)
    report("pca", "marks.csv", "--language", language)
    book = openpyxl.load_workbook("first.xlsx")
    [(sheet, address)] = book.defined_names["set_missing"].destinations
    cell, rules = book[sheet][address], book[sheet].data_validations.dataValidation
    assert cell.value == shown[0]
    assert shown[1] in next(rule.formula1 for rule in rules if cell.coordinate in rule.sqref)
    cell.value = "插补" if language == "ja" else "補完"
    book.save("first.xlsx")
    expected = xlpls.call("PCA_SCORES", data, None, None, f"missing=impute; language={language}")
    assert_same_cells(again("pca")["tbl_pca_scores"], expected)


def test_every_drop_down_lets_another_value_be_typed(iris_report):
    """Calc keeps one only after an alert of this style: see tests/hosts/test_template_journeys."""
    rules = openpyxl.load_workbook("first.xlsx")["Setup"].data_validations.dataValidation
    assert {(rule.showErrorMessage, rule.errorStyle) for rule in rules} == {(True, "information")}


def test_a_row_that_is_left_out_by_number_stays_out_by_name():
    save("marks.csv", pupils())
    save("sorted.csv", pupils(slice(None, None, -1)))
    first = report("pca", "marks.csv", "--exclude-rows", "7, 2:3")
    assert lines()["Rows to leave out"][0] == "Pupil B, Pupil C, Pupil G"
    assert_same_cells(again("pca", "sorted.csv")["tbl_pca_loadings"], first["tbl_pca_loadings"])


def test_rows_numbers_are_not_applied_to_another_file():
    shutil.copy("iris.csv", "other.csv")
    report("pca", "iris.csv", "--exclude-rows", "7")
    assert "by their numbers (7)" in refusal("pca", "other.csv")
    assert again("pca", "other.csv", "--exclude-rows", "")["tbl_pca_scores"][7][1] is not None


def test_ids_that_are_numbers_are_applied_to_another_file():
    header, *rows = ([101 + i if i else "ID", *row[1:]] for i, row in enumerate(pupils()))
    save("marks.csv", [header, *rows])
    save("sorted.csv", [header, *rows[::-1]])
    first = report("pca", "marks.csv", "--exclude-rows", "3")
    assert_same_cells(again("pca", "sorted.csv")["tbl_pca_loadings"], first["tbl_pca_loadings"])


def test_what_the_user_knows_of_the_table_is_followed_and_kept():
    data = pupils()
    save("marks.csv", [row[:5] for row in data])
    save("exam.csv", [[row[0], row[5]] for row in [data[0], *data[:0:-1]]])
    report("pls", "marks.csv", "--y", "French")
    changes = {"Columns to predict": "Exam", "Rows to keep": "Name<>Pupil A", "Test rows": 0.25}
    edit(changes | {"Second table": "[exam.csv]", OPTIONS["terms"].label: "interactions"})
    options = "y=Exam; where=Name<>Pupil A; test=25%; terms=interactions"
    expected = xlpls.call("PLS_COEF", data, data, None, None, options)
    assert_same_cells(again("pls")["tbl_pls_coef"], expected)
    Path("second.xlsx").replace("first.xlsx")
    assert_same_cells(again("pls")["tbl_pls_coef"], expected)


def test_a_clients_copy_has_no_setup():
    report("survey", "survey.csv", "--y", "Overall", "--client")
    assert "is no report with a Setup sheet" in refusal("survey", "survey.csv")


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("Day 2", Place("Day 2")),
        ("='Day 2'!$A$1:$C$9", Place("Day 2", ("A1:C9",))),
        ("$'it''s'.a1:c9;e1:e9", Place("it's", ("A1:C9", "E1:E9"))),
        ("v1.2！Ａ：Ｃ", Place("v1.2", ("A:C",))),
        ("[lab.xlsx]A60:F70", Place("", ("A60:F70",), "lab.xlsx")),
    ],
)
def test_a_place_is_read_as_users_type_and_paste_it(text, place):
    assert Place.read(text) == place
    assert Place.read(str(place)) == place
