import pytest
from checks import check_screen, go
from playwright.sync_api import expect


def cost_field(open_page, account, **options):
    page = open_page(account, **options)
    go(page, "/subscriptions/new")
    page.locator("[name=name]").fill("Rent")
    return page, page.locator("[name='cost.amount']")


def saved_cost(page, account):
    page.locator("form button[type=submit]").click()
    expect(page.get_by_role("heading", name="Rent")).to_be_visible()
    return account.call("GET", "/subscriptions")["items"][0]["cost"]["amount"]


@pytest.mark.parametrize(("locale", "thousand"), [("en-US", "1,200"), ("de-DE", "1.200")])
def test_numbers_are_read_by_the_browsers_region(open_page, account, locale, thousand):
    page, cost = cost_field(open_page, account, locale=locale)
    cost.fill(thousand)
    expect(page.locator("[name='cost.amount:exact']")).to_have_value("1200")


def test_a_grouped_cost_is_shown_as_read_and_saved_whole(open_page, account):
    page, cost = cost_field(open_page, account)
    cost.fill("1,200")
    expect(page.get_by_text("Read as 1\u202f200")).to_be_visible()
    assert float(saved_cost(page, account)) == 1200


def test_doubt_and_refusals_are_worded_at_the_field(open_page, account):
    page, cost = cost_field(open_page, account, allow=["422"])
    for text, message in [("twelve", "Write a number"), ("1.2345", "allowed in EUR: 2"), ("1.200", "Which do")]:
        cost.fill(text)
        cost.press("Enter")
        expect(page.get_by_text(message)).to_be_visible()
        expect(page.get_by_text("cost.amount")).to_have_count(0)
    check_screen(page, "number-in-doubt")
    assert account.call("GET", "/subscriptions")["items"] == []
    page.get_by_role("button", name="1.2", exact=True).click()
    assert float(saved_cost(page, account)) == 1.2
