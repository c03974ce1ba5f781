"""Whatever dbt command is run, in whatever order, it gives the right result or says what to run."""

import json
import random
import shutil
import time

import duckdb
import pandas as pd
import pytest
import yaml
from pandas.testing import assert_frame_equal

from demo_site import small_frames, table, write_inputs
from harness import ROOT, Project

DAILY = ("build", "--selector", "daily")
PUBLIC = ("users", "user_probabilities", "pages", "categories", "audience", "reach", "segment_members", "metrics")
SELECTIONS = [
    "+demographics__input_report",
    "+demographics__users",
    "+demographics_corpus_clicks",
    "demographics_declared+",
    "demographics_joint_fits+",
    "demographics_model_weights+",
    "demographics_history+",
    "demographics_people+",
    "demographics__users",
]


def assert_same(project, other, names=PUBLIC):
    for name in names:
        assert_frame_equal(*(table(own, f"demographics__{name}") for own in (project, other)), rtol=0, atol=2e-6)


@pytest.fixture(scope="module")
def clean(small_project):
    return small_project


@pytest.fixture
def copy(clean, tmp_path):
    project = clean.copy_to(tmp_path)
    shutil.rmtree(tmp_path / "exports")
    return project


class Operator:
    """Runs commands at random while the log arrives, a few days at a time and some of them twice."""

    def __init__(self, folder, seed):
        self.random, self.frames = random.Random(seed), small_frames()
        self.project = Project(folder, method="joint", **write_inputs(folder, self.frames))
        self.stored_until, self.until, self.weights, self.steps = 0, 15, {}, []

    def deliver(self):
        self.until += self.random.randint(0, 3)
        log = self.frames["page_views"]
        days = log.viewed_at.dt.day.between(self.stored_until + 1 - self.random.choice([0, 0, 2, 30]), self.until)
        write_inputs(self.project.folder, {"page_views": log[days]})

    def run(self, *arguments, kills_at=None, **settings):
        self.steps.append((arguments, kills_at, settings))
        lines = []
        with self.project.running(*arguments, **settings) as (dbt, printed):
            for line in printed:
                lines.append(line)
                if kills_at and "START" in line and f".{kills_at} " in line:
                    time.sleep(self.random.random() * 0.08)
                    dbt.kill()
        output = "".join(lines)
        assert "Traceback" not in output, (self.steps, output[-3000:])
        if dbt.exitcode > 0:
            is_explained = "`dbt build`" in output or "names the class woman" in output
            assert is_explained, (self.steps, output[-3000:])
        elif dbt.exitcode == 0 and arguments in (("build",), DAILY):
            self.stored_until = self.until
            self.check()
        # `--empty` reports each table as created, and leaves it as it was.
        if "--empty" not in arguments and any(
            "OK created" in line and ".demographics__users " in line for line in lines
        ):
            self.check_model(settings)

    def check(self):
        views = self.project.query("select sum(views) as n from demographics__users").n[0]
        assert views == (self.frames["page_views"].viewed_at.dt.day <= self.until).sum(), self.steps

    def check_model(self, settings):
        """One id never stands for two sets of weights, and its settings are this command's."""
        model_id = self.project.query("select distinct model_id from demographics__users").model_id.item()
        run = self.project.query("from demographics_model_log order by trained_at").iloc[-1]
        query = "select round(sum(abs(unit)), 2) as n from demographics_model_weights where model_id = ?"
        weights = self.project.query(query, model_id).n[0]
        assert run.model_id == model_id and self.weights.setdefault(model_id, weights) == weights, self.steps
        assert json.loads(run.settings)["max_words"] == settings.get("max_words", 300), self.steps

    def step(self):
        pick = self.random.choice
        kind = pick(["daily", "daily", "select", "select", "kill", "kill", "fail", "empty", "other"])
        if kind in ("daily", "kill", "fail"):
            self.deliver()
        if kind == "daily":
            self.run(*DAILY)
        elif kind == "select":
            self.run(pick(["build", "run"]), "--select", pick(SELECTIONS), **pick([{}, {"max_words": 5}]))
        elif kind == "kill":
            moments = ["batch", "history", "load_log", "joint_fits", "model_log", "user_scores", "_users", "exports"]
            self.run(*pick([("build",), DAILY]), kills_at=f"demographics_{pick(moments)}")
        elif kind == "fail":
            self.run("build", segments={"women": {"gender": "woman"}})
            self.run("retry")
        else:
            self.run("build", "--empty" if kind == "empty" else "--full-refresh")


