"""A household's 150 products, on a phone and on a desktop."""

import json
import re
import urllib.request
import uuid

import pytest
from checks import DESKTOP, PHONE, check_screen, go
from playwright.sync_api import expect
from stack import Stack, wait_until

both_sizes = pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])


def link(number):
    return f"https://many-{number % 5}.example/products/thing-{number}"


def import_links(account, lines):
    headers = {"Authorization": f"Bearer {account.token}", "Content-Type": "text/csv"}
    request = urllib.request.Request(
        f"{account.stack.url}/api/v1/imports/kinds/urls", "\n".join(lines).encode(), headers
    )
    with urllib.request.urlopen(request) as reply:
        run = json.load(reply)["id"]
    wait_until(lambda: account.call("GET", f"/imports/{run}")["status"] == "done", 90)


@pytest.fixture(scope="module")
def keeper(shop):
    """Of 150 products, 60 are gifts, six have met their target of €90, and two are blocked."""
    with Stack(shop, MAGPIE_MODULES="prices") as stack:
        account = stack.register()
        rows = []
        for number in range(150):
            shop.sell(f"Thing {number:03}", f"{100 + number}.00", link(number))
            rows.append(f"{link(number)},{'90' if number < 10 else ''},{'gift' if number >= 90 else ''}")
        import_links(account, ["url,target,tags", *rows])
        stack.run("update-prices")
        for number in range(6):
            shop.sell(f"Thing {number:03}", "85.00", link(number))
        for number in (20, 21):
            shop.pages[link(number)] = (403, "text/html", b"<title>Access Denied</title><h1>Access Denied</h1>")
        stack.run("update-prices", "--all")
        yield account


def check_once(page, name):
    """`check_screen` looks at both sizes, so a test's second run leaves it out."""
    if page.viewport_size == PHONE:
        check_screen(page, name)


def products(page):
    return page.locator("main a[href^='/products/']")


@both_sizes
def test_home_leads_to_met_targets_and_to_failures(open_page, keeper, size):
    page = open_page(keeper, size)
    go(page, "/prices")
    expect(page.get_by_role("heading", name="Dropped this week (6)")).to_be_visible()
    check_once(page, "deals")
    page.locator("section", has_text="Target met (6)").get_by_role("link", name="See all").click()
    expect(page.get_by_text("Target of €90.00 met")).to_have_count(6)
    go(page, "/prices")
    page.get_by_role("link", name="Needs attention 2").click()
    expect(products(page)).to_have_text([re.compile("Thing 02.*The shop refused")] * 2)
    check_once(page, "failing")


@both_sizes
def test_four_taps_give_a_tag_a_rule_and_one_undoes_it(open_page, keeper, size):
    def percent_rules():
        trackings = keeper.call("GET", "/trackings?limit=200")["items"]
        return [each["tags"] for each in trackings if each["rule"] == {"kind": "percent", "percent": 10}]

    page = open_page(keeper, size)
    go(page, "/prices")
    page.get_by_role("link", name="gift 60").click()
    page.get_by_role("button", name="Select all").click()
    page.get_by_role("button", name="Rule").click()
    check_once(page, "rule for many")
    page.get_by_role("button", name="10%").click()
    expect(page.get_by_role("status")).to_contain_text("Changed: 60 products")
    assert percent_rules() == [["gift"]] * 60
    page.get_by_role("button", name="Undo").click()
    wait_until(lambda: percent_rules() == [])


@both_sizes
def test_the_list_is_filtered_sorted_and_changed(open_page, keeper, size):
    page = open_page(keeper, size)
    go(page, "/tracked")
    expect(page.get_by_text("150 products")).to_be_visible()
    page.get_by_role("combobox", name="Shop").select_option("many-2.example")
    expect(page.get_by_text("30 products")).to_be_visible()
    if size == DESKTOP:
        page.get_by_role("button", name="Price").click()
        expect(products(page).first).to_contain_text("Thing 002")
        page.get_by_role("button", name="Price").click()
        expect(products(page).first).to_contain_text("Thing 147")
    page.get_by_label("Order").select_option("target")
    expect(products(page).first).to_contain_text("Thing 002")
    expect(page.get_by_text("16% to go to €90.00")).to_be_visible()
    if size == PHONE:
        page.get_by_role("button", name="Select", exact=True).click()
    page.get_by_label("Select Thing 007").check()
    check_once(page, "selection")
    page.get_by_role("button", name="More", exact=True).click()
    page.get_by_role("button", name="Stop tracking").click()
    expect(page.get_by_text("29 products")).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("30 products")).to_be_visible()


