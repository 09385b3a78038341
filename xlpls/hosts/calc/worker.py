"""The process that Calc's extension starts. Pickled calls come on stdin, results on stdout."""

import pickle
import sys
from contextlib import suppress

from xlpls.hosts.service import Service

PICKLE_PROTOCOL = 4  # LibreOffice brings a Python of its own, which may be older


def serve() -> None:
    """Answer until Calc closes the pipe."""
    calls, results = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr  # a stray print must not land among the results
    service = Service(text_limit=32767, template_suffix=".xlsx")
    with suppress(EOFError):
        while True:
            method, arguments = pickle.load(calls)
            results.write(pickle.dumps(getattr(service, method)(*arguments), PICKLE_PROTOCOL))
            results.flush()


if __name__ == "__main__":
    if "--for-macro" in sys.argv:
        import xlpls.workbooks.reports  # noqa: F401 (while the user is still in the menu)
    serve()
