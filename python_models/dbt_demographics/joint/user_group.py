"""A Gaussian model of the labels of a few hundred users, on which the kernel's variances are tuned."""

import numpy as np
import scipy.linalg
from scipy.linalg import blas, lapack

from dbt_demographics.joint.kernel import Kernel
from dbt_demographics.tables import Flags, Floats, Integers


class UserGroup:
    """Holds each kernel component among `users` as a packed lower triangle, which halves the memory traffic."""

    def __init__(self, kernel: Kernel, users: Integers) -> None:
        self.users = users
        self.triangles = np.empty((len(kernel.components), len(users) * (len(users) + 1) // 2), np.float32)
        for triangle, gram in zip(self.triangles, kernel.compute_gram_matrices(users), strict=True):
            triangle[:] = _pack_lower(gram.T)
        column_lengths = np.arange(len(users), 0, -1)
        self.diagonals = self.triangles[:, column_lengths.cumsum() - column_lengths]
        self.means = (2 * self.triangles.sum(axis=1) - self.diagonals.sum(axis=1)) / len(users) ** 2

    def compute_affinities(self, variances: Floats) -> Floats:
        """Users x users: the negated off-diagonal of the labels' precision matrix, at unit noise."""
        lower = self._invert_covariance(variances, 1.0, np.ones(len(self.users), bool))
        np.fill_diagonal(lower, 0)
        return -(lower + lower.T)

    def compute_moments(self, variances: Floats, noise: float, targets: Floats, is_labelled: Flags) -> Floats:
        """The two terms of the marginal likelihood's gradient, for each component K and last for the noise (K = I).

        With C the covariance and y a column of `targets`, row 0 is the mean of y' C^-1 K C^-1 y, and row 1 is its
        expectation, trace(C^-1 K).
        """
        inverse = self._invert_covariance(variances, noise, is_labelled)
        observed = blas.ssyrk(1 / targets.shape[1], blas.ssymm(1, inverse, targets, lower=True), lower=True)
        return np.array([self._compute_traces(observed), self._compute_traces(inverse)])

    def _compute_traces(self, lower: Floats) -> Floats:
        """The trace of a symmetric matrix times each component, then its own trace."""
        return np.append(2 * (self.triangles @ _pack_lower(lower)) - self.diagonals @ lower.diagonal(), lower.trace())

    def _invert_covariance(self, variances: Floats, noise: float, is_labelled: Flags) -> Floats:
        """The lower triangle of the labelled users' inverse covariance, with zeros for the other users."""
        covariance = lapack.stpttr(len(is_labelled), variances @ self.triangles, uplo="L")[0]
        covariance[~is_labelled, :] = covariance[:, ~is_labelled] = 0
        # The jitter keeps single precision positive definite where users are nearly identical.
        np.fill_diagonal(covariance, covariance.diagonal() + noise + 1e-6 * covariance.trace())
        factor = scipy.linalg.cholesky(covariance, lower=True, overwrite_a=True, check_finite=False)
        inverse = lapack.spotri(factor, lower=True, overwrite_c=True)[0]
        np.fill_diagonal(inverse, inverse.diagonal() * is_labelled)
        return inverse


def _pack_lower(matrix: Floats) -> Floats:
    return lapack.strttp(matrix, uplo="L")[0]
