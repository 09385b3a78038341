"""What the VBA reaches that pyopenvba's model of Excel does not have."""

import re
import shutil
from datetime import UTC
from types import SimpleNamespace

from pyopenvba.apps.excel import Workbook
from pyopenvba.apps.excel._model import Application, Sheets, Worksheet
from pyopenvba.interpreter import (
    EMPTY,
    MISSING,
    NULL,
    VBAArray,
    VBADate,
    VBAErrorValue,
    VBAInt,
    VBAObject,
)
from pyopenvba.interpreter._objects import MemberSpec
from pyopenvba.interpreter._values import error

from tests.hosts.remote import RemoteError
from xlpls.hosts.excel import udfs

BUTTONS = {"ok": 1, "cancel": 2, "yes": 6, "no": 7}
DISABLED, INTERRUPT, ERROR_HANDLER = range(3)  # XlEnableCancelKey
READ_ONLY = 3  # XlFileAccess


def to_com(value):
    """A VBA value as pywin32 would hand it to Python."""
    if isinstance(value, VBAArray) and value.dimensions == 2:
        rows, columns = (range(low, high + 1) for low, high in value.bounds)
        return tuple(tuple(to_com(value.get([r, c])) for c in columns) for r in rows)
    if isinstance(value, VBAArray):
        return tuple(map(to_com, value.elements()))
    if isinstance(value, VBAErrorValue):
        return 0x800A0000 + value.number - 2**32
    if isinstance(value, VBADate):
        return value.to_datetime().replace(tzinfo=UTC)
    if isinstance(value, VBAInt):
        return int(value)
    return None if value is EMPTY or value is MISSING else value


def from_com(value):
    if not isinstance(value, list | tuple):
        return NULL if value is None else value
    if not value or not all(isinstance(item, list | tuple) for item in value):
        return VBAArray([(0, len(value) - 1)], items=list(map(from_com, value)))
    bounds = [(0, len(value) - 1), (0, len(value[0]) - 1)]
    return VBAArray(bounds, items=[from_com(c) for col in zip(*value, strict=True) for c in col])


class InProcess:
    """Stands where com_client.py does, with no DLL and no COM."""

    def call(self, method, *arguments):
        if method == "call_udf":
            module, udf, values = arguments
            assert module == udfs.__name__
            return getattr(udfs, udf)(*values)[0][0]
        return None


class Proxy(VBAObject):
    """Lets VBA use a Python object."""

    def __init__(self, target):
        self.target = target

    def vba_get(self, name, args=(), named=None):
        found = getattr(self.target, name)
        return found(*args, **(named or {})) if callable(found) else found

    def vba_set(self, name, value, args=(), named=None, *, by_ref=False):
        setattr(self.target, name, value)


def stand_in(owner, name, *parameters):
    def getter(self, *arguments):
        application = self if owner is Application else getattr(self, "book", self).application
        return getattr(application.outside, name)(self, *arguments)

    owner.vba_add_member(MemberSpec(name, "method", getter, parameters=parameters))


def plain_property(owner, name, first):
    """A property that only keeps its value."""

    def getter(self):
        return vars(self).get(name, first)

    def setter(self, value):
        vars(self)[name] = value

    owner.vba_add_member(MemberSpec(name, "property", getter, setter))


STAND_INS = [
    (Application, "Outside"),
    (Application, "CommandBars", "Index"),
    (Application, "DefaultFilePath"),
    (Application, "Hwnd"),
    (Application, "InputBox", "Prompt", "Title", "Type"),
    (Application, "International", "Index"),
    (Application, "MacroOptions", "Macro", "Description", "Category", "ArgumentDescriptions"),
    (Application, "PathSeparator"),
    (Sheets, "Copy", "After"),
    (Workbook, "ChangeFileAccess", "Mode"),
    (Workbook, "Charts"),
    (Worksheet, "ChartObjects"),
    (Workbook, "ChangeLink", "Name", "NewName", "Type"),
    (Workbook, "LinkSources", "Type"),
    (Workbook, "SaveCopyAs", "Filename"),
]
for member in STAND_INS:
    stand_in(*member)
plain_property(Application, "EnableCancelKey", INTERRUPT)
plain_property(Workbook, "FileFormat", 51)
plain_property(Workbook, "IsAddin", True)
plain_property(Workbook, "ReadOnly", False)


