"""The demo site as a tracker and a CRM would deliver it, plus visitors who each show one kind of dirt.

Each table of cases gives an input and its right result. The files are Parquet, so Spark can read them too.
"""

import csv
from datetime import datetime

from demo_site import demo_texts
from staging import write_parquet

NOON = "2026-06-01 12:00:00"
BROWSER = "Mozilla/5.0 (X11; Linux x86_64) Firefox/140.0"
JWT = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2lnbmF0dXJl"

URLS = {
    "https://www.Example.com/a/?utm_source=x#top": "example.com/a",
    "http://example.com/a": "example.com/a",
    " HTTP://example.com:80/a?gclid=1&ref=feed&amp ": "example.com/a",
    "www.example.com/a;jsessionid=SESSIONSECRET": "example.com/a",
    "https://bob:hunter2@example.com/a": "example.com/a",
    "https://example.com/A": "example.com/A",
    "https://shop.example.com/a": "shop.example.com/a",
    "https://example.com/": "example.com",
    "https://example.com?utm_medium=x": "example.com",
    "https://example.com/#/inbox/": "example.com/inbox",
    "/": "/",
    "/item?id=1": "/item?id=1",
    "/item?id=2&fbclid=x": "/item?id=2",
    "/item/?page=2&id=2": "/item?id=2&page=2",
    "/item?id=0f8fad5b-d9cb-469f-a165-70867728950e": "/item?id=0f8fad5b-d9cb-469f-a165-70867728950e",
    "/wiki?title=Internationalization&author=lee": "/wiki?author=lee&title=Internationalization",
    "/caf%C3%A9+bar": "/café+bar",
    "/café+bar": "/café+bar",
    "/bad%FF": "/bad%FF",
    "/welcome?email=a@example.com&token=abc": "/welcome",
    "/welcome?e=ann%40example.org&k=9f86d081884c7d659a2f&access_token=abc#id_token=abc": "/welcome",
    f"/welcome?t={JWT}&q=my+illness": "/welcome",
    "/people/ann%40example.org/likes": "/people/redacted/likes",
    "/@ann.example.social/posts": "/@ann.example.social/posts",
    "/reset-password/RESETSECRET?id=RESETSECRET": "/reset-password",
    "/verify/k3RESETSECRET": "/verify",
    "/verify/2024-election-claims": "/verify/2024-election-claims",
    "/accounting/o'neil": "/accounting/o'neil",
    **dict.fromkeys(
        [
            "https://example.com/b/x/amp/",
            "https://example.com/amp/b/x",
            "https://amp.example.com/b/x.amp",
            "https://example.com/b/x?outputType=amp",
            "https://m.example.com//b/x/index.html",
            "https://example.com/b/x/Default.aspx?msclkid=CLICKSECRET1&li_fat_id=CLICKSECRET2&irclickid=CLICKSECRET3",
            "https://www-example-com.cdn.ampproject.org/v/s/www.example.com/b/x/amp?amp_js_v=0.1&usqp=mq331",
            "https://www.google.co.uk/amp/s/example.com/b/x",
            "https://www-example-com.translate.goog/b/x?_x_tr_sl=en",
            "https://example.com/?gclid=CLICKSECRET4#/b/x",
            "https://example.com/#!b/x",
        ],
        "example.com/b/x",
    ),
    "https://my--site-co-uk.translate.goog/a-b": "my-site.co.uk/a-b",
    "https://m.me/a": "m.me/a",
    "https://example.com/tag/amp/": "example.com/tag/amp",
    "https://example.com/guitars/amp": "example.com/guitars/amp",
    "https://example.com/ten-guitars/amp": "example.com/ten-guitars",
    "/shop?category=amp": "/shop?category=amp",
    "https://example.com/amplifiers/index.html.bak": "example.com/amplifiers/index.html.bak",
    "/app/?lang=de#/list?page=2": "/app/list?lang=de&page=2",
    "/?q=node/12": "/node/12",
    "/index.php?page=2&q=taxonomy%2Fterm%2F3#top": "/taxonomy/term/3?page=2",
    "/?q=ac/dc+illness": "/",
    "/docs/auth/oauth2": "/docs/auth/oauth2",
    "/help/login/2fa": "/help/login/2fa",
    "/auth/9f86d081884c": "/auth",
}
SECRETS = [
    "a@example.com",
    "example.org",
    "token=",
    "hunter2",
    "sessionsecret",
    "resetsecret",
    "9f86d08",
    "eyjh",
    "illness",
    "clicksecret",
]

