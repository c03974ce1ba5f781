"""Ambiguous or unusable input fails the build, names its cause and fix, and changes neither history nor report.

Errors that one validation step reports together share a case. test_input_readers.py has each error of the file readers.
"""

import gzip

import pytest

from file_formats import encode_workbook
from small_site import PAGE_VIEWS, PROFILES, SmallSite, as_csv


def make_profiles(**columns):
    """Return the `profiles` input with the given values for the first users of PAGE_VIEWS."""
    return {"profiles": [["user_id", *columns], *zip(["007", "7", "#8"], *columns.values(), strict=False)]}


# As {case: (inputs, substrings of the output)}.
INVALID_INPUTS = {
    "unreadable files": (
        {
            "page_views": [*PAGE_VIEWS[:3], ["9", "/a", "2026-06-01", "Hello", "world"]],
            "profiles": gzip.compress(as_csv(PROFILES).encode())[:-12],
            "pages": {},
            "opt_outs": {"crm.xlsx": b"PK\x03\x04"},
        },
        ["export (1).csv, line 4", "incomplete gzip", "demographics_pages: no file matches", "crm.xlsx is an archive"],
    ),
    "one missing column in each input": (
        {"page_views": [["visitor", "url"], ["7", "/a"]], "opt_outs": b"gone\n"} | make_profiles(city=["Oslo"]),
        [
            "demographics_page_views has no column user_id or anonymous_id.",
            "Columns found: visitor, url. Name yours in demographics_columns",
            "demographics_opt_outs has no column user_id",
            "demographics_profiles has no column gender or birth_date",
            "Columns found: user_id, city",
        ],
    ),
    "several missing columns": (
        {"page_views": [["Export"], ["who", "where"], ["7", "/a"]], "profiles": [["crm", "sex"], ["7", "f"]]},
        [
            "demographics_page_views has no column user_id or anonymous_id; no column page_id or url",
            "Columns found: who, where",
            "demographics_profiles has no column user_id; no column gender or",
        ],
    ),
    "duplicate column": (
        {"profiles": [["user_id", "User ID", "age"], ["7", "8", "30"]]},
        ["2 columns that could be user_id"],
    ),
    "opt-out in scientific notation": ({"opt_outs": [["user_id"], ["9.91214E+15"]]}, ["opt_outs", "9.91214E+15"]),
    "opt-out rounded by a workbook": (
        {"opt_outs": encode_workbook([["user_id"], [9912140633506421]])},
        ["such as 9.91214063350642E+15"],
    ),
    "profile id in scientific notation": (
        {"profiles": [*PROFILES, ["1,2e+17", "f", ""]]},
        ["demographics_profiles has ids whose last digits", "1,2e+17"],
    ),
    "opt-out rounded to 15 digits": ({"opt_outs": [["user_id"], ["1234567890.12346"]]}, ["such as 1234567890.12346"]),
    "opt-out with zeros for its last digits": (
        {
            "opt_outs": [["user_id"], ["9912140633506420"]],
            "page_views": [*PAGE_VIEWS, ["9912140633506421", "/a", "", ""]],
        },
        ["such as 9912140633506420", "write it with ' in front"],
    ),
    "opt-out of a placeholder account": (
        {
            "opt_outs": [["user_id"], ["0"]],
            "page_views": [["user_id", "anonymous_id", "url"], *(["0", f"c{n}", "/a"] for n in range(9))],
        },
        ["lists 0", "placeholder"],
    ),
    "unparseable consent and time": (
        {
            "page_views": [
                ["user_id", "url", "viewed_at", "consent"],
                ["7", "/a", "", "C0001"],
                ["7", "/a", "noon", "1"],
            ]
        },
        [
            "1 of 2 rows are dropped (unreadable consent)",
            "granted or denied",
            "1 of 2 rows are dropped (unreadable time)",
            "Write viewed_at as",
        ],
    ),
    "profiles without rows": ({"profiles": PROFILES[:1]}, ["demographics_profiles has no row to use"]),
    "no profile matches": (
        {"profiles": [["user_id", "gender"], ["crm-1", "f"], ["crm-2", "m"]]},
        ["Profile ids: crm-1, crm-2", "Viewer ids: #8, 007"],
    ),
    "no page matches": ({"pages": [["url"], ["https://example.com/sport/final"]]}, ["demographics_ignore_hosts"]),
    "gender codes and unparseable birth dates": (
        make_profiles(gender=["1", "2"], birth_date=["spring", "295860"]),
        ["such as 1, 2", "demographics_gender_values", "birth_date 295860", "as 1980-12-31"],
    ),
    "H and M": (make_profiles(gender=["H", "M"]), ["both H and M", "demographics_gender_values"]),
    "ambiguous date order": (
        make_profiles(birth_date=["01/02/1980", "03/04/1990"]),
        ["03/04/1990", "demographics_date_order"],
    ),
    "mixed date orders": (
        make_profiles(birth_date=["31/12/1980", "12/31/1980"]),
        ["has both 31/12/1980 and 12/31/1980"],
    ),
}

