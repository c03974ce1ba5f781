"""Open a file in Chromium, offline."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright


@contextmanager
def opened(path, width=1200):
    """The page, which must raise no error, ask for nothing and fit the screen."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not chromium:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0
        browser = playwright.chromium.launch(executable_path=chromium, chromium_sandbox=not is_root)
        page, problems, requests = browser.new_page(viewport={"width": width, "height": 800}, offline=True), [], []
        page.on("pageerror", lambda error: problems.append(error))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        assert page.evaluate("() => document.documentElement.scrollWidth") == width
        yield page
        assert not problems and [url for url in requests if not url.startswith("data:")] == [path.as_uri()]


def cells(table):
    """The text of each cell of each row, without the bars."""
    script = "rows => rows.map(row => [...row.cells].filter(cell => !cell.matches('.bar')).map(cell => cell.innerText))"
    return table.locator("tbody tr").evaluate_all(script)


def printed_pages(page, size):
    return page.pdf(format=size).count(b"/Type /Page\n")
