"""Formulas in a real LibreOffice Calc."""

import os
import signal
import zipfile

import pytest
from xlsxwriter.utility import xl_range

from tests.hosts.accounts import LinuxAccount
from tests.hosts.cases import IRIS, PAIR, RANGES, as_typed, every_call, expected, matching, values
from tests.hosts.remote import RemoteError
from xlpls.analyses.index import CATALOGUE
from xlpls.language import _


@pytest.fixture
def book(calc):
    with calc.new() as book:
        book.write("A1", PAIR)
        yield book


def block(top, rows):
    return xl_range(top, 0, top + len(rows) - 1, len(rows[0]) - 1)


def eigenvalues(book, arguments):
    book.enter("K1:L3", f"=PCA_VARIANCE({arguments})")
    return [row[1] for row in book.read("K2:L3")]


def test_every_formula_gives_what_call_gives_also_when_saved_and_reopened(calc, tmp_path):
    written = as_typed()
    tables, top = {}, 0
    with calc.new() as book:
        for key, rows in RANGES.items():
            written[key], top = block(top, rows), top + len(rows)
            book.write(written[key], rows)
        for name, keys in every_call():
            rows = expected(name, *values(keys))
            area, top = block(top, rows), top + len(rows)
            book.enter(area, f"={name}({';'.join(written[key] for key in keys)})")
            assert book.read(area) == matching(rows), name
            tables[area] = rows
        book.save(tmp_path / "all.xlsx")
    assert not any(rows[0][0] == "#VALUE!" for rows in tables.values())

    with calc.open(tmp_path / "all.xlsx") as book:
        book.recalculate()
        for area, rows in tables.items():
            assert book.read(area) == matching(rows), area


@pytest.mark.parametrize("suffix", [".xlsx", ".ods"])
def test_results_follow_edits_before_and_after_reopening(calc, book, tmp_path, suffix):
    assert eigenvalues(book, "A1:B5") == pytest.approx([1.8, 0.2])
    book.write("B2", [[4.0], [1.0], [3.0], [2.0]])  # correlated by -0.4
    assert book.read("L2") == matching([[1.4]])

    with calc.open(book.save(tmp_path / f"saved{suffix}")) as reopened:
        assert reopened.read("L2") == matching([[1.4]])
        reopened.write("A1", PAIR)
        assert reopened.read("L2") == matching([[1.8]])


def test_an_xlsx_file_holds_the_name_that_excel_uses(book, tmp_path):
    eigenvalues(book, "A1:B5")
    with zipfile.ZipFile(book.save(tmp_path / "saved.xlsx")) as saved:
        assert b">PCA_VARIANCE(A1:B5)<" in saved.read("xl/worksheets/sheet1.xml")


def test_blanks_and_na_cells_are_missing_and_come_back_as_na(book):
    book.write("A6", [[9.0], [8.0]])
    book.enter("B7", "=NA()")
    book.enter("D1:E7", "=PCA_SCORES(A1:B7;1)")
    assert book.read("D5:E7") == matching([[4, 1.6431676725155], [5, None], [6, None]])


def test_another_error_cell_is_named_beside_a_value_error(book):
    book.enter("B3", "=1/0")
    book.enter("D1:E1", "=PCA_SCORES(A1:B5)")
    assert book.read("D1:E1") == expected("PCA_SCORES", [*PAIR[:2], [2.0, "#DIV/0!"], *PAIR[3:]])


def test_a_date_column_is_no_variable(book):
    book.write("C1", [["when"], [45000.0], [45009.0], [45001.0], [45003.0]])
    book.call("format_as_date", "C1:C5")
    assert eigenvalues(book, "A1:C5") == pytest.approx([1.8, 0.2])


def test_whole_columns_on_different_sheets_end_at_the_same_row(book):
    book.call("add_sheet", "Y")
    book.write("Y!A1", [["y"], [3.0], [6.0], [6.0], [9.0]])
    book.enter("K9:L12", "=OLS_COEF(Y.A:A;A:B)")
    assert book.read("L10:L12") == matching([[1], [1], [1]])


@pytest.mark.parametrize("arguments", ["A1:B5;;;", "A1:B5;Z1;;Z2", 'A1:B5;"auto";Z1:Z1;""'])
def test_omitted_and_blank_arguments_take_the_default(book, arguments):
    assert eigenvalues(book, arguments) == pytest.approx([1.8, 0.2])


def test_options_can_be_a_range(book):
    book.write("D1", [["divisor", "n"], ["seed", 3.0]])
    assert eigenvalues(book, "A1:B5;;FALSE();D1:E2") == pytest.approx([2.25, 0.25])


