"""Every way in leaves cores to the spreadsheet, and the process's own setting as it found it."""

from threading import Barrier

import numpy as np
import pytest
import scipy.linalg  # noqa: F401  # which has a BLAS of its own
from click.testing import CliRunner
from threadpoolctl import ThreadpoolController

import xlpls
from tests.support import SAMPLES, assert_close, cells, made_up
from xlpls.cli.commands import app
from xlpls.core import threads
from xlpls.core.block import Block
from xlpls.core.threads import in_parallel, leaving_cores_free
from xlpls.hosts.service import Service

BLAS = ThreadpoolController().select(user_api="blas")
IRIS = str(SAMPLES / "iris.csv")


def blas_threads():
    return max(library["num_threads"] for library in BLAS.info())


@pytest.fixture(autouse=True)
def four_threads():
    threads._blas.cache_clear()
    with BLAS.limit(limits=4):
        yield
        assert blas_threads() == 4


def in_either_host(y, x, _path):
    Service(255, "").formula("PLS_COEF", ["", "", ""], cells(y, "y"), cells(x))


def on_the_command_line(_y, _x, path):
    assert CliRunner().invoke(app, ["pca", IRIS, "-o", str(path)]).exit_code == 0


WAYS = {
    "host": in_either_host,
    "command": on_the_command_line,
    "call": lambda _y, x, _path: xlpls.call("PCA_SCORES", cells(x)),
    "model": lambda y, x, _path: xlpls.pls(y, x).rmsep(),
    "predictor": lambda y, x, path: xlpls.pls(y, x).predictor(path),
}


@pytest.mark.parametrize("way", WAYS.values(), ids=WAYS)
def test_a_fit_takes_half_of_the_threads(way, monkeypatch, tmp_path):
    seen, centre = set(), Block.of
    monkeypatch.setattr(Block, "of", lambda *a, **k: seen.add(blas_threads()) or centre(*a, **k))
    way(*made_up(77, 19, 4), tmp_path / "out.xlsx")
    assert seen == {2}


def test_limits_that_overlap_may_end_in_any_order():
    first, second = leaving_cores_free(), leaving_cores_free()
    first.__enter__()
    second.__enter__()
    first.__exit__(None, None, None)
    assert blas_threads() == 2
    second.__exit__(None, None, None)


def test_pieces_run_at_once_with_one_blas_thread_each():
    meeting = Barrier(2, timeout=60)

    def work(piece):
        meeting.wait()
        return piece, blas_threads()

    assert in_parallel(work, "abcd") == [("a", 1), ("b", 1), ("c", 1), ("d", 1)]


def test_an_error_in_a_piece_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        in_parallel(lambda number: 1 / number, [1, 0, 2])


@pytest.mark.parametrize(("rows", "columns", "cv"), [(70, 90, "loo"), (900, 8, 5), (300, 9, "loo")])
def test_pieces_change_no_result(monkeypatch, rows, columns, cv):
    y, x = made_up(3, rows, columns, 2)
    options = {"cv": cv, "weights": np.linspace(0.5, 2, rows)}
    whole = xlpls.pls(y, x, 4, **options).rmsep()
    monkeypatch.setattr("xlpls.core.arrays.CHUNK", 500)
    monkeypatch.setattr("xlpls.core.arrays.PRODUCT", 500)
    with BLAS.limit(limits=2):
        shared = xlpls.pls(y, x, 4, **options).rmsep()
    with BLAS.limit(limits=1):
        alone = xlpls.pls(y, x, 4, **options).rmsep()
    assert shared.equals(alone)
    assert_close(shared, whole, 1e-12)


@pytest.mark.parametrize("family", [xlpls.pls, xlpls.pcr])
def test_threads_change_no_search(monkeypatch, family):
    y, x = made_up(5, 30, 40)
    alone = family(y, x, cv=4).search()
    monkeypatch.setattr("xlpls.core.search.errors.LONG_STEP", 1)
    assert family(y, x, cv=4).search().equals(alone)
