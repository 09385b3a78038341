"""A chart's size, and the margins around its plot, in pixels."""

from dataclasses import dataclass
from typing import Self

from xlpls.catalogue.chart import At, Chart, Layer
from xlpls.catalogue.results import Results
from xlpls.catalogue.source import Call
from xlpls.workbooks.styles import lines_needed

# Left and below stand an axis' numbers and title, and to the right the legend.
LEFT, RIGHT, BOTTOM = 62, 150, 55
_TITLE_LETTER, _TITLE_LINE = 9, 21


@dataclass(frozen=True)
class ChartBox:
    width: int
    height: int
    top: int
    plot_width: int
    # Calc does not link an axis title to a cell, and would go on showing the old figures.
    titles_in_cells: bool
    # A legend would keep a marker for each series that a template's data does not need.
    legend_in_cells: bool

    @classmethod
    def of(cls, chart: Chart, width: int, results: Results) -> Self:
        top = 27 + _TITLE_LINE * lines_needed(chart.title, (width - 80) / _TITLE_LETTER)
        plot_width, height = width - LEFT - RIGHT, chart.size[1]
        if chart.square:
            plot_width = min(width, chart.size[0] + 20) - LEFT - RIGHT
            height = top + plot_width + BOTTOM
        titles = results.for_calc and any(isinstance(a.title, At) for a in (chart.x, chart.y))
        varies = any(_may_have_spare_series(layer, results) for layer in chart.layers)
        legend = results.live and chart.legend and chart.kind == "scatter" and varies
        return cls(width, height, top, plot_width, titles, legend)

    @property
    def plot_height(self) -> int:
        return self.height - self.top - BOTTOM

    @property
    def shows_cells(self) -> bool:
        return self.titles_in_cells or self.legend_in_cells


def _may_have_spare_series(layer: Layer, results: Results) -> bool:
    if layer.style not in ("points", "line", "trend") or not isinstance(layer.y, str):
        return False
    if not isinstance(layer.source, Call):
        return False
    columns = results.columns(layer.source, layer.y, layer.source.room[1] + 1)
    return len(columns[: layer.most]) > 2
