"""Clean tables of many kinds are read as plain numpy reads them, and seldom lead to a question."""

from itertools import product

import numpy as np
import pandas as pd
import pytest

from xlpls.reading.ambiguity import AmbiguityError
from xlpls.reading.arrays import as_input
from xlpls.reading.dataset import read_dataset
from xlpls.reading.frame import Range
from xlpls.reading.layout.ranges import read_frame, read_pair
from xlpls.reading.options import Options

DISTRIBUTIONS = [
    lambda rng, size: rng.normal(50, 10, size).round(1),
    lambda rng, size: rng.normal(0, 150, size).round(),
    lambda rng, size: rng.integers(0, 2, size),
    lambda rng, size: rng.choice([-1, 1], size),
    lambda rng, size: rng.integers(1, 6, size),
    lambda rng, size: rng.integers(-3, 4, size),
    lambda rng, size: rng.poisson(0.4, size),
    lambda rng, size: rng.lognormal(rng.normal(3, 1.5, size[1]), 1.2, size).round(),
    lambda rng, size: rng.pareto(1.5, size).round(2),
    lambda rng, size: rng.choice([5, 9, 19, 29, 49, 69, 79, 99, 199, 499, 999], size),
    lambda rng, size: (100 - rng.exponential(0.5, size)).round(1),
    lambda rng, size: rng.normal(size=size).cumsum(axis=0) + 500,
    lambda rng, size: rng.uniform(size=size).cumsum(axis=1),
]
ORDERS = [
    lambda x: x,
    lambda x: x[np.argsort(x[:, 0])],
    lambda x: x[np.argsort(-x.sum(axis=1))],
]
SIZES = [(5, 3), (8, 2), (12, 40), (20, 5), (60, 12), (6, 300)]
HEADERS = ["NO", "Kappa number", "Sales to date", "Na", "Year", "Index", "Weight", "Total", "Case"]
LABELS = ["SD", "Average", "Max", "Total", "Total Care", "N", "World", "Q1"]
OPTIONS = Options()


def tables(seed):
    rng = np.random.default_rng(seed)
    for draw, order, size in product(DISTRIBUTIONS, ORDERS, SIZES):
        yield rng, order(draw(rng, size).astype(float))


def headed(rng, x):
    names = [*rng.permutation(HEADERS).tolist(), *(f"{5 * j} min" for j in range(x.shape[1]))]
    return [names[: x.shape[1]], *x.tolist()]


def labelled(rng, x):
    names = [f"Shop {i}" for i in range(len(x))]
    names[rng.choice([0, len(x) // 2, -1])] = str(rng.choice(LABELS))
    return [[name, *row] for name, row in zip(["Shop", *names], headed(rng, x), strict=True)]


def alone(data):
    frame = read_frame(as_input(data, "data", OPTIONS), "data", OPTIONS)
    return read_dataset(frame, None, OPTIONS).x.values


def paired(rows):
    y, x = read_pair(Range([row[:1] for row in rows]), Range([row[1:] for row in rows]), OPTIONS)
    data = read_dataset(x, y, OPTIONS)
    return np.hstack([data.y.values, data.x.values])


FORMS = {
    "bare cells": lambda rng, x: alone(x.tolist()),
    "a header": lambda rng, x: alone(headed(rng, x)),
    "a header and labels": lambda rng, x: alone(labelled(rng, x)),
    "y beside x": lambda rng, x: paired(headed(rng, x)),
    "an array": lambda rng, x: alone(x),
    "a DataFrame": lambda rng, x: alone(pd.DataFrame(x, columns=headed(rng, x)[0])),
}


@pytest.mark.parametrize("read", FORMS.values(), ids=FORMS)
def test_no_number_changes_and_under_one_table_in_a_hundred_is_asked_about(read):
    questions = []
    for rng, x in (table for seed in range(3) for table in tables(seed)):
        try:
            np.testing.assert_array_equal(read(rng, x), x)
            questions.append(False)
        except AmbiguityError:
            questions.append(True)
    assert np.mean(questions) < 0.01
