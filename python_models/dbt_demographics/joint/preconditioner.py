"""A Nystrom preconditioner: it flattens the kernel's few dominant eigenvalues, which slow conjugate gradients."""

import numpy as np

from dbt_demographics.joint.kernel import Kernel
from dbt_demographics.tables import Floats


def find_leading_subspace(kernel: Kernel, variances: Floats, rank: int) -> Floats:
    """Users x at most `rank`: an orthonormal basis near the leading eigenvectors, from one randomized product."""
    probes = np.random.default_rng(0).standard_normal((kernel.user_count, rank), np.float32)
    products = kernel.multiply_duals(probes, np.tile(variances[:, None], rank)).astype(np.float64)
    return (products @ _compute_whitening(products.T @ products, 1e-10)).astype(np.float32)


def _compute_whitening(gram: Floats, min_relative_eigenvalue: float) -> Floats:
    values, vectors = np.linalg.eigh(gram)
    is_kept = values > min_relative_eigenvalue * values.max(initial=0)
    return vectors[:, is_kept] / np.sqrt(values[is_kept])


class Preconditioner:
    """Lowers the eigenvalues within `basis` to the smallest of them, for each distinct column of `variances`."""

    def __init__(self, kernel: Kernel, variances: Floats, basis: Floats) -> None:
        self.basis, self.corrections = basis, []
        distinct, distinct_index = np.unique(variances, axis=1, return_inverse=True)
        for index, column in enumerate(distinct.T):
            products = kernel.multiply_duals(basis, np.tile(column[:, None], basis.shape[1])).astype(np.float64)
            whitening = _compute_whitening(basis.T @ products, 1e-5)
            values, vectors = np.linalg.eigh(whitening.T @ (products.T @ products) @ whitening)
            rotation = whitening @ vectors * np.sqrt(1 - (1 + values[:1]) / (1 + values))
            rotated = (products @ rotation).astype(np.float32)
            self.corrections.append((distinct_index == index, rotation.astype(np.float32), rotated))

    def precondition_gradient(self, duals: Floats, scores: Floats) -> tuple[Floats, Floats]:
        """Precondition `duals` (contrasts x users), and update `scores`, their product with the kernel, to match."""
        duals, scores = duals.copy(), scores.copy()
        for rows, rotation, rotated in self.corrections:
            excess = duals[rows] @ rotated
            duals[rows] -= excess @ rotation.T @ self.basis.T
            scores[rows] -= excess @ rotated.T
        return duals, scores
