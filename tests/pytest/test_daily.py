"""Daily runs against one scoring of the whole log with the same stored model."""

import re
import shutil

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from demo_site import assert_evidence_adds_up, built, demo_frames, table, tables_holding, write_inputs
from harness import Project

PUBLIC = (
    "users",
    "user_probabilities",
    "pages",
    "categories",
    "audience",
    "reach",
    "segments",
    "segment_members",
    "drift",
)
DAILY = ("build", "--selector", "daily")


def views(*rows):
    frame = pd.DataFrame(rows, columns=["user_id", "anonymous_id", "page_id", "viewed_at"])
    return frame.assign(viewed_at=pd.to_datetime(frame.viewed_at))


def learnt_pages(project):
    return set(project.query("from demographics_learnt_weights join demographics_catalog using (page_key)").page_id)


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    folder, frames = tmp_path_factory.mktemp("daily"), demo_frames()
    log = frames["page_views"]
    log.loc[log.user_id == frames["profiles"].user_id[0], "user_id"] = "leaver"
    frames["profiles"].loc[0, "user_id"] = "leaver"
    log = pd.concat(
        [log, views((None, "old-cookie", "/p/1", "2026-05-05"), (None, "old-cookie", "/p/2", "2026-05-06"))],
        ignore_index=True,
    )
    log["view_id"] = log.index.astype(str)
    is_late = (log.viewed_at.dt.day == 27) & (log.index % 3 == 0)
    is_old = (log.viewed_at < "2026-05-29") & ~is_late
    daily = built(folder / "daily", frames | {"page_views": log[is_old]})
    daily.before = daily.query("from demographics__users").set_index("user_id")
    shutil.copytree(folder / "daily", folder / "whole")

    # The first delivery has only new and late events, some twice. The second is the whole log.
    women = frames["profiles"].query("gender == 'female'").user_id
    fresh = views(
        ("joiner", "old-cookie", "/p/3", "2026-05-31"),
        ("golfer", None, "/golf", "2026-05-31"),
        ("stylist", None, "/style", "2026-05-31"),
        # Two pages without a word to go by. Women read one, and the other's only labelled reader is about to opt out.
        *((user, None, "/x1", "2026-05-31") for user in ["follower", *women[-40:]]),
        ("bystander", None, "/x2", "2026-05-30"),
    )
    fresh["view_id"] = "new" + fresh.index.astype(str)
    delivery = log[~is_old & (log.viewed_at < "2026-05-31")]
    early = pd.concat([fresh[4:], views(("leaver", None, "/x2", "2026-05-30"))])
    first = pd.concat([delivery, delivery[:50], log[is_old][-50:], early])
    daily.dbt(*DAILY, **write_inputs(folder / "first", {"page_views": first}))
    daily.between = daily.query("from demographics__users").set_index("user_id")
    daily.learnt_between = learnt_pages(daily)

    new_pages = [
        ("/golf", "Caddie joins the links course", "Sport/Golf"),
        ("/style", "Skincare and winter coats", None),
    ]
    frames["pages"] = pd.concat([frames["pages"], pd.DataFrame(new_pages, columns=["page_id", "title", "category"])])
    frames["profiles"].loc[1, "gender"] = "non-binary"
    frames |= {"page_views": pd.concat([log, fresh]), "opt_outs": pd.DataFrame({"user_id": ["leaver"]})}
    daily.settings |= write_inputs(folder / "second", frames)
    daily.dbt(*DAILY)

    whole = Project(folder / "whole", **daily.settings)
    whole.dbt(*DAILY, "--full-refresh")
    daily.is_read_only = whole.is_read_only = True
    return daily, whole, frames


def test_daily_runs_equal_scoring_the_whole_log(runs):
    daily, whole, frames = runs
    for name in PUBLIC:
        assert_frame_equal(
            table(daily, f"demographics__{name}"), table(whole, f"demographics__{name}"), rtol=0, atol=2e-6
        )
    expected = frames["page_views"].fillna({"user_id": "joiner"}).groupby("user_id").size().drop("leaver")
    assert daily.query("from demographics__users").set_index("user_id").views.to_dict() == expected.to_dict()


def test_logins_profiles_and_new_pages_take_effect(runs):
    daily, _, frames = runs
    users = daily.query("from demographics__users").set_index("user_id")
    assert "old-cookie" in daily.before.index and "old-cookie" not in users.index and users.pages_viewed["joiner"] == 3
    assert users.loc[frames["profiles"].user_id[1], ["gender", "gender_source"]].tolist() == ["other", "declared"]
    assert users.gender[["golfer", "stylist"]].tolist() == ["male", "female"]
    assert users.gender_probability[["golfer", "stylist"]].min() > 0.56
    assert set(users.model_id) == set(daily.before.model_id) == set(daily.query("from demographics__models").model_id)
    assert set(users.build_id).isdisjoint(daily.before.build_id)


