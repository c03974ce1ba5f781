"""Both ways to install, each in a fresh virtual environment and outside the checkout."""

import os
import shutil
import subprocess
import sys

import duckdb
import pytest
import yaml

from harness import BIN, ROOT

pytestmark = pytest.mark.integration

SEEDS = {name: ROOT / "seeds" / f"demographics_demo_{name}.csv" for name in ("page_views", "profiles", "pages")}


class Shell:
    """A new virtual environment, as if activated."""

    def __init__(self, folder):
        self.python = folder / "bin" / "python"
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("DBT_", "DEMOGRAPHICS_", "PYTHON"))
        }
        self.environment = inherited | {"PATH": f"{folder / 'bin'}:{os.defpath}", "DO_NOT_TRACK": "1"}

    def run(self, folder, *command, succeeds=True):
        run = subprocess.run(command, cwd=folder, env=self.environment, capture_output=True, text=True)
        assert (run.returncode == 0) == succeeds, run.stdout[-4000:] + run.stderr[-2000:]
        return run.stdout + run.stderr

    def install(self, *packages):
        self.run(
            "/",
            BIN / "pip",
            "--python",
            self.python,
            "install",
            "--no-compile",
            "-c",
            ROOT / "constraints.txt",
            *packages,
        )


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a git repository of its own."""
    folder = tmp_path_factory.mktemp("repository")
    listed = subprocess.check_output(
        ["git", "ls-files", "--cached", "--others", "--exclude-standard"], cwd=ROOT, text=True
    )
    for name in listed.splitlines():
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    for command in ("init -q -b main", "add .", "-c user.name=test -c user.email=test@example.com commit -q -m test"):
        subprocess.run(["git", *command.split()], cwd=folder, check=True)
    return folder


def rows(warehouse, query):
    with duckdb.connect(warehouse, read_only=True) as db:
        return db.sql(query).fetchall()


def test_an_existing_project_installs_from_git(repository, tmp_path):
    shell, host = Shell(tmp_path / "venv"), tmp_path / "host"
    (host / "models").mkdir(parents=True)
    for name, path in SEEDS.items():
        (host / "models" / f"our_{name}.sql").write_text(f"select * from '{path}'")
    variables = {
        "demographics_page_views": "{{ ref('host', 'our_page_views') }}",
        "demographics": {
            "demographics_profiles": "{{ ref('host', 'our_profiles') }}",
            "demographics_pages": "{{ ref('host', 'our_pages') }}",
            "demographics_method": "joint",
        },
    }
    files = {
        "dbt_project.yml": {"name": "host", "profile": "ours", "vars": variables},
        "profiles.yml": {
            "ours": {
                "target": "dev",
                "outputs": {"dev": {"type": "duckdb", "path": "ours.duckdb", "schema": "analytics"}},
            }
        },
        "packages.yml": {"packages": [{"git": repository.as_uri(), "revision": "main", "warn-unpinned": False}]},
    }
    for name, content in files.items():
        (host / name).write_text(yaml.safe_dump(content))

    shell.install("dbt-duckdb")
    shell.run(host, "dbt", "deps")
    shell.run(host, "dbt", "parse", "--warn-error")
    assert 'run: pip install "git+' in shell.run(host, "dbt", "build", succeeds=False)
    shell.install(f"git+{repository.as_uri()}@main")
    output = shell.run(host, "dbt", "build")
    assert " hook" not in output and "unit_test" not in output and "WARNING" not in output
    shell.run(host, "dbt", "build", "--select", "package:demographics", "--exclude", "tag:demographics_training")

    assert rows(host / "ours.duckdb", "select count(*) from analytics.demographics__users") == [(6000,)]
    assert rows(host / "ours.duckdb", "select count(*) from analytics.demographics__models") == [(1,)]
    assert not rows(
        host / "ours.duckdb", "from information_schema.tables where regexp_matches(table_name, '_(demo|paper)_')"
    )
    assert (host / "exports/dev/analytics/demographics__users.parquet").exists()


def test_init_from_the_wheel(repository, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, repository], check=True, capture_output=True
    )
    shell = Shell(tmp_path / "venv")
    shell.install(next(tmp_path.glob("*.whl")))

    shell.run(tmp_path, "dbt-demographics", "init", "demo")
    assert "not an empty folder" in shell.run(tmp_path, "dbt-demographics", "init", "demo", succeeds=False)
    own = shutil.copy(SEEDS["page_views"], tmp_path / "o'neil's export (1).csv")
    shell.run(tmp_path, "dbt-demographics", "init", "own", "--page-views", own.name, "--profiles", SEEDS["profiles"])
    shell.run(tmp_path, "dbt-demographics", "upgrade", "own")
    shell.run(tmp_path, "dbt-demographics", "init", "text", "--text-model")
    for name, is_set in (("demo", False), ("text", True)):
        assert ("\n  demographics_text_model: " in (tmp_path / name / "dbt_project.yml").read_text()) == is_set

    def build_and_report(name):
        for command in ("dbt deps", "dbt build", "dbt-demographics report"):
            shell.run(tmp_path / name, *command.split())
        assert rows(tmp_path / name / "warehouse.duckdb", "select count(*) from demographics__users") == [(6000,)]
        assert "gender_probability" in shell.run(tmp_path / name, "dbt-demographics", "show")

    build_and_report("own")

    # BI tools ship this driver.
    shell.run(tmp_path, BIN / "pip", "--python", shell.python, "install", "duckdb==1.4.*")
    count = "import duckdb, sys; db = duckdb.connect('warehouse.duckdb'); print(db.table(sys.argv[1]).shape)"
    assert "(6000, " in shell.run(tmp_path / "own", "python", "-c", count, "demographics__users")
    assert "(0, " not in shell.run(tmp_path / "own", "python", "-c", count, "demographics__evidence")

    # It is also the oldest DuckDB that the package builds on.
    build_and_report("demo")
    shell.run(tmp_path / "demo", "dbt", "build", "--selector", "daily")
    lines = tmp_path / "views.json"
    duckdb.read_csv(str(own)).query("views", f"copy views to '{lines}'")
    shell.run(tmp_path / "own", "dbt", "build", "--selector", "daily", "--vars", f"demographics_page_views: {lines}")
    for name in ("demo", "own"):
        assert rows(tmp_path / name / "warehouse.duckdb", "select sum(views) from demographics__users") == [(38720,)]
