"""The PLS template: one edit in the hosts that `.ci/hosts` installs, and filling it from a file.

`python -m benchmarks.templates FOLDER`, run as root, times the xlpls in that checkout as well.
"""

import os
import subprocess
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import xlpls
from benchmarks.measuring import as_cells, duration, header, line, problem, timed
from tests.hosts.accounts import CACHE, PACKAGE
from tests.hosts.calc_driver import calc_session
from tests.hosts.com_driver import com_session
from tests.hosts.test_templates import formulas

IN_CALC = [(60, 60), (200, 400), (1000, 499), (150, 2000), (1000, 2000)]
UNDER_WINE = [(60, 60), (200, 400)]
FROM_A_FILE = (20_000, 50)
TEMPLATE = "workbook_templates/pls.xlsx"


def templates(other=None):
    """The PLS template"""
    if not CACHE.exists():
        print("Not measured: run .ci/hosts first.")
        return
    checkouts = [PACKAGE.parent, *([other] if other else [])]
    header("Work", "xlpls", *([other.name, "Ratio"] if other else []))
    for where, editor, shapes in (
        ("in Calc", _in_calc, IN_CALC),
        ("through xlwings' DLL and COM, under Wine", _through_com, UNDER_WINE),
    ):
        with ExitStack() as stack:
            editors = [editor(stack, checkout) for checkout in checkouts]
            for shape in shapes:
                cells = as_cells(np.hstack(problem(*shape, seed=6)))
                _show(f"One edit {where}", shape, [edit(cells) for edit in editors])
    _show("`xlpls template pls --data`", FROM_A_FILE, list(map(_filling, checkouts)))


def _show(work, shape, times):
    ratio = [f"{times[1] / times[0]:.1f}×" if times[1] else ""] if len(times) > 1 else []
    shown = (duration(seconds) if seconds else "past its room" for seconds in times)
    line(f"{work}, {shape[0]:,}×{shape[1]:,}", *shown, *ratio)


def _changed(cells):
    cells[-1][1] += 0.01
    return cells[-1][1]


def _check_intercept(coefficients, scores, cells):
    """For a model of the size that the workbook chose, which is the width of its scores."""
    size = sum(isinstance(cell, float) for cell in scores[1][1:])
    intercept = xlpls.call("PLS_COEF", cells, cells, size, None, "y=x1")[1][1]
    assert abs(coefficients[1][1] / intercept - 1) < 1e-7


def _in_calc(stack, checkout):
    calc = stack.enter_context(calc_session(package=checkout / "xlpls"))
    return partial(_calc_edit, stack.enter_context(calc.open(checkout / TEMPLATE)))


def _calc_edit(book, cells):
    for sheet, rows in (("Data!", cells), ("New data!", cells[:6])):
        book.clear(sheet)
        book.write(f"{sheet}A1", rows)
    book.call("press_f9")
    if book.read("set_problem") != [[""]]:
        return None

    def edit():
        book.write(f"Data!B{len(cells)}", [[_changed(cells)]])
        book.call("press_f9")  # Calc would leave the sheets that are out of sight for later

    seconds = timed(edit, budget=4)[0]
    _check_intercept(book.read("tbl_pls_coef"), book.read("tbl_pls_scores"), cells)
    return seconds


def _through_com(stack, checkout):
    com = stack.enter_context(com_session(package=checkout / "xlpls"))
    has_stamps = (checkout / "xlpls/hosts/stamps.py").exists()
    calls = list(formulas(checkout / TEMPLATE))
    return partial(_com_edit, partial(_with_stamps if has_stamps else _with_cells, com, calls))


def _com_edit(recalculate, cells):
    inputs = {"in_data": cells, "in_new": [list(row) for row in cells[:6]]}

    def edit():
        _changed(cells)
        return recalculate(inputs)

    seconds, tables = timed(edit, budget=4)
    _check_intercept(tables["PLS_COEF"], tables["PLS_SCORES"], cells)
    return seconds


def _with_stamps(com, calls, inputs):
    """The calls that the add-in's VBA makes."""
    places = {key: f"{key} {len(rows)}x{len(rows[0])}" for key, rows in inputs.items()}
    stamps, tables = "", {}
    for key, rows in inputs.items():
        [[receipt]], _height, _width = com.send("XLPLS_STAMP", [places[key], ""], rows, "")
        stamps += receipt.split()[-1]
    for _area, name, arguments, options in calls:
        own_places = [places.get(argument, "") for argument in arguments]
        given = [None] * len(arguments)
        tables[name] = com.send(name, [*own_places, ""], *given, f"{stamps}y=x1;{options}")[0]
    return tables


def _with_cells(com, calls, inputs):
    return {
        name: com.send(name, *map(inputs.get, arguments), f"y=x1;{options}")
        for _area, name, arguments, options in calls
    }


def _filling(checkout):
    with TemporaryDirectory() as folder:
        names, *rows = as_cells(np.hstack(problem(*FROM_A_FILE, seed=6)))
        np.savetxt(Path(folder, "data.csv"), rows, "%.6g", ",", header=",".join(names), comments="")
        command = [
            sys.executable,
            *["-m", "xlpls", "template", "pls", "--data", "data.csv", "--y", "x1", "--force"],
        ]
        where = {"cwd": folder, "env": os.environ | {"PYTHONPATH": str(checkout)}}
        return timed(partial(subprocess.run, command, check=True, capture_output=True, **where))[0]


if __name__ == "__main__":
    templates(*(Path(folder).resolve() for folder in sys.argv[1:]))
