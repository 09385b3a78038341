"""The sample questionnaire and its model, to be varied."""

import numpy as np

import xlpls
from tests.support import sample

DATA, MODEL = sample("loyalty"), sample("loyalty_model")
ITEMS = np.array([row[2:] for row in DATA[1:]])
SCALES = [[*row[:2], None, *row[3:]] for row in MODEL[1:]]  # with no header and no arrows
QUICK = "runs=200"


def model(**changes):
    """With some cells of each named construct changed: `model(Value={1: "value1, value2"})`."""
    return [[changes.get(row[0], {}).get(j, cell) for j, cell in enumerate(row)] for row in MODEL]


def with_column(name, values, data=DATA):
    return [[*data[0], name], *([*row, value] for row, value in zip(data[1:], values, strict=True))]


def changed(name, change, data=DATA):
    """With a column's cells replaced by `change(row number, cell)`."""
    j = data[0].index(name)
    return [data[0], *([*r[:j], change(i, r[j]), *r[j + 1 :]] for i, r in enumerate(data[1:]))]


def call(name, data=DATA, table=MODEL, options="", codebook=None):
    return xlpls.call(f"PATH_{name}", data, table, codebook, f"{QUICK}; {options}")


def values(name, *arguments, width=None, **keywords):
    rows = call(name, *arguments, **keywords)[1:]
    return np.array([row[1 : width and width + 1] for row in rows], dtype=float)


def findings(*arguments, **keywords):
    return [text for _topic, text in call("FINDINGS", *arguments, **keywords)[1:]]


def cautions(*arguments, **keywords):
    found = call("FINDINGS", *arguments, **keywords)
    return " ".join(text for topic, text in found if topic == "Caution")
