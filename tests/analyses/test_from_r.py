"""Formulas give R's numbers. from_r/README.md says how to add a case."""

import ast
from pathlib import Path

import numpy as np
import pytest

import xlpls
from tests.support import SAMPLES, sample

FOLDER = Path(__file__).parent / "from_r"


def cases():
    for file in sorted(FOLDER.glob("*.txt")):
        lines = file.read_text(encoding="utf-8").splitlines()
        text = "\n".join(line for line in lines if not line.startswith("#"))
        for number, case in enumerate(text.strip().split("\n\n"), 1):
            call, *rows = case.splitlines()
            yield pytest.param(call, rows, id=f"{file.stem}-{number}-{call.partition('(')[0]}")


def argument(node):
    """A constant, or `file[rows, columns]` as a range with its header."""
    if not isinstance(node, ast.Subscript):
        return ast.literal_eval(node)
    name = node.value.id
    rows, columns = (
        slice(*(ast.literal_eval(end) if end else None for end in (span.lower, span.upper)))
        for span in node.slice.elts
    )
    header, *body = sample(name, columns, FOLDER if (FOLDER / f"{name}.csv").exists() else SAMPLES)
    return [header, *body[rows]]


@pytest.mark.parametrize(("call", "rows"), list(cases()))
def test_a_formula_agrees_with_r(call, rows):
    call, _, tolerance = call.partition(" within ")
    parsed = ast.parse(call, mode="eval").body
    table = xlpls.call(parsed.func.id, *map(argument, parsed.args))

    numbers, values = zip(*(row.split(":") for row in rows), strict=True)
    expected = np.array([row.split() for row in values], dtype=float)
    found = np.array([table[int(n)][1 : 1 + expected.shape[1]] for n in numbers], dtype=float)
    # A value near 0 is judged by its column's typical size, and an exact 0 allows for rounding.
    typical = np.nanmedian(np.abs(expected), axis=0)
    tolerance = float(tolerance or 1e-7)
    for column, size in enumerate(typical):
        np.testing.assert_allclose(
            found[:, column],
            expected[:, column],
            rtol=tolerance,
            atol=tolerance * size + 1e-10,
            err_msg=f"{call}, column {column + 1}",
        )
