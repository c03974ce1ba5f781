"""The hierarchical one-against-rest linear SVM of sections 4.1.2.2 and 5.4."""

from collections import defaultdict

import numpy as np
import scipy.sparse as sp
from sklearn.svm import LinearSVC

from dbt_demographics.paper.regression import LIBLINEAR
from dbt_demographics.tables import Array

TOP = 3
# More examples than this per branch no longer change a linear classifier.
MAX_EXAMPLES = 600

Branches = tuple[list[str], Array, Array]


def _fit_branches(features: sp.csr_array, members: dict[str, Array]) -> Branches:
    """The names, weights and intercepts of one category's children."""
    if len(members) == 1:
        return list(members), np.zeros((features.shape[1], 1), np.float32), np.ones(1, np.float32)
    rng = np.random.default_rng(0)
    samples = [rng.permutation(np.sort(rows))[:MAX_EXAMPLES] for rows in members.values()]
    answers = np.repeat(np.arange(len(samples)), [len(rows) for rows in samples])
    with LIBLINEAR:
        svm = LinearSVC(C=0.5, dual=True, tol=0.1, random_state=0).fit(features[np.concatenate(samples)], answers)
    weights, intercepts = svm.coef_.T.astype(np.float32), svm.intercept_.astype(np.float32)
    if len(members) == 2:
        weights, intercepts = np.hstack([-weights, weights]), np.hstack([-intercepts, intercepts])
    return list(members), np.ascontiguousarray(weights), intercepts


def classify(features: sp.csr_array, members: dict[str, Array], rows: Array) -> tuple[Array, Array, Array]:
    """The best three categories of each of `rows`, as (row, place, category), by a beam search down the tree.

    `members` has the example rows of every category and ancestor. A path's score adds up its steps' margins.
    """
    children: dict[str, dict[str, Array]] = defaultdict(dict)
    for category in sorted(members):
        children[category.rpartition("/")[0]][category] = members[category]
    names = ["", *sorted(members)]
    number = {name: position for position, name in enumerate(names)}

    beam = np.tile(np.array([0, -1, -1], np.int32), (len(rows), 1))
    scores = np.where(beam == 0, np.float32(0), -np.inf)
    for depth in range(max((name.count("/") + 1 for name in members), default=0)):
        # A beam search: each kept category is replaced by its best children, or stays if it has none.
        offers, offer_scores = np.repeat(beam[:, :, None], TOP, 2), np.full((*beam.shape, TOP), -np.inf, np.float32)
        offer_scores[:, :, 0] = scores
        for parent in [name for name in children if name.count("/") + bool(name) == depth]:
            row, place = np.nonzero(beam == number[parent])
            branches, weights, intercepts = _fit_branches(features, children[parent])
            margins = (features[rows[row]] @ weights + intercepts).clip(max=1) - 1
            best = np.argsort(-margins, axis=1, kind="stable")[:, :TOP]
            offers[row, place, : best.shape[1]] = np.array([number[name] for name in branches])[best]
            offer_scores[row, place, : best.shape[1]] = scores[row, place, None] + np.take_along_axis(margins, best, 1)
        offered, offered_scores = offers.reshape(len(rows), TOP * TOP), offer_scores.reshape(len(rows), TOP * TOP)
        best = np.argsort(-offered_scores, axis=1, kind="stable")[:, :TOP]
        beam, scores = np.take_along_axis(offered, best, 1), np.take_along_axis(offered_scores, best, 1)

    row, place = np.nonzero(np.isfinite(scores) & (beam > 0))
    return rows[row], place + 1, np.array(names, object)[beam[row, place]]
