"""Calls to an object in another Python, pickled over that process's stdin and stdout."""

import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback

# Seconds after which a host that hangs is killed. Only a failure waits so long.
PATIENCE = float(os.environ.get("XLPLS_PATIENCE", 300))


class RemoteError(Exception):
    pass


class Remote:
    def __init__(self, command, **popen):
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, process_group=0, **popen
        )

    def call(self, method, *arguments):
        watchdog = threading.Timer(PATIENCE, os.killpg, (self._process.pid, signal.SIGKILL))
        watchdog.start()
        try:
            self._process.stdin.write(pickle.dumps((method, arguments)))
            self._process.stdin.flush()
            ok, result = pickle.load(self._process.stdout)
        finally:
            watchdog.cancel()
        if not ok:
            raise RemoteError(result)
        return result

    def close(self):
        try:
            self._process.communicate(timeout=PATIENCE)
        except subprocess.TimeoutExpired:
            os.killpg(self._process.pid, signal.SIGKILL)
            raise


def serve(target):
    """The other end: answer until the pipe closes."""
    calls, results = sys.stdin.buffer, sys.stdout.buffer
    while calls.peek(1):
        method, arguments = pickle.load(calls)
        try:
            answer = pickle.dumps((True, getattr(target, method)(*arguments)))
        except Exception:
            answer = pickle.dumps((False, traceback.format_exc()))
        results.write(answer)
        results.flush()
