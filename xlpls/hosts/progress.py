"""Long work in a macro, done in the background so that the host can show how far it has come."""

import time
from collections.abc import Callable, Generator
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextvars import copy_context
from threading import Event
from typing import Any, TypeVar

from xlpls.language import _
from xlpls.workbooks.progress import watching

T = TypeVar("T")

INTERVAL = 0.5  # seconds; work that is done sooner shows nothing


def with_progress(work: Callable[[], T]) -> Generator[list[str], Any, T]:
    """The result of `work`, after a "progress" request for each interval that it takes.

    If the user cancels, the work ends at its next step.
    """
    steps, ended, start = [_("Reading…")], Event(), time.monotonic()

    def on_step(name: str) -> None:
        if ended.is_set():
            raise CancelledError
        steps.append(name)

    threads = ThreadPoolExecutor(1)
    with watching(on_step):
        result = threads.submit(copy_context().run, work)  # with the watcher and the language
    try:
        while not wait([result], INTERVAL).done:
            seconds = time.monotonic() - start
            text = _("xlpls: {step} ({seconds:.0f} s)", step=steps[-1], seconds=seconds)
            if (yield ["progress", text]) is None:
                raise CancelledError
        return result.result()
    finally:
        ended.set()
        threads.shutdown(wait=False)
