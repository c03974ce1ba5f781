"""The report and the media kit in a real browser, on a large site whose text is hostile."""

import shutil

import numpy as np
import pandas as pd
import pytest

from browser import cells, opened, printed_pages
from dbt_demographics.errors import CommandError
from dbt_demographics.report.media_kit import write_media_kit
from dbt_demographics.report.page import write_report
from demo_site import built, demo_frames, small_frames

pytestmark = pytest.mark.integration

MARKUP = '<img src=x onerror="window.hit=1"><!--<script>'
LONG = "Regional news and comment from the northern districts/Editions that are printed on working days/Desk "


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder, frames = tmp_path_factory.mktemp("report"), demo_frames()
    log, pages, profiles = frames["page_views"], frames["pages"], frames["profiles"]
    log["viewed_at"] = pd.Timestamp(2026, 4, 1) + (log.viewed_at - pd.Timestamp(2026, 5, 4)) * 61 // 28
    for frame in (log, profiles):
        frame["user_id"] = "person-" + frame.user_id
    log["device"] = np.where(log.index % 3, "Phone", MARKUP)
    log.loc[:6, "user_id"] = None
    pages["category"] = pages.category.str.replace("Sport", "<b>Sport").fillna("") + "|" + LONG
    pages["category"] += (pages.index % 120).astype(str)
    pages["author"] = "A writer with a long name, number " + (pages.index % 9).astype(str)
    for frame in (log, pages):
        frame["page_id"] += "</script>" + MARKUP
    pages.loc[pages.index % 2 == 0, "title"] = None
    profiles["income_band"] = pd.cut(profiles.age, [0, 30, 45, 99], labels=["low", "middle", "high"]).astype(object)
    project = built(
        folder,
        frames,
        attributes=["gender", "age_group", "income_band"],
        dimensions=["device", "author"],
        experiments=["search"],
        known_totals={"gender": {"female": 6, "male": 4}},
        segments={"</script><i>men": {"gender": "male", "read": "Life", "within_days": 30}},
    )
    write_report(folder / "exports", folder / "report.html")
    write_media_kit(folder / "exports", folder / "kit.html", "2026-05", MARKUP)
    project.is_read_only = True
    return project


@pytest.mark.parametrize("width", [1200, 390])
@pytest.mark.parametrize("name", ["report.html", "kit.html"])
def test_markup_stays_text_and_there_are_no_ids_and_no_jargon(project, name, width):
    with opened(project.folder / name, width) as page:
        assert page.locator("main img, main b, main i").count() == 0 and page.evaluate("() => window.hit") is None
        shown = page.locator("main").inner_text()
        assert MARKUP in shown and "<b>Sport" in shown and "Matched to a survey" in shown
        shown = shown.partition("Parameter search")[0] + shown.partition("What was read")[2]
        assert not [word for word in ("age_group", "income_band", "joint", "_smoothed") if word in shown]
    assert "person-v" not in (project.folder / name).read_text(encoding="utf-8")


def test_every_class_of_the_chosen_period_stands_as_text(project):
    rows = project.query(
        "from demographics__audience where period = 'month' and measure = 'visitors' order by class_order"
    )
    may, april = (rows[rows.day == day] for day in ("2026-05-01", "2026-04-01"))
    names = ["Women", "Men", "0-17", "18-24", "25-34", "35-49", "50+", *may["class"][7:]]
    expected = [
        [
            name,
            f"{row.share:.1%}",
            f"{100 * row.share_lower:.1f} to {row.share_upper:.1%}",
            f"{row.total:,.0f}",
            f"{old:.1%}",
        ]
        for name, row, old in zip(names, may.itertuples(), april.share, strict=True)
    ]
    with opened(project.folder / "report.html") as page:
        page.select_option("#period", label="May 2026")
        assert cells(page.locator("[data-period]:visible table:not(.pyramid)")) == expected and len(expected) == 10
    with opened(project.folder / "kit.html") as page:
        assert cells(page.locator(".grid table")) == expected[:7]
        assert [printed_pages(page, size) for size in ("A4", "Letter")] == [2, 2]


