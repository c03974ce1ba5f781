"""From a bucket or Postgres and back, on real servers."""

import io
import uuid

import pandas as pd
import pyarrow as pa
import pytest
import yaml
from adbc_driver_postgresql import dbapi
from pandas.testing import assert_frame_equal

import servers
from demo_site import small_frames, tables_holding
from harness import ROOT, Project

DAILY = ("build", "--selector", "daily")


def create_project_with_debug_log(directory, **settings):
    project = Project(directory, **settings)
    project.environment["DBT_LOG_LEVEL_FILE"] = "debug"
    return project


def assert_keeps_the_secret(project):
    assert (project.folder / "logs/dbt.log").stat().st_size > 0
    assert tables_holding(project, servers.SECRET) == tables_holding(project, servers.KEY) == []
    written = [path for name in ("logs", "target") for path in (project.folder / name).rglob("*") if path.is_file()]
    assert [path.name for path in written if servers.SECRET.encode() in path.read_bytes()] == []
    assert list(project.folder.glob("*.inputs-*")) == []


@pytest.mark.integration
def test_a_bucket(tmp_path):
    frames = small_frames()
    log = frames["page_views"]
    project = create_project_with_debug_log(
        tmp_path, method="joint", page_views="s3://lake/log", profiles="s3://lake/crm/*.csv", exports="s3://lake/out/"
    )
    with servers.s3() as (lake, environment):
        lake.pipe_file("lake/log/day=1/part-0", log[:500].to_parquet())
        lake.pipe_file("lake/log/day=2/part-0", log[500:].to_csv(index=False).encode())
        lake.pipe_file("lake/log/_temporary/part-0", log.to_parquet())
        lake.pipe_file("lake/crm/export (1).csv", frames["profiles"].to_csv(index=False).encode("utf-16"))
        lake.pipe_file("lake/out/ours.txt", b"not the package's")
        project.environment |= environment
        project.dbt("build")
        users = pd.read_parquet(io.BytesIO(lake.cat_file("lake/out/demographics__users.parquet")))
        assert users.views.sum() == len(log) and lake.exists("lake/out/ours.txt") and not (ROOT / "s3:").exists()
        assert_keeps_the_secret(project)

        project.environment["AWS_SECRET_ACCESS_KEY"] = "wrong"
        assert "s3://lake/log cannot be reached (PermissionError)" in project.dbt(*DAILY, succeeds=False)

        profile = yaml.safe_load((ROOT / "profiles.yml").read_text())
        outputs = profile["demographics"]["outputs"]
        outputs["dev"] = outputs["duckdb"] | {
            "filesystems": [{"fs": "s3", "key": servers.KEY, "secret": servers.SECRET}]
        }
        (tmp_path / "profiles.yml").write_text(yaml.safe_dump(profile))
        project.dbt(*DAILY, "--profiles-dir", tmp_path, "--target", "dev")
        assert lake.exists("lake/out/dev/main/demographics__users.parquet")
        assert_keeps_the_secret(project)


@pytest.mark.integration
def test_postgres(tmp_path):
    frames = small_frames()
    ids = {user: str(uuid.uuid5(uuid.NAMESPACE_URL, user)) for user in frames["page_views"].user_id}
    with (
        servers.postgres() as address,
        dbapi.connect(f"{address}?password={servers.SECRET}", autocommit=True) as db,
        db.cursor() as cursor,
    ):
        for name in ("page_views", "profiles"):
            rows = frames[name].assign(user_id=frames[name].user_id.map(ids))
            cursor.adbc_ingest(name, pa.Table.from_pandas(rows, preserve_index=False))
        for statement in [
            "create type sex as enum ('female', 'male', 'other', 'undisclosed')",
            'create view "Web Hits" as select user_id::uuid, page_id, viewed_at::timestamptz,'
            " 1 / (length(page_id) * 0) as unused from page_views",
            "create view crm as select upper(user_id) as user_id, gender::sex, age::numeric from profiles",
        ]:
            cursor.execute(statement)
        project = create_project_with_debug_log(
            tmp_path,
            method="joint",
            page_views=f"{address}?table=public.Web Hits",
            profiles=f"{address}?table=crm&sslmode=disable",
            exports=f"{address}?schema=audience",
        )
        project.environment["PGPASSWORD"] = servers.SECRET
        project.dbt("build")
        cursor.execute("create view dashboard as select user_id, gender, views from audience.demographics__users")
        project.dbt(*DAILY)
        cursor.execute('select * from dashboard order by user_id collate "C"')
        ours = project.query("select user_id, gender, views from demographics__users order by user_id")
        assert_frame_equal(cursor.fetch_df(), ours)
        assert set(ours.user_id) == set(ids.values()) and ours.views.sum() == len(frames["page_views"])
        assert project.query("select count(*) as n from demographics__users where gender_source = 'declared'").n[
            0
        ] == len(frames["profiles"])
        assert_keeps_the_secret(project)

        assert "no table or view crn" in project.dbt(*DAILY, profiles=f"{address}?table=crn", succeeds=False)
        project.environment["PGPASSWORD"] = "wrong"
        assert "password authentication failed" in project.dbt(*DAILY, succeeds=False)


@pytest.mark.parametrize("address", ["postgresql://shop:{}@127.0.0.1/db?table=a", "postgresql:///db?password={}"])
def test_a_secret_in_an_address_is_refused_and_not_stored(tmp_path, address):
    project = create_project_with_debug_log(tmp_path, exports="{{ env_var('ADDRESS') }}")
    project.environment["ADDRESS"] = address.format(servers.SECRET)
    output = project.dbt("build", succeeds=False)
    assert "demographics_exports has a password" in output
    assert servers.SECRET not in output + (
        tmp_path / "logs/dbt.log"
    ).read_text() + project.warehouse.read_bytes().decode("latin-1")
