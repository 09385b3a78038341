"""The built add-in's VBA, run in pyopenvba's model of Excel.

Replaced are the calls into DLLs, the form's controls, and the members of Excel that the model
lacks (vba_stand_ins.py). Those only record what they were given, or do the least that Excel would.
"""

import re
from pathlib import Path
from types import SimpleNamespace

from pyopenvba import ExcelFile
from pyopenvba.apps.excel import ExcelApplication
from pyopenvba.interpreter import (
    EMPTY,
    NULL,
    VBAErrorValue,
)
from pyopenvba.interpreter._preprocess import strip_directives

from tests.hosts.vba_stand_ins import InProcess, Outside, Proxy, from_com

DECLARE = re.compile(r"Private Declare PtrSafe Function (\w+) Lib \"(.*?)\" \((.*)\) As \w+")
# With StrPtr gone, a stand-in gets the string itself, and can write to it as Windows would.
FUNCTION = """Private Function {name}({parameters})
    {name} = Application.Outside.{name}({names})
    {write_back}
End Function
"""
WRITE_BACK = {
    "GetCurrentDirectoryW": "buffer = Application.Outside.folder & Chr(0) & buffer",
    "XLPyDLLActivateAuto": "If XLPyDLLActivateAuto = 0 Then Set result = Application.Outside "
    'Else result = "Python process exited"',
}
CONTROLS = """Public Function ItemList(): Set ItemList = Application.Outside.control: End Function
Public Function QuestionLabel(): Set QuestionLabel = Application.Outside.label: End Function
Public Function OkButton(): Set OkButton = Application.Outside.button: End Function
Public Function CancelButton(): Set CancelButton = Application.Outside.button: End Function
Public Sub Hide(): End Sub
Public Sub Show()
    If Application.Outside.user_accepts() Then OkButton_Click Else CancelButton_Click
End Sub
""".replace("(): ", "()\n").replace(": End", "\nEnd")


def runnable(name, source, bits):
    """The module's source with stand-ins for what it declares."""
    source = strip_directives(source, constants={"Win64": bits == 64})
    for function, _library, declared in DECLARE.findall(source):
        names = ", ".join(re.findall(r"By\w+ (\w+)", declared))
        write_back = WRITE_BACK.get(function, "")
        source += FUNCTION.format(
            name=function, parameters=names, names=names, write_back=write_back
        )
    source = re.sub(r"StrPtr\((\w+)\)", r"\1", DECLARE.sub("", source))
    source = source.replace("Unload ", "Application.Outside.unload ")
    source = source.replace("WithEvents ", "")  # tests call the handlers themselves
    return source + CONTROLS * (name == "Picker")


class Excel:
    """Has the add-in open, and a new workbook."""

    def __init__(self, addin, dll=None, bits=64):
        self.app = ExcelApplication.open(addin, with_vba=False)
        self.outside = self.app.application.outside = Outside(
            self.app.application, dll or InProcess(), Path(addin).parent
        )
        self.app.application._this_workbook = self.app.workbook
        self._bits = bits
        self.load(addin)
        self.app.add_workbook()

    def load(self, path):
        with ExcelFile(path) as file:
            for name, source in file.vba_modules().items():
                kind = {"Picker": "class", "ThisWorkbook": "document"}.get(name, "standard")
                if name != "Sheet1":
                    self.app.add_module(runnable(name, source, self._bits), name=name, kind=kind)

    def do(self, statements):
        self.app.add_module(f"Sub Test()\n{statements}\nEnd Sub", name="Statements")
        self.app.run("Statements.Test")

    def write(self, reference, rows):
        cells = [[EMPTY if cell is None else cell for cell in row] for row in rows]
        corner = self.app.application.vba_get("Range", [reference])
        corner.vba_get("Resize", [len(rows), len(rows[0])]).vba_set("Value", from_com(cells))

    def formula(self, call):
        """What a VBA call returns, as rows. #N/A is None, and #VALUE! is that text."""
        self.app.add_module(f"Function Test()\nTest = {call}\nEnd Function", name="Expression")
        result = self.app.run("Expression.Test")
        rows = result if isinstance(result, list) else [result]
        errors = {VBAErrorValue(2042): None, VBAErrorValue(2015): "#VALUE!"}
        rows = rows if isinstance(rows[0], list) else [rows]
        assert all(cell is not NULL for row in rows for cell in row)
        return [[errors.get(cell, cell) for cell in row] for row in rows]

    def click(self, macro, *answers, select="A1"):
        """Press a ribbon button, and return what each dialog said. Answers are as for Calc."""
        self.outside.answers, self.outside.said = list(answers), []
        self.do(f'Range("{select}").Worksheet.Activate: Range("{select}").Select')
        self.app.run("XlplsButton", Proxy(SimpleNamespace(Tag=macro)))
        return self.outside.said

    def sheet_names(self):
        return [sheet.name for sheet in self.app.sheets()]
