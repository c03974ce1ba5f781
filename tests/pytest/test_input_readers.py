"""The file readers, called directly with the arguments that the model demographics_settings gives them."""

import gzip
import json
import random
import unicodedata
from types import SimpleNamespace

import duckdb
import pytest

from dbt_demographics.inputs import delimited, open_inputs
from dbt_demographics.inputs.files import find_files
from dbt_demographics.inputs.text import decode
from file_formats import ENCODERS, encode_analytics_export, encode_workbook, format_spreadsheet_csv
from small_site import PAGE_VIEWS, PROFILES, TABLES, SmallSite, as_csv, as_dicts, write_files

EXPECTED_ROWS = {name: as_dicts(rows) for name, rows in TABLES.items()}

# As {case: (input name, content, substrings of the error message)}.
UNREADABLE_FILES = {
    "extra field": (
        "page_views",
        [*PAGE_VIEWS[:3], ["9", "/a", "2026-06-01", "Hello", "world"]],
        ["export (1).csv, line 4", "more fields than the 4", "double quotes"],
    ),
    "missing file": ("pages", {}, ["demographics_pages: no file matches", "Correct the path"]),
    "one file lacks a column": (
        "page_views",
        {"a.csv": as_csv(PAGE_VIEWS).encode(), "b.csv": b"user_id,path\n7,/a\n"},
        ["b.csv has no column page_id or url"],
    ),
    "truncated gzip": ("profiles", gzip.compress(as_csv(PROFILES).encode())[:-12], ["incomplete gzip"]),
    "corrupt workbook": ("profiles", {"crm.xlsx": b"PK\x03\x04"}, ["crm.xlsx is an archive", "save it again"]),
    "ambiguous workbook": (
        "profiles",
        encode_workbook(PROFILES, ["May", "June"]),
        ["several sheets that could be this input: May, June"],
    ),
}


@pytest.fixture(scope="module")
def settings_row(tmp_path_factory):
    """The columns `settings` and `files` of demographics_settings."""
    site = SmallSite(tmp_path_factory.mktemp("readers"))
    site.dbt("run", "--select", "demographics_settings")
    return site.rows("select settings, files from demographics_settings")[0]


@pytest.fixture
def db(tmp_path):
    with duckdb.connect(tmp_path / "warehouse.duckdb") as connection:
        yield connection


@pytest.fixture
def open_files(db, settings_row, tmp_path):
    """A function that writes the given inputs, opens them as views in `db`, and returns the error messages."""
    settings, files = settings_row
    column_specs = {name: spec for name, _, spec in json.loads(files)}
    directory = tmp_path / "o'neil [2026]"

    def write_and_open(**inputs):
        for name, content in inputs.items():
            write_files(directory / name, content)
        specs = json.dumps([[name, str(directory / name), column_specs[name]] for name in inputs])
        relation = db.sql("select ? as settings, ? as files", params=[settings, specs])
        result = open_inputs(db, relation, SimpleNamespace(database="warehouse", schema="main"))
        return [message for message in result["message"].to_pylist() if message]

    return write_and_open


def read_view(db, name):
    """Return the rows as dicts, normalized as the SQL models do: keys in snake case, values in NFC, "" for null."""
    view = db.table(f"demographics_file_{name}")
    header = [column.lower().replace(" ", "_") for column in view.columns]
    rows = [[unicodedata.normalize("NFC", value or "") for value in row] for row in view.fetchall()]
    return as_dicts([header, *rows])


@pytest.mark.parametrize("file_format", ENCODERS)
def test_every_input_is_read_in_every_format(db, open_files, file_format):
    assert open_files(**{name: ENCODERS[file_format](rows) for name, rows in TABLES.items()}) == []
    assert {name: read_view(db, name) for name in TABLES} == EXPECTED_ROWS


def test_large_files_are_streamed_to_the_same_rows(db, open_files, monkeypatch):
    monkeypatch.setattr(delimited, "CHECKED_BYTES", 0)
    monkeypatch.setattr(delimited, "_check", None)
    inputs = {"page_views": encode_analytics_export(PAGE_VIEWS), "profiles": format_spreadsheet_csv(PROFILES).encode()}
    assert open_files(**(TABLES | inputs)) == []
    assert {name: read_view(db, name) for name in TABLES} == EXPECTED_ROWS


def test_a_large_file_is_decoded_if_its_first_non_ascii_byte_is_past_the_head(db, open_files, monkeypatch):
    monkeypatch.setattr(delimited, "CHECKED_BYTES", 0)
    monkeypatch.setattr(delimited, "HEAD_BYTES", 1 << 21)
    assert open_files(profiles=(("#" * 20_000 + "\n") * 60 + as_csv(PROFILES)).encode("cp1252")) == []
    assert read_view(db, "profiles") == EXPECTED_ROWS["profiles"]


@pytest.mark.parametrize("case", UNREADABLE_FILES)
def test_an_unreadable_file_gives_one_error_with_its_cause(open_files, case):
    name, content, substrings = UNREADABLE_FILES[case]
    (message,) = open_files(**(TABLES | {name: content}))
    assert message.startswith(f"demographics_{name}: ")
    assert [substring for substring in substrings if substring not in message] == [], message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_any_short_text_is_decoded_as_it_was_written(tmp_path, encoding):
    rng = random.Random(0)
    for _ in range(100):
        text = "id,name\n" + "".join(rng.choices(["é ", "männlich", "€1", "’s", "ß ", "Œuf", "a", "\n"], k=3))
        (tmp_path / "file").write_bytes(text.encode(encoding))
        assert decode(tmp_path / "file", None) == text


def test_what_tools_leave_beside_the_data_is_skipped(tmp_path):
    log = tmp_path / ".cache/_log"
    expected = ["2026/a.csv", "_day=1/b.csv"]
    for name in [*expected, ".ipynb_checkpoints/a.csv", "2026/_temporary/0/a.csv", "__MACOSX/a.csv", "Thumbs.db"]:
        (log / name).parent.mkdir(parents=True, exist_ok=True)
        (log / name).touch()
    for pattern in (log, log / "**/*.csv", log / "*/*"):
        assert find_files(str(pattern)) == [log / name for name in expected]
