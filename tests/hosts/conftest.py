import os
import shutil
from pathlib import Path

import pytest

from tests.hosts.accounts import CACHE, LinuxAccount
from tests.hosts.calc_driver import Calc, calc_session
from tests.hosts.com_driver import com_session
from tests.hosts.vba_driver import Excel
from xlpls.hosts.excel.addin import ADDIN, personalised


def require(what, *present):
    """On a user's machine a missing host skips its tests. In CI it fails them."""
    if not all(present):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}: run .ci/hosts")


@pytest.fixture(scope="session")
def libreoffice():
    uno = Path("/usr/lib/python3/dist-packages/uno.py")
    require("Debian's LibreOffice", uno.exists() and (os.geteuid() or (CACHE / "linux").exists()))


@pytest.fixture(scope="session")
def calc(libreoffice):
    """A running Calc with the extension. See calc_driver.py."""
    with calc_session() as session:
        yield session


@pytest.fixture(scope="module")
def plain_calc(libreoffice):
    """A running Calc that has no xlpls."""
    account = LinuxAccount()
    try:
        calc = Calc(account)
        yield calc
        calc.remote.close()
    finally:
        account.remove()


@pytest.fixture(scope="session")
def com():
    """xlpls under Wine, behind xlwings' DLL. See com_driver.py."""
    require("Wine and a Windows Python", shutil.which("wine"), (CACHE / "windows").exists())
    with com_session() as session:
        yield session


@pytest.fixture(scope="session")
def powershell():
    path = shutil.which("pwsh", path=CACHE / "tools" / "bin")
    require("PowerShell", path)
    return path


@pytest.fixture
def installed_addin(tmp_path):
    folders = {"python_folder": Path(r"C:\山田\Scripts"), "dll_folder": Path(r"C:\山田")}
    path = tmp_path / ADDIN.name
    path.write_bytes(personalised(ADDIN.read_bytes(), folders))
    return path


@pytest.fixture
def excel(installed_addin):
    """The add-in's VBA in a model of Excel. See vba_driver.py."""
    return Excel(installed_addin)


@pytest.fixture(scope="session")
def validator():
    """The command of Microsoft's Open XML SDK."""
    path = CACHE / "validator/node_modules/.bin/ooxml-validator"
    require("the Open XML SDK", path.exists())
    return path
