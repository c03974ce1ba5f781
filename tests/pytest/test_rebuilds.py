"""Copies of one warehouse through opt-outs, erasure, failed and killed builds, and other inputs."""

import subprocess

import duckdb
import pandas as pd
import pytest

from demo_site import demo_frames, tables_holding, write_inputs
from harness import BIN, ROOT

# Ids that compress badly and sort last, so that a careless file would hold them in plain bytes.
LEAVER, COOKIE = "zq7Lw9Xk", "zz4Hj8Vb"


@pytest.fixture(scope="module")
def original(build_once):
    frames = demo_frames()
    log, leaver = frames["page_views"], frames["profiles"].user_id[0]
    log.loc[log.user_id == leaver, ["user_id", "anonymous_id"]] = LEAVER, COOKIE
    log.loc[len(log)] = {"anonymous_id": COOKIE, "page_id": "/p/1", "viewed_at": log.viewed_at[0]}
    frames["profiles"].loc[0, "user_id"] = LEAVER
    return build_once("rebuilds", frames)


@pytest.fixture
def project(original, tmp_path):
    return original.copy_to(tmp_path / "project")


def erase(project):
    command = [BIN / "python", "-m", "dbt_demographics.cli", "erase"]
    return subprocess.run(
        command, env=project.environment | {"PYTHONPATH": str(ROOT / "python_models")}, capture_output=True, text=True
    )


def snapshot(project):
    """The row count and build ids of each public table and export. The log of models holds many builds."""
    names = project.query("select table_name from duckdb_tables() where schema_name = 'main'").table_name
    sources = [name for name in names if "__dbt_" not in name] + [
        f"'{path}'" for path in (project.folder / "exports").glob("*.parquet")
    ]
    query = "select count(*) as n, count(distinct build_id) as builds, max(build_id) as build_id from {}"
    with project.connect() as db:
        counts = {name: db.sql(query.format(name)).df() for name in sources if "__models" not in name}
    return pd.concat(counts).sort_index()


def test_bad_input_changes_nothing_published(project, tmp_path):
    before = snapshot(project)
    strangers = write_inputs(tmp_path, {"profiles": pd.DataFrame({"user_id": ["x", "y"], "gender": ["f", "m"]})})
    project.dbt("build", succeeds=False, **strangers)
    assert snapshot(project).equals(before)
    assert "names the class woman" in project.dbt("build", succeeds=False, segments={"women": {"gender": "woman"}})
    assert snapshot(project).drop("demographics__input_report").equals(before.drop("demographics__input_report"))
    assert "not a finished full build" in erase(project).stderr


@pytest.mark.parametrize(
    "moment", ["demographics_clicks", "demographics_paper_svr", "demographics__pages", "demographics_exports"]
)
def test_a_killed_build_leaves_every_table_whole(project, moment):
    before = snapshot(project)
    with project.running("build") as (build, lines):
        assert any("START" in line and f".{moment} " in line for line in lines)
        build.kill()
    after = snapshot(project)
    assert after.n.equals(before.n) and after.builds.eq(1).all()
    if moment == "demographics_paper_svr":
        project.dbt("build", "--selector", "daily")
        assert (
            snapshot(project).n.drop("demographics__input_report").equals(before.n.drop("demographics__input_report"))
        )
    if moment == "demographics__pages":
        assert after.build_id.nunique() > 1


def test_an_opt_out_is_in_no_table_and_after_erasure_in_no_byte(project, tmp_path):
    assert len(tables_holding(project, LEAVER)) > 8 and tables_holding(project, COOKIE)
    assert LEAVER.encode() in project.warehouse.read_bytes()
    project.dbt("build", method="joint", **write_inputs(tmp_path, {"opt_outs": pd.DataFrame({"user_id": [LEAVER]})}))
    assert snapshot(project).build_id.nunique() == 1
    assert tables_holding(project, LEAVER) == tables_holding(project, COOKIE) == []
    assert project.query("from information_schema.tables where table_name like 'demographics_paper%'").empty

    with duckdb.connect(project.warehouse) as db:
        db.execute("create table scratch as select ? as id; checkpoint; drop table scratch".replace("?", f"'{LEAVER}'"))
    before, evidence = snapshot(project), "select count(*) as n from demographics__evidence"
    assert LEAVER.encode() in project.warehouse.read_bytes()
    assert erase(project).returncode == 0
    stored = b"".join(path.read_bytes() for path in project.folder.glob("warehouse.duckdb*"))
    assert LEAVER.encode() not in stored and COOKIE.encode() not in stored
    assert snapshot(project).equals(before) and project.query(evidence).n[0] > 0
    project.dbt("build", "--selector", "daily", method="joint", opt_outs=tmp_path / "opt_outs.parquet")


def test_other_inputs_after_dropping_the_history_leave_nothing_but_a_row_in_the_log_of_models(project, tmp_path):
    before = project.query("from demographics__models")
    frames = demo_frames()
    log, profiles = frames["page_views"], frames["profiles"]
    frames = {
        "page_views": log.assign(
            user_id=log.user_id.str.replace("v", "w"), page_id=log.page_id.str.replace("/p/", "q")
        ),
        "profiles": pd.DataFrame({"user_id": profiles.user_id.str.replace("v", "w"), "plan": profiles.gender.str[0]}),
    }
    project.dbt("run-operation", "demographics.drop_history", "--args", "{confirm: true}")
    project.dbt("build", "--full-refresh", **write_inputs(tmp_path, frames), pages=None, attributes=["plan"])
    for trace in ("v1234", "/p/1", "Sport", "caddie"):
        assert tables_holding(project, trace) == []
    # The vectors are packed floats, in which three bytes can spell this by chance.
    assert set(tables_holding(project, "/p/")) <= {"main_demographics.demographics_paper_vectors"}
    after = project.query("from demographics__models order by trained_at")
    assert after.model_id[:-1].tolist() == before.sort_values("trained_at").model_id.tolist()
    assert set(project.query("from demographics__users").model_id) == {after.model_id.iloc[-1]}
