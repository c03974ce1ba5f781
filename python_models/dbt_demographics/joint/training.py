"""Trains all attributes, with one cross-validated fit for each set of attributes that have similar label counts."""

from collections.abc import Iterator

import numpy as np

from dbt_demographics.joint.config import SolverConfig
from dbt_demographics.joint.corpus import Labels
from dbt_demographics.joint.cross_fitting import HeldOutGain
from dbt_demographics.joint.features import FeatureSet
from dbt_demographics.joint.fit import ALL_LABELS, JointFit
from dbt_demographics.joint.model import Model

MIN_LABELS = 20


class TrainedAttributes:
    """The fits of `attributes`. One with under MIN_LABELS labels, or with labels of one class, predicts its prior."""

    def __init__(self, features: FeatureSet, attributes: list[Labels]) -> None:
        self.features = features
        self.attributes = [
            attribute.mask_labels(np.diff(features.corpus.views.indptr) == 0) for attribute in attributes
        ]
        label_count = int(np.any([attribute.is_labelled for attribute in self.attributes], axis=0).sum())
        # A fit on fewer users holds out at least these folds.
        self.fold_count = SolverConfig.from_label_count(label_count).fold_count
        self.fits = {
            indexes: JointFit(features, [self.attributes[index] for index in indexes])
            for indexes in _group_attributes(self.attributes)
        }
        self.noise_rates, self.held_out_gains = [0.0] * len(attributes), [HeldOutGain()] * len(attributes)
        for indexes, fit in self.fits.items():
            for index, noise_rate, calibration in zip(indexes, fit.noise_rates, fit.calibrations, strict=True):
                self.noise_rates[index], self.held_out_gains[index] = noise_rate, calibration.held_out_gain

    def build_models(self, fold: int = ALL_LABELS) -> list[Model]:
        """Per attribute, the model that was fitted without the labels of `fold`."""
        fitted: dict[int, Model] = {}
        for indexes, fit in self.fits.items():
            fitted.update(zip(indexes, fit.build_models(fold), strict=True))
        page_count, signal_value_count = len(self.features.idf), len(self.features.signals.signal)
        models = []
        for index, attribute in enumerate(self.attributes):
            training = attribute.mask_labels(self.features.corpus.folds == fold)
            model = fitted.get(index) or Model.from_prior(training, page_count, signal_value_count)
            models.append(model if fold == ALL_LABELS else model.restrict_classes(training.is_seen_class))
        return models


def _group_attributes(attributes: list[Labels]) -> Iterator[tuple[int, ...]]:
    """Indexes of the trainable attributes, in groups whose label counts are within a factor of 3."""
    counts = {
        index: attribute.is_labelled.sum()
        for index, attribute in enumerate(attributes)
        if attribute.is_labelled.sum() >= MIN_LABELS and np.count_nonzero(attribute.class_sizes) > 1
    }
    while counts:
        indexes = tuple(index for index, count in counts.items() if 3 * count >= max(counts.values()))
        yield indexes
        counts = {index: count for index, count in counts.items() if index not in indexes}
