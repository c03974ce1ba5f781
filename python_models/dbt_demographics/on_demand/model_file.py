"""The model file: one Parquet table of weights and of the SQL that uses them, sorted by `kind` and `feature`."""

import json
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from dbt_demographics.errors import CommandError
from dbt_demographics.warehouse import internal_schemas, quoted

FORMAT_KEY, FORMAT = "demographics_model_file", "1"


def export_model(warehouse: Path, output: Path, schema: str | None = None) -> None:
    """Write the file aside and rename it, so that a scorer never loads part of one."""
    if not warehouse.is_file():
        raise CommandError(f"There is no warehouse at {warehouse}. Name it with --warehouse.")
    with duckdb.connect(warehouse, read_only=True) as db:
        schemas = internal_schemas(db)
        if schemas and schema not in schemas and (schema or len(schemas) > 1):
            raise CommandError(f"Name one target's internal schema with --schema: {', '.join(schemas)}.")
        try:
            db.execute("set schema = ?", [quoted(schema or next(iter(schemas), "main"))])
            _check(db)
            query = db.table("demographics_scorer_queries").filter("feature = 'stored_weights'").project("query")
            db.execute(f"create temp view stored_weights as {query.fetchall()[0][0]}")
        except duckdb.CatalogException as error:
            raise CommandError(
                f"{warehouse} has no model to export. Run `dbt build` or a daily run, on DuckDB alone."
            ) from error
        aside = output.with_name(f"{output.name}.partial")
        model = files(__package__).joinpath("model_file.sql").read_text()
        options = f"format parquet, compression zstd, kv_metadata {{{FORMAT_KEY}: '{FORMAT}'}}"
        db.execute(f"copy ({model}) to {duckdb.ConstantExpression(str(aside))} ({options})")
    aside.replace(output)


def _check(db: duckdb.DuckDBPyConnection) -> None:
    if not db.sql(files(__package__).joinpath("is_scoring_current.sql").read_text()).fetchall()[0][0]:
        raise CommandError("The last run did not finish. Run `dbt build` or a daily run, then export the model.")
    settings = db.table("demographics_model_log").order("trained_at desc").project("settings").fetchall()[0][0]
    if json.loads(settings)["method"] == "paper":
        raise CommandError(
            "demographics_method: paper smooths users with their neighbours, so it cannot score one alone. "
            "Build with auto or joint."
        )


class ModelFile:
    """A model file in memory."""

    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise CommandError(f"There is no model file at {path}. Write one with `dbt-demographics export-model`.")
        try:
            with pq.ParquetFile(path) as file:
                is_ours = (file.metadata.metadata or {}).get(FORMAT_KEY.encode()) == FORMAT.encode()
                if is_ours:
                    self.table: pa.Table = file.read().combine_chunks()
        except pa.ArrowInvalid:
            is_ours = False
        if not is_ours:
            raise CommandError(f"{path} is not a model file of this release. Run `dbt-demographics export-model`.")
        kinds, features = self.table["kind"], self.table["feature"]
        changes = pc.or_(pc.not_equal(kinds[1:], kinds[:-1]), pc.not_equal(features[1:], features[:-1]))
        self._bounds = np.r_[0, np.flatnonzero(changes.to_numpy()) + 1, len(self.table)]
        self._places: dict[str, dict[str, int]] = {}
        names = (column.take(self._bounds[:-1]).to_pylist() for column in (kinds, features))
        for place, (kind, feature) in enumerate(zip(*names, strict=True)):
            self._places.setdefault(kind, {})[feature] = place

    def features(self, kind: str) -> dict[str, int]:
        return self._places.get(kind, {})

    def rows(self, **features: Iterable[str]) -> pa.Table:
        """The rows of the given features of each kind. Those that the model does not have are passed over."""
        places = [self.features(kind).get(name) for kind, names in features.items() for name in set(names)]
        spans = [np.arange(*self._bounds[place : place + 2]) for place in places if place is not None]
        return self.table.take(np.concatenate([np.arange(0), *spans]))
