"""Copies a report's sheets into the user's document, with all that Calc's import leaves behind."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from typing import Any

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.uno import Exception as UnoError

from .charts import lift_charts, place_chart

_PAGE_SETTINGS = (
    *("IsLandscape", "Width", "Height", "ScaleToPagesX", "ScaleToPagesY", "FirstPageNumber"),
    *("LeftMargin", "RightMargin", "TopMargin", "BottomMargin", "HeaderIsOn", "FooterIsOn"),
    *("FooterIsDynamicHeight", "FooterBodyDistance", "FooterHeight", "RightPageFooterContent"),
)
_LOAD_SETTINGS = "/org.openoffice.Office.Calc/Formula/Load"
_FIT_ROWS, _NEVER = "RecalcOptimalRowHeightMode", 1


def properties(**values: Any) -> tuple[Any, ...]:
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


def copy_report(context: Any, path: str, document: Any, position: int) -> None:
    """Insert all of that file's sheets under their own names, and show the first."""
    create = context.getServiceManager().createInstance
    report = create("com.sun.star.sheet.SpreadsheetDocument")  # with no window, which takes time
    try:
        with _not_fitting_rows(create):
            url = uno.systemPathToFileUrl(path)
            report.load(properties(URL=url, FilterName="Calc MS Excel 2007 XML", ReadOnly=True))
        charts = {sheet.getName(): lift_charts(sheet) for sheet in report.getSheets()}
        _copy_sheets(report, document, position)
        views = _by_name(report.getViewData()[0])["Tables"]
        # Backwards, so that the first is left active.
        for name in [sheet.getName() for sheet in report.getSheets() if sheet.IsVisible][::-1]:
            sheet = document.getSheets().getByName(name)
            _show(sheet, _by_name(views.getByName(name)), document.getCurrentController(), create)
            for chart in charts[name]:
                place_chart(chart, sheet, report, document)
    finally:
        report.close(True)


@contextmanager
def _not_fitting_rows(create: Any) -> Iterator[None]:
    """A report's rows have fixed heights. To fit them, Calc would first draw every chart."""
    settings = create(
        "com.sun.star.configuration.ConfigurationProvider"
    ).createInstanceWithArguments(
        "com.sun.star.configuration.ConfigurationUpdateAccess", properties(nodepath=_LOAD_SETTINGS)
    )

    def change(value: int) -> None:
        settings.setPropertyValue(_FIT_ROWS, value)
        settings.commitChanges()

    with ExitStack() as restoring:
        with suppress(UnoError):  # an administrator can lock the option
            users = settings.getPropertyValue(_FIT_ROWS)
            change(_NEVER)
            restoring.callback(change, users)
        yield


def _copy_sheets(report: Any, document: Any, position: int) -> None:
    _rename_clashing_styles(report, document)
    sheets = document.getSheets()
    for index, original in enumerate(report.getSheets(), position):
        sheets.importSheet(report, original.getName(), index)
        sheets[index].IsVisible = original.IsVisible
        _copy_printing(original, sheets[index], report, document)


def _rename_clashing_styles(report: Any, document: Any) -> None:
    """Calc numbers each file's conditional styles alike, and on import the document's own win."""
    ours, theirs = (each.getStyleFamilies().getByName("CellStyles") for each in (report, document))
    unused = (name for n in count(1) if not theirs.hasByName(name := f"xlpls rule {n}"))
    renamed: dict[str, str] = {}
    for sheet in report.getSheets():
        for rules in sheet.ConditionalFormats.getConditionalFormats():
            for rule in map(rules.getByIndex, range(rules.getCount())):
                old = getattr(rule, "StyleName", "")  # a colour scale has none
                if old and old not in renamed and theirs.hasByName(old):
                    renamed[old] = next(unused)
                    ours.getByName(old).setName(renamed[old])
                if old in renamed:
                    rule.StyleName = renamed[old]


def _copy_printing(original: Any, copy: Any, report: Any, document: Any) -> None:
    areas = original.getPrintAreas()
    if not areas:
        return
    for area in areas:
        area.Sheet = copy.getRangeAddress().Sheet
    copy.setPrintAreas(areas)
    if original.getPrintTitleRows():
        copy.setTitleRows(original.getTitleRows())
    ours, theirs = (each.getStyleFamilies().getByName("PageStyles") for each in (report, document))
    style = ours.getByName(original.PageStyle)
    name = f"xlpls {'landscape' if style.IsLandscape else 'portrait'}"
    if not theirs.hasByName(name):
        theirs.insertByName(name, document.createInstance("com.sun.star.style.PageStyle"))
        for part in _PAGE_SETTINGS:
            theirs.getByName(name).setPropertyValue(part, style.getPropertyValue(part))
    copy.PageStyle = name


def _show(sheet: Any, view: dict[str, Any], window: Any, create: Any) -> None:
    """Frozen panes and a hidden grid can be set only on the active sheet."""
    window.setActiveSheet(sheet)
    if view["VerticalSplitMode"]:
        window.freezeAtPosition(view["PositionRight"], view["PositionBottom"])
    dispatcher = create("com.sun.star.frame.DispatchHelper")
    dispatcher.executeDispatch(window.getFrame(), ".uno:ToggleSheetGrid", "", 0, ())


def _by_name(values: Any) -> dict[str, Any]:
    return {each.Name: each.Value for each in values}
