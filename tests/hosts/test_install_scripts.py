"""The installers, with stand-ins for uv and xlpls that write down how they were called."""

import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.hosts.cases import SCRIPTS

UV = """#!/bin/sh
(IFS='|'; echo "uv|$*") >>"$HOME/calls"
[ "$2" = install ] || exit 0
pwd >"$HOME/folder"
[ ! -e "$HOME/offline" ] || exit 1
for program in bin/xlpls Scripts/xlpls.exe; do
    install -D "$HOME/xlpls" "$UV_TOOL_DIR/xlpls/$program"
done
"""
XLPLS = """#!/bin/sh
(IFS='|'; echo "xlpls|$*") >>"$HOME/calls"
"""


class Installer:
    def __init__(self, home, command, uninstall):
        self.home, self._command, self.uninstall = home, command, uninstall
        self.folder = shutil.copytree(SCRIPTS, home / "down loads #2" / "install_scripts")
        (self.folder.parent / "pyproject.toml").touch()
        (home / "bin").mkdir()
        for name, script in {"bin/uv": UV, "xlpls": XLPLS}.items():
            (home / name).write_text(script)
            (home / name).chmod(0o755)

    def run(self, *arguments):
        """The exit code, and the calls made."""
        (self.home / "calls").write_text("")
        variables = {
            "HOME": self.home,
            "LOCALAPPDATA": self.home / ".local/share",
            "PATH": f"{self.home}/bin:/usr/bin:/bin",
            "POWERSHELL_TELEMETRY_OPTOUT": "1",
            "POWERSHELL_UPDATECHECK": "Off",
            **self._command[1],
        }
        *program, script = self._command[0]
        done = subprocess.run([*program, self.folder / script, *arguments], env=variables)
        lines = (self.home / "calls").read_text("utf-8").splitlines()
        return done.returncode, [line.split("|") for line in lines]


@pytest.fixture(params=["sh", "powershell"])
def installer(request, tmp_path):
    home = tmp_path / "山田 太郎"
    if request.param == "sh":
        return Installer(home, (["sh", "install.sh"], {}), "--uninstall")
    program = Path(request.getfixturevalue("powershell"))
    runtime = {"DOTNET_ROOT": program.parents[1] / "lib" / "dotnet"}
    return Installer(home, ([program, "-NoProfile", "-File", "install.ps1"], runtime), "-Uninstall")


def test_it_installs_the_checkout_that_it_came_with(installer):
    code, calls = installer.run("--language", "ja")
    assert code == 0
    assert (calls[0][:3], calls[0][-1]) == (["uv", "tool", "install"], "..")
    assert calls[0][-3:-1] == ["--constraints", "versions.txt"]
    assert (installer.home / "folder").read_text("utf-8").strip() == str(installer.folder)
    assert calls[-1] == ["xlpls", "install", "--language", "ja"]


def test_it_prefers_a_wheel_beside_it(installer):
    wheel = installer.folder / "xlpls-1.0-py3-none-any.whl"
    wheel.touch()
    assert installer.run()[1][0][-1] == f"./{wheel.name}"


def test_it_stops_when_uv_fails(installer):
    (installer.home / "offline").touch()
    code, calls = installer.run()
    assert (code, len(calls)) == (1, 1)


def test_uninstalling_removes_the_add_ins_and_then_python_and_can_be_repeated(installer):
    installer.run()
    removal = [["xlpls", "uninstall"], ["uv", "tool", "uninstall", "xlpls"]]
    assert installer.run(installer.uninstall) == (0, removal)
    assert not (installer.home / ".local/share/xlpls").exists()
    assert installer.run(installer.uninstall) == (0, [])


def test_windows_reads_its_scripts_alike_in_every_code_page():
    for name in ("install.ps1", "install.cmd", "uninstall.cmd"):
        assert (SCRIPTS / name).read_bytes().isascii()


@pytest.mark.parametrize("missing", ["versions.txt", "../pyproject.toml"])
def test_it_starts_nothing_without_the_rest_of_the_download(installer, missing):
    (installer.folder / missing).unlink()
    assert installer.run() == (1, [])


@pytest.mark.parametrize("installer", ["powershell"], indirect=True)
@pytest.mark.parametrize(("own", "code"), [(True, 1), (False, 0)])
def test_it_waits_only_for_the_users_own_excel(installer, own, code):
    program = shutil.copy("/bin/sleep", installer.home / "excel")
    with subprocess.Popen([program, "60"], start_new_session=not own) as excel:
        try:
            assert installer.run()[0] == code
        finally:
            excel.kill()


def test_the_listed_versions_cover_the_dependencies():
    refresh = "refresh versions.txt as docs/hosts.md says"
    listed = map(Requirement, (SCRIPTS / "versions.txt").read_text().splitlines())
    versions = {each.name: str(each.specifier).removeprefix("==") for each in listed}
    project = tomllib.loads((SCRIPTS.parent / "pyproject.toml").read_text("utf-8"))["project"]
    for wanted in map(Requirement, project["dependencies"]):
        assert canonicalize_name(wanted.name) in versions, refresh
        assert versions[canonicalize_name(wanted.name)] in wanted.specifier, refresh
