"""Calc in a real window on a screen of its own, used with keys and clicks as a person would.

Input goes through the X server, so it meets what a user meets: validation, dialogs and focus.
UNO only opens documents and looks. Each step waits for what it expects to see, never for a time.

    with calc_window() as window, window.open("pca.xlsx") as book:
        window.paste("Data!A1", rows)
        window.enter("set_ncomp", "2")
        window.menu("xlpls", "Values copy")
        window.wait(lambda: book.read("tbl_pca_scores")[0][1] == "PC1")
        window.screenshot("scores.png")

calc_driver.py explains references, and what a book can tell.
"""

import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from tests.hosts.accounts import PACKAGE, LinuxAccount
from tests.hosts.calc_driver import Book, Calc
from tests.hosts.remote import PATIENCE

PROGRAMS = ("Xvfb", "openbox", "xdotool", "xclip", "import")


_MAXIMISED = """<openbox_config xmlns="http://openbox.org/3.4/rc"><applications>
<application type="normal" title="*LibreOffice*"><maximized>yes</maximized></application>
</applications></openbox_config>"""

# As for someone who has used LibreOffice before: no tip of the day, and no release notes.
_NO_GREETINGS = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Misc">
<prop oor:name="ShowTipOfTheDay"><value>false</value></prop>
<prop oor:name="FirstRun"><value>false</value></prop></item>
<item oor:path="/org.openoffice.Setup/Product">
<prop oor:name="ooSetupLastVersion"><value>99.0</value></prop></item></oor:items>"""


class Part(NamedTuple):
    """Something on the screen, and where its middle is."""

    role: str
    name: str
    x: int
    y: int


@contextmanager
def calc_window(language="en", package=PACKAGE, size="1400x900"):
    """Install xlpls for a throwaway user, and start their Calc on a new screen."""
    account = LinuxAccount(package)
    try:
        account.install(language)
        with window_of(account, size) as window:
            yield window
    finally:
        account.remove()


@contextmanager
def window_of(account, size="1400x900"):
    """Start an account's Calc, with whatever it has installed."""
    with ExitStack() as stack:

        def start(*command, **popen):
            process = subprocess.Popen(command, stderr=subprocess.DEVNULL, **popen)
            stack.enter_context(process)
            stack.callback(process.terminate)
            return process

        # -displayfd finds a free display. -r stops a key from repeating when the machine is slow.
        screen = ("-displayfd", "1", "-r", "-noreset", "-nolisten", "tcp", "-screen", "0")
        server = start("Xvfb", *screen, f"{size}x24", stdout=subprocess.PIPE)
        account.popen["env"]["DISPLAY"] = f":{int(server.stdout.readline())}"
        stack.callback(account.popen["env"].pop, "DISPLAY")
        (rules := account.root / "openbox.xml").write_text(_MAXIMISED)
        manager = ("openbox", "--config-file", rules, "--startup", "echo started")
        start(*manager, stdout=subprocess.PIPE, **account.popen).stdout.readline()

        (settings := account.root / "settings").mkdir(exist_ok=True)
        (settings / "quiet.xcu").write_text(_NO_GREETINGS)
        profile = account.home / ".config/libreoffice/4/user"
        account.run("mkdir", "-p", profile)
        account.run("cp", settings / "quiet.xcu", profile / "registrymodifications.xcu")
        window = Window(account)
        stack.callback(lambda: window.remote.close())  # which a restart replaces
        stack.callback(window.dismiss)
        yield window


