"""What a PCA shows beside its components: supplementary columns, names, and zeros under logs."""

import re

import numpy as np
import pandas as pd
import pytest

import xlpls
from tests.support import SAMPLES, assert_close, labels, made_up, sample

IRIS = pd.read_csv(SAMPLES / "iris.csv")


def findings(model):
    return model.findings().iloc[:, 0]


def test_supplementary_columns_shape_nothing_and_their_gaps_drop_no_row():
    data = IRIS.copy()
    data.loc[::7, "Petal.Width"], data.loc[::9, "Species"] = np.nan, None
    model = xlpls.pca(data, 2, supplementary="Species,Petal.Width")
    scores = xlpls.pca(IRIS.iloc[:, :3], 2).scores().reset_index(drop=True)
    assert_close(model.scores(), scores)
    expected = [
        *scores.groupby(data["Species"]).mean().values,
        scores.corrwith(data["Petal.Width"]),
    ]
    assert_close(model.supplementary(), expected)
    assert list(model.supplementary().index[2:]) == ["Species: virginica", "Petal.Width"]
    assert "supplementary" in " ".join(findings(model))
    assert "setosa lies lowest and virginica highest" in findings(model)["Species"]
    assert "PC1" in findings(model)["Petal.Width"]


def test_codes_are_categories_where_they_group_the_rows():
    data = IRIS.assign(Species=np.repeat([3, 1, 2], 50))
    assert len(xlpls.pca(data, supplementary="Species").supplementary()) == 1
    found = xlpls.pca(data, supplementary="Species", group="Species").supplementary()
    assert_close(found, xlpls.pca(IRIS, supplementary="Species").supplementary())


def test_an_unrelated_or_constant_supplementary_column_is_called_so():
    data = IRIS.assign(Noise=np.random.default_rng(1).normal(size=150), Same=0.1)
    model = xlpls.pca(data, supplementary="Noise,Same")
    assert all("little to do" in findings(model)[name] for name in ("Noise", "Same"))
    assert model.supplementary().loc["Same"].isna().all()


def test_supplementary_columns_reach_the_charts():
    arguments = sample("iris"), 2, True, "supplementary=Petal.Width,Species"
    width, *means = [row[1:] for row in xlpls.call("PCA_SUPPLEMENTARY", *arguments)[1:]]
    arrows = {row[0]: row[2::2] for row in xlpls.call("PCA_PLOT_CORRELATIONS", *arguments)}
    assert_close(arrows["Petal.Width (supplementary)"], width)
    centres = {row[0]: row[1:3] for row in xlpls.call("PCA_PLOT_OUTLINES", *arguments)}
    assert_close([centres[name] for name in IRIS["Species"].unique()], means)


@pytest.mark.parametrize(("rows", "named"), [(30, 30), (31, 0)])
def test_rows_are_named_where_they_are_few(rows, named):
    table = sample("metabolites", slice(1, None))[: rows + 1]
    found = [row[:3] for row in xlpls.call("PCA_PLOT_OUTLINES", table)[1:] if row[1] is not None]
    assert len(found) == named
    for shown, (label, *scores) in zip(found, xlpls.call("PCA_SCORES", table, 2)[1:], strict=False):
        assert shown == [label, *map(pytest.approx, scores)]


@pytest.mark.parametrize("seed", range(4))
def test_a_variable_that_a_finding_names_is_on_the_biplot_and_the_circle(seed):
    _y, x = made_up(seed, 50, 120, noise=0.2)
    names = [f"acid {number}" for number in np.random.default_rng(seed).permutation(120)]
    table = [names, *x.tolist()]
    said = set(re.findall(r"acid \d+", str(xlpls.call("PCA_FINDINGS", table))))
    assert len(said) >= 7
    assert said <= {label.split(" (")[0] for label in labels("PCA_PLOT_BIPLOT", table)}
    assert said <= set(labels("PCA_PLOT_CORRELATIONS", table))


def test_findings_say_which_way_a_component_runs_and_when_it_is_noise():
    meaning = findings(xlpls.pca(IRIS[["Petal.Length", "Petal.Width", "Sepal.Width"]]))["PC1"]
    assert re.fullmatch(r"A high score means more Petal.*, and less Sepal.Width .*", meaning)
    noise = xlpls.pca(np.random.default_rng(2).normal(size=(60, 6)))
    assert "No component stands out" in findings(noise)["Caution"]


def test_findings_name_the_treatment_and_advise_on_skewed_amounts():
    normal = np.random.default_rng(3).normal(size=(80, 8))

    def said(x, options=""):
        return str(xlpls.call("PCA_FINDINGS", x.tolist(), None, True, options))

    assert "pretreat=log" in said(np.exp(1.2 * normal))
    assert "pretreat=log" not in said(normal + 9) + said(np.exp(1.2 * normal), "pretreat=log")
    assert "treated by pqn, log. Each is thus relative" in said(np.exp(normal), "pretreat=pqn,log")
    assert "scaling=none" in said(np.exp(normal), "pretreat=clr")
    assert "scaling=none" not in said(np.exp(normal), "pretreat=clr; scaling=none")


@pytest.mark.parametrize("step", ["log", "clr"])
def test_a_text_column_in_x_is_not_pre_treated(step):
    logs = np.log(IRIS.iloc[:, :4])
    treated = logs.sub(logs.mean(axis=1), axis=0) if step == "clr" else logs / np.log(10)
    by_hand = xlpls.pca(treated.join(pd.get_dummies(IRIS["Species"], dtype=float)), 2, False)
    found = xlpls.pca(IRIS, 2, False, x=list(IRIS), pretreat=step)
    assert_close(found.scores(), by_hand.scores())


def test_zeros_stop_a_log_ratio_until_they_are_replaced():
    data = IRIS.iloc[:, :4].copy()
    data.iloc[:80, 3] = 0
    with pytest.raises(xlpls.InputError, match="zeros=replace"):
        xlpls.pca(data, pretreat="clr").scores()
    filled = data.replace(0, 0.65 * data.iloc[80:, 3].min())
    model, expected = (
        xlpls.pca(data, pretreat="clr", zeros="replace"),
        xlpls.pca(filled, pretreat="clr"),
    )
    assert_close(model.scores(), expected.scores())
    assert_close(model.project(data[:3]), expected.scores()[:3])
    assert "Zeros replaced: 80" in findings(model)["Values replaced"]
    assert "Most values of Petal.Width" in findings(model)["Caution"]


def test_a_zero_response_is_not_replaced():
    y, x = IRIS["Petal.Width"] - 0.1, IRIS.iloc[:, :3]
    assert_close(xlpls.pls(y, x, 2, zeros="replace").coef(), xlpls.pls(y, x, 2).coef())
