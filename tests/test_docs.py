"""Every example in the manual runs. .ci/run runs the README's two set-up commands."""

import csv
import re
import shlex
import shutil
from itertools import chain, cycle, zip_longest

import openpyxl
import pytest

import xlpls
from tests.support import ROOT, SAMPLES, made_up, run, sample
from tools import reference
from xlpls.analyses.index import CATALOGUE

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FIRMS = [["Sales", "Profit", "Growth", "Debt", "Cost"], *made_up(0, 30, 5)[1].tolist()]


def examples(pattern):
    found = {
        page.name: re.findall(pattern, page.read_text("utf-8"), re.MULTILINE) for page in PAGES
    }
    return [pytest.param(lines, id=name) for name, lines in found.items() if lines]


@pytest.fixture
def users_folder(tmp_path, monkeypatch):
    for path in SAMPLES.glob("*.csv"):
        shutil.copy(path, tmp_path)
    spectra = sample("spectra")
    tables = {"firms": FIRMS, "other": spectra[:41], "protein": [row[:2] for row in spectra]}
    tables["nir"] = [row[1:] for row in spectra]
    for name, rows in tables.items():
        with (tmp_path / f"{name}.csv").open("w", newline="") as file:
            csv.writer(file).writerows(rows)
    book = openpyxl.Workbook()
    for row, site in zip(sample("survey"), chain(["Site"], cycle("ABC")), strict=False):
        book.active.append([*row, site])
    book.save(tmp_path / "answers.xlsx")
    monkeypatch.chdir(tmp_path)


def sheet_for(name, arguments):
    if name in ("SURVEY_ALPHA", "SURVEY_DRIVERS"):
        with (ROOT / "tests" / "reading" / "survey" / "exports" / "clean.csv").open(
            newline=""
        ) as file:
            return list(csv.reader(file))
    if "Debt" in arguments:
        return FIRMS
    if name.startswith("PATH"):  # with the model from V1
        rows = zip_longest(sample("loyalty"), sample("loyalty_model"), fillvalue=[])
        return [[*data, None, None, *model, *[None] * 5][:26] for data, model in rows]
    kinds = {"SURVEY": "survey", "CODA": "budgets", "FACTOR": "loyalty"}
    return sample("spectra" if "BK61" in arguments else kinds.get(name.split("_")[0], "iris"))


def argument(text, sheet):
    if re.fullmatch(r"[A-Z]+\d+:[A-Z]+\d+", text):
        left, top, right, bottom = openpyxl.utils.range_boundaries(text)
        assert (bottom <= len(sheet), right <= len(sheet[0])) == (True, True)
        return [row[left - 1 : right] for row in sheet[top - 1 : bottom]]
    return text or None


@pytest.mark.parametrize("formulas", examples(r"^    =(\w+)\((.*)\)$"))
def test_formulas(formulas):
    for name, arguments in formulas:
        [texts] = csv.reader([arguments], skipinitialspace=True)
        table = xlpls.call(name, *(argument(text, sheet_for(name, arguments)) for text in texts))
        has_numbers = any(isinstance(cell, float | int) for row in table[1:] for cell in row[1:])
        assert has_numbers or name == "SURVEY_DOUBTS", name  # the sample has none to list


@pytest.mark.parametrize("commands", examples(r"^    xlpls (.*)$"))
@pytest.mark.usefixtures("users_folder")
def test_commands(commands):
    for command in commands:
        done = run(*shlex.split(command))
        assert done.exit_code == 0, (command, done.output)


@pytest.mark.parametrize("programs", examples(r"^```python\n([^`]*)```"))
@pytest.mark.usefixtures("users_folder")
def test_python(programs, capsys):
    for program in programs:
        exec(program, {})
        assert capsys.readouterr().out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_formula_names_are_real(page):
    text = page.read_text("utf-8")
    links = re.findall(r"\]\(([^#)]+)", text)
    assert [link for link in links if not (page.parent / link).exists()] == []
    text = re.sub(r"(?s)```py\n.*?```", "", text)  # examples of what could be added
    assert set(
        re.findall(
            r"\b(?:PCA|PLS|PCR|CODA|SURVEY|SPECTRA|OPLS|PATH|FACTOR)_[A-Z0-9_]+(?<!_)\b", text
        )
    ) <= set(CATALOGUE)


def test_the_reference_is_current():
    """If not, run python -m tools.reference."""
    assert reference.PAGE.read_text("utf-8") == reference.page()
