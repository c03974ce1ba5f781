from typing import Any


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="demographics_table")
    from dbt_demographics import IMPORT_LOCK

    with IMPORT_LOCK:
        from dbt_demographics.paper.similarity_steps import smoothed_tendencies

    settings = dbt.ref("demographics_settings")
    classes = dbt.ref("demographics_classes")
    tendencies = dbt.ref("demographics_paper_tendencies")
    neighbours = dbt.ref("demographics_paper_neighbours")
    return smoothed_tendencies(settings, classes, tendencies, neighbours)
