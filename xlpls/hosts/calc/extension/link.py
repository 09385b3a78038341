"""The one worker process that serves all documents."""

import json
import os
import pickle
import subprocess
import threading
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, cast

INSTALLATION = json.loads(Path(__file__).with_name("installation.json").read_text("ascii"))


class NoPythonError(Exception):
    """The worker cannot be started, or keeps dying."""


class Worker:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def call(self, method: str, *arguments: Any) -> Any:
        """The result of a method of xlpls' Service. A worker that has died is replaced."""
        with self._lock:
            for _attempt in range(2):
                try:
                    return self._exchange(pickle.dumps((method, arguments)))
                except (OSError, EOFError, pickle.UnpicklingError) as error:
                    cause = error
                    self._stop()
        raise NoPythonError(f"{INSTALLATION['no_python']} ({cause})")

    def prepare(self) -> None:
        """Start the worker for a macro, without waiting. The next call reports any failure."""
        if self._process is None:
            with self._lock, suppress(OSError):
                self._process = _start("--for-macro")

    def _exchange(self, call: bytes) -> Any:
        self._process = self._process or _start()
        calls, results = cast("tuple[IO[bytes], ...]", (self._process.stdin, self._process.stdout))
        calls.write(call)
        calls.flush()
        return pickle.load(results)

    def _stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()
        self._process = None


def _start(*flags: str) -> "subprocess.Popen[bytes]":
    # LibreOffice points these variables at its own Python and libraries.
    theirs = ("PYTHONHOME", "PYTHONPATH", "LD_LIBRARY_PATH")
    return subprocess.Popen(
        [INSTALLATION["python"], "-I", "-m", "xlpls.hosts.calc.worker", *flags],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={name: value for name, value in os.environ.items() if name not in theirs},
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
