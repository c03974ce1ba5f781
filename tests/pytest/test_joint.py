"""The joint method's predictions, on synthetic datasets with a known Bayes-optimal classifier."""

from dataclasses import replace

import duckdb
import jinja2
import numpy as np
import pytest
import scipy.sparse as sp
from scipy.special import softmax

from dbt_demographics.joint import features as page_features
from dbt_demographics.joint.corpus import FOLD_COUNT, Labels
from dbt_demographics.joint.cross_fitting import HeldOutGain
from dbt_demographics.joint.fit import ALL_LABELS
from dbt_demographics.joint.training import TrainedAttributes
from dbt_demographics.parallel import single_threaded_blas
from harness import ROOT
from synthetic_dataset import TOPIC_COUNT, SyntheticDataset, count_pairs, fit_attribute, fit_model

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.fixture(autouse=True)
def one_blas_thread():
    with single_threaded_blas():
        yield


def beats_prior(gain):
    """Evaluate the macro of that name on a `HeldOutGain`."""
    macros = jinja2.Template((ROOT / "macros/evaluation/beats_prior.sql").read_text()).module
    with duckdb.connect() as db:
        return db.sql(f"select {macros.beats_prior(gain.total, gain.sum_of_squares)}").fetchall()[0][0]


@pytest.mark.parametrize(("total", "sum_of_squares", "expected"), [(17, 100, True), (16, 100, False), (2.9, 1, False)])
def test_a_method_needs_both_a_significant_and_a_large_gain(total, sum_of_squares, expected):
    assert beats_prior(HeldOutGain(500, total, sum_of_squares)) == expected


def test_users_with_few_views_are_calibrated_when_only_heavy_readers_have_labels():
    dataset = SyntheticDataset()
    views, labels = dataset.sample_users(1500, 30, 60)
    features = dataset.build_features(views)
    model = fit_model(features, labels)
    short_views, _ = dataset.sample_users(4000, 1, 2)
    actual, expected = (
        model.predict_proba(short_views, features.idf)[:, 1],
        dataset.compute_posterior(short_views)[:, 1],
    )
    assert np.abs(np.bincount((actual * 10).astype(int), actual - expected)).sum() / len(actual) < 0.03
    assert dataset.compute_relative_skill(model, features, 1, 2) > 0.7


def test_pages_without_weights_give_the_prior():
    dataset = SyntheticDataset((0.25, 0.75))
    views, labels = dataset.sample_users(1500, 10, 40)
    features = dataset.build_features(views)
    model = fit_model(features, labels)
    model = replace(model, page_weights=np.zeros_like(model.page_weights))
    assert np.allclose(model.predict_proba(dataset.sample_users(50, 1, 3)[0], features.idf), [0.25, 0.75], atol=0.04)


def test_few_labels_rare_pages_huge_counts_and_few_categories():
    dataset = SyntheticDataset(page_count=60_000, effect_size=0.6, categorized_share=0.3)
    views, labels = dataset.sample_users(3000, 5, 30)
    views.data[::50] = 100_000
    features = dataset.build_features(views)
    assert np.median(features.reader_counts[features.reader_counts > 0]) == 1
    fit = fit_attribute(features, np.where(np.arange(3000) < 300, labels, -1))
    assert beats_prior(fit.calibrations[0].held_out_gain)
    assert dataset.compute_relative_skill(fit.build_models()[0], features) > 0.5


@pytest.mark.parametrize(("has_terms", "has_categories"), [(True, False), (False, True)])
def test_an_unread_page_gets_its_weight_from_its_terms_or_category(has_terms, has_categories):
    dataset = SyntheticDataset()
    views, labels = dataset.sample_users(1000, 10, 30)
    views = views @ sp.diags_array((np.arange(400) < 300).astype(np.float32))
    features = dataset.build_features(views, has_terms, has_categories)
    model = fit_model(features, labels)
    model = replace(model, page_weights=features.fit_content_weights(model.page_weights)[2])
    dataset.page_distributions[:, :300] = 1e-12
    dataset.page_distributions /= dataset.page_distributions.sum(axis=1, keepdims=True)
    assert not features.reader_counts[300:].any()
    assert dataset.compute_relative_skill(model, features) > 0.45


def test_modelling_label_noise_helps_on_noisy_labels_and_costs_nothing_on_clean_ones():
    dataset = SyntheticDataset(effect_size=0.6)
    views, labels = dataset.sample_users(2000, 10, 40)
    features, (test_views, test_labels) = dataset.build_features(views), dataset.sample_users(6000, 10, 40)
    noisy_labels = np.where(dataset.rng.random(2000) < 0.15, dataset.rng.integers(0, 2, 2000), labels)

    def measure_skill_gain(training_labels):
        fits = [fit_attribute(features, training_labels, model_label_noise=is_on) for is_on in (True, False)]
        predictions = [fit.build_models()[0].predict_proba(test_views, features.idf) for fit in fits]
        with_noise, without_noise = (dataset.compute_skill(each, test_labels) for each in predictions)
        return with_noise - without_noise, fits[0].noise_rates[0]

    gain, noise_rate = measure_skill_gain(noisy_labels)
    assert gain > 0.003 and 0.07 <= noise_rate <= 0.2
    gain, noise_rate = measure_skill_gain(labels)
    assert gain > -0.001 and noise_rate <= 0.025


