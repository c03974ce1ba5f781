"""Check the pages' shares, and gender by age, against people whose profiles were hidden.

usage: python benchmarks/audience.py FOLDER [--seeds 0 1 2]    (a folder written by datasets.py)
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from accuracy import AGE_GROUPS
from timing import build, inputs


def export(folder: Path, profiles: pd.DataFrame, name: str) -> pd.DataFrame:
    with tempfile.TemporaryDirectory() as scratch:
        visible = Path(scratch, "profiles.parquet")
        profiles.to_parquet(visible)
        build(Path(scratch, "warehouse.duckdb"), inputs(folder) | {"profiles": visible, "method": "joint"})
        return pd.read_parquet(Path(scratch, "exports", f"demographics__{name}.parquet"))


def page_shares(folder: Path, profiles: pd.DataFrame, seed: int) -> pd.DataFrame:
    """A quarter register. Half are taken out of the log, and each of their reads is forecast by the page's share."""
    draw = np.random.default_rng(seed).random(len(profiles))
    shown, hidden = profiles[draw < 0.25], profiles[draw >= 0.5]
    log = pd.read_parquet(folder / "page_views.parquet")
    with tempfile.TemporaryDirectory() as scratch:
        log[~log.user_id.isin(hidden.user_id)].to_parquet(Path(scratch, "page_views.parquet"))
        pd.read_parquet(folder / "pages.parquet").to_parquet(Path(scratch, "pages.parquet"))
        pages = export(Path(scratch), shown[["user_id", "gender"]], "pages").query("`class` == 'female'")
    reads = log[["user_id", "page_id"]].drop_duplicates().merge(profiles.assign(female=profiles.gender == "female"))
    registered = reads[reads.user_id.isin(shown.user_id)]
    reads = reads[reads.user_id.isin(hidden.user_id)].merge(pages)
    reads["raw"] = reads.page_id.map(registered.groupby("page_id").female.mean()).fillna(registered.female.mean())

    def errors(rows: pd.DataFrame) -> dict[str, float]:
        result = {"reads": float(len(rows))}
        for name, column in (("our", "share"), ("raw", "raw")):
            miss = rows.female - rows[column]
            result[f"{name} Brier"] = (miss**2).mean()
            result[f"{name} calibration error"] = miss.groupby((rows[column] * 10).astype(int)).sum().abs().sum() / len(
                rows
            )
        return result

    return pd.DataFrame({"all": errors(reads)} | {basis: errors(rows) for basis, rows in reads.groupby("basis")}).T


def gender_by_age(folder: Path, profiles: pd.DataFrame, seed: int) -> dict[str, float]:
    """A quarter register. The shares of all visitors are set against the truth, and so is the margins' product."""
    shown = profiles[np.random.default_rng(seed).random(len(profiles)) < 0.25]
    measures = ["visitors", "visitors by gender and age"]
    rows = export(folder, shown, "audience").query(f"period == 'all' and measure in {measures}")
    rows, ages = (
        rows.set_index("class"),
        pd.cut(profiles.age, [*AGE_GROUPS.values(), np.inf], right=False, labels=[*AGE_GROUPS]),
    )
    truth = (profiles.gender + ", " + ages.astype(str)).value_counts(normalize=True)
    own = rows.loc[truth.index]
    product = [rows.share[name.split(", ")].prod() for name in truth.index]
    return {
        "largest error": (own.share - truth).abs().max(),
        "largest error of the product": (product - truth).abs().max(),
        "half width": (own.share_upper - own.share_lower).mean() / 2,
        "inside the interval": truth.between(own.share_lower, own.share_upper).mean(),
    }


def main(folder: Path, seeds: list[int]) -> None:
    profiles = pd.read_parquet(folder / "profiles.parquet")
    print(pd.DataFrame([gender_by_age(folder, profiles, seed) for seed in seeds]).mean().round(4).to_string())
    print(
        pd.concat([page_shares(folder, profiles, seed) for seed in seeds]).groupby(level=0).mean().round(4).to_string()
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, nargs="+", default=[0])
    main(**vars(parser.parse_args()))
