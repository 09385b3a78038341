"""The What if tables, typed into in Calc: in a client's copy without xlpls, and in the template."""

import numpy as np
import openpyxl
import pytest
from sklearn.cross_decomposition import PLSRegression

from tests.reading.survey.helpers import opinions, saved, table
from tests.support import named_tables, run
from tools.templates import FOLDER

NAMES = ["Food", "Staff", "Price", "Speed"]


def first_move(path):
    """The cell in which the first item's move is typed."""
    name = openpyxl.load_workbook(path, read_only=True).defined_names["tbl_what_if"]
    sheet, address = next(name.destinations)
    left, top, *_ = openpyxl.utils.range_boundaries(address)
    return f"{sheet}!{openpyxl.utils.get_column_letter(left + 2)}{top + 1}"


def test_moving_means_moves_the_outcome_as_scikit_learn_predicts(plain_calc, tmp_path):
    x = opinions(4).T
    y = np.clip(np.rint(x @ [0.5, 0.3, 0.1, 0.1]), 1, 5).astype(int)
    file = saved(table(dict(zip(NAMES, x.T, strict=True)) | {"Overall": y}), tmp_path / "s.csv")
    run("survey", file, "--outcome", "Overall", "-o", tmp_path / "whole.xlsx")
    run("survey", file, "--outcome", "Overall", "--client", "-o", tmp_path / "client.xlsx")
    model = PLSRegression(named_tables(tmp_path / "whole.xlsx")["tbl_survey_fit"][1][1]).fit(x, y)
    moves = {"Food": 0.3, "Staff": -0.2, "Price": 0, "Speed": 3}
    [expected] = model.predict([np.add(x.mean(axis=0), [*moves.values()])])

    with plain_calc.open(tmp_path / "client.xlsx") as book:
        lines = [cell for row in book.read("Drivers!") for cell in row]
        items = [row[0] for row in book.read("tbl_what_if")[1:]]
        book.write(first_move(tmp_path / "client.xlsx"), [[moves[name]] for name in items])
        _name, now, change, then = book.read("tbl_what_if_outcome")[1]
        moved = {row[0]: row[3] for row in book.read("tbl_what_if")[1:]}
    assert (now, change, then) == pytest.approx((y.mean(), expected - y.mean(), expected))
    assert moved["Food"] == pytest.approx(x[:, 0].mean() + 0.3)
    assert moved["Speed"] == "Off the scale"
    assert any("association, not cause" in str(line) for line in lines)


def test_the_template_adds_up_the_moves_and_draws_segments(calc):
    with calc.open(FOLDER / "survey.xlsx") as book:
        book.write("set_by", [["order"]])
        book.write(first_move(FOLDER / "survey.xlsx"), [[0.5], [-0.25]])
        first, second = (row[4] for row in book.read("tbl_what_if")[1:3])
        _name, now, change, then = book.read("tbl_what_if_outcome")[1]
        means = book.read("tbl_survey_segments")[1][2:7]
        [chart] = [each for each in book.charts() if each["sheet"] == "Segments"]
    assert first > 0.1
    assert (change, then) == pytest.approx((0.5 * first - 0.25 * second, now + change))
    # A template cannot move its axis to the scale's end, so it draws the way from 1 to 5.
    assert chart["series"][0]["values-y"][1][:5] == pytest.approx((np.array(means) - 1) / 4)
