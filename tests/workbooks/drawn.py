"""What a workbook's charts draw, found by following each series' references to its cells."""

import re
import zipfile
from dataclasses import dataclass
from xml.etree import ElementTree

import numpy as np
import openpyxl
from openpyxl.utils.cell import range_to_tuple, rows_from_range

SPACES = {
    "c": "http://schemas.openxmlformats.org/drawingml/2006/chart",
    "a": "http://schemas.openxmlformats.org/drawingml/2006/main",
}


@dataclass
class Series:
    name: str
    x: list  # numbers, or the categories' names
    y: list
    look: str  # bars, markers, line or hidden
    labelled: bool  # its name is written beside it
    shift: list  # of that label's centre, right and down, as shares of the chart

    @property
    def points(self):
        return np.column_stack([self.x, self.y]).astype(float)


@dataclass
class Chart:
    title: str
    axis_titles: list  # x or the categories, then y; None where the chart holds none
    limits: list  # (low, high) in the same order; None where automatic
    series: list  # those with something to draw
    plot: list  # its width and height as shares of the chart, where they are set
    size: list  # in pixels

    def having(self, *looks, labelled=False):
        return [s for s in self.series if s.look in looks and s.labelled == labelled]

    @property
    def dots(self):
        """The points of every unlabelled series that has markers."""
        return np.vstack([series.points for series in self.having("markers")])


def charts_of(path):
    book = openpyxl.load_workbook(path, data_only=True)
    with zipfile.ZipFile(path) as archive:
        names = [n for n in archive.namelist() if re.fullmatch(r"xl/charts/chart\d+\.xml", n)]
        sizes = dict(_sizes(archive))
        return [_chart(ElementTree.fromstring(archive.read(n)), book, sizes[n]) for n in names]


def _sizes(archive):
    for name in archive.namelist():
        if match := re.fullmatch(r"xl/drawings/(drawing\d+\.xml)", name):
            links = archive.read(f"xl/drawings/_rels/{match[1]}.rels").decode()
            extents = re.findall(r'<xdr:ext cx="(\d+)" cy="(\d+)"', archive.read(name).decode())
            for chart, extent in zip(re.findall(r"chart\d+\.xml", links), extents, strict=True):
                yield f"xl/charts/{chart}", [int(emu) / 9525 for emu in extent]


def _chart(root, book, size):
    area = root.find("c:chart/c:plotArea", SPACES)
    plots = [part for part in area if part.tag.endswith("Chart")]
    series = [_series(s, plot, book) for plot in plots for s in plot.findall("c:ser", SPACES)]
    by_id = {_value(axis, "c:axId"): axis for axis in area if axis.tag.endswith("Ax")}
    axes = [by_id[used.get("val")] for used in plots[0].findall("c:axId", SPACES)]
    return Chart(
        _text(root.find("c:chart/c:title", SPACES), book),
        [_text(axis.find("c:title", SPACES), book) for axis in axes],
        [[_value(axis, f"c:scaling/c:{end}", float) for end in ("min", "max")] for axis in axes],
        [one for one in series if one.y],
        [_value(area, f"c:layout/c:manualLayout/c:{side}", float) for side in "wh"],
        size,
    )


def _series(element, plot, book):
    tags = ("c:xVal", "c:yVal") if plot.tag.endswith("scatterChart") else ("c:cat", "c:val")
    x, y = (_cells(element.find(tag, SPACES), book) for tag in tags)
    drawn = [(a, b) for a, b in zip(x, y, strict=True) if isinstance(b, int | float)]
    if plot.tag.endswith("barChart"):
        look = "bars" if element.find("c:spPr/a:noFill", SPACES) is None else "hidden"
    elif _value(element, "c:marker/c:symbol") != "none":
        look = "markers"
    else:
        look = "line" if element.find("c:spPr/a:ln/a:noFill", SPACES) is None else "hidden"
    return Series(
        _text(element.find("c:tx", SPACES), book),
        [a for a, _ in drawn],
        [b for _, b in drawn],
        look,
        _value(element, "c:dLbls//c:showSerName") == "1",
        [_value(element, f"c:dLbls//c:manualLayout/c:{way}", float) for way in "xy"],
    )


def _value(element, path, kind=str):
    found = element.find(path, SPACES)
    return None if found is None else kind(found.get("val"))


def _cells(element, book):
    reference = element.find(".//c:f", SPACES).text
    sheet = book[range_to_tuple(reference)[0].replace("''", "'")]
    address = reference.rpartition("!")[2]
    return [sheet[cell].value for row in rows_from_range(address) for cell in row]


def _text(element, book):
    if element is None:
        return None
    if element.find(".//c:f", SPACES) is not None:
        return str(_cells(element, book)[0])
    return "".join(part.text for part in element.iterfind(".//a:t", SPACES))
