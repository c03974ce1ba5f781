"""No page weight or calibration coefficient behind a user's measured score is fitted to that user's label.

Hyperparameters are shared between folds, so these tests hold them fixed.
"""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from dbt_demographics.calibration import Examples
from dbt_demographics.joint import config, fit
from dbt_demographics.joint.corpus import FOLD_COUNT, Labels
from dbt_demographics.joint.cross_fitting import cross_fit_calibration
from dbt_demographics.joint.training import TrainedAttributes
from dbt_demographics.joint.tuning import PriorTuner
from dbt_demographics.parallel import single_threaded_blas
from synthetic_dataset import SyntheticDataset

USER_COUNT, CHANGED_FOLD = 700, 1
IS_CHANGED = np.arange(USER_COUNT) % FOLD_COUNT == CHANGED_FOLD


@pytest.fixture(autouse=True)
def fixed_hyperparameters(monkeypatch):
    def get_initial_variances(tuner, attribute):
        return np.tile(4 * tuner.initial_variances[:, None], attribute.class_count - 1)

    monkeypatch.setattr(PriorTuner, "estimate_variances", get_initial_variances)
    monkeypatch.setattr(fit, "PENALTIES", (2.0,))
    monkeypatch.setattr(fit, "estimate_noise_rate", lambda logits, attribute: 0.1)
    with single_threaded_blas():
        yield


@pytest.fixture(scope="module")
def features_and_labels():
    dataset = SyntheticDataset((0.2, 0.3, 0.5))
    views, labels = dataset.sample_users(USER_COUNT, 5, 30)
    return dataset.build_features(views), labels


def change_fold_labels(labels, class_count):
    return np.where(IS_CHANGED, (labels + 1) % class_count, labels)


@pytest.mark.parametrize(("target_held_out_users", "fold_count"), [(8000, 5), (100, 2)])
def test_a_folds_page_weights_do_not_depend_on_its_labels(
    monkeypatch, features_and_labels, target_held_out_users, fold_count
):
    monkeypatch.setattr(config, "TARGET_HELD_OUT_USERS", target_held_out_users)
    features, labels = features_and_labels
    original, changed = (
        fit.JointFit(features, [Labels(each, 3, is_ordered=True), Labels(each // 2, 2)])
        for each in (labels, change_fold_labels(labels, 3))
    )
    assert original.config.fold_count == fold_count
    for fold in [*range(fold_count), fit.ALL_LABELS]:
        before, after = (np.stack(each.compute_page_weights(fold)[:-1]) for each in (original, changed))
        assert np.abs(before).max() > 0.05
        assert (np.abs(after - before).max() < 1e-5) == (fold == CHANGED_FOLD)


@pytest.mark.parametrize("fold_count", [2, 5])
def test_a_folds_calibration_layer_does_not_depend_on_its_labels_or_its_scores(fold_count):
    rng, folds = np.random.default_rng(0), np.arange(USER_COUNT) % FOLD_COUNT
    labels, users = rng.integers(0, 3, USER_COUNT), np.tile(np.flatnonzero(folds < fold_count), 2)
    sums = (rng.normal(size=(5, 3, len(users))) + 0.3 * np.eye(3)[labels[users]].T).astype(np.float32)
    is_complete, lengths = np.arange(len(users)) < len(users) // 2, rng.integers(1, 50, len(users))

    def fit_layers(labels, sums):
        examples = Examples(users, is_complete, lengths, sums)
        return cross_fit_calibration(examples, Labels(labels, 3), folds, fold_count, np.eye(3)).layers

    original = fit_layers(labels, sums)
    changed = fit_layers(change_fold_labels(labels, 3), np.where(IS_CHANGED[users], -sums, sums))
    assert len(original) == fold_count + 1
    for fold, (before, after) in enumerate(zip(original, changed, strict=True)):
        is_equal = all(map(np.array_equal, vars(before).values(), vars(after).values(), strict=True))
        assert is_equal == (fold == CHANGED_FOLD)


def test_the_held_out_gain_is_that_of_each_folds_model_on_its_own_users(features_and_labels):
    """The second attribute has few labels, and so a fit of its own."""
    features, labels = features_and_labels
    attributes = [Labels(labels, 3), Labels(np.where(np.arange(USER_COUNT) < 100, labels // 2, -1), 2)]
    trained, totals = TrainedAttributes(features, attributes), np.zeros(2)
    assert list(trained.fits) == [(0,), (1,)]
    for fold in range(FOLD_COUNT):
        is_in_fold = features.corpus.folds == fold
        for index, (attribute, model) in enumerate(zip(attributes, trained.build_models(fold), strict=True)):
            users = np.flatnonzero(is_in_fold & attribute.is_labelled)
            ratios = model.predict_proba(features.corpus.views, features.idf) / attribute.mask_labels(is_in_fold).prior
            totals[index] += np.log(ratios[users, attribute.labels[users]]).sum()
    assert_allclose([gain.total for gain in trained.held_out_gains], totals, atol=1e-3)


@pytest.mark.parametrize("label_count", [15, USER_COUNT], ids=["prior", "fitted"])
def test_a_custom_class_that_only_one_fold_has_is_impossible_in_that_folds_model(features_and_labels, label_count):
    features, labels = features_and_labels
    labels = np.where(np.arange(USER_COUNT) < label_count, np.where(IS_CHANGED, 3, labels), -1)
    trained = TrainedAttributes(features, [Labels(labels, 4, is_custom=True)])
    folds = [*range(FOLD_COUNT), fit.ALL_LABELS]
    predictions = [trained.build_models(fold)[0].predict_proba(features.corpus.views, features.idf) for fold in folds]
    assert_array_equal([each[:, 3].max() < 1e-9 for each in predictions], np.equal(folds, CHANGED_FOLD))
