"""Rewrite the warehouse file, because DuckDB leaves deleted rows in its free blocks."""

import shutil
import tempfile
from importlib.resources import files
from pathlib import Path

import duckdb

from dbt_demographics.errors import CommandError
from dbt_demographics.warehouse import internal_schemas, quoted


def erase(warehouse: Path) -> None:
    """Replace the file by a copy of its live contents. The old file stays locked and whole until the rename."""
    warehouse = warehouse.resolve()
    if not warehouse.is_file():
        raise CommandError(f"There is no warehouse at {warehouse}. Name it with --warehouse.")
    with duckdb.connect(warehouse) as db, tempfile.TemporaryDirectory(dir=warehouse.parent) as scratch:
        database = db.sql("select current_database()").fetchall()[0][0]
        _require_full_build(db)
        copy = Path(scratch, warehouse.name)
        db.execute("checkpoint")
        db.execute(f"attach {duckdb.ConstantExpression(str(copy))} as erased_copy (storage_version 'v1.4.0')")
        db.execute(f"copy from database {quoted(database)} to erased_copy")
        db.execute("detach erased_copy")
        shutil.copymode(warehouse, copy)
        copy.replace(warehouse)


def _require_full_build(db: duckdb.DuckDBPyConnection) -> None:
    """Only a finished full build takes an opted-out user out of the training tables too."""
    schemas = internal_schemas(db)
    unfinished = not schemas
    for schema in schemas:
        db.execute("set schema = ?", [f'"{schema}"'])
        query = files("dbt_demographics").joinpath("last_build_is_full.sql").read_text()
        unfinished |= not db.sql(query).fetchall()[0][0]
    if unfinished:
        raise CommandError(
            "The last run was not a finished full build, so training tables may still hold opted-out users. "
            "Run a plain `dbt build` with demographics_opt_outs set, then erase."
        )
