"""Progress messages that reach both dbt's console and its log file."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import pyarrow as pa
from dbt.adapters.events.logging import AdapterLogger

from dbt_demographics.parallel import single_threaded_blas

logger = AdapterLogger("demographics")


@contextmanager
def step(name: str) -> Iterator[None]:
    """Run a long numerical step, saying when it starts and how long it took."""
    logger.info(f"{name} ...")
    start = time.perf_counter()
    with single_threaded_blas():
        yield
    # Arrow keeps freed memory for itself, where NumPy and DuckDB cannot use it.
    pa.default_memory_pool().release_unused()
    logger.info(f"{name}: done in {time.perf_counter() - start:.1f} s")
