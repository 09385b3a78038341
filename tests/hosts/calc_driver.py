"""A running LibreOffice Calc with the extension, and its documents.

A reference is a defined name, "A1:B2" on the first sheet, "Sheet!A1:B2", or "Sheet!" for all of
a sheet. Cells are read as float or str: a blank is "", #N/A is None, another error is its text.
"""

import shutil
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from tests.hosts.accounts import PACKAGE, SYSTEM_PYTHON, LinuxAccount
from tests.hosts.remote import Remote


@contextmanager
def calc_session(language="en", package=PACKAGE):
    """Install xlpls for a throwaway user, and start their Calc."""
    account = LinuxAccount(package)
    try:
        account.install(language)
        calc = Calc(account)
        try:
            yield calc
        finally:
            calc.remote.close()
    finally:
        account.remove()


class Calc:
    client = "calc_client.py"

    def __init__(self, account):
        self.account = account
        self.remote = Remote([SYSTEM_PYTHON, account.clients / self.client], **account.popen)
        self.remote.call("workers")  # waits until Calc has started

    def new(self):
        return Book(self, self.remote.call("open", None))

    def open(self, path):
        """Opens a copy, since Calc's user may not be able to read the original."""
        folder = self.account.home / uuid4().hex
        folder.mkdir()
        folder.chmod(0o777)
        copy = shutil.copyfile(path, folder / Path(path).name)
        copy.chmod(0o666)
        return Book(self, self.remote.call("open", str(copy)), copy)

    def opened_by_macro(self):
        number, path = self.remote.call("adopt_opened")
        return Book(self, number, Path(path) if path else None)


class Book:
    """Closes at the end of a `with` block."""

    def __init__(self, calc, number, path=None):
        self._calc, self._number, self.path = calc, number, path

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.call("close")

    def call(self, method, *arguments):
        """Any method of calc_client.py that takes a document."""
        return self._calc.remote.call(method, self._number, *arguments)

    def write(self, reference, rows):
        """Put values in the block that starts at the reference's first cell."""
        self.call("write", reference, rows)

    def clear(self, reference):
        self.call("clear", reference)

    def enter(self, reference, formula):
        """Enter a formula, with ; between arguments. In a range it is an array formula."""
        self.call("enter", reference, formula)

    def read(self, reference):
        return self.call("read", reference)

    def recalculate(self):
        self.call("recalculate")

    def sheet_names(self):
        return self.call("sheet_names")

    def defined_names(self):
        """What each name refers to."""
        return self.call("defined_names")

    def charts(self):
        """{"sheet": name, "series": [{role: (range, values)}]}; roles are values-x and values-y."""
        return self.call("charts")

    def save(self, path):
        """Write a copy as .xlsx, .ods or .pdf."""
        written = self._calc.account.home / (uuid4().hex + path.suffix)
        self.call("save", str(written))
        return shutil.move(written, path)

    def click(self, label, *answers, select="A1"):
        """Choose a line of the xlpls menu, and return what each dialog said.

        An answer is a button ("ok", "cancel", "yes", "no"), a list of items to select, or a tuple
        of one text to type. A dialog beyond the answers is cancelled.
        """
        self.call("select", select)
        return self.call("click", label, answers)
