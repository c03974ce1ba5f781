"""The dbt model `demographics_joint_fits`: reads the corpus, trains, and returns the weights as one long table."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pyarrow as pa
import scipy.sparse as sp
from duckdb import DuckDBPyRelation as Relation

from dbt_demographics import tables
from dbt_demographics.histories import LONGEST_HISTORY
from dbt_demographics.joint.corpus import Corpus, Labels
from dbt_demographics.joint.features import build_page_features
from dbt_demographics.joint.model import Model
from dbt_demographics.joint.pooling import POOLINGS, SIGNAL, build_pooling_matrices
from dbt_demographics.joint.signals import read_signals
from dbt_demographics.joint.training import TrainedAttributes
from dbt_demographics.log import step
from dbt_demographics.settings import Settings
from dbt_demographics.tables import Array
from dbt_demographics.text_model import read_meanings


def fit_joint_model(
    settings: Relation,
    classes: Relation,
    clicks: Relation,
    users: Relation,
    pages: Relation,
    labels: Relation,
    terms: Relation,
    categories: Relation,
    signals: Relation,
) -> pa.Table:
    """A row per `fold`, `kind`, `feature_index` and class. `fold` is null for the published model."""
    with step("Building page features for the joint model"):
        features = build_page_features(_read_corpus(clicks, users, pages, terms, categories, signals))
        # Frees the terms that were not selected.
        features = replace(features, corpus=replace(features.corpus, terms=features.tfidf))
    with step("Fitting the joint model"):
        attributes = tables.read_attributes(classes, Settings.read(settings)["class_order"])
        values = tables.read_labels(labels, attributes, tables.count_rows(users))
        trained = TrainedAttributes(
            features, [Labels(values[each.name], each.size, each.is_ordered, each.is_custom) for each in attributes]
        )
        is_sampled = tables.read_indexed(users, "user_index", "is_sampled")
        parts = [*_build_fold_rows(trained, is_sampled), *_build_published_rows(trained)]
    return pa.concat_tables(parts, promote_options="default")


def _read_corpus(
    clicks: Relation, users: Relation, pages: Relation, terms: Relation, categories: Relation, signals: Relation
) -> Corpus:
    page_count = tables.count_rows(pages)
    paths = tables.read_indexed(categories.project("category_index, category").distinct(), "category_index", "category")
    return Corpus(
        views=tables.read_clicks(clicks, users, pages),
        terms=tables.read_tfidf(terms, page_count),
        categories=tables.read_categories(categories, page_count),
        category_paths=list(paths),
        folds=tables.read_indexed(users, "user_index", "outer_fold"),
        is_registered=tables.read_indexed(users, "user_index", "is_registered"),
        signals=read_signals(signals, tables.count_rows(users)),
        term_embeddings=read_meanings(terms),
    )


def _build_fold_rows(trained: TrainedAttributes, is_sampled: Array) -> Iterator[pa.Table]:
    """Each held-out fold's model, with only the pages of the users that `demographics_histories` gives to it."""
    corpus, idf = trained.features.corpus, trained.features.idf
    scoring_folds = np.where(is_sampled, corpus.folds % trained.fold_count, corpus.folds)
    for fold in range(trained.fold_count):
        models = trained.build_models(fold)
        pages = np.unique(corpus.views[(scoring_folds == fold) & (is_sampled | corpus.is_registered)].indices)
        by_kind = {
            "page": _build_weight_rows(_stack_page_weights(models)[:, pages], pages, idf[pages]),
            "signal": _build_signal_rows(models),
            "head": _build_calibration_rows(models),
        }
        for kind, rows in by_kind.items():
            yield tables.tagged(rows, kind=kind).append_column("fold", pa.array(np.full(len(rows), fold, np.int32)))


def _build_published_rows(trained: TrainedAttributes) -> Iterator[pa.Table]:
    """The model on all labels. A page without readers takes the weights of its terms and categories."""
    features, models = trained.features, trained.build_models()
    page_weights, is_unread = _stack_page_weights(models), features.reader_counts == 0
    term_weights, category_weights, fitted = features.fit_content_weights(page_weights)
    page_weights[:, is_unread] = fitted[:, is_unread]
    term_rows = _build_weight_rows(term_weights, features.selected_terms)
    by_kind = {
        "page": _build_weight_rows(page_weights, np.arange(len(is_unread)), features.idf),
        "term": term_rows.append_column("content", pa.array(_score_single_view(models, term_weights).ravel())),
        "category": _build_weight_rows(category_weights, np.arange(category_weights.shape[1])),
        "signal": _build_signal_rows(models),
        "head": _build_calibration_rows(
            models,
            false_label_rate=trained.noise_rates,
            heldout_gain=[gain.total for gain in trained.held_out_gains],
            heldout_squares=[gain.sum_of_squares for gain in trained.held_out_gains],
        ),
    }
    return (tables.tagged(rows, kind=kind) for kind, rows in by_kind.items())


def _score_single_view(models: list[Model], weights: Array) -> Array:
    """Features x the classes of all attributes: what `weights` add to the score of a user with exactly one view."""
    one = np.ones(1, np.float32)
    factors = np.array([matrix.sum() for matrix in build_pooling_matrices(sp.csr_array(one[None]), one)])
    class_counts = [len(model.intercepts) for model in models]
    gains = np.repeat([factors * model.gains[:SIGNAL, 0] for model in models], class_counts, axis=0)
    return np.einsum("cs,src->rc", gains.astype(np.float32), weights)


def _stack_page_weights(models: list[Model]) -> Array:
    """Poolings x pages x the classes of all attributes."""
    return np.concatenate([model.page_weights for model in models], axis=2)


def _build_weight_rows(weights: Array, feature_indexes: Array, idf: Array | None = None) -> pa.Table:
    """`weights` is poolings x features x classes."""
    columns = dict(zip(POOLINGS, weights, strict=True))
    if idf is not None:
        columns["idf"] = np.broadcast_to(idf[:, None], weights.shape[1:])
    return tables.by_class("feature_index", feature_indexes, **columns)


def _build_signal_rows(models: list[Model]) -> pa.Table:
    weights = np.hstack([model.signal_weights for model in models])
    return tables.by_class("feature_index", np.arange(len(weights)), plain=weights)


def _build_calibration_rows(models: list[Model], **statistics: list[float]) -> pa.Table:
    """`feature_index` is a page count, and a pooling's column holds its gain. `statistics` have a value per model."""
    names = ("intercept", *POOLINGS, "signal", "least_probability", *statistics)
    by_attribute = [
        np.broadcast_arrays(model.intercepts.T, *model.gains[:, :, None], model.min_probabilities, *values)
        for model, *values in zip(models, *statistics.values(), strict=True)
    ]
    columns = dict(zip(names, np.concatenate(by_attribute, axis=2), strict=True))
    return tables.by_class("feature_index", np.arange(1, LONGEST_HISTORY + 1), **columns)
