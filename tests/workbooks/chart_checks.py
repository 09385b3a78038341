"""For each chart title, a check that the chart draws what the title names.

A check takes the drawn `Chart`, the `Subject` that the workbook analysed, and the groups of its
title's pattern. It compares with the documented formula of that name, or computes from the data.
It never uses a `_PLOT_` formula, since those feed the charts.
"""

import re
from itertools import combinations

import numpy as np
import pytest
from scipy import stats

from tests.support import assert_close

CHECKS = {}


def checks(*titles):
    """Register a check for the titles that match these regular expressions in full."""

    def register(check):
        CHECKS.update(dict.fromkeys(titles, check))
        return check

    return register


def assert_same_points(found, expected):
    """The same points, in any order."""
    found, expected = (np.asarray(points, dtype=float) for points in (found, expected))
    assert found.shape == expected.shape
    # Sorted along a slant, so that rounding cannot reorder points that share an x.
    found, expected = (points[np.argsort(points @ [1, np.pi])] for points in (found, expected))
    for axis in (0, 1):
        assert_close(found[:, axis], expected[:, axis])


def assert_draws(series, column):
    """The series is the column, row by row, at the rows' labels, wavelengths or numbers."""
    assert_close(series.y, column)
    if series.x == list(range(1, len(column) + 1)) and series.look == "line":
        return
    for shown, label in zip(series.x, column.index, strict=True):
        assert str(shown) in (str(label), str(label).removesuffix(" nm"))


def assert_draws_columns(series, table):
    assert [one.name for one in series] == list(table.columns)
    for one in series:
        assert_draws(one, table[one.name])


def assert_ranks(series, column):
    """The series is the 20 largest of the column in size, the largest first."""
    assert_draws(series, column.sort_values(key=abs, ascending=False, kind="stable")[:20])


def assert_axes_name(chart, *names):
    """A template for Calc has its axis titles in cells behind the chart, so none in it."""
    for title, name in zip(chart.axis_titles, names, strict=True):
        assert title is None or name.lower() in title.lower()


def assert_has_diagonal(chart):
    [line] = chart.having("line")
    assert line.x == line.y
    assert line.x[0] < line.x[-1]


def tips(chart):
    """Each arrow's label and tip. Its line goes on from the tip to the two barbs of its head."""
    lines = chart.having("line") + chart.having("line", labelled=True)
    arrows = [one for one in lines if len(one.y) == 5]
    assert arrows
    for arrow in arrows:
        origin, tip, left, again, right = arrow.points @ [1, 1j]
        assert (origin, again) == (0, tip)
        assert (left / tip).conjugate() == pytest.approx(right / tip)
        assert 0.5 <= (left / tip).real < 1
    # A template's labels are series of their own.
    labelled = {one.name for one in chart.series if one.labelled}
    assert {arrow.name for arrow in arrows} <= labelled
    return {arrow.name: arrow.points[1] for arrow in arrows}


# Rows and variables on two components


def assert_ellipses(chart, points, groups):
    """Hotelling's limit on the two components, then the 95% ellipse of each group."""
    limit, *others = chart.having("line")
    n = len(points)
    assert_on_ellipse(limit, points, (n - 1) ** 2 / n * stats.beta(1, (n - 3) / 2).ppf(0.95))
    assert_group_ellipses(others, points, groups)


def assert_group_ellipses(others, points, groups):
    assert {one.name for one in others} == (set() if groups is None else set(groups))
    for one in others:
        assert_on_ellipse(one, points[groups == one.name], stats.chi2(2).ppf(0.95))


def assert_on_ellipse(line, points, squared_distance):
    offsets = line.points - points.mean(axis=0)
    found = np.sum(offsets @ np.linalg.inv(np.cov(points.T)) * offsets, axis=1)
    assert found == pytest.approx(squared_distance)
    assert_close(line.points[0], line.points[-1])


@checks("Scores")
def scores(chart, subject):
    score_points(chart, subject)
    assert_ellipses(chart, subject.plane("SCORES").to_numpy(), subject.groups)


@checks("OPLS scores")
def opls_scores(chart, subject):
    ncomp = max(subject.table("SCORES").shape[1], 2)
    expected = subject.table("SCORES", "OPLS", ncomp=ncomp).to_numpy()[:, :2]
    for one in chart.having("markers"):
        assert_same_points(one.points, expected[subject.groups == one.name])
    assert len(chart.dots) == len(expected)
    assert_ellipses(chart, expected, subject.groups)
    assert_axes_name(chart, "Predictive", "Orthogonal 1")


