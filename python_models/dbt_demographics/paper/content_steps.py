"""Weights of terms and categories that reproduce the paper's page weights, for pages published after training."""

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyRelation as Relation

from dbt_demographics import tables
from dbt_demographics.content import content_weights
from dbt_demographics.log import step

# Pages come most read first, and those have the best weights to learn from.
MAX_PAGES = 60_000


def paper_content_weights(
    classes: Relation, pages: Relation, terms: Relation, categories: Relation, weights: Relation
) -> pa.Table:
    """For the attributes that publish the paper's method."""
    methods = tables.read_indexed(classes, "class_index", "method")
    columns = [column for column, method in enumerate(methods) if method.startswith("paper")]
    page_count, class_count = tables.count_rows(pages), tables.count_rows(classes)
    found = {kind: np.zeros((0, class_count)) for kind in ("term", "category")}
    if columns:
        with step("Weighing words and categories for new pages"):
            targets = tables.read_by_class(
                weights.filter("method = 'paper_page_smoothed'"), "page_index", "plain", page_count, class_count
            )
            parts = content_weights(
                tables.read_tfidf(terms, page_count)[:MAX_PAGES],
                tables.read_categories(categories, page_count)[:MAX_PAGES],
                tables.read_indexed(pages, "page_index", "readers")[:MAX_PAGES].astype(np.float32),
                targets[None, :MAX_PAGES, columns],
            )
            for kind, (part,) in zip(found, parts, strict=False):
                found[kind] = np.zeros((len(part), class_count))
                found[kind][:, columns] = part
    rows = {kind: tables.by_class("feature_index", np.arange(len(part)), plain=part) for kind, part in found.items()}
    return pa.concat_tables((tables.tagged(own, kind=kind) for kind, own in rows.items()), promote_options="default")
