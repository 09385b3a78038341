"""The two UNO services: the formulas, and the macros behind the menu."""

from functools import partial
from threading import Lock
from typing import Any

import unohelper
from com.sun.star.frame import XDispatch, XDispatchProvider
from org.xlpls import XFormulas

from .dialogs import Dialogs
from .formulas import calculate
from .link import INSTALLATION, Worker
from .spilling import Spiller
from .workbook import Workbook

_worker = Worker()
_one_macro = Lock()  # while one shows progress, Calc goes on taking clicks


class Formulas(unohelper.Base, XFormulas):
    """Gets a method for each formula of the catalogue."""

    def __init__(self, context: Any) -> None:
        spiller = Spiller(context)
        for name in INSTALLATION["formulas"]:
            setattr(self, name, partial(calculate, _worker, spiller, name))


class Macros(unohelper.Base, XDispatchProvider, XDispatch):
    """Python leads each macro, and its requests are listed in xlpls/hosts/verbs.py."""

    def __init__(self, context: Any, *_frame: Any) -> None:
        self._context = context

    def queryDispatch(self, _url: Any, _target: str, _flags: int) -> Any:  # noqa: N802
        """Calc asks this once the menu bar is used, so Python can start while the user chooses."""
        _worker.prepare()
        return self

    def addStatusListener(self, _listener: Any, _url: Any) -> None:  # noqa: N802
        """The menu's lines are always enabled."""

    removeStatusListener = addStatusListener  # noqa: N815

    def dispatch(self, url: Any, _arguments: Any) -> None:
        self._run(url.Path)

    def _run(self, macro: str) -> None:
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
