"""What the command line promises about files and errors."""

import errno
import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.hosts.cases import SURVEY
from tests.support import SAMPLES, named_tables, run
from xlpls.analyses.index import CATALOGUE, REPORTS
from xlpls.catalogue.results import Results
from xlpls.cells import as_text
from xlpls.reading.frame import Range


@pytest.fixture
def iris(tmp_path):
    return Path(shutil.copy(SAMPLES / "iris.csv", tmp_path))


def assert_one_line(done, text):
    assert (done.exit_code, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert text in done.stderr


def test_a_run_prints_its_findings_and_the_path(iris):
    done = run("pca", iris, "--no-standardize", "--exclude", "sepal.w")
    assert "150 rows and 3 variables" in done.stdout
    assert done.stdout.endswith(f"Wrote {iris.with_name('iris_pca.xlsx')}\n")


def test_nothing_is_overwritten_unasked(iris):
    output = iris.with_name("out.xlsx")
    output.write_text("mine")
    assert_one_line(run("pca", iris, "-o", output), "--force")
    assert output.read_text() == "mine"
    assert run("pca", iris, "-o", output, "--force").exit_code == 0
    assert "tbl_pca_scores" in named_tables(output)
    assert_one_line(run("pca", output, "-o", output, "--force"), "is an input")


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        (["pls"], "Name the response columns with --y"),
        (["pls", "--y", "petal"], "fits several columns"),
        (["pls", "--y", "Petal.Lenght"], "nearest headers are: Petal.Length"),
        (["pca", "--ncomp", "9"], "has only 4"),
        (["pca", "--bands", "height"], "no column is headed"),
        (["pca", "--language", "fr"], "one of en, ja, zh"),
        (["pca", "--range", "A1"], "is not a range"),
        (["pca", "-o", "out.csv"], "must end in .xlsx"),
        (["pca", "-o", "no folder/out.xlsx"], "cannot be written"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_no_file(iris, monkeypatch, arguments, text):
    monkeypatch.chdir(iris.parent)
    assert_one_line(run(*arguments, iris), text)
    assert list(iris.parent.iterdir()) == [iris]


@pytest.mark.parametrize(
    ("step", "code"), [("write_bytes", errno.ENOSPC), ("replace", errno.EACCES)]
)
def test_a_full_disk_or_a_file_open_in_excel_loses_nothing(iris, monkeypatch, step, code):
    def fail(*_arguments):
        raise OSError(code, "refused")

    output = iris.with_name("out.xlsx")
    output.write_text("mine")
    monkeypatch.setattr(Path, step, fail)
    assert_one_line(run("pca", iris, "-o", output, "--force"), "If it is open in Excel, close it")
    assert (output.read_text(), len(list(iris.parent.iterdir()))) == ("mine", 2)


def test_help_does_not_load_numpy():
    code = "import sys, xlpls.cli.commands; print('numpy' in sys.modules)"
    assert (
        subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
        == "False\n"
    )


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("command", [["pca", "--sample", "iris"], ["template", "solver"]])
def test_a_terminal_shows_each_step_and_the_time(tmp_path, command):
    screen, terminal = os.openpty()
    with subprocess.Popen(
        [sys.executable, "-m", "xlpls", *command],
        cwd=tmp_path,
        env={**os.environ, "TERM": "xterm"},
        stdout=subprocess.DEVNULL,
        stderr=terminal,
    ):
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # how a terminal ends
            while part := os.read(screen, 4096):
                shown += part
    os.close(screen)
    assert re.search(r"(?s)Calculating.*Writing sheet 2 of \d.*Saving.*0:00:", shown.decode())


def test_a_predictor_is_written_beside_the_report_or_neither_is(iris, monkeypatch):
    monkeypatch.chdir(iris.parent)
    assert_one_line(run("pls", iris, "--y", "Species", "--predictor", "p.xlsx"), "not classes")
    assert_one_line(run("pcr", iris, "--predictor", "iris_pcr.xlsx"), "two outputs")
    assert list(iris.parent.iterdir()) == [iris]

    command = ["pcr", iris, "--y", "Petal.Width", "--predictor", "p.xlsx"]
    assert run(*command).stdout.endswith("iris_pcr.xlsx\nWrote p.xlsx\n")
    assert named_tables("p.xlsx")["tbl_predictions"][0][1] == "Petal.Width"
    assert_one_line(run(*command, "-o", "other.xlsx"), "p.xlsx exists")


@pytest.mark.parametrize(
    "command", [["survey", "--client"], ["template", "survey", "--values", "--data"]]
)
def test_whoever_makes_a_clients_copy_is_shown_the_doubts_first(tmp_path, command):
    path = tmp_path / "bare.csv"
    path.write_text("\n".join(",".join(map(as_text, row)) for row in SURVEY))
    doubts = REPORTS["survey"].doubts(Results(CATALOGUE, {"data": Range(SURVEY)}, {}))
    said = run(*command, path, "-o", tmp_path / "copy.xlsx").stdout
    assert doubts
    assert said.startswith(doubts[0][:30])
