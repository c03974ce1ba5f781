"""Encode the rows of an input as common tools export them. Each encoder returns a `content` for `write_files`."""

import gzip
import io
import json
from datetime import datetime

import openpyxl

from small_site import as_csv, as_dicts


def format_spreadsheet_csv(rows):
    header = [f" {name.replace('_', ' ').title()} " for name in rows[0]]
    empty = [""] * len(header)
    return as_csv(
        [["Export of 1 June", *empty[1:]], empty, header, empty, *rows[1:], []], delimiter=";", lineterminator="\r\n"
    )


def encode_analytics_export(rows):
    text = '\ufeff# -----\n# "All users, by user_id\n\n' + as_csv([[name.upper() for name in rows[0]], *rows[1:]])
    return {"part.csv.gz": gzip.compress(text.encode())}


def split_into_files(rows):
    reversed_columns = [row[::-1] for row in [[name.title() for name in rows[0]], *rows[2:]]]
    return {
        "a.csv": as_csv(rows[:2]).encode(),
        "b.tsv": as_csv(reversed_columns, delimiter="\t").encode(),
        "_SUCCESS": b"",
    }


def encode_json_lines(rows):
    lines = [json.dumps({name: value for name, value in row.items() if value}) for row in as_dicts(rows)]
    return {"000000000000": "\n".join(lines).encode()}


def encode_workbook(rows, sheets=("Export",)):
    def convert_cell(column, value):
        if column in ("viewed_at", "birth_date"):
            return datetime.fromisoformat(value)
        return int(value) if value == "7" else value

    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes on this export"])
    for sheet in map(book.create_sheet, sheets):
        for row in [
            ["Export of 1 June"],
            [],
            rows[0],
            *(list(map(convert_cell, rows[0], row, strict=False)) for row in rows[1:]),
        ]:
            sheet.append(row)
    book.save(file)
    return {"export.xlsx": file.getvalue(), "~$export.xlsx": b"a lock"}


ENCODERS = {
    "workbook": encode_workbook,
    "windows-1252": lambda rows: format_spreadsheet_csv(rows).encode("cp1252"),
    "utf-16": lambda rows: as_csv(rows, delimiter="\t", lineterminator="\r\n").encode("utf-16"),
    "macintosh": lambda rows: (
        as_csv([rows[0], ["  "], *rows[1:]], lineterminator="\r")
        .encode()
        .replace("männlich".encode(), "ma\u0308nnlich\0".encode())
    ),
    "analytics export": encode_analytics_export,
    "several files": split_into_files,
    "json lines": encode_json_lines,
}
