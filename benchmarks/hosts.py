"""Round trips through the real hosts that `.ci/hosts` installs."""

from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from xlsxwriter.utility import xl_rowcol_to_cell

import xlpls
from benchmarks.measuring import as_cells, duration, header, line, problem, timed
from tests.hosts.accounts import CACHE
from tests.hosts.calc_driver import calc_session
from tests.hosts.com_driver import com_session
from tests.hosts.test_templates import formulas
from xlpls.workbooks.templates import write_template

SHAPES = [(83, 13), (7300, 47)]
TEMPLATE_SHAPES = [(60, 60), (200, 400), (1000, 499), (150, 2000), (1000, 2000)]
_edits = count()


def _edited(cells):
    cells[0][0] = f"edit {next(_edits)}"
    return cells


def _in_calc(calc, cells):
    last = xl_rowcol_to_cell(len(cells) - 1, len(cells[0]) - 1)
    with calc.new() as book:
        book.write("A1", cells)
        book.enter(f"BA1:BC{len(cells)}", f"=PCA_SCORES(A1:{last};2)")

        def edit_and_read():
            book.write("A1", [_edited(cells)[0][:1]])
            return book.read("BB2")[0][0]

        seconds, first_score = timed(edit_and_read)
    assert abs(first_score - xlpls.call("PCA_SCORES", cells, 2)[1][1]) < 1e-9
    return seconds


def _through_com(com, cells):
    seconds, table = timed(lambda: com.formula("PCA_SCORES", _edited(cells), 2))
    assert abs(table[1][1] - xlpls.call("PCA_SCORES", cells, 2)[1][1]) < 1e-9
    return seconds


def round_trips():
    """From an edit to new results"""
    if not CACHE.exists():
        print("Not measured: run .ci/hosts first.")
        return
    ranges = [as_cells(problem(*shape, seed=5)[1]) for shape in SHAPES]
    header("`PCA_SCORES` through", *(f"{rows:,}×{columns}" for rows, columns in SHAPES))
    direct = (timed(lambda c=cells: xlpls.call("PCA_SCORES", _edited(c), 2))[0] for cells in ranges)
    line("`xlpls.call`", *map(duration, direct))
    with calc_session() as calc:
        line("Calc", *(duration(_in_calc(calc, cells)) for cells in ranges))
    with com_session() as com:
        line("xlwings' DLL and COM, under Wine", *(duration(_through_com(com, c)) for c in ranges))
    print()
    _template_edits()


def _template_edits():
    tables = [as_cells(np.hstack(problem(*shape, seed=6))) for shape in TEMPLATE_SHAPES]
    header("The PLS template in", *(f"{rows:,}×{columns:,}" for rows, columns in TEMPLATE_SHAPES))
    with TemporaryDirectory() as folder:
        write_template("pls", path := Path(folder, "pls.xlsx"))
        with calc_session() as calc, calc.open(path) as book:
            line("Calc", *(duration(_template_in_calc(book, cells)) for cells in tables))
        calls = list(formulas(path))
    with com_session() as com:
        times = (_template_through_com(com, calls, cells) for cells in tables)
        line("xlwings' DLL and COM, under Wine", *map(duration, times))


def _changed(cells):
    cells[-1][1] += 0.01
    return cells[-1][1]


def _check_intercept(table, cells):
    intercept = xlpls.call("PLS_COEF", cells, cells, None, None, "y=x1")[1][1]
    assert abs(table[1][1] / intercept - 1) < 1e-7


def _template_in_calc(book, cells):
    for sheet, rows in (("Data!", cells), ("New data!", cells[:6])):
        book.clear(sheet)
        book.write(f"{sheet}A1", rows)
    book.call("press_f9")

    def edit():
        book.write(f"Data!B{len(cells)}", [[_changed(cells)]])
        book.call("press_f9")  # Calc would leave the sheets that are out of sight for later

    seconds = timed(edit, budget=4)[0]
    _check_intercept(book.read("tbl_pls_coef"), cells)
    return seconds


def _template_through_com(com, calls, cells):
    """The calls that the add-in's VBA makes."""
    inputs = {"in_data": cells, "in_new": [list(row) for row in cells[:6]]}
    places = {key: f"{key} {len(rows)}x{len(rows[0])}" for key, rows in inputs.items()}

    def edit():
        _changed(cells)
        stamps, tables = "", {}
        for key, rows in inputs.items():
            [[receipt]], _height, _width = com.send("XLPLS_STAMP", [places[key], ""], rows, "")
            stamps += receipt.split()[-1]
        for _area, name, arguments, options in calls:
            own_places = [places.get(argument, "") for argument in arguments]
            given = [None] * len(arguments)
            tables[name] = com.send(name, [*own_places, ""], *given, f"{stamps}y=x1;{options}")[0]
        return tables

    seconds, tables = timed(edit, budget=4)
    _check_intercept(tables["PLS_COEF"], cells)
    return seconds
