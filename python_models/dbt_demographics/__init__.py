"""The library behind the Python models of the `demographics` dbt package."""

import threading

__version__ = "0.2.0"

# dbt runs models in threads, and two threads that both import SciPy for the first time can deadlock.
IMPORT_LOCK = threading.Lock()