@pytest.mark.parametrize("label_count", [100, 300, 1500])
def test_shuffled_labels_do_not_beat_the_prior_in_nine_of_ten_runs(label_count):
    dataset = SyntheticDataset((0.1, 0.2, 0.3, 0.25, 0.15))
    views, labels = dataset.sample_users(label_count, 5, 30)
    features, gains = dataset.build_features(views), []
    for _ in range(10):
        shuffled = dataset.rng.permutation(labels)
        attributes = [Labels(shuffled % 2, 2), Labels(shuffled, 5, is_ordered=True)]
        gains.append(TrainedAttributes(features, attributes).held_out_gains)
    assert sum(any(map(beats_prior, run)) for run in gains) <= 1
    assert np.mean([[gain.total / gain.user_count for gain in run] for run in gains], axis=0).max() < 0.003


def test_the_held_out_gain_estimates_the_skill_on_new_users():
    dataset = SyntheticDataset()
    views, labels = dataset.sample_users(3000, 5, 30)
    features, (test_views, test_labels) = dataset.build_features(views), dataset.sample_users(20_000, 5, 30)
    fit = fit_attribute(features, labels)
    gain, entropy = fit.calibrations[0].held_out_gain, -np.log(dataset.class_shares[labels]).mean()
    expected = dataset.compute_skill(fit.build_models()[0].predict_proba(test_views, features.idf), test_labels)
    assert gain.user_count == 3000
    assert gain.total / gain.user_count / entropy == pytest.approx(expected, abs=0.03)


def test_fifty_classes_of_which_one_has_no_label():
    dataset = SyntheticDataset(np.append(np.full(49, 1 / 49), 1e-12), effect_size=1.0)
    views, labels = dataset.sample_users(800, 10, 30)
    features = dataset.build_features(views)
    model = fit_model(features, labels, 50)
    assert 0 < model.predict_proba(views, features.idf)[:, -1].mean() < 0.005
    assert dataset.compute_relative_skill(model, features) > 0.5


def test_the_order_of_ages_helps_when_labels_are_few():
    dataset = SyntheticDataset(np.full(6, 1 / 6))
    slopes = dataset.rng.normal(0, 0.12, TOPIC_COUNT)[dataset.topics]
    dataset.page_distributions = softmax(np.arange(6)[:, None] * slopes, axis=1)
    skills = {True: [], False: []}
    for _ in range(3):
        views, labels = dataset.sample_users(120, 5, 30)
        features, (test_views, test_labels) = dataset.build_features(views), dataset.sample_users(3000, 5, 30)
        for is_ordered, results in skills.items():
            model = fit_model(features, labels, 6, is_ordered)
            results.append(dataset.compute_skill(model.predict_proba(test_views, features.idf), test_labels))
    assert np.mean(skills[True]) > np.mean(skills[False]) + 0.003


def test_over_budget_the_most_informative_terms_are_kept(monkeypatch):
    dataset = SyntheticDataset(np.full(8, 1 / 8), effect_size=1.5)
    monkeypatch.setattr(page_features, "TERM_BUDGET", dataset.terms.nnz // 3)
    features = dataset.build_features(dataset.sample_users(2000, 10, 40)[0])
    assert 0 < features.tfidf.nnz <= page_features.TERM_BUDGET
    assert np.mean(features.selected_terms < 5 * TOPIC_COUNT) > 0.8


@pytest.mark.parametrize(
    "pages",
    [np.zeros(200, int), np.arange(200), np.arange(200) % 2],
    ids=["one page for all", "a page each", "two pages"],
)
@pytest.mark.parametrize("labelled_users", [range(0), range(5), range(0, 200, FOLD_COUNT), range(200)], ids=str)
def test_degenerate_logs_give_distributions(pages, labelled_users):
    dataset = SyntheticDataset(page_count=201)
    views = count_pairs(np.arange(200), pages, (201, 201))
    features = dataset.build_features(views, has_terms=False, has_categories=False)
    labels = np.where(np.isin(np.arange(201), labelled_users), dataset.rng.integers(0, 2, 201), -1)
    attributes = [Labels(labels, 2), Labels(labels.clip(max=0), 1)]
    trained = TrainedAttributes(features, attributes)
    assert not any(map(beats_prior, trained.held_out_gains))
    for fold in [*range(trained.fold_count), ALL_LABELS]:
        model, single_class_model = trained.build_models(fold)
        assert np.abs(model.predict_proba(views, features.idf)[:, 0].mean() - attributes[0].prior[0]) < 0.2
        assert np.all(single_class_model.predict_proba(views, features.idf) == 1)
        assert np.isfinite(features.fit_content_weights(model.page_weights)[2]).all()


def test_label_noise_sets_the_minimum_probabilities():
    dataset = SyntheticDataset(effect_size=1.0)
    views, labels = dataset.sample_users(4000, 20, 40)
    noisy_labels = np.where(dataset.rng.random(4000) < 0.2, dataset.rng.choice(2, 4000, p=dataset.class_shares), labels)
    features = dataset.build_features(views)
    assert np.allclose(fit_model(features, noisy_labels).min_probabilities, 0.2 * dataset.class_shares, atol=0.03)
    assert fit_model(features, labels).min_probabilities.sum() < 0.01
