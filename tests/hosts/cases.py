"""Data for the host tests, and a call of every formula in the catalogue."""

import csv
import re
from pathlib import Path

import numpy as np
import pytest

import xlpls
from xlpls.analyses.index import CATALOGUE, TEMPLATES

SCRIPTS = Path(__file__).parents[2] / "install_scripts"

with (Path(xlpls.__file__).parent / "samples" / "iris.csv").open(encoding="utf-8") as file:
    IRIS = [[float(c) if c[0].isdigit() else c for c in row] for row in csv.reader(file)]

# Two variables correlated by 0.8: the eigenvalues are 1.8 and 0.2.
PAIR = [["a", "b"], [1.0, 1.0], [2.0, 3.0], [3.0, 2.0], [4.0, 4.0]]


def _table(prefix, values):
    return [[f"{prefix}{j + 1}" for j in range(values.shape[1])], *values.tolist()]


_random = np.random.default_rng(1)
_x = _random.uniform(1, 5, (24, 5)).round(2)
_y = (_x[:, :3] + _x[:, 2:] + _random.uniform(0, 1, (24, 3))).round(2)
_liking = _random.uniform(1, 5, (40, 1))
_ratings = (_liking + _random.normal(0, 0.8, (40, 6))).round().clip(1, 5)

RANGES = {
    "x": _table("変数", _x),
    "y": _table("y", _y),
    "new": _table("変数", _x[:3] + 0.25),
    "classes": [["kind"], *(["high" if row[0] > 3 else "low"] for row in _x)],
    "items": _table("Q", _ratings[:, :5]),
    "outcome": [["Overall"], *_ratings[:, 5:].tolist()],
}
SURVEY = [
    [*items, *outcome, "Shop" if row == 0 else ("North", "South")[row % 2]]
    for row, (items, outcome) in enumerate(zip(RANGES["items"], RANGES["outcome"], strict=True))
]
_MORE = (
    [float(min(10, 2 * row[0] + i % 3 - 2)), ("Tea", "Coffee", "Water")[i % 3]]
    for i, row in enumerate(_ratings)
)
RANGES["survey"] = [
    [*row, *more]
    for row, more in zip(SURVEY, [["How likely to recommend?", "Drink"], *_MORE], strict=True)
]
RANGES["model"] = [
    ["Construct", "Items", "Predicted by"],
    ["Food", "Q1:Q2", ""],
    ["Service", "Q3:Q4", "Food"],
    ["Liking", "Q5, Overall", "Food, Service"],
]
SCALARS = {
    "ncomp": 2.0,
    "standardize": True,
    "options": "row=2; runs=20; window=3; best=high",
    "survey_options": "y=Overall; by=Shop; runs=20; best=high",
    "path_options": "by=Shop; runs=100; best=high",
}


def _key(formula, argument):
    keys = {"data": "x", "known_x": "x", "known_y": "y", "new_data": "new", "new_x": "new"}
    if re.search("^OPLS|CONFUSION|ACCURACY|CLASS|MARKERS|_ROC", formula.name):
        keys["known_y"] = "classes"
    elif formula.name in ("SURVEY_ALPHA", "SURVEY_DRIVERS"):
        keys = {"data": "items", "known_x": "items", "known_y": "outcome"}
    elif formula.name.startswith("SURVEY"):
        keys = {"data": "survey", "options": "survey_options"}
    elif formula.name.startswith("PATH"):
        keys = {"data": "survey", "model": "model", "options": "path_options"}
    return keys.get(argument.name, None if argument.is_range else argument.name)


def every_call():
    """Each formula's name, and for each argument a key of RANGES or SCALARS, or None."""
    for name, formula in CATALOGUE.items():
        yield name, [_key(formula, argument) for argument in formula.arguments]


def as_typed():
    """SCALARS as they are written in a formula or in VBA."""
    texts = {key: f'"{value}"' for key, value in SCALARS.items()}
    return texts | {None: "", "ncomp": "2", "standardize": "TRUE"}


def values(keys):
    return [(RANGES | SCALARS).get(key) for key in keys]


def expected(name, *arguments):
    """The rows that a host should show."""
    try:
        return xlpls.call(name, *arguments)
    except xlpls.InputError as error:
        return [["#VALUE!", str(error)]]


def matching(rows, text_limit=32767):
    """Equal to these rows, but for rounding and for the end of a text that is too long."""

    def cell(value):
        if isinstance(value, str):
            return value if len(value) <= text_limit else value[: text_limit - 1] + "…"
        return None if value is None else pytest.approx(value, rel=1e-9, abs=1e-11)

    return [list(map(cell, row)) for row in rows]


def template_label(name):
    return TEMPLATES[name].label
