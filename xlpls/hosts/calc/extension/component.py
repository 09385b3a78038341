"""The two UNO services: the formulas, and the macros behind the menu."""

from collections.abc import Callable
from threading import Lock
from typing import Any

import unohelper
from com.sun.star.task import XJobExecutor
from org.xlpls import XFormulas

from .blanks import blank_or_not
from .cells import cells_of, shown, trimmed
from .dialogs import Dialogs
from .link import INSTALLATION, NoPythonError, Worker
from .workbook import Workbook

# Calc passes a reference to one blank cell as 0, which for these arguments can mean nothing else.
_NEVER_ZERO = ("ncomp", "options", "scale_labels")

_worker = Worker()
_one_macro = Lock()  # while one shows progress, Calc goes on taking clicks


class Formulas(unohelper.Base, XFormulas):
    """Gets a method for each formula of the catalogue."""

    def __init__(self, _context: Any) -> None:
        for name in INSTALLATION["formulas"]:
            setattr(self, name, _formula(name))


def _formula(name: str) -> Callable[..., Any]:
    def calculate(document: Any, *arguments: Any) -> Any:
        ranges = {i: each for i, each in enumerate(arguments) if hasattr(each, "getDataArray")}
        given = zip(INSTALLATION["formulas"][name], arguments, strict=True)
        values = [None if key in _NEVER_ZERO and value == 0 else value for key, value in given]
        names = INSTALLATION["formulas"][name]
        if "standardize" in names and values[position := names.index("standardize")] == 0:
            blank = blank_or_not(document, name, position, arguments[0])
            if blank == {True, False}:
                return shown(INSTALLATION["blank_or_false"])
            if blank == {True}:
                values[position] = None
        for i, area in zip(ranges, trimmed(list(ranges.values())), strict=True):
            values[i] = cells_of(area, document)
        try:
            return shown(_worker.call("formula", name, *values))
        except NoPythonError as error:
            return shown(str(error))

    return calculate


class Macros(unohelper.Base, XJobExecutor):
    """Python leads each macro, and its requests are listed in dialogue.py."""

    def __init__(self, context: Any) -> None:
        self._context = context

    def trigger(self, macro: str) -> None:
        workbook = Workbook(self._context)
        dialogs = Dialogs(self._context, workbook.window())
        if not _one_macro.acquire(blocking=False):
            dialogs.warn(INSTALLATION["busy"])
            return
        try:
            verb, *texts = _worker.call("start_macro", macro)
            while verb not in ("done", "failed"):
                perform = getattr(dialogs if hasattr(dialogs, verb) else workbook, verb)
                verb, *texts = _worker.call("resume_macro", perform(*texts))
            if verb == "failed":
                dialogs.warn(*texts)
        except Exception as error:  # LibreOffice would drop it without a word
            dialogs.warn(str(error))
        finally:
            _one_macro.release()
            workbook.end_progress()


g_ImplementationHelper = unohelper.ImplementationHelper()  # noqa: N816 (the loader's name for it)
g_ImplementationHelper.addImplementation(Formulas, "org.xlpls.Formulas", ("org.xlpls.Formulas",))
g_ImplementationHelper.addImplementation(Macros, "org.xlpls.Macros", ("org.xlpls.Macros",))
