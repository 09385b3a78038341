"""Puts the add-in in XLSTART, from where Excel loads and trusts it with no registry entry."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path

from xlpls.errors import InputError
from xlpls.hosts.excel.addin import ADDIN, personalised
from xlpls.language import _

# pip and uv put xlwings' DLLs at the root of the environment.
FOLDERS = {"python_folder": Path(sys.executable).parent, "dll_folder": Path(sys.prefix)}
DLL = FOLDERS["dll_folder"] / f"xlwings{64 if sys.maxsize > 2**32 else 32}-{version('xlwings')}.dll"


def installed_path() -> Path:
    return Path(os.environ["APPDATA"], "Microsoft", "Excel", "XLSTART", ADDIN.name)


def users_copy() -> bytes:
    return personalised(ADDIN.read_bytes(), FOLDERS)


def install() -> str:
    for needed in (DLL, FOLDERS["python_folder"] / "pythonw.exe"):
        if not needed.is_file():
            raise InputError(
                _(
                    "The add-in for Excel cannot work with this Python, since {path} is missing. "
                    "It needs an x86-64 Python, on Windows for ARM too. Run install.cmd, which "
                    "sets one up.",
                    path=needed,
                )
            )
    write_addin(installed_path())
    return _("The add-in for Excel is installed. Restart Excel to use it.")


def write_addin(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with _unless_in_use():
        path.unlink(missing_ok=True)  # a new file inherits no Mark of the Web
        path.write_bytes(users_copy())


def uninstall() -> None:
    with _unless_in_use():
        installed_path().unlink(missing_ok=True)
    with suppress(OSError):
        os.removedirs(installed_path().parent)


@contextmanager
def _unless_in_use() -> Iterator[None]:
    try:
        yield
    except PermissionError:
        raise InputError(_("Excel is using the add-in. Close Excel and try again.")) from None
