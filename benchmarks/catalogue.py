"""Formulas through `xlpls.call` under their default settings, with nothing cached."""

from functools import cache
from itertools import count

import numpy as np

import xlpls
from benchmarks.commands import survey_cells
from benchmarks.measuring import as_cells, duration, header, line, problem, timed
from xlpls.analyses.index import CATALOGUE

SHAPES = [(500, 200), (200, 2000), (5000, 50)]
SHOWN = 15
NEW_ROWS = 20
# The formula, its options, and the rows, columns and responses or classes.
HEAVY = [
    ("PLS_COEF", "", 200, 1600, 1),
    ("PLS_COEF", "", 200, 16_000, 1),
    ("PLS_COEF", "missing=impute", 500, 50, 1),
    ("PLS_COEF", "missing=impute", 500, 200, 1),
    ("PLS_COEF", "missing=impute", 200, 2000, 1),
    ("PLS_COEF", "pretreat=msc", 200, 2000, 1),
    ("PLS_COEF", "", 500, 200, 100),
    ("PLS_CONFUSION", "", 500, 200, 50),
    ("REGRESSION_COMPARE", "", 500, 200, 1),
    ("SURVEY_COMPARE", "", 500, 200, 1),
    ("REGRESSION_SIMULATE", "", 500, 200, 1),
    ("PLS_SELECT_PCR", "", 500, 200, 1),
    ("PLS_PERMUTATION", "", 200, 2000, 1),
    ("PLS_PERMUTATION", "cv=loo; runs=19", 8000, 60, 1),
]
_edits = count()


def heavy_jobs():
    """Heavy jobs, from cells to cells"""
    header("Formula", "Data", "Time")
    for name, options, rows, columns, responses in HEAVY:
        shape = f"{rows:,}×{columns:,}"
        if responses > 1:
            shape += f", {responses} " + ("classes" if _takes_classes(name) else "responses")
        seconds = _time(name, options, rows, columns, responses, budget=0.5)
        line(f"`{name}` {options}".strip(), shape, _shown(seconds))


def every_formula():
    """Every formula, from cells to cells"""
    times = {}
    for name in CATALOGUE:
        responses = 3 if _takes_classes(name) or name.startswith("CODA") else 1
        _time(name, "", 40, 12, responses)  # for the modules that load on first use
        times[name] = [_time(name, "", *shape, responses) for shape in SHAPES]
    header("Formula", *(f"{rows:,}×{columns:,}" for rows, columns in SHAPES))
    line(f"The median of all {len(times)}", *map(duration, np.nanmedian([*times.values()], axis=0)))
    for name in sorted(times, key=lambda name: -np.nan_to_num(times[name]).max())[:SHOWN]:
        line(f"`{name}`", *map(_shown, times[name]))
    if untimed := [name for name in times if np.isnan(times[name]).all()]:
        print(f"\nNot timed, as this data doesn't suit them: `{'`, `'.join(untimed)}`.")


def _time(name, options, rows, columns, responses, budget=0.0):
    """NaN where the formula refuses such data, as least squares does wide data."""
    kind = _kind_of_data(name, options)
    given = _ranges(kind, rows, columns, responses)
    arguments = [given.get(argument.name) for argument in CATALOGUE[name].arguments[:-1]]
    if name == "PCA_SUPPLEMENTARY":
        options = "supplementary=x1"

    def work():
        # A last row of other blanks makes each range a new one, and a new seed each random step.
        edit = next(_edits)
        blanks = format(edit, "b").translate(str.maketrans("01", " \t"))
        edited = [a and [*a, [blanks] + [None] * (len(a[0]) - 1)] for a in arguments]
        return xlpls.call(name, *edited, f"{given.get('options', '')}; {options}; seed={edit}")

    try:
        return timed(work, budget)[0]
    except xlpls.InputError:
        return np.nan


def _shown(seconds):
    return "refused" if np.isnan(seconds) else duration(seconds)


def _takes_classes(name):
    return "classes" in CATALOGUE[name].declared.implies


def _kind_of_data(name, options):
    if name in ("SURVEY_FREQUENCIES", "SURVEY_NPS"):
        return "questions"
    if name.startswith("SURVEY"):
        return "ratings" if name in ("SURVEY_ALPHA", "SURVEY_DRIVERS") else "export"
    if name.startswith("CODA"):
        return "parts"
    if _takes_classes(name):
        return "classes"
    return "gaps" if "impute" in options else "numbers"


@cache
def _ranges(kind, rows, columns, responses):
    """By the name of their argument."""
    if kind in ("ratings", "export", "questions"):
        return _survey_ranges(kind, rows, columns)
    y, x = problem(rows, columns, responses, seed=5)
    if kind == "parts":
        y, x = np.exp(y / 10), np.exp(x / 100)
    if kind == "gaps":
        x[np.random.default_rng(0).random(x.shape) < 0.03] = np.nan
    y_cells, x_cells = as_cells(y, "y"), as_cells(x)
    if kind == "classes":
        places = y[:, 0].argsort().argsort() * responses // rows
        y_cells = [["Class"], *[[f"Kind {place}"] for place in places]]
    new_y, new_x = y_cells[: NEW_ROWS + 1], x_cells[: NEW_ROWS + 1]
    new = {"new_data": new_x, "new_x": new_x, "new_y": new_y}
    return {"data": x_cells, "known_y": y_cells, "known_x": x_cells} | new


def _survey_ranges(kind, rows, columns):
    cells = survey_cells(rows, columns + 1)
    if kind == "ratings":
        cells = [row[1:] for row in xlpls.call("SURVEY_CODE", cells)]
        y, x = [row[-1:] for row in cells], [row[:-1] for row in cells]
        return {"data": cells, "known_y": y, "known_x": x}
    others = {"Region": ["North", "East", "West"]}
    if kind == "questions":
        others |= {"Paid by": ["Card", "Cash"], "How likely are you to recommend us?": range(11)}
    for title, answers in others.items():
        column = [title, *np.resize(answers, rows).tolist()]
        cells = [[cell, *row] for cell, row in zip(column, cells, strict=True)]
    return {"data": cells, "options": "y=Overall; by=Region"}
