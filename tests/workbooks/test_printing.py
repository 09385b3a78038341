"""A report on paper: few pages at any size of data, each as wide as the page, and no chart cut."""

import shutil
import subprocess

import numpy as np
import openpyxl
import pytest
from openpyxl.utils import range_boundaries

from tests.support import cells, made_up, sample
from tests.workbooks.test_placing import boxes, left_of, top_of
from xlpls.reading.frame import Range
from xlpls.workbooks.reports import write_report


def wide_with_long_names():
    y, x = made_up(0, 300, 150, responses=6)
    names = [
        f"A long name for measurement {letter * 3} {j}"
        for j in range(6)
        for letter in "abcdefghijklmnopqrstuvwxyz"
    ]
    return [names, *cells(np.hstack([y, x]))[1:]]


JOBS = {
    "iris": ("pca", sample("iris"), {}),
    "classes": ("pls", sample("metabolites"), {"y": "Group"}),
    "wide": ("pls", wide := wide_with_long_names(), {"y": wide[0][:6], "cv": 5}),
    "survey": ("survey", sample("survey"), {"y": "Overall"}),
}


@pytest.fixture(scope="module", params=JOBS)
def path(request, tmp_path_factory):
    analysis, data, options = JOBS[request.param]
    path = tmp_path_factory.mktemp("printing") / "report.xlsx"
    write_report(analysis, {"data": Range(data)}, path, options)
    return path


def areas(sheet):
    return [range_boundaries(area.rpartition("!")[2]) for area in sheet.print_area.split(",")]


def shown(path):
    return [sheet for sheet in openpyxl.load_workbook(path) if sheet.sheet_state == "visible"]


def test_every_sheet_is_fitted_to_the_width_of_a4(path):
    for sheet in shown(path):
        setup = sheet.page_setup
        assert sheet.sheet_properties.pageSetUpPr.fitToPage, sheet.title
        assert (setup.paperSize, setup.fitToWidth or 1, setup.fitToHeight) == (9, 1, 0)


@pytest.mark.parametrize("letter", [7.0, 7.9])
def test_a_chart_prints_whole_on_one_page_or_not_at_all(path, letter):
    for sheet in shown(path):
        pages = [
            (
                left_of(sheet, a - 1, letter),
                top_of(sheet, b - 1),
                left_of(sheet, c, letter),
                top_of(sheet, d),
            )
            for a, b, c, d in areas(sheet)
        ]
        for chart in boxes(sheet, letter):
            for page in pages:
                touches = all(chart[k] < page[k + 2] and page[k] < chart[k + 2] for k in (0, 1))
                inside = all(
                    page[k] <= chart[k] and chart[k + 2] <= page[k + 2] + 1 for k in (0, 1)
                )
                assert inside or not touches, (sheet.title, chart, page)


def test_a_sheet_says_so_where_a_long_table_is_left_off(tmp_path):
    def printed(rows):
        write_report("pca", {"data": Range(sample("iris")[: rows + 1])}, tmp_path / "r.xlsx", {})
        sheet = openpyxl.load_workbook(tmp_path / "r.xlsx")["Samples"]
        return areas(sheet)[-1][3] >= sheet.max_row, "print only in part" in sheet["A2"].value

    assert printed(30) == (True, False)
    assert printed(150) == (False, True)


@pytest.mark.skipif(
    not (shutil.which("soffice") and shutil.which("pdfinfo")), reason="needs .ci/hosts"
)
def test_calc_prints_the_planned_pages_and_at_most_15(path):
    profile = f"-env:UserInstallation={(path.parents[1] / 'printing profile').as_uri()}"
    convert = [
        "soffice",
        profile,
        "--headless",
        "--convert-to",
        "pdf",
        "--outdir",
        path.parent,
        path,
    ]
    subprocess.run(convert, check=True, capture_output=True)
    facts = subprocess.check_output(["pdfinfo", path.with_suffix(".pdf")], text=True)
    pages = int(facts.partition("Pages:")[2].split()[0])
    assert pages == sum(len(areas(sheet)) for sheet in shown(path)) <= 15
