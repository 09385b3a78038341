"""Each template in Calc with the extension: paste other data, and everything follows."""

import re

import numpy as np
import openpyxl
import pytest

import xlpls
from tests.hosts.accounts import LinuxAccount
from tests.hosts.calc_driver import Calc
from tests.support import assert_close, assert_same_cells, made_up, named_tables, run, sample
from tools.templates import FOLDER
from xlpls.analyses.index import TEMPLATES
from xlpls.options.declaring import settings
from xlpls.workbooks.templates.book import write_template, write_values_copy

CALL = re.compile(r'=IF\(set_problem="",(\w+)\((.*),set_stamps&set_(?:options|reading)&"(.*)"\),')
INPUTS = {
    "in_data": "Data",
    "in_new": "New data",
    "in_noisy": "Noisy data",
    "in_distractors": "Data with distractors",
    "in_codebook": "Your codebook",
    "in_model": "Model",
}


def other_data(name, rows, columns):
    """Data with the responses that the template's settings name, and otherwise new headers."""
    y, x = made_up(rows, rows, columns, 3)
    if name in ("survey", "path"):
        ratings = np.hstack([x * np.sign(np.corrcoef(y[:, 0], x.T)[0, 1:]), y[:, :1]])
        ratings = ((ratings - ratings.mean(axis=0)) / ratings.std(axis=0) + 3).round().clip(1, 5)
        return [[*(f"Item {j}" for j in range(columns)), "Overall"], *ratings.tolist()]
    if name == "plsda":
        classes = np.where(y[:, 0] > np.median(y[:, 0]), "ill", "well").tolist()
        body = ([label, *row] for label, row in zip(classes, x.tolist(), strict=True))
        return [["State", *(f"v{j}" for j in range(columns))], *body]
    if name == "compositional":
        y, x = np.exp(y / 9), np.exp(x / 30)
    responses = {"compositional": ["Food", "Rent", "Leisure"], "tutorial": ["Y1", "Y2"]}.get(
        name, ["fat"]
    )
    header = [*responses, *(f"v{j}" for j in range(columns)), "Kind"]
    body = np.hstack([y[:, : len(responses)], x]).tolist()
    return [header, *([*row, "abcd"[i % 4]] for i, row in enumerate(body))]


def formulas(path):
    """Each live table's range, formula name, arguments and own options."""
    for sheet in openpyxl.load_workbook(path):
        for corner, area in sheet.array_formulae.items():
            if area == corner:  # an ordinary formula
                continue
            name, arguments, options = CALL.match(sheet[corner].value.text).groups()
            yield f"{sheet.title}!{area}", name, arguments.split(","), options


def assert_tables_follow(book, tables):
    values = {}
    for area, name, arguments, own in tables:
        for argument in set(arguments) - set(values):
            reference = f"{INPUTS[argument]}!" if argument in INPUTS else argument.split("&")[0]
            values[argument] = argument.strip('"') if argument[0] == '"' else book.read(reference)
        options = book.read("set_options")[0][0] + (own if "pad=" in own else own.split("room=")[0])
        try:
            expected = xlpls.call(name, *map(values.get, arguments), options)
        except xlpls.InputError as error:
            assert re.search("SEGMENT|NPS|FREQUENCIES|CHOICE|TEST|RANKING|ROC|PATH_", name)
            expected = [[""]] if "pad=" in own else [[f"⚠ {error}"]]
        found = book.read(area)
        # A chart may show only the first rows of a table, as the scree plot does.
        assert_same_cells(found, expected[: len(found)] if "pad=" in own else expected)
    return values["in_data"]


# The charts that only spectra, three parts, a test set or segments fill.
FOR_OTHER_DATA = "Spectra |Coefficients$|Loading curves|Ternary|Test set|Means by segment"


def chart_points(book):
    """Each chart's numbers, once they are found to be those of its cells."""
    charts, plotted = [], book.read("Chart data!")
    for chart in book.charts():
        points = []
        for series in chart["series"]:
            address, values = series["values-y"]
            left, top, right, bottom = openpyxl.utils.range_boundaries(
                address.split(".")[-1].replace("$", "")
            )
            held = [cell for row in plotted[top - 1 : bottom] for cell in row[left - 1 : right]]
            drawn = [value for value in values if isinstance(value, float) and value == value]
            assert "Chart data" in address
            assert drawn == [cell for cell in held if isinstance(cell, float)]
            points += drawn
        assert points or re.match(FOR_OTHER_DATA, chart["title"]), chart["title"]
        charts.append(points)
    return charts


