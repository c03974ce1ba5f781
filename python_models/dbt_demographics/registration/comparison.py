"""The gap between what the two groups read, as a linear model of its causes.

A group's reading is summed up in features, each a mean over its reads: the pages' leanings to the classes, and their
traits. A mean does not depend on the length of a history, so loyal readers can be compared with one-page visitors.
"""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from dbt_demographics.registration.exposure import weigh_pages
from dbt_demographics.registration.traits import TASTES, page_traits
from dbt_demographics.tables import Array

# A history of this fraction of its group's mean length counts half as much as a very long one.
HALF_WEIGHT = 0.15
# To estimate the classes of a page's readers, its leanings count as much as this many of its labelled readers.
LIFT_READERS = 4
# Pages are described from both groups' reading, so their leanings are not quite independent of their exposure.
# The variance that independent pages would add to the gap is multiplied by this.
PAGE_CAUTION = 2


@dataclass(frozen=True)
class Reading:
    """The labelled users who were held out, and a random sample of the unregistered."""

    reads: sp.csr_array  # users x pages, 1 where the user read the page
    is_registered: Array  # per user
    fits: Array  # per user, an index into `leanings`
    leanings: Array  # fits x pages x scores: page weights, learnt without the labels of that fit's users
    categories: sp.csr_array  # pages x categories
    bystanders: sp.csr_array  # the reads of other users


@dataclass(frozen=True)
class Gap:
    """`value` = `by_class` @ log odds factors + each of `by_trait` @ the exposure along those traits + noise."""

    value: Array  # per feature: the unregistered's mean less the registered's
    by_class: Array  # features x classes
    by_trait: list[Array]  # per kind of trait, features x its columns
    from_traits: Array  # kinds x features x features: the covariance that an exposure of variance 1 adds
    noise: Array  # features x features
    other_reading: float  # from 0 to 1: the share of reading that is on other pages, beyond class and chance


