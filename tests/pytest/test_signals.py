"""Signals beside pages: how they are read, what they add, and that a useless one costs nothing."""

import json

import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp

from dbt_demographics.joint.signals import Signals
from dbt_demographics.parallel import single_threaded_blas
from demo_site import assert_evidence_adds_up, built, demo_frames, write_inputs
from small_site import SmallSite, as_csv
from synthetic_dataset import SyntheticDataset, count_pairs, fit_model

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) AppleWebKit/605.1.15 CriOS/123.0 Mobile Safari/604.1"
EDGE = "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 Chrome/123.0.0.0 Safari/537.36 Edg/123.0.0.0"
PEOPLE = [["user_id", "gender"], ["ann", "f"], ["bob", "m"]]


def signals_of(values, count):
    shares = count_pairs(np.arange(len(values)), values, (len(values), count))
    return Signals(shares, np.zeros(count, int), np.ones(count, bool))


@pytest.mark.parametrize("is_useful", [True, False])
def test_a_signal_adds_what_it_knows(is_useful):
    dataset = SyntheticDataset()
    views, labels = dataset.sample_users(22_000, 1, 4)
    # A useful value is four times as likely in one class as in the other.
    values = (
        labels ^ (dataset.rng.random(len(labels)) < 0.2) if is_useful else dataset.rng.integers(100, size=len(labels))
    )
    signals, train, test = signals_of(values, 100), np.arange(2000), np.arange(2000, 22_000)
    with single_threaded_blas():
        feature_sets = (
            dataset.build_features(views[train]),
            dataset.build_features(views[train], signals=signals.of(train)),
        )
        plain, helped = (fit_model(features, labels[train]) for features in feature_sets)
    without = plain.predict_proba(views[test], feature_sets[0].idf)
    found = helped.predict_proba(views[test], feature_sets[1].idf, signals.shares[test])
    by_bayes = without * (np.where(values[test, None] == [0, 1], 0.8, 0.2) if is_useful else 1)
    by_bayes /= by_bayes.sum(axis=1, keepdims=True)
    assert dataset.compute_skill(found, labels[test]) > dataset.compute_skill(by_bayes, labels[test]) - (
        0.015 if is_useful else 0.004
    )


def test_a_shortened_history_draws_whole_views_in_proportion():
    shares = [0.25, 0.75, 0.5, 0.1, 0.4]
    signals = Signals(sp.csr_array(np.tile(shares, (4000, 1))), np.array([0, 0, 1, 1, 1]), np.ones(5, bool))
    drawn = signals.drawn(np.ones(4000, int)).toarray()
    assert set(drawn.ravel()) == {0, 1} and (drawn.sum(axis=1) == 2).all()
    assert np.allclose(drawn.mean(axis=0), shares, atol=0.03)


def test_signals_are_read_as_sites_log_them(tmp_path):
    site = SmallSite(tmp_path)
    site.settings |= {"signals": ["hour", "weekday", "browser", "system", "referrer"], "time_zone": "Asia/Tokyo"}
    rows = [
        ["user_id", "url", "viewed_at", "User Agent", "Referrer"],
        ["ann", "/a", "2026-06-01 16:30:00Z", IPHONE, "https://www.Google.com/search?q=hunter2"],
        ["ann", "/b", "2026-06-01 16:45:00Z", IPHONE, "google.com/url?q=hunter2"],
        ["bob", "/a", "2026-06-01 09:00:00", EDGE, "Mail | to bob@example.org"],
        ["bob", "/b", "", "", "(not set)"],
    ]
    site.write(page_views=rows, profiles=PEOPLE, pages=[["url"], ["/a"]])
    site.build()
    found = site.rows(
        """select user_id, signal, sums.views from demographics_visitor_signals as sums
        join demographics_visitors using (user_key) where signal <> ''"""
    )
    assert set(found) == {
        *(
            ("ann", each, 2)
            for each in ["hour: 01", "weekday: tue", "browser: chrome", "system: ios", "referrer: google.com"]
        ),
        *(("bob", each, 1) for each in ["hour: 09", "weekday: mon", "browser: edge", "system: windows"]),
        ("bob", "referrer: mail / to redacted", 1),
    }
    assert "hunter2" not in site.stored_text() and "bob@" not in site.stored_text()

    site.write(page_views=as_csv(row[:3] for row in rows).encode(), profiles=PEOPLE, pages=[["url"], ["/a"]])
    assert "no column browser or user_agent; no column system or user_agent; no column referrer" in site.build(
        succeeds=False
    )

    nested = {
        "user_id": "ann",
        "url": "/a",
        "viewed_at": "2026-06-02",
        "user_agent": EDGE,
        "referrer": {"host": "a.org"},
    }
    site.write(page_views=json.dumps(nested).encode(), profiles=PEOPLE, pages=[["url"], ["/a"]])
    assert "referrer is a column with fields" in site.build(succeeds=False)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"signals": ["user_id"]}, "A signal needs a name of its own"),
        ({"signals": ["hour"], "method": "paper"}, "cannot use demographics_signals"),
        ({"class_order": {"income": ["low"]}}, "not one of your own attributes"),
    ],
)
def test_settings_that_cannot_be_meant_are_refused(tmp_path, settings, message):
    site = SmallSite(tmp_path)
    site.settings |= settings
    site.write()
    assert message in site.build(succeeds=False)


def test_signals_score_visitors_in_a_build_and_daily(tmp_path):
    frames = demo_frames()
    log, genders = frames["page_views"], frames["profiles"].set_index("user_id").gender
    leaning = log.user_id.map(genders).map({"female": "tablet", "male": "console"})
    number = log.user_id.str[1:].astype(int)
    log["device"] = leaning.where(number % 3 > 0).fillna((number % 2).map({0: "tablet", 1: "console"}))
    project = built(tmp_path, frames, method="joint", signals=["device", "hour"])
    skill = "from demographics__metrics where method = 'joint' and attribute = 'gender' and metric = 'skill'"
    assert project.query(skill).set_index("slice").value["shortened: 1"] > 0.25

    devices = [
        ("t", "Tablet"),
        ("c", "console"),
        ("w", "watch"),
        ("blank", None),
        ("both", "tablet"),
        ("both", "console"),
    ]
    new = pd.DataFrame([*devices, ("v1", "tablet")], columns=["user_id", "device"])
    new = new.assign(page_id="/p/1", viewed_at=pd.Timestamp("2026-06-05"))
    project.settings |= write_inputs(tmp_path / "day", {"page_views": new})
    project.dbt("build", "--selector", "daily")
    women = (
        project.query("from demographics__user_probabilities where class = 'female'").set_index("user_id").probability
    )
    assert women["t"] > women["both"] + 0.1 > women["c"] + 0.3 and women["w"] == women["blank"]
    assert_evidence_adds_up(project)
    signals = project.query("from demographics__evidence where user_id = 't' and class = 'female' and part = 'signal'")
    assert signals.set_index("signal").contribution["device: tablet"] > 0.3
