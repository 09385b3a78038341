"""Every chart of every kind of report and template plots the quantity that its title names."""

import re
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
import pytest

import xlpls
from tests.support import ROOT, SAMPLES, run, sample
from tests.workbooks import calibration_checks  # noqa: F401  (it registers its checks)
from tests.workbooks.chart_checks import CHECKS
from tests.workbooks.drawn import charts_of

SATISFACTION = ["Very dissatisfied", "Dissatisfied", "Neutral", "Satisfied", "Very satisfied"]


@dataclass(frozen=True)
class Subject:
    """A sample file and how a workbook analyses it."""

    family: str
    file: str
    options: dict = field(default_factory=dict)
    ncomp: int | None = None
    standardize: bool | None = None
    compositions: tuple = ()  # the names of each composition's parts
    scale: list | None = None  # a survey's answers, from the worst
    new: str = ""  # the sample file of a report's new samples

    @property
    def flags(self):
        flags = [f"--{name.replace('_', '-')}={value}" for name, value in self.options.items()]
        flags = [flag.removesuffix("=TRUE") for flag in flags]
        if self.ncomp:
            flags.append(f"--ncomp={self.ncomp}")
        if self.standardize is False:
            flags.append("--no-standardize")
        if self.new:
            flags.append(f"--new={SAMPLES / self.new}.csv")
        return flags

    @property
    def data(self):
        return pd.read_csv(SAMPLES / f"{self.file}.csv")

    @property
    def groups(self):
        """What colours the rows."""
        column = {"iris": "Species", "metabolites": "Group"}.get(self.file)
        return column and self.data[column].to_numpy()

    def variable(self, name):
        """A column as the model sees it: a part as a centred log-ratio, a class as 0 or 1."""
        for parts in self.compositions:
            if name in parts:
                logs = np.log(self.data[parts])
                return (logs[name] - logs.mean(axis=1)).to_numpy()
        if name not in self.data:
            return (self.groups == name).astype(float)
        if self.options.get("pretreat") == "snv" and name.endswith(" nm"):
            spectra = self.data.filter(like=" nm")
            return ((spectra[name] - spectra.mean(axis=1)) / spectra.std(axis=1)).to_numpy()
        return self.data[name].to_numpy()

    def table(self, formula, prefix=None, **changes):
        """The formula of this name, by default the family's, with these fields changed."""
        asked, data = replace(self, **changes), sample(self.file)
        arguments = {
            "PCA": [data, asked.ncomp, asked.standardize],
            "CODA_PLS": [data, data, asked.ncomp],
            "SURVEY": [data, None, None] if formula == "SEGMENTS" else [data, None],
        }.get(self.family, [data, data, asked.ncomp, asked.standardize])
        options = "; ".join(f"{name}={value}" for name, value in asked.options.items())
        header, *rows = xlpls.call(f"{prefix or self.family}_{formula}", *arguments, options)
        return pd.DataFrame([row[1:] for row in rows], [row[0] for row in rows], header[1:])

    def plane(self, formula):
        """The two plotted components' columns."""
        axes = [int(number) for number in self.options.get("axes", "1,2").split(",")]
        return self.table(formula, ncomp=max(axes)).iloc[:, [number - 1 for number in axes]]

    def drivers(self, outcome):
        response = {"response": outcome} if outcome else {}
        return self.table("KEY_DRIVERS", options=self.options | response)


IRIS = Subject("PCA", "iris")
WHEAT = Subject("PLS", "spectra", {"y": "Protein"})
PETALS = Subject("PLS", "iris", {"y": "Petal.Length,Petal.Width"}, ncomp=2)
DISTRACTORS = Subject("PLS", "tutorial_distractors", {"y": "Y1,Y2", "folds": "Fold"}, 2, False)
PATIENTS = Subject("PLS", "metabolites", {"y": "Group"})
BUDGETS = Subject(
    "CODA_PLS",
    "budgets",
    {"y": "Food:Leisure", "x_blocks": "4,1"},
    compositions=(
        ["Food", "Housing", "Leisure"],
        ["Wages", "Business", "Investments", "Benefits"],
    ),
)
SURVEY = Subject("SURVEY", "survey", {"y": "Overall"}, scale=SATISFACTION)

