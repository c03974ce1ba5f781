"""A batch adds, updates or replaces stored views as documented, and no heuristic deletes any."""

import random
from collections import Counter
from datetime import datetime, timedelta
from typing import NamedTuple

import pytest

from small_site import SmallSite

START = datetime(2026, 6, 1)
CONFIRMED_REPLACE = {"load_mode": "replace", "confirm_deletion": True}


class View(NamedTuple):
    user_id: str
    url: str
    viewed_at: datetime | None
    view_id: str = ""


def generate_views(seed, count, prefix="u", days=range(3), precision=1, page_count=100):
    """Random views at multiples of `precision` seconds, with Zipf-distributed pages."""
    rng, pages = random.Random(seed), range(page_count)
    return [
        View(
            f"{prefix}{rng.randrange(count // 5 + 1)}",
            f"/p/{page}",
            START + timedelta(days=rng.choice(days), seconds=rng.randrange(0, 86400, precision)),
        )
        for page in rng.choices(pages, [1 / (page + 1) for page in pages], k=count)
    ]


class LoadingSite(SmallSite):
    def load_batch(self, views, succeeds=True, header=View._fields, **settings):
        """Run the models up to the load log on `views`, and return dbt's messages."""
        rows = [header, *([getattr(view, column) for column in header] for view in views)]
        profiles = [["user_id", "gender"], *([view.user_id, "f"] for view in [*views[:1], BASE[0]])]
        self.write(page_views=rows, profiles=profiles)
        selection = ("--select", "+demographics_load_log")
        return self.dbt("run", *selection, succeeds=succeeds, pages=None, **settings)

    def read_views(self):
        query = "select account_id, page_id, viewed_at from demographics_history where page_id is not null"
        return Counter(self.rows(query))

    def read_load_counts(self):
        query = """select reason, row_count from demographics_load_log where input = 'history' and row_count > 0
            and loaded_at = (select max(loaded_at) from demographics_load_log)"""
        return dict(self.rows(query))


def count_views(views):
    return Counter(view[:3] for view in views)


def shift_times(views, **offset):
    return [view._replace(viewed_at=view.viewed_at + timedelta(**offset)) for view in views]


def select_day(views, day):
    return [view for view in views if (view.viewed_at - START).days == day]


BASE = generate_views(0, 1500)
DAY = select_day(BASE, 1)
MISSING = "on the batch's days, but not in the batch"


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    site = LoadingSite(tmp_path_factory.mktemp("loading"))
    site.load_batch(BASE)
    return site


@pytest.fixture
def site(template, tmp_path):
    return template.copy_to(tmp_path)


REWRITES = {
    "other page ids": [view._replace(url="/new" + view.url) for view in BASE],
    "other page ids, view ids": [view._replace(view_id=f"v{index}") for index, view in enumerate(DAY)],
    "other page ids, view ids or": [DAY[0]._replace(url="/corrected"), *DAY[1:]],
    "other user ids": [view._replace(user_id="account-" + view.user_id) for view in DAY],
    "other times": [view._replace(viewed_at=view.viewed_at.replace(second=0)) for view in DAY],
    "another time zone": shift_times(DAY, hours=11, minutes=30),
}


@pytest.mark.parametrize("cause", REWRITES)
def test_a_rewritten_copy_stops_and_names_both_load_modes(site, cause):
    output = site.load_batch(REWRITES[cause], succeeds=False)
    assert f"look like stored rows with {cause}" in output and "`replace`" in output and "`append`" in output
    assert site.read_views() == count_views(BASE)


def test_append_adds_a_rewritten_copy_and_replace_then_leaves_only_the_batch(site):
    batch = REWRITES["other user ids"]
    site.load_batch(batch, load_mode="append")
    assert site.read_views() == count_views(BASE + batch)
    assert site.read_load_counts() == {"added": len(DAY), MISSING: len(DAY)}
    site.load_batch(batch, load_mode="replace")
    assert site.read_views() == count_views(BASE + batch) - count_views(DAY)
    assert site.read_load_counts() == {"already stored": len(DAY), "deleted: replace": len(DAY)}


@pytest.mark.parametrize("precision", [60, 3600, 86400])
def test_shards_late_rows_and_a_second_site_never_stop_however_coarse_the_times(tmp_path, precision):
    def generate_batch(seed, count, prefix="u"):
        return generate_views(seed, count, prefix, days=[0], precision=precision, page_count=20)

    second_site = [view._replace(url="/second" + view.url) for view in generate_batch(3, 6000)]
    batches = [generate_batch(1, 6000), generate_batch(2, 6000, "app"), second_site, generate_batch(4, 60)]
    site, expected = LoadingSite(tmp_path), Counter()
    for batch in batches:
        site.load_batch(batch)
        expected |= count_views(batch)
    assert site.read_views() == expected


