"""The number of components that a model can have does not depend on rounding."""

import os
import platform
import subprocess
import sys

import numpy as np
import pytest

from tests.support import ROOT, sample
from xlpls.core import simplex
from xlpls.core.block import Scaling
from xlpls.core.methods import METHODS
from xlpls.core.regression import Problem
from xlpls.core.validation.cross import cross_validate
from xlpls.core.validation.split import Split


def tables_of_known_rank():
    """Each order of the rows rounds differently."""
    budgets = np.array([row[1:] for row in sample("budgets")[1:]], dtype=float)
    rng = np.random.default_rng(0)
    for _ in range(100):
        rows = rng.permutation(budgets)
        yield simplex.by_block(simplex.clr, rows[:, 3:], (4, 1)), simplex.clr(rows[:, :3]), 4
        rank = int(rng.integers(1, 5))
        free = rng.integers(-3, 4, (40, rank)).astype(float)
        x = np.column_stack([free, free @ rng.integers(-1, 2, (rank, 3)), free[:, 0]])
        yield x, free @ rng.normal(size=(rank, 2)) + rng.normal(size=(40, 1)), rank


def check_ranks():
    for x, y, rank in tables_of_known_rank():
        for method in METHODS.values():
            problem = Problem(x, y, None, method, Scaling.NONE, Scaling.NONE)
            assert problem.fit(10).ncomp == rank, method.name
            folds = Split(problem, np.arange(len(x)) % 3)
            assert cross_validate(folds, rank + 1).rank == rank, method.name


@pytest.mark.parametrize("kernel", ["Haswell", "Sandybridge"])
def test_rank_is_the_same_under_any_blas_kernel(kernel):
    """OpenBLAS chooses its kernels as it loads, so each needs a process of its own."""
    is_x86 = platform.machine().lower() in ("x86_64", "amd64")
    done = subprocess.run(
        [sys.executable, "-c", "from tests.core.test_rank import check_ranks; check_ranks()"],
        cwd=ROOT,
        env=os.environ | ({"OPENBLAS_CORETYPE": kernel} if is_x86 else {}),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
