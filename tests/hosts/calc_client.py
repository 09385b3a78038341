"""Plays the user of Calc. Runs in the system's Python, which has UNO; calc_driver.py calls it."""

import os
import subprocess
import time
from collections import defaultdict
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path

import uno
import unohelper
from com.sun.star.accessibility.AccessibleRole import (
    ALERT,
    DIALOG,
    LABEL,
    LIST,
    LIST_ITEM,
    PUSH_BUTTON,
    STATIC,
    TEXT,
)
from com.sun.star.awt import Rectangle, XCallback, XTopWindowListener
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException
from com.sun.star.sheet import TableFilterField
from com.sun.star.sheet.FilterOperator import LESS
from com.sun.star.task import XStatusIndicator
from com.sun.star.uno import XAdapter, XWeak
from com.sun.star.util import URL
from remote import serve

CSV = "Text - txt - csv (StarCalc)"
FILTERS = {".xlsx": "Calc MS Excel 2007 XML", ".ods": "calc8", ".pdf": "calc_pdf_Export"}


def properties(**values):
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


def descendants(accessible):
    context = accessible.getAccessibleContext()
    yield context
    for index in range(context.getAccessibleChildCount()):
        yield from descendants(context.getAccessibleChild(index))


def children_of(pid):
    """A thread or a process can end between being listed and being read."""
    found = []
    with suppress(OSError):
        for task in list(Path(f"/proc/{pid}/task").iterdir()):
            with suppress(OSError):
                found += map(int, (task / "children").read_text().split())
    return found


class Task(unohelper.Base, XCallback):
    def __init__(self, function, arguments):
        self.future, self._work = Future(), partial(function, *arguments)

    def notify(self, _data):
        try:
            self.future.set_result(self._work())
        except Exception as error:
            self.future.set_exception(error)


class Watcher(unohelper.Base, XTopWindowListener):
    def __init__(self, opened):
        self.windowOpened = lambda event: opened(event.Source)
        for ignored in ("Closing", "Closed", "Minimized", "Normalized", "Activated", "Deactivated"):
            setattr(self, f"window{ignored}", lambda _event: None)


class Indicator(unohelper.Base, XStatusIndicator, XWeak, XAdapter):
    def __init__(self, said):
        self.queryAdapter = self.queryAdapted = lambda: self  # a frame holds it weakly
        self.addReference = self.removeReference = lambda _reference: None
        self.start = lambda text, _range: said.append(text)
        self.end = lambda: said.append(None)
        self.setText = self.setValue = self.reset = lambda *_arguments: None


