"""Time the package on a folder written by synthetic.py. Let nothing else run meanwhile.

usage: python benchmarks/speed.py FOLDER RUN [RUN ...]

auto, joint     `dbt build` with that method, stage by stage, and its skill on the unlabelled users
plain, boosted  the scripts that the package replaces
daily           a build without the log's last day, then a daily run on that day's file, another on the whole log,
                one on a day whose articles are all new, and then the commands
young           the same on a site with only nine days of history
csv, table      `dbt build` from gzipped CSV, and from a table in a host project's warehouse
demo, wide      `dbt build` on the demo, and on the demo with five random attributes of 50 classes. They ignore FOLDER
"""

import json
import sys
import tempfile
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd

from commands import time_commands
from synthetic import age_groups
from timing import DBT, ROOT, build, inputs, timed


def skill(folder: Path, probabilities: pd.DataFrame) -> dict[str, float]:
    """`probabilities` has user_id, class and probability."""
    truth = pd.read_parquet(folder / "truth.parquet").query("not is_labelled")
    truth["age_group"] = age_groups(truth.age)
    skills = {}
    for name in ("gender", "age_group"):
        hits = truth.merge(probabilities, left_on=["user_id", name], right_on=["user_id", "class"])
        skills[name] = round(
            float(
                1
                - np.log(hits.probability).mean()
                / np.log(hits[name].map(hits[name].value_counts(normalize=True))).mean()
            ),
            4,
        )
    return skills


def full_build(folder: Path, warehouse: Path, method: str) -> None:
    timing = build(warehouse, inputs(folder) | {"method": method})
    print(timing, timing.by_stage(), sep="\n")
    if (
        duckdb.read_parquet(str(folder / "profiles.parquet")).shape[0] * 4
        > duckdb.read_parquet(str(folder / "truth.parquet")).shape[0]
    ):
        print(
            "    skill",
            skill(folder, pd.read_parquet(warehouse.parent / "exports" / "demographics__user_probabilities.parquet")),
        )


def daily(folder: Path, warehouse: Path, history_days: int = 36500) -> None:
    log, copy = duckdb.read_parquet(str(folder / "page_views.parquet")), warehouse.with_name("log.parquet")
    age = f"date '{log.max('viewed_at::date').fetchall()[0][0]}' - viewed_at::date"
    settings = inputs(folder) | {"page_views": copy}
    log.filter(f"{age} between 1 and {history_days}").write_parquet(str(copy))
    print("full build", build(warehouse, settings))
    page, renamed = "url" if "url" in log.columns else "page_id", ["viewed_at + interval 1 day as viewed_at"]
    renamed += [f"replace({page}, 'article-', 'story-') as {page}"] + ["view_id || '+' as view_id"] * (page == "url")
    deliveries = {
        "one more day": log.filter(f"{age} = 0"),
        "the whole log again": log.filter(f"{age} <= {history_days}"),
        "a day of new pages": log.filter(f"{age} = 0").project(f"* replace ({', '.join(renamed)})"),
    }
    for name, delivery in deliveries.items():
        delivery.write_parquet(str(copy))
        timing = build(warehouse, settings, "--selector", "daily")
        print(name, timing, "\n" + timing.by_stage())
    time_commands(warehouse)


def from_csv(folder: Path, warehouse: Path) -> None:
    log = warehouse.with_name("page_views.csv.gz")
    duckdb.read_parquet(str(folder / "page_views.parquet")).write_csv(str(log))
    print(build(warehouse, inputs(folder) | {"page_views": log}))


def from_table(folder: Path, warehouse: Path) -> None:
    host = warehouse.parent
    with duckdb.connect(warehouse) as db:
        db.read_parquet(str(folder / "page_views.parquet")).create("events")
    settings = inputs(folder) | {"page_views": "{{ source('main', 'events') }}"}
    project = {"name": "host", "profile": "demographics", "flags": {"send_anonymous_usage_stats": False}}
    project["vars"] = {f"demographics_{name}": str(value) for name, value in settings.items()}
    for name in ("models", "dbt_packages"):
        (host / name).mkdir()
    (host / "dbt_packages" / "demographics").symlink_to(ROOT)
    (host / "packages.yml").write_text(json.dumps({"packages": [{"local": str(ROOT)}]}))
    (host / "dbt_project.yml").write_text(json.dumps(project))
    (host / "models" / "sources.yml").write_text(
        json.dumps({"sources": [{"name": "main", "tables": [{"name": "events"}]}]})
    )
    print(timed([DBT, "build", "--project-dir", str(host)], {"DEMOGRAPHICS_WAREHOUSE": str(warehouse)}))


def wide_demo(warehouse: Path) -> None:
    seeds = {name: ROOT / "seeds" / f"demographics_demo_{name}.csv" for name in ("page_views", "profiles", "pages")}
    profiles, rng = pd.read_csv(seeds["profiles"], usecols=["user_id"]).drop_duplicates(), np.random.default_rng(0)
    answers = {f"answer_{number}": rng.integers(50, size=len(profiles)) for number in range(5)}
    profiles.assign(**answers).to_csv(file := warehouse.with_name("profiles.csv"), index=False)
    print(build(warehouse, {**seeds, "profiles": file, "attributes": list(answers)}))


def main(folder: Path, runs: list[str]) -> None:
    for run in runs:
        print(f"{run}:", end=" ", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            warehouse, answers = Path(scratch, "warehouse.duckdb"), Path(scratch, "boosted.parquet")
            if run in ("auto", "joint"):
                full_build(folder, warehouse, run)
            elif run == "plain":
                print(timed([sys.executable, "benchmarks/plain_paper.py", str(folder)]))
            elif run == "boosted":
                print(timed([sys.executable, "benchmarks/plain_boosted.py", str(folder), str(answers)]))
                print("    skill", skill(folder, pd.read_parquet(answers)))
            elif run in ("daily", "young"):
                daily(folder, warehouse, history_days=9 if run == "young" else 36500)
            elif run == "demo":
                print(build(warehouse, {}))
            elif run == "wide":
                wide_demo(warehouse)
            else:
                {"csv": from_csv, "table": from_table}[run](folder, warehouse)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        raise SystemExit(__doc__)
    main(Path(sys.argv[1]).resolve(), sys.argv[2:])