INSTANT = datetime(2026, 5, 31, 22, 30)
TIMES = [
    "2026-05-31 22:30:00",
    "2026-05-31T22:30:00.000Z",
    "2026-05-31 22:30:00 UTC",
    "2026-06-01T00:30:00+02:00",
    "2026-05-31 17:00:00 -0530",
    "2026/05/31 22:30",
    "31.05.2026 22:30",
    "31/05/26 10:30:00 PM",
    "May 31, 2026 10:30 pm",
    "1780266600",
    "1780266600.0",
    "1780266600000",
    "1780266600000000",
    "2026-05-31 15:30:00 America/Los_Angeles",
    "2026-06-01 00:30 Europe/Berlin",
    "2026-06-01T00:30:00+02:00[Europe/Berlin]",
    "2026-06-01 00:30:00 +0200 CEST",
    "2026-06-01 04:00:00 UTC+5:30",
    "2026-06-01T00:30:00,000+02",
    "2026-05-31T22:30:00.000000000Z[UTC]",
    "Mon Jun 01 2026 00:30:00 GMT+0200 (Central European Summer Time)",
    "Sun, 31 May 2026 18:30:00 EDT",
    "Sun May 31 15:30:00 PDT 2026",
    "31/May/2026:15:30:00 -0700",
    "May 31st, 2026 at 10:30 p.m.",
    "2026-05-31 5:30:00\u202fPM -05:00",
    "2026-06-01 12:30 a.m. Europe/Berlin",
    "31-MAY-26 10:30:00.000000000 PM",
    "２０２６年5月31日 22:30",
    "20260531T223000Z",
    "202605312230",
    "46173.9375",
    "46173,9375",
]
UNREADABLE_TIMES = [
    "yesterday",
    "2026-05-31 22:30:00 Mars/Olympus",
    "2026-05-31 22:30:00 CST",
    "2026-05-31 22:30:00 or so",
    "2026-05-31 10:30 nachm.",
    "2026-05-31 22:30 PM",
    "2026-05-31 22h30",
    "2026-02-30 22:30:00",
    "2026-05-31 22:61",
    "22:30",
    "120",
]

GENDERS = {
    **dict.fromkeys(
        ["F", " female ", "Woman", "weiblich", "femme", "Mme", "mujer", "女", "ЖЕНСКИЙ"], ("female", "label")
    ),
    **dict.fromkeys(["M", "MALE", "männlich", "homme", "男", "Ｍａｌｅ"], ("male", "label")),
    **dict.fromkeys(["non-binary", "divers", "other", "genderfluid", "they/them", "hijra"], ("other", "kept")),
    **dict.fromkeys(["prefer not to say", "PREFER_NOT_TO_SAY", "Keine Angabe"], ("undisclosed", "kept")),
    **dict.fromkeys(["", " ", "unknown", "n/a", "NULL", "???"]),
}

