"""The macros' questions. One that the user cancels returns None."""

from collections.abc import Callable
from typing import Any

from com.sun.star.awt import MessageBoxButtons, MessageBoxResults
from com.sun.star.awt.MessageBoxType import INFOBOX, QUERYBOX, WARNINGBOX
from com.sun.star.awt.PosSize import POS

from .link import INSTALLATION

_OK, _CANCEL = 1, 2  # PushButtonType
_MARGIN, _WIDTH, _LINE, _TEXT_LINE, _HIGHEST_LIST = 6, 260, 14, 9, 140  # in dialog units
_LETTERS_ACROSS = 70


class Dialogs:
    def __init__(self, context: Any, parent: Any) -> None:
        self._create = context.getServiceManager().createInstance
        self._toolkit = self._create("com.sun.star.awt.Toolkit")
        self._parent = parent

    def warn(self, text: str) -> None:
        self._message(WARNINGBOX, MessageBoxButtons.BUTTONS_OK, text)

    def inform(self, text: str) -> None:
        self._message(INFOBOX, MessageBoxButtons.BUTTONS_OK, text)

    def confirm(self, question: str) -> bool | None:
        buttons = MessageBoxButtons.BUTTONS_YES_NO_CANCEL | MessageBoxButtons.DEFAULT_BUTTON_NO
        answer = self._message(QUERYBOX, buttons, question)
        return {MessageBoxResults.YES: True, MessageBoxResults.NO: False}.get(answer)

    def ask(self, question: str) -> Any:
        return self._form(question, "Edit", lambda field: field.getText(), Height=_LINE)

    def pick(self, question: str, *items: str) -> Any:
        return self._list(question, items, SelectedItems=(0,))

    def choose(self, question: str, *items: str) -> Any:
        # Outside simple mode each click selects or unselects an item, with no need for Ctrl.
        return self._list(question, items, MultiSelection=True, MultiSelectionSimpleMode=False)

    def _list(self, question: str, items: tuple[str, ...], **mode: Any) -> Any:
        def flags(field: Any) -> list[bool]:
            chosen = field.getSelectedItemsPos()
            return [position in chosen for position in range(len(items))]

        height = min(_TEXT_LINE * (len(items) + 2), _HIGHEST_LIST)
        return self._form(question, "ListBox", flags, Height=height, StringItemList=items, **mode)

    def _message(self, kind: Any, buttons: int, text: str) -> Any:
        box = self._toolkit.createMessageBox(self._parent, kind, buttons, "xlpls", text)
        try:
            return box.execute()
        finally:
            box.dispose()

    def _form(self, question: str, kind: str, read: Callable[[Any], Any], **field: Any) -> Any:
        """Show the question above one field, and `read` that field if the user presses OK."""
        # In UTF-8 a kanji has three bytes, and is about as wide as three letters.
        text_height = _TEXT_LINE * (2 + len(question.encode()) // _LETTERS_ACROSS)
        field_top = _MARGIN + text_height
        button = {"PositionY": field_top + field["Height"] + _MARGIN, "Width": 50, "Height": _LINE}
        model = self._create("com.sun.star.awt.UnoControlDialogModel")
        model.Title = "xlpls"
        model.Width = _WIDTH + 2 * _MARGIN
        model.Height = button["PositionY"] + _LINE + _MARGIN

        def add(name: str, kind: str, **properties: Any) -> None:
            control = model.createInstance(f"com.sun.star.awt.UnoControl{kind}Model")
            for key, value in {"PositionX": _MARGIN, "Width": _WIDTH, **properties}.items():
                setattr(control, key, value)
            model.insertByName(name, control)

        add(
            "text",
            "FixedText",
            PositionY=_MARGIN,
            Height=text_height,
            Label=question,
            MultiLine=True,
        )
        add("field", kind, PositionY=field_top, **field)
        for name, role, left in (("ok", _OK, _WIDTH - 100), ("cancel", _CANCEL, _WIDTH - 44)):
            looks = {"Label": INSTALLATION[name], "DefaultButton": role == _OK, **button}
            add(name, "Button", PushButtonType=role, PositionX=left, **looks)

        dialog = self._create("com.sun.star.awt.UnoControlDialog")
        dialog.setModel(model)
        dialog.createPeer(self._toolkit, self._parent)
        outer, own = self._parent.getPosSize(), dialog.getPosSize()
        left, top = (outer.Width - own.Width) // 2, (outer.Height - own.Height) // 2
        dialog.setPosSize(left, top, 0, 0, POS)
        try:
            return read(dialog.getControl("field")) if dialog.execute() else None
        finally:
            dialog.dispose()
