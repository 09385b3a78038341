"""The doctor's checks of the way from Excel to Python. Windows only."""

from collections.abc import Iterator
from typing import Any

import pythoncom
import win32com.client

from xlpls.hosts.check import (
    TRIAL_DATA,
    TRIAL_FORMULA,
    TRIAL_IN_A_CELL,
    Check,
    is_first_eigenvalue,
    verdict,
)
from xlpls.hosts.excel import security
from xlpls.hosts.excel.addin import SERVER_COMMAND
from xlpls.hosts.excel.bridge import Bridge
from xlpls.hosts.excel.setup import DLL, FOLDERS, installed_path, users_copy
from xlpls.language import _, speaking
from xlpls.language.settings import installed_language

_NOT_REGISTERED = -2147221005  # CO_E_CLASSSTRING


def diagnose() -> Iterator[Check]:
    yield _addin()
    yield _bridge()
    yield from security.diagnose(installed_path())
    if installed_path().exists():
        yield _excel()


def _addin() -> Check:
    path = installed_path()
    with speaking(installed_language()):
        current = path.exists() and path.read_bytes() == users_copy()
    return verdict(
        current,
        _("The add-in for Excel is installed: {path}", path=path),
        _("The add-in for Excel is missing, or belongs to another installation: {path}", path=path),
        _('Close Excel and run "xlpls install".'),
    )


def _bridge() -> Check:
    try:
        answer = _answer_through_dll()
    except (OSError, pythoncom.com_error) as error:
        answer = error
    return verdict(
        is_first_eigenvalue(answer),
        _("The xlwings DLL starts Python and gets the right answer."),
        _("The xlwings DLL cannot get an answer from Python: {answer}", answer=answer),
        _("Run the installer again, and check that no antivirus program has removed its files."),
    )


def _answer_through_dll() -> Any:
    bridge = Bridge(DLL, FOLDERS["python_folder"], SERVER_COMMAND)
    bridge.start()
    try:
        result = bridge.call("xlpls.hosts.excel.udfs", "formula", [TRIAL_FORMULA, [""], TRIAL_DATA])
    finally:
        bridge.stop()
    return result if isinstance(result, str) else result[0][1][1]


def _excel() -> Check:
    try:
        answer = _answer_in_excel()
    except pythoncom.com_error as error:
        if error.hresult == _NOT_REGISTERED:
            return Check(True, _("Excel is not installed, so no formula was tried in it."))
        answer = error
    return verdict(
        is_first_eigenvalue(answer),
        _("A formula entered in Excel gives the right answer."),
        _("A formula entered in Excel gives a wrong answer: {answer}", answer=answer),
        _(
            "Mend what is reported above. Then look in Excel under File > Options > Add-ins > "
            "Disabled Items, and enable xlpls if it is there."
        ),
    )


def _answer_in_excel() -> Any:
    """Uses a hidden Excel of its own, which leaves the user's open workbooks alone."""
    excel = win32com.client.DispatchEx("Excel.Application")
    try:
        excel.DisplayAlerts = False
        excel.Workbooks.Open(str(installed_path()), ReadOnly=True)  # automation skips XLSTART
        sheet = excel.Workbooks.Add().Worksheets(1)
        sheet.Range("A1:B5").Value = TRIAL_DATA
        sheet.Range("D1").Formula = TRIAL_IN_A_CELL
        sheet.Range("D2").Formula = f"=INDEX({TRIAL_FORMULA}(A1:B5),1,2)"
        answer = sheet.Range("D1").Value2
        # When a formula fails, its second cell holds the message.
        return answer if isinstance(answer, float) else sheet.Range("D2").Text
    finally:
        excel.Quit()
