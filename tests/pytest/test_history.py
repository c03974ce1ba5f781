"""The history loses no event and counts none twice, however the log is delivered."""

import string
from datetime import UTC, date, datetime

import pytest

from small_site import TABLES, SmallSite, as_csv

HEADER = ["user_id", "anonymous_id", "url", "viewed_at", "view_id", "title"]


def view(user_id, cookie, url, day, view_id="", title=""):
    return [user_id, cookie, url, f"2026-06-{day:02} 12:00:00", view_id, title]


FIRST = [
    *(view(user, "", f"/news/{day}", day) for user in ["007", "7"] for day in range(1, 11)),
    view("", "new-login", "/sport/final", 1, title="Old title"),
    view("", "later-shared", "/money/tax", 2),
    view("007", "later-shared", "/money/tax", 2),
    view("quitter", "quitter-cookie", "/life/home", 2),
    view("", "quitter-cookie", "/life/home", 9),
    view("7", "quitter-cookie", "/life/home", 3),
    view("7", "", "/clinic", 3),
    view("7", "", "/clinic", 9),
    view("busy", "", "/news/1", 10),
    view("busy", "", "/news/2", 10),
    view("7", "", "/life/home", 10, "resent"),
    *[view("7", "", "/double", 10)] * 2,
    ["7", "", "/wrong-clock", "2099-01-01 00:00:00", "", ""],
    ["7", "", "/wrong-month", "2026-08-01 00:00:00", "", ""],
    ["7", "", "/no-time", "", "", ""],
]
SECOND = [
    view("member", "new-login", "/sport/final", 11, title="New title"),
    view("7", "later-shared", "/sport/final", 11, title="New title"),
    view("007", "", "/late/within", 8),
    view("7", "", "/life/garden", 10, "resent"),
    *(view("busy", "", f"/news/{page}", 10) for page in [3, 4, 5]),
]
THIRD = [view("", "quitter-cookie", "/life/home", 12), view("007", "", "/news/12", 12)]
LATER = {
    "profiles": [["user_id", "gender"], ["007", "f"], ["7", "m"], ["member", "f"], ["quitter", "f"]],
    "opt_outs": [["user_id"], ["quitter"]],
    "pages": [["url", "category"], ["/sport/final", "Sport"], ["/clinic", "Health"]],
}


def files(*deliveries):
    return {f"{n}.csv": as_csv([HEADER, *rows]).encode() for n, rows in enumerate(deliveries)}


def state(site):
    events = site.rows("select * exclude (delivered_at, changed_at) from demographics_history order by all")
    return site.results(), events


def build_site(directory, **inputs):
    site = SmallSite(directory)
    site.settings |= {"max_daily_pages": 4, "excluded_categories": ["Health"], "confirm_deletion": True}
    site.write(**inputs)
    site.build()
    return site


@pytest.fixture(scope="module")
def site_template(tmp_path_factory):
    """The site after the batch FIRST, with the state and the report of a single build of all batches as attributes."""
    reference = build_site(tmp_path_factory.mktemp("reference"), page_views=files(FIRST, SECOND, THIRD), **LATER)
    site = build_site(tmp_path_factory.mktemp("daily"), page_views=files(FIRST), profiles=LATER["profiles"])
    site.whole, site.whole_report = state(reference), reference.report("page_views")
    return site


@pytest.fixture
def site(site_template, tmp_path):
    return site_template.copy_to(tmp_path)


def test_the_whole_log_again(site):
    site.write(page_views=files(FIRST, SECOND, THIRD), **LATER)
    site.daily()
    assert (state(site), site.report("page_views")) == (site.whole, site.whole_report)
    stored = site.rows("from demographics_history where viewed_at is not null order by all")
    site.daily()
    assert (state(site), site.report("page_views")) == (site.whole, site.whole_report)
    assert site.rows("from demographics_history where viewed_at is not null order by all") == stored
    clicks = site.table("clicks")
    assert {("member", "/sport/final", 2), ("7", "/double", 2), ("later-shared", "/money/tax", 1)} <= set(clicks)
    assert {user for user, *_ in clicks} == {"007", "7", "member", "later-shared"}


@pytest.mark.parametrize("command", [["build"], ["build", "--full-refresh"]], ids=" ".join)
def test_only_the_newest_files_with_some_rows_delivered_again(site, command):
    site.write(page_views=files(FIRST[-6:], SECOND), **LATER)
    site.daily()
    stored = site.stored_text()
    assert "quitter" not in stored
    assert "/clinic" not in stored
    site.write(page_views=files(THIRD), **LATER)
    site.dbt(*command)
    assert state(site) == site.whole
    assert site.report("page_views") == {"read": 2, "kept": 1, "opted out": 1}


