"""Bars start where their length is true, and whiskers stay on the axis."""

import pytest
import xlsxwriter

from tests.workbooks.drawn import charts_of
from xlpls.catalogue.chart import LABEL, Axis, Chart, Layer
from xlpls.catalogue.results import Results
from xlpls.catalogue.sheet import Sheet
from xlpls.catalogue.source import Given
from xlpls.workbooks.writing import write_sheets


def drawn(tmp_path, rows, axis, whiskers):
    means = Given("tbl_means", [["Group", "mean", "margin"], *rows])
    bars = Layer(means, "bars", LABEL, "mean", whiskers=("margin", "margin") if whiskers else None)
    sheet = Sheet("Means", [], [Chart("Means", "", [bars], y=axis, kind="bar")])
    with xlsxwriter.Workbook(tmp_path / "bars.xlsx") as book:
        write_sheets(book, [sheet], Results({}, {}, {}))
    [chart] = charts_of(tmp_path / "bars.xlsx")
    return chart.limits[1]


@pytest.mark.parametrize("whiskers", [False, True])
def test_close_means_start_at_zero(tmp_path, whiskers):
    low, high = drawn(tmp_path, [["A", 3.0, 0.9], ["B", 3.2, 0.1]], Axis(), whiskers)
    assert low == 0
    assert high is None if not whiskers else 3.9 <= high <= 4.5


def test_limits_make_way_only_for_whiskers(tmp_path):
    scale = Axis(limits=(1, 5), floor=1)
    assert drawn(tmp_path, [["A", 3.0, 0.5]], scale, True) == [1, 5]
    low, high = drawn(tmp_path, [["A", 1.2, 0.5], ["B", 4.8, 0.6]], scale, True)
    assert 0 <= low <= 0.7
    assert 5.4 <= high <= 6
