"""One cross-validated fit of several attributes: tune the prior, solve with and without each fold, and calibrate.

No page weight or calibration coefficient of a fold's model is fitted to a label of that fold. The hyperparameters
(prior variances, penalty and noise rate) are tuned on all labels and shared by all folds.
"""

import numpy as np
import scipy.sparse as sp
from scipy.linalg import block_diag

from dbt_demographics.calibration import Examples
from dbt_demographics.histories import shortened_copies
from dbt_demographics.joint.config import SolverConfig
from dbt_demographics.joint.corpus import Labels
from dbt_demographics.joint.cross_fitting import cross_fit_calibration
from dbt_demographics.joint.features import FeatureSet
from dbt_demographics.joint.kernel import Kernel
from dbt_demographics.joint.model import Model
from dbt_demographics.joint.noise import compute_log_loss, estimate_noise_rate
from dbt_demographics.joint.pooling import SIGNAL, build_pooling_matrices
from dbt_demographics.joint.preconditioner import Preconditioner, find_leading_subspace
from dbt_demographics.joint.solver import Problem, run_conjugate_gradient
from dbt_demographics.joint.tuning import Prior, PriorTuner
from dbt_demographics.parallel import thread_map
from dbt_demographics.tables import Floats

PENALTIES = (2.0, 1.0, 0.5, 0.25)
ALL_LABELS = -1  # in place of a fold: the fit on every label, which is published


