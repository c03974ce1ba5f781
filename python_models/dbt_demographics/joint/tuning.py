"""Estimates each attribute's prior by maximum marginal likelihood on small groups of similar users.

Class scores are split into the most predictable contrast (young to old, for example) and the remaining contrasts.
Each of the two has its own variance for every kernel component.
"""

from dataclasses import dataclass

import numpy as np
import scipy.linalg

from dbt_demographics.joint.corpus import Labels
from dbt_demographics.joint.kernel import Kernel
from dbt_demographics.joint.user_group import UserGroup
from dbt_demographics.parallel import thread_map
from dbt_demographics.tables import Floats, Integers

GROUP_SIZE = 500
ITERATIONS = 4
INITIAL_EXPLAINED_SHARE = 0.4  # of the label variance, by all components together
HYPERPRIOR_STRENGTH = 0.6  # pseudo-observations behind each component's initial variance
ORDER_PRIOR_STRENGTH = 5  # standard errors by which ordered classes favour a linear leading contrast


@dataclass(frozen=True)
class Prior:
    """Class scores are `contrasts.T @ z`, where z[i] is drawn from the kernel with `variances[:, i]`."""

    contrasts: Floats  # (classes - 1) x classes
    variances: Floats  # components x (classes - 1)


class PriorTuner:
    """Holds the dense kernels of at most `group_count` groups of users, which all attributes share."""

    def __init__(self, kernel: Kernel, user_embedding: Floats, group_count: int) -> None:
        groups = _bisect_users(user_embedding, np.arange(len(user_embedding)))
        selected = np.unique(np.linspace(0, len(groups) - 1, group_count).round().astype(int))
        self.groups = thread_map(lambda index: UserGroup(kernel, groups[index]), selected)
        shares = np.array([kernel.groups[group].variance_share for group, _ in kernel.components])
        self.initial_variances = _compute_initial_variances(self.groups, shares)
        self.affinities = [group.compute_affinities(self.initial_variances) for group in self.groups]

    def estimate_variances(self, attribute: Labels) -> Floats:
        """Components x contrasts."""
        contrasts = self.estimate_contrasts(attribute)
        scales = [self._estimate_scales(attribute, contrasts[:1])]
        if len(contrasts) > 1:
            # A rare class's few labels can inflate the other contrasts' variance, so it is capped at the first's.
            rest = self._estimate_scales(attribute, contrasts[1:])
            scales += [rest * min(1.0, float(scales[0].sum() / rest.sum()))] * (len(contrasts) - 1)
        return (self.initial_variances * np.array(scales)).T.astype(np.float32)

    def estimate_contrasts(self, attribute: Labels) -> Floats:
        """(Classes - 1) x classes, with unit rows. The first is the contrast on which similar users agree most."""
        shares, residuals = attribute.prior, _compute_residuals(attribute)
        scale = np.sqrt(shares + 0.1 / attribute.class_count)
        agreement, null_variance = np.zeros((attribute.class_count,) * 2), 1e-12
        for group, affinity in zip(self.groups, self.affinities, strict=True):
            scaled = (residuals[group.users] / scale).astype(np.float32)
            agreement += scaled.T @ affinity @ scaled
            null_variance += 2 * float(np.vdot(affinity, affinity))
        if attribute.is_ordered:
            ranks = np.arange(attribute.class_count)
            trend = (ranks - shares @ ranks) * scale
            agreement += ORDER_PRIOR_STRENGTH * np.sqrt(null_variance) * np.outer(trend, trend) / (trend @ trend)
        basis = scipy.linalg.null_space(scale[None])
        leading = basis @ np.linalg.eigh(basis.T @ agreement @ basis)[1][:, -1] / scale
        rest = scipy.linalg.null_space(np.stack([np.ones_like(leading), leading * scale**2])).T
        leading -= leading.mean()
        return np.vstack([leading / np.linalg.norm(leading), rest]).astype(np.float32)

    def _estimate_scales(self, attribute: Labels, contrasts: Floats) -> Floats:
        """Factors on `initial_variances`, by MacKay's fixed-point iteration, converted to the scale of logits."""
        residuals = _compute_residuals(attribute) @ contrasts.T
        is_labelled = attribute.is_labelled
        curvatures = np.linalg.eigvalsh(residuals.T @ residuals / is_labelled.sum()).clip(1e-3 / attribute.class_count)
        targets = (residuals / np.sqrt(curvatures.mean())).astype(np.float32)
        effective_columns = curvatures.sum() ** 2 / (curvatures @ curvatures)
        scales, noise = np.ones_like(self.initial_variances), 1 - INITIAL_EXPLAINED_SHARE

        def compute_moments(group: UserGroup) -> Floats:
            variances = self.initial_variances * scales
            return group.compute_moments(variances, noise, targets[group.users], is_labelled[group.users])

        for _ in range(ITERATIONS):
            observed, expected = np.sum(thread_map(compute_moments, self.groups), axis=0)
            weight = self.initial_variances * scales * effective_columns
            ratio = (weight * observed[:-1] + HYPERPRIOR_STRENGTH) / (
                weight * expected[:-1] + HYPERPRIOR_STRENGTH * scales
            )
            scales = scales * ratio.clip(0.3, 3).astype(np.float32) ** 1.5
            noise = max(float(noise * observed[-1] / max(expected[-1], 1e-9)), 0.1)
        return scales / noise**2 * effective_columns / curvatures.sum()


def _bisect_users(user_embedding: Floats, users: Integers) -> list[Integers]:
    """Bisect `users` recursively along their first principal component, until no group exceeds GROUP_SIZE.

    Groups must hold similar users, because only users who share pages carry information about a page's variance.
    """
    group_count = -(-len(users) // GROUP_SIZE)
    if group_count <= 1:
        return [users]
    if user_embedding.shape[1]:
        centred = user_embedding[users] - user_embedding[users].mean(axis=0)
        users = users[np.argsort(centred @ np.linalg.eigh(centred.T @ centred)[1][:, -1], kind="stable")]
    split = len(users) * (group_count // 2) // group_count
    return _bisect_users(user_embedding, users[:split]) + _bisect_users(user_embedding, users[split:])


def _compute_initial_variances(groups: list[UserGroup], shares: Floats) -> Floats:
    """Variances at which each component explains its part of `shares`, among the users for whom it is nonzero."""
    diagonals = np.hstack([group.diagonals for group in groups]).astype(np.float64)
    mean_diagonal = diagonals.mean(axis=1)
    spread = mean_diagonal - np.mean([group.means for group in groups], axis=0)
    varies = spread > 1e-3 * mean_diagonal + 1e-9
    concentration = (diagonals[varies] ** 2).mean(axis=1) / mean_diagonal[varies] ** 2
    variances = np.zeros(len(spread), np.float32)
    variances[varies] = INITIAL_EXPLAINED_SHARE * shares[varies] / shares[varies].sum() / spread[varies] / concentration
    return variances


def _compute_residuals(attribute: Labels) -> Floats:
    """Users x classes: one-hot labels minus the prior, and zero for a user without a label."""
    return (attribute.one_hot.T - attribute.prior) * attribute.is_labelled[:, None]
