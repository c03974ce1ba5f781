"""Turn downloaded research data into the package's inputs. docs/accuracy.md says what to download, and its terms.

usage: python benchmarks/datasets.py DOWNLOADS OUT [--sets movielens pakdd15 oulad]
"""

import argparse
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd

# The clones in DOWNLOADS, and the commits that the figures come from.
COMMITS = {
    "MeLU": "f70c8ff91471193cd598bc241c6b0f22665f6375",
    "CoLaKG": "7e1ce44945b2cfcb99ba36daf4b143e7a9704b84",
    "word2vecContext": "bd8c9df494cb94a8f39a88ca2e42746182c5cc9b",
}
GENDER = {"F": "female", "M": "male"}

Inputs = dict[str, pd.DataFrame]


def fields(clone: Path, path: str, separator: str | None) -> pd.Series:
    """The lines of a committed file, each as a list."""
    shown = subprocess.run(["git", "show", f"{COMMITS[clone.name]}:{path}"], cwd=clone, capture_output=True, check=True)
    return pd.Series([line.decode(errors="replace").split(separator) for line in shown.stdout.splitlines() if line])


def movielens(downloads: Path) -> dict[str, Inputs]:
    """A rating counts as a view. The short set cuts each history to a log-normal length with a median of 20."""
    people, films, plots = (
        fields(downloads / "MeLU", f"movielens/ml-1m/{name}.dat", "::")
        for name in ("users", "movies", "movies_extrainfos")
    )
    user_ids, film_ids, *parts = (
        fields(downloads / "CoLaKG", f"data/ml-1m/{name}.txt", None)
        for name in ("user_map", "item_map", "train", "test")
    )
    histories = pd.concat(parts)
    log = pd.DataFrame({"user_id": histories.str[0], "page_id": histories.str[1:]}).explode("page_id").dropna()
    for column, ids in (("user_id", user_ids), ("page_id", film_ids)):
        log[column] = log[column].map(ids.str[0].set_axis(ids.str[1]))

    pages = pd.DataFrame({"page_id": films.str[0], "title": films.str[1], "category": films.str[2]})
    plots = plots[plots.str[9] != "N/A"]
    pages["content"] = pages.page_id.map(plots.str[9].set_axis(plots.str[0]))
    # An age is the lower edge of its band, and 1 stands for under 18.
    ages, occupations = people.str[2].astype(int).replace(1, 16), "occupation_" + people.str[3]
    profiles = pd.DataFrame(
        {"user_id": people.str[0], "gender": people.str[1].map(GENDER), "age": ages, "occupation": occupations}
    )

    mixed = log.sample(frac=1, random_state=0)
    reader, readers = pd.factorize(mixed.user_id)
    lengths = np.maximum(np.random.default_rng(0).lognormal(np.log(20), 0.8, len(readers)).astype(int), 1)
    short = mixed[mixed.groupby(reader).cumcount().to_numpy() < lengths[reader]]
    shared = {"profiles": profiles, "pages": pages}
    return {"ml-1m": {"page_views": log, **shared}, "ml-1m-short": {"page_views": short, **shared}}


def pakdd15(downloads: Path) -> dict[str, Inputs]:
    """A visit counts as a user. Times are left out, because neighbouring visits may be one person.

    The set for signals has each visit's start, and a synthetic column `noise` with 100 random values.
    """
    labelled, unlabelled, genders = (
        fields(downloads / "word2vecContext", f"{name}.csv", ",")
        for name in ("trainingData", "testData", "trainingLabels")
    )
    visits = pd.concat([labelled, unlabelled])
    log = pd.DataFrame({"user_id": visits.str[0], "path": visits.str[3].str.split(";")})
    noise = np.random.default_rng(0).integers(100, size=len(log))
    log = log.assign(viewed_at=pd.to_datetime(visits.str[1]).to_numpy(), noise=noise).explode("path")
    levels = log.path.str.strip("/").str.split("/")
    log = log.assign(page_id=levels.str[-1], category=levels.str[:-1].str.join("/"))
    shared = {
        "profiles": pd.DataFrame({"user_id": labelled.str[0], "gender": genders.str[0].str.strip()}),
        "pages": log.groupby("page_id", as_index=False).category.first(),
    }
    return {
        "pakdd15": {"page_views": log[["user_id", "page_id"]], **shared},
        "pakdd15-signals": {"page_views": log[["user_id", "page_id", "viewed_at", "noise"]], **shared},
    }


def oulad(downloads: Path) -> dict[str, Inputs]:
    """Clicks on course pages, filed by module and kind of activity. A profile is a student's first."""
    clicks, sites, students = (
        pd.read_csv(downloads / "oulad" / f"{name}.csv", dtype={"id_student": str, "id_site": str}).rename(
            columns={"id_student": "user_id", "id_site": "page_id", "highest_education": "education"}
        )
        for name in ("studentVle", "vle", "studentInfo")
    )
    profiles = students.sort_values(["user_id", "code_presentation"]).drop_duplicates("user_id")
    return {
        "oulad": {
            "page_views": clicks.groupby(["user_id", "page_id"], as_index=False).agg(views=("sum_click", "sum")),
            "profiles": profiles[["user_id", "age_band", "education"]].assign(gender=profiles.gender.map(GENDER)),
            "pages": sites[["page_id"]].assign(category=sites.code_module + "/" + sites.activity_type),
        }
    }


SOURCES = {source.__name__: source for source in (movielens, pakdd15, oulad)}


def main(downloads: Path, out: Path, sets: list[str]) -> None:
    for source in sets:
        for name, inputs in SOURCES[source](downloads).items():
            (out / name).mkdir(parents=True, exist_ok=True)
            for table, frame in inputs.items():
                frame.to_parquet(out / name / f"{table}.parquet", index=False)
            print(f"{out / name}: {len(inputs['page_views']):,} rows, {len(inputs['profiles']):,} profiles")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("downloads", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--sets", nargs="+", choices=SOURCES, default=list(SOURCES))
    main(**vars(parser.parse_args()))