@pytest.mark.parametrize("seed", range(2))
def test_a_random_sequence_ends_where_one_clean_build_does(clean, tmp_path, seed):
    operator = Operator(tmp_path, seed)
    operator.deliver()
    operator.run("build")
    for _ in range(7):
        operator.step()
    operator.until = 31
    operator.deliver()
    operator.run("build")
    assert_same(operator.project, clean)


def test_changed_vars_never_keep_the_old_id(copy):
    output = copy.dbt("build", "--select", "demographics_joint_fits+", max_words=5, succeeds=False)
    assert "demographics_max_words was 300 and is now 5" in output and "Completed with 1 error," in output
    copy.dbt("run", "--select", "demographics_corpus_labels")
    assert "is older than its ancestor" in copy.dbt("run", "--select", "demographics_joint_fits", succeeds=False)


def test_a_retrain_that_stops_before_the_model_log_leaves_the_previous_model_in_use(copy, clean):
    """The new model has other classes, and all of its parts are written."""
    copy.dbt("run", "--select", "+demographics_model_log", "--exclude", "demographics_model_log", age_bands=[30])
    model_ids = "select distinct model_id from demographics_model_weights"
    assert len(copy.query(model_ids)) == 2
    copy.dbt(*DAILY)
    assert_same(copy, clean)
    assert copy.query("from demographics__models").equals(clean.query("from demographics__models"))
    copy.dbt("run", "--select", "+demographics_model_log")
    assert copy.query(model_ids).model_id.item() not in set(clean.query(model_ids).model_id)


def test_a_daily_run_with_a_new_exclusion_is_rejected_before_it_deletes(copy, clean):
    for settings in ({"confirm_deletion": True}, {}):
        output = copy.dbt(*DAILY, excluded_urls=["/p/1"], succeeds=False, **settings)
        assert "demographics_excluded_urls was [] and is now" in output
    assert "excluded_urls was []" in copy.dbt("retry", excluded_urls=["/p/1"], succeeds=False)
    assert_frame_equal(table(copy, "demographics_history"), table(clean, "demographics_history"))


def test_a_build_drops_no_relation_that_it_did_not_create(copy):
    names = ["main.demographics_experiment_results", "main_demographics.demographics_paper_notes"]
    with duckdb.connect(copy.warehouse) as db:
        for name in names:
            db.execute(f"create table {name} as select 1 as variant")
    copy.dbt("run", "--select", "+demographics_corpus_users")
    assert [len(copy.query(f"from {name}")) for name in names] == [1, 1]


def test_a_cloned_target_runs_daily_on_its_own_copy_of_the_history_and_the_model(copy, clean):
    with_profile(copy, lambda outputs: outputs.update(dev=outputs["duckdb"] | {"schema": "mine"}))
    copy.dbt("parse")
    state = shutil.copytree(copy.folder / "target", copy.folder / "state")
    copy.dbt("clone", "--target", "dev", "--state", state, "--exclude", "path:python_models")
    new_view = pd.DataFrame({"user_id": ["new"], "page_id": "/p/1", "viewed_at": "2026-06-01"})
    copy.dbt(*DAILY, "--target", "dev", **write_inputs(copy.folder / "day", {"page_views": new_view}))
    assert len(copy.query("from mine.demographics__users")) == len(clean.query("from demographics__users")) + 1
    assert_frame_equal(table(copy, "demographics_history"), table(clean, "demographics_history"))


@pytest.mark.parametrize("name", ["users", "confusion"])
def test_a_partial_retrain_does_not_break_the_daily_run(copy, clean, name):
    copy.dbt("build", "--select", f"+demographics__{name}")
    copy.dbt(*DAILY)
    ids = "select distinct build_id from demographics__confusion union select model_id from demographics__users"
    assert len(copy.query(ids)) == 1 and len(copy.query("from demographics__models")) == 2
    assert_same(copy, clean)


