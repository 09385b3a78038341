"""xlpls installed under Wine, and its Python reached as Excel would: through xlwings' real DLL."""

import shutil
import subprocess
from contextlib import contextmanager

from tests.hosts.accounts import PACKAGE, WineAccount
from tests.hosts.remote import Remote
from tests.hosts.vba_driver import Excel


@contextmanager
def com_session(language="en", package=PACKAGE):
    account = WineAccount(package)
    try:
        account.install(language)
        com = Com(account)
        try:
            yield com
        finally:
            com.remote.call("stop")
            com.remote.close()
    finally:
        account.remove()


class Com:
    def __init__(self, account):
        self.account = account
        installed = account.evaluate("xlpls.hosts.excel.setup", "str(installed_path())")
        self.addin = account.local_path(installed)
        client = [*account.python, account.clients / "com_client.py"]
        # Under Wine, Python dies if its stderr is a file, as pytest makes it.
        self.remote = Remote(client, stderr=subprocess.DEVNULL, **account.popen)
        # The installed add-in's own VBA says which DLL, folder and command start Python.
        self.excel = Excel(shutil.copy(self.addin, account.root), self.remote)
        self.excel.formula('PCA_SUMMARY("")')

    def formula(self, name, *arguments):
        """One round trip through CallUDF: the table's rows, or the message."""
        answer = self.send(name, [""] * len(arguments), *arguments)
        return answer if isinstance(answer, str) else answer[0]

    def send(self, *arguments):
        return self.remote.call("call_udf", "xlpls.hosts.excel.udfs", "formula", list(arguments))
