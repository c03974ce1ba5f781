"""Threads for NumPy and SciPy work, which releases the interpreter lock."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

from threadpoolctl import threadpool_limits

from dbt_demographics import IMPORT_LOCK

CORES = os.process_cpu_count() or 1

_lock = threading.Lock()
_limit = ExitStack()
_holders = 0


@contextmanager
def single_threaded_blas() -> Iterator[None]:
    """Keep BLAS from competing with our own threads. dbt runs models side by side, so the last one out restores it."""
    with IMPORT_LOCK:
        import scipy.linalg  # noqa: F401  SciPy has a BLAS of its own, which must be loaded to be limited.

    global _holders
    with _lock:
        if not _holders:
            _limit.enter_context(threadpool_limits(1, "blas"))
        _holders += 1
    try:
        yield
    finally:
        with _lock:
            _holders -= 1
            if not _holders:
                _limit.close()


def thread_map[Item, Result](function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """The results in order. A call from inside another runs in its thread, since the cores are taken."""
    items = list(items)
    if len(items) < 2 or threading.current_thread().name.startswith(__name__):
        return [function(item) for item in items]
    with ThreadPoolExecutor(CORES, __name__) as pool:
        return list(pool.map(function, items))


def blocks(length: int, size: int) -> list[slice]:
    return [slice(start, min(start + size, length)) for start in range(0, length, size)]
