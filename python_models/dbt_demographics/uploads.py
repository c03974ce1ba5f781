"""Segments as files for an ad server, under ids that are hashed with the site's secret."""

import csv
import hmac
import json
import os
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from dbt_demographics.errors import CommandError
from dbt_demographics.exported import Exports

SECRET, SHORTEST_SECRET = "DEMOGRAPHICS_SECRET", 16
IAB_AUDIENCE_TAXONOMY = 4  # Version 1.1, in OpenRTB's list of `segtax` values.

# A member is known to the ad server by their own id, or by a cookie's while they are logged out.
MEMBERS = """
    select segment, user_id, unnest(list_prepend(user_id, coalesce(cookies, []))) as id
    from demographics__segment_members
    left join (select user_id, list(anonymous_id) as cookies from demographics__cookies group by all) using (user_id)
    where list_contains(?, segment)
"""


class Members:
    """The members of some segments. With a file of `consented` ids, one to a line, only those."""

    def __init__(self, folder: Path, segments: list[str], consented: Path | None) -> None:
        secret = os.environ.get(SECRET, "").encode()
        if len(secret) < SHORTEST_SECRET:
            raise CommandError(
                f"Set {SECRET} to at least {SHORTEST_SECRET} random characters, which your site hashes ids with too."
            )
        exports = Exports(folder, ["segments", "segment_members", "cookies"])
        known = dict(exports.db.sql("select segment, iab_ids from demographics__segments order by segment").fetchall())
        for name in set(segments) - set(known):
            raise CommandError(f"There is no segment {name}. The segments are: {'; '.join(known)}.")
        self.iab_ids: dict[str, list[str]] = {name: known[name].split(",") if known[name] else [] for name in segments}
        self.have_consented = consented is not None
        allowed = _read_ids(consented) if consented else None
        self.segments: dict[str, list[str]] = {}
        for segment, user_id, own_id in exports.db.execute(MEMBERS, [segments]).fetchall():
            if allowed is None or user_id in allowed or own_id in allowed:
                self.segments.setdefault(hmac.digest(secret, own_id.encode(), "sha256").hex(), []).append(segment)


def _read_ids(path: Path) -> set[str]:
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = [[cell.strip() for cell in row if cell.strip()] for row in csv.reader(file)]
    except (UnicodeDecodeError, csv.Error) as error:
        raise CommandError(f"{path} must be UTF-8 text, with one id to a line.") from error
    # Refuse a file with several columns: another one might record that an id did not consent.
    for number, row in enumerate(rows, 1):
        if len(row) > 1 or any(mark in cell for cell in row for mark in ";\t"):
            raise CommandError(
                f"Line {number} of {path} has several columns. List only the ids of those who consented."
            )
    return {row[0] for row in rows if row}


def write_ad_manager(members: Members, output: Path, list_id: int, adds_all: bool = False) -> tuple[Path, int, int]:
    """Write the next numbered batch of this list. Returns its folder, and how many ids it adds and removes.

    A batch appears by one rename, with the members that the list has after it, from which the next batch starts.
    """
    folder = output / str(list_id)
    folder.mkdir(parents=True, exist_ok=True)
    batches = sorted(path for path in folder.iterdir() if path.name.isascii() and path.name.isdigit())
    last = batches[-1] / "members.json" if batches else None
    if last and not last.is_file():
        raise CommandError(f"{last} is missing, so removals cannot be worked out. Restore it, or start a new list.")
    before: dict[str, Any] = json.loads(last.read_text()) if last else {"have_consented": False, "ids": []}
    earlier, current = set(before["ids"]), members.segments.keys()
    adds_all |= before["have_consented"] != members.have_consented
    changes = {"add": current if adds_all else current - earlier, "remove": earlier - current}

    batch = folder / f"{int(batches[-1].name) + 1 if batches else 1:06}"
    aside = Path(tempfile.mkdtemp(dir=folder, prefix=".partial"))
    try:
        for action, ids in changes.items():
            flags = "1," if action == "remove" else "0,1" if members.have_consented else "0,"
            lines = (f"{ppid},{list_id},{flags}" for ppid in sorted(ids))
            if ids:
                _write(aside / f"{list_id}-{batch.name}-{action}.csv", ["ppid,list_id,delete,process_consent", *lines])
        _write(aside / "members.json", [json.dumps({"have_consented": members.have_consented, "ids": sorted(current)})])
        aside.rename(batch)
    finally:
        shutil.rmtree(aside, ignore_errors=True)
    if last:
        last.unlink()
    return batch, len(changes["add"]), len(changes["remove"])


def write_prebid(members: Members, output: Path, domain: str) -> Path:
    """A line of JSON for each id. The file replaces the one before it, so whoever has left is no longer in it."""
    texts = {
        names: json.dumps({"user": {"data": _user_data(names, members.iab_ids, domain)}})
        for names in {tuple(sorted(names)) for names in members.segments.values()}
    }
    output.mkdir(parents=True, exist_ok=True)
    aside = output / "prebid.jsonl.partial"
    rows = sorted(members.segments.items())
    _write(aside, (f'{{"id": "{ppid}", "ortb2": {texts[tuple(sorted(names))]}}}' for ppid, names in rows))
    return aside.replace(output / "prebid.jsonl")


def _user_data(names: tuple[str, ...], iab_ids: dict[str, list[str]], domain: str) -> list[dict[str, Any]]:
    """The segments under their own names, and under the IAB's ids where they have any."""
    standard = sorted({number for name in names for number in iab_ids[name]}, key=int)
    data: list[dict[str, Any]] = [{"name": domain, "segment": [{"id": name} for name in names]}]
    if standard:
        segments = [{"id": number} for number in standard]
        data.insert(0, {"name": domain, "ext": {"segtax": IAB_AUDIENCE_TAXONOMY}, "segment": segments})
    return data


def _write(path: Path, lines: Iterable[str]) -> None:
    with path.open("w", encoding="ascii", newline="\n") as file:
        file.writelines(f"{line}\n" for line in lines)
