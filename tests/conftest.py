import compileall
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


def pytest_configure(config):
    """Many tests start a Python, which under PYTHONDONTWRITEBYTECODE would compile xlpls anew."""
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(Path(__file__).parents[1] / "xlpls", quiet=1)
