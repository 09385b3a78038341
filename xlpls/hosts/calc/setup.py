"""Installs, removes and checks the extension, through LibreOffice's own programs."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from xlpls.errors import InputError
from xlpls.hosts.calc.oxt import IDENTIFIER, extension, translated_parts
from xlpls.hosts.check import TRIAL_DATA, TRIAL_IN_A_CELL, Check, is_first_eigenvalue, verdict
from xlpls.language import N_, _

OLDEST_VERSION = (25, 2)  # earlier ones show #NAME? for our formulas in an .xlsx file
_PATIENCE = 120  # seconds
_ABSENT = N_("LibreOffice is not installed, so there is no extension for Calc.")
_TOO_OLD = N_("This LibreOffice is too old for xlpls, which needs version 25.2 or later.")


def install() -> str:
    if not _program_folder():
        return _(_ABSENT)
    if not _is_recent():
        return _(_TOO_OLD)
    with TemporaryDirectory() as folder:
        path = Path(folder, "xlpls.oxt")
        path.write_bytes(extension())
        _unopkg("add", "--force", path)
    return _("The extension for LibreOffice Calc is installed. Restart LibreOffice to use it.")


def rewrite(folder: Path) -> None:
    """Write the texts anew where LibreOffice has unpacked the extension, for its next start.

    Installing it again would stop its formulas in a LibreOffice that is running.
    """
    for name, content in translated_parts().items():
        (folder / name).write_bytes(content)


def uninstall() -> None:
    if _program_folder() and _is_installed():
        _unopkg("remove", IDENTIFIER)


def diagnose() -> Iterator[Check]:
    if not _program_folder():
        yield Check(True, _(_ABSENT))
    elif not _is_recent():
        yield Check(False, _(_TOO_OLD), _('Update LibreOffice, then run "xlpls install".'))
    else:
        remedy = _(
            'Close LibreOffice and run "xlpls install". On Linux, LibreOffice also needs its '
            "Python support, which Debian and Ubuntu call python3-uno."
        )
        try:
            yield _extension_check(remedy)
        except InputError as error:
            yield Check(False, str(error), remedy)


def _extension_check(remedy: str) -> Check:
    if not _is_installed():
        return Check(False, _("The extension for LibreOffice Calc is not installed."), remedy)
    return verdict(
        is_first_eigenvalue(_trial_answer()),
        _("A formula entered in LibreOffice Calc gives the right answer."),
        _("A formula entered in LibreOffice Calc gives a wrong answer or none."),
        remedy,
    )


def _trial_answer() -> Any:
    """Have Calc open a workbook with a formula and save it, and read what it calculated."""
    import xlsxwriter
    from python_calamine import CalamineWorkbook

    with TemporaryDirectory() as folder:
        source, result = Path(folder, "trial.xlsx"), Path(folder, "trial.ods")
        with xlsxwriter.Workbook(source) as book:
            sheet = book.add_worksheet()
            for number, row in enumerate(TRIAL_DATA):
                sheet.write_row(number, 0, row)
            sheet.write_formula("C1", TRIAL_IN_A_CELL, value="")
        _run("soffice", "--headless", "--convert-to", "ods", "--outdir", folder, source)
        if not result.exists():
            return None
        with CalamineWorkbook.from_path(result) as saved:
            return saved.get_sheet_by_index(0, load_merged_cells=False).to_python()[0][-1]


def _is_recent() -> bool:
    version = re.search(r"(\d+)\.(\d+)", _run("soffice", "--version").stdout)
    return not version or (int(version[1]), int(version[2])) >= OLDEST_VERSION


def _is_installed() -> bool:
    # On Windows the list may come in UTF-16.
    return IDENTIFIER in _unopkg("list").replace("\0", "").split()


def _unopkg(*arguments: str | Path) -> str:
    done = _run("unopkg", *arguments)
    if done.returncode:
        raise InputError(
            _(
                "LibreOffice's extensions cannot be managed. Close LibreOffice and try again, as "
                "yourself and not as root. It said: {output}",
                output=" ".join(done.stdout.replace("\0", "").split()),
            )
        )
    return done.stdout


def _run(program: str, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
    suffix = ".com" if sys.platform == "win32" else ""  # the .exe has no console
    try:
        return subprocess.run(
            [Path(_program_folder() or "", program + suffix), *arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            timeout=_PATIENCE,
        )
    except subprocess.TimeoutExpired:
        raise InputError(_("LibreOffice does not answer. Close it and try again.")) from None


def _program_folder() -> Path | None:
    on_path = [Path(found).resolve().parent for found in [shutil.which("soffice")] if found]
    usual = [
        Path(os.environ.get("PROGRAMFILES", "/"), "LibreOffice", "program"),
        Path("/Applications/LibreOffice.app/Contents/MacOS"),
        *sorted(Path("/opt").glob("libreoffice*/program"), reverse=True),
    ]
    return next((folder for folder in on_path + usual if any(folder.glob("unopkg*"))), None)
