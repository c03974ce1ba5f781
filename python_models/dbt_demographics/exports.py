"""Parquet copies of the public tables, which a dashboard can read without locking the warehouse."""

import glob
import shutil
from pathlib import Path
from urllib.parse import quote

import duckdb
import pyarrow as pa
from duckdb import DuckDBPyConnection
from duckdb import DuckDBPyRelation as Relation

from dbt_demographics.remote import buckets, postgres
from dbt_demographics.settings import Settings
from dbt_demographics.warehouse import Place, copies_folder, quoted, warehouse_file

# The target of the package's own profile, which writes straight into the folder.
OWN_TARGET = ("duckdb", "main")


def export(
    session: DuckDBPyConnection, settings: Relation, tables: dict[str, Relation], target: list[str], this: Place
) -> pa.Table:
    """Write every file aside, then rename them all, so that a reader never sees part of one.

    `target` is dbt's target: its name and its schema. A bucket or Postgres gets copies of the files.
    """
    chosen = Settings.read(settings)["exports"] or ""
    remote, chosen = (chosen, "") if "://" in chosen else ("", chosen)
    subfolders = [] if tuple(target) == OWN_TARGET else [quote(name, safe=" ") for name in target]
    build_id = tables["users"].project("build_id").limit(1).fetchall()[0][0]
    warehouse = warehouse_file(session, this.database)
    base = (
        Path(chosen).expanduser().absolute() if chosen else (warehouse.parent if warehouse else Path.cwd()) / "exports"
    )
    folder = base.joinpath(*subfolders)
    folder.mkdir(parents=True, exist_ok=True)

    relations = {folder / f"demographics__{name}.parquet": table for name, table in tables.items()}
    left_over = [path for path in _own_files(session, this, {base, folder}) if path not in relations]
    for path, relation in relations.items():
        relation.write_parquet(str(path.with_suffix(".partial")), use_tmp_file=False)
    for path in relations:
        path.with_suffix(".partial").replace(path)
    stale = [path.name for path in left_over if folder / path.name not in relations]
    if postgres.is_address(remote):
        postgres.upload(list(relations), remote, "".join(f"_{name}" for name in subfolders), stale)
    elif remote:
        buckets.upload(list(relations), "/".join([remote.rstrip("/"), *subfolders]), stale)
    for path in left_over:
        path.unlink(missing_ok=True)
    # This is the last model of a run, so nothing reads the input files any more.
    shutil.rmtree(copies_folder(session, this.database, this.schema), ignore_errors=True)
    return pa.table({"path": [str(path) for path in relations], "build_id": [build_id] * len(relations)})


def _own_files(session: DuckDBPyConnection, this: Place, folders: set[Path]) -> list[Path]:
    """The files in `folders` that this target exported last time, unless another has written over them since."""
    with session.cursor() as db:
        try:
            rows = db.table(quoted(this.database, this.schema, this.identifier)).project("path, build_id").fetchall()
            paths = [Path(path).absolute() for path, _ in rows]
            users = db.read_parquet(glob.escape(str(paths[0].with_name("demographics__users.parquet"))))
            is_ours = users.project("build_id").limit(1).fetchall() == [(rows[0][1],)]
        except duckdb.CatalogException, duckdb.IOException, duckdb.InvalidInputException:
            return []
    return [path for path in paths if is_ours and path.parent in folders]
