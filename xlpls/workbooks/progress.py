"""Tells whoever waits for a workbook which step it has reached."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_watcher: ContextVar[Callable[[str], None]] = ContextVar("watcher", default=lambda step: None)


@contextmanager
def watching(on_step: Callable[[str], None]) -> Iterator[None]:
    """Within the block, call `on_step` as each step starts. It may raise, to stop the work."""
    token = _watcher.set(on_step)
    try:
        yield
    finally:
        _watcher.reset(token)


def announce(step: str) -> None:
    _watcher.get()(step)
