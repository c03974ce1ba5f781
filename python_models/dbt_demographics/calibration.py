"""The calibration layer: intercepts and gains that are smooth in a user's page count, a class mixing matrix, and a
minimum probability."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp
from scipy.optimize import minimize
from scipy.special import softmax

from dbt_demographics.histories import DOUBLINGS, LONGEST_HISTORY
from dbt_demographics.tables import Flags, Floats, Integers

MAX_SMOOTHING = 0.4  # the sum of the minimum probabilities over the classes
SUBSAMPLED_WEIGHT = 0.5


@dataclass(frozen=True)
class CalibrationPrior:
    """Each pair holds two standard deviations: of a coefficient's level, and of its change per doubling of length."""

    gain: float
    intercept_sd: tuple[float, float]
    shared_gain_sd: tuple[float, float]
    pooling_gain_sd: tuple[float, float]
    smoothing_sd: float = 0.0  # of the share of the class prior that is mixed into every prediction


@dataclass(frozen=True)
class Examples:
    """User vectors, each summed with page weights that were fitted without that user's label."""

    users: Integers
    is_complete: Flags  # false for a subsampled user vector
    lengths: Integers  # distinct pages
    sums: Floats  # poolings x inputs x examples, where the inputs are the classes of all attributes

    def select_rows(self, is_selected: Flags) -> Examples:
        return Examples(
            self.users[is_selected],
            self.is_complete[is_selected],
            self.lengths[is_selected],
            self.sums.compress(is_selected, 2),
        )

    @property
    def columns(self) -> Integers:
        """Each example's column in the tables of a calibration layer."""
        return self.lengths.clip(1, LONGEST_HISTORY) - 1


@dataclass(frozen=True)
class CalibrationLayer:
    """`intercepts` and `gains` have a column for each length from 1 to LONGEST_HISTORY."""

    intercepts: Floats  # classes x lengths
    gains: Floats  # poolings x lengths
    mixing: Floats  # classes x inputs
    min_probabilities: Floats  # per class

    def combine_poolings(self, examples: Examples) -> Floats:
        """Inputs x examples."""
        return np.einsum("su,sku->ku", self.gains.astype(np.float32).take(examples.columns, 1), examples.sums)

    def compute_scores(self, examples: Examples, inputs: Floats) -> Floats:
        """Classes x examples, where `inputs` is the result of `combine_poolings`."""
        return self.intercepts.take(examples.columns, 1) + self.mixing.astype(np.float32) @ inputs

    def predict_proba(self, examples: Examples) -> Floats:
        """Classes x examples."""
        scores = self.compute_scores(examples, self.combine_poolings(examples))
        return apply_min_probabilities(softmax(scores, axis=0), self.min_probabilities)


def apply_min_probabilities(probabilities: Floats, min_probabilities: Floats) -> Floats:
    """Mix `probabilities` (classes x examples) with a constant, so that no class falls below its minimum."""
    return (1 - min_probabilities.sum()) * probabilities + min_probabilities[:, None] + 1e-300


def evaluate_likelihood(
    scores: Floats, one_hot: Floats | Flags, min_probabilities: Floats
) -> tuple[Floats, Floats, Floats]:
    """Each label's probability, the same without `min_probabilities`, and the log loss's gradient in `scores`."""
    probabilities = softmax(scores.astype(float, copy=False), axis=0)
    unsmoothed = (probabilities * one_hot).sum(axis=0) + 1e-300
    scaled = (1 - min_probabilities.sum()) * unsmoothed
    likelihood = scaled + min_probabilities @ one_hot
    return likelihood, unsmoothed, (probabilities - one_hot) * (scaled / likelihood)


def fit_calibration_layer(
    examples: Examples, labels: Integers, class_prior: Floats, mixing_mean: Floats, mixing_sd: Floats,
    prior: CalibrationPrior,
) -> CalibrationLayer:  # fmt: skip
    """Multinomial logistic regression, regularised towards `class_prior`, `prior.gain` and `mixing_mean`.

    `labels` is indexed by `examples.users`. `mixing_mean` is classes x inputs.
    """
    pooling_count, class_count, example_count = len(examples.sums), len(class_prior), len(examples.users)
    weights = np.where(examples.is_complete, 1.0, SUBSAMPLED_WEIGHT)
    by_length = sp.csr_array((weights, (examples.columns, np.arange(example_count))), (LONGEST_HISTORY, example_count))
    one_hot = np.arange(class_count)[:, None] == labels[examples.users]
    prior_likelihood = class_prior @ one_hot

    # Independent standard normal coefficients on these bases make each table a random walk over doublings of length.
    ramps = (np.log2(np.arange(1, LONGEST_HISTORY + 1)) - np.arange(DOUBLINGS)[:, None]).clip(0, 1)
    ramps -= ramps[:, examples.columns].sum(axis=1, keepdims=True) / max(example_count, 1)
    intercept_basis, shared_basis, pooling_basis = (
        np.vstack([np.full(LONGEST_HISTORY, level), drift * ramps])
        for level, drift in (prior.intercept_sd, prior.shared_gain_sd, prior.pooling_gain_sd)
    )

    def build_layer(coefficients: Floats) -> CalibrationLayer:
        mixing, tables, smoothing = np.split(coefficients, [mixing_mean.size, -1])
        intercepts, shared, by_pooling = np.split(tables.reshape(-1, DOUBLINGS + 1), [class_count, class_count + 1])
        return CalibrationLayer(
            np.log(class_prior)[:, None] + intercepts @ intercept_basis,
            prior.gain + shared @ shared_basis + by_pooling @ pooling_basis,
            mixing_mean + mixing_sd * mixing.reshape(class_count, -1),
            prior.smoothing_sd * smoothing * class_prior,
        )

    def compute_loss(coefficients: Floats) -> tuple[float, Floats]:
        layer = build_layer(coefficients)
        inputs = layer.combine_poolings(examples)
        scores = layer.compute_scores(examples, inputs)
        likelihood, unsmoothed, errors = evaluate_likelihood(scores, one_hot, layer.min_probabilities)
        input_gradient = layer.mixing.T.astype(np.float32) @ errors.astype(np.float32)
        gain_gradient = (by_length @ np.einsum("ku,sku->su", input_gradient, examples.sums).T).T
        gradients = [
            mixing_sd * ((errors * weights).astype(np.float32) @ inputs.T),
            (by_length @ errors.T).T @ intercept_basis.T,
            gain_gradient.sum(axis=0) @ shared_basis.T,
            gain_gradient @ pooling_basis.T,
            prior.smoothing_sd * (unsmoothed - prior_likelihood) / likelihood @ weights,
        ]
        loss = coefficients @ coefficients / 2 - np.log(likelihood) @ weights
        return loss, coefficients + np.concatenate(gradients, axis=None)

    start = np.zeros(mixing_mean.size + (class_count + 1 + pooling_count) * (DOUBLINGS + 1) + 1)
    bounds = None
    if prior.smoothing_sd:
        bounds = [(None, None)] * (len(start) - 1) + [(0, MAX_SMOOTHING / prior.smoothing_sd)]
    # Only the gradient decides convergence: one short step can change the loss very little far from the optimum.
    options = {"maxiter": 100, "maxcor": 30, "ftol": 0, "gtol": 0.3}
    return build_layer(minimize(compute_loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options=options).x)
