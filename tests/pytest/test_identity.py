"""Identity resolution: variants of one id, placeholder accounts, opt-outs and consent.

Independent cases share a build. Each has its own ids and its own page, by which `get_view_counts` selects its users.
"""

import pytest

from small_site import SmallSite

UUID = "3e8bc5e2-9a4b-402b-83d7-b7496907e173"
ACCOUNT_UUID, COOKIE_UUID = UUID.replace("3e", "5d"), UUID.replace("3e", "4f")
HEADER = ["user_id", "anonymous_id", "url", "viewed_at"]
PROFILES = [["user_id", "gender", "age", "anonymous_id"], ["ann", "f", "30", ""], ["bob", "m", "40", ""]]
# As {id in the log: the same id in the opt-outs}.
OPT_OUT_VARIANTS = {
    UUID.upper(): UUID,
    "a1b2c3d4-0000-4000-8000-00000000000a": "{A1B2C3D4-0000-4000-8000-00000000000A}",
    "a1b2c3d4-0000-4000-8000-00000000000b": "a1b2c3d400004000800000000000000b",
    "a1b2c3d400004000800000000000000c": "urn:uuid:a1b2c3d4-0000-4000-8000-00000000000c",
    "Ann.Lee@Example.org": "<ann.lee@example.org>\t",
    "000123": "123",
    "456": "00456",
    "4711": "4711.0",
    "kai@example.jp": "Ｋａｉ＠ｅｘａｍｐｌｅ．ｊｐ",
    "end-of-sentence": "end-of-sentence.",
    "4712.0": "4712",
    "1234567": "1,234,567",
    "88812140633506421": "'88812140633506421",
    "00789": '="00789"',
    "CRM-77": "crm-77",
    "1111111111.2222222222": "GA1.2.1111111111.2222222222",
}
SIMILAR_IDS = {"1230", "4711.5", "crm-7", "a1b2c3d4-0000-4000-8000-00000000000d"}
GUEST_COOKIES = {f"guest-cookie-{n}" for n in range(6)}


def make_views(url, *ids, day=1):
    """Return a view of `url` for each of `ids`, which is an account or a pair of an account and a cookie."""
    pairs = [(each, "") if isinstance(each, str) else each for each in ids]
    return [[account, cookie, url, f"2026-06-{day:02} 10:00:00"] for account, cookie in pairs]


OPT_OUT_VIEWS = make_views(
    "/opt-out", *((user, f"cookie-{n}") for n, user in enumerate([*OPT_OUT_VARIANTS, *sorted(SIMILAR_IDS)]))
)
PLACEHOLDER_NAME_VIEWS = [
    *make_views("/placeholder-name", ("anon", "laptop"), *(("guest", cookie) for cookie in sorted(GUEST_COOKIES))),
    *make_views("/placeholder-name", ("", "laptop"), day=2),
]
VARIANT_VIEWS = make_views(
    "/variant",
    *[ACCOUNT_UUID.upper(), ("Cy@Example.org", COOKIE_UUID), "CY@EXAMPLE.ORG", ("", COOKIE_UUID.upper())],
    *["12.0", "12", "012", "aBc", "abc"],
)
VARIANT_PROFILES = [[ACCOUNT_UUID, "f", "14", ""], ["cy@example.org", "m", "", ""], ["'12", "f", "", ""]]
# They set the mean number of views per account, with which the account `0` is compared.
SINGLE_VIEWS = make_views("/single", *(f"u{n}" for n in range(50)))


def write_inputs(site, views, profiles=(), opt_outs=()):
    site.write(
        page_views=[HEADER, *make_views("/sport/final", "ann", "bob"), *views],
        profiles=[*PROFILES, *profiles],
        opt_outs=[["user_id"], *([user] for user in opt_outs)],
    )


def get_view_counts(site, url):
    return {user: view_count for user, page_id, view_count in site.table("clicks") if page_id == url}


def get_genders(site):
    return {user: value for user, attribute, value, _ in site.table("declared") if attribute == "gender"}


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    """A build without opt-outs."""
    site = SmallSite(tmp_path_factory.mktemp("first_run"))
    views = [*OPT_OUT_VIEWS, *PLACEHOLDER_NAME_VIEWS, *VARIANT_VIEWS, *SINGLE_VIEWS, *make_views("/zero", *["0"] * 20)]
    write_inputs(site, views, VARIANT_PROFILES)
    site.build()
    return site


@pytest.fixture(scope="module")
def second_run(first_run, tmp_path_factory):
    """A daily run after `first_run`, which adds opt-outs and another variant of ACCOUNT_UUID."""
    site = first_run.copy_to(tmp_path_factory.mktemp("second_run"))
    views = make_views("/opt-out", *(("", f"cookie-{n}") for n in range(len(OPT_OUT_VARIANTS))), day=2)
    views += make_views("/variant", ACCOUNT_UUID, day=2)
    write_inputs(site, views, VARIANT_PROFILES, opt_outs=[*OPT_OUT_VARIANTS.values(), "unmatched", "anonymous"])
    site.daily()
    return site


@pytest.fixture(scope="module")
def first_run_with_opt_outs(tmp_path_factory):
    site = SmallSite(tmp_path_factory.mktemp("opt_outs"))
    views = [*OPT_OUT_VIEWS, *PLACEHOLDER_NAME_VIEWS, *SINGLE_VIEWS, *make_views("/zero", *["0"] * 200)]
    views += make_views("/blocked", ("gone", COOKIE_UUID)) + make_views("/blocked", ("", COOKIE_UUID.upper()), day=2)
    views += make_views("/child", ("child", "tablet"), ("", "handset")) + make_views("/gender", "cy")
    profiles = [["child", "m", "14", "handset"], ["ann", "femael", "", ""], ["cy", "xe/xem", "", ""]]
    profiles += [["bob", "m", "", ""]] * 6
    write_inputs(site, views, profiles, opt_outs=[*OPT_OUT_VARIANTS.values(), "anon", "gone", "HANDSET"])
    site.build()
    return site


