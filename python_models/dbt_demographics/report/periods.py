"""The site's audience in each published period."""

import calendar
from dataclasses import dataclass
from datetime import date, timedelta

from dbt_demographics.report import wording
from dbt_demographics.report.tables import Row, Tables, grouped


@dataclass(frozen=True)
class Period:
    kind: str
    first_day: date
    days: int  # On which the site has a view.
    measures: dict[str, list[Row]]

    @property
    def key(self) -> str:
        return "all" if self.kind == "all" else f"{self.kind} {self.first_day}"

    @property
    def label(self) -> str:
        match self.kind:
            case "month":
                return f"{self.first_day:%B %Y}"
            case "week":
                return f"Week of {wording.day(self.first_day)}"
        return "The whole log" if self.kind == "all" else "The last 30 days"

    @property
    def length(self) -> int:
        if self.kind == "month":
            return calendar.monthrange(self.first_day.year, self.first_day.month)[1]
        return {"all": self.days, "week": 7, "last_30_days": 30}[self.kind]

    @property
    def is_complete(self) -> bool:
        return self.days == self.length

    @property
    def attributes(self) -> dict[str, list[Row]]:
        return grouped(self.measures["visitors"], "attribute")

    @property
    def crossed(self) -> dict[str, list[Row]]:
        """For each age group, a row for women and one for men."""
        rows = self.measures.get("visitors by gender and age", [])
        return grouped([row | {"age": row["class"].split(", ")[1]} for row in rows], "age")

    def total(self, measure: str) -> float:
        return sum(row["total"] for row in next(iter(grouped(self.measures[measure], "attribute").values())))

    def before(self, periods: dict[str, Period]) -> Period | None:
        """The month or week before this one."""
        if self.kind == "month":
            return periods.get(f"month {(self.first_day - timedelta(1)).replace(day=1)}")
        return periods.get(f"week {self.first_day - timedelta(7)}") if self.kind == "week" else None


def read_periods(tables: Tables) -> dict[str, Period]:
    """By key: the whole log, the last 30 days, then the months and the weeks, the latest first."""
    periods = (
        Period(rows[0]["period"], rows[0]["day"], rows[0]["days"], grouped(rows, "measure"))
        for rows in grouped(tables.rows("audience"), "period_key").values()
    )
    # A month with a handful of visitors comes from a wrong clock, and has no shares of its own.
    return {period.key: period for period in periods if period.kind == "all" or period.total("visitors") >= 19.5}
