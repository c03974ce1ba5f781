"""Neighbour smoothing of pages (Eq. 6 to 9) and of users (Eq. 10 and 11)."""

import numpy as np
import scipy.sparse as sp

from dbt_demographics.tables import Array


def _averaging(neighbours: Array) -> sp.csr_array:
    """The matrix that averages each row's neighbours: Eq. 6, 8 and 10."""
    found = neighbours >= 0
    counts = found.sum(1)
    weights = np.repeat(1 / counts.clip(min=1), counts).astype(np.float32)
    return sp.csr_array((weights, neighbours[found], np.r_[0, counts.cumsum()]), (len(counts), len(counts)))


def _smooth(original: Array, own_weight: float, graphs: list[tuple[float, Array]], iterations: int) -> Array:
    """Every step mixes in the original. A kind of neighbour that a row lacks leaves its weight to the other terms."""
    weights = np.array([np.full(len(original), own_weight), *(weight * (near >= 0).any(1) for weight, near in graphs)])
    weights[0, weights.sum(0) == 0] = 1
    own, *shares = (weights / weights.sum(0)).astype(np.float32)[:, :, None]
    averages = [_averaging(near) for _, near in graphs]
    smoothed = original
    for _ in range(iterations):
        smoothed = own * original + sum(share * (mean @ smoothed) for share, mean in zip(shares, averages, strict=True))
    return smoothed / smoothed.sum(1, keepdims=True).clip(min=1e-9)


def smooth_pages(
    tendencies: Array, by_readers: Array, by_content: Array, alpha0: float, alpha1: float, iterations: int
) -> Array:
    """Eq. 9, iterated."""
    return _smooth(
        tendencies, alpha1 * alpha0, [(alpha1 * (1 - alpha0), by_readers), (1 - alpha1, by_content)], iterations
    )


def smooth_users(posteriors: Array, neighbours: Array, beta: float, iterations: int) -> Array:
    """Eq. 11, iterated."""
    return _smooth(posteriors, beta, [(1 - beta, neighbours)], iterations)
