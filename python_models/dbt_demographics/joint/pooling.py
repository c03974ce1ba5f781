"""The four ways to pool page weights over a user's views. The macro `get_poolings` has the same formulas in SQL."""

import numpy as np
import scipy.sparse as sp

from dbt_demographics.tables import Floats

POOLINGS = ("plain", "mean", "unit", "repeats")
PLAIN, MEAN, UNIT, REPEATS = range(len(POOLINGS))
SIGNAL = len(POOLINGS)  # index of a fifth sum, over signal values instead of pages


def compute_idf(reader_counts: Floats, user_count: int) -> Floats:
    """Smoothed inverse user frequency of each page."""
    return (1 + np.log((1 + user_count) / (1 + reader_counts))).astype(np.float32)


def build_pooling_matrix(views: sp.csr_array, idf: Floats, pooling: int) -> sp.csr_array:
    """Users x pages: the factor on each page weight in a user's sum. `views` holds view counts of at least 1."""
    row_lengths = np.diff(views.indptr)
    page_counts = np.repeat(row_lengths.astype(np.float32), row_lengths)
    if pooling == PLAIN:
        factors = np.ones(views.nnz, np.float32)
    elif pooling == MEAN:
        factors = 1 / page_counts
    elif pooling == UNIT:
        factors = (1 + np.log(views.data)) * idf[views.indices]
        squares = sp.csr_array((factors**2, views.indices, views.indptr), views.shape)
        factors /= np.repeat(np.sqrt(squares.sum(axis=1)), row_lengths)
    else:
        factors = np.log(views.data) / np.sqrt(page_counts)
    # `eliminate_zeros` rewrites the index arrays, which must then not be shared with `views`.
    matrix = sp.csr_array((factors, views.indices, views.indptr), views.shape, copy=pooling == REPEATS)
    if pooling == REPEATS:
        matrix.eliminate_zeros()
    return matrix


def build_pooling_matrices(views: sp.csr_array, idf: Floats) -> list[sp.csr_array]:
    """One matrix for each of POOLINGS."""
    return [build_pooling_matrix(views, idf, pooling) for pooling in range(len(POOLINGS))]
