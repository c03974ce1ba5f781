"""The data of the tables that the reader can search, sort and filter."""

from dataclasses import dataclass
from typing import Any

from dbt_demographics.report import wording
from dbt_demographics.report.periods import Period
from dbt_demographics.report.tables import Row, Tables, grouped

MOST_COLUMNS = 8
# Roughly the bytes that each table may add to the file. The whole log gets up to a third of them.
BUDGETS = {"sections": 3_600_000, "dimensions": 1_500_000, "pages": 4_500_000}


@dataclass(frozen=True)
class Breakdown:
    """The most read rows of one period and dimension, and how many there are in all."""

    rows: list[Row]
    size: int


def read_breakdowns(tables: Tables, name: str, periods: list[str]) -> dict[tuple[str, str], Breakdown]:
    """By period and dimension. A row's `cells` have, by class_order, the share, the index and any range."""
    tables.relation(name).create_view("cells")
    rows = tables.rows("breakdowns", periods=periods, budget=BUDGETS[name])
    for row in rows:
        row["cells"] = {cell[0]: cell[1:] for cell in row["cells"]}
    return {
        (period, dimension): Breakdown(own, own[0]["size"])
        for period, of_period in grouped(rows, "period_key").items()
        for dimension, own in grouped(of_period, "dimension").items()
    }


def explorer_data(tables: Tables, periods: dict[str, Period]) -> dict[str, Any]:
    classes = periods["all"].measures["visitors"]
    data: dict[str, Any] = {
        "classes": [wording.group(row["attribute"], row["class"]) for row in classes],
        "views": column_choices(classes),
        "tables": {},
    }
    for name in BUDGETS:
        found = data["tables"].setdefault(name, {})
        for (period, dimension), breakdown in read_breakdowns(tables, name, list(periods)).items():
            rows = [
                [
                    row["name"],
                    row["readers"],
                    int(row["is_guess"]),
                    *(row["cells"].get(c["class_order"]) for c in classes),
                ]
                for row in breakdown.rows
            ]
            found.setdefault(dimension, {})[period] = {"rows": rows, "size": breakdown.size}
    return data


def column_choices(classes: list[Row]) -> list[tuple[str, list[int]]]:
    """Sets of classes that fit side by side on paper."""
    places = grouped([row | {"place": place} for place, row in enumerate(classes)], "attribute")
    choices = [("All groups", list(range(len(classes))))] if len(places) > 1 and len(classes) <= MOST_COLUMNS else []
    for attribute, rows in places.items():
        for start in range(0, len(rows), MOST_COLUMNS):
            part = rows[start : start + MOST_COLUMNS]
            span = f", {part[0]['class']} to {part[-1]['class']}" if len(rows) > MOST_COLUMNS else ""
            choices.append((wording.title(attribute) + span, [row["place"] for row in part]))
    return choices
