"""CSV files. Every value is read as text and nothing is sniffed, since DuckDB's guesses lose rows and merge ids."""

import csv
import re
from dataclasses import dataclass
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from dbt_demographics.errors import CommandError
from dbt_demographics.inputs.files import HEAD_BYTES, FileInput, Part, column, is_gzip, literal_paths, read_bytes
from dbt_demographics.inputs.text import decode, is_streamable

DELIMITERS = ",;\t|"
PREAMBLE_LINES = 100
LINE_BYTES = 1 << 23
# Inputs up to this size are checked to their end at once, which gives clearer messages.
CHECKED_BYTES = 1 << 24


@dataclass(frozen=True)
class Layout:
    delimiter: str
    skip: int
    names: tuple[str, ...]


def read(db: DuckDBPyConnection, source: FileInput, files: list[Path]) -> list[Part]:
    """A part for each layout among the files."""
    is_large = sum(file.stat().st_size for file in files) > CHECKED_BYTES
    groups: dict[tuple[Layout, bool], dict[Path, Path]] = {}
    for file in files:
        if is_large and is_streamable(file):
            layout = find_layout(source, file, read_bytes(file, HEAD_BYTES).decode("utf-8-sig", errors="ignore"))
            groups.setdefault((layout, is_gzip(file)), {})[file] = file
        else:
            layout, readable = _check(db, source, file)
            groups.setdefault((layout, False), {})[file] = readable
    return [Part(scan(db, list(group.values()), *how), min(group)) for how, group in groups.items()]


def _check(db: DuckDBPyConnection, source: FileInput, file: Path) -> tuple[Layout, Path]:
    """A file's layout, and the file itself or else a copy that DuckDB can read."""
    text = decode(file, source.encoding)
    layout = find_layout(source, file, text[:HEAD_BYTES])
    readable = file if text.encode() == file.read_bytes() else source.copy(text)
    if readable == file:
        source.starts[file] = "".join(line + "\n" for line in text.split("\n", layout.skip + 1)[:-1]).encode()
    try:
        # If a required column is missing, the build reports that next, which is more helpful.
        if not source.missing_groups(layout.names):
            scan(db, [readable], layout, zipped=False).count("*").fetchall()
    except duckdb.InvalidInputException as error:
        raise CommandError(_explain(file, str(error))) from error
    return layout, readable


def scan(db: DuckDBPyConnection, files: list[Path], layout: Layout, zipped: bool) -> DuckDBPyRelation:
    rows = db.read_csv(
        literal_paths(files),
        auto_detect=False,
        header=True,
        skiprows=layout.skip,
        sep=layout.delimiter,
        columns=dict.fromkeys(layout.names, "varchar"),
        quotechar='"',
        escapechar='"',
        comment="",
        compression="gzip" if zipped else "none",
        max_line_size=LINE_BYTES,
        hive_partitioning=False,
    )
    # Spreadsheets save an empty row as its delimiters.
    return rows.filter(duckdb.CoalesceOperator(*map(column, layout.names)).isnotnull())


def find_layout(source: FileInput, file: Path, head: str) -> Layout:
    """The header is the first line that has the required columns, split by the delimiter that gives the most.

    If no line has them, it is the first of the widest.
    """
    widest, width = None, 0
    for skip, line in enumerate(re.split("\r\n|\r|\n", head, maxsplit=PREAMBLE_LINES)[:PREAMBLE_LINES]):
        splits = {mark: next(csv.reader([line[: csv.field_size_limit()]], delimiter=mark)) for mark in DELIMITERS}
        for delimiter, names in sorted(splits.items(), key=lambda split: -len(split[1])):
            if not source.missing_groups(names):
                return Layout(delimiter, skip, _distinct(names))
            if (named := sum(bool(name.strip()) for name in names)) > width:
                widest, width = Layout(delimiter, skip, _distinct(names)), named
    if widest is None:
        raise CommandError(f"{file} has no header line. Add one that names its columns.")
    return widest


def _distinct(names: list[str]) -> tuple[str, ...]:
    """A repeated name gains spaces, so it stays ambiguous and is refused only if a model needs it."""
    distinct: dict[str, str] = {}
    for position, written in enumerate(names, start=1):
        name = written.strip() or f"column {position}"
        while name.lower() in distinct:
            name += " "
        distinct[name.lower()] = name
    return tuple(distinct.values())


def _explain(file: Path, error: str) -> str:
    """DuckDB's own message advises options that drop rows, and quotes the row."""
    line = re.search(r"Error on Line: (\d+)", error)
    fields = re.search(r"Expected Number of Columns: (\d+) Found: (\d+)", error)
    where = f"{file}, line {line[1]}," if line else str(file)
    if fields:
        return (
            f"{where} has {'more' if int(fields[2]) > int(fields[1]) else 'fewer'} fields than the {fields[1]} "
            "of its header. Correct or remove that line; a value that holds the delimiter needs double quotes."
        )
    if "line size" in error.lower():
        return f"{where} is longer than {LINE_BYTES >> 20} MB. Shorten it, or close its double quote."
    return f"{where} is not valid CSV. Close its double quotes, and double any that are inside a value."
