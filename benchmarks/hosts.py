"""Formulas and macros in the real hosts that `.ci/hosts` installs.

`python -m benchmarks.hosts CHECKOUT`, as root, times Calc's macros beside another checkout's.
"""

import sys
from collections import defaultdict
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from statistics import geometric_mean

from xlsxwriter.utility import xl_rowcol_to_cell

import xlpls
from benchmarks.measuring import as_cells, duration, header, line, problem, timed
from tests.hosts.accounts import CACHE, PACKAGE, LinuxAccount
from tests.hosts.calc_driver import Calc, calc_session
from tests.hosts.com_driver import com_session
from tests.support import sample

SHAPES = [(83, 13), (7300, 47)]
TURNS = 3
IN_THE_MENU = 0.7  # seconds from opening the menu to clicking a line, for someone quick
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


def _macro_jobs():
    """Each one's name, line of the menu, data and answers. The first is run twice."""
    iris, wide = ("PCA", sample("iris"), []), as_cells(problem(1000, 235, seed=5)[1])
    yield "PCA of iris, the first macro since Calc started", *iris
    yield "PCA of iris", *iris
    yield "PLS of the sample spectra", "PLS", sample("spectra"), [["Protein"]]
    yield "The sample survey", "Survey", sample("survey"), [[]]
    yield "PCA of 1,000×235", "PCA", wide, []


def _time_macros(account):
    calc = Calc(account)
    try:
        for name, label, cells, answers in _macro_jobs():
            with calc.new() as book:
                book.write("A1", cells)
                yield name, book.call("time_macro", label, answers, IN_THE_MENU)
    finally:
        calc.remote.close()


def macros(other):
    """The best of a few turns each, after one in which Python compiles its modules."""
    times = defaultdict(lambda: ([], []))
    with ExitStack() as stack:
        accounts = [LinuxAccount(package) for package in (PACKAGE, other / "xlpls")]
        for account in accounts:
            stack.callback(account.remove)
            account.install()
        for _turn in range(1 + TURNS):
            for side, account in enumerate(accounts):
                for name, seconds in _time_macros(account):
                    times[name][side].append(seconds)
    header("From the click to the Summary", "This checkout", "The other", "Ratio")
    ratios = []
    for name, sides in times.items():
        ours, theirs = (min(side[1:]) for side in sides)
        ratios.append(theirs / ours)
        line(name, duration(ours), duration(theirs), f"{ratios[-1]:.1f}×")
    print(f"\nGeometric mean {geometric_mean(ratios):.1f}×, least {min(ratios):.1f}×.")


if __name__ == "__main__":
    macros(Path(sys.argv[1]))