@checks("S-plot")
def s_plot(chart, subject):
    expected = subject.table("SPLOT", "OPLS")
    falling, rising = chart.having("markers")
    assert_same_points(falling.points, expected[expected["Covariance"] < 0])
    assert_same_points(rising.points, expected[expected["Covariance"] > 0])
    assert rising.name.endswith(subject.table("COEF").columns[-1])
    named = {one.name: one.points[0] for one in chart.having("hidden", labelled=True)}
    assert_close(list(named.values()), expected.loc[list(named)])
    assert expected.prod(axis=1).idxmax() in named
    assert_axes_name(chart, "Covariance", "Correlation")


def score_points(chart, subject):
    expected = subject.plane("SCORES")
    assert_same_points(chart.dots, expected)
    assert_axes_name(chart, *expected.columns)
    if subject.groups is not None:
        assert {one.name for one in chart.having("markers")} == set(subject.groups)
        for one in chart.having("markers"):
            assert_same_points(one.points, expected[subject.groups == one.name])
    if subject.family == "PCA":
        shares = subject.table("VARIANCE").iloc[:, 2][expected.columns]
        assert_axes_name(chart, *(f"{share:.1%}" for share in shares))


@checks("Biplot")
def biplot(chart, subject):
    score_points(chart, subject)
    found = np.array(list(tips(chart).values()))
    expected = subject.plane("EIGENVECTORS").loc[list(tips(chart))].to_numpy()
    assert_close(found / np.abs(found).max(), expected / np.abs(expected).max())
    ellipses = [one for one in chart.having("line") if len(one.y) > 5]
    assert_group_ellipses(ellipses, subject.plane("SCORES").to_numpy(), subject.groups)


@checks("Correlation circle")
def correlation_circle(chart, subject):
    plane = subject.plane("SCORES")
    for label, tip in tips(chart).items():
        variable = subject.variable(label.removesuffix(" (y)"))
        assert_close(tip, np.corrcoef(variable, plane.T)[0, 1:])
    assert_axes_name(chart, *plane.columns)
    circle = chart.having("line")[0]
    assert np.hypot(*circle.points.T) == pytest.approx(1, abs=1e-5)


@checks("Leading variables")
def leading_variables(chart, subject):
    plane = subject.plane("CORRELATIONS").loc[subject.table("LOADINGS").index]
    names = chart.series[0].x
    for one, component in zip(chart.series, plane, strict=True):
        assert one.name.startswith(component)
        assert_draws(one, plane[component][names])
        assert set(plane[component].abs().nlargest(10).index) <= set(names)


@checks("Influence plot")
def influence(chart, subject):
    t2, q, t2_limit, q_limit, flag = subject.table("OUTLIERS").fillna(0).to_numpy().T[:5]
    within, *past = chart.having("markers")
    assert_same_points(within.points, np.column_stack([t2, q])[flag == 0])
    assert len(past) == flag.max()
    assert_same_points(chart.dots, np.column_stack([t2, q]))
    [limits] = chart.having("line")
    assert_close(limits.points, [[0, q_limit[0]], [t2_limit[0], q_limit[0]], [t2_limit[0], 0]])
    assert_axes_name(chart, "T²", "Q")


@checks("Scatter matrix")
def scatter_matrix(chart, subject):
    """A square plots the variable named in its row against the one named in its column."""
    labels = chart.having("hidden", labelled=True)
    assert len(labels) == min(5, len(subject.table("LOADINGS")))
    squares = np.floor(chart.dots)
    for across, up in combinations(labels, 2):
        found = chart.dots[(squares == np.floor([across.x[0], up.y[0]])).all(axis=1)]
        expected = np.column_stack([subject.variable(s.name.split("\n")[0]) for s in (across, up)])
        assert_same_points(*((p - p.min(axis=0)) / np.ptp(p, axis=0) for p in (found, expected)))
    for label in labels:
        name, ends = label.name.split("\n")
        values = subject.variable(name)
        shown = [float(end) for end in ends.split(" – ")]
        assert shown == pytest.approx([values.min(), values.max()], rel=0.01)


# How many components


@checks("Scree plot")
def scree(chart, subject):
    variance = subject.table("VARIANCE", ncomp=None)[:10]
    assert_draws_columns(chart.series, variance[["Contribution ratio", "Cumulative ratio"]])


@checks("Explained variance")
def explained_variance(chart, subject):
    assert_draws_columns(chart.series, subject.table("VARIANCE"))


@checks("R² and Q² by components")
def r2_and_q2(chart, subject):
    assert_draws_columns(chart.series, subject.table("R2"))


