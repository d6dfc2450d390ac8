import gzip

import pytest
from checks import go
from playwright.sync_api import expect

MARKUP = '<img src=x onerror="alert(1)">'


def test_markup_shows_as_text(open_page, stack, shop):
    account = stack.register(firstName=MARKUP)
    product = account.track(shop.sell("Marked-up Mug", "5.00"))
    stack.sql(f"UPDATE product SET title = '{MARKUP}' WHERE id = '{product}'")
    page = open_page(account)
    go(page, f"/products/{product}?tab=comments")
    expect(page.get_by_role("heading", level=2)).to_have_text(MARKUP)
    page.get_by_label("Write a comment").fill(MARKUP)
    page.get_by_role("button", name="Post").click()
    expect(page.locator(".prices-comment p")).to_have_text(MARKUP)
    go(page, "/account")
    expect(page.get_by_text(f"{MARKUP} User")).to_be_visible()
    stack.sql(f"UPDATE product SET title = 'Marked-up Mug' WHERE id = '{product}'")


def test_the_policy_stops_an_inline_script(open_page):
    page = open_page(allow=["Content Security Policy"])
    go(page, "/sign-in")
    page.evaluate("document.head.append(Object.assign(document.createElement('script'), {text: 'window.ran = 1'}))")
    assert page.evaluate("window.ran") is None


def test_scripts_cannot_read_the_refresh_token(open_page, account):
    page = open_page(account)
    page.goto("/account")
    expect(page.get_by_text(account.email)).to_be_visible()
    [cookie] = page.context.cookies()
    assert cookie["httpOnly"]
    assert cookie["value"] not in page.evaluate("JSON.stringify([document.cookie, localStorage, sessionStorage])")


@pytest.mark.parametrize(("language", "heading"), [("en", "Last tracked"), ("de", "Zuletzt hinzugefügt")])
def test_the_first_screen_needs_at_most_120_kb_of_script(open_page, demo, request, language, heading):
    demo.call("PATCH", "/me", {"language": language})
    request.addfinalizer(lambda: demo.call("PATCH", "/me", {"language": "en"}))
    page = open_page(demo, locale=language)
    scripts = {}
    page.on("response", lambda reply: reply.url.endswith(".js") and scripts.setdefault(reply.url, reply))
    page.goto("/prices")
    expect(page.get_by_role("heading", name=heading)).to_be_visible()
    size = sum(len(gzip.compress(reply.body(), 6)) for reply in scripts.values())
    print(f"{size} bytes in {len(scripts)} files")
    assert 40_000 < size <= 120_000
