"""The result of a fit: tables that score a user with one grouped sum."""

from dataclasses import dataclass, replace

import numpy as np
import scipy.sparse as sp
from scipy.special import softmax

from dbt_demographics.calibration import apply_min_probabilities
from dbt_demographics.histories import LONGEST_HISTORY
from dbt_demographics.joint.corpus import Labels
from dbt_demographics.joint.pooling import POOLINGS, SIGNAL, build_pooling_matrices
from dbt_demographics.tables import Flags, Floats

EXCLUDED_CLASS_INTERCEPT = -100.0


@dataclass(frozen=True)
class Model:
    """One attribute's weights and calibration layer. A length is a user's number of distinct pages."""

    page_weights: Floats  # poolings x pages x classes
    intercepts: Floats  # classes x lengths
    gains: Floats  # poolings x lengths, plus a last row for the signals
    signal_weights: Floats  # signal values x classes
    min_probabilities: Floats  # per class

    @classmethod
    def from_prior(cls, attribute: Labels, page_count: int, signal_value_count: int) -> Model:
        """The model that predicts the class prior for every user."""
        return cls(
            page_weights=np.zeros((len(POOLINGS), page_count, attribute.class_count), np.float32),
            intercepts=np.tile(np.log(attribute.prior)[:, None], LONGEST_HISTORY),
            gains=np.zeros((SIGNAL + 1, LONGEST_HISTORY)),
            signal_weights=np.zeros((signal_value_count, attribute.class_count)),
            min_probabilities=np.zeros(attribute.class_count),
        )

    def restrict_classes(self, is_allowed: Flags) -> Model:
        """The same model, with no probability for a class that `is_allowed` does not mark."""
        intercepts = np.where(is_allowed[:, None], self.intercepts, EXCLUDED_CLASS_INTERCEPT)
        return replace(self, intercepts=intercepts, min_probabilities=self.min_probabilities * is_allowed)

    def get_calibration(self, views: sp.csr_array) -> tuple[Floats, Floats]:
        """The intercepts (users x classes) and the gains (poolings x users) for the lengths of `views`' rows."""
        columns = np.diff(views.indptr).clip(1, LONGEST_HISTORY) - 1
        return self.intercepts[:, columns].T, self.gains[:, columns]

    def predict_proba(self, views: sp.csr_array, idf: Floats, signal_shares: sp.csr_array | None = None) -> Floats:
        """Users x classes, as the macro `score` computes them."""
        scores, gains = self.get_calibration(views)
        for pooling, matrix in enumerate(build_pooling_matrices(views, idf)):
            scores = scores + gains[pooling, :, None] * (matrix @ self.page_weights[pooling])
        if signal_shares is not None:
            scores = scores + gains[SIGNAL, :, None] * (signal_shares @ self.signal_weights)
        return apply_min_probabilities(softmax(scores, axis=1).T, self.min_probabilities).T
