"""Label noise: a label is the true class or, with probability `noise_rate`, a draw from the class prior."""

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import softmax

from dbt_demographics.joint.corpus import Labels
from dbt_demographics.tables import Floats

NOISE_RATES = np.arange(17) / 40
MIN_LOG_LIKELIHOOD_GAIN = 2.0  # by which a higher rate must beat a lower one


def compute_clean_posterior(likelihood: Floats, prior_likelihood: Floats, noise_rate: float) -> Floats:
    """The probability that each label is the true class."""
    return (1 - noise_rate) * likelihood / ((1 - noise_rate) * likelihood + noise_rate * prior_likelihood)


def compute_log_loss(logits: Floats, attribute: Labels, noise_rate: float = 0.0) -> float:
    """The total log loss of out-of-fold `logits` (classes x labelled users) at their best temperature."""
    prior, one_hot = attribute.prior, attribute.one_hot
    offsets, noise = np.log(prior, dtype=np.float32)[:, None], noise_rate * prior[attribute.labels] + 1e-12

    def compute_loss(scale: float) -> float:
        likelihood = (softmax(offsets + float(scale) * logits, axis=0) * one_hot).sum(axis=0)
        return -np.log((1 - noise_rate) * likelihood + noise).sum()

    return float(minimize_scalar(compute_loss, bounds=(0, 4), options={"xatol": 0.005}).fun)


def estimate_noise_rate(logits: Floats, attribute: Labels) -> float:
    """The lowest of NOISE_RATES that fits out-of-fold `logits` nearly as well as the best. Weak logits give 0."""
    losses = np.array([compute_log_loss(logits, attribute, rate) for rate in NOISE_RATES])
    return float(NOISE_RATES[np.argmax(losses <= losses.min() + MIN_LOG_LIKELIHOOD_GAIN)])
