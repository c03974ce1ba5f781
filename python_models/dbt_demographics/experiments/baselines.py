"""The three baselines of section 5.3, and logistic regression.

Each yields, for every setting that it tries, a score per class for the `held` rows. The caller keeps the best.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import scipy.sparse as sp
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from dbt_demographics.paper.regression import LIBLINEAR
from dbt_demographics.parallel import blocks, thread_map
from dbt_demographics.svd import SparsePlusLowRank, truncated_svd
from dbt_demographics.tables import Array

NEIGHBOUR_COUNTS = (10, 30, 100)
# A user's document is long, so the SVM sees a bounded number of them.
MAX_DOCUMENTS = 10_000


@dataclass
class Baselines:
    clicks: sp.csr_array
    content: sp.csr_array

    @cached_property
    def factors(self) -> Array:
        users, values, _ = truncated_svd(SparsePlusLowRank.of(normalize(self.clicks)), 150)
        return users * values

    def cf(self, train: Array, onehot: Array, held: Array) -> Iterator[Array]:
        """Memory-based collaborative filtering with vector similarity (Breese et al. 1998)."""
        yield from _votes(normalize(self.clicks), train, onehot, held)

    def lsi(self, train: Array, onehot: Array, held: Array) -> Iterator[Array]:
        """The same vote among neighbours in the reduced user-page space."""
        for rank in (20, 50, 150):
            yield from _votes(normalize(self.factors[:, :rank]), train, onehot, held)

    def user_svm(self, train: Array, onehot: Array, held: Array) -> Iterator[Array]:
        """A linear SVM on the words and categories of all the pages that a user viewed."""

        def documents(rows: Array) -> sp.csr_array:
            return normalize(self.clicks[rows].sign() @ self.content)

        known, answers = documents(train[:MAX_DOCUMENTS]), onehot[:MAX_DOCUMENTS].argmax(1)
        for c in (0.1, 1):
            with LIBLINEAR:
                svm = LinearSVC(C=c, tol=0.01, random_state=0).fit(known, answers)
            margins = np.concatenate([svm.decision_function(documents(held[rows])) for rows in blocks(len(held), 5000)])
            yield _all_classes(np.c_[-margins, margins] if margins.ndim == 1 else margins, svm.classes_, onehot)

    def logistic(self, train: Array, onehot: Array, held: Array) -> Iterator[Array]:
        """Logistic regression on the TF-IDF of page ids."""
        features = TfidfTransformer(sublinear_tf=True).fit_transform(self.clicks)
        for c in (0.5, 2, 8):
            model = LogisticRegression(alpha=1 / c, max_iter=300).fit(features[train], onehot.argmax(1))
            yield _all_classes(model.predict_log_proba(features[held]), model.classes_, onehot)


def _all_classes(scores: Array, seen: Array, onehot: Array) -> Array:
    """A class that no training user has gets a constant score."""
    result = np.zeros((len(scores), onehot.shape[1]))
    result[:, seen] = scores
    return result


def _votes(unit: Any, train: Array, onehot: Array, held: Array) -> Array:
    """Per neighbour count, the log shares of the nearest training users' classes. `unit` is dense or sparse."""
    known = unit[train].T.tocsr() if sp.issparse(unit) else unit[train].T

    def vote(rows: slice) -> Array:
        similarity = unit[held[rows]] @ known
        similarity = similarity.toarray() if sp.issparse(similarity) else similarity
        best = np.argpartition(-similarity, min(max(NEIGHBOUR_COUNTS), len(train)) - 1)[:, : max(NEIGHBOUR_COUNTS)]
        best = np.take_along_axis(best, np.argsort(-np.take_along_axis(similarity, best, 1)), 1)
        votes = np.take_along_axis(similarity, best, 1).clip(0)[:, :, None] * onehot[best]
        return np.array([votes[:, :count].sum(1) + onehot.mean(0) + 1e-3 for count in NEIGHBOUR_COUNTS])

    totals = np.hstack(thread_map(vote, blocks(len(held), 256)))
    return np.log(totals / totals.sum(2, keepdims=True))
