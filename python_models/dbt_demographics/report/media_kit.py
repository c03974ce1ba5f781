"""Two printable pages on one month's audience, for advertisers."""

from datetime import datetime
from pathlib import Path

from dbt_demographics.errors import CommandError
from dbt_demographics.report.explorers import MOST_COLUMNS, read_breakdowns
from dbt_demographics.report.periods import Period, read_periods
from dbt_demographics.report.rendering import render
from dbt_demographics.report.tables import Row, Tables

# What fits on the two pages.
MOST_CLASSES, MOST_SECTIONS, MOST_DIMENSIONS, MOST_VALUES = 10, 8, 2, 4


def write_media_kit(folder: Path, output: Path, month: str | None = None, name: str | None = None) -> None:
    tables = Tables(folder, ["audience", "categories", "metrics"])
    periods = read_periods(tables)
    period = _chosen_month(periods, month)
    attributes = dict(list(period.attributes.items())[:2])
    predicted = {row["attribute"] for row in tables.rows("metrics") if row["is_published"] and row["method"] != "prior"}
    sections = read_breakdowns(tables, "sections", [period.key]).get((period.key, ""))
    dimensions = list(read_breakdowns(tables, "dimensions", [period.key]).items())[:MOST_DIMENSIONS]
    render(
        "media_kit.html",
        output,
        name=name,
        period=period,
        before=period.before(periods),
        attributes={key: _largest(rows, MOST_CLASSES) for key, rows in attributes.items()},
        columns=_largest([row for key, rows in attributes.items() if key in predicted for row in rows], MOST_COLUMNS),
        unpredicted=[key for key in attributes if key not in predicted],
        most_classes=MOST_CLASSES,
        sections=_main_sections(sections.rows) if sections else [],
        dimensions={dimension: breakdown.rows[:MOST_VALUES] for (_, dimension), breakdown in dimensions},
    )


def _chosen_month(periods: dict[str, Period], month: str | None) -> Period:
    months = [period for period in periods.values() if period.kind == "month"]
    if not months:
        raise CommandError("A media kit needs months, and so a log with the column viewed_at.")
    if month is None:
        return next((period for period in months if period.is_complete), months[0])
    try:
        return periods[f"month {datetime.strptime(month, '%Y-%m').date()}"]
    except (ValueError, KeyError) as error:
        known = ", ".join(f"{period.first_day:%Y-%m}" for period in months[:24])
        raise CommandError(f"There is no month {month} in the exports. The latest are {known}.") from error


def _largest(classes: list[Row], most: int) -> list[Row]:
    """In their own order."""
    kept = sorted(classes, key=lambda row: -row["share"])[:most]
    return [row for row in classes if row in kept]


def _main_sections(rows: list[Row]) -> list[Row]:
    """The most read of the first level that has more than one."""
    for depth in range(3):
        level = [row for row in rows if row["name"].count("/") == depth]
        if len(level) > 1:
            return level[:MOST_SECTIONS]
    return rows[:MOST_SECTIONS]
