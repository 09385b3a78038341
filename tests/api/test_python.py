"""What Python users take for granted."""

import pickle
from importlib.metadata import version

import numpy as np
import pandas as pd
import pytest

import xlpls
from tests.support import SAMPLES, assert_close, made_up, run
from tools.stubs import STUB, stub


def test_the_version_is_told():
    assert xlpls.__version__ == version("xlpls")
    assert run("--version").stdout == f"xlpls {version('xlpls')}\n"


def test_a_model_shows_its_data_and_settings_and_prints_its_findings():
    y, x = made_up(0, 37, 5)
    model = xlpls.pls(y, x, 2, cv=5)
    assert repr(model) == "<PLS model: y 37 × 1, x 37 × 5, ncomp=2, cv=5>"
    assert "Q²" in str(model)
    assert repr(pickle.loads(pickle.dumps(model))) == repr(model)


def test_a_repr_does_not_fail_where_the_fit_would():
    assert repr(xlpls.pca(np.ones((3, 2)))) == "<PCA model: data 3 × 2>"


@pytest.mark.parametrize("regress", [xlpls.pls, xlpls.pcr])
def test_scikit_learns_order_of_arguments_is_noticed(regress):
    y, x = made_up(1, 30, 6, responses=2)
    with pytest.raises(xlpls.InputError, match="y comes first"):
        regress(x, y[:, 0])
    with pytest.warns(UserWarning, match="y has 6 columns and x only 2"):
        regress(x, y)
    slopes = np.linalg.lstsq(np.c_[np.ones(30), y[:, 0]], x)[0]
    assert_close(regress(y=x, x=y[:, 0]).coef(), slopes)


def test_x_picks_columns_once_the_data_is_given():
    y, x = made_up(2, 20, 3)
    model = xlpls.pls(y, pd.DataFrame(x, columns=list("abc")), 2, x="a,c")
    assert_close(model.coef(), np.linalg.lstsq(np.c_[np.ones(20), x[:, [0, 2]]], y)[0])


def test_a_survey_is_read_from_a_dataframe_or_its_file():
    path = SAMPLES / "survey.csv"
    from_file, from_frame = xlpls.survey(path).items(), xlpls.survey(pd.read_csv(path)).items()
    pd.testing.assert_frame_equal(from_file, from_frame)
    answers = pd.DataFrame({"Food": [1, 2, 5, None, 4] * 8, "Staff": [2, 2, 3, 5, 1] * 8})
    assert_close(xlpls.survey(answers).items()["Mean"], answers.mean())


def test_a_path_model_of_single_items_is_a_standardised_regression():
    y, x = made_up(3, 80, 1)
    data = pd.DataFrame({"a": x[:, 0], "b": y[:, 0]})
    model = pd.DataFrame(
        {"Construct": ["A", "B"], "Items": ["a", "b"], "Predicted by": [None, "A"]}
    )
    assert xlpls.path(data, model, runs=100).coef().iloc[0, 0] == pytest.approx(
        data.corr().iloc[0, 1]
    )


def test_the_stub_is_current_and_has_each_models_tables():
    """If not, run python -m tools.stubs."""
    text = STUB.read_text("utf-8")
    assert text == stub()
    assert all(f"def {name}(self" in text for name in dir(xlpls.pls(*made_up(0, 9, 3))))


def test_tables_are_matched_by_their_samples_names():
    y, x = made_up(4, 20, 3)
    names = [f"S{i}" for i in range(20)]
    fat, table = pd.Series(y[:, 0], names, name="Fat"), pd.DataFrame(x, names, list("abc"))
    expected = np.linalg.lstsq(np.c_[np.ones(20), x], y)[0]
    assert_close(xlpls.pls(fat[::-1], table, 3).coef(), expected)
    assert_close(xlpls.pls(fat, table[["a"]], 3, join=table[["b", "c"]][::-1]).coef(), expected)
