"""Weights for young pages, which nobody had read when the model was trained.

A young page starts from the weights of its words and categories, and moves towards what its readers say. How far is
fitted on labelled readers, each scored by weights that were worked out without them.
"""

from dataclasses import dataclass, replace

import numpy as np
import scipy.sparse as sp
from scipy.optimize import minimize

from dbt_demographics.calibration import evaluate_likelihood
from dbt_demographics.joint.corpus import Labels
from dbt_demographics.joint.model import Model
from dbt_demographics.joint.pooling import MEAN, PLAIN, UNIT, build_pooling_matrices
from dbt_demographics.tables import Flags, Floats, Integers

FOLDS = 10
HALF_TRUSTED = 10  # readers
RARE_CLASS = 0.02  # a share below which a class's votes are not scaled up further
PENALTY = 1.0
MOST_EXAMPLES = 2_000  # per fold
VOTING_POOLINGS = (PLAIN, MEAN, UNIT)


@dataclass(frozen=True)
class Readership:
    """Some readers of young pages, with their whole histories. It holds no label."""

    views: sp.csr_array  # users x pages
    is_young: Flags  # per page
    is_registered: Flags  # per user
    folds: Integers  # per user, below FOLDS
    idf: Floats  # per page

    def views_of(self, pages: Flags) -> sp.csr_array:
        """The same matrix with nothing but these pages' views."""
        kept = self.views.copy()
        kept.data *= pages[kept.indices]
        kept.eliminate_zeros()
        return kept


@dataclass(frozen=True)
class Tally:
    """What the readers of each young page say. All of it is 0 for a page without a labelled reader."""

    trust: Floats  # per page, from 0 to 1
    votes: Floats  # kinds x pages x classes


