"""Hide half of a data set's profiles, and score the package and its peers on them.

usage: python benchmarks/accuracy.py FOLDER [--seeds 0 1 2] [--attributes ...] [--runs ...] [--labels N] [--vars JSON]

FOLDER is written by datasets.py. A run is a peer, a method of the package, or `half`: `auto` on half of the labels.
"""

import argparse
import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import log_loss, roc_auc_score

from peers import NAMES, Peers
from timing import build, inputs

AGE_GROUPS = {"0-17": 0, "18-24": 18, "25-34": 25, "35-49": 35, "50+": 50}

Row = dict[str, object]


def split_profiles(folder: Path, seed: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The shown and the hidden half of the people who have a view."""
    profiles = pd.read_parquet(folder / "profiles.parquet")
    viewers = pd.read_parquet(folder / "page_views.parquet", columns=["user_id"]).user_id.unique()
    people = profiles[profiles.user_id.isin(viewers)].sample(frac=1, random_state=seed).set_index("user_id")
    if "age" in people:
        edges = [*AGE_GROUPS.values(), np.inf]
        people["age_group"] = pd.cut(people.pop("age"), edges, right=False, labels=list(AGE_GROUPS)).astype("string")
    return people[: len(people) // 2], people[len(people) // 2 :]


def scores(truth: pd.Series, probabilities: pd.DataFrame) -> Row:
    """Skill, mean one-against-rest AUC, and the calibration error of the top class in ten bins."""
    truth = truth[truth.isin(probabilities.columns)]
    probabilities = probabilities.loc[truth.index].sort_index(axis=1)
    shares = truth.value_counts(normalize=True)
    loss = log_loss(truth, probabilities.div(probabilities.sum(axis=1), axis=0), labels=list(probabilities))
    confidence = probabilities.max(axis=1)
    surprise = probabilities.idxmax(axis=1).eq(truth).astype(float) - confidence
    return {
        "skill": 1 + loss / (shares * np.log(shares)).sum(),
        "auc": np.mean([roc_auc_score(truth == name, probabilities[name]) for name in shares.index]),
        "calibration_error": surprise.groupby((confidence * 10).clip(upper=9).astype(int)).sum().abs().sum()
        / len(truth),
    }


def package(folder: Path, shown: pd.DataFrame, hidden: pd.DataFrame, variables: dict[str, object]) -> Iterator[Row]:
    """A row per attribute, from a whole `dbt build`."""
    with tempfile.TemporaryDirectory() as scratch:
        profiles, exports = Path(scratch, "profiles.parquet"), Path(scratch, "exports")
        shown.reset_index().to_parquet(profiles)
        settings = {"profiles": profiles, "attributes": list(shown)} | variables
        build(Path(scratch, "warehouse.duckdb"), inputs(folder) | settings)
        published = pd.read_parquet(exports / "demographics__user_probabilities.parquet")
        metrics = pd.read_parquet(exports / "demographics__metrics.parquet")
    reported = metrics.query("is_published and slice == 'all' and metric == 'skill'").set_index("attribute").value
    for attribute, rows in published.groupby("attribute"):
        wide = rows.pivot(index="user_id", columns="class", values="probability").astype(float)
        yield {"attribute": attribute, "reported_skill": reported[attribute]} | scores(hidden[attribute], wide)


def peer(peers: Peers, shown: pd.DataFrame, hidden: pd.DataFrame, name: str) -> Iterator[Row]:
    for attribute in shown:
        declared = shown[attribute].dropna()
        labels, classes = pd.factorize(declared, sort=True)
        found = getattr(peers, name)(labels, *(peers.users.get_indexer(own.index) for own in (declared, hidden)))
        yield {"attribute": attribute} | scores(hidden[attribute], pd.DataFrame(found, hidden.index, classes, float))


def main(
    folder: Path,
    seeds: list[int],
    attributes: list[str],
    runs: list[str],
    labels: int | None,
    variables: dict[str, object],
) -> None:
    peers, rows = Peers(folder), []
    for seed in seeds:
        shown, hidden = split_profiles(folder, seed)
        shown = shown[attributes or shown.columns.intersection(["gender", "age_group"])][:labels]
        for run in runs:
            if run in NAMES:
                found = peer(peers, shown, hidden, run)
            elif run == "half":
                found = package(folder, shown[: len(shown) // 2], hidden, variables)
            else:
                found = package(folder, shown, hidden, variables | {"method": run})
            rows += [row | {"run": run} for row in found]
    print(pd.DataFrame(rows).groupby(["attribute", "run"]).mean().round(3).to_string(na_rep=""))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
    parser.add_argument("--attributes", nargs="+", default=[], help="default: gender and age_group, where present")
    every_run = [*NAMES, "paper", "auto", "half"]
    parser.add_argument("--runs", nargs="+", choices=[*every_run, "joint"], default=every_run)
    parser.add_argument("--labels", type=int, help="show only this many profiles")
    parser.add_argument("--vars", dest="variables", type=json.loads, default={}, help="without their prefix")
    main(**vars(parser.parse_args()))
