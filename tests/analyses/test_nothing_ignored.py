"""What a user asks for is done, or they are told."""

import pickle

import numpy as np
import pytest
from scipy.signal import savgol_filter

import xlpls
from tests.support import SAMPLES, assert_close, cells, made_up, numbers, run, sample
from xlpls.analyses.index import REPORTS

Y, X = made_up(0, 30, 15)


def findings(options):
    return " ".join(row[1] for row in xlpls.call("PCA_FINDINGS", cells(X), 2, None, options))


@pytest.mark.parametrize("steps", ["", "pretreat=none"])
def test_a_derivative_brings_its_filter(steps):
    slopes = savgol_filter(X, 7, 2, 1)
    found = numbers("PCA_CENTERED", cells(X), None, False, f"{steps}; derivative=1; window=7")
    assert_close(found, slopes - slopes.mean(axis=0))


def test_settings_without_effect_are_named():
    assert "no effect here: cv, window" in findings("cv=5; window=7")
    assert "no effect" not in findings("cv=auto; window=11; derivative=0")
    with pytest.warns(UserWarning, match="no effect here: algorithm"):
        xlpls.pcr(Y, X, 2, algorithm="simpls")


def test_a_method_takes_new_samples_only_where_its_formula_does():
    model = xlpls.pca(X, 2)
    assert len(model.new_outliers(X[:4])) == 4
    with pytest.raises(TypeError, match=r"outliers\(\) takes no new samples"):
        model.outliers(X[:4])
    with pytest.raises(TypeError, match=r"project\(\) takes new_data"):
        model.project()


@pytest.mark.parametrize(
    "flags", [["--active", "--sheet", "A"], ["--sample", "iris", SAMPLES / "iris.csv"]]
)
def test_flags_that_exclude_each_other_are_refused(flags):
    done = run("pca", *flags)
    assert (done.exit_code, "has no effect with" in done.output) == (2, True)


def test_new_samples_reach_a_report_on_the_open_workbook(monkeypatch):
    given = {}
    monkeypatch.setattr("xlpls.hosts.excel.active.run", lambda *a: given.update(a[2]) or [])
    assert run("pca", "--active", "--new", SAMPLES / "iris_new.csv").exit_code == 0
    assert len(given["new"].cells) == len(sample("iris_new"))


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("pca", ["--rotation auto|varimax|promax", "--threshold", "--no-standardize"]),
        ("pls", ["--algorithm kernel|simpls", "--split auto|random|blocks|interleaved", "--vip"]),
        ("coda", ["--zeros error|replace", "--divisor n-1|n"]),
        ("survey", ["--outcome", "--decimal auto|point|comma"]),
    ],
)
def test_every_option_is_a_flag_under_its_heading(command, expected):
    page = run(command, "--help").output
    flags = [f"--{each.name.replace('_', '-')}" for each in REPORTS[command].options.offered()]
    assert [text for text in (*flags, *expected, "The model:") if text not in page] == []


@pytest.mark.parametrize("options", [{}, {"pretreat": "msc", "missing": "impute", "cv": 3}])
def test_a_fitted_model_survives_pickling(options):
    x = X.copy()
    x[2, 3] = np.nan
    model = xlpls.pls(Y, x, **options)
    before = model.predict(X)
    assert pickle.loads(pickle.dumps(model)).predict(X).equals(before)


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ("y=Food:Leisure", ["x_blocks=4,1"]),
        ("y=Food:Benefits; x=Members", ["y_blocks=3,4"]),
        ("y=Food:Leisure; x=Wages:Benefits", []),
        ("y=Food:Leisure; x=Wages:Investments", []),
        ("y=Food:Leisure; x_blocks=5", []),
    ],
)
def test_a_whole_among_other_columns_is_pointed_out(options, advice):
    budgets = sample("budgets")
    findings = xlpls.call("CODA_PLS_FINDINGS", budgets, budgets, None, options)
    cautions = [text for topic, text in findings if topic == "Caution" and "a whole" in text]
    assert [text.split()[-1].rstrip(".") for text in cautions] == advice


def test_a_masked_value_is_a_gap():
    masked = np.ma.masked_array(X.copy())
    masked[4, 2] = np.ma.masked
    expected = np.linalg.eigvalsh(np.corrcoef(np.delete(X, 4, axis=0).T))[::-1]
    assert_close(xlpls.pca(masked).variance().iloc[:, 0], expected)


@pytest.mark.parametrize(
    ("options", "idle"),
    [({"cv": 5, "folds": np.arange(30) % 3}, "cv"), ({"cv": "loo", "split": "blocks"}, "split")],
)
def test_a_way_to_deal_out_folds_that_another_overrules_is_named(options, idle):
    with pytest.warns(UserWarning, match=f"no effect here: {idle}"):
        xlpls.pls(Y, X, 2, **options)
    with pytest.warns(UserWarning, match=f"no effect here: {idle}"):
        xlpls.coda_pls(np.exp(X[:, :3] / 50), np.exp(X[:, 3:] / 50), 2, **options)
