"""A warehouse of each earlier format, built by the commit that released it, opens whole."""

import subprocess

import duckdb
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from demo_site import small_frames, table, tables_holding, write_inputs
from harness import ROOT, Project

FORMATS = {1: "9016bdb", 2: "d12f4d0"}
KEPT_ASIDE = {"demographics_provenance"}
DAILY = ("build", "--selector", "daily")


@pytest.fixture(scope="module", params=FORMATS)
def release(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    files = subprocess.run(["git", "archive", FORMATS[request.param]], cwd=ROOT, check=True, capture_output=True).stdout
    subprocess.run(["tar", "x"], cwd=folder, input=files, check=True)
    return folder


def run_release(release, project, *arguments):
    """Run the dbt package and library in the directory `release` on the warehouse of `project`, and assert success."""
    released = Project(project.folder, **project.settings)
    released.project_directory = release
    released.environment["DBT_TARGET_PATH"] = str(project.folder / "release_target")
    # A release may refuse a dbt that is newer than itself.
    released.dbt(*arguments, "--no-version-check")


def test_a_daily_run_keeps_the_history_the_model_and_the_opt_outs(release, tmp_path):
    frames = small_frames()
    log = frames["page_views"].assign(anonymous_id=None).reset_index(drop=True)
    log.loc[len(log)] = "leaver", "/p/1", log.viewed_at[0], "leavers-cookie"
    log.loc[len(log)] = None, "/p/2", log.viewed_at.max(), "leavers-cookie"
    log.loc[0, "page_id"] = "/kept/as/written/index.html"
    log["view_id"] = log.index.astype(str)
    is_new = log.viewed_at >= "2026-05-31"
    opt_outs = log.user_id[log.user_id == "leaver"].to_frame()
    project = Project(
        tmp_path,
        **write_inputs(
            tmp_path, frames | {"page_views": pd.concat([log[~is_new], log[~is_new][:5]]), "opt_outs": opt_outs}
        ),
    )
    run_release(release, project, "build")
    kept = {
        name: project.query(f"from demographics__{name} order by all")
        for name in ("models", "metrics", "confusion", "calibration", "top_terms")
    }
    before = table(project, "demographics__user_probabilities").drop(columns="class_order", errors="ignore")

    stored = project.query("select distinct page_id from demographics_history where page_id is not null order by all")
    write_inputs(tmp_path, {"page_views": log[is_new].rename(columns={"page_id": "url"}).assign(viewed_at="soon")})
    output = project.dbt(*DAILY, succeeds=False)
    assert "now of format" in output and "has no view to use" in output
    assert_frame_equal(project.query("select distinct page_id from demographics_history order by all"), stored)

    write_inputs(tmp_path, {"page_views": log[is_new]})
    project.dbt(*DAILY)
    assert project.query("select sum(views) as n from demographics__users").n[0] == len(log) - 2
    assert tables_holding(project, "leaver") == []
    models = {path.stem for path in ROOT.glob("*models/*/demographics_*")} | KEPT_ASIDE
    left = project.query("from information_schema.tables where table_name not like 'demographics_file_%'").table_name
    assert set(left) - models == set()
    for name, frame in kept.items():
        assert_frame_equal(project.query(f"from demographics__{name} order by all")[list(frame)], frame)
    after = table(project, "demographics__user_probabilities").drop(columns="class_order")
    unchanged = [own[~own.user_id.isin(log.user_id[is_new])].reset_index(drop=True) for own in (before, after)]
    assert_frame_equal(*unchanged, rtol=0, atol=1e-7)

    assert "`dbt build`" in project.dbt("build", "--select", "demographics_joint_fits+", succeeds=False)
    assert "now of format" not in project.dbt("build")
    assert project.query("select sum(views) as n from demographics__users").n[0] == len(log) - 2
    assert project.query("from demographics__models order by trained_at").format_version.tolist() == [
        *kept["models"].format_version,
        3,
    ]


@pytest.mark.parametrize("release", [1], indirect=True)
def test_stored_page_ids_and_their_weights_follow_the_rules_for_urls(release, tmp_path):
    frames = small_frames()
    log = frames["page_views"].rename(columns={"page_id": "url"})
    log["url"] = "https://m.example.com" + log.url + "/index.html"
    log.loc[log.index[0], "url"] += "?msclkid=1b4e28ba2fa141d2883f0016d3cca427"
    project = Project(
        tmp_path, method="joint", **write_inputs(tmp_path, {"page_views": log, "profiles": frames["profiles"]})
    )
    run_release(release, project, "build")
    before = table(project, "demographics__user_probabilities")

    write_inputs(tmp_path, {"page_views": log[log.viewed_at >= "2026-05-31"]})
    project.dbt(*DAILY)
    assert set(project.query("from demographics__pages").page_id) == set("example.com" + frames["page_views"].page_id)
    assert project.query("select sum(views) as n from demographics__users").n[0] == len(log)
    after = table(project, "demographics__user_probabilities").drop(columns="class_order")
    others = before.user_id != log.user_id.iloc[0]
    assert_frame_equal(before[others], after[others], rtol=0, atol=1e-6)


def test_a_build_takes_over_the_history_of_a_build_that_did_not_finish(release, tmp_path):
    frames = small_frames()
    log, is_new = frames["page_views"], frames["page_views"].viewed_at >= "2026-05-31"
    project = Project(tmp_path, method="joint", **write_inputs(tmp_path, frames | {"page_views": log[~is_new]}))
    run_release(release, project, "run", "--select", "+demographics_training_run")
    write_inputs(tmp_path, {"page_views": log[is_new]})
    assert "There is no stored model" in project.dbt(*DAILY, succeeds=False)
    project.dbt("build")
    assert project.query("select sum(views) as n from demographics__users").n[0] == len(log)


@pytest.mark.parametrize("release", [2], indirect=True)
def test_a_warehouse_without_a_history_keeps_its_log_of_models(release, tmp_path):
    """Spark's training warehouse is one."""
    project = Project(tmp_path, method="joint", **write_inputs(tmp_path, small_frames()))
    run_release(release, project, "run", "--select", "+demographics__models")
    expected = project.query("select * exclude (build_id) from demographics__models")
    with duckdb.connect(project.warehouse) as db:
        db.execute("drop table main_demographics.demographics_history")
    project.dbt("run", "--select", "demographics_settings")
    assert len(expected) == 1
    assert_frame_equal(project.query("from demographics_model_log"), expected)
