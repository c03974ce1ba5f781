"""Cross-fitted calibration of out-of-fold sums: each fold is scored by a layer that was fitted on the other folds."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from dbt_demographics.calibration import CalibrationLayer, CalibrationPrior, Examples, fit_calibration_layer
from dbt_demographics.joint.corpus import Labels
from dbt_demographics.tables import Flags, Floats, Integers

CALIBRATION_PRIOR = CalibrationPrior(
    gain=1, intercept_sd=(0.2, 0.08), shared_gain_sd=(0.5, 0.15), pooling_gain_sd=(0.2, 0.1), smoothing_sd=0.15
)
# Standard deviations of the mixing matrix: on the attribute's own classes, and on those of the other attributes.
OWN_MIXING_SD, OTHER_MIXING_SD = 0.6, 0.2


class HeldOutGain(NamedTuple):
    """The reductions in log loss over the prior, on held-out users: their count, sum and sum of squares."""

    user_count: int = 0
    total: float = 0.0
    sum_of_squares: float = 0.0


@dataclass(frozen=True)
class CrossFittedCalibration:
    layers: list[CalibrationLayer]  # one without each held-out fold, then one fitted on all of them
    held_out_gain: HeldOutGain


def cross_fit_calibration(
    examples: Examples, attribute: Labels, folds: Integers, fold_count: int, mixing_mean: Floats
) -> CrossFittedCalibration:
    """`attribute` and `folds` are indexed by `examples.users`. `mixing_mean` selects the attribute's own inputs."""
    mixing_sd = np.where(mixing_mean.any(axis=0), OWN_MIXING_SD, OTHER_MIXING_SD) / np.sqrt(attribute.class_count)

    def fit_layer(training: Labels) -> CalibrationLayer:
        rows = examples.select_rows(training.is_labelled[examples.users])
        return fit_calibration_layer(rows, training.labels, training.prior, mixing_mean, mixing_sd, CALIBRATION_PRIOR)

    layers, gains = [], []
    for fold in range(fold_count):
        training = attribute.mask_labels(folds == fold)
        layers.append(fit_layer(training))
        is_scored: Flags = (folds == fold) & attribute.is_labelled
        held_out = examples.select_rows(is_scored[examples.users] & examples.is_complete)
        labels = attribute.labels[held_out.users]
        likelihood = layers[-1].predict_proba(held_out)[labels, np.arange(len(labels))]
        gains.append(np.log(likelihood / training.prior[labels]))
    gain = np.concatenate(gains)
    held_out_gain = HeldOutGain(len(gain), float(gain.sum()), float(gain @ gain))
    return CrossFittedCalibration([*layers, fit_layer(attribute)], held_out_gain)
