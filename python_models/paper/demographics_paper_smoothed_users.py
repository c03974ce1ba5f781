from typing import Any


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="demographics_table")
    from dbt_demographics import IMPORT_LOCK

    with IMPORT_LOCK:
        from dbt_demographics.paper.similarity_steps import smoothed_users

    settings = dbt.ref("demographics_settings")
    priors = dbt.ref("demographics_priors")
    users = dbt.ref("demographics_corpus_users")
    labels = dbt.ref("demographics_corpus_labels")
    posteriors = dbt.ref("demographics_paper_posteriors")
    neighbours = dbt.ref("demographics_paper_neighbours")
    return smoothed_users(settings, priors, users, labels, posteriors, neighbours)
