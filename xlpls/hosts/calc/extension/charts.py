"""Moves charts from one document to another.

Calc's own way to copy a chart saves it, loads it and draws it twice, which took most of a macro's
time, and cuts it off from data on another sheet. So its diagram is handed to a new, empty chart.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from com.sun.star.awt import Rectangle

_BACKGROUND = ("FillStyle", "FillColor", "LineStyle", "LineColor", "LineWidth")
_DASHES = "com.sun.star.drawing.DashTable"


class Lifted(NamedTuple):
    """A chart that has been taken off its sheet."""

    name: str
    description: str
    anchor: Any  # the address of its top left cell
    frame: Any
    diagram: Any
    title: Any
    background: dict[str, Any]
    dashes: dict[str, Any]  # the patterns that its lines refer to by name


def lift_charts(sheet: Any) -> list[Lifted]:
    lifted = [_lift(shape) for shape in sheet.getDrawPage()]
    for name in sheet.getCharts().getElementNames():
        sheet.getCharts().removeByName(name)
    return lifted


def place_chart(chart: Lifted, sheet: Any, report: Any, document: Any) -> None:
    """Its data is in the cells of the same addresses, in `document`.

    The sheet must be active. Calc anchors a chart on the active sheet wherever it stands, and
    with such an anchor it never finishes saving an .ods file.
    """
    charts, shapes = sheet.getCharts(), sheet.getDrawPage()
    charts.addNewByName("", chart.frame, (), False, False)
    shape = shapes.getByIndex(shapes.getCount() - 1)
    shape.Name, shape.Description = chart.name, chart.description
    shape.Anchor = sheet.getCellByPosition(chart.anchor.Column, chart.anchor.Row)
    model = shape.Model
    model.lockControllers()
    provider = document.createInstance("com.sun.star.chart2.data.DataProvider")
    for sequence, replace in sequences(chart.diagram):
        replace(sequence_like(sequence, provider, sequence.getSourceRangeRepresentation()))
    _copy_number_formats(chart.diagram, report.getNumberFormats(), document.getNumberFormats())
    for name, pattern in chart.dashes.items():
        model.createInstance(_DASHES).insertByName(name, pattern)
    model.attachDataProvider(provider)
    model.setFirstDiagram(chart.diagram)
    model.setTitleObject(chart.title)
    for name, value in chart.background.items():
        model.getPageBackground().setPropertyValue(name, value)
    model.unlockControllers()


def sequences(diagram: Any) -> Iterator[tuple[Any, Callable[[Any], None]]]:
    """Each run of cells that a diagram reads, and the function that puts another in its place."""
    sources = [each for series in _series(diagram) for each in (series, *_error_bars(series))]
    labelled = [each for source in sources for each in source.getDataSequences()]
    for each in (*labelled, *(axis.getScaleData().Categories for axis in _axes(diagram))):
        if each and (values := each.getValues()):
            yield values, each.setValues
        if each and (label := each.getLabel()):
            yield label, each.setLabel


def sequence_like(sequence: Any, provider: Any, cells: str) -> Any:
    """A chart's data in these cells, for the role that `sequence` has."""
    made = provider.createDataSequenceByRangeRepresentation(cells)
    made.Role = sequence.Role
    return made


def _lift(shape: Any) -> Lifted:
    model, at, size = shape.Model, shape.getPosition(), shape.getSize()
    page, dashes = model.getPageBackground(), model.createInstance(_DASHES)
    lifted = Lifted(
        shape.Name,
        shape.Description,
        shape.Anchor.getCellAddress(),
        Rectangle(at.X, at.Y, size.Width, size.Height),
        model.getFirstDiagram(),
        model.getTitleObject(),
        {name: page.getPropertyValue(name) for name in _BACKGROUND},
        {name: dashes.getByName(name) for name in dashes.getElementNames()},
    )
    model.lockControllers()
    model.setFirstDiagram(None)
    model.setTitleObject(None)
    return lifted


def _copy_number_formats(diagram: Any, old: Any, new: Any) -> None:
    """A chart knows a format by its number, which differs between documents."""
    parts = _axes(diagram)
    for series in _series(diagram):
        # The points first, since those with no format of their own show their series'.
        parts += [*map(series.getDataPointByIndex, series.AttributedDataPoints or ()), series]
    for part in parts:
        if key := part.NumberFormat:
            code, locale = old.getByKey(key).FormatString, old.getByKey(key).Locale
            known = new.queryKey(code, locale, False)
            part.NumberFormat = known if known >= 0 else new.addNew(code, locale)


def _series(diagram: Any) -> list[Any]:
    kinds = [kind for system in diagram.getCoordinateSystems() for kind in system.getChartTypes()]
    return [series for kind in kinds for series in kind.getDataSeries()]


def _error_bars(series: Any) -> Iterator[Any]:
    return filter(None, (series.ErrorBarX, series.ErrorBarY))


def _axes(diagram: Any) -> list[Any]:
    return [
        axis
        for system in diagram.getCoordinateSystems()
        for dimension in range(system.getDimension())
        for index in range(system.getMaximumAxisIndexByDimension(dimension) + 1)
        if (axis := system.getAxisByDimension(dimension, index))
    ]
