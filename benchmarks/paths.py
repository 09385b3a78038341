"""Path models: the bootstrap beside PyPI's plspm, a large questionnaire, and false positives.

plspm needs pandas below 2.2, so it runs in an environment of its own, whose Python the variable
PLSPM_PYTHON names. `python -m benchmarks.paths` prints these tables alone. Times are CPU times.
"""

import csv
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import xlpls
from benchmarks.measuring import duration, header, line
from xlpls.core.block import Block
from xlpls.core.paths.bootstrap import infer, resample
from xlpls.core.paths.fitting import Design, fit_paths

# The shape of the European Customer Satisfaction Index: each construct's items and predictors.
ECSI = [(5, []), (5, [0]), (5, [1]), (4, [1, 2]), (4, [0, 1, 2, 3]), (4, [0, 4])]
PLSPM_RUNS = 100

_PLSPM = """
import json, multiprocessing, os, sys
import pandas as pd
from plspm import config
from plspm.mode import Mode
from plspm.plspm import Plspm
from plspm.scheme import Scheme

cells, model, runs = json.load(sys.stdin)
data, structure = pd.DataFrame(cells[1:], columns=cells[0]), config.Structure()
data = (data - data.mean()) / data.std()
arrows = [(source, row[0]) for row in model for source in row[2].split(",") if source]
for source, target in arrows:
    structure.add_path([source], [target])
settings = config.Config(structure.path(), scaled=True)
for name, *_ in model:
    settings.add_lv_with_columns_named(name, Mode.A, data, name + "_")
start = sum(os.times()[:4])
fit = Plspm(data, settings, Scheme.PATH, bootstrap=True, bootstrap_iterations=runs, processes=1)
for child in multiprocessing.active_children():
    child.join()
paths = fit.path_coefficients()
print(json.dumps([sum(os.times()[:4]) - start, [paths.loc[b, a] for a, b in arrows]]))
"""

_WHOLE_PROCESS = """
import resource, sys, time, xlpls
xlpls.path(*sys.argv[1:]).coef()
print(time.process_time(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
"""


def questionnaire(rows, shape, as_ratings=True, seed=0):
    """The cells of the answers and of the model."""
    rng, constructs, names, columns, model = np.random.default_rng(seed), [], [], [], []
    for k, (size, predictors) in enumerate(shape):
        own = sum((constructs[j] for j in predictors), rng.standard_normal(rows))
        constructs.append(own / own.std())
        names += [f"c{k}_{i + 1}" for i in range(size)]
        columns += [4 + constructs[k] + 0.8 * rng.standard_normal(rows) for _ in range(size)]
        model.append([f"c{k}", f"c{k}_1:c{k}_{size}", ",".join(f"c{j}" for j in predictors)])
    values = np.column_stack(columns)
    return [names, *(values.round().clip(1, 7) if as_ratings else values.round(4)).tolist()], model


def chain(count):
    """Constructs of five items, each predicted by the two before it."""
    return [(5, list(range(max(k - 2, 0), k))) for k in range(count)]


def _timed(cells, model):
    """PATH_COEF from the cells. A new seed each time keeps the cache out of it."""
    times = []
    for seed in range(3):
        start = time.process_time()
        table = xlpls.call("PATH_COEF", cells, model, None, f"seed={seed}")
        times.append(time.process_time() - start)
    return min(times), [row[1] for row in table[1:]]


def bootstrap():
    """Path models, with 5,000 resamples"""
    header("Respondents × items", "Tool", "Resamples", "Time", "Each resample")
    cells, model = questionnaire(250, ECSI)
    seconds, ours = _timed(cells, model)
    line("250×27", "xlpls", "5,000", duration(seconds), duration(seconds / 5000))
    if python := os.environ.get("PLSPM_PYTHON"):
        job = json.dumps([cells, model, PLSPM_RUNS])
        printed = subprocess.check_output(
            [python, "-W", "ignore", "-c", _PLSPM], input=job, text=True
        )
        slow, theirs = json.loads(printed)
        np.testing.assert_allclose(ours, theirs, atol=1e-4)
        each = slow / (PLSPM_RUNS + 1)
        ratio = f"{duration(each)}, {each / (seconds / 5000):,.0f} times as long"
        line("250×27", "plspm", PLSPM_RUNS, duration(slow), ratio)
    seconds, _ours = _timed(*questionnaire(5000, chain(10)))
    line("5,000×50", "xlpls", "5,000", duration(seconds), duration(seconds / 5000))


def large():
    """A path model of 50,000 respondents and 100 items, from a CSV file in a new process"""
    header("Data", "Time", "Peak memory")
    for kind, as_ratings in (("Ratings from 1 to 7", True), ("Measurements", False)):
        with TemporaryDirectory() as folder:
            files = [Path(folder, "data.csv"), Path(folder, "model.csv")]
            for file, cells in zip(
                files, questionnaire(50_000, chain(20), as_ratings), strict=True
            ):
                with file.open("w", newline="") as opened:
                    csv.writer(opened).writerows(cells)
            printed = subprocess.check_output([sys.executable, "-c", _WHOLE_PROCESS, *files])
        seconds, megabytes = map(float, printed.split())
        line(kind, duration(seconds), f"{megabytes:.0f} MB")


def false_positives(samples=1000, rows=200):
    """How often a true path of 0 is called significant, in 1,000 samples of 200 people"""
    header("The path from A to C", "Called significant at 5%")
    # A weight for each of four independent sources, in each construct; and the arrows.
    cases = {
        "A has no other link": ([[1, 0, 0, 0], [0, 1, 0, 0], [0, 0.5, 0.87, 0]], [(1, 2)]),
        "A predicts something else": (
            [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0.5, 0.87, 0], [0.5, 0, 0, 0.87]],
            [(1, 2), (0, 3)],
        ),
        "B mediates fully between them": (
            [[1, 0, 0, 0], [0.5, 0.87, 0, 0], [0.25, 0.43, 0.87, 0]],
            [(0, 1), (1, 2)],
        ),
    }
    rng = np.random.default_rng(0)
    for name, (mixes, arrows) in cases.items():
        count = len(mixes)
        design = Design(
            np.full(count, 4), np.array([(0, 2), *arrows]), np.zeros(count, bool), False
        )
        called = 0
        for seed in range(samples):
            opinions = np.repeat(rng.standard_normal((rows, 4)) @ np.transpose(mixes), 4, axis=1)
            answers = 4 + 1.3 * (0.8 * opinions + 0.6 * rng.standard_normal(opinions.shape))
            x = Block.of(answers.round().clip(1, 7))
            draws = resample(x, fit_paths(x.correlations, design), 500, seed)
            called += infer(draws.coefficients).p[0] < 0.05
        line(name, f"{called / samples:.1%}")


if __name__ == "__main__":
    for part in (bootstrap, large, false_positives):
        print(f"\n## {part.__doc__}\n")
        part()
