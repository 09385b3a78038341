"""What a PCA shows beside its components: supplementary columns, names, and zeros under logs."""

import re

import numpy as np
import pandas as pd
import pytest

import xlpls
from tests.support import SAMPLES, assert_close, cells, labels, made_up, sample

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
    arrows = {row[0]: row[2:5:2] for row in xlpls.call("PCA_PLOT_CORRELATIONS", *arguments)}
    assert_close(arrows["Petal.Width (supplementary)"], width)
    centres = {row[0]: row[1:3] for row in xlpls.call("PCA_PLOT_OUTLINES", *arguments)}
    assert_close([centres[name] for name in IRIS["Species"].unique()], means)


def named_points(table, options=""):
    rows = xlpls.call("PCA_PLOT_OUTLINES", table, None, True, options)[1:]
    return {row[0]: row[1:3] for row in rows if row[1] not in (None, "")}


def with_names(x):
    header, *body = cells(x)
    return [["Site", *header], *([f"Site {k}", *row] for k, row in enumerate(body))]


def test_a_few_dozen_rows_are_named():
    table = with_names(made_up(0, 60, 5)[1])
    found, scores = named_points(table), xlpls.call("PCA_SCORES", table, 2)[1:]
    assert_close([found[row[0]] for row in scores], [row[1:] for row in scores])


@pytest.mark.parametrize(("rows", "options"), [(61, ""), (40, "pad=na"), (1500, "")])
def test_of_more_rows_those_that_the_findings_name_are_named(rows, options):
    x = made_up(0, rows, 5)[1]
    x[7] += 12 * x.std(axis=0)
    table = with_names(x)
    said = set(re.findall(r"Site \d+", str(xlpls.call("PCA_FINDINGS", table))))
    assert "Site 7" in said
    assert said <= set(found := named_points(table, options))
    assert len(found) <= 3


def test_a_stored_template_finds_names_and_centres_in_their_places():
    table = with_names(made_up(0, 30, 5)[1])
    table = [[*row, ["Kind", "A", "B"][k and 1 + k % 2]] for k, row in enumerate(table)]
    found = labels("PCA_PLOT_OUTLINES", table, 2, True, "supplementary=Kind; room=50x21; pad=na")
    assert set(found[:30]) == {row[0] for row in table[1:]}
    assert sorted(found[30:32]) == ["A", "B"]


@pytest.mark.parametrize("seed", range(4))
def test_a_variable_that_describes_a_plotted_component_is_on_the_biplot_and_the_circle(seed):
    _y, x = made_up(seed, 50, 120, noise=0.2)
    names = [f"acid {number}" for number in np.random.default_rng(seed).permutation(120)]
    table = [names, *x.tolist()]
    sentences = dict(xlpls.call("PCA_FINDINGS", table))
    said = set(re.findall(r"acid \d+", sentences["PC1"] + sentences["PC2"]))
    assert len(said) >= 7
    assert said <= set(labels("PCA_PLOT_BIPLOT", table))
    assert said <= set(labels("PCA_PLOT_CORRELATIONS", table))


def test_spectra_get_no_arrows_in_a_biplot():
    assert labels("PCA_PLOT_BIPLOT", sample("spectra"), 2, True, "exclude=Protein") == [" "]


def test_noise_is_called_so():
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


def test_a_supplementary_column_is_averaged_with_the_rest():
    data = IRIS.iloc[:, :4].assign(Plot=[f"P{k // 10}" for k in range(150)])
    found = xlpls.pca(data, 2, supplementary="Petal.Width", average="Plot")
    by_hand = xlpls.pca(data.groupby("Plot").mean(), 2, supplementary="Petal.Width")
    assert_close(found.supplementary(), by_hand.supplementary())
