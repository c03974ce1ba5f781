"""A real local Spark against DuckDB. Run with `make test-integration`."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import dirty_site
import servers
from demo_site import demo_frames, table, write_inputs
from harness import BIN, ROOT, Project

pytestmark = pytest.mark.integration

SEGMENTS = {
    "women 25-49": {"gender": "female", "age_group": ["25-34", "35-49"], "precision": 0.5},
    "men in sport": {"gender": "male", "read": "Sport", "within_days": 7},
}


def on_spark(folder, **settings):
    servers.program("java", *([Path(os.environ["JAVA_HOME"], "bin")] if "JAVA_HOME" in os.environ else []))
    project = Project(folder, method="joint", handoff=folder / "handoff", **settings)
    project.environment |= {
        "DEMOGRAPHICS_SPARK_HOME": str(folder / "spark"),
        "DEMOGRAPHICS_SPARK_MASTER": "local[1]",
        "SPARK_LOCAL_IP": "127.0.0.1",
        "PYTHONPATH": str(ROOT / "python_models"),
        # On a small input, starting and compiling take longer than running.
        "JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -XX:+UseSerialGC",
        "PYSPARK_SUBMIT_ARGS": "--conf spark.sql.shuffle.partitions=2 pyspark-shell",
    }
    return project


def spark_table(project, name):
    frame = pd.read_parquet(project.folder / "spark" / "tables" / "main.db" / name)
    return frame.drop(columns=["build_id", "model_id"], errors="ignore")


# Each site has a worker of its own, and is built once.
SITES = [pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in ("demo", "dirty")]


@pytest.fixture(scope="module", params=SITES)
def engines(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    # The dirty site outgrows its corpus, so that Spark also samples it and weighs pages by their words.
    if request.param == "demo":
        settings = write_inputs(folder, demo_frames())
    else:
        settings = dirty_site.write(folder) | {"corpus_users": 3000, "corpus_pages": 600}
        settings["time_zone"] = "Europe/Berlin"
        settings["signals"] = ["hour", "weekday", "browser", "referrer"]
        settings["dimensions"] = ["weekday", "browser"]
        settings["columns"] = {"page_views": {"referrer": "url"}}
        settings["known_totals"] = {"gender": {"female": 0.6, "male": 0.4}}
    duck, spark = (
        Project(folder / "duck", method="joint", segments=SEGMENTS, **settings),
        on_spark(folder / "split", segments=SEGMENTS, **settings),
    )
    duck.dbt("build")
    variables = json.dumps({f"demographics_{name}": value for name, value in duck.settings.items()}, default=str)
    command = [
        BIN / "python",
        "-m",
        "dbt_demographics.cli",
        "spark",
        "--handoff",
        spark.settings["handoff"],
        "--vars",
        variables,
    ]
    run = subprocess.run(command, cwd=ROOT, env=spark.environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout[-6000:] + run.stderr[-1000:]
    assert "PASS demographics__user_probabilities_sums_to_one" in run.stdout
    duck.is_read_only = spark.is_read_only = True
    return duck, spark


@pytest.mark.parametrize(
    ("name", "keys", "tolerance"),
    [
        ("user_probabilities", ["user_id", "attribute", "class"], 1e-6),
        ("users", ["user_id"], 1e-6),
        ("input_report", ["input", "reason"], 0),
        ("pages", ["page_id", "class"], 0.11),
        ("categories", ["category", "period", "day", "class"], 0.11),
        ("audience", ["period", "day", "measure", "dimension_value", "class"], 0.11),
        ("reach", ["segment", "threshold"], 2e-3),
        ("segments", ["segment"], 1e-5),
        ("segment_members", ["segment", "user_id"], 1e-6),
    ],
)
def test_spark_publishes_what_duckdb_does(engines, name, keys, tolerance):
    """The looser tolerances are one step in the last digit of a rounded index or total."""
    duck, spark = engines
    frames = [table(duck, f"demographics__{name}"), spark_table(spark, f"demographics__{name}")]
    types = dict.fromkeys(["day", "first_viewed_at", "last_viewed_at"], "datetime64[us]") | {"class_order": float}
    types |= dict.fromkeys(["dimension", "dimension_value"], "string")
    frames = [frame.astype({column: types[column] for column in frame if column in types}) for frame in frames]
    expected, found = (frame.sort_values(keys).reset_index(drop=True) for frame in frames)
    assert len(expected)
    assert_frame_equal(found, expected, check_dtype=False, rtol=0, atol=tolerance)
    if "share" in expected:
        assert (found.share - expected.share).abs().max() < 2e-6


@pytest.mark.parametrize("engines", SITES[:1], indirect=True)
def test_a_bad_handoff_stops_the_run(engines, tmp_path):
    spark = on_spark(tmp_path / "project")
    spark.settings = engines[1].settings
    shutil.copytree(engines[1].folder / "spark", spark.folder / "spark")
    train, score = ("build", "--selector", "spark_train"), ("build", "--selector", "spark_score", "--target", "spark")
    assert "is missing corpus_manifest" in spark.dbt(*train, handoff=tmp_path, succeeds=False)
    assert "other settings" in spark.dbt(*train, max_words=5, succeeds=False)

    copy = shutil.copytree(spark.settings["handoff"], tmp_path / "copy")
    part = next((copy / "demographics_corpus_clicks").glob("*.parquet"))
    pd.read_parquet(part)[1:].to_parquet(part)
    assert "is partial" in spark.dbt(*train, handoff=copy, succeeds=False)

    manifest = copy / "model_manifest.parquet"
    pd.read_parquet(manifest).assign(build_id="another").to_parquet(manifest)
    assert "trained on another build" in spark.dbt(*score, handoff=copy, succeeds=False)


@pytest.mark.parametrize("engines", SITES[:1], indirect=True)
def test_training_takes_a_handoff_from_a_bucket_and_leaves_the_model_there(engines, tmp_path):
    local = engines[1].settings["handoff"]
    project = Project(tmp_path, **engines[1].settings | {"handoff": "s3://lake/handoff/"})
    with servers.s3() as (lake, environment):
        for part in local.glob("*/*.parquet"):
            lake.put_file(str(part), f"lake/handoff/{part.relative_to(local)}")
        project.environment |= environment | {"DEMOGRAPHICS_FILESYSTEM": "s3"}
        project.dbt("build", "--selector", "spark_train")
        for file in local.glob("*.parquet"):
            lake.get_file(f"lake/handoff/{file.name}", str(tmp_path / file.name))
    weights = [pd.read_parquet(folder / "demographics_model_weights.parquet") for folder in (local, tmp_path)]
    assert weights[1].plain.abs().sum() == pytest.approx(weights[0].plain.abs().sum(), rel=1e-4)


@pytest.mark.xdist_group("dirty")
def test_what_spark_does_not_support_is_refused(tmp_path):
    spark = on_spark(tmp_path, page_views="views.parquet", profiles="profiles.parquet")
    assert "neither training nor daily scoring" in spark.dbt("build", "--target", "spark", succeeds=False)
    (tmp_path / "profiles.yml").write_text((ROOT / "profiles.yml").read_text().replace("Zone: UTC", "Zone: Asia/Tokyo"))
    prepare = ("build", "--selector", "spark_prepare", "--target", "spark", "--profiles-dir", tmp_path)
    assert "time zone is Asia/Tokyo" in spark.dbt(*prepare, succeeds=False)
    assert "supports only demographics_method: joint" in spark.dbt(
        "build", "--selector", "spark_train", method="auto", succeeds=False
    )
