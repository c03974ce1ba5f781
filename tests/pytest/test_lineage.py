"""What `dbt docs` shows, and what the manual says of the vars."""

import json
import re
import subprocess
import sys
from collections import ChainMap
from functools import cache

import pytest

from harness import ROOT, Project


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    segments = {"women_25_49": {"gender": "female", "age_group": ["25-34", "35-49"], "precision": 0.7}}
    project = Project(tmp_path_factory.mktemp("lineage"), segments=segments)
    project.dbt("build")
    project.dbt("docs", "generate")
    project.is_read_only = True
    return project


def artifact(project, name):
    return json.loads((project.folder / "target" / f"{name}.json").read_text())


def test_every_model_and_public_column_is_described(project):
    manifest, catalog = artifact(project, "manifest"), artifact(project, "catalog")
    models = {key: node for key, node in manifest["nodes"].items() if node["resource_type"] in ("model", "seed")}
    assert [node["name"] for node in models.values() if not node["description"]] == []
    public = {key: node for key, node in models.items() if node["name"].startswith("demographics__")}
    assert len(public) >= 17
    for key, node in public.items():
        assert node["access"] == "public" and node["schema"] == "main"
        assert node["contract"]["enforced"] == (node["name"] != "demographics__users")
        assert {name for name, column in node["columns"].items() if column["description"]} == set(
            catalog["nodes"][key]["columns"]
        )
    descriptions = " ".join(node["description"] for node in models.values())
    assert all(f"Eq. {number}" in descriptions for number in (1, 2, 3, 4, 5, 6, 8, 10, 11, 12))


def test_every_public_table_has_a_test_of_its_grain(project):
    nodes = artifact(project, "manifest")["nodes"]
    tests = [node for node in nodes.values() if node.get("test_metadata", {}).get("name", "").startswith("unique")]
    public = {key for key, node in nodes.items() if node.get("access") == "public" and "evidence" not in key}
    assert {test["attached_node"] for test in tests if test["config"]["enabled"]} == public


def test_only_the_exports_read_a_public_table(project):
    nodes = artifact(project, "manifest")["nodes"]
    readers = {
        node["name"]
        for node in nodes.values()
        if node["resource_type"] == "model"
        and any("demographics__" in parent for parent in node["depends_on"]["nodes"])
    }
    assert readers == {"demographics_exports"}


def test_the_graph_is_small_enough_for_the_viewer_which_walks_every_path(project):
    manifest = artifact(project, "manifest")
    models = {key for key, node in manifest["nodes"].items() if node["resource_type"] in ("model", "seed")}

    @cache
    def paths(direction, key):
        return sum(1 + paths(direction, other) for other in manifest[direction][key] if other in models)

    public = [key for key in models if "demographics__" in key]
    assert max(paths("child_map", key) for key in models) <= 15_000_000
    assert max(paths("parent_map", key) for key in public) <= 15_000_000


def test_a_model_reads_only_its_ancestors(project):
    """The macro `get_ancestor` adds no edge, so a wrong use would let dbt build two models in the wrong order."""
    manifest = artifact(project, "manifest")
    models = {key: node for key, node in manifest["nodes"].items() if node["resource_type"] == "model"}

    @cache
    def find_ancestors(key):
        return {key}.union(*map(find_ancestors, manifest["parent_map"][key]))

    reads = [
        (key, other)
        for key, node in models.items()
        for other in models
        if models[other]["relation_name"] in node["compiled_code"]
    ]
    assert len(reads) > 200 and [(key, other) for key, other in reads if other not in find_ancestors(key)] == []


def test_every_model_that_depends_on_all_settings_waits_for_the_committed_model(project):
    """Otherwise it would be built before a wrong segment stops the run, and `dbt retry` would find it stale."""
    manifest = artifact(project, "manifest")

    @cache
    def find_descendants(key):
        return {key}.union(*map(find_descendants, manifest["child_map"][key]))

    names = {
        node["name"]
        for key, node in manifest["nodes"].items()
        if node["resource_type"] == "model"
        and node["fqn"][1] in ("scoring", "audience", "marts", "publication")
        and key not in find_descendants("model.demographics.demographics_model")
    }
    assert names == {"demographics__input_report"}


