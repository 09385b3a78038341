"""How the work is shared among the cores, one of which a spreadsheet may be keeping busy.

The threads of BLAS, the linear algebra library, wait for one another at every product. If one of
them has no core to itself, all together are many times slower than one alone. So BLAS gets fewer
threads, and large jobs are cut into pieces, which our own threads take as they come free.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import Context, copy_context
from functools import cache
from itertools import islice
from threading import Lock, current_thread
from typing import Any, TypeVar

Piece = TypeVar("Piece")
T = TypeVar("T")

# More would mostly wait for the interpreter's lock, while each held a piece in memory.
MOST_WORKERS = 4
_WORKER = "xlpls worker"


@contextmanager
def leaving_cores_free() -> Iterator[None]:
    """Within it, BLAS takes half the threads that it would."""
    with _blas().limited(lambda usual: max(1, usual // 2)):
        yield


def in_parallel(work: Callable[[Piece], T], pieces: Sequence[Piece]) -> list[T]:
    """`work` on each piece, in no more threads than the process allows BLAS."""
    if len(pieces) < 2 or current_thread().name.startswith(_WORKER):
        return list(map(work, pieces))
    from concurrent.futures import ThreadPoolExecutor

    with _blas().limited(lambda _usual: 1) as usual:
        if usual == 1:
            return list(map(work, pieces))
        contexts = [copy_context() for _piece in pieces]  # with the language and numpy's settings
        with ThreadPoolExecutor(min(usual, MOST_WORKERS), _WORKER) as workers:
            return list(workers.map(Context.run, contexts, [work] * len(pieces), pieces))


def a_few_at_a_time(work: Callable[[Piece], T], pieces: Iterable[Piece]) -> Iterator[T]:
    """`in_parallel`, for pieces or results that are too large to be held all at once."""
    waiting = iter(pieces)
    while some := list(islice(waiting, 2 * MOST_WORKERS)):
        yield from in_parallel(work, some)


class _Blas:
    """Its setting is the whole process's, so limits that overlap in time are kept in one list."""

    def __init__(self, libraries: Sequence[Any]) -> None:
        self._libraries, self._lock = libraries, Lock()
        self._usual: list[int] = []  # each library's own setting
        self._limits: list[int] = []

    @contextmanager
    def limited(self, choose: Callable[[int], int]) -> Iterator[int]:
        """Hold to the limit that is chosen from the usual number of threads; yield that number."""
        with self._lock:
            if not self._limits:
                self._usual = [library.num_threads for library in self._libraries]
            usual = min(self._usual, default=1)
            self._limits.append(limit := choose(usual))
            self._apply()
        try:
            yield usual
        finally:
            with self._lock:
                self._limits.remove(limit)
                self._apply()

    def _apply(self) -> None:
        for library, usual in zip(self._libraries, self._usual, strict=True):
            library.set_num_threads(min(self._limits, default=usual))


@cache
def _blas() -> _Blas:
    """Finding the loaded libraries takes milliseconds, so it is done once."""
    import numpy  # noqa: F401  # which loads them
    from threadpoolctl import ThreadpoolController

    return _Blas(ThreadpoolController().select(user_api="blas").lib_controllers)
