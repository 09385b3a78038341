"""The catalogue, the shape of tables, the cache and the Python interface."""

import re

import numpy as np
import pandas as pd
import pytest

import xlpls
from tests.support import SAMPLES, assert_close, cells, made_up, numbers, sample
from xlpls.analyses.index import CATALOGUE
from xlpls.analyses.pca.options import PcaOptions
from xlpls.api.cache import Cache
from xlpls.api.call import evaluate
from xlpls.core import regression

IRIS = sample("iris")


def test_names_and_help_suit_excel():
    for name, formula in CATALOGUE.items():
        assert re.fullmatch(r"[A-Z]+(_[A-Z0-9]+)+", name)
        assert max(len(part.help) for part in (formula, *formula.arguments)) <= 255


def test_a_table_has_a_header_and_a_label_column():
    table = xlpls.call("PCA_SCORES", IRIS, 2)
    assert table[0] == ["Species", "PC1", "PC2"]
    assert table[1] == ["setosa", pytest.approx(-2.25714118), pytest.approx(0.47842383)]
    assert xlpls.call("PCA_SCORES", IRIS, 2, True, "labels=FALSE") == [row[1:] for row in table[1:]]


def test_components_take_the_names_given():
    assert xlpls.call("PCA_LOADINGS", IRIS, 3, True, "names=Size, Shape")[0][1:] == [
        "PC1 Size",
        "PC2 Shape",
        "PC3",
    ]


def test_a_room_is_filled_and_says_when_it_is_too_small():
    padded = xlpls.call("PCA_NCOMP", IRIS, None, None, "room=5x3")
    assert padded[3:] == [["Parallel analysis", 1, ""], ["", "", ""]]
    assert xlpls.call("PCA_NCOMP", IRIS, None, None, "room=5x3; pad=na")[4] == [" ", None, None]
    assert (
        "Cut short: the table has 150 rows"
        in xlpls.call("PCA_SCORES", IRIS, 2, None, "room=9x3")[0][0]
    )
    assert "missing is “1”" in xlpls.call("PCA_SCORES", IRIS, 2, None, "missing=1; room=9x3")[0][0]


def test_a_sheets_formulas_share_one_fit(monkeypatch):
    fits, fit = [], regression.Problem.fit
    monkeypatch.setattr(regression.Problem, "fit", lambda *args: fits.append(1) or fit(*args))
    y, x = made_up(77, 30, 5)
    for name in ("COEF", "SCORES", "VIP", "RMSEP", "Q2", "FITTED"):
        xlpls.call(f"PLS_{name}", cells(y, "y"), cells(x), 2)
    assert len(fits) == 1


def test_the_cache_lets_go_of_old_data():
    cache, data = Cache(400_000), [cells(made_up(seed, 200, 5)[1]) for seed in range(6)]
    first = cache.range(data[0])
    assert cache.range([list(row) for row in data[0]]) is first
    for table in data:
        evaluate(CATALOGUE["PCA_SCORES"], {"data": table}, PcaOptions(), cache)
    assert cache.range(data[0]) is not first
    assert 0 < len(cache._memos) < 3


def test_python_gives_the_formulas_tables():
    iris = pd.read_csv(SAMPLES / "iris.csv")
    model = xlpls.pls(iris["Petal.Width"], iris, 2, cv=5)
    y = sample("iris", slice(3, 4))
    for name in ("coef", "vip", "rmsep", "outliers"):
        assert_close(getattr(model, name)(), numbers(f"PLS_{name}", y, IRIS, 2, True, "cv=5"))
    assert list(model.coef().index) == ["Intercept", "Sepal.Length", "Sepal.Width", "Petal.Length"]
    assert {"coef", "predict", "regression_compare"} < set(dir(model))


def test_changing_a_result_changes_no_later_one():
    model = xlpls.pls(*made_up(1, 9, 3), 2)
    changed, kept = model.coef(), model.coef().copy()
    changed.index.name = changed.columns.name = "mine"
    changed.iloc[:] = 0.0
    again = model.coef()
    assert (again.index.name, again.columns.name) == ("Variable", None)
    assert again.equals(kept)


def test_results_keep_a_dataframes_index():
    frame = pd.DataFrame(made_up(1, 5, 2)[1], index=list("vwxyz"))
    assert list(xlpls.pca(frame).scores().index) == list("vwxyz")


def test_changing_a_result_or_the_data_does_not_change_the_model():
    y, x = made_up(1, 20, 4)
    model, expected = xlpls.pls(y, x, 2), xlpls.pls(y.copy(), x.copy(), 2).scores()
    first = model.scores()
    first.iloc[:] = 0
    x[:] = 0
    assert_close(model.scores(), expected)


def test_missing_values_of_pandas_are_gaps():
    frame = pd.DataFrame(
        {"a": pd.array([1, None, 4, 9], "Int64"), "b": [2.0, 3, 1, 7], "c": list("pqrs")}
    )
    assert np.isnan(xlpls.pca(frame).scores().to_numpy()).all(axis=1).tolist() == [
        False,
        True,
        False,
        False,
    ]


def test_weights_and_folds_may_be_arrays_and_a_new_sample_a_single_row():
    y, x = made_up(1, 12, 3)
    weights, folds = np.arange(12) % 4 + 1, list("abc" * 4)
    frame = pd.DataFrame(x, columns=list("pqr"))
    expected = xlpls.pls(y, frame.assign(w=weights, f=folds), 2, weights="w", folds="f")
    for data, row in ((x, x[0]), (frame, frame.iloc[0])):
        model = xlpls.pls(y, data, 2, weights=weights, folds=folds)
        assert_close(model.rmsep(), expected.rmsep())
        assert_close(model.predict(row), expected.fitted()[:1])
    with pytest.raises(xlpls.InputError, match="one value for each row"):
        xlpls.pls(y, x, weights=weights[1:])


def test_a_dataframes_totals_row_is_no_sample():
    frame = pd.DataFrame([*IRIS[1:], [876.5, 458.6, 563.7, 179.9, "Total"]], columns=IRIS[0])
    assert_close(xlpls.pca(frame).loadings(), numbers("PCA_LOADINGS", IRIS))


def test_an_argument_is_no_option():
    with pytest.raises(xlpls.InputError, match="an argument of its own"):
        xlpls.call("PCA_SCORES", IRIS, None, None, "ncomp=2")
