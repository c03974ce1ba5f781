"""The joint method's pooling, kernel, solver and calibration against independent dense references."""

import duckdb
import jinja2
import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from numpy.testing import assert_allclose
from scipy.optimize import minimize
from scipy.special import log_softmax

from dbt_demographics import calibration
from dbt_demographics.joint import solver
from dbt_demographics.joint.config import SolverConfig
from dbt_demographics.joint.corpus import Labels
from dbt_demographics.joint.cross_fitting import CALIBRATION_PRIOR
from dbt_demographics.joint.kernel import Kernel
from dbt_demographics.joint.pooling import POOLINGS, build_pooling_matrices
from dbt_demographics.joint.preconditioner import Preconditioner, find_leading_subspace
from dbt_demographics.joint.tuning import Prior
from harness import ROOT
from synthetic_dataset import SyntheticDataset

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def read_sql_poolings():
    """The result of the macro `get_poolings`, without running dbt."""
    poolings = []
    context = {"demographics": {"builds": bool}, "return": poolings.extend}
    jinja2.Template((ROOT / "macros/scoring/poolings.sql").read_text()).make_module(context).get_poolings()
    return poolings


def build_dense_designs(kernel):
    """X F for each kernel component, over all pages."""
    return [
        kernel.pooling_matrices[pooling].toarray().astype(float) @ kernel.groups[group].features
        for group, pooling in kernel.components
    ]


def test_poolings_match_a_worked_example():
    views = sp.csr_array(np.array([[1, np.e**2, 0], [0, 0, 0]], np.float32))
    actual = np.array([matrix.toarray() for matrix in build_pooling_matrices(views, np.array([4, 1, 9], np.float32))])
    assert_allclose(actual[:, 0], [[1, 1, 0], [0.5, 0.5, 0], [0.8, 0.6, 0], [0, np.sqrt(2), 0]], rtol=1e-6)
    assert not actual[:, 1].any() and views.nnz == 2


def test_numpy_poolings_equal_the_sql_formulas():
    dataset = SyntheticDataset(page_count=40)
    views, idf = dataset.sample_users(100, 1, 60)[0], dataset.rng.uniform(1, 9, 40).astype(np.float32)
    views.data[::17] = 100_000
    users, pages = views.tocoo().coords
    clicks = pd.DataFrame({"user": users, "page": pages, "views": views.data, "idf": idf[pages]})
    poolings = read_sql_poolings()
    assert tuple(pooling["name"] for pooling in poolings) == POOLINGS
    with duckdb.connect() as db:
        for pooling, matrix in zip(poolings, build_pooling_matrices(views, idf), strict=True):
            squares = f"sum(pow({pooling['strength']}, 2)) over (partition by user)"
            norm = pooling["norm"].format(pages="count(*) over (partition by user)", squares=squares)
            rows = db.from_df(clicks).project(f"user, page, {pooling['strength']} / {norm} as factor").df()
            assert_allclose(matrix.toarray()[rows.user, rows.page], rows.factor, rtol=1e-5)


def test_the_kernel_equals_its_dense_definition_when_labelled_users_read_few_pages():
    dataset = SyntheticDataset(page_count=600)
    features = dataset.build_features(dataset.sample_users(400, 2, 12)[0])
    views = features.corpus.views[:30]
    assert len(np.unique(views.indices)) < 200
    kernel = Kernel(build_pooling_matrices(views, features.idf), features.groups)
    grams = np.array([design @ design.T for design in build_dense_designs(kernel)])
    duals = dataset.rng.normal(size=(30, 3)).astype(np.float32)
    variances = dataset.rng.uniform(0.02, 0.3, (len(grams), 3)).astype(np.float32)
    expected = np.einsum("kc,kuv,vc->uc", variances, grams, duals)

    assert_allclose(list(kernel.compute_gram_matrices(np.arange(30))), grams, atol=1e-4)
    assert_allclose(kernel.multiply_duals(duals, variances), expected, atol=1e-4)
    weights = kernel.compute_page_weights(duals, variances)
    assert_allclose(sum(map(sp.csr_array.dot, kernel.pooling_matrices, weights, strict=True)), expected, atol=1e-4)


