"""Months, weeks and dimensions, against sums over the published probabilities."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal

from demo_site import built, demo_frames, table, write_inputs

ZONE = "Pacific/Auckland"
DAILY = ("build", "--selector", "daily")
SEGMENTS = {
    "women": {"gender": "female", "precision": 0},
    "lately": {"gender": "female", "precision": 0, "within_days": 3},
    "sport lately": {"gender": "female", "precision": 0, "read": "sport", "within_days": 10},
    "cooks and golfers": {"gender": "female", "precision": 0, "read": ["Life > Food", "Sport/Golf"]},
}
SETTINGS = {"method": "joint", "time_zone": ZONE, "segments": SEGMENTS, "category_periods": True}


def site():
    """Eight weeks. Devices are spelt in two ways, one is rare, and some pages have two authors."""
    frames = demo_frames()
    log, pages, start = frames["page_views"], frames["pages"], pd.Timestamp(2026, 5, 4)
    log["viewed_at"] = (start + (log.viewed_at - start) * 2).dt.tz_localize("UTC")
    log["device"] = np.array(["Phone", "phone", "Desk's", None])[log.index % 4]
    log.loc[log.user_id == "v1", "device"] = "The fridge of v1"
    log["anonymous_id"] = "cookie-" + log.user_id
    pages["author"] = np.array(["Ada", "Bo", "Ada | Cy"])[pages.index % 3]
    return frames


@pytest.fixture(scope="module")
def project(build_once):
    return build_once("periods", site(), dimensions=["device", "author"], **SETTINGS)


@pytest.fixture(scope="module")
def log():
    frames = site()
    log = frames["page_views"].merge(frames["pages"])
    return log.assign(day=log.viewed_at.dt.tz_convert(ZONE).dt.tz_localize(None).dt.normalize())


@pytest.fixture(scope="module")
def people(project):
    rows = project.query("from demographics__user_probabilities")
    return rows.pivot(index="user_id", columns="class", values="probability")


def periods(log):
    """Each period's name and first day, and its views."""
    start = log.day.max() - pd.Timedelta(days=29)
    yield ("last_30_days", start), log[log.day >= start]
    for name, code in (("month", "M"), ("week", "W-SUN")):
        for first_day, views in log.groupby(log.day.dt.to_period(code).dt.start_time):
            yield (name, first_day), views


def test_each_visitor_counts_once_in_a_period_of_the_sites_time_zone(project, log, people):
    rows = project.query("from demographics__audience where measure = 'visitors' and attribute = 'age_group'")
    published = dict(iter(rows[rows.period != "day"].groupby(["period", "day"])))
    assert len(published) == 1 + 2 + 9
    for key, views in periods(log):
        own, visitors = published[key].set_index("class"), people.loc[views.user_id.unique()]
        assert own.total.sum() == pytest.approx(len(visitors), abs=5.3)
        assert own.total["50+"] == pytest.approx(visitors["50+"].sum(), abs=10)
        assert set(own.days) == {views.day.nunique()}


def test_a_category_counts_its_readers_once_in_a_period(project, log, people):
    rows = project.query("from demographics__categories where category = 'Sport' and class = '50+'")
    rows = rows.set_index(["period", "day"])
    ranges = project.query("from demographics__audience where dimension_value = 'Sport' and class = '50+'")
    ranges = ranges[ranges.measure == "visitors by category"].set_index(["period", "day"])
    for key, views in periods(log):
        readers = views.user_id[views.category.str.startswith("Sport", na=False)].unique()
        assert rows.readers[key] == len(readers)
        assert rows.share[key] == pytest.approx(people["50+"][readers].mean(), abs=10 / len(readers))
        assert ranges.share_lower[key] < people["50+"][readers].mean() < ranges.share_upper[key]
        site_share = people["50+"][views.user_id.unique()].mean()
        assert rows.audience_index[key] == pytest.approx(100 * rows.share[key] / site_share, rel=0.1)


def test_a_dimension_has_a_row_for_each_value_with_enough_readers(project, log, people):
    rows = project.query("from demographics__audience where dimension <> 'category' and attribute = 'age_group'")
    assert set(rows.dimension_value) == {"Phone", "Desk's", "Ada", "Bo", "Cy"}
    june = log[log.day.dt.month == 6]
    rows = rows[(rows.period == "month") & (rows.day == "2026-06-01")].set_index(["dimension_value", "class"])
    for value, has_it in {
        "Phone": june.device.str.lower() == "phone",
        "Ada": june.author.str.contains("Ada"),
        "Cy": june.author.str.contains("Cy"),
    }.items():
        readers, own = people["50+"][june.user_id[has_it].unique()], rows.loc[value, "50+"]
        assert rows.total[value].sum() == pytest.approx(len(readers), abs=5.3)
        assert own.share_lower < readers.mean() < own.share_upper
        assert own.share == pytest.approx(readers.mean(), abs=10 / len(readers))
        assert own.audience_index == pytest.approx(
            100 * readers.mean() / people["50+"][june.user_id.unique()].mean(), abs=3
        )