class Window(Calc):
    """Keys and clicks go to the document in front, which is the one that was opened last."""

    client = "window_client.py"

    def new(self):
        return self._in_front(super().new())

    def open(self, path):
        return self._in_front(super().open(path))

    def opened_by_macro(self):
        self.wait(lambda: self.remote.call("has_opened"), "a new document")
        return self._in_front(super().opened_by_macro())

    def restart(self):
        self.remote.close()
        super().__init__(self.account)

    @property
    def book(self):
        """The document in front."""
        return Book(self, self.remote.call("front"))

    def press(self, *keys):
        """Keys as xdotool names them, such as "ctrl+shift+Return"."""
        self._xdotool("key", *keys)

    def type(self, text):
        """Text beyond ASCII is pasted, since xdotool would remap a key faster than Calc follows."""
        if text.isascii():
            self._xdotool("type", "--", text)  # any faster, Calc drops one of a doubled letter
        else:
            self._copy(text)
            self.press("ctrl+v")

    def click(self, name, role=""):
        """Click the button, menu, list item or sheet tab of this name, once it is there."""

        def found():
            return [part for part in self.look() if part.name == name and role in part.role]

        self.wait(found, f"“{name}”")
        self.remote.call("settle")  # a new dialog may yet be laid out
        part = self.wait(found, f"“{name}”")[-1]
        self.click_at(part.x, part.y)

    def click_at(self, x, y):
        self._xdotool("mousemove", x, y, "click", 1)

    def menu(self, *labels):
        """Open a menu, and click the line at the end of this path."""
        for depth, label in enumerate(labels, 1):
            self.click(label, "MENU_ITEM" if 1 < depth == len(labels) else "MENU")

    def go_to(self, reference):
        """Select cells by typing their address in the Name Box."""
        book = self.book
        self.press("ctrl+shift+F5")
        self.press("ctrl+a")
        self.type(book.call("address", reference))
        self.press("Return")
        self.wait(lambda: book.call("is_selected", reference), f"{reference} selected")

    def enter(self, reference, text, key="Return"):
        """Type in a cell, in place of what it holds."""
        self.go_to(reference)
        if not text.isascii():
            self.press("space", "BackSpace")  # starts editing, so that validation applies
        self.type(text)
        self.press("Delete", key)  # Delete declines what AutoInput suggests

    def paste(self, reference, rows):
        """Paste a table as from another program, and accept how Calc offers to split it."""
        lines = ("\t".join("" if cell is None else str(cell) for cell in row) for row in rows)
        self._copy("\n".join(lines))
        self.go_to(reference)
        self.press("ctrl+v")
        self.answer("OK")

    def dialog(self):
        """What the dialog says, once there is one."""
        parts = self.wait(self._dialog, "a dialog")
        return "\n".join(part.name for part in parts if part.role in ("LABEL", "STATIC"))

    def answer(self, *names):
        """Wait for a dialog and click these in it, ending on a button. Returns what it said."""
        said, parts = self.dialog(), self._dialog()
        for name in names:
            self.click(name)
        self.wait(lambda: self._dialog() != parts, "the dialog to close")
        self.remote.call("settle")
        return said

    def dismiss(self):
        """Close any dialog or menu, and stop editing."""
        self.wait(lambda: self.press("Escape", "Escape") or not self._dialog(), "no dialog")

    def look(self):
        """The parts of the window that has the keyboard, but for its cells and toolbars."""
        return [Part(*part) for part in self.remote.call("look")]

    def wait(self, seen, what="the condition"):
        """What `seen` returns, as soon as that is true. A failure leaves a screenshot."""
        deadline = time.monotonic() + PATIENCE
        while not (result := seen()):
            if time.monotonic() > deadline:
                path = self.screenshot(tempfile.mkdtemp(prefix="xlpls-screen-") + "/screen.png")
                names = [part.name for part in self.look() if part.name]
                raise AssertionError(f"Waited in vain for {what}. See {path}, which has {names}")
            time.sleep(0.1)
        self.remote.call("take_turn")  # what was seen may be a step of a macro that goes on
        return result

    def screenshot(self, path, crop=None):
        """Save the screen, or a part such as "800x600+0+100", once it has stopped changing."""
        command = ["import", "-window", "root", *(("-crop", crop, "+repage") if crop else ())]
        self._xdotool("mousemove", 9999, 9999)  # away from anything that has a tooltip
        pictures = []
        while len(pictures) < 10 and not (pictures[1:] and pictures[-1] in pictures[:-1]):
            self.remote.call("settle")
            pictures.append(self._run(*command, "-strip", "png:-", capture_output=True).stdout)
        Path(path).write_bytes(pictures[-1])
        return path

    def _dialog(self):
        return [Part(*part) for part in self.remote.call("dialog")]

    def _in_front(self, book):
        title = book.call("title")
        self.wait(lambda: any(f"{title} - " in unquote(part.name) for part in self.look()), title)
        self.remote.call("settle")
        return book

    def _copy(self, text):
        """xclip stays to hand the text over, until the clipboard changes or the screen ends."""
        xclip, content = ("xclip", "-selection", "clipboard"), text.encode()
        self._run(*xclip, input=content, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        read = partial(self._run, *xclip, "-o", capture_output=True, check=False)
        self.wait(lambda: read().stdout == content, "the clipboard")

    def _xdotool(self, *arguments):
        self._run("xdotool", *map(str, arguments))
        self.remote.call("settle")

    def _run(self, *command, check=True, **settings):
        return subprocess.run(command, check=check, **settings, **self.account.popen)
