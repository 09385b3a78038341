"""Where the labels of a scatter chart stand."""

from collections.abc import Iterator, Sequence

import numpy as np

from xlpls.catalogue.chart_labels import (
    BESIDE,
    ON_ARROW,
    ON_CURVE,
    PointLabel,
    Spot,
    place_labels,
    text_size,
)
from xlpls.core.arrays import Array
from xlpls.workbooks.charts.box import ChartBox
from xlpls.workbooks.charts.data import ChartData, Series
from xlpls.workbooks.charts.fanned_labels import fanned_labels
from xlpls.workbooks.charts.scales import AxisScale

# Where labels would take more than this share of the plot, they are set smaller.
_CROWDED = 0.07
_DENSE_FAN = 13  # arrows. Fewer find room beside their own tips
_NEVER_LEFT_OUT = 3  # the first of a chart's names, which are those that its text speaks of


def has_label(series: Series, data: ChartData) -> bool:
    """A template's arrows get theirs from another layer, whose cells follow the data."""
    return series.layer.is_by_row and not (data.results.live and series.layer.style == "arrows")


def label_font_size(data: ChartData, box: ChartBox) -> int:
    texts = [series.name.text for series in data.series if has_label(series, data)]
    area = sum(width * height for width, height in map(text_size, texts))
    return 8 if area > _CROWDED * box.plot_width * box.plot_height else 9


def label_spots(
    data: ChartData, box: ChartBox, x: AxisScale, y: AxisScale
) -> dict[Series, Spot | None]:
    """None for a name that finds no room. A template's labels keep to the four sides of a point."""
    plot, size = (box.plot_width, box.plot_height), label_font_size(data, box)

    def pixels(points: Array) -> Array:
        return np.column_stack([x.pixels(points[:, 0], plot[0]), y.pixels(points[:, 1], plot[1])])

    named = [one for one in data.series if has_label(one, data) and len(one.drawn)]
    if not named:
        return {}
    named.sort(key=lambda one: one.layer.style == "names")
    optional = [one for one in named if one.layer.style == "names"][_NEVER_LEFT_OUT:]
    labels = []
    for one in named:
        start, end = pixels(one.drawn)[:2][[0, -1]]
        labels.append(
            PointLabel(
                tuple(end),
                text_size(one.name.text, size),
                outward=tuple(end - start),
                is_fixed=one.layer.is_centred,
                is_optional=data.results.fixed(one in optional, False),
            )
        )
    is_fan = len(named) >= _DENSE_FAN and not len(data.markers) and not data.results.live
    spots: Sequence[Spot | None] | None = fanned_labels(labels, plot) if is_fan else None
    if spots is None:
        lines = [(pixels(line), cost) for line, cost in _lines(data, x, y)]
        given = labels, plot, pixels(data.markers), lines
        spots = place_labels(*given, BESIDE[:1], 4) if data.results.live else place_labels(*given)
    return dict(zip(named, spots, strict=True))


def _lines(data: ChartData, x: AxisScale, y: AxisScale) -> Iterator[tuple[Array, float]]:
    """What a label would rather not cover, each with the cost of doing so."""
    for series in data.series:
        if series.layer.style == "arrows" and len(series.drawn):
            yield series.drawn, ON_ARROW
        elif series.layer.style in ("guide", "line") and len(series.drawn):
            yield series.drawn, ON_CURVE
    if (x.low or 0) < 0 < (x.high or 0):
        yield np.array([[0, y.low], [0, y.high]]), ON_CURVE
    if (y.low or 0) < 0 < (y.high or 0):
        yield np.array([[x.low, 0], [x.high, 0]]), ON_CURVE
