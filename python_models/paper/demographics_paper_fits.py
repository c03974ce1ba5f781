from typing import Any


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="demographics_table")
    from dbt_demographics import IMPORT_LOCK

    with IMPORT_LOCK:
        from dbt_demographics.paper.calibration_steps import fits

    priors = dbt.ref("demographics_priors")
    clicks = dbt.ref("demographics_corpus_clicks")
    users = dbt.ref("demographics_corpus_users")
    pages = dbt.ref("demographics_corpus_pages")
    labels = dbt.ref("demographics_corpus_labels")
    weights = dbt.ref("demographics_paper_weights")
    return fits(priors, clicks, users, pages, labels, weights)
