"""A report has a sheet or a chart only where its data calls for it."""

import numpy as np
import pandas as pd
import pytest

from tests.support import SAMPLES, made_up, named_tables, run
from tests.workbooks.drawn import charts_of

RANKED = ("Leading variables", "Largest standardised coefficients")


def report(tmp_path, command, file, *flags):
    done = run(command, file, "-o", tmp_path / "report.xlsx", *flags)
    assert done.exit_code == 0, done.output
    return tmp_path / "report.xlsx"


@pytest.mark.parametrize(
    ("name", "y", "has_opls"),
    [
        ("metabolites", "Group", True),
        ("metabolites", "Glucose", True),
        ("iris", "Species", False),
        ("iris", "Petal.Width", False),
        ("spectra", "Protein", False),
    ],
)
def test_opls_is_for_markers_among_many_variables(tmp_path, name, y, has_opls):
    path = report(tmp_path, "pls", SAMPLES / f"{name}.csv", "--y", y)
    assert ("tbl_opls_scores" in named_tables(path)) == has_opls


@pytest.mark.parametrize(("rows", "has_opls"), [(300, True), (301, False)])
def test_opls_is_not_for_a_long_record_of_a_process(tmp_path, rows, has_opls):
    y, x = made_up(0, rows, 15)
    names = ["Yield", *(f"Sensor {letter}" for letter in "ABCDEFGHIJKLMNO")]
    pd.DataFrame(np.hstack([y, x]), columns=names).to_csv(tmp_path / "log.csv", index=False)
    path = report(tmp_path, "pls", tmp_path / "log.csv", "--y", "Yield")
    assert ("tbl_opls_scores" in named_tables(path)) == has_opls


def test_classes_are_shown_by_accuracy_and_not_by_errors(tmp_path):
    tables = named_tables(report(tmp_path, "pls", SAMPLES / "iris.csv", "--y", "Species"))
    assert {"tbl_pls_class_metrics", "tbl_pls_confusion", "tbl_pls_accuracy"} <= tables.keys()
    assert not {"tbl_pls_rmsep", "tbl_regression_compare"} & tables.keys()


@pytest.mark.parametrize(("command", "flags"), [("pca", []), ("pls", ["--y", "Age"])])
@pytest.mark.parametrize("pattern", ["Met{}", "{}-methyl{}ate"])
def test_many_named_variables_are_ranked_by_name(tmp_path, command, flags, pattern):
    y, x = made_up(1, 40, 109)
    names = [pattern.format(j + 1, "aeiou"[j % 5] * (j // 5)) for j in range(109)]
    pd.DataFrame(np.hstack([y, x]), columns=["Age", *names]).to_csv(tmp_path / "d.csv", index=False)
    charts = charts_of(report(tmp_path, command, tmp_path / "d.csv", *flags))
    assert all(len(line.y) != 109 for chart in charts for line in chart.having("line", "bars"))
    [leading] = [chart for chart in charts if chart.title in RANKED]
    assert set(leading.series[0].x) <= {"Age", *names}