@checks("Prediction error by components")
def prediction_error(chart, subject):
    drawn = {one.name: one for one in chart.series}
    errors = subject.table("RMSEP", ncomp=len(drawn["Training"].y) - 1)
    responses = subject.table("COEF").columns
    # Several responses are pooled, in standard deviations.
    units = [subject.variable(name).std(ddof=1) for name in responses] if len(responses) > 1 else 1
    for name, first in (("Training", 0), ("Cross-validated", 1)):
        pooled = ((errors.iloc[:, first::3] / units) ** 2).mean(axis=1) ** 0.5
        assert_draws(drawn[name], pooled)
    used = subject.table("SCORES").shape[1]
    assert_close(drawn["Model in use"].points, drawn["Cross-validated"].points[[used]])


@checks("Balanced accuracy by components")
def balanced_accuracy(chart, subject):
    drawn = {one.name: one for one in chart.series}
    counts = range(1, len(drawn["Training"].y))
    for name, formula in (("Training", "FITTED"), ("Cross-validated", "CV_FITTED")):
        tables = [subject.table(formula, ncomp=count) for count in counts]
        right = [(t["Predicted class"] == t["True class"]).groupby(t["True class"]) for t in tables]
        assert_close(drawn[name].y, [1 / len(right[0]), *(r.mean().mean() for r in right)])
    used = subject.table("SCORES").shape[1]
    assert_close(drawn["Model in use"].points, drawn["Cross-validated"].points[[used]])


# What a model rests on


@checks(r"Loading curves \(eigenvectors\)")
def eigenvectors(chart, subject):
    if subject.file != "spectra":  # a template has the chart whatever its data
        assert not chart.series
        return
    assert_draws_columns(chart.series, subject.table("EIGENVECTORS").iloc[:, :3])


@checks("Loadings")
def loadings(chart, subject):
    assert_draws_columns(chart.series, subject.table("LOADINGS").iloc[:, :3])


@checks("Coefficients")
def coefficients(chart, subject):
    assert_draws_columns(chart.series, subject.table("COEF").iloc[1:, :1])


@checks("Largest standardised coefficients")
def largest_coefficients(chart, subject):
    [bars], expected = chart.series, subject.table("STD_COEF").iloc[:, 0]
    assert bars.name == expected.name
    assert_draws(bars, expected[expected.abs().nlargest(20).index].sort_values(ascending=False))


@checks("Standardised coefficients")
def standardised_coefficients(chart, subject):
    assert_draws_columns(chart.series, subject.table("STD_COEF"))


@checks("VIP")
def vip_along_the_variables(chart, subject):
    assert_draws_columns(chart.series, subject.table("VIP"))


@checks(r"Variable importance \(VIP\)")
def vip_ranked(chart, subject):
    [bars] = chart.series
    assert_ranks(bars, subject.table("VIP").iloc[:, 0])


@checks("Bias and spread")
def bias_and_spread(chart, subject):
    expected = subject.table("SIMULATE")[["Bias", "Standard deviation"]]
    assert_draws_columns(chart.series, expected[:16])


# How well it fits


@checks("Predicted against measured")
def predicted_against_measured(chart, subject):
    fitted, validated = subject.table("FITTED"), subject.table("CV_FITTED")
    named = chart.axis_titles[0]
    name = named.removeprefix("Measured ") if named else fitted.columns[0]
    assert_axes_name(chart, f"Measured {name}", f"Predicted {name}")
    drawn = {one.name: one.points for one in chart.having("markers")}
    for series, table in (("Fitted", fitted), ("Cross-validated", validated)):
        assert_same_points(drawn[series], np.column_stack([subject.variable(name), table[name]]))
    assert_has_diagonal(chart)


@checks("ROC curve(?:: (.+))?")
def roc(chart, subject, only):
    areas = subject.table("CLASS_METRICS")["AUC"].iloc[:-1]
    chance, *curves = chart.having("line")
    assert_close(chance.points, [[0, 0], [1, 1]])
    assert only in (None, curves[0].name)
    for curve, (name, area) in zip(curves, areas.iloc[int(len(areas) == 2) :].items(), strict=True):
        assert curve.name == f"{name} (AUC {area:.3f})"
        assert np.trapezoid(curve.y, curve.x) == pytest.approx(area)
    assert_axes_name(chart, "1 − specificity", "Sensitivity")


@checks("Permutation test")
def permutation(chart, subject):
    observed, mean, _percentile, p = subject.table("PERMUTATION")["Value"][:4]
    histogram, own = chart.having("line")
    assert own.x == pytest.approx([observed] * 2)
    assert own.name.endswith(f"(p = {p:.2g})")
    left, right = histogram.points[1::4], histogram.points[2::4]
    assert left[:, 1].sum() == 199
    middle = np.average((left + right)[:, 0] / 2, weights=left[:, 1])
    assert middle == pytest.approx(mean, abs=(right - left)[0, 0] / 2)


