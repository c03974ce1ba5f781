"""Kernel logistic regression by nonlinear conjugate gradients. All attributes and folds share each kernel product."""

from copy import copy

import numpy as np
from scipy.special import softmax

from dbt_demographics.joint.corpus import Labels
from dbt_demographics.joint.kernel import Kernel
from dbt_demographics.joint.noise import compute_clean_posterior
from dbt_demographics.joint.preconditioner import Preconditioner
from dbt_demographics.joint.tuning import Prior
from dbt_demographics.tables import Floats

TOLERANCE = 0.5  # on the squared gradient norm over the penalty, which is about twice the log posterior left to gain


class Problem:
    """The solver's state for one attribute and one set of training labels. Arrays are contrasts x users."""

    def __init__(self, attribute: Labels, prior: Prior, preconditioner: Preconditioner) -> None:
        self.attribute, self.prior, self.preconditioner = attribute, prior, preconditioner
        self.offsets = np.log(attribute.prior, dtype=np.float32)[:, None]
        self.one_hot = attribute.one_hot
        self.penalty, self.noise_rate = 1.0, 0.0
        self.duals: Floats = np.zeros((len(prior.contrasts), len(attribute.labels)), np.float32)
        self.scores = self.duals
        self._reset_direction()

    def _reset_direction(self) -> None:
        self.direction: Floats = np.zeros_like(self.duals)
        self.direction_scores: Floats = self.direction
        self.last_gradient: Floats = self.direction
        self.squared_gradient_norm = np.inf

    def copy_with_objective(self, penalty: float, noise_rate: float = 0.0) -> Problem:
        """A copy that starts from this solution, with the prior's variances divided by `penalty`."""
        problem = copy(self)
        if (penalty, noise_rate) != (self.penalty, self.noise_rate):
            problem.penalty, problem.noise_rate = penalty, noise_rate
            problem._reset_direction()
        return problem

    @property
    def logits(self) -> Floats:
        """Classes x users, without the log prior."""
        return self.prior.contrasts.T @ self.scores

    @property
    def has_converged(self) -> bool:
        return self.squared_gradient_norm <= TOLERANCE * self.penalty

    def compute_gradient(self) -> Floats:
        """The direction of steepest ascent, as dual coefficients."""
        probabilities, weights = self._evaluate_logits(self.logits)
        return self.prior.contrasts @ ((self.one_hot - probabilities) * weights) - self.penalty * self.duals

    def take_step(self, gradient: Floats, gradient_scores: Floats) -> None:
        """One Polak-Ribiere step. `gradient_scores` is the kernel times `gradient`."""
        duals, scores = self.preconditioner.precondition_gradient(gradient, gradient_scores)
        squared_norm = _compute_dot(gradient, scores)
        momentum = max((squared_norm - _compute_dot(self.last_gradient, scores)) / self.squared_gradient_norm, 0.0)
        self.direction = duals + momentum * self.direction
        self.direction_scores = scores + momentum * self.direction_scores
        self.last_gradient, self.squared_gradient_norm = gradient, squared_norm
        step_size = self._search_line()
        # Not in place, because copies share these arrays.
        self.duals = self.duals + step_size * self.direction
        self.scores = self.scores + step_size * self.direction_scores

    def _evaluate_logits(self, logits: Floats) -> tuple[Floats, Floats]:
        """Class probabilities, and the weight of each user's label."""
        probabilities = softmax(logits + self.offsets, axis=0)
        if not self.noise_rate:
            return probabilities, self.attribute.is_labelled.astype(np.float32)
        likelihood = (probabilities * self.one_hot).sum(axis=0)
        prior_likelihood = np.exp(self.offsets[self.attribute.labels, 0])
        return probabilities, compute_clean_posterior(likelihood, prior_likelihood, self.noise_rate)

    def _search_line(self) -> float:
        """The step size after two Newton iterations, each of which changes no logit by more than 4."""
        logits, change = self.logits, self.prior.contrasts.T @ self.direction_scores
        label_change = (self.one_hot * change).sum(axis=0)
        penalty_slope = self.penalty * _compute_dot(self.duals, self.direction_scores)
        penalty_curvature = self.penalty * _compute_dot(self.direction, self.direction_scores)
        max_update = 4 / max(float(np.abs(change).max()), 1e-12)
        step_size = 0.0
        for _ in range(2):
            probabilities, weights = self._evaluate_logits(logits + step_size * change)
            weighted = probabilities * change
            mean = weighted.sum(axis=0)
            slope = _compute_dot(weights, label_change - mean) - penalty_slope - step_size * penalty_curvature
            curvature = _compute_dot(weights, (weighted * change).sum(axis=0) - mean**2) + penalty_curvature
            if curvature > 1e-12:
                step_size += min(max(slope / curvature, -max_update), max_update)
        return step_size


def run_conjugate_gradient(kernel: Kernel, problems: list[Problem], max_steps: int) -> None:
    """Update `problems` in place, until each has converged or taken `max_steps` steps."""
    for _ in range(max_steps):
        problems = [problem for problem in problems if not problem.has_converged]
        if not problems:
            return
        gradients = [problem.compute_gradient() for problem in problems]
        scores = kernel.multiply_duals(
            np.vstack(gradients).T, np.hstack([problem.prior.variances for problem in problems])
        )
        products = np.split(np.ascontiguousarray(scores.T), np.cumsum([len(gradient) for gradient in gradients])[:-1])
        for problem, gradient, product in zip(problems, gradients, products, strict=True):
            problem.take_step(gradient, product)


def _compute_dot(left: Floats, right: Floats) -> float:
    return float((left * right).sum(dtype=np.float64))
