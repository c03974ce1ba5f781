"""Run dbt on this checkout with its own warehouse, as a user would."""

import json
import multiprocessing
import os
import re
import shutil
import sys
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from unittest import mock

import duckdb
import jinja2
import parsedatetime
from dbt_common.dataclass_schema import dbtClassMixin
from dbt_common.tests import enable_test_caching

ROOT = Path(__file__).parents[2]
BIN = Path(sys.executable).parent
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["warm_dbt"])


@cache
def enable_dbt_caches():
    """Memoize, for this process and its forks, the pure functions that dbt recomputes for every command or query."""
    enable_test_caching()
    compile_template, code_by_source = jinja2.Environment.compile, {}
    validate, valid_documents = dbtClassMixin.validate.__func__, set()

    def compile_once(environment, source, *others, **options):
        if others or options or not type(environment).__module__.startswith("dbt"):
            return compile_template(environment, source, *others, **options)
        key = type(environment), source
        return code_by_source.get(key) or code_by_source.setdefault(key, compile_template(environment, source))

    def validate_once(cls, document):
        key = cls, repr(document)
        if key not in valid_documents:
            validate(cls, document)
            valid_documents.add(key)

    jinja2.Environment.compile = compile_once
    dbtClassMixin.validate = classmethod(validate_once)
    # agate rebuilds these locale patterns several times for each query result.
    parsedatetime.Constants = cache(parsedatetime.Constants)


def run_warm(*arguments):
    import warm_dbt

    warm_dbt.run(*arguments)


class Project:
    """One warehouse in `folder`. Settings are given without their `demographics_` prefix."""

    def __init__(self, folder, **settings):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.warehouse = self.folder / "warehouse.duckdb"
        self.settings = settings
        self.project_directory = ROOT
        self.is_read_only = False
        self.environment = os.environ | {
            "DEMOGRAPHICS_WAREHOUSE": str(self.warehouse),
            "DBT_TARGET_PATH": str(self.folder / "target"),
            "DBT_LOG_PATH": str(self.folder / "logs"),
            "DBT_USE_COLORS": "false",
            # The debug log takes a sixth of a command's time.
            "DBT_LOG_LEVEL_FILE": "none",
        }

    def copy_to(self, directory):
        """Return a writable project in `directory` with copies of the warehouse and exports. Inputs are shared."""
        project = Project(directory, **self.settings)
        shutil.copy(self.warehouse, project.warehouse)
        if (self.folder / "exports").exists():
            shutil.copytree(self.folder / "exports", project.folder / "exports")
        return project

    def arguments(self, *arguments, **settings):
        variables = {f"demographics_{name}": value for name, value in (self.settings | settings).items()}
        return [*map(str, arguments), "--vars", json.dumps(variables, default=str)]

    @contextmanager
    def running(self, *arguments, **settings):
        """dbt's process, and the lines that it prints. On leaving, it has ended."""
        assert not self.is_read_only, "Other tests read this project. Run dbt on `project.copy_to(tmp_path)`."
        reader, writer = FORKS.Pipe(duplex=False)
        command = self.arguments(*arguments, **settings)
        process = FORKS.Process(target=run_warm, args=(command, self.project_directory, self.environment, writer))
        with writer, mock.patch.dict(os.environ, PYTHONPATH=str(Path(__file__).parent), OPENBLAS_NUM_THREADS="1"):
            process.start()
        with reader, open(reader.fileno(), closefd=False) as lines:
            yield process, lines
            lines.read()
        process.join()

    def dbt(self, *arguments, succeeds=True, **settings):
        """Run dbt, assert how it ended, and return what it printed."""
        with self.running(*arguments, **settings) as (process, lines):
            output = lines.read()
        assert (process.exitcode == 0) == succeeds, re.sub(r".*(SKIP|START|PASS |OK c).*\n", "", output)[-6000:]
        return output

    @contextmanager
    def connect(self):
        """A read-only connection, in which internal tables need no schema."""
        with duckdb.connect(self.warehouse, read_only=True) as db:
            db.execute("set search_path = 'main,main_demographics'")
            yield db

    def query(self, sql, *parameters):
        """A data frame. Each call opens the warehouse, so use `connect` for many queries."""
        with self.connect() as db:
            return db.execute(sql, parameters).df()
