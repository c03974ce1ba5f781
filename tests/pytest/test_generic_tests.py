"""The generic dbt tests pass distributions and unique keys, and fail everything else."""

import json
import shutil

from harness import ROOT, Project

CASES = {
    "good": (0.25, 0.75),
    "certain": (0, 1),
    "short": (0.25, 0.7),
    "negative": (-0.5, 1.5),
    "one_null": (1, "null"),
    "all_null": ("null", "null"),
    "not_a_number": (1, "'nan'"),
    "infinite": ("'inf'", "'-inf'"),
}


def test_only_good_tables_pass(tmp_path):
    shutil.copy(ROOT / "profiles.yml", tmp_path)
    shutil.copytree(ROOT / "tests" / "generic", tmp_path / "tests" / "generic")
    (tmp_path / "macros").mkdir()
    shutil.copy(ROOT / "macros/scoring/class_columns.sql", tmp_path / "macros")
    (tmp_path / "macros/attributes.sql").write_text(
        "{% macro attributes() %}{{ return([{'name': 'a', 'number': 1, 'indexes': [1, 2]}]) }}{% endmacro %}"
    )
    (tmp_path / "dbt_project.yml").write_text(
        "{name: demographics, profile: demographics, flags: {send_anonymous_usage_stats: false}}"
    )
    models = tmp_path / "models"
    models.mkdir()
    described = []
    for name, (first, second) in CASES.items():
        rows = f"from (values (1, 0.5::double, 0.5::double), (2, {first}::double, {second}::double)) t(id, p_1, p_2)"
        for shape, query, arguments in (
            ("wide", rows, {}),
            ("long", f"select id, unnest([p_1, p_2]) as p {rows}", {"column_name": "p", "by": ["id"]}),
        ):
            (models / f"{name}_{shape}.sql").write_text(query)
            test = {"name": f"check_{name}_{shape}", "arguments": arguments}
            described.append({"name": f"{name}_{shape}", "data_tests": [{"sums_to_one": test}]})
    grains = {"unique": "(1, 'a'), (1, 'b'), (2, null)", "twice": "(1, null), (1, null)", "null": "(null, 'a')"}
    for name, rows in grains.items():
        (models / f"{name}_grain.sql").write_text(f"from (values {rows}) t(id, day)")
        test = {"name": f"check_{name}_grain", "arguments": {"key": ["id", "day"], "may_be_null": ["day"]}}
        described.append({"name": f"{name}_grain", "data_tests": [{"unique_not_null": test}]})
    (models / "models.yml").write_text(json.dumps({"models": described}))

    project = Project(tmp_path)
    project.project_directory = tmp_path
    project.dbt("run")
    project.dbt("test", succeeds=False)
    results = json.loads((tmp_path / "target" / "run_results.json").read_text())["results"]
    failures = {
        result["unique_id"].split(".")[2]: result["failures"]
        for result in results
        if result["unique_id"].startswith("test.")
    }
    assert failures == {
        f"check_{name}_{shape}": int(name not in ("good", "certain")) for name in CASES for shape in ("wide", "long")
    } | {f"check_{name}_grain": int(name != "unique") for name in grains}
