"""What is taken from the log or from a list: click ids, crawlers, the site's days, a mapping."""

import runpy
import uuid
from datetime import date, datetime

import pytest
import yaml
from crawleruseragents import CRAWLER_USER_AGENTS_DATA

from dbt_demographics.starter import init
from harness import ROOT
from small_site import PAGE_VIEWS, SmallSite, as_csv
from staging import write_parquet

PEOPLES_AGENTS = [
    "Mozilla/5.0 (Linux; Android 15; CPH2581 Build/AP3A.240617.008; wv) Chrome/131.0 Mobile Safari/537.36",
    "Mozilla/5.0 (Linux; Android 4.4.2; HTC Butterfly s) AppleWebKit/537.36 Chrome/80.0 Mobile Safari/537.36",
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148 Instagram 356.0",
    "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 Chrome/131.0.0.0 Safari/537.36 Edg/131.0.0.0",
    "okhttp/4.12.0",
]


@pytest.fixture
def site(tmp_path):
    return SmallSite(tmp_path / "site")


def visits(day, count, url):
    return [[f"u{day}-{n}", url(n), f"2026-06-{day:02} 09:{n % 60:02}:01", ""] for n in range(count)]


def token(number):
    return uuid.uuid5(uuid.NAMESPACE_URL, str(number)).hex


def pages(site):
    return {page for _, page, _ in site.table("clicks")}


def test_a_parameter_that_no_two_visitors_share_is_learnt_and_stays_learnt(site):
    first = visits(2, 12, lambda n: f"/money/tax?page=2&adid={token(n)}")
    site.write(page_views=[*PAGE_VIEWS, *first])
    site.build()
    assert len(pages(site)) == 3 + 12

    site.write(page_views=[PAGE_VIEWS[0], *visits(3, 12, lambda n: f"/sport/final?adid={token(100 + n)}")])
    assert "URL parameter adid" in site.daily()
    expected = {"/sport/final", "/life/café", "/money/tax", "/money/tax?page=2"}
    assert pages(site) == expected and token(1) not in site.stored_text()

    # A link that is shared later does not bring it back, and a day that comes again counts once.
    site.write(page_views=[PAGE_VIEWS[0], *first, *visits(4, 30, lambda n: f"/sport/final?adid={token(0)}")])
    site.daily()
    assert pages(site) == expected and len(site.table("history")) == 6 + 12 + 12 + 30


def test_parameters_that_name_pages_are_not_learnt(site):
    rows = visits(2, 30, lambda n: f"/sport/final?id={n:012}")
    rows += visits(3, 30, lambda n: f"/sport/final?match={n}")
    rows += visits(4, 30, lambda n: f"/sport/final?photo={n % 20:012}")
    rows += visits(5, 30, lambda n: f"/advert?number={n:012}")
    rows += visits(6, 30, lambda n: f"/sport/final?clip={n:012}")
    site.write(page_views=[*PAGE_VIEWS, *rows], pages=[["url"], ["/sport/final"], ["/sport/final?clip=1"]])
    site.build()
    assert pages(site) >= {url for _, url, *_ in rows}


def test_the_listed_crawlers_are_caught_and_people_are_not(site):
    robots = sorted({agent for robot in CRAWLER_USER_AGENTS_DATA for agent in robot["instances"]})
    rows = [[f"robot-{n}", "/sport/final", agent] for n, agent in enumerate(robots)]
    rows += [["007", "/sport/final", ""], *(["7", "/a", agent] for agent in PEOPLES_AGENTS)]
    site.write(page_views=[["user_id", "url", "user_agent"], *rows])
    site.build()
    assert site.report("page_views")["crawler user agent"] >= 0.99 * len(robots)
    assert ("7", "/a", len(PEOPLES_AGENTS)) in site.table("clicks")


def test_the_macro_has_the_pinned_list():
    script = runpy.run_path(str(ROOT / "scripts/list_crawlers.py"))
    assert script["macro"]() == (ROOT / "macros/values/listed_crawlers.sql").read_text()


def test_the_time_zone_reads_times_without_an_offset_and_sets_the_days(site):
    times = {
        "007": "2026-01-15 00:30:00",
        "7": "15.07.2026 00:30",
        "offset": "2026-01-14T23:30:00Z",
        "epoch": "1768433400",
        "serial": "46037.02083333",
        "date": "2026-01-15",
    }
    site.write(
        page_views=[["user_id", "url", "viewed_at"], *([user, "/sport/final", at] for user, at in times.items())]
    )
    typed = {"user_id": "typed", "url": "/a", "viewed_at": datetime(2026, 1, 15, 0, 30)}
    write_parquet(site.input_directory / "page_views/typed.parquet", [typed])
    site.build(time_zone="Europe/Berlin")
    instants = dict.fromkeys([*times, "typed"], datetime(2026, 1, 14, 23, 30))
    instants |= {"7": datetime(2026, 7, 14, 22, 30), "date": datetime(2026, 1, 14, 23)}
    assert {user: at for user, _, at, _ in site.table("page_views")} == instants
    assert {day for _, day, _ in site.table("visitor_days")} == {date(2026, 1, 15), date(2026, 7, 15)}

    site.write(page_views=[["user_id", "url", "viewed_at"]])
    site.daily()
    assert {day for _, day, _ in site.table("visitor_days")} == {date(2026, 1, 14), date(2026, 7, 14)}


def test_init_proposes_the_mapping_that_builds_and_the_build_names_what_is_left(site, tmp_path):
    files = {
        "page_views": [["Export"], ["Customer No.", "Visitor", "Page URL", "event_time", "Headline", "Device"]],
        "profiles": [
            ["Customer No.", "E-mail", "Sex", "Date of Birth"],
            ["1", "", "f", "1990-05-01"],
            ["2", "", "m", "1960-05-01"],
        ],
    }
    files["page_views"] += [[user, f"c{user}", "/a", "2026-06-01 10:00", "Hello", "phone"] for user in "12"]
    for name, rows in files.items():
        (tmp_path / name).write_text(as_csv(rows, delimiter=";"))
    notes = init(tmp_path / "new", {name: str(tmp_path / name) for name in files})
    assert {"page_views: viewed_at is your event_time", "profiles: not used: E-mail"} <= set(notes)

    written = yaml.safe_load((tmp_path / "new/dbt_project.yml").read_text())["vars"]
    site.write()
    output = site.build(pages=None, **{name.removeprefix("demographics_"): value for name, value in written.items()})
    assert "demographics_page_views has columns that are not used: Device." in output
    assert site.table("page_views")[0] == ("1", "/a", datetime(2026, 6, 1, 10), 1)
    assert site.table("catalog")[0][1] == "Hello" and site.table("declared_ages") == [("1", 36, 36), ("2", 66, 66)]

    log = write_parquet(tmp_path / "events.parquet", [{"domain_userid": "c", "derived_tstamp": "", "page_url": "/"}])
    init(tmp_path / "tracked", {"page_views": log, "profiles": str(tmp_path / "profiles")})
    assert (
        yaml.safe_load((tmp_path / "tracked/dbt_project.yml").read_text())["vars"]["demographics_preset"] == "snowplow"
    )
