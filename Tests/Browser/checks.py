"""What must hold on every screen."""

import os
import re
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 800}

SERIOUS_PROBLEMS = """async (options) => (await axe.run({resultTypes: ['violations'], ...options})).violations
    .filter(problem => ['serious', 'critical'].includes(problem.impact))
    .map(problem => `${problem.id}: ${problem.nodes.map(node => node.html.slice(0, 160)).join(' | ')}`)"""


def settle(page):
    expect(page.locator("h1")).to_be_attached()
    expect(page.locator(".loading, [aria-busy=true], .chart > canvas:not([width])")).to_have_count(0)


def go(page, path):
    """Opens a screen as a link in the app would, which is quicker than loading the page again."""
    if page.url == "about:blank":
        page.goto(path)
    else:
        page.evaluate("path => { history.pushState(null, '', path); dispatchEvent(new Event('popstate')) }", path)
    settle(page)


def check_screen(page, name):
    """Checks what is shown at both sizes, one light and one dark. With MAGPIE_SCREENSHOTS, saves pictures there."""
    original = page.viewport_size
    settle(page)
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    for size, label, scheme in ((DESKTOP, "desktop", "dark"), (PHONE, "phone", "light")):
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("html")).to_have_attribute("data-theme", scheme)
        problems = page.evaluate(SERIOUS_PROBLEMS, {})
        if folder := os.environ.get("MAGPIE_SCREENSHOTS"):
            page.screenshot(path=Path(folder) / f"{label}-{re.sub(r'[^a-z0-9]+', '-', name.lower()).strip('-')}.png")
        assert problems == [], f"{name}, {label}, {scheme}"
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), f"{name} overflows on a {label}"
    page.set_viewport_size(original)


def misfits(page):
    """What overflows the page, is cut off, or is broken in the middle of a word."""
    return page.evaluate((Path(__file__).parent / "misfits.js").read_text())
