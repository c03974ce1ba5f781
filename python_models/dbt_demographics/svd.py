"""Truncated SVD of a sparse matrix plus a low-rank one, which is too large to be made dense."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy.sparse as sp

from dbt_demographics.parallel import blocks, thread_map
from dbt_demographics.tables import Array

BLOCK_ROWS, WIDE = 4_096, 32
# Multiplications that one SVD may spend on further passes over the matrix, beyond the two that it always makes.
WORK_BUDGET = 4e9
# A matrix this small is made dense, since its exact SVD is the quicker.
FEW_COLUMNS, FEW_CELLS = 1_000, 10_000_000


def multiply(matrix: sp.csr_array, dense: Array) -> Array:
    """`matrix @ dense` on all cores."""
    dense = np.ascontiguousarray(dense)

    def product(rows: slice) -> Array:
        starts = matrix.indptr[rows.start : rows.stop + 1]
        cells = slice(starts[0], starts[-1])
        shape = (len(starts) - 1, matrix.shape[1])
        block = sp.csr_array((matrix.data[cells], matrix.indices[cells], starts - starts[0]), shape)
        # By columns, a wide `dense` is read once and in order, and not at random for each cell.
        return (block.tocsc() if dense[:1].size >= WIDE else block) @ dense

    return _by_blocks(product, matrix.shape[0], dense)


def _by_blocks(function: Callable[[slice], Array], row_count: int, like: Array) -> Array:
    result = np.empty((row_count, *like.shape[1:]), like.dtype)
    thread_map(lambda rows: np.copyto(result[rows], function(rows)), blocks(row_count, BLOCK_ROWS))
    return result


@dataclass
class SparsePlusLowRank:
    """The matrix `sparse + left @ right.T`."""

    sparse: sp.csr_array
    left: Array
    right: Array

    @classmethod
    def of(cls, sparse: sp.csr_array) -> SparsePlusLowRank:
        return cls(sparse, *(np.zeros((length, 0), sparse.dtype) for length in sparse.shape))

    @cached_property
    def T(self) -> SparsePlusLowRank:
        return SparsePlusLowRank(self.sparse.T.tocsr(), self.right, self.left)

    def __matmul__(self, dense: Array) -> Array:
        result = multiply(self.sparse, dense)
        if self.left.shape[1]:
            inner = self.right.T @ dense
            for rows in blocks(len(result), BLOCK_ROWS):
                result[rows] += self.left[rows] @ inner
        return result


def _principal_axes(tall: Array) -> tuple[Array, Array]:
    """Singular values and right singular vectors from the Gram matrix, less those lost in rounding."""
    gram = sum(thread_map(lambda rows: (tall[rows].T @ tall[rows]).astype(np.float64), blocks(len(tall), BLOCK_ROWS)))
    squares, axes = np.linalg.eigh(gram)
    kept = np.flatnonzero(squares > max(squares[-1] * 1e-6, 0))[::-1]
    return np.sqrt(squares[kept]), axes[:, kept]


def _rotate(tall: Array, rotation: Array) -> Array:
    rotation = rotation.astype(tall.dtype)
    return _by_blocks(lambda rows: tall[rows] @ rotation, len(tall), rotation)


def truncated_svd(matrix: SparsePlusLowRank, rank: int, work: float = WORK_BUDGET) -> tuple[Array, Array, Array]:
    """U, S and V of at most `rank` components, by seeded subspace iteration (Halko et al. 2011)."""
    rows, columns = matrix.sparse.shape
    if not matrix.sparse.nnz:
        return np.zeros((rows, 0), np.float32), np.zeros(0, np.float32), np.zeros((columns, 0), np.float32)
    pass_cost = 2 * rank * (matrix.sparse.nnz + rank * (rows + columns) / 20)
    passes = int(np.clip(work / pass_cost, 2, 12))
    width = min(rank + (10 if passes < 6 else 50), rows, columns)
    if columns <= FEW_COLUMNS and rows * columns <= FEW_CELLS:
        passes, right = 1, _principal_axes(matrix @ np.eye(columns, dtype=np.float32))[1][:, :rank].astype(np.float32)
    else:
        right = np.random.default_rng(0).random((columns, width), np.float32) - np.float32(0.5)
    for _ in range(passes):
        left = matrix @ right
        values, axes = _principal_axes(left)
        if not len(values):
            return left[:, :0], values, right[:, :0]
        left = _rotate(left, axes / values)
        right = matrix.T @ left
        values, axes = _principal_axes(right)
        right = _rotate(right, axes / values)
    return _rotate(left, axes[:, :rank]), values[:rank].astype(np.float32), right[:, :rank]
