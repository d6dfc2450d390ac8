from checks import check_screen, go
from playwright.sync_api import expect


def test_the_introduction_has_three_steps_and_shows_once(open_page):
    page = open_page()
    go(page, "/")
    check_screen(page, "welcome")
    page.get_by_role("button", name="Next").click()
    page.get_by_role("button", name="Next").click()
    page.get_by_role("button", name="Get started").click()
    page.goto("/")
    expect(page.locator(".frame")).to_be_visible()


def test_an_unknown_address_says_so(open_page, account):
    page = open_page(account)
    go(page, "/no/such/screen")
    expect(page.get_by_role("heading", name="Not found")).to_be_visible()
    check_screen(page, "not found")