def test_visitors_have_their_first_and_last_view_and_their_cookies(project, log):
    users = project.query("from demographics__users").set_index("user_id").sort_index()
    times = log.viewed_at.dt.tz_localize(None).groupby(log.user_id)
    assert (users.first_viewed_at == times.min()).all() and (users.last_viewed_at == times.max()).all()
    cookies = project.query("from demographics__cookies")
    assert dict(zip(cookies.anonymous_id, cookies.user_id, strict=True)) == {f"cookie-{v}": v for v in users.index}


def test_a_segments_members_have_done_its_reading(project, log):
    members = project.query("from demographics__segment_members").groupby("segment").user_id.agg(set)
    age = (log.day.max() - log.day).dt.days
    for name, counts in {
        "lately": age < 3,
        "sport lately": (age < 10) & log.category.str.startswith("Sport/", na=False),
        "cooks and golfers": log.category.isin(["Life/Food", "Sport/Golf"]),
    }.items():
        assert members[name] == members["women"] & set(log.user_id[counts])
        assert 20 < len(members[name]) < len(members["women"]) / 2
    reach = project.query("from demographics__reach join demographics__segments s using (segment, threshold)")
    assert_allclose(reach[["visitors", "precision"]], reach[["visitors_1", "precision_1"]])


def test_dimensions_leave_the_model_alone_and_can_be_switched_on_by_a_daily_run(project, tmp_path):
    frames = site()
    log = frames["page_views"]
    plain = built(tmp_path, frames, **SETTINGS | {"category_periods": None})
    whole_log = table(project, "demographics__categories").query("period == 'all'").reset_index(drop=True)
    assert_frame_equal(table(plain, "demographics__categories"), whole_log, rtol=0, atol=0.11)
    for name in ("user_probabilities", "pages", "metrics"):
        assert_frame_equal(*(table(own, f"demographics__{name}") for own in (project, plain)), rtol=0, atol=2e-6)
    for delivery in (log, log[log.viewed_at >= "2026-06-27"]):
        plain.dbt(*DAILY, dimensions=["device", "author"], **write_inputs(tmp_path, {"page_views": delivery}))
        assert_frame_equal(*(table(own, "demographics__audience") for own in (project, plain)), rtol=0, atol=0.11)

    assert "neither the page views nor the pages have" in plain.dbt(*DAILY, dimensions=["country"], succeeds=False)
    mistyped = {"fans": {"gender": "male", "read": "Sprot"}}
    assert "Did you mean Sport?" in plain.dbt(*DAILY, segments=mistyped, succeeds=False)


def test_gender_by_age_finds_a_dependence_that_reading_does_not_show(tmp_path):
    """The women are young and the men old, but that is all that sets their ages apart. Half register."""
    frames, rng = demo_frames(), np.random.default_rng(0)
    truth = frames["profiles"].query("gender in ('female', 'male')").copy()
    truth["age"] = np.where((truth.gender == "female") == (rng.random(len(truth)) < 0.95), 20, 60)
    log = frames["page_views"][frames["page_views"].user_id.isin(truth.user_id)].groupby("user_id").head(3)
    project = built(tmp_path, frames | {"page_views": log, "profiles": truth[::2]}, method="joint", age_bands=[40])
    measures = "'visitors', 'visitors by gender and age'"
    rows = project.query(f"from demographics__audience where period = 'all' and measure in ({measures})")
    rows = rows.set_index("class")
    shares = pd.crosstab(truth.gender, np.where(truth.age < 40, "0-39", "40+"), normalize=True).stack()
    for (gender, age), share in shares.items():
        own = rows.loc[f"{gender}, {age}"]
        assert own.share_lower < share < own.share_upper and own.share == pytest.approx(share, abs=0.03)
    assert rows.share[["female, 0-39", "female, 40+"]].sum() == pytest.approx(rows.share["female"], abs=0.01)

    people = project.query("from demographics__user_probabilities").pivot(
        index="user_id", columns="class", values="probability"
    )
    assert (people.female * people["40+"]).mean() > shares["female", "40+"] + 0.06
