"""The class shares among the unregistered.

The unknowns are a log odds factor for each class of every attribute, and the exposure along each trait of the pages.
Together they must explain the gap between the two groups. How large either kind is, is unknown too: each size is
weighed by its marginal likelihood, so a gap that noise or exposure can explain moves the shares little.
"""

from dataclasses import dataclass
from itertools import product
from operator import matmul

import numpy as np
from scipy.linalg import block_diag
from scipy.special import softmax

from dbt_demographics.registration.comparison import Comparison, Gap, Reading, distance
from dbt_demographics.tables import Array

# Standard deviations in log odds, each with the belief in it before the data is seen: of the factors of an attribute's
# classes, and of the exposure along one kind of trait.
FACTOR_SIZES = {0.02: 0.7, 0.3: 0.12, 1.0: 0.18}
EXPOSURE_SIZES = {0.0: 0.55, 0.15: 0.15, 0.5: 0.15, 1.5: 0.15}
# The correlation of the factors of the first and the last class of an ordered attribute. Neighbours are closer.
END_TO_END = 0.135
NEGLIGIBLE = 0.02  # a share of reading
MOST_ROUNDS, SETTLED = 6, 0.04


@dataclass(frozen=True)
class Answers:
    """One attribute among the registered users of a `Reading`."""

    classes: Array  # users x classes: the label, or the held-out probabilities of a user who gave only other labels
    counts: Array  # labels per class
    ordered: bool

    @property
    def correlation(self) -> Array:
        places = np.linspace(0, 1, len(self.counts))
        return END_TO_END ** np.abs(places[:, None] - places) if self.ordered else np.eye(len(places))


@dataclass(frozen=True)
class Shift:
    """What is believed of one attribute's log odds factors."""

    factors: Array
    covariance: Array
    sizes: Array  # the probability of each of FACTOR_SIZES

    @classmethod
    def unknown(cls, answers: Answers) -> Shift:
        """Before any comparison."""
        sizes = np.array(list(FACTOR_SIZES.values()))
        return cls(np.zeros(len(answers.counts)), _prior(answers, sizes), sizes)


@dataclass(frozen=True)
class Estimate:
    """What the comparison of the two groups comes to."""

    shifts: list[Shift]
    ratios: list[Array]  # per attribute, each class's share among the unregistered over that among the registered
    other_reading: float  # as in `Gap`
    other_topics: float  # the same for sections and tastes alone

    @property
    def trust_in_scores(self) -> float:
        """How far the unregistered's own scores should count against these ratios, from 0 to 1/2.

        If they read other topics because they have other tastes, their scores are right. If it is because they are
        shown other pages, the ratios are. The data cannot tell which. But tastes do not skip single pages at random.
        """
        return min((self.other_topics + NEGLIGIBLE) / (self.other_reading + NEGLIGIBLE), 1) / 2


def estimate(reading: Reading, answers: list[Answers]) -> Estimate:
    """Gauss-Newton: each round measures the gap that the last one left, and solves a linear model for it."""
    comparison, shifts = Comparison(reading), [Shift.unknown(own) for own in answers]
    traits = [trait.columns for trait in comparison.traits.values()]
    exposures, offsets = [np.zeros(columns.shape[1]) for columns in traits], np.zeros(len(comparison.page_scores))
    for _ in range(MOST_ROUNDS):
        weights, classes = _reweigh(answers, shifts)
        gap, before = comparison.gap(weights, np.hstack(classes), offsets), np.concatenate([s.factors for s in shifts])
        whole = gap.value + gap.by_class @ before + sum(map(matmul, gap.by_trait, exposures, strict=False))
        for number in range(len(answers)):
            shifts[number], exposures = _posterior(gap, whole, answers, shifts, number)
        moved = sum(map(matmul, traits, exposures, strict=False), -offsets)
        offsets = offsets + moved
        if max(np.abs(np.concatenate([s.factors for s in shifts]) - before).max(), moved.std()) < SETTLED:
            break

    weights, classes = _reweigh(answers, shifts)
    ratios = [
        (weights @ own + 0.5) / (given.classes.sum(axis=0) + 0.5) for own, given in zip(classes, answers, strict=True)
    ]
    topics = [traits[i] @ exposures[i] for i, name in enumerate(comparison.traits) if name != "popularity"]
    readers = comparison.counts[0] + comparison.counts[1]
    return Estimate(shifts, ratios, gap.other_reading, distance(readers, readers * np.exp(sum(topics))))


def _reweigh(answers: list[Answers], shifts: list[Shift]) -> tuple[Array, list[Array]]:
    """The weight with which each registered user stands in for the unregistered, and their classes."""
    odds = [own.classes * np.exp(shift.factors.clip(-4, 4)) for own, shift in zip(answers, shifts, strict=True)]
    weights = np.prod([own.sum(axis=1) for own in odds], axis=0)
    return weights / weights.mean(), [own / own.sum(axis=1, keepdims=True) for own in odds]


def _prior(answers: Answers, sizes: Array) -> Array:
    """The covariance of the factors. Even with no bias, the labels are a sample and differ from everybody's."""
    return sizes @ np.square(list(FACTOR_SIZES)) * answers.correlation + np.diag(1 / (answers.counts + 1.0))


def _posterior(
    gap: Gap, value: Array, answers: list[Answers], shifts: list[Shift], number: int
) -> tuple[Shift, list[Array]]:
    """One attribute's shift, and the exposures along the traits.

    They are averaged over that attribute's size and those of the exposures. Other attributes keep their mean variance.
    """
    start = sum(len(own.counts) for own in answers[:number])
    response = gap.by_class[:, start : start + len(answers[number].counts)]
    others = [(i != number) * _prior(answers[i], shift.sizes) for i, shift in enumerate(shifts)]
    priors = np.array([_prior(answers[number], sizes) for sizes in np.eye(len(FACTOR_SIZES))])[:, None]
    grid = list(product(EXPOSURE_SIZES, repeat=len(gap.by_trait)))
    variances = np.square(grid)

    # The leading axes are the attribute's size and the exposures' sizes.
    covariances = gap.noise + gap.by_class @ block_diag(*others) @ gap.by_class.T + response @ priors @ response.T
    covariances = covariances + np.tensordot(variances, gap.from_traits, 1)
    solved = np.linalg.solve(covariances, np.c_[value, response])
    pulls, gains = solved[..., 0], priors @ solved[..., 1:].swapaxes(2, 3)
    beliefs = np.outer(list(FACTOR_SIZES.values()), [np.prod([EXPOSURE_SIZES[s] for s in own]) for own in grid])
    chances = softmax(np.log(beliefs) - (np.linalg.slogdet(covariances)[1] + pulls @ value) / 2)

    means = gains @ value
    mean = np.tensordot(chances, means, 2)
    spreads = priors - gains @ response @ priors + (means - mean)[..., None] * (means - mean)[..., None, :]
    exposures = [
        np.tensordot(chances * variance, pulls, 2) @ slopes
        for variance, slopes in zip(variances.T, gap.by_trait, strict=True)
    ]
    return Shift(mean, np.tensordot(chances, spreads, 2), chances.sum(axis=1)), exposures
