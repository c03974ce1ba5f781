from typing import Any


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="demographics_table")
    from dbt_demographics import IMPORT_LOCK

    with IMPORT_LOCK:
        from dbt_demographics.registration.steps import registration

    settings = dbt.ref("demographics_settings")
    priors = dbt.ref("demographics_priors")
    clicks = dbt.ref("demographics_corpus_clicks")
    users = dbt.ref("demographics_corpus_users")
    pages = dbt.ref("demographics_corpus_pages")
    labels = dbt.ref("demographics_corpus_labels")
    categories = dbt.ref("demographics_corpus_categories")
    leanings = dbt.ref("demographics_page_leanings")
    scores = dbt.ref("demographics_history_scores")
    choice = dbt.ref("demographics_method_choice")
    whole = scores.filter("history = 'whole'")
    return registration(settings, priors, clicks, users, pages, labels, categories, leanings, whole, choice)
