"""Copies a report's sheets into the user's document.

Calc imports one sheet at a time, and cuts a chart off from data on another. Those ties are remade.
"""

from collections.abc import Iterator
from typing import Any

_MARGINS = ("LeftMargin", "RightMargin", "TopMargin", "BottomMargin")
_PAGE_SETTINGS = ("IsLandscape", "Width", "Height", "PageScale", "HeaderIsOn", *_MARGINS)


def copy_sheets(report: Any, document: Any) -> list[Any]:
    """Append all of the report's sheets, under their own names, and return the copies."""
    sheets, names = document.getSheets(), report.getSheets().getElementNames()
    for name in names:
        sheets.importSheet(report, name, sheets.getCount())
    for original in report.getSheets():
        copy = sheets.getByName(original.getName())
        _restore_printing(original, copy, report, document)
        # A chart stays anchored by its old sheet's number, and is drawn by that sheet's columns.
        for old, new in zip(original.getDrawPage(), copy.getDrawPage(), strict=True):
            at = old.Anchor.getCellAddress()
            new.Anchor = copy.getCellByPosition(at.Column, at.Row)
            new.setPosition(old.getPosition())
        for old, new in zip(original.getCharts(), copy.getCharts(), strict=True):
            _restore_chart(old.getEmbeddedObject(), new.getEmbeddedObject(), document)
    return [sheets.getByName(name) for name in names]


def _restore_printing(original: Any, copy: Any, report: Any, document: Any) -> None:
    """Page settings stay behind on import."""
    ours, theirs = (each.getStyleFamilies().getByName("PageStyles") for each in (report, document))
    style = ours.getByName(original.PageStyle)
    name = f"xlpls {style.PageScale}% {'landscape' if style.IsLandscape else 'portrait'}"
    if not theirs.hasByName(name):
        theirs.insertByName(name, document.createInstance("com.sun.star.style.PageStyle"))
        for part in _PAGE_SETTINGS:
            theirs.getByName(name).setPropertyValue(part, style.getPropertyValue(part))
    copy.PageStyle = name
    areas = original.getPrintAreas()
    for area in areas:
        area.Sheet = copy.getRangeAddress().Sheet
    copy.setPrintAreas(areas)
    if original.getPrintTitleRows():
        copy.setTitleRows(original.getTitleRows())


def _restore_chart(original: Any, copy: Any, document: Any) -> None:
    if original.hasInternalDataProvider() or not copy.hasInternalDataProvider():
        return
    provider = document.createInstance("com.sun.star.chart2.data.DataProvider")

    def same_cells(sequence: Any) -> Any:
        cells = sequence.getSourceRangeRepresentation()
        made = provider.createDataSequenceByRangeRepresentation(cells)
        made.Role = sequence.Role
        return made

    def restore(old: Any, new: Any) -> Any:
        new.setValues(same_cells(old.getValues()))
        new.setLabel(old.getLabel() and same_cells(old.getLabel()))
        return new

    copy.lockControllers()
    copy.attachDataProvider(provider)
    systems = (chart.getFirstDiagram().getCoordinateSystems() for chart in (original, copy))
    for old_system, new_system in zip(*systems, strict=True):
        for old, new in zip(_series_data(old_system), _series_data(new_system), strict=True):
            restore(old, new)
        categories = old_system.getAxisByDimension(0, 0).getScaleData().Categories
        axis = new_system.getAxisByDimension(0, 0)
        scale = axis.getScaleData()
        scale.Categories = categories and restore(categories, scale.Categories)
        axis.setScaleData(scale)
    copy.unlockControllers()


def _series_data(system: Any) -> Iterator[Any]:
    for kind in system.getChartTypes():
        for series in kind.getDataSeries():
            yield from _by_role(series.getDataSequences())


def _by_role(sequences: Any) -> list[Any]:
    """A copy may list x and y in another order."""
    return sorted(sequences, key=lambda sequence: str(sequence.getValues().Role))
