"""The joint method inside a build: what SQL makes of the stored model is what the library means by it."""

import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp

from dbt_demographics.joint.model import Model
from dbt_demographics.joint.pooling import POOLINGS
from demo_site import built, demo_frames
from staging import READABLE


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """The demo with heavy repeat viewers. It has unread twins of some pages, of which only half fit in the corpus."""
    frames = demo_frames()
    log = frames["page_views"]
    log["views"] = np.where(log.index % 40 == 0, 100_000, 1)
    pages = frames["pages"]
    twins = [pages[:40].assign(page_id=pages.page_id[:40] + f"/twin{copy}") for copy in range(4)]
    frames["pages"] = pd.concat([pages, *twins])
    return built(tmp_path_factory.mktemp("joint"), frames, method="joint", corpus_pages=len(pages) + 80)


def cube(frame, index, names):
    """Names x index x classes."""
    return np.array([frame.pivot(index=index, columns="class_index", values=name) for name in names], float)


def test_sql_scores_equal_numpy_scores(project):
    weights = project.query("from demographics_model_weights where kind = 'page'")
    head = project.query("from demographics_model_head")
    idf = weights.groupby("feature").idf.max()
    scores = project.query("from demographics_user_scores join demographics_visitors using (user_key)").set_index(
        "user_id"
    )
    clicks = project.query(READABLE["clicks"])
    cells = scores.index.get_indexer(clicks.user_id), idf.index.get_indexer(clicks.page_id)
    views = sp.csr_array((clicks.views.to_numpy(np.float32), cells), shape=(len(scores), len(idf)))
    assert views.max() >= 100_000

    for _, classes in project.query("from demographics_classes order by class_index").groupby("attribute").class_index:
        own_weights, own_head = (frame[frame.class_index.isin(classes)] for frame in (weights, head))
        intercepts, *gains = cube(own_head, "pages_viewed", ["intercept", *(f"{name}_gain" for name in POOLINGS)])
        floor = own_head.groupby("class_index").least_probability.max().to_numpy()
        model = Model(cube(own_weights, "feature", POOLINGS), intercepts.T, np.array(gains)[:, :, 0], None, floor)
        assert model.page_weights.any(axis=(1, 2)).all()
        expected = model.predict_proba(views, idf.to_numpy(np.float32))
        assert np.allclose(scores[[f"p_{index}" for index in classes]], expected, atol=1e-4)


def test_a_new_page_is_weighed_like_its_unread_twin_in_the_corpus(project):
    new = project.query(
        "select page_id, weights.* from demographics_page_weights as weights "
        "join demographics_catalog using (page_key) "
        "where is_new and page_id like '%/twin_'"
    )
    old = project.query("from demographics_model_weights where kind = 'page' and feature like '%/twin_'")
    pairs = new.assign(original=new.page_id.str[:-1]).merge(
        old.assign(original=old.feature.str[:-1]), on=["original", "class_index"]
    )
    assert len(pairs) > 100 and pairs.unit_x.std() > 0.01
    for name in [*POOLINGS, "content", "idf"]:
        assert np.allclose(pairs[f"{name}_x"], pairs[f"{name}_y"], atol=1e-4)


def test_the_rate_of_false_labels_is_published_per_attribute(project):
    rates = project.query("from demographics__metrics where metric = 'false_label_rate'")
    assert sorted(rates.attribute) == ["age_group", "gender"] and rates.value.between(0, 0.15).all()