class JointFit:
    """A fit on the users who have a label for any of `attributes`. `model_label_noise` down-weights unlikely labels."""

    def __init__(self, features: FeatureSet, attributes: list[Labels], model_label_noise: bool = True) -> None:
        self.features = features
        self.users = np.flatnonzero(np.any([attribute.is_labelled for attribute in attributes], axis=0))
        self.attributes = [attribute.select_users(self.users) for attribute in attributes]
        self.folds = features.corpus.folds[self.users]
        self.config = SolverConfig.from_label_count(len(self.users))
        self.views, self.signals = features.corpus.views[self.users], features.signals.of(self.users)
        self.kernel = Kernel([*build_pooling_matrices(self.views, features.idf), self.signals.shares], features.groups)

        # Per attribute, a problem without each held-out fold, then one with all labels.
        self.problems = self._build_problems()
        self._search_penalties()
        if model_label_noise:
            self._fit_label_noise()

        examples, class_ends = self._build_examples(), np.cumsum([each.class_count for each in attributes])
        mixing_means = np.split(np.eye(class_ends[-1]), class_ends[:-1])
        self.calibrations = thread_map(
            lambda pair: cross_fit_calibration(examples, pair[0], self.folds, self.config.fold_count, pair[1]),
            zip(self.attributes, mixing_means, strict=True),
        )

    @property
    def noise_rates(self) -> list[float]:
        return [problems[ALL_LABELS].noise_rate for problems in self.problems]

    def build_models(self, fold: int = ALL_LABELS) -> list[Model]:
        """Per attribute, the model that was fitted without the labels of `fold`."""
        weights, models = self.compute_page_weights(fold), []
        page_weights, signal_weights = np.stack(weights[:SIGNAL]), weights[SIGNAL]
        for calibration in self.calibrations:
            layer = calibration.layers[fold]
            mixing = layer.mixing.T.astype(np.float32)
            models.append(
                Model(
                    page_weights @ mixing,
                    layer.intercepts,
                    layer.gains,
                    signal_weights @ mixing,
                    layer.min_probabilities,
                )
            )
        return models

    def _build_problems(self) -> list[list[Problem]]:
        tuner = PriorTuner(self.kernel, self.features.user_embedding[self.users], self.config.tuning_group_count)
        all_variances = [tuner.estimate_variances(attribute) for attribute in self.attributes]
        mean_variances = np.mean([variances[:, 0] for variances in all_variances], axis=0)
        basis = find_leading_subspace(self.kernel, mean_variances, self.config.preconditioner_rank)
        problems = []
        for attribute, variances in zip(self.attributes, all_variances, strict=True):
            preconditioner = Preconditioner(self.kernel, variances, basis)
            training_sets = [attribute.mask_labels(self.folds == fold) for fold in range(self.config.fold_count)]
            # Contrasts have too many degrees of freedom to be shared, so each fold estimates its own.
            problems.append(
                [
                    Problem(training, Prior(tuner.estimate_contrasts(training), variances), preconditioner)
                    for training in [*training_sets, attribute]
                ]
            )
        return problems

    def _solve_problems(self, objectives: dict[int, tuple[float, float]], max_steps: int) -> dict[int, list[Problem]]:
        """Solved copies of the problems of some attributes. `objectives` has a penalty and a noise rate for each."""
        copies = {
            index: [problem.copy_with_objective(*objective) for problem in self.problems[index]]
            for index, objective in objectives.items()
        }
        run_conjugate_gradient(self.kernel, [problem for own in copies.values() for problem in own], max_steps)
        return copies

    def _search_penalties(self) -> None:
        """Lower each attribute's penalty for as long as its out-of-fold log loss falls."""
        best_losses, max_steps = dict.fromkeys(range(len(self.problems)), np.inf), self.config.max_steps
        for penalty in PENALTIES:
            for index, problems in self._solve_problems(dict.fromkeys(best_losses, (penalty, 0.0)), max_steps).items():
                loss = compute_log_loss(*self._get_out_of_fold_logits(problems))
                if loss < best_losses[index]:
                    best_losses[index], self.problems[index] = loss, problems
                else:
                    del best_losses[index]
            max_steps = self.config.max_refinement_steps

    def _fit_label_noise(self) -> None:
        """Estimate each attribute's noise rate out of fold, and solve again where it is above 0."""
        objectives = {
            index: (problems[ALL_LABELS].penalty, noise_rate)
            for index, problems in enumerate(self.problems)
            if (noise_rate := estimate_noise_rate(*self._get_out_of_fold_logits(problems)))
        }
        for index, problems in self._solve_problems(objectives, self.config.max_refinement_steps).items():
            self.problems[index] = problems

    def _get_out_of_fold_logits(self, problems: list[Problem]) -> tuple[Floats, Labels]:
        """Classes x the labelled users of the held-out folds, and those users' labels."""
        attribute = problems[ALL_LABELS].attribute
        users = [np.flatnonzero((self.folds == fold) & attribute.is_labelled) for fold in range(self.config.fold_count)]
        logits = np.hstack([problems[fold].logits[:, own] for fold, own in enumerate(users)])
        return logits, attribute.select_users(np.concatenate(users))

    def compute_page_weights(self, fold: int) -> list[Floats]:
        """Per pooling, pages x the classes of all attributes, before mixing. The signals' weights come last."""
        problems = [own[fold] for own in self.problems]
        duals = np.vstack([problem.duals for problem in problems]).T
        variances = np.hstack([problem.prior.variances for problem in problems])
        contrasts = block_diag(*(problem.prior.contrasts for problem in problems))
        return [weights @ contrasts for weights in self.kernel.compute_page_weights(duals, variances)]

    def _build_examples(self) -> Examples:
        """Out-of-fold sums of the held-out users, and of subsamples of their pages at the lengths that they lack."""
        held_out = np.flatnonzero(self.folds < self.config.fold_count)
        sources, subsampled = shortened_copies(self.views[held_out])
        users = np.append(held_out, held_out[sources])
        views = sp.vstack([self.views[held_out], subsampled], format="csr")
        subsampled_signals = self.signals.of(held_out[sources]).drawn(np.diff(subsampled.indptr))
        signal_shares = sp.vstack([self.signals.shares[held_out], subsampled_signals], format="csr")
        fold_rows, sums = [np.flatnonzero(self.folds[users] == fold) for fold in range(self.config.fold_count)], []
        for fold, rows in enumerate(fold_rows):
            matrices = [*build_pooling_matrices(views[rows], self.features.idf), signal_shares[rows]]
            pairs = zip(matrices, self.compute_page_weights(fold), strict=True)
            sums.append(np.stack([(matrix @ weights).T for matrix, weights in pairs]))
        order = np.concatenate(fold_rows)
        return Examples(users[order], order < len(held_out), np.diff(views.indptr)[order], np.concatenate(sums, axis=2))
