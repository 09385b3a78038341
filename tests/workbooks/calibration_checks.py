"""The checks of chart_checks.py, for the charts of spectra, test sets and new samples."""

import numpy as np
import pandas as pd

import xlpls
from tests.support import SAMPLES, assert_close, sample
from tests.workbooks.chart_checks import assert_has_diagonal, assert_same_points, checks


def of_new_samples(subject, formula):
    data = sample(subject.file)
    known = [data] if subject.family == "PCA" else [data, data]
    options = "; ".join(f"{name}={value}" for name, value in subject.options.items())
    new = sample(subject.new or f"{subject.file}_new")
    arguments = *known, new, subject.ncomp, subject.standardize, options
    header, *rows = xlpls.call(f"{subject.family}_{formula}", *arguments)
    return pd.DataFrame([row[1:] for row in rows], columns=header[1:])


@checks("Spectra (as measured|after the pre-treatment)")
def spectra(chart, subject, which):
    if subject.file != "spectra":  # a template has the chart whatever its data
        assert not chart.series
        return
    rows = subject.data[list(subject.table("LOADINGS").index)]
    if which != "as measured" and "pretreat" in subject.options:
        assert subject.options["pretreat"] == "snv"
        rows = rows.sub(rows.mean(axis=1), axis=0).div(rows.std(axis=1), axis=0)
    flags = subject.table("OUTLIERS").astype(float).to_numpy()
    assert len(chart.series) == 12
    drawn = [np.abs(rows.to_numpy() - one.y).max(axis=1) for one in chart.series]
    assert max(distances.min() for distances in drawn) < 1e-9
    assert drawn[-1].argmin() == np.nanmax(flags[:, :2] / flags[:, 2:4], axis=1).argmax()
    if "nm" in rows.columns[0]:
        assert chart.series[0].x == [float(name.split()[0]) for name in rows.columns]


@checks("(T²|Q) of the new samples")
def run_of_new_samples(chart, subject, name):
    expected = of_new_samples(subject, "NEW_OUTLIERS")
    assert [one.name for one in chart.series] == [name, f"{name} limit"]
    for one in chart.series:
        assert one.x == list(range(1, len(expected) + 1))
        assert_close(one.y, expected[one.name])


@checks("Test set: predicted against measured")
def predicted_in_the_test_set(chart, subject):
    if not subject.new:  # a template's new samples have no responses
        assert not chart.series
        return
    [name] = (predicted := of_new_samples(subject, "PREDICT")).columns
    measured = pd.read_csv(SAMPLES / f"{subject.new}.csv")[name]
    assert_same_points(chart.dots, np.column_stack([measured, predicted[name]]))
    assert_has_diagonal(chart)
