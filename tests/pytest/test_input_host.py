"""The inputs of a project that has installed the package."""

import pytest
import yaml

from small_site import PROFILES, as_csv
from staging import Staging

EVENTS = """
select * from (values (7, 'a', timestamptz '2026-06-01 00:30:00+02'), (8, 'b', null))
    as events (visitor, page_id, viewed_at)
"""


class Host(Staging):
    def __init__(self, directory):
        super().__init__(directory)
        package = self.project.rename(directory / "package")
        (self.project / "models").mkdir(parents=True)
        (self.project / "dbt_packages").mkdir()
        package.rename(self.project / "dbt_packages/demographics")
        self.save("packages.yml", {"packages": [{"local": str(package)}]})
        output = {"type": "duckdb", "path": str(self.warehouse), "settings": {"TimeZone": "America/Lima"}}
        self.save("profiles.yml", {"host": {"target": "dev", "outputs": {"dev": output}}})
        (self.project / "models/events.sql").write_text(EVENTS)

    def save(self, name, content):
        (self.project / name).write_text(yaml.safe_dump(content))

    def set_vars(self, variables):
        self.save("dbt_project.yml", {"name": "host", "profile": "host", "vars": variables})

    def demo_tables(self):
        return self.rows("select table_name from duckdb_tables() where table_name like '%\\_demo\\_%' escape '\\'")


@pytest.fixture
def host(tmp_path):
    return Host(tmp_path)


def test_a_host_gets_the_demo_only_if_it_asks(host):
    host.set_vars({})
    assert "has no input. Set the vars demographics_page_views and demographics_profiles" in host.build(succeeds=False)
    assert host.demo_tables() == []
    host.set_vars({"demographics": {"demographics_demo": True}})
    host.build()
    assert len(host.demo_tables()) == 3
    assert host.report("page_views")["kept"] > 10_000


def test_models_and_sources_are_inputs_in_the_lineage_and_replace_the_demo(host):
    host.set_vars({"demographics_demo": True})
    host.dbt("seed")
    refusals = host.project / "models/refusals.sql"
    refusals.write_text("select 9 as user_id")
    crm = host.directory / "crm.csv"
    crm.write_text(as_csv([PROFILES[0][:2], ["7", "woman"], ["8", "man"]]))
    table = {"name": "people", "config": {"meta": {"external_location": str(crm)}}}
    host.save("models/sources.yml", {"sources": [{"name": "crm", "tables": [table]}]})
    host.set_vars(
        {
            "demographics_page_views": "{{ ref('events') }}",
            "demographics_opt_outs": "{{ ref('refusals') }}",
            "demographics": {
                "demographics_profiles": "source('crm', 'people')",
                "demographics_columns": {"page_views": {"user_id": "visitor"}},
            },
        }
    )
    host.dbt("build", "--select", "+demographics_classes", "+demographics__input_report")
    assert [(user, time and str(time)) for user, _, time, _ in host.table("page_views")] == [
        ("7", "2026-05-31 22:30:00"),
        ("8", None),
    ]
    assert [row[2] for row in host.table("declared")] == ["female", "male"]
    assert host.demo_tables() == []
    assert "demographics_declared" in host.dbt("list", "--select", "source:crm+")

    # What is missing from a model is named before anything reads it.
    refusals.write_text("select 8 as who")
    assert "demographics_opt_outs has no column user_id. Columns found: who" in host.daily(succeeds=False)
    refusals.write_text("select 8 as user_id")
    host.daily()
    assert host.table("clicks") == [("7", "a", 1)]
