"""What users wait for: a whole report from a CSV file, beside another checkout of xlpls."""

import compileall
import csv
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import geometric_mean

import numpy as np

from benchmarks.commands import survey_cells
from benchmarks.measuring import as_cells, duration, header, line, problem

HERE = Path(__file__).parents[1]
TURNS = 5
_COEFFICIENTS = """
import time, xlpls
import numpy as np
data = np.load({path!r})
y = [["y"], *data[:, :1].tolist()]
x = [[f"x{{j}}" for j in range(1, data.shape[1])], *data[:, 1:].tolist()]
xlpls.call("PCA_SCORES", [[1, 5], [3, 2], [2, 4], [7, 1]])
start = time.process_time()
xlpls.call("PLS_COEF", y, x)
print(time.process_time() - start)
"""


def spectra_cells(rows, points):
    """A concentration and smooth spectra of 12 peaks, with scatter and noise."""
    rng = np.random.default_rng(0)
    place, amounts = np.linspace(0, 1, points), rng.uniform(0, 1, (rows, 12))
    peaks = np.exp(-(((place - rng.uniform(0, 1, (12, 1))) / rng.uniform(0.02, 0.1, (12, 1))) ** 2))
    x = (1 + amounts @ peaks) * rng.uniform(0.9, 1.1, (rows, 1))
    x += rng.normal(0, 0.002, x.shape)
    y = 10 * amounts[:, :1] + rng.normal(0, 0.1, (rows, 1))
    return [["y", *range(1000, 1000 + points)], *np.hstack([y, x]).round(6).tolist()]


def write_jobs(folder):
    """Each job's name and command line."""

    def saved(name, cells):
        with (folder / name).open("w", newline="") as file:
            csv.writer(file).writerows(cells)
        return folder / name

    spectra = saved("spectra.csv", spectra_cells(1000, 235))
    wide = saved("wide.csv", spectra_cells(60, 16_000))
    square = saved("square.csv", as_cells(problem(1000, 1000)[1].round(5)))
    survey = saved("survey.csv", survey_cells(700, 25))
    return {
        "PCA of iris": ["pca", HERE / "xlpls" / "samples" / "iris.csv"],
        "PCA of 1,000 spectra of 235 points": ["pca", spectra, "--exclude", "y"],
        "PLS of the same": ["pls", spectra, "--y", "y"],
        "A survey of 700 people and 25 items": ["survey", survey, "--outcome", "Overall"],
        "PCA of 1,000×1,000": ["pca", square],
        "PCA of 60×16,000": ["pca", wide, "--exclude", "y"],
        "PLS of 60×16,000": ["pls", wide, "--y", "y"],
    }


def _report(checkout, arguments, out):
    start = time.perf_counter()
    command = [sys.executable, "-m", "xlpls", *arguments, "-o", out, "--force"]
    subprocess.run(command, cwd=checkout, check=True, capture_output=True)
    return time.perf_counter() - start


def _formula(checkout, path):
    code = _COEFFICIENTS.format(path=str(path))
    return float(subprocess.check_output([sys.executable, "-c", code], cwd=checkout))


def whole_reports():
    """Whole reports, beside the checkout that XLPLS_BASELINE names"""
    checkouts = [HERE, *filter(None, [os.environ.get("XLPLS_BASELINE")])]
    header("Work", *["This checkout", "The baseline", "Ratio"][: 2 * len(checkouts) - 1])
    ratios = []
    for checkout in checkouts:  # as pip leaves an installed package
        compileall.compile_dir(Path(checkout, "xlpls"), quiet=1)

    def race(name, measure, *given):
        # Taking turns keeps a busy moment of the machine from falling on one side alone.
        own, *other = np.min([[measure(c, *given) for c in checkouts] for _ in range(TURNS)], 0)
        ratios.extend(theirs / own for theirs in other)
        line(name, *map(duration, [own, *other]), *(f"{theirs / own:.1f}×" for theirs in other))

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, arguments in write_jobs(folder).items():
            race(name, _report, arguments, folder / "out.xlsx")
        np.save(folder / "wide.npy", np.hstack(problem(180, 14_000)))
        race("`PLS_COEF` on 180×14,000, processor time", _formula, folder / "wide.npy")
    if ratios:
        print(f"\nGeometric mean {geometric_mean(ratios):.1f}×, least {min(ratios):.1f}×.")
