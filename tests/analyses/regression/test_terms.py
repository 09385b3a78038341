"""Interactions and squares, and the cautions that name what a model lacks."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from sklearn.cross_decomposition import PLSRegression
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import xlpls
from tests.support import assert_close, cells, labels, made_up
from xlpls.analyses.index import CATALOGUE


def design(levels, factors):
    coded = np.array(list(product(np.linspace(-1, 1, levels), repeat=factors)))
    return coded, pd.DataFrame(1000.2 + 0.1 * coded, columns=list("ABCDE")[:factors])


def said(model):
    return model.findings()["Finding"].tolist()


@pytest.mark.parametrize("terms", ["interactions", "quadratic"])
def test_each_fold_centres_its_own_factors_and_new_samples_are_raw(terms):
    y, x = made_up(1, 30, 3)
    y = y[:, 0] + x[:, 0] * x[:, 1]
    products = PolynomialFeatures(interaction_only=terms == "interactions", include_bias=False)
    expected = make_pipeline(StandardScaler(with_std=False), products, PLSRegression(3))
    model = xlpls.pls(y[:25], x[:25], 3, terms=terms)
    validated = cross_val_predict(expected, x[:25], y[:25], cv=LeaveOneOut())
    assert_close(model.cv_fitted().iloc[:, 0], validated)
    assert_close(model.predict(x[25:]).iloc[:, 0], expected.fit(x[:25], y[:25]).predict(x[25:]))


def test_the_equation_is_in_centred_factors_and_says_their_means():
    coded, x = design(3, 2)
    a, b = 0.1 * coded.T
    model = xlpls.pcr(5 + 2 * a - b + 30 * a * b + 40 * b**2, x, 5, terms="quadratic")
    assert list(model.coef().index) == ["Intercept", "A", "B", "A × B", "A²", "B²"]
    assert_close(model.coef().iloc[:, 0], [5, 2, -1, 30, 0, 40])
    assert any("A = 1000.2, B = 1000.2" in text for text in said(model))


def test_two_levels_give_no_curvature():
    coded, x = design(2, 3)
    y = coded @ [1, 2, 3] + coded[:, 0] * coded[:, 1]
    model = xlpls.pls(y[1:], x[1:], 6, terms="quadratic")
    assert_close(model.predict(x.mean().to_frame().T) + 1, [[1]])


def test_categories_cross_with_other_factors_only():
    x = pd.DataFrame({"Dose": np.arange(12.0) % 4, "Soil": np.repeat(["clay", "sand"], 6)})
    table, options = [list(x), *x.to_numpy().tolist()], "terms=quadratic; x=Dose,Soil"
    found = labels("PLS_VIP", cells(made_up(1, 12, 1)[0], "y"), table, 2, None, options)
    assert found[3:] == ["Dose × Soil: clay", "Dose × Soil: sand", "Dose²"]


def test_too_many_terms_are_refused():
    y, x = made_up(1, 20, 45)
    assert len(xlpls.pls(y, x[:, :44], 1, terms="interactions").vip()) == 990
    with pytest.raises(xlpls.InputError, match=r"1,035 terms.*limit is 1,000"):
        xlpls.pls(y, x, 1, terms="interactions").vip()


@pytest.mark.parametrize(
    ("levels", "factors", "terms"),
    [(2, 3, "interactions"), (2, 4, "interactions"), (3, 3, "quadratic")],
)
def test_a_design_that_needs_more_terms_is_told_first(levels, factors, terms):
    coded, x = design(levels, factors)
    y = coded[:, 0] + 4 * coded[:, 1] * (coded[:, 0] + (levels - 2) * coded[:, 1])
    y += np.random.default_rng(0).normal(0, 0.2, len(y))
    plain, mended = said(xlpls.pls(y, x)), said(xlpls.pls(y, x, terms=terms))
    assert f"terms={terms}" in plain[0]
    assert not any("than the mean" in text for text in plain)
    assert not any("terms=" in text for text in mended)


def test_the_textbooks_unreplicated_design_is_offered_interactions():
    """Montgomery, Design and Analysis of Experiments, example 6.2."""
    rate = [45, 71, 48, 65, 68, 60, 80, 65, 43, 100, 45, 104, 75, 86, 70, 96]
    assert "terms=interactions" in said(xlpls.pls(np.array(rate), design(2, 4)[1]))[0]


@pytest.mark.parametrize(("levels", "factors"), [(2, 3), (2, 4), (3, 2)])
def test_an_additive_design_is_offered_none(levels, factors):
    (coded, x), rng = design(levels, factors), np.random.default_rng(1)
    for effect in (0, 1, 10) * 4:
        y = effect * coded @ rng.normal(size=factors) + rng.normal(size=len(x))
        assert not any("terms=" in text for text in said(xlpls.pls(y, x, runs=2)))


@pytest.mark.parametrize("effect", [0, 5])
def test_a_text_column_that_explains_y_leads(effect):
    rng = np.random.default_rng(2)
    x = pd.DataFrame({"Heat": rng.normal(size=24), "Catalyst": np.resize(["Pt", "Pd", "Ni"], 24)})
    y = effect * (x["Catalyst"] == "Pd") + rng.normal(size=24)
    found = said(xlpls.pls(y, x))
    assert found[0].startswith("Catalyst was left out") == bool(effect)
    assert any("than the mean" in text for text in found) != bool(effect)


def test_a_text_column_that_restates_a_class_is_not_urged():
    y = pd.Series(np.resize(["QC", "Ill", "Well"], 30), name="Class")
    x = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 3)), columns=list("ABC"))
    x["Type"] = np.where(y == "QC", "Pool", "Patient")
    assert not any("Type was left out" in text for text in said(xlpls.pls(y, x, runs=2)))


def test_a_text_column_beside_a_model_that_works_is_not_urged():
    y, x = made_up(3, 40, 4, noise=0.1)
    graded = pd.DataFrame(x).assign(Grade=np.where(y[:, 0] > 10, "high", "low"))
    assert not any("Grade was left out" in text for text in said(xlpls.pls(y, graded)))


def test_every_table_of_variables_has_a_row_for_each_term():
    coded, x = design(3, 3)
    y = coded[:, 0] * coded[:, 1] + np.random.default_rng(0).normal(size=27)
    ranges = {"known_y": cells(y, "y"), "known_x": cells(x), "new_x": cells(x[:12] + 1)}
    with_terms = set()
    for name, formula in CATALOGUE.items():
        if name.split("_")[0] not in ("PLS", "PCR", "OPLS", "OLS"):
            continue
        given = ranges | {"options": "terms=quadratic; runs=5"}
        try:
            rows = labels(name, *(given.get(argument.name) for argument in formula.arguments))
        except xlpls.InputError:  # such as those of classes
            continue
        if {"x1", "x3"} <= set(rows) and "SETUP" not in name:
            assert {"x1 × x2", "x3²"} <= set(rows), name
            with_terms.add(name)
    assert {"OLS_COEF", "PCR_COEF_TEST", "PLS_NEW_CONTRIBUTIONS", "OPLS_VIP"} <= with_terms