def test_a_young_page_is_learnt_from_its_labelled_readers_until_they_opt_out(runs):
    daily = runs[0]
    users = daily.query("from demographics__users").set_index("user_id")
    assert users.gender["follower"] == "female" and users.gender_probability["follower"] > 0.7
    assert daily.learnt_between - learnt_pages(daily) == {"/x2"} and users.gender_probability["bystander"] < 0.56
    assert daily.between.gender_probability["bystander"] != users.gender_probability["bystander"]
    versions = daily.query("select distinct model_id, build_id from demographics_learnt_weights")
    assert versions.to_numpy().tolist() == [[users.model_id.iloc[0], users.build_id.iloc[0]]]
    assert_evidence_adds_up(daily)


def test_those_who_read_no_young_page_keep_their_scores(runs):
    daily, _, frames = runs
    log = frames["page_views"]
    idle = daily.before.index.difference(log.user_id[log.viewed_at >= "2026-05-27"]).difference(
        ["old-cookie", "leaver"]
    )
    readers = daily.query(
        """select user_id from demographics_learnt_weights
        join demographics_clicks using (page_key) join demographics_visitors using (user_key)"""
    )
    idle = idle.difference(readers.user_id)
    assert len(idle) > 1000 and daily.between.gender_probability[idle].equals(daily.before.gender_probability[idle])


def test_an_opt_out_leaves_every_public_table_and_export_at_once(runs):
    daily = runs[0]
    assert "leaver" in daily.before.index
    assert tables_holding(daily, "leaver") == ["main_demographics.demographics_corpus_users"]


def test_a_second_run_changes_nothing(runs, tmp_path):
    daily = runs[0].copy_to(tmp_path)
    before = {name: table(daily, f"demographics__{name}") for name in PUBLIC}
    output = daily.dbt(*DAILY)
    assert "WARN=0" in output
    assert not re.search(r"demographics_(paper_|joint_|corpus_|terms|histories)", output)
    for name, frame in before.items():
        assert_frame_equal(table(daily, f"demographics__{name}"), frame, check_exact=True)


def test_other_settings_are_refused(runs, tmp_path):
    daily = runs[0].copy_to(tmp_path)
    assert "demographics_age_bands was [18, 25, 35, 50] and is now [18, 30]" in daily.dbt(
        *DAILY, age_bands=[18, 30], succeeds=False
    )


def test_no_stored_model_is_refused(tmp_path):
    output = Project(tmp_path, **write_inputs(tmp_path, demo_frames())).dbt(*DAILY, succeeds=False)
    assert "There is no stored model" in output and "Completed with 1 error," in output


def test_drift_warns_only_when_a_retrain_would_help(runs, tmp_path):
    whole, frames = runs[1].copy_to(tmp_path), runs[2]

    def run(rows, gender):
        profiles = pd.DataFrame({"user_id": [f"new{n}" for n in range(300)], "gender": gender})
        inputs = {"page_views": views(*rows), "profiles": pd.concat([frames["profiles"], profiles])}
        output = whole.dbt(*DAILY, **write_inputs(tmp_path, inputs), max_share_shift=0.1, max_unseen_share=0.3)
        return output, whole.query("from demographics__drift").set_index("measure")

    # Newcomers read nothing but unseen pages, which say nothing about them. Three labelled people read each.
    rows = [(f"new{n}", None, f"/unseen/{n % 100}", "2026-06-01") for n in range(6000)]
    output, drift = run(rows, ["male", "female", "female", "male", "female", "male", "male"] * 42 + ["female"] * 6)
    assert "WARN=0" in output and drift.value["unseen_page_share"] > 0.5
    assert abs(drift.query("attribute == 'gender'").value["new_label_skill"]) < 0.05

    # They go on to read fashion, and all say that they are men.
    fashion = frames["pages"].query("category == 'Life/Fashion'").page_id[:25]
    output, drift = run([(f"new{n}", None, page, "2026-06-02") for n in range(2500) for page in fashion], "male")
    assert "WARN=1" in output
    assert set(drift.index[drift.needs_retraining]) == {"unseen_labelled_share", "predicted_share", "new_label_skill"}
    skill = drift.query("attribute == 'gender'").value["new_label_skill"]
    assert re.search(rf"new_label_skill of gender is {round(skill, 3)}, .* Run a plain `dbt build`", output)