@checks("Ranking")
def ranking(chart, subject):
    [bars] = chart.series
    assert_close(bars.y, subject.table("RANKING").iloc[:, 0].nlargest(50))


@checks("Fitted against observed")
def fitted_against_observed(chart, subject):
    logs = np.log(subject.table("FITTED"))
    fitted = logs.sub(logs.mean(axis=1), axis=0)
    assert [one.name for one in chart.having("markers")] == list(fitted.columns)
    for one in chart.having("markers"):
        expected = np.column_stack([subject.variable(one.name), fitted[one.name]])
        assert_same_points(one.points, expected)
    assert_axes_name(chart, "Observed", "Fitted")
    assert_has_diagonal(chart)


@checks("Ternary chart")
def ternary(chart, subject):
    """A point is the mean of the corners, weighted by its parts."""
    corners = {one.name: one.points[0] for one in chart.having("markers", labelled=True)}
    places = np.array(list(corners.values()))
    assert np.hypot(*(places - np.roll(places, 1, axis=0)).T) == pytest.approx([1, 1, 1])
    tables = {"Observed": subject.data, "Fitted": subject.table("FITTED")}
    assert [one.name for one in chart.having("markers")] == list(tables)
    for one in chart.having("markers"):
        parts = tables[one.name][list(corners)].to_numpy()
        assert_same_points(one.points, parts / parts.sum(axis=1, keepdims=True) @ places)


# Surveys


@checks("How people answered(?:: .+)?")
def answers(chart, subject):
    expected = subject.table("DISTRIBUTION")
    [spacer], bands = chart.having("hidden"), chart.having("bars")
    assert sorted(spacer.x) == sorted(expected.index)
    assert [band.name for band in bands] == subject.scale
    for band, point in zip(bands, expected.columns, strict=True):
        assert_draws(band, expected.loc[spacer.x, point])
    # The middle of the middle answer lies on one line.
    middles = np.array([spacer.y, *(band.y for band in bands[:3])]).T @ [1, 1, 1, 0.5]
    assert middles == pytest.approx(np.mean(chart.limits[1]))


@checks("Drivers(?:: (.+))?")
def drivers(chart, subject, outcome):
    expected = subject.drivers(outcome).sort_values("Share of R²", ascending=False)
    drawn = []
    for one in chart.series:
        for label, share in zip(one.x, one.y, strict=True):
            rank, item = re.fullmatch(r"#(\d+) (.+)", label).groups()
            assert expected.index[int(rank) - 1] == item
            assert share == pytest.approx(expected.loc[item, "Share of R²"])
            assert ("higher" in one.name) == (expected.loc[item, "Correlation"] > 0)
            drawn.append(item)
    assert sorted(drawn) == sorted(expected.index)


@checks("Importance and performance(?:: (.+))?")
def importance_and_performance(chart, subject, outcome):
    table = subject.drivers(outcome)
    expected = table[["Share of R²", "Mean"]].astype(float) * [100, 1]
    assert_same_points(chart.dots, expected)
    assert_axes_name(chart, "Importance", "Performance")
    centre = expected.mean().to_numpy()
    [cross] = chart.having("line")
    assert np.isclose(cross.points, centre).any(axis=1).all()

    texts = chart.having("hidden", labelled=True)
    corners = {one.name.strip("[]"): one.points[0] for one in texts if one.name.startswith("[")}
    labels = [one for one in texts if not one.name.startswith("[")]
    ranked = expected["Share of R²"].sort_values(ascending=False).index
    [clear] = [one for one in chart.having("markers") if one.name == "Clear verdict"]
    assert len(labels) == len(table)
    for label in labels:
        item = ranked[int(label.name[1:]) - 1] if label.name.startswith("#") else label.name
        assert_close(label.points[0], expected.loc[item])
        corner = corners.get(table.loc[item, "Quadrant"])
        assert (corner is not None) == np.isclose(clear.points, label.points).all(axis=1).any()
        assert corner is None or list(corner > centre) == list(label.points[0] > centre)


@checks("Means by segment(?:: (.+))?")
def means_by_segment(chart, subject, item):
    if "by" not in subject.options:
        assert not chart.series
        return
    [bars] = chart.series
    means = subject.table("SEGMENTS").loc[item].iloc[1:]
    assert_draws(bars, means.rename(lambda heading: heading.partition(" (n=")[0]))


@checks("Scree plot with parallel analysis")
def parallel_analysis(chart, subject):
    assert_draws_columns(chart.series, subject.table("PARALLEL")[["Eigenvalue", "By chance"]])
    assert chart.series[0].look == "bars"
