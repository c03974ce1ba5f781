"""The built tables against a dense version of the paper's equations, and the metrics against scikit-learn."""

import json
import re
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn import metrics
from sklearn.feature_extraction.text import TfidfVectorizer

import dense_paper as dense
from demo_site import demo_frames, split_of

SMALL = {"min_pages": 4, "k": 20, "category_min_examples": 20}
SMOOTHED = "method = 'paper_page_smoothed'"
PARAMETERS = {"gender": (0.55, 0.9, 11, 0.6, 10), "age_group": (0.6, 0.85, 13, 0.65, 11)}
CLASSES = {"gender": ["female", "male"], "age_group": ["0-17", "18-24", "25-34", "35-49", "50+"]}


@pytest.fixture(scope="module")
def project(build_once):
    frames = demo_frames()
    # A category that no page is filed under can be learnt from examples alone.
    pages = frames["pages"]
    is_golf = pages.category == "Sport/Golf"
    frames["category_examples"] = pages.loc[is_golf, ["category", "content"]]
    pages.loc[is_golf, "category"] = None
    experiments = ["baselines", "features", "search"]
    return build_once("paper", frames, method="paper", experiments=experiments, **SMALL)


@pytest.fixture(scope="module", params=list(CLASSES))
def site(request, project):
    """One attribute's inputs as arrays, in the order of the package's indexes."""
    frames, name = demo_frames(), request.param
    users = project.query("select user_id from demographics_corpus_users order by user_index").user_id
    page_ids = project.query("select page_id from demographics_corpus_pages order by page_index").page_id
    log = frames["page_views"]
    views = (
        log.groupby(["user_id", "page_id"]).size().unstack().reindex(index=users, columns=page_ids).fillna(0).to_numpy()
    )
    profiles = frames["profiles"].set_index("user_id").reindex(users)
    profiles["age_group"] = pd.cut(profiles.age, [0, 18, 25, 35, 50, 200], right=False, labels=CLASSES["age_group"])
    onehot = np.array([profiles[name] == value for value in CLASSES[name]], float).T
    split, kept = users.map(split_of).to_numpy(), (views > 0).sum(1) >= SMALL["min_pages"]
    counts = onehot[split == "training"].sum(0) + 0.5
    trains = onehot * (kept & (split == "training"))[:, None]
    labelled = (views > 0).T @ trains.sum(1) >= 10

    def wide(table, index, value, where="true"):
        rows = project.query(
            f"from {table} semi join (from demographics_classes where attribute = ?) using (class_index) where {where}",
            name,
        )
        return rows.pivot(index=index, columns="class_index", values=value)

    def near(kind):
        rows = project.query(
            "from demographics_paper_neighbours where kind = ? and attribute = ? order by row_index", kind, name
        )
        return {row.row_index: [int(other) for other in row.neighbours if other >= 0] for row in rows.itertuples()}

    pages = frames["pages"].set_index("page_id").loc[page_ids]
    return SimpleNamespace(
        name=name, users=users, views=views, onehot=onehot, split=split, kept=kept, prior=counts / counts.sum(),
        labelled=labelled, labels=dense.page_labels(views, trains, 10), text=pages.title + " " + pages.content,
        wide=wide, near=near,
    )  # fmt: skip


def overlap(found, expected):
    return np.mean([len(set(a) & set(b)) / len(b) for a, b in zip(found, expected, strict=True)])


def test_page_labels(site):
    found = site.wide("demographics_paper_page_labels", "page_index", "share")
    assert found.index.tolist() == np.flatnonzero(site.labelled).tolist()
    assert_allclose(found, site.labels[site.labelled], atol=1e-12)


def test_grades_and_information_gain(project, site):
    grades = dense.distribution_grade(site.labels[site.labelled], site.prior)
    found = project.query("from demographics_paper_page_grades where attribute = ? order by page_index", site.name)
    assert_allclose(found.grade, grades, atol=1e-8)

    graded = np.flatnonzero(site.labelled)[grades >= 0.13]
    classes, words = (
        (site.labels / site.prior).argmax(1)[graded],
        [set(re.findall(r"\w+", text.lower())) for text in site.text.iloc[graded]],
    )
    gains = project.query(
        "from demographics_paper_term_gains join demographics_terms using (term_index) where attribute = ?",
        site.name,
    )
    assert len(gains) > 100 and "the" not in set(gains.term)
    expected = [dense.information_gain(np.array([term in page for page in words]), classes) for term in gains.term]
    assert_allclose(gains.gain, expected, atol=1e-8)


