from contextlib import suppress
from typing import Any

from duckdb import CatalogException


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="demographics_table")
    from dbt_demographics import IMPORT_LOCK

    with IMPORT_LOCK:
        from dbt_demographics.exports import export

    settings = dbt.ref("demographics_settings")
    tables = {
        "users": dbt.ref("demographics__users"),
        "user_probabilities": dbt.ref("demographics__user_probabilities"),
        "cookies": dbt.ref("demographics__cookies"),
        "pages": dbt.ref("demographics__pages"),
        "categories": dbt.ref("demographics__categories"),
        "audience": dbt.ref("demographics__audience"),
        "reach": dbt.ref("demographics__reach"),
        "segments": dbt.ref("demographics__segments"),
        "segment_members": dbt.ref("demographics__segment_members"),
        "metrics": dbt.ref("demographics__metrics"),
        "confusion": dbt.ref("demographics__confusion"),
        "calibration": dbt.ref("demographics__calibration"),
        "top_terms": dbt.ref("demographics__top_terms"),
        "models": dbt.ref("demographics__models"),
        "drift": dbt.ref("demographics__drift"),
        "input_report": dbt.ref("demographics__input_report"),
        "page_titles": dbt.ref("demographics__page_titles"),
        "registration": dbt.ref("demographics__registration"),
    }
    # The search table is optional, and a literal dbt.ref() would require it. The pre-hook adds it as a parent.
    read, meta = dbt.ref, dbt.config.get("meta")
    if meta["has_search"]:
        # A daily run cannot make that table, if the full build did not.
        with suppress(CatalogException):
            tables["search"] = read("demographics__search")
    return export(session, settings, tables, meta["target"], dbt.this)