@pytest.mark.parametrize("noise_rate", [0, 0.1])
def test_the_solver_matches_dense_logistic_regression_on_explicit_features(monkeypatch, noise_rate):
    monkeypatch.setattr(solver, "TOLERANCE", 1e-6)
    dataset = SyntheticDataset((0.2, 0.3, 0.5), page_count=40)
    views, labels = dataset.sample_users(150, 2, 12)
    labels[:20] = -1
    features, attribute, penalty = dataset.build_features(views), Labels(labels, 3), 2.0
    kernel = Kernel(build_pooling_matrices(views, features.idf), features.groups)
    contrasts = np.array([[-1, 0, 1], [0.5, -1, 0.5]], np.float32)
    variances = dataset.rng.uniform(0.02, 0.3, (len(kernel.components), 2)).astype(np.float32)
    preconditioner = Preconditioner(kernel, variances, find_leading_subspace(kernel, variances[:, 0], 8))
    unsolved = solver.Problem(attribute, Prior(contrasts, variances), preconditioner)
    problem = unsolved.copy_with_objective(penalty, noise_rate)
    solver.run_conjugate_gradient(kernel, [problem], 200)
    assert not unsolved.duals.any() and not unsolved.scores.any()

    components = build_dense_designs(kernel)
    designs = np.array(
        [np.hstack([x * np.sqrt(v) for x, v in zip(components, column, strict=True)]) for column in variances.T]
    )

    def compute_logits(weights):
        return np.einsum("duf,df,dc->uc", designs, weights.reshape(2, -1), contrasts, optimize=True)

    def compute_loss(weights):
        probabilities = np.exp(log_softmax(np.log(attribute.prior) + compute_logits(weights), axis=1))[20:]
        one_hot = np.eye(3)[labels[20:]]
        clean_likelihood = (1 - noise_rate) * (probabilities * one_hot).sum(axis=1)
        likelihood = clean_likelihood + noise_rate * one_hot @ attribute.prior
        errors = (probabilities - one_hot) * (clean_likelihood / likelihood)[:, None]
        gradient = np.einsum("duf,ud->df", designs[:, 20:], errors @ contrasts.T).ravel()
        return penalty * weights @ weights / 2 - np.log(likelihood).sum(), penalty * weights + gradient

    start = np.zeros(2 * designs.shape[2])
    expected = compute_logits(minimize(compute_loss, start, jac=True, method="L-BFGS-B", tol=1e-13).x)
    weights = np.stack(kernel.compute_page_weights(problem.duals.T, variances)) @ contrasts
    assert expected.std() > 0.3
    assert_allclose(sum(map(sp.csr_array.dot, kernel.pooling_matrices, weights, strict=True)), expected, atol=0.01)


@pytest.mark.parametrize("seed", range(3))
def test_the_calibration_layer_reaches_its_optimum(monkeypatch, seed):
    """The reference minimises the same loss by truncated Newton, starting from the result."""
    rng, remaining_losses = np.random.default_rng(seed), []

    def minimize_and_compare(loss, start, **options):
        result = minimize(loss, start, **options)
        reference = minimize(loss, result.x, jac=True, method="TNC", bounds=options["bounds"])
        remaining_losses.append(result.fun - reference.fun)
        return result

    monkeypatch.setattr(calibration, "minimize", minimize_and_compare)
    labels = rng.integers(0, 5, 3000)
    sums = (rng.normal(size=(5, 5, 3000)) + 0.5 * np.eye(5)[labels].T).astype(np.float32)
    examples = calibration.Examples(np.arange(3000), np.ones(3000, bool), rng.integers(1, 300, 3000), sums)
    calibration.fit_calibration_layer(examples, labels, np.full(5, 0.2), np.eye(5), 0.3, CALIBRATION_PRIOR)
    assert remaining_losses[0] < 0.5


def test_solver_effort_has_no_jump_in_the_label_count():
    """Between label counts that are 5% apart, no limit rises, and none falls by more than 1."""
    label_counts = np.geomspace(20, 300_000, 200).astype(int)
    configs = [SolverConfig.from_label_count(count) for count in label_counts]
    limits = np.array([list(vars(config).values()) for config in configs])
    assert set(np.diff(limits, axis=0).ravel()) == {0, -1}
    assert (configs[0].fold_count, configs[-1].fold_count) == (5, 2)
