"""How often the estimates are right, by attribute."""

from typing import Any

from dbt_demographics.report import wording
from dbt_demographics.report.tables import Row, Tables, grouped

EXPECTED = {
    "shortened: visitors": "All unregistered visitors",
    "shortened: 1": "Those who saw one page",
    "shortened: 2-4": "Those who saw 2 to 4 pages",
}
MEASURED = {
    "all": "All registered visitors",
    "1": "Those who saw one page",
    "2-4": "2 to 4 pages",
    "5-9": "5 to 9 pages",
    "10-29": "10 to 29 pages",
    "30+": "30 pages or more",
}


def accuracy(tables: Tables, attributes: list[str]) -> dict[str, dict[str, Any]]:
    metrics, bins, confusion = (
        grouped(tables.rows(name), "attribute") for name in ("metrics", "reliability", "confusion")
    )
    return {
        name: _of_attribute(metrics.get(name, []))
        | {
            "reliability": {
                wording.group(name, item): [(row["predicted"], row["observed"]) for row in rows]
                for item, rows in grouped(bins.get(name, []), "class").items()
            },
            "confusion": grouped(confusion.get(name, []), "true_class"),
        }
        for name in attributes
    }


def _of_attribute(metrics: list[Row]) -> dict[str, Any]:
    hits = [row for row in metrics if row["metric"] == "micro_f1"]
    right = {row["slice"]: row for row in hits if row["is_published"]}
    plain = {row["slice"]: row["value"] for row in hits if row["method"] == "prior"}
    return {
        "predicts": "all" in right and right["all"]["method"] != "prior",
        "right": right,
        "plain": plain,
        "methods": [row for row in metrics if row["slice"] == "all" and row["metric"] == "skill"],
    }