def test_a_late_event_is_taken_in_and_noted(site):
    before = site.table("clicks")
    site.write(page_views=files([view("007", "", "/very/late", 2)]), profiles=LATER["profiles"])
    assert "added late (1)" in site.daily()
    assert site.report("page_views") == {"read": 1, "kept": 1}
    assert site.table("clicks") == sorted([*before, ("007", "/very/late", 1)])


def test_a_cookie_stays_blocked_without_the_list_and_is_freed_by_a_list_without_its_account(site):
    site.write(page_views=files(SECOND), **LATER)
    site.daily()
    site.write(page_views=files(THIRD), **LATER)
    site.daily(opt_outs=None)
    assert "quitter-cookie" not in site.stored_text()
    site.write(page_views=files(FIRST, SECOND, THIRD), **(LATER | {"opt_outs": [["user_id"], ["other"]]}))
    # One stored view of another account has lost the blocked cookie, which its copy in the batch has again.
    site.daily(load_mode="replace")
    assert ("quitter", "/life/home", 1) in site.table("clicks")


def test_a_failure_in_the_middle_of_storing_leaves_the_history_whole_and_retry_goes_on(site):
    before = site.table("history")
    site.write(page_views=files(FIRST, SECOND, THIRD), **LATER)
    macro = site.project / "macros/history/history_materialization.sql"
    sql = macro.read_text()
    macro.write_text(sql.replace("    -- A row without a page", "select error('disk full'); --"))
    output = site.daily(succeeds=False)
    macro.write_text(sql)
    assert "disk full" in output
    assert site.table("history") == before
    site.dbt("build", "--select", "demographics_history+")
    assert state(site) == site.whole


@pytest.mark.parametrize(
    ("log", "message"),
    [
        ([["user_id", "url"], ["7", "/a"]], "has no viewed_at, but the stored events have"),
        ([HEADER, ["7", "", "/a", "soon", "", ""], view("7", "", "/rejected", 11)], "1 of 2 rows are dropped"),
        ([HEADER, view("", "", "/rejected", 11)], "no view to use, out of 1 rows"),
    ],
)
def test_a_delivery_is_judged_on_its_own_rows_and_leaves_nothing(site, log, message):
    before = site.table("history")
    site.write(page_views=log)
    assert message in site.daily(succeeds=False)
    assert site.table("history") == before and "/rejected" not in site.stored_text()


def test_ids_that_the_engines_hash_confuses_are_told_apart(site):
    """DuckDB gives a few hundred hashes to all texts that differ only in every eighth byte."""
    ids = [f"visitor{first}0000000{second}" for first in string.ascii_letters for second in string.ascii_letters]
    for half in (ids[::2], ids[1::2]):
        site.write(page_views=files([view(user, "", "/news/1", 10) for user in half]), profiles=LATER["profiles"])
        site.daily()
    assert [row for row in site.table("clicks") if "visitor" in row[0]] == [
        (user, "/news/1", 1) for user in sorted(ids)
    ]


def test_a_day_without_events_passes(site):
    before = site.table("clicks")
    site.write(page_views=[HEADER], profiles=LATER["profiles"])
    site.daily()
    assert site.table("clicks") == before and site.report("page_views") == {"read": 0, "kept": 0}


def test_the_demo_does_not_mix_into_a_history(site):
    assert "holds your own events" in site.build(succeeds=False, **dict.fromkeys(site.settings.keys() & TABLES))


def test_dropping_history_takes_a_confirmation(site):
    drop, days = ("run-operation", "demographics.drop_history", "--args"), "first_day: 2026-06-04, last_day: 2026-06-05"
    count = len(site.table("history"))
    assert "would delete 4 stored rows" in site.dbt(*drop, f"{{{days}}}", succeeds=False)
    site.dbt(*drop, f"{{{days}, confirm: true}}")
    assert len(site.table("history")) == count - 4
    site.write(page_views=files(FIRST), profiles=LATER["profiles"])
    site.daily()
    assert len(site.table("history")) == count
    site.dbt(*drop, "{confirm: true}")
    assert site.table("history") == []


def test_retention_deletes_old_events_and_keeps_them_out(site):
    site.write(page_views=files(FIRST), profiles=LATER["profiles"])
    site.daily(retention_days=(datetime.now(UTC).date() - date(2026, 6, 9)).days)
    assert site.rows("select min(viewed_at::date) from demographics_history") == [(date(2026, 6, 9),)]
    assert site.report("page_views")["past the retention"] == sum("" < row[3] < "2026-06-09" for row in FIRST)


def test_a_view_in_the_future_expires_by_its_load_time(site):
    site.execute("update demographics_history set delivered_at = delivered_at - interval 400 day")
    site.write(page_views=files([["7", "", "/today", datetime.now(UTC), "", ""]]))
    site.daily(retention_days=30)
    assert site.rows("select page_id from demographics_history") == [("/today",)]
