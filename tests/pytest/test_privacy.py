"""What a published figure or a segment could give away about one person."""

import numpy as np
import pandas as pd
import pytest

from demo_site import built, demo_frames, table, write_inputs

DAILY = ("build", "--selector", "daily")
LONERS = [f"loner{n}" for n in range(6)]


def with_loners(gender):
    """Each has a blog that only they and three anonymous friends read, in words of its own, on a day of its own."""
    frames = demo_frames()
    pages = [(f"/blog/{user}/{n}", f"Notes by {user}", f"Blog {user}") for user in LONERS for n in range(7)]
    views = [
        (reader, f"/blog/{user}/{n}", pd.Timestamp(2026, 6, 1 + day))
        for day, user in enumerate(LONERS)
        for reader in [user, *(f"{user}-friend{n}" for n in range(3))]
        for n in range(6)
    ]
    added = {
        "pages": pd.DataFrame(pages, columns=["page_id", "title", "category"]),
        "page_views": pd.DataFrame(views, columns=frames["page_views"].columns),
        "profiles": pd.DataFrame({"user_id": LONERS, "gender": gender}),
    }
    return {name: pd.concat([frame, added[name]]) for name, frame in frames.items()}


@pytest.fixture
def project(demo_project, tmp_path):
    return demo_project.copy_to(tmp_path)


def test_a_lone_readers_gender_shows_in_no_share_and_no_word(tmp_path):
    project = built(tmp_path, with_loners(["female", "male"] * 3), method="joint")
    for query in [
        "select share from demographics__pages where page_id like '/blog/%' and class = 'female'",
        "select share from demographics__categories where category like 'Blog %' and class = 'female'",
        "select share from demographics__audience where period = 'day' and day >= '2026-06-01' and class = 'female'",
    ]:
        shares = project.query(query).share
        assert len(shares) >= len(LONERS) and shares.nunique() == 1
    terms = project.query("from demographics__top_terms").term
    assert len(terms) > 100 and not terms.str.contains("loner").any()


def test_one_more_declared_reader_rarely_shows(project, tmp_path):
    frames, before = demo_frames(), table(project, "demographics__pages")
    pages = before.query("basis == 'readers' and `class` == 'female'").page_id
    views = pd.DataFrame({"user_id": "newcomer", "page_id": pages, "viewed_at": pd.Timestamp(2026, 5, 31, 12)})
    profiles = pd.concat([frames["profiles"], pd.DataFrame({"user_id": ["newcomer"], "gender": ["female"]})])
    project.dbt(*DAILY, **write_inputs(tmp_path, {"page_views": views, "profiles": profiles}))
    after = table(project, "demographics__pages")
    own = before.page_id.isin(pages) & (before["class"] == "female")
    assert own.sum() > 50 and (after.readers - before.readers)[own].eq(1).all()
    assert (after.share - before.share)[own].abs().gt(0.001).mean() < 0.3


def test_segments_exclude_each_other_and_those_who_withhold_their_age_and_read_like_minors(project, tmp_path):
    frames = demo_frames()
    pages = project.query("from demographics__pages where basis = 'readers' order by share desc")
    views = pd.concat(
        pd.DataFrame({"user_id": user, "page_id": pages.page_id[pages["class"] == age][:15]})
        for user, age in {"young": "0-17", "old": "50+"}.items()
    ).assign(viewed_at=pd.Timestamp(2026, 5, 31, 13))
    withheld = pd.DataFrame({"user_id": ["young", "old"], "gender": "male", "age_group": "prefer not to say"})
    inputs = {"page_views": views, "profiles": pd.concat([frames["profiles"], withheld])}
    segments = {"her": {"gender": "female"}, "him": {"gender": "male"}}
    project.dbt(*DAILY, segment_precision=0.1, segments=segments, **write_inputs(tmp_path, inputs))
    members = project.query("from demographics__segment_members")
    assert set(members.user_id) & {"young", "old"} == {"old"}
    for kind in ("gender: ", "age_group: ", "h"):
        own = members[members.segment.str.startswith(kind)]
        assert own.segment.nunique() > 1 and own.user_id.is_unique
    assert np.isnan(
        project.query("from demographics_people where declared_min_age is not null").minor_probability
    ).all()
