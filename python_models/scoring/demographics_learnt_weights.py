from typing import Any


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="demographics_table")
    from dbt_demographics import IMPORT_LOCK

    with IMPORT_LOCK:
        from dbt_demographics.daily.steps import learnt_weights

    settings = dbt.ref("demographics_settings")
    classes = dbt.ref("demographics_model")
    weights = dbt.ref("demographics_page_weights")
    head = dbt.ref("demographics_model_head").join(classes, "model_id", "semi")
    clicks = dbt.ref("demographics_clicks")
    visitors = dbt.ref("demographics_visitors")
    declared = dbt.ref("demographics_declared")
    trained = dbt.ref("demographics_model_labels").join(classes, "model_id", "semi")
    return learnt_weights(session, settings, classes, weights, head, clicks, visitors, declared, trained)
