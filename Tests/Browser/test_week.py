"""Two people live the week from Monday 1 March 2027 through all five modules. Sums are worked out in the comments."""

import json
import urllib.request
from datetime import datetime

import pytest
from checks import check_screen, go
from moved_clock import MovedClock
from playwright.sync_api import expect
from shop import Shop
from stack import Stack, wait_until
from test_football import APIFootball

MONTHLY = {"every": 1, "unit": "month"}
PRICING = """<!doctype html><html lang="en"><title>Plans</title><h1>Choose your plan</h1>
    <section id="basic"><h2>Basic</h2><p class="price">€9.00</p></section>
    <section id="family"><h2>Family</h2><p class="price">€{}</p></section>"""


def euros(amount):
    return {"amount": amount, "currency": "EUR"}


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def section(page, title):
    return page.locator("section").filter(has=page.get_by_role("heading", name=title, exact=True))


class Member:
    """An account and its phone, which both follow the moved clock."""

    def __init__(self, stack, name, clock, open_page):
        self.account = stack.register(firstName=name, lastName="Partner", timeZone="Europe/Rome")
        self.id = self.account.user["id"]
        self.page = open_page(self.account, allow=["401"])
        self.wake(clock)

    def wake(self, clock):
        self.account = self.account.stack.log_in(self.account.email, self.account.password)
        self.call = self.account.call
        self.page.clock.set_system_time(clock.moment)
        self.page.goto("/")

    def hears(self, title):
        def find():
            return [item["body"] for item in self.call("GET", "/notifications")["items"] if item["title"] == title]

        return wait_until(find)[0]


@pytest.fixture
def clock(tmp_path):
    clock = MovedClock(tmp_path, "2027-03-01T10:00+01:00")
    yield clock
    clock.close()


@pytest.fixture
def magpie(shop, clock):
    league = Shop()
    league.pages = APIFootball()
    league.pages.begun = league.pages.tomorrow = datetime.fromisoformat("2027-03-06T17:00Z")
    league.pages.live = {}
    with Stack(shop, MAGPIE_APIFOOTBALL_KEY="key", MAGPIE_APIFOOTBALL_URL=league.url, **clock.settings) as stack:
        yield stack
    league.close()


def import_coffee(member, url):
    """It was 8.00 in November, and 12.00 since 4 December: for the 90 days before Thursday."""
    # The rise is hours before the time of the checks, so that no count of days hangs on a second.
    history = [
        {"from": "2026-11-01T09:00:00Z", "to": "2026-12-04T05:59:59Z", "price": euros("8.00")},
        {"from": "2026-12-04T06:00:00Z", "to": "2027-03-01T08:59:59Z", "price": euros("12.00")},
    ]
    file = json.dumps({"trackings": [{"url": url, "title": "Coffee Beans", "settings": {}, "history": history}]})
    headers = {"Authorization": f"Bearer {member.account.token}", "Content-Type": "application/octet-stream"}
    request = urllib.request.Request(f"{member.account.stack.url}/api/v1/imports/kinds/magpie", file.encode(), headers)
    with urllib.request.urlopen(request) as reply:
        run = json.load(reply)["id"]
    wait_until(lambda: member.call("GET", f"/imports/{run}")["status"] == "done")


