"""The prior covariance of the labelled users' scores: a weighted sum of one component per feature group and pooling.

With X a pooling matrix (users x pages) and F a feature group (pages x features), a component is X F F' X'.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from dbt_demographics.joint.features import FeatureGroup
from dbt_demographics.joint.pooling import SIGNAL, UNIT
from dbt_demographics.parallel import blocks, thread_map
from dbt_demographics.tables import Floats, Integers

# A product takes at least MIN_COLUMNS columns at a time, and more while pages x columns fits CACHED_CELLS.
MIN_COLUMNS, CACHED_CELLS = 32, 2**17
DENSE_COLUMN_SHARE = 0.02  # a sparse column with more nonzero rows than this is multiplied densely in a Gram matrix


@dataclass(frozen=True)
class PageCovariance:
    """F F' among the pages that labelled users read, as `diag(diagonal) + shared @ shared.T`.

    A sparse feature that occurs on only one of those pages contributes to the diagonal alone.
    """

    shared: sp.csr_array | Floats
    diagonal: Floats

    @classmethod
    def from_features(cls, features: sp.csr_array | Floats) -> PageCovariance:
        if isinstance(features, np.ndarray):
            return cls(features, np.zeros(len(features), np.float32))
        page_counts = np.bincount(features.indices, minlength=features.shape[1])
        return cls(features[:, page_counts > 1], features[:, page_counts == 1].power(2).sum(axis=1))


class Kernel:
    """An operator on users x columns. `variances` is components x columns, so each column has its own prior."""

    def __init__(self, pooling_matrices: list[sp.csr_array], groups: list[FeatureGroup]) -> None:
        self.pooling_matrices, self.groups = pooling_matrices, groups
        self.user_count = pooling_matrices[UNIT].shape[0]
        read_pages = np.flatnonzero(pooling_matrices[UNIT].count_nonzero(axis=0))
        self._matrices = [
            matrix if pooling == SIGNAL else matrix[:, read_pages] for pooling, matrix in enumerate(pooling_matrices)
        ]
        self._covariances = [
            PageCovariance.from_features(group.features if SIGNAL in group.poolings else group.features[read_pages])
            for group in groups
        ]
        # Pairs of a group index and a pooling.
        self.components = [
            (index, pooling)
            for index, group in enumerate(groups)
            for pooling in group.poolings
            if pooling_matrices[pooling].nnz
        ]

    def multiply_duals(self, duals: Floats, variances: Floats) -> Floats:
        """Users x columns: the scores that the dual coefficients `duals` give to the labelled users."""
        width = max(MIN_COLUMNS, CACHED_CELLS // max(self._matrices[UNIT].shape[1], 1))
        poolings = sorted({pooling for _, pooling in self.components}, key=lambda pooling: pooling != UNIT)
        tasks = [(pooling, columns) for pooling in poolings for columns in blocks(duals.shape[1], width)]

        def multiply_pooling(task: tuple[int, slice]) -> Floats:
            pooling, columns = task
            matrix = self._matrices[pooling]
            page_sums = matrix.T @ np.ascontiguousarray(duals[:, columns])
            components = self._select_components(pooling)
            covariances = [self._covariances[group] for group in components.values()]
            scales = variances[list(components), columns]
            weights = np.column_stack([covariance.diagonal for covariance in covariances]) @ scales * page_sums
            for covariance, scale in zip(covariances, scales, strict=True):
                if covariance.shared.size and scale.any():
                    weights += covariance.shared @ (covariance.shared.T @ page_sums * scale)
            return matrix @ weights

        scores = np.zeros(duals.shape, np.float32)
        for (_, columns), product in zip(tasks, thread_map(multiply_pooling, tasks), strict=True):
            scores[:, columns] += product
        return scores

    def compute_page_weights(self, duals: Floats, variances: Floats) -> list[Floats]:
        """Per pooling, all pages x columns: the primal weights F F' X' `duals`, summed over the components."""

        def compute_pooling_weights(pooling: int) -> Floats:
            page_sums = self.pooling_matrices[pooling].T @ np.ascontiguousarray(duals)
            weights = np.zeros_like(page_sums)
            for component, group in self._select_components(pooling).items():
                features = self.groups[group].features
                weights += features @ (features.T @ page_sums * variances[component])
            return weights

        return thread_map(compute_pooling_weights, range(len(self.pooling_matrices)))

    def compute_gram_matrices(self, users: Integers) -> Iterator[Floats]:
        """Each component as a dense matrix of `users` x `users`."""
        rows = [matrix[users] for matrix in self._matrices]
        for group, pooling in self.components:
            covariance = self._covariances[group]
            features = rows[pooling] @ covariance.shared
            if covariance.diagonal.any():
                features = sp.hstack([features, rows[pooling] @ sp.diags_array(np.sqrt(covariance.diagonal))], "csr")
            yield _compute_gram_matrix(features)

    def _select_components(self, pooling: int) -> dict[int, int]:
        """The group index of each component of `pooling`, by component index."""
        return {index: group for index, (group, own) in enumerate(self.components) if own == pooling}


def _compute_gram_matrix(features: sp.csr_array | Floats) -> Floats:
    if isinstance(features, np.ndarray):
        return features @ features.T
    is_dense = np.bincount(features.indices, minlength=features.shape[1]) > DENSE_COLUMN_SHARE * features.shape[0]
    dense, sparse = features[:, is_dense].toarray(), features[:, ~is_dense]
    return dense @ dense.T + (sparse @ sparse.T).toarray()
