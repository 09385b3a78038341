"""How memory and time grow with the data."""

import tracemalloc
from functools import partial

import xlpls
from benchmarks.measuring import duration, header, line, problem, timed

WORK = {
    "PCA": lambda y, x: xlpls.pca(x, 10).scores(),
    "PLS": lambda y, x: xlpls.pls(y, x, 10).coef(),
    "PLS, 10 folds": lambda y, x: xlpls.pls(y, x, 10, cv=10).rmsep(),
    "PLS, leave-one-out": lambda y, x: xlpls.pls(y, x, 10, cv="loo").rmsep(),
    "PCR, 10 folds": lambda y, x: xlpls.pcr(y, x, 10, cv=10).rmsep(),
    "PCR, leave-one-out": lambda y, x: xlpls.pcr(y, x, 10, cv="loo").rmsep(),
}


def memory():
    """Peak memory allocated, the data included"""
    header("Work", "Data", "Peak")
    for rows, columns, responses in [(100_000, 100, 5), (300, 5000, 5)]:
        y, x = problem(rows, columns, responses)
        data = (x.nbytes + y.nbytes) / 1e6
        for name, work in WORK.items():
            tracemalloc.start()
            work(y, x)
            peak = data + tracemalloc.get_traced_memory()[1] / 1e6
            tracemalloc.stop()
            line(f"{name}, {rows:,}×{columns:,}", f"{data:.0f} MB", f"{peak:.0f} MB")


def growth():
    """Ten times the rows, with 80 columns"""
    header("Work", "10,000 rows", "100,000 rows", "Factor")
    sizes = [problem(rows, 80) for rows in (10_000, 100_000)]
    for name, work in WORK.items():
        small, large = (timed(partial(work, *data))[0] for data in sizes)
        line(name, duration(small), duration(large), f"{large / small:.1f}")