@both_sizes
def test_an_import_shows_how_far_its_first_checks_are(open_page, stack, account, shop, size):
    import_links(account, [shop.sell("Cup", "5.00"), shop.sell("Plate", "7.00")])
    page = open_page(account, size)
    go(page, "/tracked")
    expect(page.get_by_text("0 of 2 products checked")).to_be_visible()
    check_once(page, "first checks")
    stack.run("update-prices")
    expect(page.get_by_text("products checked")).to_have_count(0)
    expect(page.locator("li, tr", has_text="Plate")).to_contain_text("€7.00")


def sell_shirt(shop, url, stock):
    offers = [
        {
            "@type": "Offer",
            "name": name,
            "sku": f"shirt-{name}",
            "price": price,
            "priceCurrency": "EUR",
            "availability": f"https://schema.org/{'InStock' if name in stock else 'OutOfStock'}",
        }
        for name, price in (("Small", "20.00"), ("Medium", "25.00"), ("Large", "30.00"))
    ]
    return shop.sell("Shirt", "30.00", url, offers=offers)


@both_sizes
def test_a_pasted_link_is_tracked_and_a_size_is_awaited(open_page, stack, account, shop, size):
    url = sell_shirt(shop, None, {"Medium", "Large"})
    account.call("PATCH", "/prices/preferences", {"private": True})
    account.call("POST", "/channels", {"kind": "webhook", "target": {"url": f"{shop.url}/hook"}})
    page = open_page(account, size, permissions=["clipboard-read", "clipboard-write"])
    go(page, "/prices")
    expect(page.get_by_label("Keep it private")).to_be_checked()
    page.evaluate("text => navigator.clipboard.writeText(text)", url)
    page.get_by_label("Paste a product’s link").press("Control+v")
    page.get_by_label("Which one do you want?").select_option(
        label="Small · €20.00 · sold out: tell me when it is back"
    )
    check_once(page, "variants")
    page.get_by_role("button", name="Track this").click()
    expect(page.get_by_role("heading", name="Shirt – Small")).to_be_visible()
    page.get_by_label("Sizes and colours").select_option(label="The cheapest in stock")
    page.get_by_role("button", name="Track this").click()
    expect(page.locator(".prices-figure")).to_have_text("€25.00")
    trackings = account.call("GET", "/trackings")["items"]
    assert [(each["product"]["variant"], each["private"], each["minimumDrop"]) for each in trackings] == [
        ("Medium", True, 1),
        ("Small", True, 1),
    ]
    sell_shirt(shop, url, {"Small", "Large"})
    for tracking in trackings:
        account.call("POST", f"/trackings/{tracking['id']}/check")
    titles = [item["title"] for item in account.call("GET", "/notifications")["items"]]
    assert titles == ["Back in stock: Shirt – Small", "Price drop: Shirt"]


