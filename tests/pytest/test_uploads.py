"""Segments as files for an ad server, through the command."""

import csv
import hashlib
import hmac
import json
import subprocess

import pandas as pd
import pytest

from demo_site import write_inputs
from harness import BIN

SECRET = "a secret of the test's own"


def hashed(*ids):
    return {hmac.new(SECRET.encode(), own.encode(), hashlib.sha256).hexdigest() for own in ids}


@pytest.fixture(scope="module")
def project(demo_project):
    return demo_project


def segment(project, folder, *arguments, secret=SECRET, succeeds=True):
    environment = project.environment | {"DEMOGRAPHICS_SECRET": secret}
    command = [BIN / "dbt-demographics", "segment", *arguments]
    run = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert (run.returncode == 0) == succeeds and "Traceback" not in run.stderr, run.stderr
    return run.stdout + run.stderr


def members(project, name):
    return sorted(project.query("from demographics__segment_members where segment = ?", name).user_id)


def with_cookies(users):
    return hashed(*users, *(f"cookie-{user}" for user in users))


def batch(folder, number, action):
    path = folder / "uploads" / "77" / f"{number:06}" / f"77-{number:06}-{action}.csv"
    rows = list(csv.reader(path.read_text().splitlines()))
    assert rows[0] == ["ppid", "list_id", "delete", "process_consent"]
    return {row[0] for row in rows[1:]}, {tuple(row[1:]) for row in rows[1:]}


def test_prebid_gets_each_ids_segments_under_their_names_and_the_iabs(project, tmp_path):
    segment(project, tmp_path, "gender: female", 'her "own"', "--prebid", "example.com")
    text = (tmp_path / "uploads" / "prebid.jsonl").read_text()
    data = {line["id"]: line["ortb2"]["user"]["data"] for line in map(json.loads, text.splitlines())}
    women, own = members(project, "gender: female"), members(project, 'her "own"')
    assert data.keys() == with_cookies(women + own) and "cookie" not in text
    assert data[hashed(min(set(women) & set(own))).pop()] == [
        {"name": "example.com", "ext": {"segtax": 4}, "segment": [{"id": "5"}, {"id": "6"}, {"id": "49"}]},
        {"name": "example.com", "segment": [{"id": "gender: female"}, {"id": 'her "own"'}]},
    ]


def test_a_file_says_that_somebody_consented_only_if_the_input_does(project, tmp_path):
    men, arguments = members(project, "gender: male"), ("gender: male", "--ad-manager", "77")
    segment(project, tmp_path, *arguments)
    assert batch(tmp_path, 1, "add") == (with_cookies(men), {("77", "0", "")})

    (tmp_path / "yes.csv").write_bytes(f"\ufeffuser_id\r\n{men[0]} \r\ncookie-{men[1]}\r\nnobody\r\n".encode())
    segment(project, tmp_path, *arguments, "--consented", "yes.csv")
    agreed = with_cookies(men[:1]) | hashed(f"cookie-{men[1]}")
    assert batch(tmp_path, 2, "add") == (agreed, {("77", "0", "1")})
    assert batch(tmp_path, 2, "remove") == (with_cookies(men) - agreed, {("77", "1", "")})

    (tmp_path / "yes.csv").write_text(f"{men[0]},no\n")
    assert "several columns" in segment(project, tmp_path, *arguments, "--consented", "yes.csv", succeeds=False)


def test_mistakes_are_named_and_write_nothing(project, tmp_path):
    for arguments, secret, message in [
        (["gender: male"], "short", "Set DEMOGRAPHICS_SECRET"),
        (["men"], SECRET, "There is no segment men. The segments are: "),
        (["gender: male", "--exports", "elsewhere"], SECRET, "dbt build"),
    ]:
        assert message in segment(project, tmp_path, *arguments, "--ad-manager", "77", secret=secret, succeeds=False)
    assert list(tmp_path.iterdir()) == []


def test_an_opt_out_leaves_the_ad_server_with_its_cookies(project, tmp_path):
    project = project.copy_to(tmp_path / "project")
    before, arguments = members(project, "gender: female"), ("gender: female", "--ad-manager", "77")
    segment(project, tmp_path, *arguments)
    assert "adds 0 ids and removes 0" in segment(project, tmp_path, *arguments)

    opt_outs = write_inputs(tmp_path, {"opt_outs": pd.DataFrame({"user_id": before[:1]})})
    project.dbt("build", "--selector", "daily", **opt_outs)
    segment(project, tmp_path, *arguments)
    gone = set(before) - set(members(project, "gender: female"))
    assert before[0] in gone and batch(tmp_path, 3, "remove") == (with_cookies(gone), {("77", "1", "")})
    assert [path.parent.name for path in tmp_path.glob("uploads/77/*/members.json")] == ["000003"]
