"""Weights for words and categories, which stand in for the weights of a page that nobody has read."""

import numpy as np
import scipy.sparse as sp

from dbt_demographics.parallel import thread_map
from dbt_demographics.tables import Array

STEPS = 10
PENALTY = 0.5
HALF_TRUSTED = 3  # readers


def content_weights(
    words: sp.csr_array, categories: sp.csr_array, readers: Array, page_weights: Array
) -> tuple[Array, Array, Array]:
    """By ridge regression: the weights of the terms and of the categories, and what they add up to for each page.

    `page_weights` and all three results are poolings x rows x classes.
    """
    features = sp.hstack([words, categories], format="csr", dtype=np.float32)
    weights = np.array(thread_map(lambda targets: _ridge(features, targets, readers), page_weights))
    of_terms, of_categories = np.split(weights, [words.shape[1]], axis=1)
    return of_terms, of_categories, np.array(thread_map(features.dot, weights))


def _ridge(features: sp.csr_array, targets: Array, readers: Array) -> Array:
    """All columns at once, by conjugate gradients scaled by the diagonal. A page with few readers counts less."""
    trust = (readers / (readers + HALF_TRUSTED))[:, None]
    squares = sp.csr_array((features.data**2, features.indices, features.indptr), features.shape)
    diagonal = squares.T @ trust + PENALTY
    residual = features.T @ (trust * targets)
    weights, direction = np.zeros_like(residual), np.zeros_like(residual)
    last_size = np.float32(np.inf)
    for _ in range(STEPS):
        size = (residual**2 / diagonal).sum(axis=0).clip(1e-30)
        direction = residual / diagonal + size / last_size * direction
        image = features.T @ (trust * (features @ direction)) + PENALTY * direction
        length = size / (direction * image).sum(axis=0).clip(1e-30)
        weights += length * direction
        residual -= length * image
        last_size = size
    return weights
