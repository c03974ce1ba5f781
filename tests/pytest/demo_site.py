"""Four weeks of the demo site without its dirt, as data frames that a test can alter and build."""

import hashlib
import io
from functools import cache

import numpy as np
import pandas as pd
from numpy.testing import assert_allclose

from harness import Project
from make_demo import clean_site
from small_site import as_csv


@cache
def demo_texts():
    return {name: as_csv(rows) for name, rows in clean_site("2026-05-04", 28).items()}


def demo_frames():
    frames = {name: pd.read_csv(io.StringIO(text)) for name, text in demo_texts().items()}
    frames["page_views"]["viewed_at"] = pd.to_datetime(frames["page_views"].viewed_at)
    return frames


def small_frames():
    """A quarter of the demo's visitors."""
    frames = demo_frames()
    for name in ("page_views", "profiles"):
        frames[name] = frames[name][frames[name].user_id.str[1:].astype(int) % 4 == 0]
    return frames


def write_inputs(folder, frames):
    """Each frame as a Parquet file, and the settings that name them."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, frame in frames.items():
        frame.to_parquet(folder / f"{name}.parquet", index=False, coerce_timestamps="us")
    return {name: folder / f"{name}.parquet" for name in frames}


def built(folder, frames, **settings):
    """A project after `dbt build`, with what that printed as `output`."""
    project = Project(folder, **write_inputs(folder, frames), **settings)
    project.output = project.dbt("build")
    return project


def fold_of(user_id):
    return 4 - int(hashlib.md5(user_id.encode()).hexdigest()[:15], 16) % 5


def split_of(user_id):
    return {0: "test", 1: "validation"}.get(fold_of(user_id), "training")


def table(project, name):
    """A whole table in a fixed order, without the columns that name a build."""
    frame = project.query(f"from {name} order by all")
    return frame.drop(columns=["build_id", "model_id"], errors="ignore")


def tables_holding(project, text):
    """Every table of the warehouse, and every export, in which a value contains `text`."""
    stored = project.query("select schema_name || '.' || table_name as name from duckdb_tables()").name.tolist()
    exported = [f"'{path}'" for path in (project.folder / "exports").rglob("*.parquet")]
    query = "select count(*) as n from {} as whole_row where contains(cast(whole_row as varchar), ?)"
    with project.connect() as db:
        return [name for name in stored + exported if db.execute(query.format(name), [text]).fetchone()[0]]


def assert_evidence_adds_up(project):
    parts = project.query("from demographics__evidence")
    scores = parts.groupby(["user_id", "attribute", "class"]).agg(total=("contribution", "sum"), score=("score", "max"))
    assert_allclose(scores.total, scores.score, atol=1e-9)
    odds = np.exp(scores.total)
    published = (
        project.query("from demographics__user_probabilities where source = 'inferred'")
        .set_index(scores.index.names)
        .sort_index()
    )
    assert scores.index.equals(published.index)
    assert_allclose(odds / odds.groupby(level=[0, 1]).transform("sum"), published.probability, atol=1e-5)
