"""Throwaway user accounts with xlpls, on Linux and under Wine. .ci/hosts supplies the parts.

Both have a space and kanji in their home's name.
"""

import ast
import os
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import distribution
from pathlib import Path

import xlpls

CACHE = Path(os.environ.get("XLPLS_HOSTS_CACHE", "/var/cache/xlpls-hosts"))
PACKAGE = Path(xlpls.__file__).parent
USER_NAME = "山田 太郎"
SYSTEM_PYTHON = "/usr/bin/python3"
NOBODY = {"user": "nobody", "group": "nogroup", "extra_groups": []}


class Account:
    """`python` is the command for the account's Python; `popen` starts a process as that user."""

    def __init__(self):
        self.root = Path(tempfile.mkdtemp(prefix="xlpls-test-"))
        self.root.chmod(0o755)
        self.clients = shutil.copytree(Path(__file__).parent, self.root / "clients")

    def evaluate(self, module, expression):
        """The value, a literal, of an expression among the names of a module of xlpls."""
        code = f"import {module} as m; print(ascii(eval({expression!a}, vars(m))))"
        return ast.literal_eval(self.run(*self.python, "-I", "-c", code))

    def run(self, *command):
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=300, **self.popen
        )
        assert done.returncode == 0, done.stderr.decode(errors="replace")
        return done.stdout.decode(errors="replace")

    def install(self, language="en"):
        return self.evaluate("xlpls.hosts.install", f"install({language!r})")

    def uninstall(self):
        return self.evaluate("xlpls.hosts.install", "uninstall()")

    def diagnose(self):
        """(ok, text, remedy) for each of the doctor's checks."""
        return self.evaluate("xlpls.hosts.doctor", "[tuple(check) for check in diagnose()]")

    def remove(self):
        shutil.rmtree(self.root)


def _copy_xlpls(package, site_packages):
    shutil.copytree(package, site_packages / "xlpls")
    installed = distribution("xlpls")
    record = site_packages / f"xlpls-{installed.version}.dist-info"
    record.mkdir()
    (record / "METADATA").write_text(installed.read_text("METADATA"), "utf-8")


class LinuxAccount(Account):
    def __init__(self, package=PACKAGE):
        super().__init__()
        self.home = self.root / USER_NAME
        (self.home / "tmp").mkdir(parents=True)
        variables = {"HOME": self.home, "TMPDIR": self.home / "tmp", "PATH": "/usr/bin:/bin"}
        self.popen = {"env": {**variables, "LANG": "C.UTF-8"}, "cwd": self.home}
        self.python = [sys.executable]
        if os.geteuid() == 0:
            self._become_nobody(package)
        else:
            assert package == PACKAGE, "Only root can give the account another copy of xlpls."

    def _become_nobody(self, package):
        """LibreOffice installs no extension for root, and others may not read root's Python."""
        environment = self.home / "environment"
        subprocess.run([SYSTEM_PYTHON, "-m", "venv", "--without-pip", environment], check=True)
        [site_packages] = environment.glob("lib/*/site-packages")
        (site_packages / "dependencies.pth").write_text(str(CACHE / "linux"))
        _copy_xlpls(package, site_packages)
        subprocess.run(["chown", "-hR", "nobody:", self.home], check=True)
        self.python = [environment / "bin" / "python"]
        self.popen |= NOBODY


class WineAccount(Account):
    """Its code page is 1252, which cannot spell the user's name."""

    def __init__(self, package=PACKAGE):
        super().__init__()
        base = CACHE / "windows"
        variables = {
            "HOME": str(self.root),
            "USER": USER_NAME,
            "LANG": "C.UTF-8",
            "PATH": "/usr/bin:/bin",
            "WINEPREFIX": str(self.root / "wine"),
            "WINEPATH": f"Z:{base};Z:{base}/Library/bin".replace("/", "\\"),
            "WINEDEBUG": "-all",
            # numpy crashes on Wine's own C runtime.
            "WINEDLLOVERRIDES": "mscoree=;mshtml=;winedbg.exe=d;ucrtbase=n,b",
        }
        self.popen = {"env": variables, "cwd": self.root}
        if os.geteuid() == 0:  # root may write where others may not
            shutil.chown(self.root, "nobody")
            self.popen |= NOBODY
        # Started here, Wine's services do not hold the pipes of whichever program comes first.
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, **self.popen}
        self.run("mkdir", "wine")
        subprocess.run(["wineserver", "--persistent"], check=True, **quiet)
        subprocess.run(["wine", "winecfg", "-v", "win10"], check=True, **quiet)

        self.home = self.root / "wine/drive_c/users" / USER_NAME
        local = rf"C:\users\{USER_NAME}\AppData\Local\xlpls"
        venv = ["-m", "venv", "--without-pip", "--system-site-packages", local]
        self.run("wine", base / "python.exe", *venv)
        environment = self.local_path(local)
        _copy_xlpls(package, environment / "Lib/site-packages")
        for dll in base.glob("Lib/site-packages/xlwings*.dll"):
            shutil.copy(dll, environment)  # where pip puts them
        subprocess.run(["chown", "-hR", self.root.owner(), environment], check=True)
        self.dlls = list(environment.glob("xlwings*.dll"))
        self.python = ["wine", rf"{local}\Scripts\python.exe"]

    def local_path(self, windows_path):
        return self.root / "wine/drive_c" / windows_path[3:].replace("\\", "/")

    def remove(self):
        subprocess.run(["wineserver", "--kill"], **self.popen)
        subprocess.run(["wineserver", "--wait"], **self.popen)
        super().remove()
