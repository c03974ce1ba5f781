"""The sums by user after a series of batches, against the same sums computed in pandas from all events."""

import random
from datetime import datetime, timedelta

import pandas as pd
import pytest

from small_site import SmallSite

HEADER = ["user_id", "anonymous_id", "url", "viewed_at", "view_id"]
START = datetime(2026, 6, 1)
PROFILES = [["user_id", "gender"], *([f"account-{n}", "fm"[n % 2]] for n in range(6))]
MAX_DAILY_PAGES = 6


def generate_batch(rng, day):
    """A day of views with logins, a shared cookie now and then, a burst like a crawler's, and late views."""

    def generate_event(cookie, day, page=None):
        account = f"account-{cookie % 6 if rng.random() < 0.9 else 0}" if cookie < 12 and rng.random() < 0.3 else ""
        at = START + timedelta(days=day, seconds=rng.randrange(86400))
        return [account, f"cookie-{cookie}", f"/p/{page or rng.randrange(5)}", at, f"view-{rng.randrange(3000)}"]

    rows = [generate_event(rng.randrange(40), day) for _ in range(60)]
    rows += [generate_event(rng.randrange(40), rng.randint(0, day)) for _ in range(3)]
    return rows + [generate_event(20 + day, max(day - 1, 0), page) for page in range(5, 5 + rng.randrange(9))]


def compute_expected_sums(rows, window_days, opted_out):
    log = pd.DataFrame(rows, columns=HEADER).replace("", None)
    log = log[~log.anonymous_id.isin(opted_out)]
    accounts = log.dropna(subset="user_id").groupby("anonymous_id").user_id.unique()
    owners = accounts[accounts.map(len) == 1].str[0]
    end = log.viewed_at.max()
    log = log.assign(user=log.user_id.fillna(log.anonymous_id.map(owners)).fillna(log.anonymous_id))
    log = log.assign(day=log.viewed_at.dt.date)
    busiest = log.groupby(["user", "day"]).url.nunique().groupby("user").max()
    log = log[(log.user.map(busiest) <= MAX_DAILY_PAGES) & (log.viewed_at > end - timedelta(days=window_days or 999))]
    return [sorted((*key, n) for key, n in log.groupby(["user", by]).size().items()) for by in ("url", "day")]


@pytest.mark.parametrize(("seed", "window_days"), [(0, None), (1, 2)])
def test_the_sums_equal_those_of_all_events(tmp_path, seed, window_days):
    rng, site, rows, opted_out = random.Random(seed), SmallSite(tmp_path), [], ["nobody"]
    site.settings |= {"max_daily_pages": MAX_DAILY_PAGES, "window_days": window_days}
    for day in range(4):
        rows += (new := generate_batch(rng, day))
        opted_out += [f"cookie-{rng.randrange(12, 40)}"] * (day % 2)
        opt_outs = [["user_id"], *([cookie] for cookie in opted_out)]
        site.write(page_views=[HEADER, *new], profiles=PROFILES, pages=[["url"], ["/p/1"]], opt_outs=opt_outs)
        site.dbt("run", "--select", "+demographics_catalog", "demographics_visitor_days")
        assert [site.table("clicks"), site.table("visitor_days")] == compute_expected_sums(
            rows, window_days, opted_out
        ), day