COMMANDS = {"PCA": "pca", "PLS": "pls", "PCR": "pcr", "CODA_PLS": "coda", "SURVEY": "survey"}
REPORTS = {
    "pca": IRIS,
    "pca in another plane": Subject("PCA", "iris", {"axes": "3,2"}, 3, False),
    "pca with a ranking": Subject("PCA", "iris", {"ranking": "TRUE"}),
    "pca of spectra": Subject("PCA", "spectra", {"exclude": "Protein"}),
    "pls of spectra": WHEAT,
    "pls with a test set": replace(
        WHEAT, options={"y": "Protein", "pretreat": "snv"}, new="spectra_test"
    ),
    "pca of new samples": replace(IRIS, new="iris"),
    "pls of two responses": PETALS,
    "pls of many predictors": DISTRACTORS,
    "pls of classes": Subject("PLS", "iris", {"y": "Species"}, ncomp=2),
    "pls of two classes": replace(PATIENTS, ncomp=3, options={"y": "Group", "scaling": "pareto"}),
    "pls of a metabolite": Subject("PLS", "metabolites", {"y": "Glucose"}, ncomp=1),
    "pca of metabolites": Subject("PCA", "metabolites"),
    "pcr of classes": replace(PATIENTS, family="PCR"),
    "pcr of spectra": replace(WHEAT, family="PCR"),
    "pcr of two responses": replace(PETALS, family="PCR"),
    "compositions": BUDGETS,
    "survey": SURVEY,
    "survey by segment": replace(SURVEY, options={"y": "Overall", "by": "order"}),
    "survey of two outcomes": replace(SURVEY, options={"y": "Overall,Taste"}),
}
# What each template analyses as it comes. Where that differs by chart, it is given by title.
TEMPLATES = {
    "pca": IRIS,
    "pls": WHEAT,
    "plsda": PATIENTS,
    "pcr": replace(WHEAT, family="PCR"),
    "compositional": BUDGETS,
    "survey": SURVEY,
    "solver": Subject("PCA", "iris", {"divisor": "n", "names": "Size|Sepal shape"}, None, False),
    "tutorial": {
        "Predicted against measured": Subject("PLS", "tutorial_noisy", {"y": "Y1,Y2"}, 2, False),
        "Prediction error by components": DISTRACTORS,
        "Variable importance (VIP)": DISTRACTORS,
        "Bias and spread": Subject("REGRESSION", "tutorial_exact", {"y": "Y1,Y2"}, 2, False),
    },
}


def check_for(title):
    for pattern, check in CHECKS.items():
        if match := re.fullmatch(pattern, title or ""):
            return check, match.groups()
    pytest.fail(
        f"No check knows the chart “{title}”. In tests/workbooks/chart_checks.py, put a function "
        f"(chart, subject) under @checks({title!r}) that compares chart.series with the formula "
        "which the title names. If a chart was only renamed, change its title there."
    )


def assert_charts_are_true(path, subject):
    charts = charts_of(path)
    assert len(charts) >= 3
    for chart in charts:
        check, groups = check_for(chart.title)
        check(chart, subject[chart.title] if isinstance(subject, dict) else subject, *groups)
        assert_nothing_is_cut_off(chart)


def assert_nothing_is_cut_off(chart):
    for series in chart.series:
        for values, (low, high) in zip((series.x, series.y), chart.limits, strict=True):
            for value in (value for value in values if not isinstance(value, str)):
                assert low is None or value >= low - 1e-9, chart.title
                assert high is None or value <= high + 1e-9, chart.title


@pytest.mark.parametrize("name", REPORTS)
def test_a_reports_charts(tmp_path, name):
    subject, path = REPORTS[name], tmp_path / "report.xlsx"
    file = SAMPLES / f"{subject.file}.csv"
    done = run(COMMANDS[subject.family], file, "-o", path, *subject.flags)
    assert done.exit_code == 0, done.output
    assert_charts_are_true(path, subject)


@pytest.mark.parametrize("suffix", [".xlsm", ".xlsx"])
@pytest.mark.parametrize("name", TEMPLATES)
def test_a_templates_charts(name, suffix):
    """Another test shows that the committed ones are what `xlpls template` writes."""
    assert_charts_are_true(ROOT / "workbook_templates" / f"{name}{suffix}", TEMPLATES[name])


def test_every_template_is_checked():
    """The path diagram, which plots no data, is checked in tests/analyses/paths."""
    names = {file.stem for file in (ROOT / "workbook_templates").glob("*.xlsm")}
    assert names <= {*TEMPLATES, "path"}


def test_a_chart_of_an_unknown_title_fails_and_says_how_to_add_its_check():
    with pytest.raises(pytest.fail.Exception, match=r"chart_checks\.py.*@checks\('Pie'\)"):
        check_for("Pie")