# The last view of each of these users is on 2026-06-01. Several groups are candidates.
AGES = {
    ("birth_date", "2008-12-31"): ["0-17"],
    ("birth_date", "2008-06-02"): ["0-17"],
    ("birth_date", "2008-06-01T00:00:00Z"): ["18-24"],
    ("birth_date", "31/12/1980"): ["35-49"],
    ("birth_date", "02/06/2008"): ["0-17"],
    ("birth_date", "06/02/2008"): ["18-24"],
    ("birth_date", "15.03.65"): ["50+"],
    ("birth_date", "15.03.05"): ["18-24"],
    ("birth_date", "19950704"): ["25-34"],
    ("birth_date", "4 July 1995"): ["25-34"],
    ("birth_date", "Sept. 4th, 1995"): ["25-34"],
    ("birth_date", "39600"): ["18-24"],
    ("birth_date", "39601"): ["0-17"],
    ("birth_date", "0000-00-00"): [],
    ("birth_date", "0001-01-01"): [],
    ("birth_date", "1900-01-01"): [],
    ("birth_date", "2090-01-01"): [],
    ("birth_year", "1995"): ["25-34"],
    ("birth_year", "2008"): ["0-17", "18-24"],
    ("age", "0"): [],
    ("age", "999"): [],
    ("age", "-3"): [],
    ("age", "old enough"): [],
    ("age", "34.0"): ["25-34"],
    ("age", "3.4e+01"): ["25-34"],
    ("age", "３４"): ["25-34"],
    ("age", "34,9"): ["25-34"],
    ("age", "25-34"): ["25-34"],
    ("age", "65+"): ["50+"],
    ("age_group", "18 – 24 years"): ["18-24"],
    ("age_group", "Under 18"): ["0-17"],
    ("age_group", "35-54"): ["35-49", "50+"],
    ("age_group", "Prefer not to say"): ["undisclosed"],
}

TEXTS = {
    "No\xa0break": "No break",
    "Новости футбола": "Новости футбола",
    "Bóng đá 足球 サッカー": "Bóng đá 足球 サッカー",
    '<p class="x">Un<b>usual</b></p><p>caf&eacute;&nbsp;&amp; &#1055;&#x44F;</p>': "Unusual café & Пя",
    "<SCRIPT>var hidden;\n</script><style>p {}</style><!-- note -->1 < 2 at AT&T": "1 < 2 at AT&T",
}

DROPPED_VIEWS = {
    "blank user": [{"user_id": None}, {"user_id": "  "}, {"user_id": "undefined"}, {"user_id": "Guest"}],
    "user id destroyed by a spreadsheet": [{"user_id": "9,91214E+15"}, {"anonymous_id": "1.2e+17"}],
    "blank page": [{"url": None}, {"url": ""}],
    "views of 0 or less": [{"views": 0}, {"views": -2}],
    "too many views": [{"views": 10**12}],
    "unreadable time": [{"viewed_at": written} for written in UNREADABLE_TIMES],
    "user id too long": [{"user_id": "x" * 600}],
    "page id too long": [{"url": "/" + "x" * 3000}],
    "crawler user agent": [
        {"user_agent": agent}
        for agent in ["Mozilla/5.0 (compatible; Googlebot/2.1)", "curl/8.1", f"{BROWSER} GTmetrix"]
    ],
    "excluded page": [
        {"url": "https://example.com/Account/orders?id=1"},
        {"url": "/account"},
        {"url": "https://example.com/diabetes"},
        {"url": "https://example.com/health/unlisted"},
    ],
    "opted out": [
        {"user_id": "leaver"},
        {"user_id": "LEAVER"},
        {"user_id": "leaver", "anonymous_id": "leaver-cookie"},
        {"user_id": None, "anonymous_id": "leaver-cookie"},
        {"user_id": None, "anonymous_id": "refusing-cookie"},
    ],
    "crawler by pages in a day": [{"user_id": "scraper", "url": f"/archive/{page}"} for page in range(10_001)],
}


def view(user_id, url="https://example.com/a", **columns):
    return {"user_id": user_id, "url": url, "viewed_at": NOON, "user_agent": BROWSER} | columns


def seed(name):
    return list(csv.DictReader(demo_texts()[name].splitlines()))


