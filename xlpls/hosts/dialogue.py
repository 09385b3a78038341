"""How a macro talks to its host, so that it is written once for them all.

A macro is a generator. It yields a request, which is one of the verbs in verbs.py followed by its
arguments, and is sent the host's reply.
"""

from collections.abc import Generator, Sequence
from concurrent.futures import CancelledError
from itertools import compress
from typing import Any, TypeAlias, TypeVar

T = TypeVar("T")
Request: TypeAlias = list[str]
Steps: TypeAlias = Generator[Request, Any, T]
Dialogue: TypeAlias = Steps[object]


def answer(*request: str) -> Steps[Any]:
    """The user's answer to a question. Without one, the macro ends."""
    reply = yield list(request)
    if reply is None:
        raise CancelledError
    return reply


def picked(question: str, labels: Sequence[str], things: Sequence[T]) -> Steps[T]:
    """The thing whose label the user picks."""
    for thing in compress(things, (yield from answer("pick", question, *labels))):
        return thing
    raise CancelledError


def cancellable(steps: Steps[T]) -> Steps[T | None]:
    try:
        return (yield from steps)
    except CancelledError:
        return None
