from typing import Any


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="demographics_table")
    from dbt_demographics import IMPORT_LOCK

    with IMPORT_LOCK:
        from dbt_demographics.experiments.search_steps import search_results

    settings = dbt.ref("demographics_settings")
    priors = dbt.ref("demographics_priors")
    clicks = dbt.ref("demographics_corpus_clicks")
    users = dbt.ref("demographics_corpus_users")
    pages = dbt.ref("demographics_corpus_pages")
    labels = dbt.ref("demographics_corpus_labels")
    kept = dbt.ref("demographics_paper_users")
    terms = dbt.ref("demographics_terms")
    tendencies = dbt.ref("demographics_paper_tendencies")
    return search_results(settings, priors, clicks, users, pages, labels, kept, terms, tendencies)
