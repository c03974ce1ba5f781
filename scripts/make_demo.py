"""Write the synthetic demo site, a regional newspaper, into seeds/.

usage: python scripts/make_demo.py [FOLDER]

Tastes lean with gender and age, but every visitor also has favourites of their own, so that the groups overlap
as they do on real sites. Registered visitors are loyal readers; most of the others come once or twice.
"""

import csv
import sys
from pathlib import Path
from typing import Any

import numpy as np

VISITORS, REGISTERED, PAGES = 6000, 1500, 720

# Section: its lean towards men, its lean towards older readers, and what it writes about.
SECTIONS = {
    "Sport/Football": (0.9, -0.2, "derby,transfer window,cup final,goalkeeper,relegation battle,penalty shootout"),
    "Sport/Golf": (0.8, 1.0, "links course,putting green,handicap system,club championship,caddie,open qualifier"),
    "Sport/Running": (-0.1, -0.1, "half marathon,trail race,park run,running shoes,sprint relay,training plan"),
    "Money/Pensions": (0.2, 1.5, "state pension,annuity rates,retirement fund,inheritance tax,care costs,equity"),
    "Money/Property": (0.0, 0.4, "mortgage rates,first home,rental market,house prices,loft conversion,landlord"),
    "Life/Family": (-0.9, 0.1, "nursery fees,school run,toddler sleep,parental leave,baby names,half term"),
    "Life/Food": (-0.5, 0.3, "sourdough,sunday roast,street food,lemon cake,fish market,weeknight curry"),
    "Life/Fashion": (-1.1, -0.6, "vintage denim,winter coats,skincare,charity shops,wedding outfits,catwalk"),
    "Life/Gardens": (-0.4, 1.2, "rose pruning,allotment,spring bulbs,compost heap,greenhouse,garden pond"),
    "Culture/Games": (0.7, -1.4, "console launch,esports league,indie studio,speedrun,open world,gaming headset"),
    "Culture/Music": (-0.1, -0.9, "summer festival,debut album,club night,vinyl revival,arena tour,open mic"),
    "Culture/Books": (-0.6, 0.5, "crime novel,book club,poetry prize,library van,memoir,historical fiction"),
    "News/Local": (0.0, 0.3, "harbour bridge,council budget,bus routes,storm warning,high street,ferry service"),
    "News/Education": (-0.3, -1.1, "exam results,student loans,campus housing,apprenticeship,freshers week,revision"),
    "Motoring/Cars": (1.0, 0.3, "electric hatchback,road test,classic rally,fuel prices,used estate,charging points"),
}
HEADLINES = [
    "{}: what you need to know",
    "{} and the {}",
    "{} divides opinion",
    "{}: five things we learned",
    "{}, explained",
    "{} is back in the spotlight",
    "{}: readers have their say",
    "{} in pictures",
]
SENTENCES = [
    "We look at the {} and what it means for the {}.",
    "People in town are talking about the {}, and not only because of the {}.",
    "This week the {} changed again, while the {} stayed much the same.",
]
PLACES = ["Northgate", "Saltmarsh", "Old Quay", "Kingsmead", "Millbrook", "Eastcliff", "Fernhill", "Westbay"]
AUTHORS = ["Ada Okafor", "Ben Lindqvist", "Carla Reyes", "Dev Anand", "Erin Walsh", "Farid Haddad", "Grace Mbeki"]
CRAWLER = "Mozilla/5.0 (compatible; Googlebot/2.1)"

Tables = dict[str, list[list[Any]]]  # The first row of each is its header.


def article(rng: np.random.Generator, section: str) -> tuple[str, str]:
    """A title and a short text, which now and then strays into another section's subjects."""
    own, stray = (SECTIONS[name][2].split(",") for name in (section, rng.choice(list(SECTIONS))))
    subjects = rng.permutation(own)
    title = f"{rng.choice(PLACES)} " + rng.choice(HEADLINES).format(*subjects)
    first, second = rng.choice(SENTENCES, 2, replace=False)
    return title, f"{first.format(subjects[0], subjects[2])} {second.format(subjects[3], rng.choice(stray))}"


