"""The audience tables: the documented queries, and what they promise about privacy and arithmetic."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from demo_site import assert_evidence_adds_up, built, demo_frames, small_frames, table, write_inputs

DAILY = ("build", "--selector", "daily")


@pytest.fixture(scope="module")
def project(demo_project):
    return demo_project


@pytest.fixture(scope="module")
def people(project):
    """A row per visitor and a column per class."""
    return project.query("from demographics__user_probabilities").pivot(
        index="user_id", columns="class", values="probability"
    )


def test_everybody_and_every_page_has_a_row_and_declared_values_win(project, people):
    frames, users = demo_frames(), project.query("from demographics__users").set_index("user_id")
    assert set(users.index) == set(frames["page_views"].user_id)
    assert set(project.query("from demographics__pages").page_id) == set(frames["pages"].page_id)
    declared = frames["profiles"].set_index("user_id").gender
    assert users.gender[users.gender_source == "declared"].to_dict() == declared.to_dict()
    assert people.loc[
        declared.index[declared == "other"], ["female", "male", "other"]
    ].drop_duplicates().to_numpy().tolist() == [[0, 0, 1]]
    inferred = users[users.gender_source == "inferred"]
    assert_allclose(inferred.gender_probability, people.loc[inferred.index, ["female", "male"]].max(axis=1), atol=1e-7)


def test_exports_equal_the_public_tables(project):
    names = project.query("select table_name from duckdb_tables() where schema_name = 'main'").table_name
    assert {path.name for path in (project.folder / "exports").iterdir()} == {f"{name}.parquet" for name in names}
    assert "demographics__evidence" not in set(names)
    for name in names:
        assert table(project, name).equals(table(project, f"'{project.folder}/exports/{name}.parquet'"))


def test_the_audience_is_the_sum_of_the_probabilities(project, people):
    log = demo_frames()["page_views"]
    audience = project.query("from demographics__audience where class = '50+' and period in ('all', 'day')")
    assert audience.share.between(audience.share_lower, audience.share_upper).all()
    day = log[log.viewed_at.dt.day == 10].user_id
    for measure, everybody, that_day in (("views", log.user_id, day), ("visitors", log.user_id.unique(), day.unique())):
        own = audience[audience.measure == measure]
        for rows, users in ((own.period == "all", everybody), (own.day == "2026-05-10", that_day)):
            # Sums are rounded to ten visitors, or to their views.
            visits = pd.Series(users).value_counts()
            step = 10 * (visits**2).sum() / visits.sum()
            assert own.total[rows].item() == pytest.approx(people["50+"][users].sum(), abs=step)
            assert own.total_lower[rows].item() <= people["50+"][users].sum() <= own.total_upper[rows].item()


def test_category_shares_follow_distinct_readers(project, people):
    frames = demo_frames()
    sport = frames["pages"].page_id[frames["pages"].category.str.startswith("Sport/", na=False)]
    readers = people.loc[frames["page_views"].set_index("page_id").user_id[lambda ids: ids.index.isin(sport)].unique()]
    row = project.query(
        "from demographics__categories where category = 'Sport' and class = '50+' and period = 'all'"
    ).iloc[0]
    assert (row.readers, row.basis) == (len(readers), "readers")
    assert row.share == pytest.approx(readers["50+"].mean(), abs=10 / len(readers))
    assert row.audience_index == pytest.approx(100 * row.share / people["50+"].mean(), rel=0.01)


def test_unread_pages_take_their_shares_from_content(project):
    pages = project.query("from demographics__pages where class = 'male'").merge(demo_frames()["pages"])
    unread = pages[pages.readers == 0].dropna(subset="category")
    assert len(unread) >= 8 and unread.basis.eq("content").all()
    assert (
        np.corrcoef(unread.share, pages[pages.readers > 20].groupby("category").share.mean()[unread.category])[0, 1]
        > 0.8
    )


def test_reach_counts_the_probabilities(project, people):
    chance = people.female * (people["25-34"] + people["35-49"])
    top_age = people[["0-17", "18-24", "25-34", "35-49", "50+"]].idxmax(axis=1)
    chance = chance[(people["0-17"] < 0.1) & (people.female >= people.male) & top_age.isin(["25-34", "35-49"])]
    row = project.query("from demographics__reach where segment = 'women_25_49' and threshold = 0.4").iloc[0]
    assert (row.visitors, row.inferred_visitors) == ((chance >= 0.4).sum(), chance.between(0.4, 1, "left").sum())
    assert row.precision == pytest.approx(chance[chance.between(0.4, 1, "left")].mean(), abs=0.1)

    women = demo_frames()["profiles"].query("gender in ('female', 'male')").gender == "female"
    rows = project.query("from demographics__reach where threshold = 0").set_index("segment")
    assert rows.heldout_users[["gender: female", "gender: male"]].sum() == len(women)
    assert rows.heldout_precision["gender: female"] > women.mean() + 0.15 and rows.lift["gender: female"] > 1.1


def test_segments_meet_their_precision_and_hold_no_minors(project, people):
    segments = project.query("from demographics__segments").set_index("segment")
    members = project.query("from demographics__segment_members")
    assert (segments.precision >= segments.target_precision).all()
    assert members.groupby("segment").size().to_dict() == segments.visitors[segments.visitors > 0].to_dict()
    assert segments.iab_ids[["women_25_49", "age_group: 18-24", "age_group: 50+", "gender: male"]].tolist() == [
        "5,6,7,8,9,49", "3,4", "10,11,12,13,14,15", "50",
    ]  # fmt: skip
    assert people["0-17"].between(0.1, 0.99).any()
    assert set(members.user_id[members.segment == "anybody"]) == set(
        people.index[(people["0-17"] < 0.1) & (people.female + people.male > 0)]
    )
    assert people["0-17"][members.user_id].max() < 0.1
    expected = members.assign(minor=people["0-17"][members.user_id].to_numpy()).groupby("segment").minor.mean()
    assert_allclose(segments.minor_share[expected.index], expected, atol=6e-4)
    assert expected.max() > 0.005


def test_evidence_adds_up_to_the_published_probabilities(project):
    assert_evidence_adds_up(project)


def test_few_profiles_move_no_share(project, tmp_path):
    project, frames = project.copy_to(tmp_path), demo_frames()
    log, profiles = frames["page_views"], frames["profiles"]

    def shares(gender):
        """Newcomers of one gender read two pages of their own, 19 and 20 of them, on days of their own."""
        visits = [
            (f"n{size}-{n}", f"/only-{size}", pd.Timestamp(2026, 6, size - 18))
            for size in (19, 20)
            for n in range(size)
        ]
        visits = pd.DataFrame(visits, columns=log.columns)
        filed = pd.DataFrame({"page_id": ["/only-19", "/only-20"], "category": ["Nineteen", "Twenty"]})
        inputs = {
            "page_views": visits,
            "profiles": pd.concat([profiles, visits[["user_id"]].assign(gender=gender)]),
            "pages": pd.concat([frames["pages"], filed]),
        }
        project.dbt(*DAILY, **write_inputs(tmp_path, inputs))
        return project.query(
            """
            select page_id as name, share from demographics__pages where class = 'male' and page_id like '/only%'
            union all select category, share from demographics__categories where class = 'male' and period = 'all'
            union all select coalesce(day::text, 'all'), share from demographics__audience
            where class = 'male' and measure = 'visitors' and period in ('all', 'day')
            """
        ).set_index("name").share  # fmt: skip

    change = shares("male") - shares("female")
    assert change[["/only-19", "Nineteen", "2026-06-01"]].abs().max() < 0.01
    assert change[["/only-20", "Twenty", "2026-06-02"]].min() > 0.75


def test_a_survey_moves_the_probabilities_so_that_every_table_agrees(project, tmp_path):
    project = project.copy_to(tmp_path)

    def read_state():
        people = project.query("from demographics__user_probabilities where class not in ('other', 'undisclosed')")
        sums = people.groupby(["attribute", "class"]).probability.sum()
        audience = project.query("from demographics__audience where period = 'all' and measure = 'visitors'")
        shares = (sums / sums.groupby("attribute").transform("sum")).droplevel(0)
        assert_allclose(audience.set_index("class").share[shares.index], shares, atol=2e-3)
        sport = project.query(
            "from demographics__categories where category = 'Sport' and class = 'male' and day is null"
        ).share[0]
        return shares, sport, people[people.source == "declared"].sort_values(["user_id", "class"]).probability.tolist()

    ages = {"0-17": 0.03, "18-24": 0.1, "25-34": 0.27, "35-49": 0.3, "50+": 0.3}
    before = read_state()
    project.dbt(*DAILY, known_totals={"gender": {"female": 300, "male": 700}, "age_group": ages})
    after = read_state()
    assert after[0].to_dict() == pytest.approx(ages | {"female": 0.3, "male": 0.7}, abs=1e-5)
    assert after[1] > before[1] + 0.05 and after[2] == before[2]
    assert_evidence_adds_up(project)

    # The declared women alone are more than this.
    output = project.dbt(*DAILY, known_totals={"gender": {"female": 0.05, "male": 0.95}})
    women = project.query("from demographics__user_probabilities where class = 'female' and source = 'inferred'")
    assert "as near to it as the declared values allow" in output and 0 < women.probability.mean() < 0.01


@pytest.mark.parametrize(
    "settings", [{"attributes": ["gender"]}, {"age_bands": [30, 50]}], ids=["no_age", "no_cut_at_18"]
)
def test_declared_minors_stay_out_whatever_the_attributes_and_bands(tmp_path, settings):
    frames = small_frames()
    project = built(tmp_path, frames, method="joint", segment_precision=0, **settings)
    ages, members = (
        frames["profiles"].set_index("user_id").age,
        "select distinct user_id from demographics__segment_members",
    )
    found = set(project.query(members).user_id)
    assert found and found.isdisjoint(ages.index[ages < 18])
    if "attributes" in settings:
        assert found <= set(ages.index[ages >= 18]) and "age_group is not an attribute" in project.output
        project.dbt(*DAILY, adults_only=True)
        found = set(project.query(members).user_id)
        assert len(found) > frames["page_views"].user_id.nunique() * 5 / 6 and found.isdisjoint(ages.index[ages < 18])
