"""German has the longest words and French the longest labels, so each screen must hold them on a phone."""

import os
from pathlib import Path

import pytest
from checks import go, misfits, settle
from playwright.sync_api import expect
from test_screens import SCREENS

NOT_FOUND = {"de": "Nicht gefunden", "fr": "Introuvable"}
MODULE_SCREENS = {
    "comics": ["", "/to-read", "/series", "/lists", "/collection", "/statistics", "/sources", "/import", "/search"],
    "football": ["", "/odds", "/ticket", "/tables", "/news", "/teams"],
    "pantry": ["", "/scan", "/list", "/archive", "/household", "/products", "/import"],
    "subscriptions": ["", "/all", "/new", "/categories", "/find", "/import"],
}


class Walk:
    """Gathers what does not fit, so that one run names it all."""

    def __init__(self, page, language):
        self.page = page
        self.language = language
        self.found = {}

    def look(self, name):
        settle(self.page)
        expect(self.page.locator("html")).to_have_attribute("lang", self.language)
        expect(self.page.locator("h1")).not_to_have_text(NOT_FOUND[self.language])
        if folder := os.environ.get("MAGPIE_SCREENSHOTS"):
            self.page.screenshot(path=Path(folder) / f"{self.language}{name.replace('/', '-')}.png")
        self.page.evaluate("document.querySelectorAll('details').forEach(each => { each.open = true })")
        if problems := misfits(self.page):
            self.found[name] = problems

    def visit(self, path, name=None):
        go(self.page, path)
        self.look(name or path)

    def press(self, button, name):
        self.page.get_by_role("button", name=button).first.click()
        self.look(f"{name} {button}")
        self.page.keyboard.press("Escape")


@pytest.fixture
def walk(open_page, demo, language):
    demo.call("PATCH", "/me", {"language": language})
    try:
        yield Walk(open_page(demo, locale=f"{language}-{language.upper()}"), language)
    finally:
        demo.call("PATCH", "/me", {"language": "en"})


def first_of(demo, path):
    return demo.call("GET", path)["items"][0]


@pytest.mark.parametrize("language", ["de", "fr"])
def test_the_main_screens_fit(walk):
    of_modules = [f"/{module}{path}" for module, paths in MODULE_SCREENS.items() for path in paths]
    for path in [*SCREENS, *of_modules]:
        walk.visit(path)
    assert walk.found == {}


@pytest.mark.parametrize("language", ["de"])
def test_details_and_sheets_fit(walk, demo):
    walk.visit(f"/products/{first_of(demo, '/trackings?q=headphones')['id']}", "/product")
    for button in ("Details", "Kommentare", "Shops", "Alarm bearbeiten", "Gekauft", "Dieser Preis ist falsch"):
        walk.press(button, "/product")
    subscription = f"/subscriptions/{first_of(demo, '/subscriptions?q=netflix')['id']}"
    walk.visit(subscription, "/subscription")
    walk.visit(f"{subscription}/edit", "/subscription/edit")
    next_up = first_of(demo, "/comics/to-read")
    walk.visit(f"/comics/series/{next_up['series']['id']}", "/comics/one-series")
    walk.visit(f"/comics/issues/{next_up['issue']['id']}", "/comics/issue")
    walk.visit(f"/pantry/items/{first_of(demo, '/pantry/items')['id']}", "/pantry/item")
    walk.visit(f"/football/matches/{first_of(demo, '/football/matches?limit=1')['id']}", "/football/match")
    walk.visit("/ledger")
    walk.press("Kosten aufteilen", "/ledger")
    assert walk.found == {}


def test_the_entry_screens_fit(open_page):
    walk = Walk(open_page(locale="de-DE"), "de")
    for path in ("/welcome", "/sign-in", "/register", "/reset"):
        walk.visit(path)
    assert walk.found == {}


def test_what_does_not_fit_is_noticed(open_page):
    page = open_page()
    go(page, "/sign-in")
    page.evaluate("""() => {
        const add = (tag, text, style) => {
            const element = document.querySelector("main").appendChild(document.createElement(tag));
            Object.assign(element, {textContent: text}).style.cssText = style;
        };
        add("p", "Benachrichtigungen", "width: 3em");
        add("h1", "Passwort vergessen", "width: 3em; overflow: hidden; white-space: nowrap");
        add("p", "Breit", "width: 200vw");
    }""")
    assert sorted(misfits(page)) == ["broken: Benachrichtigungen", "clipped: Passwort vergessen", "too wide: the page"]