def clean_site(first_day: str, days: int) -> Tables:
    rng = np.random.default_rng(2007)
    names = list(SECTIONS)
    section = rng.integers(0, len(names), PAGES)
    page_ids = [f"/p/{number}" for number in range(1, PAGES + 1)]
    filed = rng.random(PAGES) < 0.85
    pages = [(page_ids[p], *article(rng, names[s]), names[s] if filed[p] else "") for p, s in enumerate(section)]

    is_male = rng.random(VISITORS) < 0.52
    age = (12 + rng.gamma(2.6, 9.5, VISITORS)).clip(13, 88).astype(int)
    traits = np.c_[np.where(is_male, 0.55, -0.55), np.log(age / 34) * 1.5]
    lean = np.array([SECTIONS[name][:2] for name in names])[section] + rng.normal(0, 0.25, (PAGES, 2))
    favourites = rng.normal(0, 0.9, (VISITORS, len(names)))[:, section]
    pull = np.exp(traits @ lean.T + favourites + rng.normal(0, 0.9, PAGES))
    pull[:, -12:] = 0  # Just published: nobody has read them yet.

    registered = rng.permutation(VISITORS) < REGISTERED
    activity = np.where(registered, rng.lognormal(2.2, 0.9, VISITORS) + 1, rng.zipf(2.0, VISITORS)).clip(max=90)
    views = []
    for user, count in enumerate(activity.astype(int)):
        hours = rng.normal(17 - age[user] / 10, 5, count) % 24
        seconds = (rng.integers(0, days, count) * 86400 + hours * 3600).astype("timedelta64[s]")
        read = rng.choice(PAGES, count, p=pull[user] / pull[user].sum())
        for page, moment in zip(read, np.datetime64(first_day) + seconds, strict=True):
            views.append((f"v{user}", page_ids[page], str(moment).replace("T", " ")))

    gender = np.where(is_male, "male", "female").astype(object)
    gender[rng.random(VISITORS) < 0.02] = "undisclosed"
    gender[rng.random(VISITORS) < 0.01] = "other"
    profiles = [(f"v{u}", gender[u], age[u] if rng.random() < 0.93 else "") for u in np.flatnonzero(registered)]

    views.sort(key=lambda view: view[2])
    return {
        "page_views": [["user_id", "page_id", "viewed_at"], *map(list, views)],
        "profiles": [["user_id", "gender", "age"], *map(list, profiles)],
        "pages": [["page_id", "title", "content", "category"], *map(list, pages)],
    }


def add_dimensions(site: Tables, rng: np.random.Generator) -> None:
    """The young read on phones, and each author keeps mostly to one desk. Titles are made distinct."""
    ages = {user: age for user, _, age in site["profiles"][1:] if age}
    devices = {}
    for number in range(VISITORS):
        phone = np.clip(1.1 - ages.get(f"v{number}", 36) / 75, 0.1, 0.9)
        devices[f"v{number}"] = rng.choice(
            ["Phone", "Desktop", "Tablet"], p=[phone, *np.array([0.7, 0.3]) * (1 - phone)]
        )
    site["page_views"][0] += ["device", "user_agent"]
    for view in site["page_views"][1:]:
        view += [devices[view[0]], ""]

    desks, titles = sorted({name.split("/")[0] for name in SECTIONS}), set()
    site["pages"][0].append("author")
    for page in site["pages"][1:]:
        is_regular = page[3] and rng.random() < 0.8
        page.append(AUTHORS[desks.index(page[3].split("/")[0])] if is_regular else rng.choice(AUTHORS))
        headline = next(page[1].removeprefix(place) for place in PLACES if page[1].startswith(place))
        while page[1] in titles:
            page[1] = rng.choice(PLACES) + headline
        titles.add(page[1])


def add_dirt(site: Tables, rng: np.random.Generator) -> None:
    """Rows that a build leaves out, as every real export has them."""
    log, profiles = site["page_views"], site["profiles"]
    for count, change in [(240, {0: "crawler", 4: CRAWLER}), (60, {0: ""}), (25, {1: ""})]:
        for place in rng.integers(1, len(log), count):
            log.insert(place, [change.get(column, value) for column, value in enumerate(log[place])])
    profiles += profiles[1:13] + [[f"lapsed{number}", "female", 40] for number in range(18)]
    for profile in [profile for profile in profiles if profile[2] == ""][:6]:
        profile[2] = 999


def main(folder: Path) -> None:
    site, rng = clean_site("2026-04-01", 61), np.random.default_rng(1)
    add_dimensions(site, rng)
    add_dirt(site, rng)
    for name, rows in site.items():
        with (folder / f"demographics_demo_{name}.csv").open("w", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows(rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parents[1] / "seeds")
