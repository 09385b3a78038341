"""The changes that docs/architecture.md describes do what it says, on a copy of the source."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT, named_tables


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    folder = tmp_path_factory.mktemp("extended")
    shutil.copytree(ROOT / "xlpls", folder / "xlpls")
    (folder / "xlpls/analyses/describe").mkdir()
    (folder / "xlpls/analyses/describe/__init__.py").touch()
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    for path, code in re.findall(r"```py\n# At the end of (\S+)\n([^`]*)```", page):
        with (folder / path).open("a", encoding="utf-8") as file:
            file.write(f"\n{code}")
    return folder


def python(folder, *arguments):
    done = subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_formula_and_a_treatment_reach_python(extended):
    data = "[['a', 'b'], [1, 16], [4, 4], [16, 1]]"
    code = f"import xlpls; print(*xlpls.pca({data}, pretreat='root').means()['Mean'] * 3)"
    assert list(map(float, python(extended, "-c", code).split())) == pytest.approx([7, 7])


def test_an_option_and_a_treatment_reach_the_command(extended):
    flags = python(extended, "-m", "xlpls", "pca", "--help")
    assert "--floor" in flags
    assert re.search(r"--pretreat \S*root", flags)


def test_an_analysis_gets_its_command_and_its_menu_line(extended):
    python(extended, "-m", "xlpls", "describe", "--sample", "iris", "-o", "r.xlsx")
    ranges = named_tables(extended / "r.xlsx")["tbl_describe_range"]
    assert ranges[1] == ["Sepal.Length", pytest.approx(7.9 - 4.3)]
    menu = python(extended, "-c", "from xlpls.hosts.menu import GROUPS; print(GROUPS)")
    assert "Describe" in menu
