"""From an estimate of the class shares to the factors on the model's odds, and the shares' errors."""

import numpy as np

from dbt_demographics.registration.shift import Shift
from dbt_demographics.tables import Array

RAKING_STEPS = 200
# A class never reads exactly alike in both groups, so this fraction of a correction is added to its standard error.
DOUBT = 0.15


def corrected_mean(probabilities: Array, factors: Array) -> Array:
    """The class shares of these users, once their odds are multiplied by `factors`."""
    return factors * (1 / (probabilities @ factors) @ probabilities) / len(probabilities)


def correction(
    probabilities: Array, registered: Array, shares: Array, shift: Shift, trust: float
) -> tuple[Array, Array, Array]:
    """The odds factors for the unregistered's `probabilities`, their shares after that, and the standard errors.

    The shares go from the estimated `shares` towards those of the shifted scores, as far as `trust` says. That
    distance counts as error, and so does a part of their distance from the `registered` shares.
    """
    factors = np.exp(shift.factors)
    target = shares + trust * (corrected_mean(probabilities, factors) - shares)
    for _ in range(RAKING_STEPS):
        factors = (factors * target / corrected_mean(probabilities, factors)).clip(1e-3, 1e3)
    errors = np.linalg.norm(
        [share_errors(target, shift.covariance), target - shares, DOUBT * (target - registered)], axis=0
    )
    return factors / (target @ factors), target, errors


def share_errors(shares: Array, covariance: Array) -> Array:
    """Standard errors of the shares, from the covariance of the log odds factors."""
    slopes = np.diag(shares) - np.outer(shares, shares)
    return np.sqrt(np.diag(slopes @ covariance @ slopes).clip(0))