def test_pages_sections_and_dimensions_can_be_searched_sorted_and_printed_whole(project):
    with opened(project.folder / "report.html") as page:
        pages, sections, values = (page.locator(f"[data-table={name}]") for name in ("pages", "sections", "dimensions"))
        known = project.query(
            "from demographics__pages join demographics__page_titles using (page_id) "
            "where class = 'female' and title is not null and basis = 'readers' order by readers, page_id"
        ).iloc[0]
        pages.locator("[name=search]").fill(known.title.upper())
        assert [known.title, str(known.readers)] in [row[:2] for row in cells(pages)] and len(cells(pages)) < 5

        sections.locator("[name=search]").fill("desk")
        sections.get_by_role("button", name="Women").click()
        assert len(cells(sections)) == 100
        page.evaluate("() => dispatchEvent(new Event('beforeprint'))")
        rows = cells(sections)
        assert {row[0] for row in rows} == {f"{LONG}{number}" for number in range(120)}
        shares = [float(row[2].split("%")[0]) for row in rows]
        assert shares == sorted(shares, reverse=True)

        values.locator("[name=dimension]").select_option("device")
        assert [row[0] for row in cells(values)] == ["Phone", MARKUP]


def test_reach_accuracy_and_dropped_rows_are_those_of_the_tables(project):
    reach = "select max(visitors) as n from demographics__reach where segment = ? and precision >= ?"
    with opened(project.folder / "report.html") as page:
        rows = {row[0].split("\n")[0]: row for row in cells(page.locator("table", has_text="Reach at 70%"))}
        for label, name in {"</script><i>men": "</script><i>men", "Women": "gender: female"}.items():
            expected = [f"{project.query(reach, name, level).n[0]:,}" for level in (0.7, 0.8, 0.9)]
            assert [cell.split("\n")[0] for cell in rows[label][1:4]] == expected
        assert "read Life in the last 30 days" in rows["</script><i>men"][0]

        single = [row for row in cells(page.locator("table", has_text="People tested")) if "one page" in row[0]]
        assert len(single) == 6 and all(
            " to " in row[2] if len(row) > 2 else "Not measured" in row[1] for row in single
        )
        assert cells(page.locator("[data-input=page_views]"))[:3] == [
            ["Rows read", "38,720"], ["Kept", "38,713"], ["Left out", "7"],
        ]  # fmt: skip


def test_a_site_where_reading_tells_nothing_says_so(tmp_path):
    frames = small_frames()
    frames["profiles"] = frames["profiles"][["user_id"]].assign(
        gender=np.resize(["f", "m", "m"], len(frames["profiles"]))
    )
    built(tmp_path, frames, method="joint", attributes=["gender"])
    write_report(tmp_path / "exports", tmp_path / "report.html")
    write_media_kit(tmp_path / "exports", tmp_path / "kit.html")
    with opened(tmp_path / "report.html") as page:
        shown = page.locator("main").inner_text()
        assert "Reading did not predict this" in shown and "placed right" not in shown
    with opened(tmp_path / "kit.html") as page:
        shown = page.locator("main").inner_text()
        assert "reading told us nothing" in shown and "only 28 of the period's 31 days" in shown


def test_a_missing_export_or_month_is_named(project, tmp_path):
    with pytest.raises(CommandError, match="Run `dbt build` first"):
        write_report(tmp_path, tmp_path / "report.html")
    exports = shutil.copytree(project.folder / "exports", tmp_path / "exports")
    with pytest.raises(CommandError, match="The latest are 2026-05, 2026-04"):
        write_media_kit(exports, tmp_path / "kit.html", "May")
    (exports / "demographics__reach.parquet").unlink()
    with pytest.raises(CommandError, match="demographics__reach"):
        write_report(exports, tmp_path / "report.html")