def assert_no_errors(book):
    for sheet in set(book.sheet_names()) - {"Chart data"}:
        for row in book.read(f"{sheet}!"):
            assert not any(cell is None or str(cell).startswith(("#", "Err:")) for cell in row), (
                sheet
            )


def paste(book, data):
    book.clear("Data!")
    book.write("Data!A1", data)


@pytest.mark.parametrize("name", TEMPLATES)
def test_larger_and_then_smaller_data(calc, name):
    tables = list(formulas(FOLDER / f"{name}.xlsx"))
    assert len(tables) > 8
    sizes = {"pls": (130, 80), "pcr": (130, 80), "tutorial": (90, 4), "survey": (300, 12)}.get(
        name, (200, 9)
    )
    with calc.open(FOLDER / f"{name}.xlsx") as book:
        before = chart_points(book)
        for rows, columns in (sizes, (40, 3)):
            data = other_data(name, rows, columns)
            paste(book, data)
            if "New data" in book.sheet_names():
                book.clear("New data!")
                book.write("New data!A1", data[: rows // 5])
            assert_same_cells(assert_tables_follow(book, tables), data)
            assert_no_errors(book)
            after = chart_points(book)
            changed = [new != old for new, old in zip(after, before, strict=True) if new or old]
            # The tutorial's other charts have data of their own.
            assert sum(changed) == (1 if name == "tutorial" else len(changed))
            before = after


def test_an_unused_series_stretches_no_axis(calc):
    """Calc takes 1, 2, 3, … for an x range that holds errors or text, and no number."""
    with calc.open(FOLDER / "pca.xlsx") as book:
        paste(book, other_data("pca", 40, 3))
        series = [each for chart in book.charts() for each in chart["series"]]
        across = [set(each["values-x"][1]) for each in series if "values-x" in each]
    unused = [values for values in across if not any(isinstance(v, float) for v in values)]
    assert len(unused) > 20
    assert set().union(*unused) == {""}


def test_solvers_ordinary_formulas_prove_the_result(calc):
    data = other_data("solver", 60, 6)
    variance = xlpls.pca(data, None, False, divisor="n").variance().to_numpy()
    with calc.open(FOLDER / "solver.xlsx") as book:
        book.write("Data!A2", [[5.5]])
        assert book.read("tbl_pca_variance")[1][0] == "PC1 Size"
        paste(book, data)
        assert book.read("tbl_pca_variance")[1][0] == "PC1"  # that name was the sample's
        book.write("set_name_2", [['Shape, "flat"']])
        second = [row[1] for row in book.read("tbl_solver_proof2")[1:]]
        assert_close(
            second, [1, variance[1, 0], variance[1, 2], variance[1, 2] / (1 - variance[0, 2])]
        )
        titles = [cell for row in book.read("Charts!") for cell in row]
        assert f'PC2 Shape, "flat" ({variance[1, 2]:.1%})' in titles


@pytest.mark.parametrize(
    ("cell", "value", "message"),
    [
        ("Data!A1500", 1.0, "past this workbook's room of 1,000 rows"),
        ("Data!B7", "torn", "row 7, column 2 (Sepal.Width) holds “torn”"),
        ("set_ncomp", "9", "has only 4"),
        ("set_missing", "skip", "must be one of drop, impute, error"),
    ],
)
def test_a_problem_is_said_on_each_sheet_in_the_place_of_results(calc, cell, value, message):
    with calc.open(FOLDER / "pca.xlsx") as book:
        book.write(cell, [[value]])
        assert message in book.read("Samples!A3")[0][0]
        assert message in book.read("Settings!A3")[0][0]
        assert book.read("tbl_pca_scores")[1][1] == ""
        assert_no_errors(book)


def test_beside_auto_stands_what_was_chosen_for_the_data_that_is_there(calc):
    def chosen():
        return {row[4]: row[2] for row in book.read("Settings!")}

    with calc.open(FOLDER / "pls.xlsx") as book:
        assert (chosen()["x"], chosen()["response"]) == ("61 columns", "Protein")
        data = other_data("pls", 30, 4)
        paste(book, data)
        size = len(xlpls.call("PLS_SCORES", data, data, None, None, "y=fat")[0]) - 1
        assert [chosen()[key] for key in ("x", "response", "ncomp")] == [
            "4 columns",
            "fat",
            str(size),
        ]


def test_what_the_user_knows_of_the_table_is_followed(calc):
    data = other_data("pls", 48, 3)
    known = {
        "pls": {"where": "Kind<>d", "terms": "quadratic", "test": "25%", "min_present": "0.9"},
        "pca": {"average": "Kind", "lower_is_better": "v1"},
    }
    for row in data[1::3]:
        row[1] = None
    for (name, chosen), formula in zip(known.items(), ("PLS_COEF", "PCA_LOADINGS"), strict=True):
        with calc.open(FOLDER / f"{name}.xlsx") as book:
            paste(book, data)
            for option, value in chosen.items():
                book.write(f"set_{option}", [[value]])
            options = "; ".join(f"{option}={value}" for option, value in chosen.items())
            arguments = (
                [data, data, None, None, f"y=fat; {options}"]
                if name == "pls"
                else [data, None, None, options]
            )
            assert_same_cells(book.read(f"tbl_{formula.lower()}"), xlpls.call(formula, *arguments))


def test_a_japanese_template_takes_its_own_words(calc, tmp_path):
    write_template("solver", tmp_path / "ja.xlsx", options={"language": "ja"})
    data = other_data("solver", 60, 3)
    with calc.open(tmp_path / "ja.xlsx") as book:
        book.write("データ!A1", [list(column) for column in zip(*data, strict=True)])
        book.write("set_samples", [["列"]])
        expected = xlpls.call("PCA_VARIANCE", data, None, False, "divisor=n; language=ja")
        assert_same_cells(book.read("tbl_pca_variance"), expected)


@pytest.mark.parametrize("suffix", [".xlsx", ".ods"])
def test_a_table_pasted_over_the_sample_is_read_back_without_it(calc, tmp_path, suffix):
    data = other_data("pls", 30, 4)
    with calc.open(FOLDER / "pls.xlsx") as book:
        book.write("Data!A1", data)
        assert "taken to be fat" in book.read("Summary!A2")[0][0]
        filled = book.save(tmp_path / f"filled{suffix}")
    for command in (["template", "--values", "--data"], ["pls", "--setup"]):
        done = run(*command, filled, "-o", tmp_path / "out.xlsx", "--force")
        assert done.exit_code == 0, done.stderr
        tables = named_tables(tmp_path / "out.xlsx")
        assert_same_cells(
            tables["tbl_pls_coef"], xlpls.call("PLS_COEF", data, data, None, None, "y=fat")
        )
        assert "tbl_pls_predict" not in tables


def test_a_template_saved_by_calc_is_read_back(calc, tmp_path):
    with calc.open(FOLDER / "pca.xlsx") as book:
        book.write("set_standardize", [["FALSE"]])
        book.save(tmp_path / "filled.ods")
    write_values_copy(tmp_path / "filled.ods", tmp_path / "copy.xlsx")
    assert_same_cells(
        named_tables(tmp_path / "copy.xlsx")["tbl_pca_variance"],
        xlpls.call("PCA_VARIANCE", sample("iris"), None, False),
    )


def test_only_the_settings_that_differ_from_their_defaults_are_passed(calc):
    with calc.open(FOLDER / "pls.xlsx") as book:
        book.recalculate()
        assert book.read("set_options") == [['wording=labels;language="en";y="Protein";']]
        longest = max(len(own) for *_call, own in formulas(FOLDER / "pls.xlsx"))
        assert len(book.read("set_stamps")[0][0] + book.read("set_options")[0][0]) + longest <= 150
        book.write("set_cv", [[5.0]])
        book.write("set_name_2", [['The "wet" one']])
        book.clear("set_missing")
        assert settings(book.read("set_options")[0][0]) == {
            "wording": "labels",
            "y": "Protein",
            "cv": "5",
            "names": '|The "wet" one|||',
            "language": "en",
        }


def test_the_red_line_says_when_the_add_in_or_python_is_missing(libreoffice):
    account = LinuxAccount()

    def red_line():
        calc = Calc(account)
        try:
            with calc.open(FOLDER / "pca.xlsx") as book:
                book.write("Data!A2", [[5.0]])
                return book.read("Samples!A3")[0][0]
        finally:
            calc.remote.close()

    try:
        assert "Install xlpls" in red_line()
        account.install()
        [configuration] = account.home.glob(".config/**/uno_packages/**/installation.json")
        configuration.write_text(configuration.read_text().replace("/bin/python", "/moved/python"))
        assert "xlpls could not start Python" in red_line()
    finally:
        account.remove()
