from typing import Any


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="demographics_table")
    from dbt_demographics import IMPORT_LOCK

    with IMPORT_LOCK:
        from dbt_demographics.paper.content_steps import paper_content_weights

    classes = dbt.ref("demographics_classes").join(dbt.ref("demographics_method_choice"), "attribute")
    pages = dbt.ref("demographics_corpus_pages")
    terms = dbt.ref("demographics_terms")
    categories = dbt.ref("demographics_corpus_categories")
    weights = dbt.ref("demographics_paper_weights")
    return paper_content_weights(classes, pages, terms, categories, weights)
