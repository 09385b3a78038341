"""Whole processes, start-up and files included."""

import csv
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import xlsxwriter

import xlpls
from benchmarks.measuring import Comparison, as_cells, duration, header, line, problem, timed

XLPLS = str(Path(sys.executable).with_name("xlpls"))
ANSWERS = np.array(["Very dissatisfied", "Dissatisfied", "Neutral", "Satisfied", "Very satisfied"])
# A child's peak memory starts from its parent's, so a small process stands in between.
WITH_PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def survey_cells(respondents, items):
    """Ratings as text, 2% of them blank. The last item is the outcome."""
    _y, x = problem(respondents, items)
    ratings = ((x - x.mean(axis=0)) / x.std(axis=0) + 2.2).round().clip(0, 4).astype(int)
    texts = ANSWERS[ratings].astype(object)
    texts[np.random.default_rng(0).random(texts.shape) < 0.02] = None
    return [[*(f"Item {j}" for j in range(1, items)), "Overall"], *texts.tolist()]


def _run(*command):
    subprocess.run(command, check=True, capture_output=True)


def _python(code):
    return lambda: _run(sys.executable, "-c", code)


def _save(path, cells):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(cells):
            sheet.write_row(number, 0, row)
    return path


def _coefficients(path, sheet, heading):
    """The 60 numbers below and beside the first cell that holds `heading`."""
    rows = pd.read_excel(path, sheet, header=None, engine="calamine").fillna("").to_numpy()
    row, column = np.argwhere(rows == heading)[0]
    return rows[row + 1 : row + 61, column + 1].astype(float)


def commands():
    """Whole processes"""
    table = Comparison()
    with tempfile.TemporaryDirectory() as folder:
        y, x = problem(20_000, 60)
        data, out = (
            _save(Path(folder, "data.xlsx"), as_cells(np.hstack([y, x]))),
            Path(folder, "out.xlsx"),
        )
        ncomp = str(xlpls.pls(y, x).scores().shape[1])

        def ours():
            _run(XLPLS, "pls", data, "--y", "x1", "-o", out, "--force")
            return _coefficients(out, "Variables", "Intercept")

        def peer():
            _run(sys.executable, Path(__file__).with_name("pandas_report.py"), data, out, ncomp)
            return _coefficients(out, "coef", "")

        table.race("`xlpls pls`, 20,000×60 .xlsx", ours, {"pandas and scikit-learn": peer})

        survey = _save(Path(folder, "survey.xlsx"), survey_cells(20_000, 61))
        table.race(
            "`xlpls survey`, 20,000×60 text items",
            lambda: _run(XLPLS, "survey", survey, "--outcome", "Overall", "-o", out, "--force"),
            {
                "`read_excel` alone (openpyxl)": _python(
                    f"import pandas; pandas.read_excel({str(survey)!r})"
                )
            },
        )
    importing = {"importing `sklearn.decomposition`": _python("import sklearn.decomposition")}
    table.race("`xlpls --help`", lambda: _run(XLPLS, "--help"), importing)
    first = "import xlpls; xlpls.call('PCA_SCORES', [[1, 5], [3, 2], [2, 4], [7, 1]])"
    table.race("The first formula", _python(first), importing)


def large_survey():
    """A large survey"""
    header("Work", "Time", "The process's peak memory")
    with tempfile.TemporaryDirectory() as folder:
        survey = Path(folder, "survey.csv")
        with survey.open("w", newline="") as file:
            csv.writer(file).writerows(survey_cells(200_000, 61))
        command = [XLPLS, "survey", survey, "--outcome", "Overall", "-o", Path(folder, "out.xlsx")]
        measured = [sys.executable, "-c", WITH_PEAK, *command, "--force"]
        seconds, kibibytes = timed(partial(subprocess.check_output, measured))
    peak = f"{int(kibibytes) * 1024 / 1e9:.1f} GB"
    line("`xlpls survey`, 200,000×60 text items, .csv", duration(seconds), peak)
