from typing import Any


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="demographics_table")
    from dbt_demographics import IMPORT_LOCK

    with IMPORT_LOCK:
        from dbt_demographics.paper.tendency_steps import svr_predictions

    settings = dbt.ref("demographics_settings")
    classes = dbt.ref("demographics_classes")
    pages = dbt.ref("demographics_corpus_pages")
    page_labels = dbt.ref("demographics_paper_page_labels")
    terms = dbt.ref("demographics_terms")
    gains = dbt.ref("demographics_paper_term_gains")
    features = dbt.ref("demographics_paper_category_features")
    return svr_predictions(settings, classes, pages, page_labels, terms, gains, features)
