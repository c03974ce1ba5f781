from typing import Any


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="demographics_table")
    from dbt_demographics import IMPORT_LOCK

    with IMPORT_LOCK:
        from dbt_demographics.paper.similarity_steps import vectors

    settings = dbt.ref("demographics_settings")
    classes = dbt.ref("demographics_classes")
    clicks = dbt.ref("demographics_corpus_clicks")
    users = dbt.ref("demographics_corpus_users")
    pages = dbt.ref("demographics_corpus_pages")
    kept = dbt.ref("demographics_paper_users")
    return vectors(settings, classes, clicks, users, pages, kept)