def profiles():
    rows = seed("profiles")
    rows += [{"user_id": f"gender-{n}", "gender": written} for n, written in enumerate(GENDERS)]
    rows += [{"user_id": f"age-{n}", column: written} for n, (column, written) in enumerate(AGES)]
    rows += [{"user_id": f"epoch-{n}", "birth_date": "1970-01-01"} for n in range(12)]
    return [
        *rows,
        {"user_id": "ann.lee@example.net", "gender": "f"},
        {"user_id": "twice", "gender": "f", "age": "30"},
        {"user_id": "twice", "gender": "Female", "age": "31"},
        {"user_id": "changed", "gender": "m", "updated_at": "2026-01-01T09:00:00+09:00"},
        {"user_id": "changed", "gender": "f", "updated_at": "2026-01-01T01:00:00Z"},
        {"user_id": "conflict", "gender": "m", "age": "40"},
        {"user_id": "conflict", "gender": "f", "age": "15"},
    ]


def page_views():
    rows = [
        view(row["user_id"], f"https://www.example.com{row['page_id']}?utm_source={n % 7}", viewed_at=row["viewed_at"])
        | {"view_id": f"e{n}"}
        for n, row in enumerate(seed("page_views"))
    ]
    rows += [view(f"url-{n}", url, title=url) for n, url in enumerate(URLS)]
    rows += [view(f"time-{n}", viewed_at=written) for n, written in enumerate(TIMES)]
    rows += [view(user_id) for user_id in sorted({row["user_id"] for row in profiles() if row["user_id"][0] != "v"})]
    rows += [view(user_id) for user_id in ["007", "7", "1234567890.1234567891", "1234567890.1234567892"]]
    rows += [view("dropped") | dirt for cases in DROPPED_VIEWS.values() for dirt in cases]
    return [
        *rows,
        view("repeater", view_id="again", views=3),
        view("repeater", view_id="again", views=3),
        view("repeater", view_id=""),
        view("repeater", view_id=""),
        view("no-agent", user_agent=None),
        view("no-time", viewed_at=None),
        view("phone", user_agent="Mozilla/5.0 (Linux; Android 10; CUBOT X30) Chrome/120"),
        view(None, "/before", anonymous_id="own-cookie", viewed_at="2026-05-30", title="Before"),
        view("member", "/account/login", anonymous_id="own-cookie"),
        view(None, "/family", anonymous_id="shared-cookie"),
        view("mother", "/hers", anonymous_id="shared-cookie"),
        view("son", "/his", anonymous_id="shared-cookie"),
        view("Ann.Lee@example.net"),
        *(view("everybody", anonymous_id=f"crowd-{n}") for n in range(60)),
        *(view(f"clicker-{n}", f"https://example.com/a?visit=n{n:012}") for n in range(25)),
        view("flatmate", anonymous_id="leaver-cookie"),
    ]


def pages():
    rows = [{"url": f"http://example.com{row.pop('page_id')}/"} | row for row in seed("pages")]
    rows += [{"url": f"/text/{n}", "title": written, "content": written} for n, written in enumerate(TEXTS)]
    return [
        *rows,
        {"url": "/filed", "category": " Sport / Football | Life/Family/ |"},
        {"url": "/filed?utm_source=x", "category": '["Money > Tax", "Life/Family"]', "title": "Filed"},
        {"url": "/long", "content": "é" * 100_001},
        {"url": "https://example.com/diabetes", "category": "Life/Family|health/Chronic"},
        {"url": None, "title": "No address"},
    ]


def write(folder):
    """Write the site's files, and return the settings that read them."""
    tables = {
        "page_views": page_views(),
        "profiles": [*profiles(), {"user_id": "leaver", "gender": "f"}, {"user_id": "absent"}, {"gender": "m"}],
        "pages": pages(),
        "category_examples": [
            {"category": "Sport / Football", "content": "<p>cup final</p>"},
            {"category": "Health", "content": "diabetes"},
            {"category": "Sport", "content": ""},
        ],
        "opt_outs": [{"user_id": user_id} for user_id in ["leaver", " leaver", "refusing-cookie", "never-seen", None]],
    }
    inputs = {name: write_parquet(folder / f"{name}.parquet", rows) for name, rows in tables.items()}
    return inputs | {"excluded_urls": ["/account/*"], "excluded_categories": ["Health"]}