class Learner:
    """The young pages' weights for one attribute."""

    def __init__(self, readership: Readership, model: Model, attribute: Labels, prior: Floats) -> None:
        self.readership, self.model, self.attribute = readership, model, attribute
        self.young = readership.views_of(readership.is_young)
        self.reads = self.young.sign()[:, readership.is_young]
        old = readership.views_of(~readership.is_young)
        known = attribute.is_labelled[:, None]

        # A labelled reader votes with their label, and an unregistered one with their score on the older pages.
        self.is_voter = attribute.is_labelled | (~readership.is_registered & (np.diff(old.indptr) > 0))
        guesses = np.where(known, attribute.one_hot.T, model.predict_proba(old, readership.idf))
        self.leanings = (guesses - prior) * self.is_voter[:, None]
        self.surprises = (attribute.one_hot.T - model.predict_proba(readership.views, readership.idf)) * known
        self.scale = 1 / (prior + RARE_CLASS)
        self.likeness = _class_likeness(model, np.bincount(old.indices, minlength=old.shape[1]))

        self.everybody = self._sums(np.arange(len(known)))
        self.coefficients = self._calibrate()

    def learnt(self, without_fold: int | None = None) -> Model:
        """The model with the young pages' new weights."""
        tally, weights = self._tally(without_fold), self.model.page_weights.copy()
        of_content, of_votes, shift = self._split(self.coefficients)
        young = weights[:, self.readership.is_young] * (1 + of_content * tally.trust)[:, None]
        young[list(VOTING_POOLINGS)] += np.tensordot(of_votes, tally.votes, 1)
        young[MEAN] += np.outer(tally.trust > 0, shift)
        weights[:, self.readership.is_young] = young
        return replace(self.model, page_weights=weights)

    def optimism(self, users: Flags) -> float:
        """How much these users' own labels have added to the log of their labels' probabilities."""

        def fit(model: Model, chosen: Flags) -> float:
            found = model.predict_proba(self.readership.views[chosen], self.readership.idf)
            return float(np.log(found[np.arange(len(found)), self.attribute.labels[chosen]]).sum())

        folds = self.readership.folds
        held_out = sum(fit(self.learnt(fold), users & (folds == fold)) for fold in np.unique(folds[users]).tolist())
        return fit(self.learnt(), users) - held_out if users.any() else 0.0

    def _sums(self, users: Integers) -> Floats:
        """Young pages x the number of labels, the number of voters, their leanings and the labels' surprises."""
        columns = (self.attribute.is_labelled, self.is_voter, self.leanings, self.surprises)
        return self.reads[users].T @ np.column_stack([column[users] for column in columns])

    def _teachers(self, fold: int | None) -> Integers:
        return np.flatnonzero(self.attribute.is_labelled & (self.readership.folds == fold))

    def _tally(self, without_fold: int | None) -> Tally:
        sums = self.everybody - self._sums(self._teachers(without_fold))
        labels, voters, leanings, surprises = np.split(sums, [1, 2, 2 + self.attribute.class_count], axis=1)
        leanings, surprises = leanings / (voters + HALF_TRUSTED), surprises / (labels + HALF_TRUSTED)
        votes = np.stack([leanings * self.scale, leanings @ self.likeness, surprises * self.scale])
        votes = (votes - votes.mean(axis=2, keepdims=True)) * (labels > 0)
        return Tally((labels / (labels + HALF_TRUSTED))[:, 0], votes)

    def _examples(self, fold: int) -> tuple[Floats, Floats, Floats, Floats]:
        """Of a fold's labelled readers: their labels, scores so far, the effect of each coefficient, and of the shift.

        Their older pages are left out. Most were trained on, so their scores would know their labels.
        """
        users, tally = self._teachers(fold)[:MOST_EXAMPLES], self._tally(fold)
        views, is_young = self.young[users], self.readership.is_young
        intercepts, gains = self.model.get_calibration(views)
        factors = [
            sp.diags_array(gain) @ matrix[:, is_young]
            for gain, matrix in zip(gains, build_pooling_matrices(views, self.readership.idf), strict=True)
        ]
        pairs = list(zip(factors, self.model.page_weights[:, is_young], strict=True))
        effects = [
            sum(factor @ (weights * tally.trust[:, None]) for factor, weights in pairs),
            *(factors[pooling] @ votes for pooling in VOTING_POOLINGS for votes in tally.votes),
        ]
        scores = intercepts + sum(factor @ weights for factor, weights in pairs)
        return (
            self.attribute.select_users(users).one_hot.T,
            scores,
            np.stack(effects, axis=2),
            factors[MEAN] @ (tally.trust > 0),
        )

    def _calibrate(self) -> Floats:
        """Logistic regression, drawn towards 0, at which nothing changes. No vote can count against itself."""
        parts = [self._examples(fold) for fold in range(FOLDS) if len(self._teachers(fold))]
        labels, scores, effects, shifted = (np.concatenate(part) for part in zip(*parts, strict=True))
        count = effects.shape[2]

        def loss(flat: Floats) -> tuple[float, Floats]:
            moved = scores + effects @ flat[:count] + np.outer(shifted, flat[count:])
            likelihood, _, errors = evaluate_likelihood(moved.T, labels.T, self.model.min_probabilities)
            slopes = np.append(np.tensordot(errors.T, effects, 2), errors @ shifted)
            return PENALTY * flat @ flat / 2 - np.log(likelihood).sum(), PENALTY * flat + slopes

        bounds = [(-1, 1)] + [(0, None)] * (count - 1) + [(None, None)] * self.attribute.class_count
        return minimize(loss, np.zeros(len(bounds)), jac=True, method="L-BFGS-B", bounds=bounds).x

    def _split(self, flat: Floats) -> tuple[Floats, Floats, Floats]:
        of_content, of_votes, shift = np.split(flat, [1, len(flat) - self.attribute.class_count])
        return of_content, of_votes.reshape(len(VOTING_POOLINGS), -1), shift


def _class_likeness(model: Model, readers: Integers) -> Floats:
    """Classes x classes: which of them the older pages draw together, as neighbouring age groups."""
    weights = model.page_weights.sum(axis=0)
    weights = (weights - weights.mean(axis=1, keepdims=True)) * np.sqrt(readers)[:, None]
    covariance = weights.T @ weights
    return covariance * len(covariance) / max(np.linalg.eigvalsh(covariance)[-1], 1e-12)
