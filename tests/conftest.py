import compileall
import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english_user(monkeypatch, tmp_path_factory):
    """No test sees the language that the person running it has installed."""
    configuration = tmp_path_factory.getbasetemp() / "no configuration"
    monkeypatch.setenv("XDG_CONFIG_HOME", str(configuration))
    monkeypatch.setenv("APPDATA", str(configuration))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since a test of a host spends some of its time waiting."""
    return (os.cpu_count() or 1) + 1


def pytest_configure(config):
    # The tests' matrices are small, and idle BLAS threads would slow the other workers.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A workbook is a great many objects, which the collector would scan over and over.
    gc.set_threshold(100_000, 20, 100)
    # Many tests start a Python, which under PYTHONDONTWRITEBYTECODE would compile xlpls anew.
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(Path(__file__).parents[1] / "xlpls", quiet=1)
