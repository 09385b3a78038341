"""Every kind of file that we give to Excel, validated by Microsoft's Open XML SDK."""

import json
import subprocess

import pytest

from tests.support import SAMPLES, run
from tools.templates import FOLDER
from xlpls.hosts.excel.addin import RIBBON_PART
from xlpls.hosts.help import help_workbook
from xlpls.hosts.packaging import unzipped, zipped

COMMANDS = [
    "pca --sample iris --new samples/iris_new.csv",
    "pca --sample spectra --language ja",
    "pls --sample spectra --y Protein --new samples/spectra_new.csv",
    "pls --sample iris --y Species --language zh",
    "pcr --sample spectra --y Protein",
    "coda --sample budgets --y Food:Leisure --x-blocks 4,1",
    "survey --sample survey",
    "survey --sample survey --outcome Overall --language ja",
    "survey --sample survey --outcome Overall --by Price",
    "survey --sample survey --outcome Overall --by Price --client",
    "pls --sample spectra --y Protein --pretreat search --new samples/spectra.csv",
    "path --sample survey",
    "template pls --values",
    "template survey --values",
]


def problems(validator, path):
    done = subprocess.run([validator, path], capture_output=True, text=True)
    assert done.stdout, done.stderr
    return [error for error in json.loads(done.stdout)["errors"] if not is_known(error)]


def is_known(error):
    """Two extensions that are written as Excel writes them, and that the SDK expects otherwise:
    one shows #N/A as a gap, and one gives the look of labels' leader lines."""
    place, text = error.get("xPath") or "", error["description"]
    if place.endswith("/c:dLbls[1]/c:extLst[1]/c:ext[1]"):
        return text.endswith("2012/chart:leaderLines'.")
    names = ("'uri' attribute is not declared", "dataDisplayOptions16")
    in_extension = place.endswith("/c:chart[1]/c:extLst[1]/c:ext[1]")
    return in_extension and any(name in text for name in names)


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.xls[xm]")), ids=lambda path: path.name)
def test_templates(validator, path):
    assert problems(validator, path) == []


@pytest.mark.parametrize("command", COMMANDS)
def test_reports(validator, command, tmp_path, monkeypatch):
    monkeypatch.chdir(SAMPLES.parent)
    done = run(*command.split(), "-o", tmp_path / "report.xlsx")
    assert done.exit_code == 0, done.output
    assert problems(validator, tmp_path / "report.xlsx") == []


def test_a_predictor(validator, tmp_path):
    files = ["-o", tmp_path / "report.xlsx", "--predictor", tmp_path / "predictor.xlsx"]
    assert (
        run(
            *["pls", "--sample", "spectra", "--y", "Protein", "--pretreat", "snv"], *files
        ).exit_code
        == 0
    )
    assert problems(validator, tmp_path / "predictor.xlsx") == []


def test_the_help(validator, tmp_path):
    (tmp_path / "help.xlsx").write_bytes(help_workbook())
    assert problems(validator, tmp_path / "help.xlsx") == []


def test_the_add_in_as_installed_on_windows(validator, com):
    assert problems(validator, com.addin) == []


def test_a_fault_in_the_ribbon_would_be_found(validator, installed_addin):
    parts = unzipped(installed_addin.read_bytes())
    parts[RIBBON_PART] = parts[RIBBON_PART].replace(b'size="large"', b'size="huge"')
    installed_addin.write_bytes(zipped(parts))
    assert any("huge" in error["description"] for error in problems(validator, installed_addin))
