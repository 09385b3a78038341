"""Says what Calc's windows show, from their accessibility tree. window_driver.py calls it."""

import subprocess
from concurrent.futures import wait
from threading import Event

import uno
import unohelper
from calc_client import Client
from com.sun.star.accessibility.AccessibleStateType import ENABLED, SELECTED, SHOWING
from com.sun.star.awt import XKeyHandler
from com.sun.star.awt.Key import FIND
from remote import serve

# A grid has billions of children, and the rest would only slow each look down.
UNOPENED = ("DOCUMENT_SPREADSHEET", "TABLE", "TOOL_BAR", "SCROLL_BAR")
ROLES = (
    *UNOPENED,
    *("ALERT", "CHECK_BOX", "COMBO_BOX", "DIALOG", "FRAME", "LABEL", "LIST", "LIST_ITEM", "MENU"),
    *("MENU_ITEM", "PAGE_TAB", "PARAGRAPH", "PUSH_BUTTON", "RADIO_BUTTON", "STATIC", "TEXT"),
    *("CHECK_MENU_ITEM", "RADIO_MENU_ITEM", "TREE_ITEM", "WINDOW"),
)
ROLE_NAMES = {
    uno.getConstantByName(f"com.sun.star.accessibility.AccessibleRole.{name}"): name
    for name in ROLES
}


def visible_parts(accessible):
    """(role, name, x, y) of a part of a window and of all within it. x and y are its middle."""
    context = accessible and accessible.getAccessibleContext()
    if not context or not (states := context.getAccessibleStateSet()) & SHOWING:
        return
    role = ROLE_NAMES.get(context.getAccessibleRole(), "")
    if role and states & ENABLED:
        corner, size = context.getLocationOnScreen(), context.getSize()
        x, y = corner.X + size.Width // 2, corner.Y + size.Height // 2
        yield role, context.getAccessibleName(), x, y
    is_closed_menu = role == "MENU" and not states & SELECTED
    if role not in UNOPENED and not is_closed_menu:
        for index in range(context.getAccessibleChildCount()):
            yield from visible_parts(context.getAccessibleChild(index))


class MarkerKey(unohelper.Base, XKeyHandler):
    """Notes the Find key, which no test needs for itself, and keeps it from Calc."""

    def __init__(self):
        self.arrived = Event()

    def keyPressed(self, event):  # noqa: N802
        return event.KeyCode == FIND

    def keyReleased(self, event):  # noqa: N802
        if event.KeyCode == FIND:
            self.arrived.set()
        return event.KeyCode == FIND


class WindowClient(Client):
    def __init__(self):
        super().__init__()
        self.toolkit, self.marker = self.create("com.sun.star.awt.Toolkit"), MarkerKey()
        self.toolkit.addKeyHandler(self.marker)

    def look(self):
        """The visible parts of the window that has the keyboard, and of any open menu."""

        def parts():
            active = self.toolkit.getActiveTopWindow()
            if active and not active.getAccessibleContext():  # a menu, which its owner describes
                active = self.desktop.getCurrentFrame().getContainerWindow()
            return list(visible_parts(active))

        return self.on_main_thread(parts).result()

    def take_turn(self):
        """Returns when Calc is free for the user again."""
        self.on_main_thread(lambda: None).result()

    def settle(self):
        """Returns once Calc has dealt with the keys and clicks so far, and has drawn the result.

        It takes keys in order, so a last one marks their end. That is sent again if it was lost,
        as happens while the focus passes between windows.
        """
        self.marker.arrived.clear()
        while not self.marker.arrived.is_set():
            subprocess.run(["xdotool", "key", "Find"], check=True)
            self.take_turn()
            self.marker.arrived.wait(1)
        self.take_turn()
        idle = self.on_main_thread(self.toolkit.processEventsToIdle)
        # A dialog that opens meanwhile holds that call until it is answered.
        while not wait([idle], 1).done and not self.dialog():
            pass

    def dialog(self):
        parts = self.look()
        return parts if parts and parts[0][0] in ("ALERT", "DIALOG") else []

    def front(self):
        """The number of the document in front."""
        document = self.desktop.getCurrentComponent()
        if document not in self.documents:
            self.documents.append(document)
        return self.documents.index(document)

    def close_all(self):
        for document in list(self.desktop.Components):
            if document != self.documents[0]:
                self.on_main_thread(document.close, True).result()

    def is_selected(self, book, reference):
        chosen = self.documents[book].CurrentSelection
        return getattr(chosen, "AbsoluteName", "") == self.address(book, reference)

    def active_sheet(self, book):
        return self.documents[book].CurrentController.ActiveSheet.Name

    def has_infobar(self, book, name):
        return self.documents[book].CurrentController.hasInfobar(name)

    def title(self, book):
        return self.documents[book].Title


if __name__ == "__main__":
    client = WindowClient()
    try:
        serve(client)
    finally:
        client.quit()
