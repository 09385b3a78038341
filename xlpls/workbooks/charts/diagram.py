"""A diagram of boxes and arrows, as a scatter chart without axes.

Unlike drawn shapes, a chart follows its cells in a template. Each row of a layer's table is one
series: a "line" or a dashed "guide" through the points of the columns named `y`, or the row's label
at one point. Of those, "names" hide the line that they stand on.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from xlsxwriter.chart_scatter import ChartScatter

from xlpls.catalogue.chart import Axis, Chart, Layer
from xlpls.catalogue.looks import INK, RULE
from xlpls.catalogue.results import Results
from xlpls.catalogue.source import Source
from xlpls.workbooks.charts.data import cell_range
from xlpls.workbooks.layout.page import Placed

_NONE = {"none": True}


class _Unwrapped(ChartScatter):  # type: ignore[misc]
    """Calc would break a label that is a third as wide as the chart is high."""

    def _write_a_body_pr(self, *_rotation: object) -> None:
        self.fh.write('<a:bodyPr wrap="none" lIns="0" tIns="0" rIns="0" bIns="0"/>')


def build_diagram(
    book: Any,
    chart: Chart,
    tables: Mapping[Source, Placed],
    results: Results,
    width: int,
    height: int,
) -> Any:
    made = book.add_chart({"type": "scatter"})
    made.__class__ = _Unwrapped
    for layer in chart.layers:
        for series in _series(layer, tables[layer.source], results):
            made.add_series(series | _look(layer))
    made.set_title(_NONE)
    made.set_legend(_NONE)
    made.set_x_axis(_unseen(chart.x))
    made.set_y_axis(_unseen(chart.y))
    made.set_size({"width": width, "height": height})
    made.set_chartarea({"border": {"color": RULE}})
    made.set_plotarea({"layout": {"x": 0.001, "y": 0.001, "width": 0.998, "height": 0.998}})
    made.show_na_as_empty_cell()
    return made


def _series(layer: Layer, table: Placed, results: Results) -> Iterator[dict[str, Any]]:
    y = results.columns(layer.source, str(layer.y), table.width)
    x = results.columns(layer.source, layer.x, table.width)[0]

    for row in range(1, len(table.cells)):
        if results.may(table.value(row, y[0]) is not None):
            yield {
                "name": cell_range(table, row, 0, row, 0),
                "categories": cell_range(table, row, x, row, x + len(y) - 1),
                "values": cell_range(table, row, y[0], row, y[-1]),
                "marker": {"type": "none"},
            }


def _look(layer: Layer) -> dict[str, Any]:
    if layer.style in ("line", "guide"):
        dashes = "dash" if layer.style == "guide" else "solid"
        return {"line": {"color": layer.colours[0], "width": 1.25, "dash_type": dashes}}
    font = {"size": 10, "color": INK, "bold": layer.style == "labels"}
    labels: dict[str, Any] = {"series_name": True, "position": "center", "font": font}
    fill = {"fill": {"color": "#FFFFFF"}} if layer.style == "names" else {}
    return {"line": _NONE, "data_labels": labels | fill}


def _unseen(axis: Axis) -> dict[str, Any]:
    low, high = axis.limits
    return {"min": low, "max": high, "visible": False, "major_gridlines": {"visible": False}}
