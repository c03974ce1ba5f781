"""The learning of young pages from table to table."""

import numpy as np
import pyarrow as pa
import scipy.sparse as sp
from duckdb import DuckDBPyConnection
from duckdb import DuckDBPyRelation as Relation

from dbt_demographics import tables
from dbt_demographics.daily.young import FOLDS, Learner, Readership
from dbt_demographics.histories import LONGEST_HISTORY
from dbt_demographics.joint.corpus import Labels
from dbt_demographics.joint.model import Model
from dbt_demographics.joint.pooling import POOLINGS
from dbt_demographics.log import step
from dbt_demographics.settings import Settings
from dbt_demographics.tables import Array

MOST_READERS = 50_000  # of the labelled, and of the unregistered


def learnt_weights(
    db: DuckDBPyConnection, settings: Relation, classes: Relation, weights: Relation, head: Relation,
    clicks: Relation, visitors: Relation, declared: Relation, trained_labels: Relation,
) -> pa.Table:  # fmt: skip
    """A row per class and young page that has a labelled reader."""
    model_id, trained_through = classes.project("model_id, trained_through").fetchall()[0]
    (log_ends_at,) = visitors.aggregate("max(log_ends_at)").fetchall()[0]
    table = _rows(np.zeros(0, np.uint64), np.zeros((len(POOLINGS), 0, 1)), np.zeros(1))
    # With no view since training, the only unknown pages are those left out of the corpus. They are not learnt.
    if Settings.read(settings)["method"] != "paper" and (trained_through is None or log_ends_at != trained_through):
        trained = trained_labels.project("user_checksum, attribute, true as is_trained")
        answers = db.from_arrow(
            declared.join(visitors.project("user_id, user_key, is_shared_cookie"), "user_id")
            .join(classes, "attribute, class", "left")
            .project("*, md5(user_id) as user_checksum")
            .join(trained, "user_checksum, attribute", "left")
            .project("user_key, class_index, is_trained is null as is_new, kind, is_shared_cookie")
            .to_arrow_table()
        )
        labels = answers.filter("kind = 'label' and not is_shared_cookie and class_index is not null")
        readers = clicks.join(weights.filter("is_young"), "page_key", "semi").project("user_key")
        teachers = _sample(readers.join(labels, "user_key", "semi"))
        if len(teachers):
            with step("Learning the pages that are new since training"):
                unregistered = readers.join(answers, "user_key", "anti")
                others = _sample(unregistered.join(visitors.filter("is_shared_cookie"), "user_key", "anti"))
                table = _learn(db, classes, weights, head, clicks, labels, np.union1d(teachers, others))
    return tables.tagged(table, model_id=model_id, build_id=settings.project("build_id").fetchall()[0][0])


def _sample(readers: Relation) -> Array:
    """Keys are hashes, so the lowest are a random sample."""
    lowest = readers.project("user_key").distinct().order("user_key").limit(MOST_READERS)
    return tables.read_columns(lowest, "user_key")[0]


def _learn(
    db: DuckDBPyConnection, classes: Relation, weights: Relation, head: Relation, clicks: Relation, labels: Relation,
    users: Array,
) -> pa.Table:  # fmt: skip
    prior = tables.read_indexed(classes, "class_index", "published_prior")

    def among(relation: Relation, key: str, keys: Array) -> Relation:
        return relation.join(db.from_arrow(pa.table({key: keys})), key, "semi")

    def by_class(relation: Relation, key: str, keys: Array, *names: str) -> Array:
        """Names x the sorted keys x classes."""
        row, class_index, *values = tables.read_columns(among(relation, key, keys), key, "class_index", *names)
        found = np.zeros((len(names), len(keys), len(prior)), np.float32)
        found[:, np.searchsorted(keys, row), class_index - 1] = np.nan_to_num(values)
        return found

    user, page, counts = tables.read_columns(among(clicks, "user_key", users), "user_key", "page_key", "views")
    pages, page = np.unique(page, return_inverse=True)
    views = sp.csr_array((counts.astype(np.float32), (np.searchsorted(users, user), page)), (len(users), len(pages)))
    *stored, idf, is_young = by_class(weights, "page_key", pages, *POOLINGS, "idf", "is_young")
    of_head = ("intercept", "least_probability", *(f"{name}_gain" for name in POOLINGS))
    intercepts, floors, *gains = by_class(head, "pages_viewed", np.arange(1, LONGEST_HISTORY + 1), *of_head)
    given, is_new = by_class(labels, "user_key", users, "true", "is_new") > 0

    # The paper's weights have no idf.
    page_idf = idf.max(axis=1).clip(1)
    readership = Readership(views, is_young.any(axis=1), given.any(axis=1), (users % FOLDS).astype(int), page_idf)
    learnt, optimism = np.array(stored), np.zeros(len(prior))
    for attribute in tables.read_attributes(classes):
        own = attribute.columns
        answers = Labels(np.where(given[:, own].any(axis=1), given[:, own].argmax(axis=1), -1), attribute.size)
        own_gains, no_signals = np.array(gains)[:, :, own.start], np.zeros((0, attribute.size))
        # An attribute that publishes the prior has no gains.
        if answers.is_labelled.any() and own_gains.any():
            model = Model(learnt[:, :, own].copy(), intercepts[:, own].T, own_gains, no_signals, floors[0, own])
            learner = Learner(readership, model, answers, prior[own])
            learnt[:, :, own] = learner.learnt().page_weights
            optimism[own] = learner.optimism(is_new[:, own].any(axis=1))
    is_learnt = (learnt != stored).any(axis=(0, 2))
    return _rows(pages[is_learnt], learnt[:, is_learnt], optimism)


def _rows(pages: Array, weights: Array, optimism: Array) -> pa.Table:
    columns = dict(zip(POOLINGS, weights, strict=True), optimism=np.broadcast_to(optimism, weights.shape[1:]))
    table = tables.by_class("page_key", np.arange(len(pages)), **columns)
    return table.set_column(0, "page_key", pa.array(np.repeat(pages, weights.shape[2]), pa.uint64()))
