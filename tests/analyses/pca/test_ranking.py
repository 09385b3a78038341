"""Composite scores, columns where lower is better, and rotated scores."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import xlpls
from tests.support import SAMPLES, assert_close, made_up, named_tables, run

IRIS = pd.read_csv(SAMPLES / "iris.csv").iloc[:, :4]


def firms(seed=0):
    rng = np.random.default_rng(seed)
    x = 20 + rng.normal(size=(30, 1)) * [2, 2, 1, -1, -2] + rng.normal(0, 0.7, (30, 5))
    names = ["Sales", "Profit", "Growth", "Debt", "Cost"]
    return pd.DataFrame(x, [f"Firm {k}" for k in range(30)], names)


def said(model):
    return " ".join(model.findings().iloc[:, 0])


def test_the_composite_score_is_the_mean_of_the_scores_weighted_by_eigenvalues():
    x = made_up(3, 40, 8)[1]
    eigenvalues, vectors = np.linalg.eigh(np.corrcoef(x.T))
    kept = eigenvalues > 1
    scores = stats.zscore(x, ddof=1) @ (vectors * np.sign(vectors.sum(axis=0)))[:, kept]
    expected = np.average(scores, axis=1, weights=eigenvalues[kept])
    assert kept.sum() > 1
    assert_close(xlpls.pca(x).ranking(), np.column_stack([expected, stats.rankdata(-expected)]))


def test_equal_rows_share_the_better_rank():
    found = xlpls.pca([[1, 2], [5, 7], [3, 3], [5, 7]]).ranking()
    assert list(found["Rank"]) == [4, 1, 3, 1]


@pytest.mark.parametrize("options", [{}, {"pretreat": "log"}, {"standardize": False}])
def test_lower_is_better_negates_known_and_new_rows_after_the_treatment(options):
    data, signs = firms(), np.array([1, 1, 1, -1, -1])
    treated = np.log10(data) if "pretreat" in options else data
    model = xlpls.pca(data, 2, lower_is_better="Debt:Cost", **options)
    by_hand = xlpls.pca(treated * signs, 2, options.get("standardize"))
    assert_close(model.ranking(), by_hand.ranking())
    assert_close(model.project(data[:4]), by_hand.scores()[:4])
    assert list(model.loadings().index[2:]) == ["Growth", "Debt (reversed)", "Cost (reversed)"]
    intercept, *slopes = model.ranking_weights()["Coefficient"]
    assert_close(intercept + treated @ slopes, model.ranking()["Composite score"])


def test_an_unknown_column_is_refused():
    with pytest.raises(xlpls.InputError, match="Dept"):
        xlpls.pca(firms(), lower_is_better="Dept").ranking()


def test_cautions_come_only_where_a_sign_is_in_doubt():
    assert "omposite" not in said(xlpls.pca(firms()))
    unmarked = said(xlpls.pca(firms(), ranking=True))
    assert "falls as these rise" in unmarked
    assert "The sign of PC1 is a matter of convention" in unmarked
    marked = xlpls.pca(firms(), lower_is_better="Debt,Cost")
    assert "Caution" not in marked.findings().index
    assert f"Highest: {marked.ranking()['Rank'].idxmin()}," in said(marked)
    assert "The sign of PC2 is" in said(xlpls.pca(firms(), 2, lower_is_better="Debt,Cost"))


@pytest.mark.parametrize("flags", [[], ["--ranking"], ["--lower-is-better", "Debt,Cost"]])
def test_a_report_has_a_ranking_only_when_asked(tmp_path, flags):
    firms().to_csv(tmp_path / "firms.csv", index_label="Firm")
    assert run("pca", tmp_path / "firms.csv", "-o", tmp_path / "r.xlsx", *flags).exit_code == 0
    tables = named_tables(tmp_path / "r.xlsx")
    assert ("tbl_pca_ranking_weights" in tables) == bool(flags)
    if flags:
        in_order = sorted(tables["tbl_pca_ranking"][1:], key=lambda row: row[2])
        assert tables["tbl_ranking_order"][1:] == in_order


@pytest.mark.parametrize("rotation", ["varimax", "promax"])
def test_rotated_scores_go_with_the_rotated_loadings(rotation):
    model = xlpls.pca(IRIS, 2, rotation=rotation)
    scores = model.rotated_scores().to_numpy()
    assert_close(scores.std(axis=0, ddof=1), [1, 1])
    assert_close(np.linalg.lstsq(scores, stats.zscore(IRIS, ddof=1))[0].T, model.rotated())
    assert (abs(np.corrcoef(scores.T)[0, 1]) < 1e-9) == (rotation == "varimax")


@pytest.mark.parametrize("extraction", ["ml", "principal_axis"])
def test_extraction_gives_common_factors(extraction):
    x = made_up(1, 200, 9)[1]
    model = xlpls.pca(x, 3, extraction=extraction)
    factors = xlpls.call("FACTOR_LOADINGS", x.tolist(), 3, f"extraction={extraction}")
    assert_close(model.rotated(), [row[1:4] for row in factors[1:]])
    assert {"F1", "F2", "F3"} <= set(model.findings().index)
