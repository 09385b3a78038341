"""Data and small helpers that many tests share."""

import csv
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from click.testing import CliRunner

import xlpls
from xlpls.cli.commands import app

ROOT = Path(__file__).parents[1]
SAMPLES = ROOT / "xlpls" / "samples"


def sample(name, columns=slice(None), folder=SAMPLES):
    """A sample file as the range that a sheet would hand over."""
    with (folder / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return [[_cell(text) for text in row[columns]] for row in csv.reader(file)]


def _cell(text):
    try:
        return float(text)
    except ValueError:
        return text or None


def cells(values, letter="x"):
    values = np.asarray(values, dtype=float).reshape(len(values), -1)
    body = [[None if np.isnan(value) else value for value in row] for row in values.tolist()]
    return [[f"{letter}{j + 1}" for j in range(values.shape[1])], *body]


def numbers(name, *args):
    """A formula's table without its header and labels."""
    return np.array([row[1:] for row in xlpls.call(name, *args)[1:]], dtype=float)


def labels(name, *args):
    return [row[0] for row in xlpls.call(name, *args)[1:]]


def made_up(seed, rows, columns, responses=1, noise=0.5):
    """y and x from three shared factors."""
    rng = np.random.default_rng(seed)
    factors = rng.normal(size=(rows, 3))
    x = factors @ rng.normal(size=(3, columns)) + noise * rng.normal(size=(rows, columns))
    y = factors @ rng.normal(size=(3, responses)) + noise * rng.normal(size=(rows, responses))
    return y + 10, x * rng.uniform(0.5, 5, columns) + rng.uniform(-9, 9, columns)


def assert_close(found, expected, tolerance=1e-9):
    """Equal to within `tolerance` of the largest expected value, signs included."""
    found, expected = np.asarray(found, dtype=float), np.asarray(expected, dtype=float)
    assert found.shape == expected.shape
    np.testing.assert_allclose(found, expected, 0, tolerance * np.nanmax(np.abs(expected)))


def assert_same_cells(found, expected):
    """The same texts, blanks and numbers. Rows of padding at the end don't count."""
    found, expected = (_filled(table) for table in (found, expected))
    assert found.keys() == expected.keys()
    for place, cell in expected.items():
        same = cell if isinstance(cell, str) else pytest.approx(cell, rel=1e-8, abs=1e-9)
        assert found[place] == same, place


def _filled(table):
    places = ((i, j, cell) for i, row in enumerate(table) for j, cell in enumerate(row))
    return {(i, j): cell for i, j, cell in places if cell not in (None, "", " ")}


def run(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments])


def named_tables(path):
    """A workbook's tbl_ ranges, read by an independent reader."""
    book, tables = openpyxl.load_workbook(path, data_only=True), {}
    for name, defined in book.defined_names.items():
        if name.startswith("tbl_"):
            sheet, address = next(defined.destinations)
            left, top, right, bottom = openpyxl.utils.range_boundaries(address)
            # Asking the sheet would create each of a template's million blank cells.
            filled = book[sheet]._cells
            tables[name] = [
                [filled[i, j].value if (i, j) in filled else None for j in range(left, right + 1)]
                for i in range(top, bottom + 1)
            ]
    return tables
