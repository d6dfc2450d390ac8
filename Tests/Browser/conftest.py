import shutil

import pytest
from checks import PHONE
from playwright.sync_api import expect, sync_playwright
from shop import Shop
from stack import Stack

expect.set_options(timeout=15_000)

# No name resolves but this one, which stands for a machine on a home network.
CHROMIUM_FLAGS = [
    "--host-resolver-rules=MAP magpie.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
]


@pytest.fixture(scope="session")
def shop():
    shop = Shop()
    yield shop
    shop.close()


@pytest.fixture(scope="session")
def stack(shop):
    """Shared by all tests, and filled with the demo data."""
    with Stack(shop) as stack:
        stack.run("admin", "demo")
        yield stack


@pytest.fixture
def demo(stack):
    """The administrator who owns the demo data. Tests that change things use `account`.

    Each test signs in anew, because an access token can expire before a slow run ends."""
    return stack.log_in("demo@example.com", "magpie-demo")


@pytest.fixture
def account(stack):
    return stack.register()


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS)
    yield browser
    browser.close()


@pytest.fixture
def open_page(browser, stack):
    """Opens a browser of its own, signed in if given an account. Any console error fails the test, except those
    that hold one of the `allow` texts."""
    contexts, errors = [], []

    def open_page(account=None, size=PHONE, allow=(), browser=browser, **options):
        defaults = {
            "base_url": (account.stack if account else stack).url,
            "locale": "en-GB",
            "timezone_id": "Europe/Rome",
            "reduced_motion": "reduce",
            "service_workers": "block",
        }
        context = browser.new_context(viewport=size, **defaults | options)
        contexts.append(context)
        context.set_default_timeout(15_000)
        page = context.new_page()

        def note(message):
            if message.type == "error" and not any(text in message.text for text in allow):
                errors.append(f"{message.text} ({message.location['url']})")

        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(str(error)))
        if account:
            page.goto("/sign-in?next=/nowhere")
            page.locator("[name=email]").fill(account.email)
            page.locator("[name=password]").fill(account.password)
            page.keyboard.press("Enter")
            expect(page.locator(".frame")).to_be_visible()
        return page

    yield open_page
    seen = list(errors)
    for context in contexts:
        context.close()
    assert seen == []
