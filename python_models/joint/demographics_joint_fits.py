from typing import Any


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="demographics_table")
    from dbt_demographics import IMPORT_LOCK

    with IMPORT_LOCK:
        from dbt_demographics.joint.steps import fit_joint_model

    settings = dbt.ref("demographics_settings")
    classes = dbt.ref("demographics_priors")
    clicks = dbt.ref("demographics_corpus_clicks")
    users = dbt.ref("demographics_corpus_users")
    pages = dbt.ref("demographics_corpus_pages")
    labels = dbt.ref("demographics_corpus_labels")
    terms = dbt.ref("demographics_terms")
    categories = dbt.ref("demographics_corpus_categories")
    signals = dbt.ref("demographics_corpus_signals")
    return fit_joint_model(settings, classes, clicks, users, pages, labels, terms, categories, signals)
