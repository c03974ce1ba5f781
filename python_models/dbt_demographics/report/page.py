"""Gather the report's figures and write its one HTML file."""

from pathlib import Path

from dbt_demographics.report import trust, wording
from dbt_demographics.report.explorers import explorer_data
from dbt_demographics.report.periods import Period, read_periods
from dbt_demographics.report.rendering import render
from dbt_demographics.report.tables import Row, Tables, grouped

NEEDED = [
    "users", "audience", "categories", "pages", "page_titles", "top_terms", "reach", "segments", "metrics",
    "calibration", "confusion", "registration", "models", "drift", "input_report",
]  # fmt: skip
MOST_PERIODS = {"all": 1, "last_30_days": 1, "month": 24, "week": 13}
MOST_ROWS = 6000  # Classes times periods.
PRECISIONS = [0.7, 0.8, 0.9]


def write_report(folder: Path, output: Path, name: str | None = None) -> None:
    tables = Tables(folder, NEEDED)
    periods = read_periods(tables)
    shown, attributes = _shown_periods(periods), periods["all"].attributes
    search = tables.rows("search") if "search" in tables.names else []
    render(
        "page.html",
        output,
        name=name,
        site=tables.rows("site")[0],
        periods=periods,
        shown=shown,
        attributes=attributes,
        data=explorer_data(tables, shown),
        terms={key: grouped(rows, "class") for key, rows in grouped(tables.rows("top_terms"), "attribute").items()},
        reads_otherwise=tables.rows("registration"),
        precisions=PRECISIONS,
        segments=_segments(tables, periods["all"].measures["visitors"]),
        accuracy=trust.accuracy(tables, list(attributes)),
        trust=trust,
        search={key: grouped(rows, "value") for key, rows in grouped(search, "parameter").items()},
        best_vars=search and search[0]["vars"],
        inputs={key: grouped(rows, "outcome") for key, rows in grouped(tables.rows("input_report"), "input").items()},
    )


def _shown_periods(periods: dict[str, Period]) -> dict[str, Period]:
    """The latest of each kind, and fewer on a site with very many classes."""
    latest = [
        period
        for kind, most in MOST_PERIODS.items()
        for period in [period for period in periods.values() if period.kind == kind][:most]
    ]
    return {period.key: period for period in latest[: max(4, MOST_ROWS // len(periods["all"].measures["visitors"]))]}


def _segments(tables: Tables, classes: list[Row]) -> list[Row]:
    """The user's own segments, and then each class's."""
    rows = {row["segment"]: row for row in tables.rows("segments", precisions=PRECISIONS)}
    built_in = [
        rows.pop(f"{row['attribute']}: {row['class']}") | {"label": wording.segment(row["attribute"], row["class"])}
        for row in classes
    ]
    return [row | {"label": name} for name, row in rows.items()] + built_in
