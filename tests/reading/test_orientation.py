"""Tables with their samples in columns."""

import numpy as np
import pandas as pd
import pytest

import xlpls
from tests.support import assert_close, labels, numbers
from xlpls.reading.ambiguity import AmbiguityError

RNG = np.random.default_rng(5)
X = RNG.uniform(1, 2, (8, 3)) @ np.sin(np.outer([1, 2, 3], np.linspace(0, 3, 120))) + 9
AXIS, NAMES = list(range(900, 1140, 2)), [f"K{i}" for i in range(8)]
FEATURES = [f"f{j}" for j in range(120)]


def across(corner, first, names=NAMES):
    return [[corner, *names], *([name, *x] for name, x in zip(first, X.T.tolist(), strict=True))]


TABLES = {
    "an instrument's export": across("Wavelength (nm)", AXIS),
    "an axis with no name": across(None, AXIS),
    "classes below the names": [
        ["Name", *NAMES],
        ["Class", *["ill", "well"] * 4],
        *across("", FEATURES)[1:],
    ],
    "an axis in another language": across("Wellenlänge", AXIS),
    "taxa": across("#OTU ID", FEATURES),
    "taxa with their lineage": [[*row, "Bacteria"] for row in across("Taxon", FEATURES)],
    "columns called Sample": across("Peak", FEATURES, [f"Sample {i}" for i in range(8)]),
}


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_they_are_asked_about_and_the_answer_turns_them(table):
    with pytest.raises(AmbiguityError, match="samples=columns") as asked:
        xlpls.call("PCA_SCORES", table)
    turned, kept = (f"{each.option}={each.value}" for each in asked.value.alternatives)
    assert_close(numbers("PCA_SCORES", table, 2, None, turned)[:8], xlpls.pca(X, 2).scores())
    assert len(labels("PCA_SCORES", table, 2, None, kept)) >= 120


def test_the_question_comes_before_any_complaint_about_the_response():
    table = TABLES["classes below the names"]
    with pytest.raises(AmbiguityError):
        xlpls.call("PLS_COEF", table, table, 1, None, "y=Class")
    with pytest.raises(AmbiguityError):
        xlpls.call("PLS_COEF", [["Fat"], *X[:, :1].tolist()], TABLES["an instrument's export"])


def test_a_row_of_classes_may_be_coded():
    names, *rows = across("Name", FEATURES)
    with pytest.raises(AmbiguityError, match=r"row of classes \(0, 1\)"):
        xlpls.call("PCA_SCORES", [names, ["分组", *[0, 1] * 4], *rows])


def test_a_dataframe_is_turned_about_its_axis():
    header, *rows = TABLES["an instrument's export"]
    frame = pd.DataFrame(rows, columns=header)
    with pytest.raises(AmbiguityError):
        xlpls.pca(frame).scores()
    assert_close(xlpls.pca(frame, 2, samples="columns").scores(), xlpls.pca(X, 2).scores())


def test_messages_name_the_sample_and_the_cell_as_the_sheet_has_it():
    table = across("Wavelength", AXIS)
    table[5][3] = None
    findings = xlpls.call("PCA_FINDINGS", table, 2, None, "samples=columns")
    assert ["Samples left out", "1 (a value is missing): K2."] in findings
    table[5][3] = "over"
    with pytest.raises(xlpls.InputError, match=r"row 6 \(908\), column 4 \(sample K2\) holds"):
        xlpls.call("PCA_SCORES", table, 2, None, "samples=columns")
