"""Builds from files in each format give the same tables. test_input_readers.py reads every input in every format."""

import pytest

from file_formats import ENCODERS
from small_site import TABLES, SmallSite, as_dicts
from staging import write_parquet

# Together these cover all ENCODERS. The profiles have the text that "macintosh" decomposes, and a workbook's dates.
FORMATS_BY_INPUT = [
    {
        "page_views": "workbook",
        "profiles": "macintosh",
        "pages": "windows-1252",
        "category_examples": "utf-16",
        "opt_outs": "json lines",
    },
    {
        "page_views": "several files",
        "profiles": "workbook",
        "pages": "json lines",
        "category_examples": "windows-1252",
        "opt_outs": "analytics export",
    },
]


@pytest.fixture(scope="module")
def expected_tables(tmp_path_factory):
    """The tables of a build from plain UTF-8 CSV files."""
    site = SmallSite(tmp_path_factory.mktemp("files"))
    site.write()
    site.build()
    return read_tables(site)


@pytest.fixture
def site(tmp_path):
    return SmallSite(tmp_path)


def read_tables(site):
    return site.results() | {name: site.table(name) for name in ["input_counts", "category_examples"]}


def test_plain_csv_files_keep_their_ids_and_text(expected_tables):
    assert expected_tables["clicks"] == [
        ("#8", "/sport/final", 1),
        ("007", "/sport/final", 1),
        ("1234567890.1234567891", "/money/tax", 1),
        ("1234567890.1234567892", "/money/tax", 1),
        ("7", "/life/café", 2),
    ]
    assert expected_tables["catalog"][2][:3] == (
        "/sport/final",
        'The "final", live; 2–1',
        "Two lines,\nthe second’s here",
    )
    assert [row[2] for row in expected_tables["declared"]] == ["35-49", "male", "25-34", "female"]


@pytest.mark.parametrize("formats", FORMATS_BY_INPUT, ids=lambda formats: formats["page_views"])
def test_mixed_formats_build_the_same_tables_as_plain_csv(site, expected_tables, formats):
    site.write(**{name: ENCODERS[formats[name]](rows) for name, rows in TABLES.items()})
    site.build()
    assert read_tables(site) == expected_tables


def test_ids_join_across_types_and_dates_take_their_order_from_the_column(site):
    site.write(page_views={}, profiles={})
    views = [{"user_id": number, "url": "/sport/final", "viewed_at": 1780266600000} for number in [7, 8, 10**15]]
    write_parquet(site.input_directory / "page_views/a.parquet", views)
    write_parquet(
        site.input_directory / "page_views/b.parquet",
        [{"URL": "/sport/final", "User ID": "09", "Views": n} for n in ("1.199", "１")],
    )
    profiles = [(7.0, "f", "12/31/1980"), (1e15, "m", "06/02/2008"), (9.0, "m", None)]
    write_parquet(site.input_directory / "profiles/a.parquet", as_dicts([TABLES["profiles"][0], *profiles]))
    site.build()
    assert site.table("declared_ages") == [("1000000000000000", 17, 17), ("7", 45, 45)]
    assert [row[::2] for row in site.table("clicks")] == [("09", 1200), ("1000000000000000", 1), ("7", 1), ("8", 1)]


def test_a_missing_or_other_library_says_what_to_run(site, monkeypatch):
    site.write()
    monkeypatch.setattr("dbt_demographics.__version__", "0.0.1")
    assert "version 0.0.1 is installed" in site.build(succeeds=False)
    monkeypatch.delattr("dbt_demographics.__version__")
    output = site.build(succeeds=False)
    assert "it is not installed" in output
    assert "pip install" in output
