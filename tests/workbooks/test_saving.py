"""The rights of the files that we write."""

import os
import stat
import sys

import pytest

from xlpls import InputError
from xlpls.workbooks.saving import new_workbook

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")


def save(path):
    with new_workbook(path) as book:
        book.add_worksheet()


@pytest.mark.parametrize(("umask", "mode"), [(0o022, 0o644), (0o007, 0o660)])
def test_a_new_file_gets_the_usual_rights(tmp_path, umask, mode):
    before = os.umask(umask)
    try:
        save(tmp_path / "report.xlsx")
    finally:
        os.umask(before)
    assert [stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()] == [mode]


@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_replaced_file_keeps_its_rights_and_owners(tmp_path, mode):
    path = tmp_path / "report.xlsx"
    path.write_text("old")
    path.chmod(mode)
    os.utime(path, (0, 0))
    if os.geteuid() == 0:
        os.chown(path, 1234, 5678)
    old = path.stat()
    save(path)
    new = path.stat()
    assert (new.st_mode, new.st_uid, new.st_gid) == (old.st_mode, old.st_uid, old.st_gid)
    assert new.st_mtime > 0
    assert path.read_bytes().startswith(b"PK")


def test_a_link_stays_a_link(tmp_path):
    (tmp_path / "real.xlsx").write_text("old")
    (tmp_path / "link.xlsx").symlink_to("real.xlsx")
    save(tmp_path / "link.xlsx")
    assert (tmp_path / "real.xlsx").read_bytes().startswith(b"PK")


def test_a_failure_leaves_no_draft(tmp_path):
    (tmp_path / "folder.xlsx").mkdir()
    with pytest.raises(InputError, match="cannot be written"):
        save(tmp_path / "folder.xlsx")
    assert [path.name for path in tmp_path.iterdir()] == ["folder.xlsx"]
