from typing import Any


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="demographics_table")
    from dbt_demographics import IMPORT_LOCK

    with IMPORT_LOCK:
        from dbt_demographics.terms import terms
        from dbt_demographics.text_model import with_meanings

    settings = dbt.ref("demographics_settings")
    documents = dbt.ref("demographics_corpus_documents")
    return with_meanings(terms(settings, documents), settings, session, str(dbt.this))
