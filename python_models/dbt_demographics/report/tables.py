"""The report's queries on the exported tables."""

from importlib.resources import files
from typing import Any

import duckdb

from dbt_demographics.errors import CommandError
from dbt_demographics.exported import Exports

Row = dict[str, Any]


class Tables(Exports):
    def relation(self, query: str, **parameters: object) -> duckdb.DuckDBPyRelation:
        text = files("dbt_demographics.report").joinpath("queries", f"{query}.sql").read_text()
        try:
            return self.db.sql(text, params=parameters or None)
        except duckdb.BinderException as error:
            raise CommandError("The exports are from another release. Run `dbt build` or a daily run.") from error

    def rows(self, query: str, **parameters: object) -> list[Row]:
        relation = self.relation(query, **parameters)
        return [dict(zip(relation.columns, row, strict=True)) for row in relation.fetchall()]


def grouped(rows: list[Row], key: str) -> dict[Any, list[Row]]:
    """Rows by the value of one column, in the order in which the values first appear."""
    groups: dict[Any, list[Row]] = {}
    for row in rows:
        groups.setdefault(row[key], []).append(row)
    return groups
