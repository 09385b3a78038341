"""A chart's size, and the margins around its plot, in pixels."""

from dataclasses import dataclass
from typing import Self

from xlpls.catalogue.chart import At, Chart, Layer
from xlpls.catalogue.chart_labels import text_size
from xlpls.catalogue.results import Results
from xlpls.catalogue.source import Call, Given
from xlpls.workbooks.styles import lines_needed

# Left and below stand an axis' numbers and title, and to the right a template's legend.
LEFT, RIGHT, BOTTOM = 62, 150, 55
_EDGE, _TITLE_LETTER, _TITLE_LINE = 18, 9, 21
_LEGEND_KEY, _LEGEND_LINE, _WIDEST_LEGEND = 42, 20, 300
_WIDE = 800  # a chart this wide has more room for its legend to the right than below


@dataclass(frozen=True)
class ChartBox:
    width: int
    height: int
    left: int
    top: int
    plot_width: int
    plot_height: int
    legend_is_below: bool
    # Calc does not link an axis title to a cell, and would go on showing the old figures.
    titles_in_cells: bool
    # A legend would keep a marker for each series that a template's data does not need.
    legend_in_cells: bool

    @classmethod
    def of(cls, chart: Chart, width: int, results: Results) -> Self:
        titles = results.for_calc and any(isinstance(a.title, At) for a in (chart.x, chart.y))
        names = _legend_names(chart, results)
        legend = results.live and len(names) > 2 and any(_varies(e, results) for e in chart.layers)
        right, bottom, is_below = _EDGE, BOTTOM, False
        entries = [text_size(name)[0] + _LEGEND_KEY for name in names]
        if titles or legend:
            right = RIGHT
        elif len(names) > 1 and width >= _WIDE:
            right = round(min(max(entries) + _EDGE, _WIDEST_LEGEND))
        else:
            is_below = True
            bottom += _LEGEND_LINE * _legend_lines(entries, width)
        top = 21 + _TITLE_LINE * lines_needed(chart.title, (width - 80) / _TITLE_LETTER)
        left, across, up = LEFT, width - LEFT - right, chart.size[1] - top - bottom
        # A template's axes are automatic, so their scales are equal only in a square.
        if chart.square or (chart.equal_scales and results.live):
            side = min(width, chart.size[0] + 20) - LEFT - max(right, LEFT)
            left += (across - side) // 2 * (not (titles or legend))
            across = up = side
        return cls(width, top + up + bottom, left, top, across, up, is_below, titles, legend)

    @property
    def shows_cells(self) -> bool:
        return self.titles_in_cells or self.legend_in_cells


def _legend_names(chart: Chart, results: Results) -> list[str]:
    """Those of a scatter chart. Other charts leave their layout to the host."""
    names = []
    for layer in chart.layers:
        if chart.kind == "scatter" and chart.legend and layer.is_in_legend:
            source = layer.source
            header = (
                source.cells[0] if isinstance(source, Given) else results.cells(source, True)[0]
            )
            wanted = [layer.y] if isinstance(layer.y, str) else layer.y
            columns = [j for name in wanted for j in results.columns(source, name, len(header))]
            names += [str(header[j]) for j in columns[: layer.most]]
    return names


def _legend_lines(entries: list[float], width: int) -> int:
    """Entries that don't fit on one line are set in columns as wide as the widest."""
    if len(entries) < 2:
        return 0
    if sum(entries) < width - 2 * _EDGE:
        return 1
    return -(-len(entries) // max(int((width - 2 * _EDGE) // max(entries)), 1))


def _varies(layer: Layer, results: Results) -> bool:
    """Whether the layer has series in reserve, which some data leaves empty."""
    if not (layer.is_in_legend and isinstance(layer.y, str) and isinstance(layer.source, Call)):
        return False
    columns = results.columns(layer.source, layer.y, layer.source.room[1] + 1)
    return len(columns[: layer.most]) > 2
