"""The inputs of the joint method."""

from dataclasses import dataclass, replace

import numpy as np
import scipy.sparse as sp

from dbt_demographics.joint.signals import Signals
from dbt_demographics.tables import Flags, Floats, Integers

FOLD_COUNT = 5


@dataclass(frozen=True)
class Corpus:
    """A log as matrices, without labels."""

    views: sp.csr_array  # users x pages, view counts
    terms: sp.csr_array  # pages x terms, TF-IDF rows of unit length
    categories: sp.csr_array  # pages x categories, ancestors included
    category_paths: list[str]  # per category, as Sport/Football
    folds: Integers  # per user, below FOLD_COUNT
    is_registered: Flags  # per user
    signals: Signals | None = None
    term_embeddings: Floats | None = None  # terms x the text model's dimensions, plus a last column for the gender axis


@dataclass(frozen=True)
class Labels:
    """The labels of one attribute: a class index per user, or -1."""

    labels: Integers
    class_count: int
    is_ordered: bool = False
    is_custom: bool = False  # true if the classes are the distinct values of the profiles, and not a fixed list

    def select_users(self, users: Integers) -> Labels:
        return replace(self, labels=self.labels[users])

    def mask_labels(self, is_masked: Flags) -> Labels:
        return replace(self, labels=np.where(is_masked, -1, self.labels))

    @property
    def is_labelled(self) -> Flags:
        return self.labels >= 0

    @property
    def class_sizes(self) -> Integers:
        return np.bincount(self.labels[self.is_labelled], minlength=self.class_count)

    @property
    def is_seen_class(self) -> Flags:
        """False for a custom class that none of these labels has, as in the macro `is_seen_class`."""
        return (self.class_sizes > 0) | (not self.is_custom or not self.is_labelled.any())

    @property
    def prior(self) -> Floats:
        """Class shares, with half a label added to each class."""
        counts = self.class_sizes + 0.5
        return counts / counts.sum()

    @property
    def one_hot(self) -> Floats:
        """Classes x users, all zero for a user without a label."""
        return (np.arange(self.class_count)[:, None] == self.labels).astype(np.float32)
