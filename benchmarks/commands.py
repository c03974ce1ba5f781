"""Time the commands that read a finished build."""

import os
import statistics
import sys
import time
import timeit
from pathlib import Path

import duckdb

from dbt_demographics.on_demand import Scorer
from timing import timed


def time_commands(warehouse: Path) -> None:
    folder, exports = warehouse.parent, ["--exports", str(warehouse.parent / "exports")]
    model = folder / "model.parquet"
    commands = {
        "report.html": ["report", *exports],
        "media-kit.html": ["report", "--media-kit", *exports],
        "uploads": ["segment", "gender: female", "--ad-manager", "1", *exports],
        model.name: ["export-model", "--warehouse", str(warehouse)],
    }
    for name, arguments in commands.items():
        command = [sys.executable, "-m", "dbt_demographics.cli", *arguments, "--output", str(folder / name)]
        timing = timed(command, {"DEMOGRAPHICS_SECRET": os.urandom(16).hex()})
        size = sum(path.stat().st_size for path in [folder / name, *(folder / name).rglob("*.csv")])
        print(f"{name}: {timing.seconds:.1f} s, {size / 1e6:.1f} MB")

    with duckdb.connect(warehouse, read_only=True) as db:
        pages, titles = zip(
            *db.sql("select page_id, title from demographics__page_titles limit 20").fetchall(), strict=True
        )
        user = db.sql("select max(user_id) from demographics__users where gender_source = 'inferred'").fetchall()[0][0]
        start = time.perf_counter()
        db.execute("from demographics__evidence where user_id = ?", [user]).fetchall()
        print(f"evidence: {time.perf_counter() - start:.2f} s")

    start, scorer = time.perf_counter(), Scorer(model)
    print(f"loading the model file: {time.perf_counter() - start:.1f} s")
    for name, answer in {
        "a draft": lambda: scorer.draft(titles[0]),
        "a visitor with 20 views": lambda: scorer.visitor(pages),
        "the same and an unknown page": lambda: scorer.visitor([*pages, "/news/a-page-that-is-new"]),
    }.items():
        print(f"{name}: {1000 * statistics.median(timeit.repeat(answer, number=1, repeat=51)):.0f} ms")