class Outside:
    """Windows, the DLL, the user, and what the model of Excel lacks."""

    def __init__(self, application, dll, documents):
        self.folder = r"C:\Users\me\Documents"
        self.dlls, self.activations, self.said, self.answers = [], [], [], []
        self.links, self.help, self.sent, self.series = [], {}, [], {}
        self.alive, self.can_start, self.in_wizard, self.country = False, True, False, 1
        self.items, self.chosen = [], []
        self.label, self.button = Proxy(SimpleNamespace()), Proxy(SimpleNamespace())
        self.control = Proxy(self)
        self.status_bars, self.presses_esc, self.guards_add_ins = [], False, False
        self._application, self._dll, self._documents = application, dll, documents

    def __getattr__(self, name):
        """VBA's CamelCase names are the snake_case ones here."""
        snake = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()
        return object.__getattribute__(self, snake)

    def outside(self, _application):
        return Proxy(self)

    def load_library_w(self, path):
        self.dlls.append(path)
        return 1

    def get_current_directory_w(self, _capacity, _buffer):
        return len(self.folder)

    def set_current_directory_w(self, path):
        self.folder = path
        return 1

    def xlpy_dllactivate_auto(self, _result, command, mode):
        self.activations.append((self.folder, command, int(mode)))
        self.alive = mode == 1 and self.can_start
        if self.alive:
            self._dll.call("start", self.dlls[-1], self.folder, command)
        else:
            self._dll.call("stop")
        return 0 if self.can_start else -1

    def call_udf(self, module, udf, arguments):
        if not self.alive:
            raise error(462, "The remote server machine does not exist or is unavailable")
        try:
            result = from_com(self._dll.call("call_udf", module, udf, to_com(arguments)))
        except RemoteError as failure:
            raise error(440, str(failure)) from None
        self.sent.append(to_com(arguments))
        self.status_bars.append(self._application.vba_get("StatusBar"))
        if self.presses_esc:
            cancel_key = self._application.vba_get("EnableCancelKey")
            assert cancel_key != INTERRUPT, "Excel would offer the debugger"
            if cancel_key == ERROR_HANDLER:
                raise error(18, "User interrupt occurred")
        return result

    def _answer(self, question):
        self.said.append(question)
        return self.answers.pop(0) if self.answers else "cancel"

    def find_window_w(self, _window_class, _title):
        return int(self.in_wizard)

    def message_box_w(self, _owner, text, _caption, _style):
        return BUTTONS[self._answer(text)]

    def input_box(self, _application, prompt, _title, _type):
        answer = self._answer(prompt)
        return answer[0] if isinstance(answer, tuple) else False

    def user_accepts(self):
        self.chosen = self._answer(self.label.target.Caption)
        return self.chosen != "cancel"

    def add_item(self, item):
        self.items.append(item)

    def list_count(self):
        return len(self.items)

    def selected(self, index):
        return self.items[index] in self.chosen

    def unload(self, _form):
        self.items = []

    def command_bars(self, _application, _name):
        new = Proxy(SimpleNamespace(Enabled=not self.in_wizard))
        return Proxy(SimpleNamespace(Controls=lambda _index: new))

    def default_file_path(self, _application):
        return str(self._documents)

    def hwnd(self, _application):
        return 1

    def international(self, _application, _index):
        return self.country

    def macro_options(self, application, macro, description, _category, arguments):
        if self.guards_add_ins and application.vba_get("ThisWorkbook").vba_get("IsAddin"):
            raise error(1004, "Cannot edit a macro on a hidden workbook")
        self.help[macro] = (description, to_com(arguments))

    def path_separator(self, _application):
        return "/"

    def copy(self, sheets, after):
        """Copies the sheets' names and values, and the defined names."""
        if after.book.vba_get("ProtectStructure"):
            raise error(1004, "The workbook is protected")
        for source in sheets.vba_items():
            if not source.vba_get("Visible"):
                raise error(1004, "A hidden sheet cannot be selected")
            after = after.book.vba_get("Sheets").vba_get("Add", [], {"After": after})
            after.vba_set("Name", source.name)
            used = source.vba_get("UsedRange")
            target = after.vba_get("Range", [used.vba_get("Address")])
            target.vba_set("Value2", used.vba_get("Value2"))
        taken = [name.vba_get("Name") for name in after.book.vba_get("Names").vba_iterate()]
        for name in sheets.book.vba_get("Names").vba_iterate():
            definition = [name.vba_get("Name"), name.vba_get("RefersTo")]
            assert definition[0] not in taken, "Excel would confine it to its sheet"
            after.book.vba_get("Names").vba_get("Add", definition)

    def change_file_access(self, book, mode):
        book.vba_set("ReadOnly", int(mode) == READ_ONLY)

    def charts(self, _book):
        return from_com([])

    def chart_objects(self, sheet):
        """A chart of one series, on each sheet that `series` has one for."""
        series = from_com([Proxy(self.series[sheet.name])] if sheet.name in self.series else [])
        chart = Proxy(SimpleNamespace(SeriesCollection=series))
        return from_com([Proxy(SimpleNamespace(Name="Chart 1", Chart=chart))])

    def link_sources(self, _book, _type):
        return from_com(self.links) if self.links else EMPTY

    def change_link(self, _book, name, new_name, _type):
        self.links[self.links.index(name)] = new_name

    def save_copy_as(self, book, path):
        shutil.copyfile(book.vba_get("FullName"), path)
