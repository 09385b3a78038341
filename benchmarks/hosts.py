"""Round trips through the real hosts that `.ci/hosts` installs."""

from itertools import count

from xlsxwriter.utility import xl_rowcol_to_cell

import xlpls
from benchmarks.measuring import as_cells, duration, header, line, problem, timed
from tests.hosts.accounts import CACHE
from tests.hosts.calc_driver import calc_session
from tests.hosts.com_driver import com_session

SHAPES = [(83, 13), (7300, 47)]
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
