"""Weights of words and categories for the audience of a page, learnt only from groups too large to give anybody away.

The model's own weights cannot serve: a rare word's weight follows the label of its one reader.
"""

import numpy as np
import pyarrow as pa
import scipy.sparse as sp
from duckdb import DuckDBPyRelation as Relation

from dbt_demographics import tables
from dbt_demographics.content import content_weights
from dbt_demographics.log import step
from dbt_demographics.settings import Settings
from dbt_demographics.tables import Array

ROUNDING = 5  # people
SMOOTHING = 5  # people


def audience_weights(
    settings: Relation, classes: Relation, clicks: Relation, users: Relation, pages: Relation, labels: Relation,
    terms: Relation, categories: Relation,
) -> pa.Table:  # fmt: skip
    """Per class, what each term and category adds to the log of a page's share, and the sum for each page."""
    with step("Weighing words and categories for pages with few readers"):
        page_count, attributes = tables.count_rows(pages), tables.read_attributes(classes)
        answers = tables.read_labels(labels, attributes, tables.count_rows(users))
        reads = tables.read_clicks(clicks.join(labels, "user_index", "semi"), users, pages).sign()
        words, filed = tables.read_tfidf(terms, page_count), tables.read_categories(categories, page_count)
        least = Settings.read(settings)["min_labelled"]
        fits = [_fit(reads, words, filed, answers[each.name], each.size, least) for each in attributes]
        of_terms, of_categories = (np.hstack(part) for part in zip(*fits, strict=True))
    found = {"term": of_terms, "category": of_categories, "page": words @ of_terms + filed @ of_categories}
    return pa.concat_tables(
        tables.tagged(tables.by_class("feature_index", np.arange(len(part)), content=part), kind=kind)
        for kind, part in found.items()
    )


def _fit(
    reads: sp.csr_array, words: sp.csr_array, filed: sp.csr_array, answers: Array, classes: int, least: int
) -> tuple[Array, Array]:
    """A ridge regression with a row per page, and per category, that has at least `least` labelled readers."""
    one_hot = (answers[:, None] == np.arange(classes)).astype(np.float32)
    counts = np.vstack([reads.T @ one_hot, (reads @ filed).sign().T @ one_hot])
    is_large = counts.sum(axis=1) >= least
    # A category's row has the categories that all of its pages share, which are itself and its ancestors.
    together = (filed.T @ filed).tocoo()
    is_shared = together.data == filed.sum(axis=0)[together.row]
    ancestors = sp.csr_array((is_shared.astype(np.float32), together.coords), together.shape)
    no_words = sp.csr_array((filed.shape[1], words.shape[1]), dtype=np.float32)
    large_pages, large_categories = np.split(is_large, [words.shape[0]])

    counts, everybody = _rounded(counts[is_large]), _rounded(one_hot.sum(axis=0)) + 0.5
    prior, readers = everybody / everybody.sum(), counts.sum(axis=1, keepdims=True)
    ratios = np.log((counts / prior + SMOOTHING) / (readers + SMOOTHING), dtype=np.float32)
    # The mean of the much-read pages is removed, since it need not hold for pages with few readers.
    ratios -= ratios.sum(axis=0) / max(len(ratios), 1)
    (of_terms,), (of_categories,), _ = content_weights(
        sp.vstack([words[large_pages], no_words[large_categories]], format="csr"),
        sp.vstack([filed[large_pages], ancestors[large_categories]], format="csr"),
        readers[:, 0] / SMOOTHING,
        ratios[None],
    )
    return of_terms, of_categories


def _rounded(counts: Array) -> Array:
    return np.round(counts / ROUNDING) * ROUNDING
