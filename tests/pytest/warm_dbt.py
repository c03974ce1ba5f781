"""The fork server's preloaded state: third-party libraries imported, and the project's Jinja compiled.

That saves over half of a small build. Each dbt command still has a process of its own, and imports `dbt_demographics`
itself.
"""

import gc
import os
import sys
import tempfile

import bs4  # noqa: F401
import pandas  # noqa: F401
import pyarrow.dataset
import pyarrow.parquet  # noqa: F401
import sklearn.feature_extraction.text
import sklearn.svm  # noqa: F401
from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import cli, dbtRunner
from dbt_common.clients.jinja import get_template

from harness import ROOT, enable_dbt_caches

gc.disable()
enable_dbt_caches()
with tempfile.TemporaryDirectory() as scratch:
    options = ["--project-dir", ROOT, "--profiles-dir", ROOT, "--target-path", scratch, "--log-path", scratch]
    # The static parser starts threads, which a fork would wait for in vain.
    options += ["--no-static-parser", "--log-level", "none", "--log-level-file", "none"]
    # The second, partial parse generates the code that deserializes a manifest.
    for _ in range(2):
        parsed = dbtRunner().invoke(["parse", *map(str, options)])
for macro in parsed.result.macros.values() if parsed.success else []:
    get_template(macro.macro_sql, {})
# dbt's plugin search imports every `dbt_*` package. A command must import the one in its `project_directory`.
sys.modules.pop("dbt_demographics", None)


def run(arguments, project_directory, environment, output):
    os.chdir(project_directory)
    sys.path.insert(0, str(project_directory / "python_models"))
    # dbt also reads its flags from here, where pytest's `-m` would look like a deprecated one.
    sys.argv = ["dbt", *arguments]
    os.environ.clear()
    os.environ.update(environment)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(output.fileno(), stream.fileno())
    try:
        cli(arguments)
    finally:
        DuckDBConnectionManager.close_all_connections()