def test_an_opt_out_matches_every_variant_of_an_id(first_run_with_opt_outs):
    assert get_view_counts(first_run_with_opt_outs, "/opt-out").keys() == SIMILAR_IDS


def test_a_later_opt_out_matches_every_variant_of_a_stored_id(first_run, second_run):
    assert get_view_counts(first_run, "/opt-out").keys() == {*OPT_OUT_VARIANTS, *SIMILAR_IDS}
    assert get_view_counts(second_run, "/opt-out").keys() == SIMILAR_IDS
    row_count = len(OPT_OUT_VARIANTS) + 2
    assert second_run.report("opt_outs") == {"read": row_count, "kept": row_count, "matches nobody": 2}


def test_a_blocked_cookie_matches_case_insensitively(first_run_with_opt_outs):
    assert get_view_counts(first_run_with_opt_outs, "/blocked") == {}


def test_variants_of_one_id_are_one_user_under_a_variant_from_the_log(first_run):
    expected = {ACCOUNT_UUID.upper(): 1, "Cy@Example.org": 3, "12": 2, "012": 1, "aBc": 1, "abc": 1}
    assert get_view_counts(first_run, "/variant") == expected
    genders = {ACCOUNT_UUID.upper(): "female", "Cy@Example.org": "male", "12": "female"}
    assert get_genders(first_run) == {"ann": "female", "bob": "male"} | genders
    assert "not a viewer" not in first_run.report("profiles")


def test_a_later_variant_takes_over_the_stored_views(second_run):
    assert get_view_counts(second_run, "/variant")[ACCOUNT_UUID] == 2


def test_a_placeholder_account_is_detected_by_its_name_or_its_cookie_count(tmp_path):
    ids = [(name, f"named-{n}") for n, name in enumerate(["Guest", "-1", "[object Object]", "0" * 32])]
    ids += [("0", f"zero-{n}") for n in range(6)]
    ids += [(account, f"{account}-{n}") for account in ("web", "shop") for n in range(51)]
    cookies = {cookie for _, cookie in ids} - {"web-0"}
    ids += ["web", ("dan", "web-0"), ("eve", "00000000-0000-0000-0000-000000000000")]
    ids += [("devices", f"device-{n}") for n in range(50)]
    views = make_views("/a", *ids)
    for n in range(90):
        views += make_views("/a", ("private", f"tab-{n}"), day=1 + n % 30)
    site = SmallSite(tmp_path)
    write_inputs(site, views, [["private", "f", "", ""], ["shop", "m", "", ""], ["guest", "f", "", ""]])
    site.build()
    assert get_view_counts(site, "/a") == dict.fromkeys(cookies, 1) | {"dan": 2, "eve": 1, "private": 90, "devices": 50}
    assert site.report("page_views")["placeholder account and no cookie"] == 1
    assert site.report("page_views")["placeholder account, counted under the cookie"] == 6 + 2 * 51
    assert site.report("profiles")["placeholder account"] == 2
    assert "such as 0, shop, web." in site.dbt("run", "--select", "+demographics_aliases")


def test_an_opt_out_with_a_placeholder_name_and_one_cookie_is_applied(first_run_with_opt_outs):
    assert get_view_counts(first_run_with_opt_outs, "/placeholder-name").keys() == GUEST_COOKIES


def test_an_opt_out_with_a_placeholder_name_is_validated_against_the_stored_logins(first_run, tmp_path):
    site = first_run.copy_to(tmp_path)
    expected = get_view_counts(site, "/placeholder-name") | {"guest-cookie-0": 2}
    del expected["laptop"]
    views = make_views("/placeholder-name", ("guest", "guest-cookie-0"), day=3)
    write_inputs(site, views, opt_outs=["guest"])
    assert "lists guest, which has so many cookies" in site.daily(succeeds=False)
    write_inputs(site, views, opt_outs=["ANON"])
    site.daily()
    assert get_view_counts(site, "/placeholder-name") == expected


def test_without_cookies_the_account_0_is_a_user_unless_it_has_far_more_views(first_run, first_run_with_opt_outs):
    assert get_view_counts(first_run, "/zero") == {"0": 20}
    assert get_view_counts(first_run_with_opt_outs, "/zero") == {}


def test_an_opted_out_cookie_keeps_the_profile_of_its_account(first_run_with_opt_outs):
    assert first_run_with_opt_outs.table("declared_ages") == [("ann", 30, 30), ("bob", 40, 40), ("child", 14, 14)]
    assert "handset" not in first_run_with_opt_outs.stored_text()


def test_a_known_gender_takes_precedence_over_an_equally_recent_unknown_value(first_run_with_opt_outs):
    assert get_genders(first_run_with_opt_outs) == {"ann": "female", "bob": "male", "cy": "other", "child": "male"}


def test_only_views_with_consent_are_stored(tmp_path):
    consents = {"ann": "TRUE", "bob": "1", "cy": "granted", "refuser-1": "No", "refuser-2": "0", "refuser-3": ""}
    views = [[*make_views("/sport/final", user)[0], consent] for user, consent in consents.items()]
    site = SmallSite(tmp_path)
    site.write(page_views=[[*HEADER, "Consent"], *views], profiles=PROFILES)
    site.build()
    assert site.report("page_views") == {"read": 6, "kept": 3, "no consent": 3}
    assert "refuser" not in site.stored_text()
