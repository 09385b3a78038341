"""A new workbook, and its way to the disk."""

import ctypes
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from io import BytesIO
from pathlib import Path
from secrets import token_hex
from typing import Any

import xlsxwriter

from xlpls.errors import InputError
from xlpls.language import _
from xlpls.workbooks.progress import announce
from xlpls.workbooks.worksheet import close


@contextmanager
def new_workbook(path: Path) -> Iterator[Any]:
    """A workbook that appears at `path` whole, or not at all."""
    content = BytesIO()
    plain_text = {"strings_to_formulas": False, "strings_to_urls": False}
    book = xlsxwriter.Workbook(content, plain_text | {"in_memory": True, "remove_timezone": True})
    # With a fixed date, the same input gives the same bytes.
    book.set_properties({"created": datetime(2027, 1, 1)})
    yield book
    announce(_("Saving…"))
    close(book)
    try:
        _save(content.getvalue(), Path(os.path.realpath(path)))
    except OSError as error:
        raise InputError(
            _(
                "{path} cannot be written: {reason}. If it is open in Excel, close it. Otherwise "
                "choose another folder.",
                path=path,
                reason=error.strerror or error,
            )
        ) from None


def _save(content: bytes, path: Path) -> None:
    """A new file gets its folder's usual rights, and a replaced one keeps its own."""
    # Not through tempfile: its files are private, and on Windows it retries a refusal for hours.
    draft = path.with_name(f".xlpls-{token_hex(8)}")
    draft.touch(exist_ok=False)
    try:
        if path.is_file():
            _copy_rights(path, draft)
        draft.write_bytes(content)
        _move(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _copy_rights(path: Path, draft: Path) -> None:
    if sys.platform != "win32":
        owners = path.stat()
        with suppress(OSError):  # only a member may choose the group, and only root the owner
            os.chown(draft, -1, owners.st_gid)
            os.chown(draft, owners.st_uid, -1)
        with suppress(OSError):  # some shares and memory sticks keep no rights
            shutil.copystat(path, draft)


def _move(draft: Path, path: Path) -> None:
    if sys.platform == "win32" and path.is_file():
        # Unlike a rename, this keeps the access list of the file that it replaces.
        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        if not kernel.ReplaceFileW(str(path), str(draft), None, 0, None, None):
            raise ctypes.WinError(ctypes.get_last_error())
    else:
        draft.replace(path)
