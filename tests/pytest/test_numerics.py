"""Seeded properties of the numerical library."""

import numpy as np
import pytest
import scipy.sparse as sp
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import softmax

import dense_paper as dense
from dbt_demographics.neighbours import nearest
from dbt_demographics.paper.calibration import fit_calibration, held_out_gain
from dbt_demographics.paper.categories import classify
from dbt_demographics.paper.latent import filled_and_normalised
from dbt_demographics.svd import truncated_svd


@pytest.mark.parametrize("seed", range(5))
def test_exact_neighbours_break_ties_by_index(seed):
    rng = np.random.default_rng(seed)
    vectors = rng.normal(size=(40, 6)).astype(np.float32)[rng.integers(0, 40, 500)]
    assert_array_equal(nearest(vectors, 7), dense.neighbours(vectors.astype(float), 7))


def test_empty_rows_have_no_neighbours_and_are_nobodys():
    vectors = np.array([[1, 0], [0, 0], [1, 1], [-1, 0]], np.float32)
    assert nearest(vectors, 3).tolist() == [[2, 3, -1], [-1, -1, -1], [0, 3, -1], [2, 0, -1]]
    assert (nearest(np.zeros((3, 0), np.float32), 2) == -1).all()


@pytest.mark.parametrize("spread", [0.3, 1.0, 10.0])
def test_approximate_neighbours_keep_their_recall_however_weak_the_clusters(spread):
    rng = np.random.default_rng(1)
    vectors = (rng.normal(size=(60, 24))[rng.zipf(1.3, 4000) % 60] + spread * rng.normal(size=(4000, 24))).astype(
        np.float32
    )
    found, exact = nearest(vectors, 10, exact_limit=0), dense.neighbours(vectors, 10)
    assert (found[:, :, None] == exact[:, None, :]).any(2).mean() >= 0.9


@pytest.mark.parametrize("few_columns", [0, 1000])
@pytest.mark.parametrize(("by", "axis"), [("user", 1), ("page", 0)])
def test_the_filled_matrix_and_its_svd_equal_the_dense_ones(by, axis, few_columns, monkeypatch):
    monkeypatch.setattr("dbt_demographics.svd.FEW_COLUMNS", few_columns)
    views = np.random.default_rng(2).poisson(0.2, (90, 50)).astype(np.float32)
    filled = np.where(views > 0, views, 0.05)
    filled /= filled.sum(axis, keepdims=True)
    matrix = filled_and_normalised(sp.csr_array(views), 0.05, by)
    assert_allclose(matrix @ np.eye(50), filled, rtol=1e-5)

    left, values, right = truncated_svd(matrix, 8)
    u, s, vt = np.linalg.svd(filled, full_matrices=False)
    assert_allclose(left * values @ right.T, u[:, :8] * s[:8] @ vt[:8], atol=1e-4)


def test_the_classifier_walks_down_the_tree():
    leaves = ["A/x", "A/y", "B/x", "C"]
    features = sp.csr_array(np.eye(4, dtype=np.float32).repeat(10, 0))
    members = {leaf: np.arange(10 * place, 10 * place + 10) for place, leaf in enumerate(leaves)}
    rows, places, categories = classify(
        features, members | {"A": np.arange(20), "B": members["B/x"]}, np.arange(0, 40, 10)
    )
    assert categories[places == 1].tolist() == leaves
    assert len(set(categories[rows == 0])) == 3


def test_calibration_tames_overconfident_sums_and_ignores_noise():
    rng = np.random.default_rng(3)
    prior, lengths = np.array([0.3, 0.7]), rng.integers(1, 50, 1500)
    signal = rng.normal(size=(1500, 2))
    truth = softmax(signal + np.log(prior), 1)
    answers = (rng.random(1500) < truth[:, 1]).astype(int)
    sums = 6 * signal * np.sqrt(lengths)[:, None]
    head = fit_calibration(sums, lengths, answers, np.ones(1500, bool), prior, is_sum=True)
    assert np.abs(np.exp(head.log_probabilities(sums, lengths)) - truth).mean() < 0.03
    assert held_out_gain(signal, lengths, answers, prior) > 0.08 * 1500
    assert held_out_gain(rng.normal(size=(1500, 2)), lengths, answers, np.bincount(answers) / 1500) < 0.002 * 1500
