from typing import Any


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="demographics_table")
    from dbt_demographics import IMPORT_LOCK

    with IMPORT_LOCK:
        from dbt_demographics.paper.tendency_steps import page_topics

    settings = dbt.ref("demographics_settings")
    pages = dbt.ref("demographics_corpus_pages")
    categories = dbt.ref("demographics_corpus_categories")
    terms = dbt.ref("demographics_terms")
    gains = dbt.ref("demographics_paper_term_gains")
    return page_topics(settings, pages, categories, terms, gains)