def test_classifier_finds_the_sections_of_unfiled_pages(project):
    topics = project.query(
        "from demographics_paper_page_topics join demographics_corpus_pages using (page_index) where place = 1"
    ).set_index("page_id")
    truth = demo_frames()["pages"].set_index("page_id").category.reindex(topics.index)
    assert (topics.category == truth)[topics.is_filed].all()
    assert (topics.category[truth == "Sport/Golf"] == "Sport/Golf").mean() > 0.9
    assert project.query("select max(place) as n from demographics_paper_page_topics").n[0] == 3


def test_category_shares_fall_back_to_the_parent(project, site):
    topic = project.query(
        "select category from demographics_paper_page_topics where place = 1 order by page_index"
    ).category
    found = site.wide(
        "(select distinct category, class_index, share from demographics_paper_category_features)", "category", "share"
    )
    assert len(found) >= 14
    for category, shares in found.iterrows():
        members = site.labelled & (topic == category)
        if members.sum() < 10:
            members = site.labelled & topic.str.startswith(category.split("/")[0] + "/")
        assert_allclose(shares, site.labels[members].mean(0), atol=1e-9)


def test_svr_fits_the_labels_and_is_normalised(site):
    own = "method = 'paper_unsmoothed'"
    predictions = site.wide("demographics_paper_svr", "page_index", "prediction", own).to_numpy(float)
    labels = site.labels[site.labelled]
    assert np.abs(predictions[site.labelled] - labels).mean() < 0.85 * np.abs(labels - labels.mean(0)).mean()
    assert_allclose(
        site.wide("demographics_paper_tendencies", "page_index", "tendency", own),
        dense.max_min(predictions, 0.01),
        atol=1e-5,
    )


def test_neighbours_are_those_of_the_dense_svd(project, site):
    read, rows = np.flatnonzero(site.views[site.kept].any(0)), np.flatnonzero(site.kept)
    users, pages = dense.reduced_spaces(site.views[np.ix_(rows, read)], 0.05, SMALL["k"])
    by_readers = site.near("reader")
    assert overlap(site.near("user").values(), rows[dense.neighbours(users, 10)]) > 0.98
    assert overlap([by_readers[page] for page in read], read[dense.neighbours(pages, 10)]) > 0.98
    assert not any(near for page, near in by_readers.items() if page not in read)


def test_content_neighbours_are_close_in_tfidf(project, site):
    vocabulary = project.query("select term from demographics_terms").term
    tfidf = (
        TfidfVectorizer(vocabulary=vocabulary, sublinear_tf=True, smooth_idf=False).fit_transform(site.text).toarray()
    )
    assert overlap(site.near("content").values(), dense.neighbours(tfidf, 10)) > 0.9


def test_smoothing_and_the_bayesian_product(site):
    alpha0, alpha1, page_iterations, beta, user_iterations = PARAMETERS[site.name]
    original = site.wide(
        "demographics_paper_tendencies", "page_index", "tendency", "method = 'paper_unsmoothed'"
    ).to_numpy(float)
    graphs = site.near("reader"), site.near("content")
    pages = dense.smooth_pages(original, *graphs, alpha0, alpha1, page_iterations)
    assert_allclose(
        site.wide("demographics_paper_smoothed_tendencies", "page_index", "tendency", SMOOTHED), pages, atol=1e-5
    )

    seen = site.views > 0
    users = dense.posteriors(seen[site.kept], pages, pages[np.nonzero(seen)[1]].mean(0), site.prior)
    assert_allclose(site.wide("demographics_paper_posteriors", "user_index", "probability"), users, atol=1e-4)

    near = np.searchsorted(np.flatnonzero(site.kept), list(site.near("user").values()))
    smoothed = dense.smooth_users(users, near, beta, user_iterations)
    assert_allclose(site.wide("demographics_paper_smoothed_users", "user_index", "probability"), smoothed, atol=1e-4)


def heldout(project, site, method):
    scores = project.query("from demographics_history_scores where history = 'whole' and method = ?", method).set_index(
        "user_index"
    )
    indexes = project.query("select class_index from demographics_classes where attribute = ? order by 1", site.name)
    return scores[[f"p_{index}" for index in indexes.class_index]]


