"""How many threads the linear algebra takes beside a spreadsheet."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any


@contextmanager
def leaving_cores_free() -> Iterator[None]:
    """Within it, BLAS takes half the threads that it would.

    Its threads wait for one another at every product. When the spreadsheet keeps one of their cores
    busy, all of them together are several times slower than one alone.
    """
    libraries, threads = _blas()
    with libraries.limit(limits=max(1, threads // 2)):
        yield


@cache
def _blas() -> tuple[Any, int]:
    """Finding the loaded libraries takes milliseconds, so it is done once."""
    import numpy  # noqa: F401  # which loads them
    from threadpoolctl import ThreadpoolController

    libraries = ThreadpoolController().select(user_api="blas")
    return libraries, min((each["num_threads"] for each in libraries.info()), default=1)