def test_empty_changes_nothing_and_gives_a_new_warehouse_the_public_columns(copy, clean, tmp_path):
    copy.dbt("build", "--empty")
    assert_same(copy, clean)
    new = Project(tmp_path / "new")
    new.dbt("build", "--empty")
    for name in (*PUBLIC, "evidence"):
        assert list(new.query(f"from demographics__{name}")) == list(clean.query(f"from demographics__{name}"))
    assert not (new.folder / "exports").exists()


def with_profile(project, change):
    profile = yaml.safe_load((ROOT / "profiles.yml").read_text())
    change(profile["demographics"]["outputs"])
    (project.folder / "profiles.yml").write_text(yaml.safe_dump(profile))
    project.environment["DBT_PROFILES_DIR"] = str(project.folder)


def test_stage_by_stage_in_processes_that_do_not_keep_the_database_open(clean, tmp_path):
    """The inputs are Windows CSV files, which are read through copies."""
    files = {name: tmp_path / f"{name}.csv" for name in ("page_views", "profiles", "pages")}
    for name, frame in small_frames().items():
        frame.to_csv(files[name], index=False, lineterminator="\r\n")
    project = Project(tmp_path, method="joint", **files)
    with_profile(project, lambda outputs: outputs["duckdb"].update(keep_open=False))
    project.dbt("run", "--select", "+demographics_input_files")
    project.dbt("run", "--select", "path:models/intake", "path:models/history")
    project.dbt("run", "--select", "path:models/visits", "tag:demographics_training")
    assert list(tmp_path.glob("*.inputs-*/*"))
    project.dbt("run", "--select", "demographics_model+", "demographics__input_report+")
    project.dbt("test")
    assert_same(project, clean)
    assert (tmp_path / "exports/demographics__users.parquet").exists() and not list(tmp_path.glob("*.inputs-*"))
    assert "has changed or gone" in project.dbt("run", "--select", "demographics_batch", succeeds=False)


def test_retry_with_a_corrected_segment_goes_on_to_the_exports(copy):
    copy.dbt(*DAILY, segments={"women": {"gender": "woman"}}, succeeds=False)
    copy.dbt("retry", segments={"women": {"gender": "female"}})
    assert "women" in set(copy.query(f"from '{copy.folder}/exports/demographics__segments.parquet'").segment)


def test_the_folder_of_the_exports_may_come_from_the_environment(copy):
    copy.environment["SHARED"] = str(copy.folder / "shared")
    copy.dbt(*DAILY, exports="{{ env_var('SHARED') }}")
    assert (copy.folder / "shared/demographics__users.parquet").exists()


def test_run_does_not_export_a_table_that_fails_its_test(copy):
    with duckdb.connect(copy.warehouse) as db:
        db.execute("update demographics__pages set share = 0.9")
    output = copy.dbt("run", "--select", "demographics_exports", succeeds=False)
    assert "demographics__pages_sums_to_one fails" in output and not (copy.folder / "exports").exists()


def test_a_dev_target_defers_to_production_and_exports_apart_from_it(copy, clean):
    with_profile(copy, lambda outputs: outputs.update(dev=outputs["duckdb"] | {"schema": "mine"}))
    copy.dbt(*DAILY)
    exports = copy.folder / "exports"
    (exports / "demographics__users_may.parquet").write_text("ours")
    before = {path: path.read_bytes() for path in exports.iterdir()}
    state = shutil.copytree(copy.folder / "target", copy.folder / "state")

    defer = ("--target", "dev", "--defer", "--state", state)
    copy.dbt("build", "--select", "demographics_people+", *defer)
    assert_frame_equal(table(copy, "mine.demographics__users"), table(clean, "demographics__users"))
    assert len(pd.read_parquet(exports / "dev/mine/demographics__users.parquet"))
    assert {path: path.read_bytes() for path in before} == before
    assert "other settings" in copy.dbt("build", "--select", "demographics_people", *defer, max_words=5, succeeds=False)