@both_sizes
def test_own_words_a_used_rule_and_the_slider(open_page, account, shop, size):
    new = {"@type": "Offer", "price": "12.00", "priceCurrency": "EUR", "availability": "https://schema.org/InStock"}
    used = new | {"price": "8.00", "itemCondition": "https://schema.org/UsedCondition"}
    product = account.track(shop.sell("Coffee beans 500 g", "12.00", offers=[new, used]))
    page = open_page(account, size)
    go(page, f"/products/{product}")
    expect(page.get_by_text("€24.00/kg")).to_be_visible()
    expect(page.get_by_role("link", name="Shop", exact=True)).to_be_in_viewport()
    page.get_by_role("button", name="Name and note").click()
    page.get_by_label("My name for it").fill("Breakfast")
    page.get_by_role("textbox", name="Note").fill("<b>Dark</b> roast")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", name="Breakfast")).to_be_visible()
    expect(page.locator("p.prose")).to_have_text("<b>Dark</b> roast")
    page.get_by_role("button", name="Alert: Used").click()
    page.get_by_role("button", name="Target").click()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("listitem").filter(has_text="Used")).to_contain_text("At €7.00 or less")
    page.get_by_role("button", name="Past offers").click()
    page.get_by_role("dialog").get_by_role("button", name="Wrong").click()
    expect(page.get_by_role("dialog").get_by_role("listitem")).to_contain_text("Retracted")
    check_once(page, "past offers")
    page.keyboard.press("Escape")
    expect(page.get_by_role("listitem").filter(has_text="Used")).to_contain_text("None now")
    page.get_by_role("button", name="Edit alert").click()
    page.get_by_role("button", name="Percent").click()
    page.get_by_role("slider").fill("25")
    expect(page.get_by_label("Falls by at least")).to_have_value("25")
    page.get_by_text("Tags, privacy and timing").click()
    page.get_by_label("Check every").select_option(index=page.get_by_label("Check every").locator("option").count() - 1)
    check_once(page, "percent rule")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("button", name="Edit alert")).to_contain_text("25%")


@both_sizes
def test_the_chart_zooms_and_its_figures_and_table_follow(open_page, demo, size):
    product = demo.call("GET", "/trackings?q=headphones")["items"][0]["id"]
    page = open_page(demo, size)
    go(page, f"/products/{product}")
    table, average = page.get_by_role("table"), page.locator(".stat", has_text="Average")
    for text in ("Sold out", "Used"):
        expect(table).to_contain_text(text)
    before, rows = average.text_content(), table.get_by_role("row").count()
    if size == DESKTOP:
        box = page.locator("canvas").bounding_box()
        page.mouse.move(box["x"] + box["width"] * 0.6, box["y"] + 50)
        page.mouse.down()
        page.mouse.move(box["x"] + box["width"] * 0.9, box["y"] + 50)
        page.mouse.up()
    else:
        page.get_by_role("button", name="Zoom in").click()
    wait_until(lambda: 1 < table.get_by_role("row").count() < rows)
    expect(average).to_contain_text("€")
    expect(average).not_to_have_text(before)
    check_once(page, "zoomed")


@both_sizes
def test_a_wish_is_reserved_behind_its_owners_back(open_page, stack, account, shop, size):
    product = account.track(shop.sell("Telescope", "120.00"), private=True)
    owner = open_page(account, size)
    go(owner, "/lists")
    owner.get_by_role("button", name="New list").click()
    owner.get_by_label("Name").fill("Wishes")
    owner.get_by_label("Wish list").check()
    owner.get_by_role("button", name="Save").click()
    owner.get_by_role("button", name="Share by link").click()
    owner.get_by_role("button", name="Create an address").click()
    path = "/shared/" + owner.get_by_role("textbox", name="Address").input_value().rsplit("/", 1)[1]
    go(owner, f"/products/{product}")
    owner.get_by_role("button", name="Add to a list").click()
    owner.get_by_role("button", name="Wishes", exact=True).click()
    expect(owner.get_by_role("dialog")).to_have_count(0)

    friend = open_page(stack.register(), size, allow=["404"])
    go(friend, path)
    expect(friend.locator(".stat")).to_contain_text("€120.00")
    friend.get_by_role("button", name="Reserve").click()
    expect(friend.get_by_text("Reserved by you")).to_be_visible()
    check_once(friend, "wish list")
    go(owner, path)
    expect(owner.get_by_role("link", name="Telescope")).not_to_contain_text("Reserved")
    account.call("DELETE", f"/lists/{account.call('GET', '/lists')['items'][0]['id']}/link")
    friend.reload()
    expect(friend.get_by_text("There is no such list")).to_be_visible()


