"""Synthetic datasets with a known Bayes-optimal classifier, for the joint method's library."""

import numpy as np
import scipy.sparse as sp
from scipy.special import softmax

from dbt_demographics.joint.corpus import FOLD_COUNT, Corpus, Labels
from dbt_demographics.joint.features import build_page_features
from dbt_demographics.joint.fit import JointFit
from dbt_demographics.tables import unit_rows

TOPIC_COUNT = 20


class SyntheticDataset:
    """Each class draws its pages independently from its own row of `page_distributions`."""

    def __init__(self, class_shares=(0.4, 0.6), page_count=400, effect_size=0.4, categorized_share=1.0, seed=0):
        self.rng = rng = np.random.default_rng(seed)
        self.class_shares, self.topics = np.array(class_shares), np.arange(page_count) % TOPIC_COUNT
        topic_effects = rng.normal(0, 1, (len(class_shares), TOPIC_COUNT))[:, self.topics]
        effects = topic_effects + rng.normal(0, 0.4, (len(class_shares), page_count))
        self.page_distributions = softmax(effect_size * effects + rng.normal(0, 0.7, page_count), axis=1)
        topic_terms = self.topics[:, None] * 5 + rng.integers(0, 5, (page_count, 3))
        terms = np.hstack([topic_terms, rng.integers(0, 300, (page_count, 6))])
        self.terms = unit_rows(count_pairs(np.arange(page_count).repeat(9), terms.ravel(), (page_count, 300)))
        categorized = np.flatnonzero(rng.random(page_count) < categorized_share)
        self.categories = count_pairs(categorized, self.topics[categorized], (page_count, TOPIC_COUNT))

    def sample_users(self, user_count, min_views, max_views):
        """Their views (users x pages) and their labels."""
        labels = self.rng.choice(len(self.class_shares), user_count, p=self.class_shares)
        users = np.arange(user_count).repeat(self.rng.integers(min_views, max_views + 1, user_count))
        pages = np.empty_like(users)
        for label, distribution in enumerate(self.page_distributions):
            is_in_class = labels[users] == label
            pages[is_in_class] = self.rng.choice(len(distribution), is_in_class.sum(), p=distribution)
        return count_pairs(users, pages, (user_count, len(self.topics))), labels

    def build_features(self, views, has_terms=True, has_categories=True, signals=None):
        categories = self.categories[:, : TOPIC_COUNT * has_categories]
        paths = [f"topic {number}" for number in range(categories.shape[1])]
        folds, is_registered = np.arange(views.shape[0]) % FOLD_COUNT, np.ones(views.shape[0], bool)
        terms = self.terms[:, : 300 * has_terms]
        return build_page_features(Corpus(views, terms, categories, paths, folds, is_registered, signals))

    def compute_posterior(self, views):
        return softmax(np.log(self.class_shares) + views @ np.log(self.page_distributions).T, axis=1)

    def compute_skill(self, probabilities, labels):
        log_likelihood = np.log(probabilities[np.arange(len(labels)), labels]).mean()
        return 1 - log_likelihood / np.log(self.class_shares[labels]).mean()

    def compute_relative_skill(self, model, features, min_views=5, max_views=30):
        """The skill of `model` on new users, as a share of the Bayes-optimal skill."""
        views, labels = self.sample_users(4000, min_views, max_views)
        optimal_skill = self.compute_skill(self.compute_posterior(views), labels)
        return self.compute_skill(model.predict_proba(views, features.idf), labels) / optimal_skill


def count_pairs(rows, columns, shape):
    return sp.csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=shape)


def fit_attribute(features, labels, class_count=2, is_ordered=False, **options):
    return JointFit(features, [Labels(labels, class_count, is_ordered)], **options)


def fit_model(features, labels, class_count=2, is_ordered=False):
    return fit_attribute(features, labels, class_count, is_ordered).build_models()[0]
