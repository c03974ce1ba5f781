"""A view in the warehouse for each file input, which any process of the run can read."""

import json
import shutil
from functools import reduce
from pathlib import Path

import duckdb
import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from dbt_demographics.errors import CommandError
from dbt_demographics.inputs import delimited, typed, workbooks
from dbt_demographics.inputs.files import FileInput, Part, column, find_files, format_of, literal_paths
from dbt_demographics.remote import buckets, postgres
from dbt_demographics.settings import Settings
from dbt_demographics.warehouse import Place, copies_folder, quoted

READERS = {"parquet": typed.read_parquet, "json": typed.read_json, "csv": delimited.read, "workbook": workbooks.read}
VIEW_PREFIX = "demographics_file_"
TEXT, NUMBER = pa.string(), pa.int64()
COLUMNS = pa.schema(
    dict.fromkeys(("severity", "message", "path", "pattern", "start"), TEXT)
    | dict.fromkeys(("size", "modified"), NUMBER)
)


def open_inputs(session: DuckDBPyConnection, settings: DuckDBPyRelation, this: Place) -> pa.Table:
    """A row per file, by which a later run can tell that it has changed, and one per input that is unreadable."""
    encoding, rows = Settings.read(settings)["encoding"], list[dict[str, object]]()
    with session.cursor() as db:
        copies = copies_folder(db, this.database, this.schema)
        shutil.rmtree(copies, ignore_errors=True)
        db.execute(f"use {quoted(this.database, this.schema)}")
        for (name,) in db.sql("show tables").fetchall():
            if name.startswith(VIEW_PREFIX):
                db.execute(f"drop view {quoted(name)}")
        for name, path, columns in json.loads(settings.project("files").fetchall()[0][0]):
            try:
                source = FileInput(name, [], columns["patterns"], columns["required"], encoding, copies)
                open_input(db, source, path).create_view(VIEW_PREFIX + name)
                rows += _describe(db, source)
            except CommandError as error:
                rows.append({"severity": "error", "message": f"demographics_{name}: {error}"})
            except (duckdb.Error, OSError) as error:
                cause = str(error).splitlines()[0].strip()
                message = f"demographics_{name}: {cause} Correct the file, or export it again."
                rows.append({"severity": "error", "message": message})
    return pa.Table.from_pylist(rows, COLUMNS)


def open_input(db: DuckDBPyConnection, source: FileInput, address: str) -> DuckDBPyRelation:
    """The rows at a path, in a bucket or in Postgres. The last two are copied to this machine first."""
    if postgres.is_address(address):
        source.files.append(postgres.download(address, source.patterns.values(), source.scratch()))
    elif "://" in address:
        source.files.extend(buckets.download(address, source.scratch()))
    else:
        source.files.extend(find_files(address))
    by_format: dict[str, list[Path]] = {}
    for file in source.files:
        by_format.setdefault(format_of(file), []).append(file)
    parts = [part for kind, files in by_format.items() for part in READERS[kind](db, source, files)]
    _require_same_columns(source, parts)
    return _union_by_name(source, [part.rows for part in parts])


def _require_same_columns(source: FileInput, parts: list[Part]) -> None:
    """A file that lacks a column which the others have would give blank rows."""
    everywhere = source.missing_groups(name for part in parts for name in part.rows.columns)
    for rows, file in parts:
        missing = [group for group in source.missing_groups(rows.columns) if group not in everywhere]
        if missing:
            raise CommandError(
                f"{file} has no column {', and no '.join(' or '.join(group) for group in missing)}, as other files do. "
                f"Columns found: {', '.join(rows.columns)[:1000]}. Correct its header, or move it away."
            )


def _describe(db: DuckDBPyConnection, source: FileInput) -> list[dict[str, object]]:
    files = db.table_function("read_blob", [literal_paths(list({*source.files, *filter(Path.is_file, source.copies)}))])
    return [
        {"path": path, "pattern": literal_paths([Path(path)])[0], "size": size, "modified": modified}
        | {"start": source.starts[Path(path)].hex().upper() if Path(path) in source.starts else None}
        for path, size, modified in files.project("filename, size, epoch_us(last_modified)").fetchall()
    ]


def _union_by_name(source: FileInput, parts: list[DuckDBPyRelation]) -> DuckDBPyRelation:
    """Files may order and spell their columns differently, and lack optional ones."""
    if len(parts) == 1:
        return parts[0]
    spellings = [{source.name_key(name): name for name in part.columns} for part in parts]
    names = {key: name for spelling in reversed(spellings) for key, name in spelling.items()}

    def aligned(part: DuckDBPyRelation, spelling: dict[str, str]) -> DuckDBPyRelation:
        columns = [
            (column(spelling[key]) if key in spelling else duckdb.ConstantExpression(None)).alias(name)
            for key, name in names.items()
        ]
        return part.project(*columns)

    return reduce(DuckDBPyRelation.union, map(aligned, parts, spellings, strict=True))
