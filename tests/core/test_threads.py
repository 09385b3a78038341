"""A formula leaves cores to the spreadsheet, and the process's own setting as it found it."""

import subprocess
import sys

PROGRAM = """
import numpy, threadpoolctl, xlpls
from xlpls.core.block import Block

def threads():
    return threadpoolctl.ThreadpoolController().select(user_api="blas").info()[0]["num_threads"]

threadpoolctl.threadpool_limits(4)
centre = Block.of
Block.of = lambda *args: print(threads()) or centre(*args)
xlpls.call("PCA_SCORES", [[1, 5], [3, 2], [2, 4], [7, 1]])
print(threads())
"""


def test_a_formula_takes_half_of_the_threads():
    done = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert done.stdout.split() == ["2", "4"], done.stderr