def test_a_households_week(open_page, magpie, shop, clock):
    first, second = (Member(magpie, name, clock, open_page) for name in ("First", "Second"))
    page = first.page

    def begin(day):
        magpie.run("update-prices", "--all")
        # What the morning's jobs say depends on the checks, so they run after these and before the day's events.
        magpie.sql("UPDATE job SET run_at = '2028-01-01' WHERE key = 'recurring'")
        clock.set(f"2027-03-0{day}T10:00+01:00")
        magpie.run("update-prices", "--all")
        magpie.sql("UPDATE job SET run_at = '2027-03-01' WHERE key = 'recurring'")
        wait_until(lambda: not magpie.sql(f"SELECT kind FROM job WHERE run_at < '{clock.moment}'"))
        for member in (first, second):
            member.wake(clock)

    # Monday: both choose their modules, and the first sets everything up.
    check_screen(page, "week modules")
    press(page, "Start")
    expect(page.get_by_role("link", name="Follow your team")).to_be_visible()
    check_screen(page, "week empty today")
    for module in ("Comics", "Football"):
        second.page.get_by_label(module).first.uncheck()
    second.page.get_by_label("Start page").select_option("pantry")
    press(second.page, "Start")
    expect(second.page.locator(".tab-bar a")).to_have_text(["Today", "Prices", "Renewals", "Pantry"])
    expect(second.page.get_by_role("heading", level=1)).to_have_text("Pantry")
    second.call(
        "POST", "/household/members", {"code": first.call("POST", "/household/invitations")["url"].split("=")[1]}
    )

    page.get_by_role("link", name="Add a subscription").click()
    page.get_by_label("Name", exact=True).fill("Films")
    page.get_by_label("Cost").fill("18")
    page.get_by_label("Start date").fill("2027-02-02")
    press(page, "Add a friend to split the cost")
    page.get_by_label("A friend’s e-mail address").fill(second.account.email)
    press(page, "Ask")
    asked = wait_until(lambda: second.call("GET", "/friend-requests")["items"])[0]
    second.call("POST", f"/friend-requests/{asked['id']}/accept")
    page.get_by_label(second.account.email).check()
    page.get_by_label("Count past charges").check()
    press(page, "Save")
    assert second.hears("Films was charged") == "You owe €9.00 for it."

    pricing = "https://films.example/plans"
    shop.pages[pricing] = (200, "text/html; charset=utf-8", PRICING.format("18.00").encode())
    press(page, "Watch it for a rise")
    page.get_by_label("The pricing page").fill(pricing)
    press(page, "Find the prices")
    page.get_by_role("dialog").get_by_role("button", name="€18.00").click()
    expect(section(page, "The provider’s price")).to_contain_text("€18.00")

    gym = {"name": "Gym", "cost": euros("30"), "startDate": "2027-03-03", "payment": "manual"}
    audio = {"name": "Audio", "cost": euros("9.99"), "startDate": "2027-02-20", "trialEnd": "2027-03-05"}
    for subscription in (gym, audio):
        first.call("POST", "/subscriptions", {"period": MONTHLY, **subscription})
    mince = {"name": "Mince", "quantity": 500, "unit": "g", "expiresOn": "2027-03-02", "price": euros("6.00")}
    yoghurt = {"name": "Yoghurt", "quantity": 4, "expiresOn": "2027-03-04", "price": euros("2.00")}
    *_, coffee = (first.call("POST", "/pantry/items", item) for item in (mince, yoghurt, {"name": "Coffee"}))
    beans, headphones = shop.sell("Coffee Beans", "12.00"), shop.sell("Headphones", "100.00")
    import_coffee(first, beans)
    product = first.account.track(headphones, rule={"kind": "target", "amount": "80"})
    go(page, "/pantry/products")
    page.get_by_role("button", name="Coffee 1 in stock").click()
    press(page, "Link: Coffee Beans")
    expect(page.get_by_role("button", name="Unlink")).to_be_visible()
    check_screen(page, "week listings")
    series = first.call(
        "POST", "/comics/series", {"title": "Tides", "issues": [{"number": "7", "onSaleDate": "2027-03-03"}]}
    )
    first.call("PUT", f"/comics/series/{series['id']}/follow")
    team = wait_until(lambda: first.call("GET", "/football/teams?q=reds")["items"])[0]
    first.call("PUT", f"/football/follows/{team['id']}")
    go(page, "/account/notifications")
    page.get_by_label("Morning brief").first.check()
    expect(page.get_by_label("Time of the brief")).to_have_value("07:30")

    begin(2)
    assert first.hears("Your day") == "Eat: Mince; Yoghurt\nPay: Gym\nCancel by: Audio"
    press(page, "Use up: Mince")
    press(page, "Undo")
    press(page, "Use up: Mince")
    press(page, "Use one: Yoghurt")
    expect(section(page, "Eat").get_by_role("link")).to_have_text(["Yoghurtin 2 days · 3 left"])

    begin(3)
    check_screen(page, "week wednesday")
    press(page, "Mark cancelled: Audio")
    press(page, "Undo")
    for action in ("Mark cancelled: Audio", "Mark paid: Gym", "Mark read: Tides #7"):
        press(page, action)
    expect(page.get_by_role("heading", level=2)).to_have_text(["Eat"])
    issue = first.call("GET", f"/comics/series/{series['id']}/issues")["items"][0]["id"]
    first.call("PUT", f"/comics/issues/{issue}/holding", {"holding": "owned", "paid": euros("4.99")})

    second.call("POST", f"/pantry/items/{coffee['id']}/uses", {})
    begin(4)
    shop.sell("Coffee Beans", "10.00", beans)
    shop.sell("Headphones", "79.00", headphones)
    shop.pages[pricing] = (200, "text/html; charset=utf-8", PRICING.format("21.00").encode())

    begin(5)
    low = "Coffee is low, and at its lowest price in 91 days"
    expect(section(page, "Buy now").locator(".row-title")).to_have_text(["Headphones", low])
    expect(page.get_by_role("link", name="To the shop: Headphones")).to_have_attribute("href", headphones)
    check_screen(page, "week friday")
    assert second.hears(low).startswith("€10.00 at ")
    assert second.hears("Films raises its price").endswith("Your share would be €10.50.")
    first.call("POST", "/purchases", {"productId": product, "returnUntil": "2027-03-19"})
    press(page, "Throw away: Yoghurt")
    go(page, "/subscriptions/all")
    expect(page.get_by_role("link", name="Audio")).to_contain_text("Ended")
    page.get_by_role("link", name="Films").click()
    press(page, "Use from next renewal")
    change = "From 2 April 2027 you pay €10.50 every month, instead of €9.00 every month."
    assert second.hears("Your share of Films changes") == change
    check_screen(page, "week subscription")

    begin(6)
    expect(section(page, "Watch")).to_contain_text("Reds – Blues18:00")
    go(second.page, "/pantry/list")
    second.page.get_by_label("What to buy").fill("Coffee")
    press(second.page, "Add")
    press(second.page, "Bought: Coffee")
    press(second.page, "Finish")
    second.page.get_by_label("Total paid").fill("50.01")
    second.page.get_by_label("Split it").check()
    check_screen(second.page, "week finish shopping")
    press(second.page, "Record")
    assert first.hears("Second Partner split a cost: Shopping") == "You owe Second Partner €25.00 for it."

    # Sunday. The first owes 25.00 for the shopping, and is owed 9.00 twice for Films: 7.00 in all.
    begin(7)
    expect(page.get_by_role("heading", level=2)).to_have_text(["Pay"])
    go(page, "/account/data")
    press(page, "Delete account")
    expect(page.get_by_text("you owe Second Partner €7.00")).to_be_visible()
    go(page, "/today")
    press(page, "Mark repaid: €7.00 to Second Partner")
    expect(page.get_by_text("Nothing to do today")).to_be_visible()
    go(second.page, "/ledger")
    expect(second.page.get_by_text("All settled")).to_be_visible()

    # Subscriptions: 9.00 + 30.00. Groceries: 6.00 + 2.00 + 50.01, of which three yoghurts at 0.50 were wasted.
    go(page, "/spending")
    parts = page.locator("main .list").first.locator(".row-value")
    expect(parts).to_have_text(["€39.00", "€58.01", "€1.50", "€79.00", "€4.99"])
    expect(page.locator(".stat")).to_contain_text("€181.00")
    check_screen(page, "week spending")
    go(second.page, "/spending")
    expect(second.page.locator(".stat")).to_contain_text("€67.01")

    # A month from now on: 10.50 for Films and 30.00 for the gym.
    go(page, "/subscriptions")
    press(page, "Set a monthly budget")
    page.get_by_label("Amount").fill("40")
    press(page, "Save")
    expect(page.get_by_text("€0.50 over your budget of €40.00")).to_be_visible()
    expect(page.locator(".stat").nth(1)).to_contain_text("€486.00your share of €612.00")
    check_screen(page, "week overview")
