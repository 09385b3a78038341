"""Codes, classes and categories."""

import numpy as np
import pandas as pd
import pytest

import xlpls
from tests.support import assert_close, cells, labels, made_up, numbers

WHICH = np.resize([2, 0, 1], 36)
X = cells(made_up(2, 36, 4)[1] + 9 * np.eye(4)[WHICH])


def column(name, choices):
    return [[name], *([choices[k]] for k in WHICH)]


def joined(*tables):
    return [[cell for part in parts for cell in part] for parts in zip(*tables, strict=True)]


def said(*arguments):
    return " ".join(str(row[1]) for row in xlpls.call("PLS_FINDINGS", *arguments))


LETTERED = column("Class", "abc")


@pytest.mark.parametrize("codes", [["EU", "NA", "AS"], ["EMEA", "NA", "APAC"], ["K", "Na", "Ca"]])
def test_na_among_codes_is_a_class(codes):
    y = column("Region", codes)
    assert_close(numbers("PLS_CONFUSION", y, X, 2), numbers("PLS_CONFUSION", LETTERED, X, 2))
    frame = pd.DataFrame(y[1:], columns=y[0])
    assert codes[1] in xlpls.pls(frame, np.array(X[1:]), 2).confusion().index


@pytest.mark.parametrize("codes", [["ill", "NA", "well"], ["M", "NA", "F"], ["OK", "NA", "NG"]])
def test_na_among_words_is_missing(codes):
    assert xlpls.call("PLS_SUMMARY", column("State", codes), X, 2)[1] == ["Rows used", 24]


def test_the_code_is_shown_and_can_be_overruled():
    y = column("Region", ["EU", "NA", "AS"])
    assert "gap_codes=NA" in said(y, X, 2)
    assert xlpls.call("PLS_SUMMARY", y, X, 2, None, "gap_codes=NA")[1] == ["Rows used", 24]


@pytest.mark.parametrize("choices", [["ctrl", "5%", "10%"], [0, 1, "2+"], ["<1", "1-5", 6]])
def test_a_few_labels_of_which_some_are_numbers_are_classes(choices):
    y = column("Dose", choices)
    assert_close(numbers("PLS_COEF", y, X, 2), numbers("PLS_COEF", LETTERED, X, 2))
    assert xlpls.call("PLS_COEF", y, X, 2)[0][1:] == [str(choices[k]) for k in (2, 0, 1)]
    assert "taken as classes" in said(y, X, 2)
    with pytest.raises(xlpls.InputError, match=r"among numbers|only be classes"):
        xlpls.call("PLS_COEF", y, X, 2, None, "classes=FALSE")


def test_numbers_are_regressed_unless_classes_are_asked_for():
    y, expected = column("Grade", [1, 2, 3]), numbers("PLS_COEF", LETTERED, X, 2)
    assert xlpls.call("PLS_COEF", y, X, 2)[0] == ["Variable", "Grade"]
    assert_close(numbers("PLS_COEF", y, X, 2, None, "classes=TRUE"), expected)
    both = joined(y, X)
    assert_close(numbers("PLS_COEF", both, both, 2, None, "y=Grade; classes=TRUE"), expected)
    assert_close(numbers("PLS_CONFUSION", y, X, 2), numbers("PLS_CONFUSION", LETTERED, X, 2))
    assert xlpls.call("PLS_COEF", y, X, 2)[0] == ["Variable", "Grade"]


@pytest.mark.parametrize("placeholder", ["-", "x", "missing", "n.a."])
def test_a_placeholder_among_numbers_is_no_class(placeholder):
    with pytest.raises(xlpls.InputError, match="among numbers"):
        xlpls.call("PLS_COEF", column("Grade", [1, 2, placeholder]), X, 2)


SITES = joined(X, column("Site", ["north", "south", "east"]))
DUMMIES = joined(X, cells(np.eye(3)[WHICH][:, [2, 0, 1]], "d"))
Y = cells(made_up(2, 36, 4)[0][:, 0] + WHICH**2, "y")


def test_a_text_column_named_in_x_gives_a_predictor_for_each_category():
    found = xlpls.call("PLS_VIP", Y, SITES, 3, None, "x=x1:x4, Site")
    assert [row[0] for row in found[5:]] == ["Site: east", "Site: north", "Site: south"]
    assert_close([row[1:] for row in found[1:]], numbers("PLS_VIP", Y, DUMMIES, 3))
    for options in ("", "x=x1:Site"):
        assert labels("PLS_VIP", Y, SITES, 3, None, options) == X[0]


@pytest.mark.parametrize("choices", [["9:00", "14:00", "22:00"], ["dent", 0, "scratch"]])
def test_times_and_labels_with_zeros_are_categories_if_named_and_else_left_out(choices):
    table = joined(X, column("Shift", choices))
    found = numbers("PLS_VIP", Y, table, 3, None, "x=x1:x4, Shift")
    assert_close(found, numbers("PLS_VIP", Y, DUMMIES, 3))
    assert labels("PLS_VIP", Y, table, 3) == X[0]


def test_many_named_times_are_used_as_a_spreadsheet_counts_them():
    minutes = np.random.default_rng(0).permutation(1440)[:36]
    clock = [["Start"], *([f"{m // 60}:{m % 60:02}"] for m in minutes)]
    days = cells(minutes / 1440, "t")
    found = numbers("PLS_COEF", Y, joined(X, clock), 2, None, "x=x1:x4, Start")
    assert_close(found, numbers("PLS_COEF", Y, joined(X, days), 2))
    assert_close(numbers("PLS_COEF", clock, X, 2), numbers("PLS_COEF", days, X, 2))


@pytest.mark.parametrize("name", ["Na", "NA", "Nd"])
def test_a_response_may_be_named_like_a_missing_value(name):
    assert xlpls.call("PLS_COEF", [[name], *Y[1:]], X, 2)[0] == ["Variable", name]


def test_new_samples_get_the_same_categories():
    def predicted(new):
        return numbers("PLS_PREDICT", Y, SITES, new, 3, None, "x=x1:x4, Site")

    expected = numbers("PLS_FITTED", Y, DUMMIES, 3)[2:3]
    assert_close(predicted([SITES[0][::-1], [" SOUTH", *X[3][::-1]]]), expected)
    assert_close(predicted([SITES[3]]), expected)
    with pytest.raises(xlpls.InputError, match=r"row 2, column 5 .* “west”, which no known"):
        predicted([SITES[0], [*X[3], "west"]])


def test_the_samples_names_label_the_rows_wherever_they_stand():
    names = [["Sample name"], *([f"s{i}"] for i in range(36))]
    assert labels("PCA_SCORES", joined(LETTERED, names, X))[:2] == ["s0", "s1"]
    assert labels("PCA_SCORES", joined(LETTERED, SITES))[:2] == ["c", "a"]
