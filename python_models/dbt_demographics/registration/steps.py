"""The correction from table to table."""

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyRelation as Relation

from dbt_demographics import tables
from dbt_demographics.log import step
from dbt_demographics.registration.comparison import Reading
from dbt_demographics.registration.odds import correction, share_errors
from dbt_demographics.registration.shift import Answers, Shift, estimate
from dbt_demographics.settings import Settings
from dbt_demographics.tables import Array, Attribute

FEWEST_USERS = 20  # in either group
MOST_READS = 300_000  # of either group, and of the bystanders
MOST_SCORES = 6  # per attribute


def registration(
    settings: Relation,
    priors: Relation,
    clicks: Relation,
    users: Relation,
    pages: Relation,
    labels: Relation,
    categories: Relation,
    leanings: Relation,
    scores: Relation,
    choice: Relation,
) -> pa.Table:
    """Per class: the factor on an inferred visitor's odds, the share that it leads to, and that share's error."""
    attributes = tables.read_attributes(priors, Settings.read(settings)["class_order"])
    methods = dict(choice.project("attribute, method").fetchall())
    prior, counts = tables.read_columns(priors.order("class_index"), "published_prior", "all_labels")
    is_on, user_count = Settings.read(settings)["registration_correction"], tables.count_rows(users)
    rows = {}
    for attribute in attributes:
        own, nobody = prior[attribute.columns], np.zeros((0, attribute.size))
        doubt = Shift.unknown(Answers(nobody, counts[attribute.columns], attribute.is_ordered)).covariance
        errors = share_errors(own, doubt) if is_on else np.sqrt(own * (1 - own) / (counts[attribute.columns].sum() + 1))
        rows[attribute.name] = _rows(np.ones(attribute.size), own, errors, None, None)

    telling = [attribute for attribute in attributes if is_on and methods[attribute.name] != "prior"]
    if not telling:
        return _table(rows, methods)
    heldout_users = scores.filter("method = 'prior'")
    with step("Comparing the registered with the unregistered"):
        reads = tables.read_clicks(clicks, users, pages).sign()
        lengths, given = np.diff(reads.indptr), tables.read_labels(labels, telling, user_count)
        has_label = np.max(list(given.values()), axis=0) >= 0
        registered, others, bystanders, folds = _groups(heldout_users, lengths, has_label)
        if min(len(registered), len(others)) < FEWEST_USERS:
            return _table(rows, methods)

        def probabilities(attribute: Attribute) -> Array:
            """Corpus users x classes: held-out scores by the published method, or else the prior."""
            method = methods[attribute.name]
            names = [f"p_{index + 1}" for index in range(len(prior))[attribute.columns]]
            user, *columns = tables.read_columns(scores.filter(f"method = '{method}'"), "user_index", *names)
            found = np.tile(prior[attribute.columns], (user_count, 1))
            found[user] = np.transpose(columns)
            return found

        answers = []
        for attribute in telling:
            label, guess = given[attribute.name][registered], probabilities(attribute)
            classes = np.where(label[:, None] >= 0, np.eye(attribute.size)[label], guess[registered])
            answers.append(Answers(classes, counts[attribute.columns], attribute.is_ordered))
        compared = np.r_[registered, others]
        reading = Reading(
            reads=reads[compared],
            is_registered=np.arange(len(compared)) < len(registered),
            fits=folds[compared],
            leanings=_read_leanings(leanings, telling, (folds.max() + 1, reads.shape[1], len(prior))),
            categories=tables.read_categories(categories, reads.shape[1]),
            bystanders=reads[bystanders],
        )
        found = estimate(reading, answers)

        (unregistered,) = tables.read_columns(
            heldout_users.filter("not is_registered").order("user_index"), "user_index"
        )
        for attribute, shift, ratios in zip(telling, found.shifts, found.ratios, strict=True):
            shares = prior[attribute.columns] * ratios / (prior[attribute.columns] @ ratios)
            sample = probabilities(attribute)[unregistered]
            corrected = correction(sample, prior[attribute.columns], shares, shift, found.trust_in_scores)
            rows[attribute.name] = _rows(*corrected, 1 - shift.sizes[0], found.other_reading)
    return _table(rows, methods)


def _groups(heldout_users: Relation, lengths: Array, has_label: Array) -> tuple[Array, Array, Array, Array]:
    """The registered and the unregistered to compare, the bystanders, and each corpus user's fold."""
    user, is_registered, fold = tables.read_columns(
        heldout_users.order("user_index"), "user_index", "is_registered", "fold"
    )
    folds = np.zeros(len(lengths), int)
    folds[user] = fold

    def first(users: Array) -> Array:
        """Indexes follow a hash of the id, so the first users are a random sample."""
        users = users[lengths[users] > 0]
        return users[np.cumsum(lengths[users]) - lengths[users] < MOST_READS]

    unregistered = user[~is_registered]
    registered, others = first(user[has_label[user]]), first(np.delete(unregistered, slice(3, None, 4)))
    return registered, others, first(np.setdiff1d(np.flatnonzero(lengths > 1), np.r_[registered, others])), folds


def _read_leanings(leanings: Relation, attributes: list[Attribute], shape: tuple[int, int, int]) -> Array:
    """Folds x pages x scores: each attribute's leading contrasts between classes, with a variance of 1."""
    fold, page, class_index, leaning = tables.read_columns(leanings, "fold", "page_index", "class_index", "leaning")
    by_class = np.zeros((max(shape[0], fold.max(initial=0) + 1), *shape[1:]), np.float32)
    by_class[fold, page, class_index - 1] = leaning
    scores = []
    for attribute in attributes:
        own = by_class[:, :, attribute.columns].astype(float)
        own -= own.mean(axis=2, keepdims=True)
        values, vectors = np.linalg.eigh(np.tensordot(own, own, ((0, 1), (0, 1))) / own[:, :, 0].size)
        leading = slice(-min(MOST_SCORES, max(attribute.size - 1, 1)), None)
        scores.append(own @ (vectors[:, leading] / np.sqrt(values[leading] + 1e-6 * values[-1] + 1e-20)))
    return np.concatenate(scores, axis=2)


def _rows(factors: Array, shares: Array, errors: Array, differs: float | None, other_reading: float | None) -> pa.Table:
    numbers = {"odds_factor": factors, "share": shares, "share_error": errors}
    findings = {"bias_probability": differs, "other_reading": other_reading}
    return pa.table(
        {name: values.round(6) for name, values in numbers.items()}
        | {name: pa.array([value and round(value, 3)] * len(shares), pa.float64()) for name, value in findings.items()}
    )


def _table(rows: dict[str, pa.Table], methods: dict[str, str]) -> pa.Table:
    table = pa.concat_tables(tables.tagged(own, method=methods[name]) for name, own in rows.items())
    return table.add_column(0, "class_index", pa.array(np.arange(1, len(table) + 1, dtype=np.int32)))