class Comparison:
    """Measures the gap that a correction leaves. In each pair, the registered come first."""

    def __init__(self, reading: Reading) -> None:
        read = np.flatnonzero(reading.reads.sum(axis=0))
        reads, groups = reading.reads[:, read], (reading.is_registered, ~reading.is_registered)
        self.attention = [_attention(reads[group]) for group in groups]
        self.counts = [own.sum(axis=0) for own in self.attention]
        self.traits = page_traits(self.counts, reading.categories[read], reading.bystanders[:, read])
        self.fits = [reading.fits[group] for group in groups]

        # Each fold's weights are centred, or a difference between folds would look like one between the groups.
        masses = np.array([self._mass(fit) for fit in range(len(reading.leanings))])[:, :, None]
        self.leanings = reading.leanings[:, read].astype(float)
        self.leanings -= (masses * self.leanings).sum(axis=1, keepdims=True) / masses.sum(axis=1, keepdims=True)
        self.page_scores = (masses * self.leanings).sum(axis=0) / masses.sum(axis=0)
        self.watched = sp.hstack([sp.csr_array((len(read), 0)), *(t.watched for t in self.traits.values())], "csr")

    def gap(self, weights: Array, classes: Array, offsets: Array) -> Gap:
        """With the registered users weighted, and exposure `offsets` per page. `classes` is those users x classes."""
        lifts = self._lifts(weights)
        exposure = weigh_pages(self.counts[0], self.counts[1], offsets + np.log(lifts))
        weighted = [sp.diags_array(weights) @ self.attention[0], self.attention[1]]
        means, influences = [], []
        for reads, page_weights, fits in zip(
            weighted, (exposure.registered / lifts, exposure.others), self.fits, strict=True
        ):
            reads = reads @ sp.diags_array(page_weights / max(reads.sum(axis=0) @ page_weights, 1e-30))
            sums = np.hstack([self._scores(reads, fits), (reads @ self.watched).toarray()])
            means.append(sums.sum(axis=0))
            influences.append(sums - np.outer(reads.sum(axis=1), means[-1]))

        # Per page, the Fisher information about the log odds of its split between the groups.
        readers = self.counts[0] + self.counts[1]
        evidence = readers * exposure.registered * exposure.others / exposure.trust.clip(1e-9) + 1e-12
        mass, score_count = evidence / evidence.sum(), self.page_scores.shape[1]
        features = np.hstack([self.page_scores, self.watched.toarray()])
        features -= mass @ features
        moved = features * mass[:, None]
        from_pages = PAGE_CAUTION * (moved.T * (1 - exposure.trust)) @ features / evidence.sum()
        noise = sum(own.T @ own for own in influences) + from_pages
        by_trait = {name: (trait.columns.T @ moved).T for name, trait in self.traits.items()}
        from_traits = {name: slopes @ slopes.T for name, slopes in by_trait.items()}
        if "taste" in from_traits:
            # Only a few tastes are measured. If exposure depends on those, it may also depend on the pages' leanings.
            with_scores = moved.T @ features[:, :score_count]
            from_traits["taste"] += with_scores @ np.linalg.pinv(with_scores[:score_count]) @ with_scores.T / TASTES
        return Gap(
            value=means[1] - means[0],
            by_class=_response(influences[0], classes, score_count),
            by_trait=list(by_trait.values()),
            from_traits=np.reshape(list(from_traits.values()), (-1, *noise.shape)),
            noise=noise + np.diag(1e-4 * noise.diagonal() + 1e-12),
            other_reading=distance(readers * (1 - exposure.split) * lifts, readers * exposure.split),
        )

    def _mass(self, fit: int) -> Array:
        """Per page, the attention of one fit's users."""
        masses = [reads.T @ (own == fit) for reads, own in zip(self.attention, self.fits, strict=True)]
        return np.sum(masses, axis=0) + 1e-30

    def _scores(self, reads: sp.csr_array, fits: Array) -> Array:
        """Each user's weighted sum of the leanings of their own fit."""
        scores = np.zeros((reads.shape[0], self.leanings.shape[2]))
        for fit, leanings in enumerate(self.leanings):
            scores[fits == fit] = reads[fits == fit] @ leanings
        return scores

    def _lifts(self, weights: Array) -> Array:
        """Per page, the mean weight of its registered readers, shrunk towards a regression on its leanings. This much
        of the page's split between the groups is due to class, and must not be taken for exposure."""
        reads, mass = self.attention[0], self.counts[0]
        mean = weights @ reads.sum(axis=1) / mass.sum()
        centred = self.page_scores - mass @ self.page_scores / mass.sum()
        slopes = np.linalg.pinv((centred.T * mass) @ centred) @ (
            (weights / mean - 1) @ self._scores(reads, self.fits[0])
        )
        expected = (1 + centred @ slopes).clip(weights.min() / mean, weights.max() / mean)
        return (reads.T @ weights / mean + LIFT_READERS * expected) / (mass + LIFT_READERS)


def _attention(reads: sp.csr_array) -> sp.csr_array:
    """Each user's weight, spread over their reads. The unit is the number of equal reads that would be as precise."""
    lengths = np.diff(reads.indptr)
    values = (1 / (lengths + HALF_WEIGHT * lengths.mean())).repeat(lengths)
    return sp.csr_array((values * values.sum() / (values @ values), reads.indices, reads.indptr), reads.shape)


def distance(one: Array, other: Array) -> float:
    """The share of reading that must move to other pages to turn one mix into the other (total variation)."""
    return float(np.abs(one / one.sum() - other / other.sum()).sum() / 2)


def _response(influences: Array, classes: Array, score_count: int) -> Array:
    """Features x classes: how the means move with each class's weight.

    What the traits tell about a class beyond the scores is mostly noise when labels are few, so it is shrunk.
    """
    classes = classes - classes.mean(axis=0)
    by_scores, by_all = (_projection(columns, classes) for columns in (influences[:, :score_count], influences))
    by_chance = (influences.shape[1] - score_count) * (classes - by_scores).var(axis=0)
    kept = (1 - by_chance / ((by_all - by_scores) ** 2).sum(axis=0).clip(1e-30)).clip(0)
    return influences.T @ (by_scores + kept * (by_all - by_scores))


def _projection(columns: Array, targets: Array) -> Array:
    return columns @ (np.linalg.pinv(columns.T @ columns, 1e-9, hermitian=True) @ (columns.T @ targets))