def test_a_truncated_export_deletes_nothing_unless_replace_is_confirmed(site):
    batch = DAY[: len(DAY) // 3]
    assert f"{MISSING} ({len(DAY) - len(batch)})" in site.load_batch(batch)
    output = site.load_batch(batch, succeeds=False, load_mode="replace")
    assert f"2026-06-02 from {len(DAY)} views to {len(batch)}" in output and "demographics_confirm_deletion" in output
    assert site.read_views() == count_views(BASE)
    site.load_batch(batch, **CONFIRMED_REPLACE)
    assert site.read_views() == count_views(BASE) - count_views(DAY) + count_views(batch)


def test_a_new_time_column_stops_until_it_replaces_the_views_without_times(tmp_path):
    site = LoadingSite(tmp_path)
    site.load_batch(BASE, header=("user_id", "url"))
    assert "the stored views have none" in site.load_batch(BASE, succeeds=False)
    assert "the views without a time from 1500" in site.load_batch(DAY, succeeds=False, load_mode="replace")
    site.load_batch(BASE, load_mode="replace")
    assert site.read_views() == count_views(BASE)


@pytest.mark.parametrize(("time_zone", "utc_offset"), [("America/Los_Angeles", -7), ("Asia/Tokyo", 9)])
def test_replace_after_a_change_of_time_zone_loses_and_doubles_no_view_at_the_edges(site, time_zone, utc_offset):
    assert "demographics_load_mode" in site.load_batch(DAY, succeeds=False, time_zone=time_zone)
    site.load_batch(DAY, time_zone=time_zone, load_mode="replace")
    assert site.read_views() == count_views(BASE + shift_times(DAY, hours=-utc_offset)) - count_views(DAY)


def test_drop_history_takes_days_in_the_site_time_zone(tmp_path):
    site = LoadingSite(tmp_path)
    site.settings["time_zone"] = "America/Los_Angeles"
    site.load_batch(BASE)
    arguments = "{confirm: true, first_day: 2026-06-02, last_day: 2026-06-02}"
    site.dbt("run-operation", "drop_history", "--args", arguments)
    expected = count_views(shift_times(BASE, hours=7)) - count_views(shift_times(DAY, hours=7))
    assert (
        site.read_views()
        == expected
        == Counter(site.rows("select account_id, page_id, viewed_at from demographics_batch"))
    )


def test_a_view_id_updates_only_the_view_with_its_time_and_a_counter_merges_no_visitors(site):
    noon = START + timedelta(days=5, hours=12)
    first = [View("ann", "/draft", noon, "a"), View("bob", "/reused", noon + timedelta(hours=1), "a")]
    first += [View("eve", "/p/1", noon, "b")] * 2
    counters = [View(f"c{number}", "/p/1", noon, "1") for number in range(8)]
    site.load_batch(first + counters[:4])
    second = [View("ann", "/final", noon, "a"), View("eve-account", "/p/1", noon, "b"), *counters[4:]]
    site.load_batch(second)
    assert site.read_views() == count_views(BASE + first[1:2] + counters[:4] + second)
    assert site.read_load_counts() == {"added": 4, "updated": 2, MISSING: 5}


def test_an_exclusion_of_over_a_twentieth_of_the_views_needs_a_confirmation(site):
    counts = Counter(view.url for view in BASE)
    site.load_batch([], excluded_urls=["/p/30"])
    assert site.read_load_counts() == {"deleted: exclusion": counts["/p/30"]}
    stored = site.read_views()
    assert f"would delete {counts['/p/0']} of" in site.load_batch([], succeeds=False, excluded_urls=["/p/0"])
    assert site.read_views() == stored
    site.load_batch([], excluded_urls=["/p/0"], confirm_deletion=True)
    assert site.read_views() == count_views(view for view in BASE if view.url not in ("/p/0", "/p/30"))


def test_loading_the_same_plan_twice_changes_nothing(site):
    late_views = generate_views(5, 30)
    site.load_batch(late_views)
    site.dbt("run", "--select", "demographics_history+,+demographics_load_log", pages=None)
    assert site.read_views() == count_views(BASE + late_views)
    assert site.rows("select count(distinct build_id) from demographics_load_log") == [(2,)]


@pytest.mark.parametrize("seed", range(2))
def test_a_random_sequence_of_loads_matches_a_multiset(site, seed):
    """The reference: a load is a multiset union, and `replace` first removes the batch's days."""
    rng, expected, batches = random.Random(seed), count_views(BASE), [BASE]
    materialization = site.project / "macros/history/history_materialization.sql"
    source = materialization.read_text()
    steps = ["late rows", "shard", "reload", "partial reload", "replace", "rejection", "failure", "reload"]
    for number, step in enumerate(rng.sample(steps, len(steps))):
        days = range(rng.randrange(3), 4)
        batch = {
            "late rows": generate_views(rng.random(), 20, days=days),
            "shard": generate_views(rng.random(), 800, f"shard{number}-", days),
            "reload": rng.choice(batches),
            "partial reload": rng.sample(BASE, 400),
        }.get(step) or generate_views(rng.random(), 400, days=days)
        if step == "rejection":
            site.load_batch([*batch, *[View("u1", "/p/1", "soon")] * 400], succeeds=False, **CONFIRMED_REPLACE)
        elif step == "failure":
            # Fails after the deletions and the first insertion.
            materialization.write_text(source.replace("    -- A row without a page", "select error('disk full'); --"))
            assert "disk full" in site.load_batch(batch, succeeds=False, **CONFIRMED_REPLACE)
            materialization.write_text(source)
        else:
            site.load_batch(batch, **(CONFIRMED_REPLACE if step == "replace" else {}))
            replaced_days = {view.viewed_at.date() for view in batch if step == "replace"}
            expected = Counter({row: count for row, count in expected.items() if row[2].date() not in replaced_days})
            expected |= count_views(batch)
            batches.append(batch)
        assert site.read_views() == expected, (number, step)


def test_stored_keys_are_recomputed_if_the_engines_hash_has_changed(site):
    keys = "select distinct account_id, account_key, page_id, page_key from demographics_history order by all"
    expected = site.rows(keys)
    site.execute("update demographics_history set account_key = account_key // 2, page_key = page_key // 2")
    site.load_batch([])
    assert site.rows(keys) == expected
