"""The linear support vector regression of section 4.1.2.1 (Eq. 2)."""

import threading
import warnings

import numpy as np
import scipy.sparse as sp
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVR

from dbt_demographics.tables import Array

# LIBLINEAR has one random generator for the whole process, so two fits at once would not be repeatable.
LIBLINEAR = threading.Lock()
warnings.filterwarnings("ignore", category=ConvergenceWarning, module=r"sklearn\.svm")


def predict_tendencies(
    terms: sp.csr_array, dense: Array, rows: Array, labels: Array, c: float, epsilon: float
) -> Array:
    """Fit one SVR per class on the labelled `rows`, and predict every page from its terms and dense features."""
    mean = labels.mean(0)
    features = sp.hstack([terms[rows], sp.csr_array(dense[rows])], format="csr", dtype=np.float64)
    tolerance = 1e-4 if features.nnz < 200_000 else 0.05
    weights = np.zeros((features.shape[1], len(mean)), np.float32)
    intercepts = mean.astype(np.float32)
    for column in np.flatnonzero(np.ptp(labels, axis=0) > 0):
        svr = LinearSVR(C=c, epsilon=epsilon, loss="epsilon_insensitive", tol=tolerance, random_state=0)
        with LIBLINEAR:
            svr.fit(features, labels[:, column] - mean[column])
        weights[:, column] = svr.coef_
        intercepts[column] += svr.intercept_[0]
    return terms @ weights[: terms.shape[1]] + dense @ weights[terms.shape[1] :] + intercepts
