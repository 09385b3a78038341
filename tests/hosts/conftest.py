import os
import shutil
from pathlib import Path

import pytest

from tests.hosts.accounts import CACHE, LinuxAccount
from tests.hosts.calc_driver import Calc, calc_session
from tests.hosts.com_driver import com_session
from tests.hosts.vba_driver import Excel
from tests.hosts.window_driver import PROGRAMS, calc_window
from xlpls.hosts.excel.addin import ADDIN, personalised

# Under pytest-xdist, the tests that share one of these slow starters go to one worker.
SHARED_HOSTS = ("window", "calc", "plain_calc", "com")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    if config.pluginmanager.hasplugin("xdist"):
        for item in items:
            if hosts := [name for name in SHARED_HOSTS if name in item.fixturenames]:
                item.add_marker(pytest.mark.xdist_group(hosts[0]))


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


@pytest.fixture(scope="session")
def screen(libreoffice):
    require("a screen for Calc", *map(shutil.which, PROGRAMS))


@pytest.fixture(scope="session")
def shared_window(screen):
    with calc_window() as window:
        yield window


@pytest.fixture
def window(shared_window):
    """Calc in a real window, with the extension. See window_driver.py."""
    yield shared_window
    shared_window.dismiss()
    shared_window.remote.call("close_all")


@pytest.fixture(scope="session")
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
