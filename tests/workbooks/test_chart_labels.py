"""Labels cover neither each other nor points, and scales are equal where angles matter."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest

import xlpls
from tests.support import SAMPLES, assert_close, made_up, run, sample
from tests.workbooks.chart_checks import tips
from tests.workbooks.drawn import charts_of
from xlpls.catalogue.chart_labels import PointLabel, place_labels

# Pixels of Arial at 8 points: its narrowest letter, a digit, and a line.
NARROWEST, DIGIT, HEIGHT = 2.3, 5.9, 11


def report(tmp_path, frame, *flags):
    frame.to_csv(tmp_path / "data.csv", index_label="Site")
    done = run("pca", tmp_path / "data.csv", "-o", tmp_path / "report.xlsx", *flags)
    assert done.exit_code == 0, done.output
    return {chart.title: chart for chart in charts_of(tmp_path / "report.xlsx")}


def table(seed, rows, columns):
    names = [f"v{k:07}" for k in range(columns)]
    return pd.DataFrame(made_up(seed, rows, columns)[1], [f"s{k:05}" for k in range(rows)], names)


def pixels(chart, points):
    low, high = np.transpose(chart.limits)
    return (points - low) / (high - low) * chart.plot * chart.size


def label_boxes(chart):
    """Each label's centre and half its size."""
    for one in (one for one in chart.series if one.labelled):
        centre = pixels(chart, one.points[:2][-1]) + np.multiply(one.shift, chart.size) * [1, -1]
        width = sum(DIGIT if letter.isdigit() else NARROWEST for letter in one.name)
        yield centre, np.array([width, HEIGHT]) / 2


def assert_labels_are_clear(chart):
    boxes = list(label_boxes(chart))
    for (a, half_a), (b, half_b) in combinations(boxes, 2):
        assert (np.abs(a - b) >= half_a + half_b).any()
    dots = pixels(chart, chart.dots) if chart.having("markers") else np.empty((0, 2))
    for centre, half in boxes:
        assert (np.abs(dots - centre) >= half).any(axis=1).all()
        assert (centre >= half - 1).all()
        assert (centre + half <= np.multiply(chart.plot, chart.size) + 1).all()


def assert_equal_scales(chart):
    across, up = pixels(chart, np.ones(2)) - pixels(chart, np.zeros(2))
    assert across == pytest.approx(up, rel=0.005)


@pytest.mark.parametrize("seed", range(3))
def test_a_few_variables_get_a_biplot_with_every_name(tmp_path, seed):
    frame = table(seed, 40, 9)
    charts = report(tmp_path, frame)
    assert "Scores" not in charts
    biplot = charts["Biplot"]
    assert {one.name for one in biplot.series if one.labelled} == {*frame.index, *frame.columns}
    assert_labels_are_clear(biplot)
    assert_equal_scales(biplot)


@pytest.mark.parametrize("columns", [14, 30, 200])
def test_many_variables_get_scores_and_a_circle(tmp_path, columns):
    charts = report(tmp_path, table(1, 36, columns))
    assert "Biplot" not in charts
    circle = charts["Correlation circle"]
    assert len(circle.having("line", labelled=True)) == (columns if columns <= 30 else 20)
    assert_labels_are_clear(circle)
    assert_labels_are_clear(charts["Scores"])
    assert_equal_scales(circle)


def test_spectra_get_scores_and_curves(tmp_path):
    header, *rows = sample("spectra")
    frame = pd.DataFrame(rows, columns=header).filter(like=" nm")
    charts = report(tmp_path, frame)
    assert not {"Biplot", "Correlation circle"} & set(charts)
    assert charts["Loading curves (eigenvectors)"].axis_titles[0] == "Wavelength (nm)"


def test_a_long_spectrum_is_thinned_and_keeps_its_peaks():
    rng, axis = np.random.default_rng(0), np.arange(9000)
    x = np.outer(rng.uniform(1, 2, 20), 1 + np.sin(axis / 500)) + rng.normal(0, 1e-3, (20, 9000))
    x[:, 4321] += 50 * rng.uniform(1, 2, 20)
    data = [[f"{place + 100} nm" for place in axis], *x.tolist()]
    for name, most in (("PCA_PLOT_SPECTRA", 1000), ("PCA_PLOT_PROFILE", 2000)):
        drawn = [row[1] for row in xlpls.call(name, data, 2, False)[1:]]
        assert len(drawn) <= most
        assert {100, 4421, 9099} <= set(drawn)


def test_in_a_crowd_the_last_names_give_way():
    points = 100 + np.random.default_rng(0).normal(0, 4, (60, 2))
    labels = [PointLabel(tuple(p), (70, 14), is_optional=k > 2) for k, p in enumerate(points)]
    spots = place_labels(labels, (200, 200), points)
    assert all(spots[:3])
    centres = [point + spot[:2] for point, spot in zip(points, spots, strict=True) if spot]
    assert 8 < len(centres) < 40
    assert all((np.abs(a - b) >= [70, 14]).any() for a, b in combinations(centres, 2))


def test_the_arrows_of_iris_have_the_published_directions(tmp_path):
    charts = report(tmp_path, pd.read_csv(SAMPLES / "iris.csv"), "--exclude", "Site")
    across, up = tips(charts["Biplot"])["Sepal.Width"]
    assert up / across == pytest.approx(0.923296 / -0.269347, rel=1e-5)
    assert_close(tips(charts["Correlation circle"])["Sepal.Width"], [-0.460143, 0.882716], 1e-6)
    for title in ("Biplot", "Correlation circle", "Scatter matrix"):
        assert_equal_scales(charts[title])


@pytest.mark.parametrize(
    ("name", "y", "title", "look"),
    [
        ("spectra", "Protein", "Coefficients", "line"),
        ("metabolites", "Glucose", "Largest standardised coefficients", "bars"),
    ],
)
def test_only_spectra_get_curves_of_coefficients(tmp_path, name, y, title, look):
    assert run("pls", "--sample", name, "--y", y, "-o", tmp_path / "r.xlsx").exit_code == 0
    charts = {chart.title: chart for chart in charts_of(tmp_path / "r.xlsx")}
    assert [one.look for one in charts[title].series] == [look]
    assert ("Loadings" in charts) == (name == "spectra")
    assert_equal_scales(charts["Predicted against measured"])


def test_a_templates_curves_are_empty_unless_its_data_is_spectra():
    for name in ("PCA_PLOT_SPECTRA", "PCA_PLOT_PROFILE"):
        header, row = xlpls.call(name, sample("iris"), 2, True, "most=250")
        assert "not a spectrum" in header[1]
        assert set(row[1:]) == {None}


def test_a_templates_labels_keep_apart_whatever_its_data():
    frame = table(2, 28, 8).reset_index()
    data = [list(frame), *frame.to_numpy().tolist()]
    names, arrows, scores = (
        xlpls.call(f"PCA_PLOT_{name}", data, 2, True, "pad=na")[1:]
        for name in ("OUTLINES", "BIPLOT", "SCORES")
    )
    # The plot is about 500 pixels across, and reaches a little beyond its hidden square.
    centres = [row[-2:] for row in names + arrows if row[-1] is not None]
    centres = np.multiply(centres, 250 / (1.2 * scores[1][1]))
    assert len(centres) > 20
    assert all((np.abs(a - b) >= [5 * DIGIT, HEIGHT]).any() for a, b in combinations(centres, 2))
