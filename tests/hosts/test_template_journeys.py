"""A new user's first minutes with each template, by keys and clicks in a real Calc window."""

import numpy as np
import pytest

import xlpls
from tests.support import assert_same_cells, made_up
from tools.templates import FOLDER
from xlpls.analyses.index import TEMPLATES

Y, X = (np.round(part, 2) for part in made_up(5, 24, 4))
PUPILS = [f"Pupil-{letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWX"]
SUBJECTS = ["Maths", "Science", "History", "French"]


def table(header, *columns):
    """With the names in column A. It has fewer rows than any sample, which it must not keep."""
    rows = zip(PUPILS, *(np.asarray(column).tolist() for column in columns), strict=True)
    return [["Name", *header], *map(list, rows)]


def ratings(values):
    return ((values - values.mean(axis=0)) / values.std(axis=0) + 3).round().clip(1, 5).astype(int)


MARKS = table([*SUBJECTS, "Exam"], *X.T, Y[:, 0])
PASSES = table([*SUBJECTS, "Result"], *X.T, np.where(np.median(Y) < Y[:, 0], "pass", "fail"))
HOURS = np.exp(X / 20) / np.exp(X / 20).sum(axis=1, keepdims=True)
SHARES = table([*SUBJECTS, "Exam"], *HOURS.round(4).T, Y[:, 0])
OPINIONS = table([*SUBJECTS, "Overall"], *ratings(X + 2 * Y).T, ratings(Y)[:, 0])
ITEMS = ratings(np.repeat(X[:, :2] / X[:, :2].std(axis=0), 3, axis=1) + made_up(6, 24, 6)[1] / 15)
SCALES = table([f"{scale}{k}" for scale in ("Joy", "Trust") for k in (1, 2, 3)], *ITEMS.T)

AWAIT_MORE_INPUT = {"New samples", "Segments", "Paths"}

# For each template: what is pasted, and a formula that its table of that name must then equal.
JOURNEYS = {
    "pca": (MARKS, "PCA_SCORES", [MARKS]),
    "solver": (MARKS, "PCA_VARIANCE", [MARKS, None, False, "divisor=n"]),
    "pls": (MARKS, "PLS_COEF", [MARKS, MARKS, None, None, "y=Exam"]),
    "pcr": (MARKS, "PCR_COEF", [MARKS, MARKS, None, None, "y=Exam"]),
    "tutorial": (MARKS, "PLS_COEF", [MARKS, MARKS, 2, False, "y=Exam"]),
    "plsda": (PASSES, "PLS_SCORES", [PASSES, PASSES, None, None, "y=Result"]),
    "compositional": (SHARES, "CODA_PLS_COEF", [SHARES, SHARES, None, "y=Exam"]),
    "path": (SCALES, "PATH_RELIABILITY", [SCALES, [[None]]]),
    "survey": (OPINIONS, "SURVEY_LOADINGS", [OPINIONS, None, None, "y=Overall"]),
}


def assert_shows(window, book, formula, arguments):
    expected, name = xlpls.call(formula, *arguments), f"tbl_{formula.lower()}"
    corner = pytest.approx(expected[1][1])
    window.wait(lambda: book.read(name)[1][1] == corner, f"the results in {name}")
    assert_same_cells(book.read(name), expected)


def red_lines(book):
    """By sheet. Those for input have none."""
    lines = {sheet: str(book.read(f"{sheet}!A3")[0][0]) for sheet in book.sheet_names()}
    return {sheet: line for sheet, line in lines.items() if line.startswith("⚠")}


@pytest.mark.parametrize("name", TEMPLATES)
def test_pasting_a_table_is_the_only_step(window, name):
    data, formula, arguments = JOURNEYS[name]
    with window.open(FOLDER / f"{name}.xlsx") as book:
        window.paste("Data!A1", data)
        assert_shows(window, book, formula, arguments)
        assert_same_cells(book.read("Data!"), data)
        if "New data" in book.sheet_names():
            assert_same_cells(book.read("New data!"), [[]])
        assert red_lines(book).keys() <= AWAIT_MORE_INPUT


def test_a_setting_that_is_not_in_the_drop_down_is_kept(window):
    with window.open(FOLDER / "pca.xlsx") as book:
        window.paste("Data!A1", MARKS)
        window.enter("set_exclude", "Maths, Science")
        assert "OK keeps it" in window.answer("OK")
        assert_shows(window, book, "PCA_SCORES", [MARKS, None, None, "exclude=Maths,Science"])


def test_the_columns_are_still_offered_when_the_analysis_fails(window):
    with window.open(FOLDER / "pls.xlsx") as book:
        window.paste("Data!A1", MARKS)
        window.enter("set_y", "Name")
        window.wait(lambda: "Summary" in red_lines(book), "a message about the response")
        window.press("Up", "alt+Down", "Home", "Down", "Return")
        window.wait(lambda: book.read("set_y") == [["Maths"]], "the column from the drop-down")
        assert_shows(window, book, "PLS_COEF", [MARKS, MARKS, None, None, "y=Maths"])
