"""Where a running model's warehouse is."""

import hashlib
import tempfile
from pathlib import Path
from typing import Protocol

from duckdb import DuckDBPyConnection


class Place(Protocol):
    """dbt's `this`."""

    database: str
    schema: str
    identifier: str


def quoted(*names: str) -> str:
    return ".".join('"' + name.replace('"', '""') + '"' for name in names)


def warehouse_file(session: DuckDBPyConnection, database: str) -> Path | None:
    """None for a database in memory or in the cloud."""
    paths = dict(session.sql("from duckdb_databases()").project("database_name, path").fetchall())
    return Path(paths[database]).absolute() if paths.get(database) and Path(paths[database]).is_file() else None


def internal_schemas(session: DuckDBPyConnection) -> list[str]:
    """One for each target that has built the package in this warehouse."""
    found = session.sql("from duckdb_tables()").filter("table_name = 'demographics_provenance'").project("schema_name")
    return sorted(name for (name,) in found.fetchall())


def copies_folder(session: DuckDBPyConnection, database: str, schema: str) -> Path:
    """For the UTF-8 copies of input files, which every process of a run must reach."""
    file = warehouse_file(session, database)
    name = hashlib.sha256(f"{database}.{schema}".encode()).hexdigest()[:12]
    return file.with_name(f"{file.name}.inputs-{name}") if file else Path(tempfile.gettempdir(), f"demographics-{name}")
