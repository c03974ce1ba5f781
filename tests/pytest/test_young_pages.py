"""The learning of pages that are new since training, on synthetic sites whose truth is known."""

from dataclasses import replace

import numpy as np
import pytest
import scipy.sparse as sp

from dbt_demographics.daily.young import FOLDS, Learner, Readership
from dbt_demographics.joint.corpus import Labels
from dbt_demographics.joint.pooling import SIGNAL
from dbt_demographics.parallel import single_threaded_blas
from synthetic_dataset import SyntheticDataset, fit_model

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def only(views, pages):
    kept = sp.csr_array(views @ sp.diags_array(pages.astype(np.float32)))
    kept.eliminate_zeros()
    return kept


class Turnover:
    """Two fifths of the pages are young, and some of those are still unread. Words and categories say nothing."""

    def __init__(self, seed, shares=(0.4, 0.6)):
        self.dataset = dataset = SyntheticDataset(shares, seed=seed)
        self.views, self.labels = dataset.sample_users(3000, 5, 25)
        self.labels[1500:] = -1
        lot = dataset.rng.random(400)
        self.is_young, self.is_unread = lot < 0.4, lot < 0.05
        self.views = only(self.views, ~self.is_unread)
        with single_threaded_blas():
            features = dataset.build_features(only(self.views, ~self.is_young), has_terms=False, has_categories=False)
            model = fit_model(
                features, np.where(np.diff(features.corpus.views.indptr) > 0, self.labels, -1), len(shares)
            )
        weights = model.page_weights * ~self.is_young[:, None]
        self.model, self.idf = replace(model, page_weights=weights, gains=model.gains[:SIGNAL]), features.idf

    def learner(self, views):
        readership = Readership(views, self.is_young, self.labels >= 0, np.arange(3000) % FOLDS, self.idf)
        return Learner(
            readership, self.model, Labels(self.labels, len(self.dataset.class_shares)), self.dataset.class_shares
        )

    def measure(self, model, pages):
        """Skill, the best possible skill, and overconfidence, for new visitors who read these pages."""
        views, labels = self.dataset.sample_users(20_000, 2, 25)
        views = only(views, pages)
        views, labels = views[np.diff(views.indptr) > 0], labels[np.diff(views.indptr) > 0]
        found = model.predict_proba(views, self.idf)
        overconfidence = found.max(axis=1).mean() - (found.argmax(axis=1) == labels).mean()
        return self.dataset.compute_skill(found, labels), overconfidence


@pytest.mark.parametrize(("seed", "shares"), [(0, (0.4, 0.6)), (1, (0.2, 0.3, 0.5))])
def test_young_pages_gain_skill_and_stay_calibrated_in_any_mix(seed, shares):
    site = Turnover(seed, shares)
    learnt = site.learner(site.views).learnt()
    held = ~site.is_young | site.is_unread
    assert np.array_equal(learnt.page_weights[:, held], site.model.page_weights[:, held])
    for pages in (site.is_young, np.ones(400, bool)):
        (before, _), (after, overconfidence) = (site.measure(model, pages) for model in (site.model, learnt))
        assert after > before + 0.05 and abs(overconfidence) < 0.03


def test_pages_that_say_nothing_do_no_harm_and_their_fit_to_their_own_labels_is_known():
    site = Turnover(2)
    strangers = only(site.views, site.is_young)[site.dataset.rng.permutation(3000)]
    views = sp.csr_array(only(site.views, ~site.is_young) + strangers)
    learner = site.learner(views)
    (before, _), (after, _) = (site.measure(model, np.ones(400, bool)) for model in (site.model, learner.learnt()))
    assert after > before - 0.02

    def fit(model):
        return np.log(model.predict_proba(views[:1500], site.idf)[np.arange(1500), site.labels[:1500]]).sum()

    assert abs(fit(learner.learnt()) - learner.optimism(site.labels >= 0) - fit(site.model)) < 8
