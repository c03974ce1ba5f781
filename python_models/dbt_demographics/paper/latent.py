"""The reduced spaces of section 4.3.1 (Eq. 5)."""

import numpy as np
import scipy.sparse as sp

from dbt_demographics.svd import SparsePlusLowRank, multiply, truncated_svd
from dbt_demographics.tables import Array

CONTENT_DIMENSIONS = 100
CONTENT_SAMPLE = 40_000


def filled_and_normalised(clicks: sp.csr_array, fill: float, by: str) -> SparsePlusLowRank:
    """The clicks with `fill` in every empty cell, and each user's or each page's values summing to 1."""
    excess = clicks.astype(np.float64)
    excess.data -= fill
    users, pages = np.ones(clicks.shape[0]), np.ones(clicks.shape[1])
    if by == "user":
        users /= excess.sum(1) + fill * len(pages)
    else:
        pages /= excess.sum(0) + fill * len(users)
    excess.data *= np.repeat(users, np.diff(excess.indptr)) * pages[excess.indices]
    return SparsePlusLowRank(excess, fill * users[:, None], pages[:, None])


def without_first_component(matrix: SparsePlusLowRank) -> SparsePlusLowRank:
    """The first component is the fill itself. It is the same for everybody, and would swamp the cosines."""
    right = np.ones(matrix.sparse.shape[1])
    for _ in range(100):
        left, previous = matrix @ right, right
        right = matrix.sparse.T @ left + matrix.right @ (matrix.left.T @ left)
        right /= np.linalg.norm(right)
        if np.linalg.norm(right - previous) < 1e-7:
            break
    # Removing it from the sparse and the low-rank part separately avoids cancellation in single precision.
    lefts = np.c_[matrix.left, -(matrix.sparse @ right)]
    rights = np.c_[matrix.right - np.outer(right, right @ matrix.right), right]
    return SparsePlusLowRank(matrix.sparse.astype(np.float32), lefts.astype(np.float32), rights.astype(np.float32))


def reader_space(clicks: sp.csr_array, rank: int, fill: float, by: str) -> tuple[Array, Array]:
    """R_u and R_p. A user or page without clicks takes no part, and gets a row of zeros."""
    active, read = np.diff(clicks.indptr) > 0, clicks.sum(0) > 0
    matrix = without_first_component(filled_and_normalised(clicks[active][:, read], fill, by))
    left, values, right = truncated_svd(matrix, rank)
    users, pages = (np.zeros((len(kept), len(values)), np.float32) for kept in (active, read))
    users[active], pages[read] = left, right
    users *= np.sqrt(values)
    pages *= np.sqrt(values)
    return users, pages


def content_space(tfidf: sp.csr_array) -> Array:
    """TF-IDF rows in the space of their leading singular vectors, which a sample of the pages is enough to find."""
    sample = tfidf[:: tfidf.shape[0] // CONTENT_SAMPLE + 1]
    return multiply(tfidf, truncated_svd(SparsePlusLowRank.of(sample), CONTENT_DIMENSIONS)[2])
