"""Run the models before training alone, in this process, which is several times faster than a whole build."""

import copy
import gc
import json
import os
import shutil
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from unittest import mock

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner

from harness import ROOT, enable_dbt_caches

STAGING_PATHS = [
    "dbt_project.yml",
    "profiles.yml",
    "macros",
    "seeds",
    "models/settings/demographics_settings.sql",
    "models/intake",
    "models/history",
    "models/visits",
    "models/corpus/demographics_classes.sql",
    "models/corpus/demographics_class_errors.sql",
    "models/marts/demographics__input_report.sql",
    "models/marts/demographics__input_report.yml",
    "python_models/intake",
    "tests/generic",
]

# Internal tables with texts in place of their keys, and without what differs from run to run.
READABLE = {
    "page_views": """
        select user_id, page_id, viewed_at, page_views.views from demographics_page_views as page_views
        inner join demographics_visitors using (user_key) left join demographics_catalog using (page_key)
        where is_viewer and is_in_window""",
    "clicks": """
        select user_id, page_id, clicks.views from demographics_clicks as clicks
        left join demographics_visitors using (user_key) left join demographics_catalog using (page_key)""",
    "visitor_days": """
        select user_id, day, sum(days.views) from demographics_visitor_days as days
        left join demographics_visitors using (user_key) group by all""",
    "catalog": "select page_id, title, content, is_listed, is_cut from demographics_catalog",
    "page_categories": """
        select page_id, category, is_filed from demographics_page_categories
        left join demographics_catalog using (page_key)""",
    "declared_ages": """
        select user_id, min(min_age), min(max_age) from demographics_viewer_answers
        where problem is null and min_age is not null group by user_id""",
    "input_counts": "select * exclude (build_id) from demographics__input_report",
}


@cache
def freeze_heap():
    """Exclude the imported modules and the compiled templates from all later garbage collections."""
    gc.collect()
    gc.freeze()


def copy_staging_project(project_directory):
    for path in STAGING_PATHS:
        (project_directory / path).parent.mkdir(parents=True, exist_ok=True)
        (shutil.copytree if (ROOT / path).is_dir() else shutil.copy)(ROOT / path, project_directory / path)


def write_parquet(path, rows):
    """Rows are dicts, which need not all have the same keys."""
    columns = dict.fromkeys(column for row in rows for column in row)
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.table({column: [row.get(column) for row in rows] for column in columns}), path)
    return str(path)


class Staging:
    """A project and its warehouse in `directory`. Settings are given without their `demographics_` prefix."""

    # With a second thread, contention for the GIL adds CPU time to a small build.
    thread_count = 1

    def __init__(self, directory, **settings):
        self.directory = Path(directory)
        self.settings = settings
        copy_staging_project(self.project)
        enable_dbt_caches()

    @property
    def project(self):
        return self.directory / "project"

    @property
    def warehouse(self):
        return self.directory / "warehouse.duckdb"

    def copy_to(self, directory):
        """Return an independent copy of the project, the warehouse and the input files under `self.directory`."""
        shutil.copytree(self.directory, directory, dirs_exist_ok=True, ignore=shutil.ignore_patterns("target"))
        clone = copy.copy(self)
        clone.directory = directory
        clone.settings = {
            name: directory / value.relative_to(self.directory) if isinstance(value, Path) else copy.deepcopy(value)
            for name, value in self.settings.items()
        }
        return clone

    def dbt(self, *arguments, succeeds=True, **settings):
        """Run dbt, assert how it ended, and return its messages."""
        variables = {f"demographics_{name}": value for name, value in (self.settings | settings).items()}
        options = ["--project-dir", str(self.project), "--profiles-dir", str(self.project), "--log-level", "none"]
        options += ["--log-level-file", "none", "--no-write-json", "--vars", json.dumps(variables, default=str)]
        options += ["--threads", str(self.thread_count)] if arguments[0] in ("build", "run") else []
        messages = []
        runner = dbtRunner(callbacks=[lambda event: event.info.level != "debug" and messages.append(event.info.msg)])
        with mock.patch.dict(os.environ, DEMOGRAPHICS_WAREHOUSE=str(self.warehouse)):
            result = runner.invoke([*arguments, *options])
        DuckDBConnectionManager.close_all_connections()
        freeze_heap()
        messages = [message for message in messages if " START " not in message and " SKIP " not in message]
        output = "\n".join([*messages, str(result.exception or "")])
        assert result.success == succeeds, output[-2500:]
        return output

    def build(self, **options):
        return self.dbt("build", **options)

    def daily(self, **options):
        return self.dbt("build", "--exclude", "demographics_classes+", **options)

    @contextmanager
    def connect(self):
        """Open the warehouse read-only. Connections inside the block reuse its database instance, which is faster."""
        with duckdb.connect(self.warehouse, read_only=True) as db:
            db.execute("set search_path = 'main,main_demographics'")
            yield db

    def rows(self, sql, *parameters):
        with self.connect() as db:
            return db.execute(sql, parameters).fetchall()

    def execute(self, sql):
        with duckdb.connect(self.warehouse) as db:
            db.execute(f"use main_demographics; {sql}")

    def table(self, name):
        return self.rows(f"from ({READABLE.get(name, f'from demographics_{name}')}) order by all")

    def report(self, input_name):
        """Row counts by reason, without the notes on what changed in the history."""
        query = "select reason, row_count from demographics__input_report where input = ? and reason !~ 'history:.*'"
        return dict(self.rows(query, input_name))

    def results(self):
        """All that later models read."""
        names = ["page_views", "clicks", "catalog", "page_categories", "declared", "visitor_days"]
        with self.connect():
            return {name: self.table(name) for name in [*names, "declared_ages", "classes", "visitors"]}

    def stored_text(self):
        """Every value of every table, in lower case."""
        with self.connect():
            names = self.rows("select table_name from duckdb_tables()")
            return "".join(str(self.rows(f"from {name}")) for (name,) in names).lower()