class Client:
    def __init__(self):
        pipe = f"pipe,name=xlpls{os.getpid()};urp;"
        # Not --headless, which cancels every dialog: svp draws them on no screen.
        backend = "gen" if "DISPLAY" in os.environ else "svp"
        self.office = subprocess.Popen(
            ["soffice", "--norestore", "--nologo", "--nodefault", f"--accept={pipe}"],
            env={**os.environ, "SAL_USE_VCLPLUGIN": backend},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
        )
        local = uno.getComponentContext()
        resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
        while self.office.poll() is None:
            with suppress(NoConnectException):
                self.context = resolver.resolve(f"uno:{pipe}StarOffice.ComponentContext")
                break
            time.sleep(0.1)
        self.create = self.context.ServiceManager.createInstance
        self.desktop = self.create("com.sun.star.frame.Desktop")
        self.functions = self.create("com.sun.star.sheet.FunctionAccess")
        self.documents = []
        self.open(None)  # LibreOffice would quit with its last document

    def open(self, path):
        url = Path(path).as_uri() if path else "private:factory/scalc"
        text = properties(FilterName=CSV, FilterOptions="44,34,76")
        settings = text if path and Path(path).read_bytes()[:2] != b"PK" else ()
        loading = self.on_main_thread(self.desktop.loadComponentFromURL, url, "_blank", 0, settings)
        self.documents.append(loading.result())
        return len(self.documents) - 1

    def close(self, book):
        self.on_main_thread(self.documents[book].close, True).result()

    def save(self, book, path):
        settings = properties(FilterName=FILTERS[Path(path).suffix])
        self.documents[book].storeToURL(Path(path).as_uri(), settings)

    def press_save(self, book):
        self.documents[book].store()

    def area(self, book, reference):
        document = self.documents[book]
        if document.NamedRanges.hasByName(reference):
            return document.NamedRanges.getByName(reference).getReferredCells()
        name, _, address = reference.rpartition("!")
        sheet = document.Sheets[name.strip("'") or 0]
        return sheet.getCellRangeByName(address) if address else sheet

    def write(self, book, reference, rows):
        corner = self.area(book, reference)
        block = corner.Spreadsheet.createCursorByRange(corner)
        block.collapseToSize(len(rows[0]), len(rows))
        # A void makes #N/A, and an empty text an empty cell.
        block.setDataArray([["" if cell is None else cell for cell in row] for row in rows])

    def clear(self, book, reference):
        self.area(book, reference).clearContents(1 | 2 | 4 | 16)

    def enter(self, book, reference, formula):
        area = self.area(book, reference)
        if ":" in reference:
            area.setArrayFormula(formula)
        else:
            area.setFormula(formula)

    def formula(self, book, reference):
        return self.area(book, reference).getCellByPosition(0, 0).getFormula()

    def read(self, book, reference):
        area = self.area(book, reference)
        if reference.endswith("!"):
            area = area.createCursor()
            area.collapseToSize(1, 1)
            area.gotoEndOfUsedArea(True)

        # One call finds the #N/A cells, which saves asking a padded table cell by cell.
        rows = area.getDataArray()
        gaps = self.functions.callFunction("ISNA", (area,)) if any(None in r for r in rows) else ()

        def error(r, c):
            return None if gaps[r][c] else area.getCellByPosition(c, r).getString()

        return [
            [error(r, c) if cell is None else cell for c, cell in enumerate(row)]
            for r, row in enumerate(rows)
        ]

    def format_as_date(self, book, reference):
        locale = uno.createUnoStruct("com.sun.star.lang.Locale")
        date = self.documents[book].NumberFormats.getStandardFormat(2, locale)
        self.area(book, reference).NumberFormat = date

    def hide_rows(self, book, reference):
        self.area(book, reference).Rows.IsVisible = False

    def filter_below(self, book, reference, limit):
        """Filter the range on its first column."""
        area = self.area(book, reference)
        rule = area.createFilterDescriptor(True)
        rule.ContainsHeader = True
        rule.setFilterFields([TableFilterField(Operator=LESS, IsNumeric=True, NumericValue=limit)])
        area.filter(rule)

    def protect(self, book):
        self.documents[book].protect("")

    def add_sheet(self, book, name):
        sheets = self.documents[book].Sheets
        sheets.insertNewByName(name, sheets.Count)

    def rename_sheet(self, book, old, new):
        self.documents[book].Sheets[old].Name = new

    def insert_rows(self, book, sheet, index, count):
        self.documents[book].Sheets[sheet].Rows.insertByIndex(index, count)

    def drop_down(self, book, reference):
        """The formula of the cell's list of choices."""
        return self.area(book, reference).Validation.getFormula1()

    def recalculate(self, book):
        self.documents[book].calculateAll()

    def type_in(self, book, reference, text):
        """Unlike `enter`, this calculates the cell even when calculation is manual."""
        self.select(book, reference)
        frame, typed = self.documents[book].CurrentController.Frame, properties(StringName=text)
        dispatch = self.create("com.sun.star.frame.DispatchHelper").executeDispatch
        self.on_main_thread(dispatch, frame, ".uno:EnterString", "", 0, typed).result()

    def press_f9(self, book):
        self.documents[book].calculate()

    def calculate_automatically(self, book, automatic):
        self.documents[book].enableAutomaticCalculation(automatic)

    def bytes_to_worker(self):
        """How much the worker has read so far, which but for its imports is what Calc sent."""
        [worker] = self.workers()
        return int(Path(f"/proc/{worker}/io").read_text().split()[1])

    def sheet_names(self, book):
        return list(self.documents[book].Sheets.ElementNames)

    def defined_names(self, book):
        return {name.Name: name.Content for name in self.documents[book].NamedRanges}

    def charts(self, book):
        return [
            {
                "sheet": sheet.Name,
                "title": chart.EmbeddedObject.Title.String,
                "series": list(self.series(chart.EmbeddedObject)),
            }
            for sheet in self.documents[book].Sheets
            for chart in sheet.Charts
        ]

    def shapes(self, book):
        """Each chart's anchor cell, and its left and top in millimetres."""
        return [
            (shape.Anchor.AbsoluteName, shape.Position.X / 100, shape.Position.Y / 100)
            for sheet in self.documents[book].Sheets
            for shape in sheet.DrawPage
        ]

    def looks(self, book):
        """For each sheet: whether it shows, its frozen panes, its grid and how it prints."""
        document = self.documents[book]
        document.setViewData(None)  # or it would be as it was at first
        views = {each.Name: each.Value for each in document.ViewData[0]}["Tables"]

        def look(sheet):
            if not sheet.IsVisible:
                return None
            view = {each.Name: each.Value for each in views[sheet.Name]}
            page = document.StyleFamilies["PageStyles"][sheet.PageStyle]
            areas = [(a.StartRow, a.StartColumn, a.EndRow, a.EndColumn) for a in sheet.PrintAreas]
            fit = page.ScaleToPagesX, page.ScaleToPagesY, page.IsLandscape, page.FooterIsOn
            panes = view["PositionRight"], view["PositionBottom"]
            return panes, view["ShowGrid"], areas, areas and fit, sheet.PrintTitleRows

        return [look(sheet) for sheet in document.Sheets]

    def rule_colours(self, book, sheet):
        """The text and fill colours of each of the sheet's conditional formats."""
        document = self.documents[book]
        areas = document.Sheets[sheet].ConditionalFormats.getConditionalFormats()
        rules = [area.getByIndex(i) for area in areas for i in range(area.Count)]
        names = [getattr(rule, "StyleName", "") for rule in rules]
        styles = [document.StyleFamilies["CellStyles"][name] for name in names if name]
        return [(style.CharColor, style.CellBackColor) for style in styles]

    def add_chart(self, book, reference):
        """Draw these cells on the first sheet."""
        frame = Rectangle(9000, 3000, 8000, 6000)
        cells = (self.area(book, reference).RangeAddress,)
        self.documents[book].Sheets[0].Charts.addNewByName("mine", frame, cells, False, False)

    def define(self, book, name, reference):
        area = self.area(book, reference)
        self.documents[book].NamedRanges.addNewByName(
            name, area.AbsoluteName, area[0, 0].CellAddress, 0
        )

    def address(self, book, reference):
        return self.area(book, reference).AbsoluteName

    def cell_in(self, book, table, label, column=1):
        """The reference of a table's cell, in the row of this label."""
        area = self.area(book, table)
        row = [cells[0] for cells in area.getDataArray()].index(label)
        sheet, _, cell = area[row, column].AbsoluteName.rpartition(".")
        return f"{sheet.lstrip('$')}!{cell}"

    def series(self, chart):
        for system in chart.getFirstDiagram().getCoordinateSystems():
            for kind in system.getChartTypes():
                for series in kind.getDataSeries():
                    parts = [each.getValues() for each in series.getDataSequences()]
                    yield {
                        part.Role: (part.getSourceRangeRepresentation(), list(part.getData()))
                        for part in parts
                    }

    def select(self, book, reference):
        document = self.documents[book]
        areas = [self.area(book, part) for part in reference.split(",")]
        chosen = areas[0]
        if len(areas) > 1:
            chosen = document.createInstance("com.sun.star.sheet.SheetCellRanges")
            chosen.addRangeAddresses([area.RangeAddress for area in areas], False)
        document.CurrentController.select(chosen)

    def menu(self):
        """The label and the command of each line of the xlpls menu."""
        provider = self.create("com.sun.star.configuration.ConfigurationProvider")
        path = "/org.openoffice.Office.Addons/AddonUI/OfficeMenuBar/org.xlpls/Submenu"
        access = "com.sun.star.configuration.ConfigurationAccess"
        lines = provider.createInstanceWithArguments(access, properties(nodepath=path))
        return {lines[name].Title: lines[name].URL for name in sorted(lines.ElementNames)}

    def click(self, book, label, answers, pause=0):
        """`pause` is how long the menu stands open."""
        frame = self.documents[book].CurrentController.Frame
        frame.activate()
        _, url = self.create("com.sun.star.util.URLTransformer").parseStrict(
            URL(Complete=self.menu()[label])
        )
        answers, shown, answering = list(answers), [], []

        def respond(dialog):
            try:
                start = time.perf_counter()
                shown.append(self.answer(dialog, answers.pop(0) if answers else "cancel"))
                self.waited -= time.perf_counter() - start
            except Exception as error:  # an answer that doesn't fit fails the test, and not hangs
                answers.clear()
                said = self.answer(dialog, "cancel")
                raise AssertionError(f"The answer does not fit the dialog: {said}") from error

        def opened(window):
            if window.isVisible() and window.AccessibleContext.AccessibleRole in (ALERT, DIALOG):
                answering.append(self.on_main_thread(respond, window))

        toolkit, watcher = self.create("com.sun.star.awt.Toolkit"), Watcher(opened)
        toolkit.addTopWindowListener(watcher)
        command = frame.queryDispatch(url, "", 0)
        time.sleep(pause)
        self.waited = -time.perf_counter()
        self.on_main_thread(command.dispatch, url, ()).result()
        self.on_main_thread(toolkit.processEventsToIdle).result()
        self.waited += time.perf_counter()
        toolkit.removeTopWindowListener(watcher)
        for each in answering:
            each.result()
        return shown

    def time_macro(self, book, label, answers, pause):
        """The seconds from the click until its result is drawn, less those spent answering."""
        said = self.click(book, label, answers, pause)
        assert self.documents[book].CurrentController.ActiveSheet.Name.endswith("Summary"), said
        return self.waited

    def status_bar_during(self, book, label):
        """Choose a line of the menu, and return what the window's progress bar said meanwhile."""
        frame, said = self.documents[book].CurrentController.Frame, []
        frame.IndicatorInterception = Indicator(said)
        self.click(book, label, [])
        return said

    def on_main_thread(self, function, *arguments):
        """A user's clicks are handled there, and windows are not safe to touch from elsewhere."""
        task = Task(function, arguments)
        self.create("com.sun.star.awt.AsyncCallback").addCallback(task, None)
        return task.future

    def answer(self, dialog, answer):
        """Give the answer, and return what the dialog said."""
        parts = defaultdict(list)
        for part in descendants(dialog):
            parts[part.AccessibleRole].append(part)
        said = (parts[LABEL] + parts[STATIC])[0].AccessibleName
        if isinstance(answer, list):
            items = [item.AccessibleName for item in parts[LIST_ITEM]]
            for item in answer:
                parts[LIST][0].selectAccessibleChild(items.index(item))
        elif isinstance(answer, tuple):
            parts[TEXT][0].setText(*answer)
        label = answer if isinstance(answer, str) else "ok"
        buttons = {button.AccessibleName.lower(): button for button in parts[PUSH_BUTTON]}
        # A warning has only OK.
        buttons.setdefault("cancel", buttons.get("ok"))
        buttons[label].doAccessibleAction(0)
        return said

    def has_opened(self):
        return any(each not in self.documents for each in self.desktop.Components)

    def adopt_opened(self):
        """The number and path of the document that a macro has opened."""
        [opened] = [each for each in self.desktop.Components if each not in self.documents]
        self.documents.append(opened)
        return len(self.documents) - 1, opened.URL and uno.fileUrlToSystemPath(opened.URL)

    def option(self, path, name):
        provider = self.create("com.sun.star.configuration.ConfigurationProvider")
        access = "com.sun.star.configuration.ConfigurationAccess"
        return provider.createInstanceWithArguments(access, properties(nodepath=path))[name]

    def function_help(self, name):
        found = self.create("com.sun.star.sheet.FunctionDescriptions").getByName(name)
        facts = {each.Name: each.Value for each in found}
        return facts["Description"], [(a.Name, a.Description) for a in facts["Arguments"]]

    def workers(self):
        """The process ids of the xlpls workers that this LibreOffice has started."""
        return [pid for child in children_of(self.office.pid) for pid in children_of(child)]

    def quit(self):
        for document in list(self.desktop.Components):
            document.close(True)
        with suppress(Exception):  # the bridge goes down during the call
            self.desktop.terminate()
        self.office.wait(60)


if __name__ == "__main__":
    client = Client()
    try:
        serve(client)
    finally:
        client.quit()
