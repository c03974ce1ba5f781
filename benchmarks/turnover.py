"""Daily runs against a retrain, on a log whose pages are each read on one day only, as news is.

usage: python benchmarks/turnover.py FOLDER [--days 7] [--seeds 0]    (a folder written by datasets.py)

The times are synthetic. The model is trained on a first week, which has 60% of the pages. Two thirds of the hidden
people are newcomers, who read only after it. The rest have histories that mix old, young and unread pages.
"""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from accuracy import Row, scores, split_profiles
from timing import build, inputs


def trial(folder: Path, scratch: Path, days: int, seed: int) -> Iterator[Row]:
    rng, (shown, hidden) = np.random.default_rng(seed), split_profiles(folder, seed)
    log = pd.read_parquet(folder / "page_views.parquet")
    page, pages = pd.factorize(log.page_id)
    day = np.where(
        rng.random(len(pages)) < 0.6, -rng.integers(7, size=len(pages)), rng.integers(days, size=len(pages)) + 1
    )
    log["day"], is_newcomer = day[page], np.arange(len(hidden)) % 3 > 0
    log["viewed_at"] = pd.Timestamp("2026-01-07") + pd.to_timedelta(log.day + rng.random(len(log)), unit="D")
    log = log[(log.day > 0) | ~log.user_id.isin(hidden.index[is_newcomer])]
    attributes = list(shown.columns.intersection(["gender", "age_group"]))
    shown[attributes].reset_index().to_parquet(scratch / "profiles.parquet")
    settings = inputs(folder) | {"page_views": scratch / "views.parquet", "profiles": scratch / "profiles.parquet"}

    def run(name: str, *arguments: str) -> Iterator[Row]:
        build(scratch / "warehouse.duckdb", settings | {"attributes": attributes}, *arguments)
        published = pd.read_parquet(scratch / "exports" / "demographics__user_probabilities.parquet")
        for attribute, rows in published.groupby("attribute") if name else ():
            wide = rows.pivot(index="user_id", columns="class", values="probability").astype(float)
            for group, people in (("newcomers", hidden[is_newcomer]), ("mixed", hidden[~is_newcomer])):
                truth = people[attribute][people.index.isin(wide.index)]
                yield {"people": group, "attribute": attribute, "run": name} | scores(truth, wide)

    for number, views in log.groupby(log.day.clip(0)):
        views.drop(columns="day").to_parquet(
            scratch / "views.parquet", coerce_timestamps="us", allow_truncated_timestamps=True
        )
        yield from run("daily" if number == days else "", *(("--selector", "daily") if number else ()))
    yield from run("retrained")


def main(folder: Path, days: int, seeds: list[int]) -> None:
    rows: list[Row] = []
    for seed in seeds:
        with tempfile.TemporaryDirectory() as scratch:
            rows += trial(folder, Path(scratch), days, seed)
    print(pd.DataFrame(rows).groupby(["people", "attribute", "run"]).mean().round(3).to_string())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--days", type=int, default=7)
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
    main(**vars(parser.parse_args()))