INVALID_SETTINGS = {
    "no profiles": ({"profiles": None}, ["demographics_profiles is not", "never mixes"]),
    "demo and own data": ({"demo": True}, ["demographics_demo is true", "never mixes"]),
    "mapped column absent": (
        {"columns": {"page_views": {"viewed_at": 'the "time"'}}},
        ['no column the "time"', "Columns found: user_id, url, viewed_at, title"],
    ),
    "mapping the wrong way round": ({"columns": {"page_views": {"visitor": "user_id"}}}, ["Our name goes on the left"]),
    "wrong type": (
        {"excluded_categories": 5, "columns": ["user_id"]},
        ["demographics_columns is", "must be a mapping"],
    ),
    "unknown time zone": ({"time_zone": "Europe/Berln"}, ["demographics_time_zone", "Europe/Berlin"]),
    "unknown scheme": ({"pages": "ftp://127.0.0.1/pages.csv"}, ["ftp:// is not supported"]),
    "bands out of order": ({"age_bands": [35, 18]}, ["demographics_age_bands", "rising order"]),
    "regular expression": ({"excluded_urls": ["^/account"]}, ["not regular expressions"]),
}


@pytest.fixture(scope="module")
def site_template(tmp_path_factory):
    site = SmallSite(tmp_path_factory.mktemp("validation"))
    site.write()
    site.build_output = site.build()
    site.initial_tables = read_report_and_history(site)
    return site


@pytest.fixture
def site(site_template, tmp_path):
    return site_template.copy_to(tmp_path)


def read_report_and_history(site):
    with site.connect():
        return site.table("_input_report"), site.table("history")


def assert_build_fails(site, substrings, **settings):
    output = site.build(succeeds=False, **settings)
    assert [substring for substring in substrings if substring not in output] == [], output[-3000:]
    assert "Completed with 1 error," in output
    assert read_report_and_history(site) == site.initial_tables


def test_a_class_with_few_labels_builds_with_a_warning(site_template):
    assert "age_group has too few labels to learn some classes (0-17: 0," in site_template.build_output


@pytest.mark.parametrize("case", INVALID_INPUTS)
def test_invalid_input(site, case):
    inputs, substrings = INVALID_INPUTS[case]
    site.write(**inputs)
    assert_build_fails(site, substrings)


@pytest.mark.parametrize("case", INVALID_SETTINGS)
def test_invalid_setting(site, case):
    settings, substrings = INVALID_SETTINGS[case]
    assert_build_fails(site, substrings, **settings)


def test_labels_of_one_class_or_of_too_many_classes_fail_training(tmp_path):
    site = SmallSite(tmp_path)
    site.write(
        page_views=[["user_id", "url"], *([user, "/sport/final"] for user in range(51))],
        profiles=[
            ["user_id", "gender", "city"],
            *([user, "F" if user < 2 else "", f"Town {user}"] for user in range(51)),
        ],
    )
    output = site.dbt("run", "--select", "+demographics_class_errors", succeeds=False, attributes=["gender", "city"])
    assert "at least two classes" in output and "female: 2, male: 0" in output
    assert "city has 51 classes, and the limit is 50" in output


def test_the_vars_that_the_messages_name_settle_each_case(tmp_path):
    site = SmallSite(tmp_path)
    site.write(
        page_views=[
            ['Who\'s "there"', *PAGE_VIEWS[0][1:]],
            *PAGE_VIEWS[1:],
            ["7", "/find?q=tea&id=3", "2026-06-01", ""],
        ],
        profiles=as_csv(
            [
                ["user_id", "gender", "birth_date", "Тариф"],
                ["007", "H", "01/06/2008", "Золото"],
                ["7", "M", "02/06/2008", "золото"],
                ["#8", "1.0", "", "Серебро"],
                ["1234567890.1234567891", "", "", "Золото"],
                ["1234567890.1234567892", "", "", "prefer not to say"],
            ]
        ).encode("cp1251"),
        pages=[["url"], ["https://example.com/sport/final"]],
    )
    site.build(
        columns={"page_views": {"user_id": 'Who\'s "there"'}, "profiles": {"plan": "тариф"}},
        attributes=["plan", "gender", "age_group"],
        gender_values={"H": "male", "M": "female", "1": "other"},
        date_order={"birth_date": "dmy"},
        age_bands=[18],
        encoding="cp1251",
        ignore_hosts=True,
        window_days=7,
        url_parameters=["q"],
    )
    assert [row[1] for row in site.rows("from demographics_classes order by class_index")] == [
        *["Золото", "Серебро", "female", "male", "0-17", "18+"]
    ]
    assert [row[2] for row in site.table("declared")] == [
        *["other", "Серебро", "18+", "male", "Золото", "Золото", "undisclosed", "0-17", "female", "Золото"]
    ]
    assert site.table("clicks")[-2:] == [("7", "/find?q=tea", 1), ("7", "/life/café", 1)]
    assert site.report("page_views") == {"read": 8, "kept": 6, "opted out": 1, "outside the window": 1}


def test_the_report_test_fails_when_a_row_is_lost(site):
    view = site.project / "models/history/demographics_batch_events.sql"
    view.write_text(view.read_text() + " where account_id <> '#8'")
    assert "FAIL 1 demographics_input_rows_add_up" in site.build(succeeds=False)
