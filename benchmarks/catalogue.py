"""Every formula through `xlpls.call`, with nothing cached, on shapes that nothing was tuned to."""

from itertools import count

import numpy as np

import xlpls
from benchmarks.commands import survey_cells
from benchmarks.measuring import as_cells, duration, header, line, problem, timed
from xlpls.analyses.index import CATALOGUE

SHAPES = [(83, 13), (7300, 47)]
SHOWN = 15
# Options that bring in other work than the defaults do.
VARIANTS = [
    ("PCA_SCORES", "missing=impute"),
    ("PLS_RMSEP", "missing=impute"),
    ("PLS_RMSEP", "pretreat=msc"),
]
_edits = count()


def _survey_ranges(name, rows, columns):
    cells = survey_cells(rows, columns + 1)
    if name in ("SURVEY_ALPHA", "SURVEY_DRIVERS"):
        cells = [row[1:] for row in xlpls.call("SURVEY_CODE", cells)]
        y, x = [row[-1:] for row in cells], [row[:-1] for row in cells]
        return {"data": cells, "known_y": y, "known_x": x, "options": ""}
    regions = ["Region", *np.resize(["North", "East", "West"], rows).tolist()]
    cells = [[region, *row] for region, row in zip(regions, cells, strict=True)]
    return {"data": cells, "options": "y=Overall; by=Region"}


def _ranges(name, options, rows, columns):
    if name.startswith("SURVEY"):
        return _survey_ranges(name, rows, columns)
    y, x = problem(rows, columns, 3, seed=5)
    if name.startswith("CODA"):
        y, x = np.exp(y / 10), np.exp(x / 100)
    if "impute" in options:
        x[np.random.default_rng(0).random(x.shape) < 0.03] = np.nan
    y_cells, x_cells = as_cells(y, "y"), as_cells(x)
    if name == "PLS_CONFUSION":
        y_cells = [["class"], *[["high" if value > 5 else "low"] for value in y[:, 0]]]
    new = {"new_data": x_cells[:21], "new_x": x_cells[:21]}
    return {"data": x_cells, "known_y": y_cells, "known_x": x_cells, "options": options} | new


def _time(name, options, shape):
    given = _ranges(name, options, *shape)
    arguments = [given.get(argument.name) for argument in CATALOGUE[name].arguments[:-1]]

    def work():
        # A last row of other blanks makes each range a new one, and a new seed each random step.
        edit = next(_edits)
        blanks = format(edit, "b").translate(str.maketrans("01", " \t"))
        edited = [a and [*a, [blanks] + [None] * (len(a[0]) - 1)] for a in arguments]
        return xlpls.call(name, *edited, f"{given['options']}; seed={edit}")

    return timed(work, budget=0.1)[0]


def every_formula():
    """Every formula, from cells to cells"""
    times = {
        f"`{name}` {options}".strip(): [_time(name, options, shape) for shape in SHAPES]
        for name, options in [*((name, "") for name in CATALOGUE), *VARIANTS]
    }
    header("Formula", *(f"{rows:,}×{columns}" for rows, columns in SHAPES))
    line(f"The median of all {len(times)}", *map(duration, np.median(list(times.values()), axis=0)))
    for name in sorted(times, key=lambda name: -times[name][1])[:SHOWN]:
        line(name, *map(duration, times[name]))
