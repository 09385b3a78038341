"""What a new user does in a real Calc window, with keys and clicks, on data of their own."""

import numpy as np
import pytest

from tests.hosts.window_driver import calc_window

SUBJECTS = ["Maths", "Science", "English", "History", "Art"]
_random = np.random.default_rng(7)
MARKS = (60 + 9 * _random.normal(size=(20, 1)) + 6 * _random.normal(size=(20, 5))).round()
PUPILS = [["Pupil", *SUBJECTS], *([f"Pupil {chr(65 + i)}", *row] for i, row in enumerate(MARKS))]


def first_loadings(marks):
    """The eigenvalue and the loadings of the first component, by numpy."""
    values, vectors = np.linalg.eigh(np.corrcoef(marks.T))
    return values[-1], np.abs(vectors[:, -1]) * np.sqrt(values[-1])


def analysed(window, book):
    window.wait(lambda: book.call("active_sheet").endswith("Summary"), "the Summary")


def test_after_a_typed_setting_and_run_again_the_users_formulas_read_the_new_report(window):
    book = window.new()
    window.paste("A1", PUPILS)
    window.menu("xlpls", "PCA")
    analysed(window, book)
    history = book.call("address", book.call("cell_in", "tbl_pca_loadings", "History"))
    window.enter("H1", f"={history}")
    window.enter("H2", "=INDEX(tbl_pca_variance,2,2)")
    eigenvalue, loadings = first_loadings(MARKS)
    assert book.read("H1:H2") == [[pytest.approx(loadings[3])], [pytest.approx(eigenvalue)]]

    window.enter("set_exclude", "Maths, Science")
    window.answer("OK")  # it is not among the choices of the drop-down
    window.menu("xlpls", "Run again")
    assert window.answer("Yes").count("Replace the earlier report?")
    analysed(window, book)
    assert [row[0] for row in book.read("tbl_pca_loadings")[1:]] == SUBJECTS[2:]
    eigenvalue, loadings = first_loadings(MARKS[:, 2:])
    assert book.read("H1:H2") == [[pytest.approx(loadings[1])], [pytest.approx(eigenvalue)]]


def test_run_again_with_no_change_leaves_the_users_formula_as_it_was(window):
    book = window.new()
    window.paste("A1", PUPILS)
    window.menu("xlpls", "PCA")
    analysed(window, book)
    window.enter("H1", "=" + book.call("address", book.call("cell_in", "tbl_pca_loadings", "Art")))
    formula = book.call("formula", "H1")
    window.menu("xlpls", "Run again")
    window.answer("Yes")
    analysed(window, book)
    assert book.read("H1") == [[pytest.approx(first_loadings(MARKS)[1][4])]]
    assert book.call("formula", "H1") == formula


def test_a_doubtful_reading_is_asked_about_once_and_written_on_setup(window):
    book = window.new()
    coded = [[*row[:5], 999] if i in (3, 8, 11) else row for i, row in enumerate(PUPILS)]
    window.paste("A1", coded)
    window.menu("xlpls", "PCA")
    assert "999" in window.answer("OK")
    analysed(window, book)
    assert book.read("set_gap_codes") == [["999"]]
    window.go_to("set_gap_codes")
    window.menu("xlpls", "Run again")
    window.answer("Yes")
    analysed(window, book)
    eigenvalue, _loadings = first_loadings(np.delete(MARKS, [2, 7, 10], axis=0))
    assert book.read("tbl_pca_variance")[1][1] == pytest.approx(eigenvalue)


def has_eigenvalue(book, reference):
    return book.read(reference) == [[pytest.approx(first_loadings(MARKS)[0])]]


def test_a_formula_entered_with_enter_spills_and_one_undo_takes_it_back(window):
    book = window.new()
    window.paste("A1", PUPILS)
    window.enter("H1", "=PCA_VARIANCE(A1:F21)")
    window.wait(lambda: has_eigenvalue(book, "I2"), "the table")
    window.press("ctrl+z")
    assert book.read("H1:I2") == [["", ""], ["", ""]]
    assert book.read("A1") == [["Pupil"]]


def test_a_formula_that_failed_grows_once_its_data_is_mended(window):
    book = window.new()
    window.paste("A1", PUPILS)
    window.enter("B2", "=1/0")
    window.enter("H1", "=PCA_VARIANCE(A1:F21)", "ctrl+shift+Return")
    assert "#DIV/0!" in book.read("I1")[0][0]
    window.enter("B2", f"{MARKS[0, 0]:g}")
    window.wait(lambda: has_eigenvalue(book, "I2"), "the table")


def test_a_formula_with_no_room_overwrites_nothing_and_says_what_it_needs(window):
    book = window.new()
    window.paste("A1", PUPILS)
    window.enter("I4", "mine")
    window.enter("H1", "=PCA_VARIANCE(A1:F21)")
    window.wait(lambda: book.call("has_infobar", "xlpls"), "the bar")
    assert book.read("I2:I4") == [[""], [""], ["mine"]]


@pytest.mark.parametrize("word", ["eigenvalue", "寄与率"])
def test_the_wizard_finds_a_formula_by_its_subject_and_its_ok_gives_the_table(window, word):
    book = window.new()
    window.paste("A1", PUPILS)
    window.go_to("H1")
    window.press("ctrl+F2")
    window.dialog()
    window.type(word)
    window.press("Tab", "Tab", "Tab", "Home", "Down")  # to the first function found
    window.click("Next >")
    window.type("A1:F21")
    window.answer("OK")
    window.wait(lambda: has_eigenvalue(book, "I2"), "the table")
    assert book.call("formula", "H1").endswith("PCA_VARIANCE(A1:F21)}")


def test_the_language_is_chosen_on_the_menu(screen):
    with calc_window() as window:
        book = window.new()
        window.paste("A1", PUPILS)
        window.menu("xlpls", "Language / 言語 / 语言")
        window.answer("日本語", "OK")
        window.answer("OK")
        window.enter("H1", "=PCA_VARIANCE(A1:F21)")
        window.wait(lambda: book.read("I1") == [["固有値"]], "a table in Japanese")
        window.restart()
        assert "再実行" in window.remote.call("menu")
