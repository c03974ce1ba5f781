from typing import Any


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="demographics_table")
    from dbt_demographics import IMPORT_LOCK

    with IMPORT_LOCK:
        from dbt_demographics.paper.similarity_steps import neighbours

    settings = dbt.ref("demographics_settings")
    classes = dbt.ref("demographics_classes")
    spaces = dbt.ref("demographics_paper_vectors")
    terms = dbt.ref("demographics_terms")
    return neighbours(settings, classes, spaces, terms)
