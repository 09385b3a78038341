"""A new process imports only the analysis that it needs, and must still find all of that one."""

import subprocess
import sys

import pytest

from tests.support import SAMPLES, named_tables, run

COMMANDS = [
    "pca --sample loyalty --extraction ml",
    "pls --sample metabolites --y Group",
    "pcr --sample spectra --y Protein",
    "coda --sample budgets --y Food:Leisure --x-blocks 4,1",
    "survey --sample survey --outcome Overall",
    "path --sample loyalty --model loyalty_model.csv",
]


@pytest.mark.parametrize("command", COMMANDS)
def test_a_new_process_writes_the_same_report(command, tmp_path, monkeypatch):
    monkeypatch.chdir(SAMPLES)
    alone, here = tmp_path / "alone.xlsx", tmp_path / "here.xlsx"
    subprocess.run([sys.executable, "-P", "-m", "xlpls", *command.split(), "-o", alone], check=True)
    assert run(*command.split(), "-o", here).exit_code == 0
    assert named_tables(alone).keys() == named_tables(here).keys()
