"""Builds a layout's chart as a native chart that reads the placed tables."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

from xlpls.catalogue.chart import At, Axis, Chart, Layer
from xlpls.catalogue.chart_labels import Spot
from xlpls.catalogue.looks import GUIDE, INK, MUTED, PALETTE, RULE
from xlpls.catalogue.results import Results
from xlpls.catalogue.source import Source
from xlpls.workbooks.charts.box import ChartBox
from xlpls.workbooks.charts.data import ChartData, Header, Series
from xlpls.workbooks.charts.diagram import build_diagram
from xlpls.workbooks.charts.point_labels import has_label, label_font_size, label_spots
from xlpls.workbooks.charts.scales import AxisScale, bar_scale, scatter_scales
from xlpls.workbooks.charts.scatter import Scatter
from xlpls.workbooks.layout.page import Placed

Spec: TypeAlias = dict[str, Any]

_MARKERS, _SYMBOLS = ("circle", "square", "triangle", "diamond"), "●■▲◆"
_NONE = {"none": True}
_DENSE = 400  # points, from which markers are smaller


def font(size: float, colour: str = INK, wraps: bool = False) -> Spec:
    """Arial, or a font with its widths, is on nearly every machine, so labels keep their room.

    Text that may wrap keeps the workbook's font: in Nimbus Sans, one such font, lines touch.
    """
    return {"name": None if wraps else "Arial", "size": size, "color": colour, "bold": False}


@dataclass(frozen=True)
class ChartBuilder:
    chart: Chart
    tables: Mapping[Source, Placed]
    results: Results
    box: ChartBox

    def build(self, book: Any) -> Any:
        chart, box = self.chart, self.box
        if chart.kind == "diagram":
            return build_diagram(book, chart, self.tables, self.results, box.width, box.height)
        subtype = {"subtype": "stacked"} if chart.stacked else {}
        made = book.add_chart({"type": chart.kind} | subtype)
        drawn = self._add_scatter(made) if self._is_scatter else self._add_bars(made, book)
        unlisted = [i for i, series in enumerate(drawn) if not series.layer.is_in_legend]
        has_legend = chart.legend and len(drawn) - len(unlisted) > 1 and not box.legend_in_cells
        legend: Spec = {"delete_series": unlisted, "font": font(9, wraps=not self._is_scatter)}
        legend["position"] = "bottom" if box.legend_is_below else "right"
        made.set_legend(legend if has_legend else _NONE)
        made.set_title({"name": chart.title, "name_font": font(12, wraps=True) | {"bold": True}})
        x, y = self._axis(0), self._axis(1)
        if chart.kind == "bar":
            x, y = y | ({"label_position": "high"} if chart.y.ticks else {}), x | {"reverse": True}
        made.set_x_axis(x)
        made.set_y_axis(y)
        made.set_size({"width": box.width, "height": box.height})
        fill = {"fill": _NONE} if box.shows_cells else {}
        made.set_chartarea({"border": {"color": RULE}} | fill)
        if self._is_scatter:
            plot = {"x": box.left / box.width, "width": box.plot_width / box.width}
            plot |= {"y": box.top / box.height, "height": box.plot_height / box.height}
            made.set_plotarea({"layout": plot})
        made.show_na_as_empty_cell()
        return made

    @cached_property
    def data(self) -> ChartData:
        return ChartData(self.chart, self.tables, self.results)

    def legend(self) -> Iterator[tuple[Header, str, str]]:
        """Each listed series' header, its marker as text, and its colour."""
        for series in self.data.series:
            if series.layer.is_in_legend:
                symbol = _SYMBOLS[series.index % len(_SYMBOLS)]
                yield series.name, "━" if series.layer.style == "line" else symbol, _colour(series)

    @property
    def _is_scatter(self) -> bool:
        return self.chart.kind == "scatter"

    @cached_property
    def _scales(self) -> tuple[AxisScale, AxisScale]:
        """Those that suit the data as it is now."""
        if self._is_scatter:
            return scatter_scales(self.data, self.box)
        return AxisScale.declared(self.chart.x), bar_scale(self.data)

    def _axis(self, which: int) -> Spec:
        axis: Axis = (self.chart.x, self.chart.y)[which]
        scale = AxisScale.declared(axis) if self.results.live else self._scales[which]
        is_category = which == 0 and not self._is_scatter
        spec: Spec = {
            "min": scale.low,
            "max": scale.high,
            "major_unit": scale.step,
            "num_format": scale.number_format if axis.format == "General" else axis.format,
            "num_font": font(9, INK if is_category else MUTED, wraps=is_category),
            "name_font": font(10),
            "label_position": "low" if axis.ticks else "none",
            "line": {"color": "#B8C0CB"} if axis.ticks else _NONE,
            "major_tick_mark": "none",
            "major_gridlines": {
                "visible": not is_category and (axis.ticks or axis.step is not None),
                "line": {"color": "#EEF1F5" if axis.ticks else RULE},
            },
            "crossing": axis.floor,
        }
        if is_category and self.chart.kind == "bar":
            spec["interval_unit"] = 1
            spec["num_font"]["rotation"] = 0  # or Calc drops every other label once one wraps
        if not isinstance(axis.title, At):
            return spec | {"name": axis.title}
        if self.box.titles_in_cells:
            return spec
        return spec | {"name": f"={self.data.title(axis.title).cell}"}

    def _add_bars(self, made: Any, book: Any) -> list[Series]:
        """Returns the series in the order of the legend."""
        bars = [s for s in self.data.series if s.layer.style in ("bars", "spacer", "hidden")]
        lines = [series for series in self.data.series if series not in bars]
        for series in bars:
            made.add_series(_cells(series) | self._bar(series))
        if lines:
            made.combine(book.add_chart({"type": "line"}))
        for series in lines:
            made.combined.add_series(_cells(series) | self._line_and_marker(series))
        return bars + lines

    def _bar(self, series: Series) -> Spec:
        layer = series.layer
        spacing = {"gap": 50}
        if any(other.style == "hidden" for other in self.chart.layers):
            spacing["overlap"] = 100
        if layer.style != "bars":
            return {"fill": _NONE, "border": _NONE} | spacing
        labels = {"value": True, "num_format": layer.values, "font": font(8)}
        spec = {"fill": {"color": _colour(series)}, "data_labels": layer.values and labels}
        if layer.whiskers:
            (below, _reach), (above, _reach) = self.data.whiskers(layer)
            look = {"type": "custom", "line": {"color": INK, "width": 1}}
            spec["y_error_bars"] = look | {"minus_values": below, "plus_values": above}
            labels["position"] = "inside_base"
        return spec | spacing

    def _add_scatter(self, made: Any) -> list[Series]:
        made.__class__ = Scatter
        spots = label_spots(self.data, self.box, *self._scales)
        size = label_font_size(self.data, self.box)
        drawn = [series for series in self.data.series if spots.get(series, True)]
        for series in drawn:
            spec = _cells(series) | self._line_and_marker(series)
            if has_label(series, self.data):
                spec["data_labels"] = self._label(series, spots.get(series), size)
            made.add_series(spec)
        return drawn

    def _line_and_marker(self, series: Series) -> Spec:
        layer, colour = series.layer, _colour(series)
        shape = "circle" if layer.is_by_row else _MARKERS[series.index % len(_MARKERS)]
        marker = {"type": shape, "fill": {"color": colour}, "border": {"color": colour}}
        is_centre = any(o.style == "points" and o.source != layer.source for o in self.chart.layers)
        looks: dict[str, tuple[Spec, Spec]] = {
            "points": (_NONE, {"size": 5 if self.results.may(len(series.points) < _DENSE) else 3}),
            "dots": (_NONE, {"size": 2}),
            "mark": (_NONE, {"type": "diamond", "size": 13}),
            "line": ({"color": colour, "width": 1.5}, {}),
            "trend": ({"color": colour, "width": 1.75}, {"size": 5}),
            "guide": ({"color": colour, "width": 0.75}, {}),
            "arrows": ({"color": colour, "width": 1}, {}),
            "labels": (_NONE, {"type": "diamond", "size": 8} if is_centre else {"size": 5}),
        }
        line, mark = looks.get(layer.style, (_NONE, {}))
        return {"line": line, "marker": marker | mark if layer.has_markers else {"type": "none"}}

    def _label(self, series: Series, spot: Spot | None, size: int) -> Spec:
        layer, spec = series.layer, dict[str, Any](series_name=True)
        spec["font"] = font(
            size, _label_colour(layer), wraps=layer.style == "labels" and layer.is_centred
        )
        if layer.is_centred:
            return spec | {"position": "center"}
        if self.results.live:  # a shift would suit only the name that is there now
            return spec | {"position": _side(spot)}
        assert spot
        shift = spot.x / self.box.width, -spot.y / self.box.height
        return spec | {"moved": (int(layer.style == "arrows"), *shift, spot.has_leader)}


def _cells(series: Series) -> Spec:
    return {"name": f"={series.name.cell}", "categories": series.x_cells, "values": series.y_cells}


def _colour(series: Series) -> str:
    layer = series.layer
    if layer.is_by_row:
        return (layer.colours or [INK])[0]
    colours = layer.colours or ([GUIDE] if layer.style == "guide" else PALETTE)
    return colours[series.index % len(colours)]


def _label_colour(layer: Layer) -> str:
    """An arrow's label has its colour, which tells a variable from a row."""
    return layer.colours[0] if layer.colours and not layer.has_markers else INK


def _side(spot: Spot | None) -> str:
    if spot is None or abs(spot.x) > abs(spot.y):
        return "left" if spot and spot.x < 0 else "right"
    return "above" if spot.y > 0 else "below"
