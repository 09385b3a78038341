"""`xlpls install` and `xlpls uninstall`. Both can be repeated, and need no admin rights."""

import sys
from contextlib import suppress
from pathlib import Path

from xlpls.errors import InputError
from xlpls.hosts.calc import setup as calc
from xlpls.hosts.excel import setup as excel
from xlpls.hosts.help import help_path, help_workbook
from xlpls.language import _, speaking
from xlpls.language.settings import (
    installed_language,
    locale_language,
    save_language,
    settings_path,
)


def install(language: str | None) -> list[str]:
    """Install the add-in for each spreadsheet program here. Returns what to tell the user."""
    language = language or installed_language(otherwise=locale_language())
    with speaking(language):
        _save_language_and_help(language)
        # A Python or a LibreOffice that fails one program must not keep xlpls from the other.
        lines, failed = [], False
        for step in [excel.install, calc.install] if sys.platform == "win32" else [calc.install]:
            try:
                lines.append(step())
            except InputError as error:
                lines.append(str(error))
                failed = True
        if failed:
            raise InputError(" ".join(lines))
        if sys.platform == "darwin":
            lines.append(_('Excel for Mac cannot run the formulas. Use "xlpls pca --active".'))
        return lines


def change_language(language: str, addin: Path) -> None:
    """For a program that is running, with its add-in in this file or folder."""
    with speaking(language):
        if addin.is_dir():
            calc.rewrite(addin)
        else:
            excel.write_addin(addin)
        _save_language_and_help(language)


def _save_language_and_help(language: str) -> None:
    save_language(language)
    help_path().write_bytes(help_workbook())


def uninstall() -> list[str]:
    """Remove all that `install` made. Returns what to tell the user."""
    with speaking(installed_language()):
        if sys.platform == "win32":
            excel.uninstall()
        help_path().unlink(missing_ok=True)
        settings_path().unlink(missing_ok=True)
        with suppress(OSError):
            settings_path().parent.rmdir()
        calc.uninstall()
        return [_("The xlpls add-ins and settings are removed.")]