def test_no_stage_reads_a_later_one(project):
    nodes = artifact(project, "manifest")["nodes"]
    order = re.findall(r"`(\w+)`", "".join(re.findall(r"(?m)^\| (`.*?) \|", (ROOT / "docs/design.md").read_text())))
    stages = {key: order.index(node["fqn"][1]) for key, node in nodes.items() if node["resource_type"] == "model"}
    edges = [(parent, key) for key in stages for parent in nodes[key]["depends_on"]["nodes"] if parent in stages]
    assert [(parent, key) for parent, key in edges if stages[parent] > stages[key]] == []


def test_the_docs_open_on_our_overview_and_show_only_the_macro_that_users_call(project):
    manifest = artifact(project, "manifest")
    assert {"doc.demographics.__overview__", "doc.demographics.__demographics__"} <= manifest["docs"].keys()
    macros = [macro for macro in manifest["macros"].values() if macro["package_name"] == "demographics"]
    assert [macro["name"] for macro in macros if macro["docs"]["show"]] == ["drop_history"]


def test_no_macro_is_hidden_by_dbts_own_namespace(project):
    """From dbt 1.12 on, a package's macros are looked up in a ChainMap, whose attributes win."""
    macros = artifact(project, "manifest")["macros"].values()
    assert [m["name"] for m in macros if m["package_name"] == "demographics" and hasattr(ChainMap, m["name"])] == []


def test_the_manifest_can_stand_inside_the_script_of_a_static_docs_page(project):
    assert re.findall("(?i)</?script|<!--", json.dumps(artifact(project, "manifest"))) == []


def test_nothing_is_deprecated(tmp_path):
    assert "WARNING" not in Project(tmp_path).dbt("parse", "--show-all-deprecations", "--no-partial-parse")


@pytest.mark.parametrize("page", ["questions", "media-kit", "segments"])
def test_documented_queries_have_answers_on_the_demo(project, page):
    queries = re.findall(r"```sql\n(.*?)```", (ROOT / "docs" / f"{page}.md").read_text(), re.S)
    assert queries and [query for query in queries if project.query(query).empty] == []


def test_every_var_is_documented_and_every_documented_var_exists(project):
    names = {f"demographics_{name}" for name in json.loads(project.query("from demographics_settings").settings[0])}
    manual = " ".join(path.read_text() for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")])
    mentioned = set(re.findall(r"\bdemographics_[a-z]\w*", manual))
    nodes = {
        path.stem for folder in ("models", "python_models", "tests") for path in (ROOT / folder).rglob("demographics_*")
    }
    assert names - mentioned == set()
    assert mentioned - names - nodes == {
        f"demographics_{name}" for name in ("training", "report", "paper_", "provenance", "table", "view")
    }


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"methd": "joint"}, "Did you mean demographics_method?"),
        ({"method": "best"}, 'is "best", but must be text out of auto, joint, paper'),
        ({"k": {"gender": 1.5}}, "must be a whole number, at least 1"),
        ({"method": "joint", "experiments": ["search"]}, "vary the paper's method"),
    ],
)
def test_a_wrong_var_stops_the_build(tmp_path, settings, message):
    assert message in Project(tmp_path, **settings).dbt("build", succeeds=False)


def test_the_script_makes_the_demo_seeds(tmp_path):
    subprocess.run([sys.executable, ROOT / "scripts" / "make_demo.py", tmp_path], check=True)
    seeds = list((ROOT / "seeds").glob("*.csv"))
    assert len(seeds) == 3 and all(seed.read_bytes() == (tmp_path / seed.name).read_bytes() for seed in seeds)
