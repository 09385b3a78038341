"""Builds a layout's chart as a native chart that reads the placed tables."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias, get_args

from xlsxwriter.utility import xl_range_abs

from xlpls.catalogue.chart import At, Axis, ByRow, Chart, Layer
from xlpls.catalogue.looks import INK, MUTED, PALETTE, RULE
from xlpls.catalogue.results import Results
from xlpls.catalogue.source import Source
from xlpls.cells import as_text
from xlpls.workbooks.charts.box import LEFT, ChartBox
from xlpls.workbooks.charts.point_labels import label_sides, legible
from xlpls.workbooks.layout.page import Placed, quoted

Spec: TypeAlias = dict[str, Any]
Limits: TypeAlias = tuple[float | None, float | None]

_MARKERS = ("circle", "square", "triangle", "diamond")
_ALWAYS_NAMED = 15  # of more points, those whose names would be covered go without
_NONE = {"none": True}
_SYMBOLS = "●■▲◆"  # the markers as text


class Header(NamedTuple):
    cell: str
    text: str  # as it is now


@dataclass(frozen=True)
class ChartBuilder:
    chart: Chart
    tables: Mapping[Source, Placed]
    results: Results
    box: ChartBox

    def build(self, book: Any) -> Any:
        chart, box = self.chart, self.box
        subtype = {"subtype": "stacked"} if chart.stacked else {}
        made = book.add_chart({"type": chart.kind} | subtype)
        over = None if chart.kind == "scatter" else book.add_chart({"type": "line"})
        drawn = [(layer, spec) for layer in chart.layers for spec in self._series(layer)]
        for layer, spec in drawn:
            (made if layer.style in ("bars", "spacer") or over is None else over).add_series(spec)
        if over is not None and over.series:
            made.combine(over)
        unlisted = [
            i
            for i, (layer, _) in enumerate(drawn)
            if layer.style in ("guide", "hidden", *get_args(ByRow))
        ]
        has_legend = chart.legend and len(drawn) - len(unlisted) > 1 and not box.legend_in_cells
        legend: Spec = {"delete_series": unlisted, "font": {"size": 9}}
        legend["position"] = "right" if self._is_laid_out else "bottom"
        made.set_legend(legend if has_legend else _NONE)
        made.set_title({"name": chart.title, "name_font": {"size": 12, "color": INK}})
        x, y = self._axis(chart.x, 0), self._axis(chart.y, 1)
        if chart.kind == "bar":
            x, y = y | ({"label_position": "high"} if chart.y.ticks else {}), x | {"reverse": True}
        made.set_x_axis(x)
        made.set_y_axis(y)
        made.set_size({"width": box.width, "height": box.height})
        made.set_chartarea(
            {"border": {"color": RULE}} | ({"fill": _NONE} if box.shows_cells else {})
        )
        if self._is_laid_out:
            left = LEFT if has_legend or box.shows_cells else (box.width - box.plot_width) / 2
            plot = {"x": left / box.width, "width": box.plot_width / box.width}
            plot |= {"y": box.top / box.height, "height": box.plot_height / box.height}
            made.set_plotarea({"layout": plot, "border": {"color": RULE}})
        made.show_na_as_empty_cell()
        return made

    @property
    def _is_laid_out(self) -> bool:
        """Whether the plot has a fixed place, with room for a legend to its right."""
        return self.chart.square or self.box.shows_cells

    def header_of(self, title: At) -> Header:
        """Of an arrow's two columns of one name, the tip's is the one with the title."""
        return self._header(title.source, self._named(title.source, title.column)[-1])

    def legend(self) -> Iterator[tuple[Header, str, str]]:
        """Each listed series' header, its marker as text, and its colour."""
        for layer in self.chart.layers:
            if layer.style in ("points", "line", "trend"):
                colours = layer.colours or PALETTE
                for k, column in enumerate(self._columns(layer)[1]):
                    symbol = "━" if layer.style == "line" else _SYMBOLS[k % len(_SYMBOLS)]
                    yield self._header(layer.source, column), symbol, colours[k % len(colours)]

    def _header(self, source: Source, column: int) -> Header:
        table = self.tables[source]
        return Header(self.cells(table, 0, column)[1:], as_text(table.value(0, column)))

    def _named(self, source: Source, name: str) -> list[int]:
        return self.results.columns(source, name, self.tables[source].width)

    def _columns(self, layer: Layer) -> tuple[int, list[int]]:
        """The layer's x column and its y columns. An arrow's tip is in the next of each."""
        names = [layer.y] if isinstance(layer.y, str) else layer.y
        y = [column for name in names for column in self._named(layer.source, name)]
        x = next(iter(self._named(layer.source, layer.x)), 0)
        return x, y[:1] if layer.style == "arrows" else y[: layer.most]

    def _axis(self, axis: Axis, which: int) -> Spec:
        categories = which == 0 and self.chart.kind != "scatter"
        low, high = self._limits(axis)
        spec: Spec = {
            "min": low,
            "max": high,
            "major_unit": axis.step,
            "num_format": axis.format,
            "num_font": {"size": 9, "color": MUTED},
            "name_font": {"size": 10, "bold": False, "color": INK},
            "label_position": "low" if axis.ticks else "none",
            "line": {"color": "#98A2B0"} if axis.ticks else _NONE,
            "major_tick_mark": "none",
            "major_gridlines": {
                "visible": not categories and (axis.ticks or axis.step is not None),
                "line": {"color": "#E9ECF1" if axis.ticks else RULE},
            },
        }
        if categories and self.chart.kind == "bar":
            spec["interval_unit"] = 1
            spec["num_font"]["rotation"] = 0  # or Calc drops every other label once one wraps
        if not isinstance(axis.title, At):
            return spec | {"name": axis.title}
        if self.box.titles_in_cells:
            return spec
        return spec | {"name": f"={self.header_of(axis.title).cell}"}

    def _limits(self, axis: Axis) -> Limits:
        """A square chart's axes share theirs. In a template, a hidden square has that effect."""
        if self.results.live or not self.chart.square or axis.limits != (None, None):
            return axis.limits
        values = [
            v for layer in self.chart.layers for point in self._points(layer) for v in point[:2]
        ]
        return _round_limits(values)

    def _series(self, layer: Layer) -> Iterator[Spec]:
        table = self.tables[layer.source]
        rows, colours = self._rows(layer), layer.colours or PALETTE
        if layer.style in get_args(ByRow):
            yield from self._named_rows(layer, table)
            return
        x, columns = self._columns(layer)
        for k, y in enumerate(columns if rows else ()):
            yield {
                "name": self.cells(table, 0, y),
                "categories": self.cells(table, rows[0], x, rows[-1]),
                "values": self.cells(table, rows[0], y, rows[-1]),
                "y_error_bars": self._whiskers(layer, rows),
            } | self._look(layer, colours[k % len(colours)], k, len(rows))

    def _whiskers(self, layer: Layer, rows: range) -> Spec | None:
        if not layer.whiskers:
            return None
        table = self.tables[layer.source]
        below, above = (
            self.cells(table, rows[0], self._named(layer.source, name)[0], rows[-1])
            for name in layer.whiskers
        )
        look = {"type": "custom", "line": {"color": INK, "width": 1}}
        return look | {"minus_values": below, "plus_values": above}

    def _look(self, layer: Layer, colour: str, index: int, count: int) -> Spec:
        if layer.style == "spacer":
            return {"fill": _NONE, "border": _NONE, "gap": 50}
        if layer.style == "bars":
            labels = {"value": True, "num_format": layer.values, "font": {"size": 8, "color": INK}}
            if layer.whiskers:
                labels["position"] = "inside_base"
            return {"fill": {"color": colour}, "gap": 50, "data_labels": layer.values and labels}
        marker = {
            "type": _MARKERS[index % 4],
            "fill": {"color": colour},
            "border": {"color": colour},
        }
        line, mark = {
            "points": (_NONE, marker | {"size": 5 if self.results.may(count < 400) else 3}),
            "dots": (_NONE, marker | {"size": 2}),
            "mark": (_NONE, marker | {"type": "diamond", "size": 13}),
            "line": ({"color": colour, "width": 1.5}, None),
            "trend": ({"color": colour, "width": 1.75}, marker | {"size": 5}),
            "guide": ({"color": colour if layer.colours else "#98A2B0", "width": 1}, None),
            "hidden": (_NONE, None),
        }[layer.style]
        return {"line": line, "marker": mark or {"type": "none"}}

    def _named_rows(self, layer: Layer, table: Placed) -> Iterator[Spec]:
        """A series for each row, since a series' name is the one label that follows its cell."""
        arrow, colour = layer.style == "arrows", (layer.colours or [INK])[0]
        sides, (x, columns) = self._sides(layer), self._columns(layer)
        marker = {
            "type": "circle",
            "size": 5,
            "fill": {"color": colour},
            "border": {"color": colour},
        }
        marked = arrow or bool(layer.colours)
        others = (other for other in self.chart.layers if other.source != layer.source)
        is_over_cloud = any(other.style == "points" for other in others)
        if is_over_cloud and not arrow:
            marker |= {"type": "diamond", "size": 10}
        for row in self._rows(layer):
            if not self.results.may(row in sides):
                continue
            y = columns[0]
            labels = {"series_name": True, "font": {"size": 9, "color": INK}}
            if marked and is_over_cloud:
                labels["fill"] = {"color": "#FFFFFF", "transparency": 15}
            is_beside = marked or layer.style == "names"
            labels |= {"position": sides.get(row, "right") if is_beside else "center"}
            yield {
                "name": self.cells(table, row, 0),
                "categories": self.cells(table, row, x, row, x + arrow),
                "values": self.cells(table, row, y, row, y + arrow),
                "line": {"color": colour, "width": 1.25} if arrow else _NONE,
                "marker": marker if marked else {"type": "none"},
                "data_labels": labels | ({"custom": [{"delete": True}]} if arrow else {}),
            }

    def _sides(self, layer: Layer) -> dict[int, str]:
        points = list(self._points(layer))
        everything = [point for other in self.chart.layers for point in self._points(other)]
        width, height = self.box.plot_width, self.box.plot_height
        if not self._is_laid_out:
            width = self.box.width - LEFT  # since no legend stands to the right
        pixels = []
        for which, axis, size in (
            (0, self.chart.x, width),
            (1, self.chart.y, height),
        ):
            low, high = self._limits(axis)
            # About where the host will end an axis that is left to it.
            least, most = _round_limits([point[which] for point in everything] or [0, 1])
            low, high = least if low is None else low, most if high is None else high
            pixels.append([(point[which] - low) / (high - low or 1) * size for point in points])
        table = self.tables[layer.source]
        texts = [as_text(table.value(row, 0)) for _x, _y, row in points]
        labels = list(zip(*pixels, texts, strict=True))
        sides = label_sides(labels, width, height, layer.style == "arrows")
        is_crowd = layer.style == "names" and len(labels) > _ALWAYS_NAMED
        kept = legible(labels, sides) if is_crowd else range(len(labels))
        return {points[i][2]: sides[i] for i in kept}

    def _points(self, layer: Layer) -> Iterator[tuple[float, float, int]]:
        """The layer's points as they are now, each with its row."""
        table, tip = self.tables[layer.source], layer.style == "arrows"
        across, columns = self._columns(layer)
        for row in self._rows(layer):
            for column in columns:
                x, y = table.value(row, across + tip), table.value(row, column + tip)
                if isinstance(x, float | int) and isinstance(y, float | int):
                    yield x, y, row

    def _rows(self, layer: Layer) -> range:
        return range(1, len(self.tables[layer.source].cells))[slice(*layer.rows)]

    @staticmethod
    def cells(table: Placed, row: int, column: int, last_row: int = 0, last_column: int = 0) -> str:
        corners = row, column, last_row or row, last_column or column
        places = (
            place + origin for place, origin in zip(corners, table.corners[:2] * 2, strict=True)
        )
        return f"={quoted(table.sheet)}!{xl_range_abs(*places)}"


def _round_limits(values: Sequence[float]) -> tuple[float, float]:
    low, high = min(values), max(values)
    rough = (high - low) / 9 or 1.0
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * m for m in (1, 2, 5, 10) if power * m >= rough)
    return math.floor(low / step - 0.1) * step, math.ceil(high / step + 0.1) * step