def test_one_formula_can_read_the_cells_of_another(book):
    book.write("A1", IRIS)
    book.enter("G1:I151", "=PCA_SCORES(A1:E151;2)")
    assert eigenvalues(book, "G1:I151;;FALSE()") == pytest.approx([2.9184978165, 0.9140304715])
    book.write("A2", [[50.0]])
    eigenvalue = expected("PCA_VARIANCE", [IRIS[0], [50.0, *IRIS[1][1:]], *IRIS[2:]])[1][1]
    assert book.read("L2") == matching([[eigenvalue]])


def test_a_worker_that_has_died_is_replaced(calc, book):
    eigenvalues(book, "A1:B5")
    [worker] = calc.remote.call("workers")
    os.kill(worker, signal.SIGKILL)
    book.recalculate()
    assert book.read("L2") == matching([[1.8]])
    assert calc.remote.call("workers") not in ([], [worker])


def test_the_function_wizard_has_the_help(calc):
    formula = CATALOGUE["PLS_PREDICT"]
    arguments = [(argument.name, _(argument.help)) for argument in formula.arguments]
    assert calc.remote.call("function_help", "PLS_PREDICT") == (_(formula.help), arguments)


def test_the_wizard_lists_the_templates_own_functions_apart(calc):
    assert calc.remote.call("function_help", "XLPLS_PCA_PLOT_SCORES")[0].startswith("For the templ")
    with pytest.raises(RemoteError, match="NoSuchElement"):
        calc.remote.call("function_help", "PCA_PLOT_SCORES")


def test_installing_the_doctor_and_uninstalling(libreoffice):
    account = LinuxAccount()
    try:
        assert account.diagnose()[-1][:2] == (
            False,
            "The extension for LibreOffice Calc is not installed.",
        )
        account.install("en")
        account.install("ja")
        assert (account.home / ".config/xlpls/language").read_text() == "ja"
        assert [ok for ok, _text, _remedy in account.diagnose()] == [True, True]

        [configuration] = account.home.glob(".config/**/uno_packages/**/installation.json")
        configuration.write_text(configuration.read_text().replace("/bin/python", "/moved/python"))
        assert [ok for ok, _text, _remedy in account.diagnose()] == [True, False]

        account.uninstall()
        account.uninstall()
        left = (account.home / ".config").rglob("*xlpls*")
        # LibreOffice keeps a backup of what it removes in a temporary folder of its own.
        assert [path for path in left if "user/extensions/tmp" not in str(path)] == []
    finally:
        account.remove()


@pytest.mark.parametrize("cell", ["Z1", "$Z$1", "$'Set; up'.B2"])
def test_a_blank_cell_for_standardize_is_not_false(book, cell):
    book.call("add_sheet", "Set; up")
    assert eigenvalues(book, f"A1:B5;MAX(1;2);{cell}") == pytest.approx([1.8, 0.2])
    for reference in ("Z1", "Set; up!B2"):
        book.write(reference, [[0.0]])
    assert book.read("L2:L3") == matching([[3], [1 / 3]])


def test_a_blank_cell_and_false_are_told_apart_by_their_data_or_else_refused(book):
    book.write("D1", PAIR)
    assert eigenvalues(book, "A1:B5;;Z1") == pytest.approx([1.8, 0.2])
    book.enter("K5:L7", "=PCA_VARIANCE(D1:E5;;FALSE())")
    assert book.read("L6") == matching([[3]])
    book.enter("K9:L11", "=PCA_VARIANCE(A1:B5;;FALSE())")
    assert book.read("L9")[0][0].startswith("Calc passes a blank cell as FALSE")


@pytest.mark.parametrize("arguments", ["A1:B5;FALSE()", "A1:B5;TRUE()", "A1:B5;2;TRUE();FALSE()"])
def test_a_logical_value_in_the_wrong_place_is_refused(book, arguments):
    book.enter("K1:L1", f"=PCA_EIGENVECTORS({arguments})")
    [[error, message]] = book.read("K1:L1")
    place = "ncomp" if arguments.count(";") == 1 else "options"
    assert error == "#VALUE!"
    assert message.startswith(f"TRUE or FALSE stands in the place of {place}.")


def test_one_component_and_no_components_are_told_from_logical_values_and_blanks(book):
    book.enter("K1:L3", "=PCA_EIGENVECTORS(A1:B5;1)")
    assert book.read("K1:L3") == matching(expected("PCA_EIGENVECTORS", PAIR, 1))
    book.enter("K5:L5", "=PCA_EIGENVECTORS(A1:B5;0)")
    assert book.read("K5:L5") == expected("PCA_EIGENVECTORS", PAIR, 0)


def test_a_formula_chosen_by_a_search_word_is_saved_under_its_true_name(calc, book, tmp_path):
    book.call("type_in", "D1", "=INDEX(固有値_寄与率_PCA_VARIANCE(A1:B5),2,2)")
    assert book.read("D1") == matching([[1.8]])
    with calc.open(book.save(tmp_path / "saved.xlsx")) as reopened:
        assert reopened.call("formula", "D1").endswith("PCA_VARIANCE(A1:B5);2;2)")
