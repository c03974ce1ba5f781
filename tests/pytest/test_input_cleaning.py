"""One build of the dirty site, in a time zone far from UTC, and a test for each kind of dirt."""

import pytest

import dirty_site
from staging import READABLE, Staging


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    directory = tmp_path_factory.mktemp("dirty")
    site = Staging(directory, **dirty_site.write(directory))
    site.thread_count = 2
    profile = site.project / "profiles.yml"
    profile.write_text(profile.read_text().replace("settings:\n", "settings:\n        TimeZone: Asia/Tokyo\n"))
    site.output = site.build()
    with site.connect():
        yield site


def pages_of(site, user_id):
    return dict(site.rows(f"select page_id, views from ({READABLE['clicks']}) where user_id = ?", user_id))


def declared(site, user_id, attribute):
    query = "select class, kind from demographics_declared where user_id = ? and attribute = ? order by class"
    return site.rows(query, user_id, attribute)


def test_urls_become_canonical(site):
    found = {url: list(pages_of(site, f"url-{n}")) for n, url in enumerate(dirty_site.URLS)}
    assert found == {url: [page_id] for url, page_id in dirty_site.URLS.items()}


def test_no_secret_from_a_url_is_stored(site):
    stored = site.stored_text()
    assert [secret for secret in dirty_site.SECRETS if secret in stored] == []


def test_every_spelling_of_a_time_is_the_same_instant(site):
    times = {user: time for user, _, time, _ in site.table("page_views") if user.startswith("time-")}
    found = {written: times.get(f"time-{n}") for n, written in enumerate(dirty_site.TIMES)}
    assert found == dict.fromkeys(dirty_site.TIMES, dirty_site.INSTANT)


def test_every_row_of_the_log_is_accounted_for(site):
    dropped = {reason: len(rows) for reason, rows in dirty_site.DROPPED_VIEWS.items()} | {"repeated view_id": 1}
    dropped["excluded page"] += 1  # the member's login
    read = len(dirty_site.page_views())
    notes = {"on a shared cookie, not trained on": 1, "placeholder account, counted under the cookie": 60}
    assert site.report("page_views") == {"read": read, "kept": read - sum(dropped.values())} | dropped | notes
    assert pages_of(site, "dropped") == pages_of(site, "scraper") == {}


def test_the_other_inputs_are_accounted_for(site):
    assert site.report("opt_outs") == {"read": 5, "kept": 3, "repeated user": 1, "blank user": 1, "matches nobody": 1}
    assert site.report("category_examples") == {"read": 3, "kept": 1, "excluded category": 1, "blank content": 1}
    pages = {"read": len(dirty_site.pages()), "blank page": 1, "merged with another row of the page": 1}
    assert (pages | {"content cut to the limit": 1}).items() <= site.report("pages").items()
    profiles = {
        "opted out": 1,
        "blank user": 1,
        "not a viewer": 1,
        "merged with another row of the user": 3,
        "gender: unknown value, kept as other": 1,
        "gender: conflicting values, no label": 1,
        "age_group: unreadable value, no label": 1,
        "age_group: implausible value, no label": 7 + 12,
        "age_group: range overlaps several groups, not trained on": 2,
    }
    assert profiles.items() <= site.report("profiles").items()
    assert "cannot be read, such as hijra" in site.output


def test_odd_but_valid_views_are_kept(site):
    for user_id in ["007", "7", "1234567890.1234567891", "1234567890.1234567892", "no-agent", "no-time", "phone"]:
        assert pages_of(site, user_id) == {"example.com/a": 1}
    assert pages_of(site, "repeater") == {"example.com/a": 3 + 1 + 1}


def test_ids_and_parameters_that_stand_for_something_else(site):
    assert pages_of(site, "ann.lee@example.net") == {"example.com/a": 2}
    assert pages_of(site, "everybody") == {}
    assert pages_of(site, "crowd-59") == pages_of(site, "clicker-3") == {"example.com/a": 1}


def test_a_cookie_joins_its_account_even_if_the_login_page_is_excluded(site):
    assert pages_of(site, "member") == {"/before": 1}
    assert pages_of(site, "own-cookie") == {}


def test_a_shared_cookie_belongs_to_neither_account(site):
    assert [list(pages_of(site, user)) for user in ["mother", "son", "shared-cookie"]] == [
        ["/hers"],
        ["/his"],
        ["/family"],
    ]
    assert site.rows("select user_id from demographics_visitors where is_shared_cookie") == [("shared-cookie",)]


def test_opted_out_ids_never_reach_the_file(site):
    assert pages_of(site, "flatmate") == {"example.com/a": 1}
    stored = site.stored_text() + site.warehouse.read_bytes().decode("latin-1")
    assert [name for name in ["leaver", "refusing-cookie", "never-seen"] if name in stored] == []


def test_excluded_pages_are_in_no_table(site):
    stored = site.stored_text()
    assert [name for name in ["/diabetes", "/account/orders", "/health/unlisted"] if name in stored] == []


def test_pages_become_plain_text(site):
    catalog = {page: rest for page, *rest in site.rows("select page_id, title, content from demographics_catalog")}
    assert [catalog[f"/text/{n}"] for n in range(len(dirty_site.TEXTS))] == [
        [text] * 2 for text in dirty_site.TEXTS.values()
    ]
    assert catalog["/before"] == ["Before", None]
    assert catalog["/long"] == [None, "é" * 100_000]


def test_categories_are_trimmed_paths(site):
    filed = [category for page, category, is_filed in site.table("page_categories") if page == "/filed" and is_filed]
    assert filed == ["Life/Family", "Money/Tax", "Sport/Football"]
    assert [row[:2] for row in site.table("category_examples") if not row[2]] == [("Sport/Football", "cup final")]


def test_genders(site):
    found = {written: declared(site, f"gender-{n}", "gender") for n, written in enumerate(dirty_site.GENDERS)}
    assert found == {written: [result] if result else [] for written, result in dirty_site.GENDERS.items()}


def test_ages(site):
    def expected(groups):
        kind = "kept" if groups == ["undisclosed"] else "label" if len(groups) == 1 else "candidate"
        return [(group, kind) for group in groups]

    found = {case: declared(site, f"age-{n}", "age_group") for n, case in enumerate(dirty_site.AGES)}
    assert found == {case: expected(groups) for case, groups in dirty_site.AGES.items()}
    assert ("age-0", 17, 17) in site.table("declared_ages")
    assert declared(site, "epoch-0", "age_group") == []


def test_repeated_profiles(site):
    assert declared(site, "twice", "gender") == declared(site, "changed", "gender") == [("female", "label")]
    assert declared(site, "twice", "age_group") == [("25-34", "label")]
    assert declared(site, "conflict", "gender") == declared(site, "conflict", "age_group") == []
    assert ("conflict", 15, 15) in site.table("declared_ages")


def test_classes_are_numbered_in_order(site):
    classes = site.rows("select class, min_age, max_age from demographics_classes order by class_index")
    ages = [("0-17", 0, 17), ("18-24", 18, 24), ("25-34", 25, 34), ("35-49", 35, 49), ("50+", 50, None)]
    assert classes == [("female", None, None), ("male", None, None), *ages]
