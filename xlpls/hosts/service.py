"""What a spreadsheet program asks of Python: a formula's table, or a macro's next request."""

import math
from collections.abc import Sequence
from typing import Any

from xlpls.api.call import call_briefly
from xlpls.errors import InputError
from xlpls.hosts.dialogue import Dialogue, Request
from xlpls.hosts.macros.index import macro_dialogue
from xlpls.hosts.stamps import Stamps
from xlpls.language import N_, _, speaking, wording
from xlpls.language.settings import installed_language
from xlpls.options.naming import SETUP, Labels
from xlpls.workbooks.templates.workings import STAMP_FUNCTION

# A table in which None shows as #N/A, and the height and width that the host is to give it by
# repeating its last row and column.
Answer = tuple[list[list[float | str | None]], int, int]

_INTERRUPTED = N_("Python stopped during the macro, perhaps for lack of memory. Try again.")


class Service:
    """Neither method raises: what goes wrong comes back as a message for the user."""

    def __init__(self, text_limit: int, template_suffix: str) -> None:
        self._text_limit = text_limit
        self._template_suffix = template_suffix
        self._stamps = Stamps()
        self._dialogue: Dialogue | None = None

    def formula(self, name: str, places: Sequence[str], *arguments: Any) -> Answer | str | None:
        """The answer, the message to show beside #VALUE!, or None to ask for the ranges' cells.

        stamps.py explains `places`.
        """
        try:
            if name == STAMP_FUNCTION:
                return [[self._stamps.issue(places[0], arguments[0])]], 1, 1
            given = self._stamps.complete(places, arguments)
            if given is None:
                return None
            table, (height, width) = call_briefly(name, *given)
        except Exception as error:
            return self._shortened(_message(error))
        return [[self._shown(cell) for cell in row] for row in table], height, width

    def start_macro(self, macro: str) -> Request:
        self._dialogue = macro_dialogue(macro, self._template_suffix)
        return self.resume_macro(None)

    def resume_macro(self, reply: Any) -> Request:
        """The next request, given the reply to the last. "done" and "failed" end the macro."""
        try:
            with speaking(installed_language()), wording(Labels(SETUP)):
                if self._dialogue is None:  # the process that started it has died
                    raise InputError(_(_INTERRUPTED))
                return self._dialogue.send(reply)
        except StopIteration:
            return ["done"]
        except Exception as error:
            return ["failed", _message(error)]

    def _shown(self, cell: Any) -> float | str | None:
        if isinstance(cell, str):
            return self._shortened(cell)
        return float(cell) if cell is not None and math.isfinite(cell) else None

    def _shortened(self, text: str) -> str:
        # Hosts count UTF-16 units, of which an emoji or a rare kanji takes two.
        units = text.encode("utf-16-le", "replace")
        if len(units) <= 2 * self._text_limit:
            return text
        return units[: 2 * self._text_limit - 2].decode("utf-16-le", "ignore") + "…"


def shared_texts() -> dict[str, str]:
    """What either add-in must be able to say without asking Python."""
    return {
        "ok": _("OK"),
        "cancel": _("Cancel"),
        "busy": _("Another xlpls macro is still running. Try again when it has finished."),
        "blank_or_false": _(
            "Calc passes a blank cell as FALSE, and this formula is also used with a blank cell "
            "for `standardize`. Type TRUE or FALSE in that cell."
        ),
        "misplaced_logical": _(
            "TRUE or FALSE stands in the place of {argument}. To skip an argument, leave its "
            "place empty, as in PCA_SCORES(A1:E151, , FALSE)."
        ),
        "no_room": _(
            "The table of the formula in {place} needs {rows} rows and {columns} columns. Delete "
            "the formula, and enter it where so many cells are empty."
        ),
        "no_python": _('xlpls could not start Python. Run "xlpls doctor" to see why.'),
    }


def _message(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    with speaking(installed_language()):
        return _("xlpls failed unexpectedly: {error}", error=repr(error))
