"""Where a report's axes start and end, and the steps between their numbers."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from xlpls.catalogue.chart import Axis
from xlpls.catalogue.chart_labels import text_size
from xlpls.core.arrays import Array
from xlpls.workbooks.charts.box import ChartBox
from xlpls.workbooks.charts.data import ChartData

# Pixels: the least between an axis' numbers, and between a point and the plot's edge.
_SPACING, _TIGHTEST, _CLEAR = 52, 28, 9
_BAR_AXIS = 400  # about the length of a bar chart's value axis, which the host decides
_LABEL_ROOM = 0.24  # of the plot's width: the most that is kept free for labels beyond an arrow
_NEARLY_BEST = 0.92  # of the largest scale, for which fewer numbers on the axes are worth it


class AxisScale(NamedTuple):
    """None leaves it to the host. Excel counts its steps from `low`, so that is a whole step."""

    low: float | None
    high: float | None
    step: float | None

    @classmethod
    def declared(cls, axis: Axis) -> "AxisScale":
        return cls(*axis.limits, axis.step)

    def pixels(self, values: Array, length: float) -> Array:
        assert self.low is not None
        assert self.high is not None
        return (values - self.low) / (self.high - self.low or 1) * length

    @property
    def number_format(self) -> str:
        """The same decimals throughout. Under General, Excel can show 0 as 1E-16."""
        if self.step is None or not 1e-6 <= self.step < 1e6:
            return "General"
        decimals = len(f"{self.step:.8f}".rstrip("0").partition(".")[2])
        return f"0.{'0' * decimals}".rstrip(".")


def scatter_scales(data: ChartData, box: ChartBox) -> tuple[AxisScale, AxisScale]:
    """For the data as it is now."""
    chart, plot = data.chart, np.array([box.plot_width, box.plot_height])
    points = np.vstack([np.empty((0, 2)), *(series.drawn for series in data.series)])
    if not len(points):
        points = np.array([[0.0, 0.0], [1.0, 1.0]])
    if chart.equal_scales and not data.results.live:
        return _equal_scales(data, points, plot)
    clear = _CLEAR * any(series.layer.style in ("points", "names") for series in data.series)
    x, y = (points.ravel(),) * 2 if chart.square else points.T
    spacing = _SPACING if chart.square else _TIGHTEST  # numbers are less tall than wide
    return _fitted(chart.x, x, plot[0], clear), _fitted(chart.y, y, plot[1], clear, spacing)


def bar_scale(data: ChartData) -> AxisScale:
    """The value axis, from where the bars start. Hosts leave whiskers out of their reckoning."""
    axis, whiskers, ends, stack = data.chart.y, [np.empty(0)], [np.empty(0)], np.zeros(1)
    for series in data.series:
        values = series.points[:, 1]
        stack = np.nan_to_num(values) + (stack if data.chart.stacked else 0)
        ends.append(stack[~np.isnan(values)])
        for sign, (_cells, reach) in zip((-1, 1), data.whiskers(series.layer), strict=False):
            whiskers.append((stack + sign * reach)[~np.isnan(values + reach)])
    (low, high), tips = axis.limits, np.concatenate(whiskers)
    start = next(value for value in (axis.floor, low, 0) if value is not None)
    values = np.concatenate([*ends, tips, [start, start if high is None else high]])
    if not tips.size:
        return AxisScale(start if low is None and values.min() >= start else low, high, axis.step)
    return _fitted(Axis(step=axis.step), values, _BAR_AXIS, 0)


def _fitted(
    axis: Axis, values: Array, length: float, clear: float, spacing: float = _SPACING
) -> AxisScale:
    """Round limits about the values, where the axis gives none."""
    low, high = axis.limits
    least, most = _widened(
        values.min() if low is None else low, values.max() if high is None else high
    )
    margin = (most - least) * clear / length
    step = next(_steps(max((most - least) * spacing / length, axis.step or 0)))
    if axis.step and (not axis.ticks or step <= 2 * axis.step):
        step = axis.step
    if low is None:
        low = math.floor((least - margin * (least != 0)) / step + 1e-9) * step
    if high is None:
        high = math.ceil((most + margin) / step - 1e-9) * step
    return AxisScale(_tidy(low), _tidy(max(high, low + step)), step)


def _equal_scales(data: ChartData, points: Array, plot: Array) -> tuple[AxisScale, AxisScale]:
    """The largest scale that shows all the points, and leaves arrows some room for their labels."""
    lows, highs = np.array([_widened(values.min(), values.max()) for values in points.T]).T
    arrows = [series for series in data.series if series.layer.style == "arrows"]
    dots = data.markers
    tips = np.reshape([series.points[1] for series in arrows], (-1, 2))
    sizes = np.reshape([text_size(series.name.text) for series in arrows], (-1, 2))
    ways = tips / (np.hypot(*tips.T)[:, None] + 1e-300)
    room = (np.minimum(sizes, _LABEL_ROOM * plot[0]) + _CLEAR) * ways
    unit = ((highs - lows) / plot).max()  # of the data, for one pixel
    for _round in range(4):  # the room that labels need depends on the scale, and the scale on it
        ends = np.vstack(
            [lows, highs, dots - _CLEAR * unit, dots + _CLEAR * unit, tips + room * unit]
        )
        low, high = ends.min(axis=0), ends.max(axis=0)
        unit = ((high - low) / plot).max()
    steps = _steps(unit * max(_TIGHTEST, text_size(f"{-np.abs(ends).max():.2g}")[0] + _CLEAR))
    units = {}
    for step in (next(steps), next(steps), next(steps)):
        units[step] = ((high - np.floor(low / step + 1e-9) * step) / plot).max()
    fitting = [step for step in units if units[step] * _NEARLY_BEST <= min(units.values())]
    step = min(fitting, key=lambda step: abs(math.log(step / unit / _SPACING / 1.4)))
    spans = units[step] * plot
    centred = np.round((low + high - spans) / 2 / step)
    starts = step * centred.clip(np.ceil((high - spans) / step - 1e-9), np.floor(low / step + 1e-9))
    x, y = (AxisScale(_tidy(a), _tidy(a + b), step) for a, b in zip(starts, spans, strict=True))
    return x, y


def _widened(low: float, high: float) -> tuple[float, float]:
    """Values that are all alike still need an axis."""
    spread = (abs(low) / 10 or 1.0) * (high - low <= 1e-12 * abs(low))
    return low - spread * (low != 0), high + spread


def _steps(least: float) -> Iterator[float]:
    """1, 2 and 5 times the powers of ten, from this size up."""
    power = math.floor(math.log10(least))
    steps = (_tidy(m * 10.0**p) for p in range(power, power + 3) for m in (1, 2, 5))
    return (step for step in steps if step >= least * (1 - 1e-9))


def _tidy(value: float) -> float:
    return float(f"{value:.14g}")
