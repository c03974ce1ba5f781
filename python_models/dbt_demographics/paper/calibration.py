"""From a score per class to probabilities that can be taken at their word, given the length of the history."""

from dataclasses import dataclass

import numpy as np
from scipy.special import log_softmax

from dbt_demographics.calibration import CalibrationPrior, Examples, fit_calibration_layer
from dbt_demographics.histories import LONGEST_HISTORY
from dbt_demographics.tables import Array

# The paper's scores are on no known scale, so the gains start from nothing.
CALIBRATION_PRIOR = CalibrationPrior(gain=0, intercept_sd=(0.16, 0.08), shared_gain_sd=(0, 0), pooling_gain_sd=(1, 0))
CLASS_SD = 0.6  # of the factor by which one class's gain departs from the others'
FOLDS = 5


@dataclass(frozen=True)
class Calibration:
    """log odds = intercept + gain * score, with a row per history length from 1 and a column per class."""

    intercepts: Array
    gains: Array

    def log_probabilities(self, scores: Array, lengths: Array) -> Array:
        rows = lengths.clip(1, LONGEST_HISTORY) - 1
        return log_softmax(self.intercepts[rows] + self.gains[rows] * scores, axis=1)


def fit_calibration(
    scores: Array, lengths: Array, answers: Array, whole: Array, prior: Array, is_sum: bool
) -> Calibration:
    """A head in which no class takes from another. With `is_sum`, scores grow with the history."""
    n = np.arange(1.0, LONGEST_HISTORY + 1)[:, None]
    intercepts = np.tile(np.log(prior), (LONGEST_HISTORY, 1))
    if not len(answers):
        return Calibration(intercepts, np.zeros_like(intercepts))
    rows = lengths.clip(1, LONGEST_HISTORY) - 1
    growth = n if is_sum else np.ones_like(n)
    centres = growth * scores.sum(0) / growth[rows].sum()
    # The layer's poolings are copies of the score, each divided by another power of the length, at unit variance.
    shrinkage = np.c_[n**-0.5, 1 / (n + 10), 1 / n] if is_sum else np.c_[n**0, 1 / np.sqrt(n)]
    sums = shrinkage[rows].T[:, None, :] * (scores - centres[rows]).T
    scale = np.sqrt(sums.var(axis=1).mean(axis=1)).clip(min=1e-4)
    examples = Examples(np.arange(len(rows)), whole, lengths, (sums / scale[:, None, None]).astype(np.float32))
    own = np.eye(len(prior))
    layer = fit_calibration_layer(examples, answers, prior, own, CLASS_SD * own, CALIBRATION_PRIOR)
    gains = (layer.gains.T * shrinkage / scale).sum(axis=1, keepdims=True) * layer.mixing.diagonal()
    return Calibration(layer.intercepts.T - gains * centres, gains)


def held_out_gain(scores: Array, lengths: Array, answers: Array, prior: Array) -> float:
    """By how much heads on these scores beat the prior's log loss, on users whom they were not fitted on."""
    folds, gain = np.arange(len(answers)) % FOLDS, 0.0
    for fold in range(FOLDS):
        held, rest = folds == fold, folds != fold
        head = fit_calibration(
            scores[rest], lengths[rest], answers[rest], np.ones(rest.sum(), bool), prior, is_sum=False
        )
        log_p = head.log_probabilities(scores[held], lengths[held]) - np.log(prior)
        gain += log_p[np.arange(held.sum()), answers[held]].sum()
    return gain