@both_sizes
def test_a_barcode_is_found_at_shops_and_compared_in_one_row(open_page, shop, size):
    code, engine = "4006381333931", f"/{uuid.uuid4().hex}"
    urls = [shop.sell("Marker", price, gtin13=code) for price in ("3.00", "2.50")]
    hits = [{"url": url, "title": "Marker"} for url in [*urls, shop.sell("Eraser", "1.00")]]
    shop.pages[f"{engine}/search?q={code}&format=json"] = (
        200,
        "application/json",
        json.dumps({"results": hits}).encode(),
    )
    with Stack(shop, MAGPIE_MODULES="prices", MAGPIE_SEARXNG_URL=shop.url + engine) as stack:
        page = open_page(stack.register(), size)
        go(page, "/prices")
        page.get_by_label("Paste a product’s link").fill(code)
        page.keyboard.press("Enter")
        expect(page.get_by_text("same barcode")).to_have_count(2)
        check_once(page, "barcode")
        page.get_by_role("listitem").filter(has_text="€3.00").get_by_role("button").click()
        page.get_by_role("button", name="Not now").click()
        page.get_by_role("button", name="Shops").click()
        page.get_by_role("button", name="Find at other shops").click()
        page.get_by_role("listitem").filter(has_text="same barcode").get_by_role("button").click()
        expect(page.get_by_role("link", name="Cheapest").first).to_contain_text("€2.50")
        go(page, "/tracked")
        expect(page.get_by_text("2 shops · cheapest at")).to_be_visible()
        page.get_by_role("link", name="Marker").click()
        expect(page.get_by_role("img", name="Each shop’s price")).to_be_visible()
        page.close()


@both_sizes
def test_the_administrator_removes_a_product(open_page, account, demo, shop, size):
    product = account.track(shop.sell("Spam", "1.00"))
    page = open_page(demo, size, allow=["404"])
    go(page, f"/products/{product}")
    page.get_by_role("button", name="Remove for everyone").click()
    page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    wait_until(lambda: account.call("GET", "/trackings")["total"] == 0)


@both_sizes
def test_a_housemates_price_is_shown_while_it_is_shared(open_page, stack, account, shop, size):
    mate, url = stack.register(), shop.sell("Lamp", "40.00")
    mate.call(
        "POST", "/household/members", {"code": account.call("POST", "/household/invitations")["url"].split("=")[1]}
    )
    product = account.track(url, sharesHistory=True)
    mate.track(url)
    account.call("POST", f"/products/{product}/prices", {"price": {"amount": "35", "currency": "EUR"}})
    shared = f"€35.00, typed by {account.user['username']}"
    page = open_page(mate, size)
    go(page, "/tracked")
    page.get_by_text(shared).click()
    expect(page.get_by_text("It raises no alert for you")).to_contain_text(shared)
    expect(page.locator(".stat", has_text="Lowest")).to_contain_text("€35.00")
    check_once(page, "shared price")
    account.call("PUT", f"/trackings/{product}", {"sharesHistory": False})
    page.reload()
    expect(page.locator(".stat", has_text="Lowest")).to_contain_text("€40.00")
    expect(page.get_by_text(shared)).to_have_count(0)


@both_sizes
def test_the_preview_follows_conditions_as_they_are_edited(open_page, account, shop, size):
    url = shop.sell("Fan", "100.00")
    product = account.track(url, minimumDrop=5)
    shop.sell("Fan", "98.00", url)
    account.call("POST", f"/trackings/{product}/check")
    page = open_page(account, size)
    go(page, f"/products/{product}")
    page.get_by_role("button", name="Edit alert").click()
    expect(page.get_by_text("you would have had 0 alerts")).to_be_visible()
    page.get_by_label("Ignore drops under").select_option("1")
    expect(page.get_by_text("you would have had 1 alert")).to_be_visible()


@both_sizes
def test_ranking_by_unit_asks_for_the_target_again(open_page, account, shop, size):
    ids = [account.track(shop.sell(f"Coffee {pack}", price)) for pack, price in (("250 g", "6.00"), ("1 kg", "20.00"))]
    rule = {"kind": "target", "amount": "5"}
    comparison = account.call("POST", "/comparisons", {"productIds": ids, "rule": rule})["id"]
    page = open_page(account, size)
    go(page, f"/comparisons/{comparison}")
    page.get_by_label("Rank by unit price").click()
    page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(page.get_by_role("link", name="Cheapest")).to_contain_text("€20.00/kg")
    page.get_by_role("button", name="Target").click()
    expect(page.get_by_label("Target price")).to_have_value("18")
    expect(page.get_by_text(re.compile(r"Target price \(.*/kg\)"))).to_be_visible()
    check_once(page, "by unit")
