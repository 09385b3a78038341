"""What a template predicts, and which columns it offers, before its user has set anything."""

import numpy as np
import pytest

import xlpls
from tests.support import made_up, sample

VALUES = made_up(1, 20, 3)[1]
NAMES, NUMBERS = [f"S-{i}" for i in range(20)], list(range(1, 21))
A, B, C = VALUES.T.tolist()
PARTS = (100 * np.abs(VALUES) / np.abs(VALUES).sum(axis=1, keepdims=True)).round(1).T.tolist()
WHOLE = dict(zip(["Sand", "Silt", "Clay"], PARTS, strict=True))


def table(**columns):
    return [list(columns), *map(list, zip(*columns.values(), strict=True))]


def chosen(formula, *arguments):
    return "".join(row[1] for row in xlpls.call(formula, *arguments)[1:])


@pytest.mark.parametrize(
    ("data", "options", "expected"),
    [
        (table(Shop=NAMES, Area=A, Staff=B, Sales=C), "", "Sales"),
        (table(ID=NUMBERS, Area=A, Sales=C, Note=NAMES), "", "Sales"),
        (table(Shop=NAMES, Area=A, Sales=B, Weight=C), "weights=Weight", "Sales"),
        (table(Fat=A, Water=B, Ash=C), "", "Fat"),
        (table(Name=NAMES, y=A, Water=B, Ash=C), "", "y"),
        ([[row[1], *row[2:], row[0]] for row in sample("spectra")], "", "Protein"),
        ([[row[1], row[0], *row[2:]] for row in sample("spectra")], "", "Protein"),
        (sample("iris"), "classes=TRUE", "Species"),
        (table(Name=NAMES, Ill=[0, 1] * 10, Age=NUMBERS, Mass=A), "classes=TRUE", "Ill"),
        (table(Name=NAMES), "", ""),
    ],
)
def test_the_default_response(data, options, expected):
    assert chosen("SETUP_RESPONSE", data, options) == expected


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (table(Site=NAMES, Depth=A, **WHOLE), "Depth"),
        (table(Site=NAMES, Depth=A, Slope=B, **WHOLE), "Sand, Silt, Clay"),
        (table(Site=NAMES, Depth=A, Slope=B, Yield=C), "Yield"),
    ],
)
def test_the_default_response_among_compositions(data, expected):
    assert chosen("SETUP_RESPONSE_PARTS", data) == expected


def test_a_survey_gets_an_outcome_only_from_an_overall_rating():
    header, *rows = sample("survey")
    assert chosen("SURVEY_SETUP_RESPONSE", [header, *rows]) == "Overall satisfaction"
    renamed = [name.replace("Overall satisfaction", "Parking") for name in header]
    assert chosen("SURVEY_SETUP_RESPONSE", [renamed, *rows]) == ""


def test_the_columns_are_listed_for_a_table_that_cannot_be_analysed():
    data = table(Name=NAMES, Mass=["torn", *A[1:]])
    assert xlpls.call("SETUP_HEADERS", data) == [["Column"], ["Name"], ["Mass"]]


def test_of_a_long_spectrum_both_ends_are_listed():
    data = [["Name", *range(1000, 1400), "Fat"], *([n, *made_up(0, 1, 401)[1][0]] for n in NAMES)]
    listed = xlpls.call("SETUP_HEADERS", data)
    assert (len(listed), listed[1], listed[-1]) == (151, ["Name"], ["Fat"])
