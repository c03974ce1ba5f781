"""In a build, held-out users' labels and the order of input rows do not affect what they must not.

test_joint_leakage.py has the exact tests for the joint method, whose hyperparameters depend on every label.
"""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal

from demo_site import built, demo_frames, fold_of, table, write_inputs
from harness import Project

SETTINGS = {"attributes": ["gender", "age_group", "plan"], "experiments": ["baselines"]}
GENDER_OUTCOMES = """
    select user_id, method, fold, class_index, if(class_index = 1, p_1, p_2) as probability
    from demographics_history_scores
    inner join demographics_corpus_labels using (user_index)
    inner join demographics_corpus_users using (user_index)
    where attribute = 'gender' and history = 'whole'
"""


def build_frames_with_custom_attribute():
    frames = demo_frames()
    plans = pd.cut(frames["profiles"].age, [0, 24, 44, 200], labels=["student", "digital", "print"])
    frames["profiles"]["plan"] = plans.astype(object)
    return frames


def read_test_user_scores(project):
    """Fold 0 of `demographics_history_scores`, with a column per class name."""
    scores = table(project, "(select * from demographics_history_scores where fold = 0)")
    class_names = project.query("select 'p_' || class_index as name, class from demographics_classes")
    return scores.rename(columns=class_names.set_index("name")["class"])


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return built(tmp_path_factory.mktemp("original"), build_frames_with_custom_attribute(), **SETTINGS)


def test_shuffled_labels_give_chance_and_the_prior(tmp_path):
    frames = demo_frames()
    frames["profiles"]["user_id"] = np.random.default_rng(0).permutation(frames["profiles"].user_id)
    project = built(tmp_path, frames)
    auc = project.query("from demographics__metrics where metric = 'auc' and slice = 'all' and class is null")
    assert len(auc) == 10 and auc.value.between(0.41, 0.59).all()
    assert project.output.count("so the prior is published") == 2

    inferred = project.query("from demographics__user_probabilities where source = 'inferred' and class = 'male'")
    genders = frames["profiles"].gender.value_counts()
    assert inferred.probability.nunique() == 1
    assert inferred.probability[0] == pytest.approx(genders.male / (genders.male + genders.female), abs=1e-3)

    # A daily run updates no page weight for an attribute that publishes the prior.
    new = frames["profiles"].query("gender == 'male'")[["user_id"]].assign(page_id="/new", viewed_at="2026-06-05")
    project.dbt("run", "--selector", "daily", **write_inputs(tmp_path / "day", {"page_views": new}))
    assert project.query("from demographics_learnt_weights").empty


def test_changing_the_test_users_labels_does_not_move_their_scores_towards_them(original, tmp_path):
    """Every label of fold 0 is changed, and the custom attribute gets a class that no other fold has."""
    frames = build_frames_with_custom_attribute()
    profiles = frames["profiles"]
    is_test_user = profiles.user_id.map(fold_of) == 0
    profiles.loc[is_test_user, "gender"] = profiles.gender.replace({"male": "female", "female": "male"})
    profiles.loc[is_test_user, "age"] = 101 - profiles.age
    profiles.loc[is_test_user, "plan"] = profiles.plan.map(
        {"digital": "family", "print": "digital", "student": "print"}
    )
    changed = Project(tmp_path, **write_inputs(tmp_path, frames), **SETTINGS)
    changed.dbt("run", "--select", "+demographics__metrics")

    before, after = read_test_user_scores(original), read_test_user_scores(changed)
    assert before.method.nunique() == 9 and after.pop("family").max() < 1e-6
    is_joint = before.method == "joint"
    assert_frame_equal(after[~is_joint], before[~is_joint], rtol=0, atol=2e-5)
    assert after.male[is_joint].corr(before.male[is_joint]) > 0.95
    auc = "from demographics__metrics where metric = 'auc' and slice = 'all' and class = 'male' and method = 'paper'"
    assert changed.query(auc).value[0] == pytest.approx(1 - original.query(auc).value[0], abs=1e-4)


def test_each_folds_prior_comes_from_the_other_folds(original):
    outcomes = original.query(GENDER_OUTCOMES).query("method == 'prior'")
    assert outcomes.fold.equals(outcomes.user_id.map(fold_of).astype("int32"))
    for fold, rows in outcomes.groupby("fold"):
        counts = outcomes.class_index[outcomes.fold != fold].value_counts() + 0.5
        assert_allclose(rows.probability, rows.class_index.map(counts / counts.sum()), atol=1e-6)


def test_sql_scores_each_user_with_the_joint_model_of_their_own_fold(original):
    """The library's held-out gain comes from those models. Any other model gives a different sum."""
    log_likelihood = np.log(original.query(GENDER_OUTCOMES).set_index("method").probability.astype(float))
    expected = original.query("select max(heldout_gain) as gain from demographics_joint_fits where class_index = 1")
    assert log_likelihood["joint"].sum() - log_likelihood["prior"].sum() == pytest.approx(expected.gain[0], abs=0.01)


def test_the_joint_method_is_measured_on_every_label_and_the_papers_on_test_users(original):
    profiles = demo_frames()["profiles"].query("gender in ('female', 'male')")
    metrics = original.query("from demographics__metrics where attribute = 'gender' and slice = 'all'")
    user_counts = metrics.groupby("method").users.max()
    assert user_counts["joint"] == user_counts["prior"] == len(profiles)
    assert user_counts["paper"] == user_counts["baseline_cf"] == (profiles.user_id.map(fold_of) == 0).sum()


def test_the_methods_are_compared_on_test_users(original):
    """Validation users would favour the paper's method, whose calibration is fitted on them."""
    outcomes = original.query(GENDER_OUTCOMES)
    outcomes = outcomes[outcomes.user_id.map(fold_of) == 0]
    log_likelihood = np.log(outcomes.set_index("method").probability).groupby("method").mean()
    lead = original.query("from demographics_method_choice where attribute = 'gender'").paper_lead.item()
    assert lead == pytest.approx(log_likelihood["paper_page_smoothed"] - log_likelihood["joint"], abs=1e-5)


def test_row_order_changes_nothing(original, tmp_path):
    frames = {
        name: frame.sample(frac=1, random_state=1) for name, frame in build_frames_with_custom_attribute().items()
    }
    shuffled = Project(tmp_path, **write_inputs(tmp_path, frames), **SETTINGS)
    shuffled.dbt("run")
    names = "users user_probabilities pages categories metrics registration segment_members top_terms"
    for name in names.split():
        actual, expected = (table(project, f"demographics__{name}") for project in (shuffled, original))
        assert_frame_equal(actual, expected, check_exact=True)