@pytest.mark.parametrize(("length", "low", "high"), [("all", 1, 999), ("5-9", 5, 9)])
def test_metrics_match_scikit_learn(project, site, length, low, high):
    lengths = (site.views > 0).sum(1)
    rows = np.flatnonzero((site.split == "test") & site.onehot.any(1) & (lengths >= low) & (lengths <= high))
    p, y = heldout(project, site, "paper").loc[rows].to_numpy(float), site.onehot[rows].argmax(1)
    found = project.query(
        "from demographics__metrics where method = 'paper' and attribute = ? and slice = ?", site.name, length
    )
    assert found.users.eq(len(rows)).all() and found.value.between(found.value_lower, found.value_upper).all()

    loss, bins = -np.log(p[np.arange(len(y)), y]).mean(), (p.max(1) * 10).astype(int)
    prior = site.onehot[site.split != "test"].sum(0) + 0.5
    expected = {
        "log_loss": loss,
        "skill": 1 - loss / -np.log(prior[y] / prior.sum()).mean(),
        "micro_f1": metrics.f1_score(y, p.argmax(1), average="micro"),
        "macro_f1": metrics.f1_score(y, p.argmax(1), average="macro"),
        "auc": np.mean([metrics.roc_auc_score(y == k, p[:, k]) for k in set(y)]),
        "calibration_error": sum(abs(((p.argmax(1) == y) - p.max(1))[bins == b].sum()) for b in range(10)) / len(y),
    }
    overall = found[found["class"].isna()].set_index("metric").value
    assert overall[list(expected)].to_dict() == pytest.approx(expected, abs=5e-4)
    per_class = found.dropna(subset="class").pivot(index="class", columns="metric", values="value")
    *rates, _ = metrics.precision_recall_fscore_support(
        y, p.argmax(1), labels=sorted(set(y)), average=None, zero_division=0
    )
    assert_allclose(
        per_class.loc[[CLASSES[site.name][k] for k in sorted(set(y))], ["precision", "recall", "f1"]].T,
        rates,
        atol=1e-6,
    )

    if length == "all":
        confusion = project.query("from demographics__confusion where method = 'paper' and attribute = ?", site.name)
        assert_allclose(
            confusion.pivot(index="true_class", columns="predicted_class", values="users"),
            metrics.confusion_matrix(y, p.argmax(1)),
        )


def test_page_accuracy(project, site):
    tests = site.onehot * (site.kept & (site.split == "test"))[:, None]
    enough = (site.views > 0).T @ tests.sum(1) >= 10
    truth = dense.page_labels(site.views, tests, 10)[enough]
    guess = site.wide("demographics_paper_smoothed_tendencies", "page_index", "tendency", SMOOTHED).to_numpy()[enough]
    fifths = [np.minimum(shares.max(1) * 5, 4).astype(int) for shares in (truth, guess)]
    found = project.query(
        "from demographics__metrics where metric = 'page_accuracy' and method like '%page%' and attribute = ?",
        site.name,
    )
    assert found.value[0] == pytest.approx(
        ((truth.argmax(1) == guess.argmax(1)) & (fifths[0] == fifths[1])).mean(), abs=1e-6
    )


def test_the_method_paper_publishes_the_smoothed_scores(project, site):
    indexes = heldout(project, site, "paper").columns
    published = project.query("from demographics_user_scores join demographics_visitors using (user_key)").set_index(
        "user_id"
    )[indexes]
    smoothed, unsmoothed = (heldout(project, site, method) for method in ("paper", "paper_page_smoothed"))
    assert_allclose(published.loc[site.users[smoothed.index]], smoothed, atol=1e-6)
    assert (smoothed - unsmoothed).abs().to_numpy().max() > 0.05


def test_every_experiment_is_measured(project):
    auc = project.query(
        "from demographics__metrics where metric = 'auc' and slice = 'all' and class is null and method != 'prior'"
    )
    assert set(auc.method) == {
        "paper", "paper_page_smoothed", "paper_unsmoothed", "paper_content_only", "paper_category_only",
        "baseline_cf", "baseline_lsi", "baseline_user_svm", "baseline_logistic",
    }  # fmt: skip
    assert auc.value.min() > 0.6 and not auc.duplicated(["attribute", "value"]).any()


def test_the_search_ends_in_vars_that_the_package_accepts(project, tmp_path):
    search = project.query("from demographics__search")
    best = json.loads(search["vars"][0])
    assert len(best) == search.parameter.nunique() == 10
    own = search[search.parameter != "normalise"].groupby(["attribute", "parameter"])
    assert all(rows.macro_f1[rows.is_best].item() == rows.macro_f1.max() for _, rows in own)
    project.copy_to(tmp_path).dbt(
        "run",
        "-s",
        "demographics_settings",
        **{name.removeprefix("demographics_"): value for name, value in best.items()},
    )


def test_a_daily_run_is_refused(project, tmp_path):
    assert "smooths users" in project.copy_to(tmp_path).dbt("build", "--selector", "daily", succeeds=False)
