"""Scores from a model file, against those of the warehouse that it came from."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor

import duckdb
import numpy as np
import pandas as pd
import pytest

from dbt_demographics.errors import CommandError
from dbt_demographics.on_demand import Scorer
from demo_site import built, demo_frames, write_inputs
from harness import BIN

SITE = "https://www.example.com"
DRAFTS = [
    {"url": f"{SITE}/draft/1", "title": "Rose pruning &amp; the <b>compost heap</b>", "content": "", "category": None},
    {
        "url": f"{SITE}/draft/2",
        "title": "It's the CUP FINAL",
        "content": "A derby. " * 9,
        "category": "Sport > Football",
    },
    {"url": f"{SITE}/draft/3", "title": "Zzyzx", "content": "", "category": "Life/Fashion|Unheard of"},
]


def site():
    frames = demo_frames()
    for name in ("page_views", "pages"):
        frames[name] = frames[name].rename(columns={"page_id": "url"}).assign(url=lambda own: SITE + own.url)
    log = frames["page_views"]
    log["url"] += np.array(["", "/?utm_source=mail", "#top"])[log.index % 3]
    men = frames["profiles"].query("gender == 'male'").user_id
    log["device"] = np.where(log.user_id.isin(men[::2]) | log.user_id.str.endswith("1"), "Desktop", "Phone")
    frames["pages"].loc[0, "category"] = "Health"
    return frames


def command(project, *arguments, succeeds=True):
    run = subprocess.run(
        [BIN / "dbt-demographics", *arguments],
        cwd=project.folder,
        env=project.environment,
        capture_output=True,
        text=True,
    )
    assert (run.returncode == 0) == succeeds and "Traceback" not in run.stderr, run.stderr
    return run.stdout + run.stderr


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """The model is exported before the drafts are published, and before a newcomer reads an unlisted page."""
    folder, frames = tmp_path_factory.mktemp("on_demand"), site()
    settings = {
        "signals": ["device"],
        "excluded_categories": ["Health"],
        "known_totals": {"gender": {"female": 6, "male": 4}},
    }
    project = built(folder, frames, **settings)
    command(project, "export-model")
    project.before = project.query("from demographics__user_probabilities where source = 'inferred'")

    urls = [f"{SITE}/p/3", f"{SITE}/life/rose-pruning-allotment?utm_medium=x", f"{SITE}/health/flu", f"{SITE}/p/1"]
    views = pd.DataFrame(
        {"user_id": "newcomer", "url": urls, "viewed_at": pd.Timestamp(2026, 5, 31), "device": "Phone"}
    )
    project.newcomer = urls
    pages = pd.concat([frames["pages"], pd.DataFrame(DRAFTS)])
    project.dbt("build", "--selector", "daily", **write_inputs(folder, {"page_views": views, "pages": pages}))
    project.is_read_only = True
    return project


@pytest.fixture(scope="module")
def scorer(project):
    return Scorer(project.folder / "model.parquet")


def assert_agrees(answer, rows, column, tolerance=1e-6):
    assert len(rows)
    for attribute, name, value in zip(rows.attribute, rows["class"], rows[column], strict=True):
        assert answer[attribute][name] == pytest.approx(value, abs=tolerance)


def test_a_visitor_gets_the_warehouses_probabilities_from_any_thread(project, scorer):
    log, published = site()["page_views"].groupby("user_id"), project.before.groupby("user_id")
    sizes = log.size()[list(published.groups)].sort_values()
    users = [*sizes.index[::60], *sizes.index[-10:]]

    def answer(user):
        views = log.get_group(user)
        return scorer.visitor(views.url.tolist(), {"device": views.device.iloc[0]})

    with ThreadPoolExecutor(3) as threads:
        for user, found in zip(users, threads.map(answer, users), strict=True):
            assert_agrees(found, published.get_group(user), "probability")
    assert scorer.visitor([f"{SITE}/p/2"], {"device": "Desktop"}) != scorer.visitor(
        [f"{SITE}/p/2"], {"device": "Phone"}
    )


def test_new_and_excluded_pages_count_as_in_the_warehouse(project, scorer):
    rows = project.query("from demographics__user_probabilities where user_id = 'newcomer' and attribute = 'age_group'")
    assert_agrees(scorer.visitor(project.newcomer, {"device": "Phone"}), rows, "probability")
    with pytest.raises(CommandError, match="blank or excluded"):
        scorer.visitor(project.newcomer[2:])


def test_a_draft_gets_the_shares_that_it_has_once_published(project, scorer):
    for draft in DRAFTS:
        rows = project.query("from demographics__pages where page_id = ?", draft["url"].removeprefix("https://www."))
        assert_agrees(scorer.draft(**draft), rows, "share")
    assert scorer.draft("Cup final derby")["gender"]["male"] > scorer.draft("Skincare, catwalk")["gender"]["male"] + 0.1


def test_the_command_needs_no_warehouse_and_the_file_names_nobody(project, scorer):
    with duckdb.connect(project.warehouse):
        assert json.loads(command(project, "score", "--title", "Cup final")) == scorer.draft("Cup final")
        assert json.loads(command(project, "score", f"{SITE}/p/2")) == scorer.visitor([f"{SITE}/p/2"])
    texts = pd.read_parquet(project.folder / "model.parquet").select_dtypes(exclude="number")
    assert not texts.isin(set(site()["page_views"].user_id)).any(axis=None)


def test_mistakes_are_named(project):
    for arguments, message in [
        (["score"], "Give either"),
        (["score", "--title", " "], "A draft needs"),
        (["score", "/p/1", "--signal", "country=NZ"], "It has: device"),
        (["score", "/p/1", "--model", "pages.parquet"], "is not a model file"),
        (["score", "/p/1", "--model", "warehouse.duckdb"], "is not a model file"),
        (["score", "/p/1", "--model", "missing"], "export-model"),
        (["export-model", "--warehouse", "missing"], "There is no warehouse"),
    ]:
        assert message in command(project, *arguments, succeeds=False)
