import io
import re
import uuid
from urllib.parse import quote

from checks import DESKTOP, check_screen, go
from PIL import Image
from playwright.sync_api import expect
from stack import Stack, wait_until


def test_a_shared_link_is_tracked_with_one_tap(open_page, account, shop):
    url = shop.sell("Shared Teapot", "30.00")
    page = open_page(account)
    page.goto(f"/add?title=Teapot&text={quote(f'Look at this {url}')}")
    page.get_by_role("button", name="Track", exact=True).click()
    expect(page.get_by_role("heading", name="Where should alerts go?")).to_be_visible()
    assert [item["product"]["url"] for item in account.call("GET", "/trackings")["items"]] == [url]
    page.get_by_role("button", name="Not now").click()
    go(page, "/prices")
    expect(page.get_by_text("Alerts reach only your inbox")).to_be_visible()


def test_a_blocked_product_says_why_and_what_helps(open_page, account, shop):
    url = "https://closed.example/products/walnut-chess-board"
    shop.pages[url] = (403, "text/html", b"<title>Access Denied</title><h1>Access Denied</h1>")
    account.track(url)
    page = open_page(account)
    go(page, "/tracked")
    row = page.get_by_role("link", name="walnut chess board")
    expect(row).to_contain_text(re.compile("The shop .*Next try.*Blocked"))
    row.click()
    expect(page.get_by_text("Let your own browser read it")).to_be_visible()
    check_screen(page, "blocked")
    page.get_by_role("button", name="Check now").click()
    expect(page.get_by_text(re.compile("No price. The shop"))).to_be_visible(timeout=15_000)


def test_the_gallery_opens_full_screen(open_page, account, shop):
    images = [f"https://pictures.example/{colour}.png" for colour in ("teal", "orange")]
    for address, colour in zip(images, ("teal", "orange"), strict=True):
        Image.new("RGB", (600, 400), colour).save(file := io.BytesIO(), "PNG")
        shop.pages[address] = (200, "image/png", file.getvalue())
    product = account.track(shop.sell("Poster", "9.00", image=images))
    wait_until(lambda: len(account.call("GET", f"/products/{product}")["images"]) == 2)
    page = open_page(account)
    go(page, f"/products/{product}")
    page.get_by_role("button", name="Show the pictures").click()
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_text("2 / 2")).to_be_visible()
    expect(page.get_by_role("img", name="Poster, 2")).to_be_in_viewport(ratio=0.9)
    check_screen(page, "gallery")


def test_a_wrong_price_is_corrected_by_choosing_another(open_page, account, shop):
    product = account.track(shop.sell("Stool", "50.00", extra='<p id="member" class="sale-price">€44.00</p>'))
    page = open_page(account)
    go(page, f"/products/{product}")
    page.get_by_role("button", name="This price is wrong").click()
    wrong = page.get_by_role("checkbox", name="€50.00")
    expect(wrong).not_to_be_checked()
    wrong.check()
    page.get_by_text("Show where the price is").click()
    page.get_by_role("button", name="Find the prices").click()
    page.get_by_role("radio", name="€44.00").check()
    page.get_by_label("Read all my products at").check()
    page.get_by_role("button", name="Apply now").click()
    expect(page.locator(".prices-figure")).to_have_text("€44.00")
    assert len(account.call("GET", "/prices/shop-selectors")["items"]) == 1
    expect(page.get_by_text("Retracted")).to_be_visible()
    check_screen(page, "retracted")
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("Retracted")).to_have_count(0)
    assert account.call("GET", f"/products/{product}")["highest"]["amount"] == "50.00"


def test_an_unsure_price_is_asked_about_and_confirmed(open_page, stack, account, shop):
    product = account.track(shop.sell("Vase", "35.00"))
    # Which pages the reader doubts changes with each fit, so this one is marked.
    stack.sql(f"""UPDATE price_span SET is_unsure = true WHERE history_id = '{product}';
        UPDATE price_summary SET is_unsure = true, lowest = NULL, past = NULL WHERE history_id = '{product}'""")
    page = open_page(account)
    go(page, f"/products/{product}")
    expect(page.get_by_text("Is €35.00 the price?")).to_be_visible()
    check_screen(page, "unsure")
    page.get_by_role("button", name="Yes, it is").click()
    expect(page.get_by_text("Unsure")).to_have_count(0)
    assert stack.call("GET", f"/products/{product}")["isUnsure"]


def test_a_selector_is_promoted_to_its_shop(open_page, account, demo, shop):
    product = account.track(shop.sell("Ladder", "50.00", extra='<p id="member">€44.00</p>'))
    account.call("POST", f"/products/{product}/corrections", {"selector": "#member"})
    page = open_page(demo)
    go(page, "/admin/corrections")
    page.locator(".card", has_text="Ladder").get_by_role("button", name="Approve for the whole shop").click()
    expect(page.get_by_role("heading", name="Selectors for whole shops")).to_be_visible()
    assert demo.call("GET", f"/products/{product}")["price"]["amount"] == "44.00"
    check_screen(page, "shop selectors")
    page.get_by_role("button", name="Remove").click()
    expect(page.get_by_role("heading", name="Selectors for whole shops")).to_have_count(0)


def test_the_administrator_decides_on_a_shared_product(open_page, stack, account, demo, shop):
    url = shop.sell("Shared Bench", "70.00")
    product = account.track(url)
    stack.register().track(url)
    account.call("POST", f"/products/{product}/corrections", {"note": "That is the cushion"})
    page = open_page(demo)
    go(page, "/admin/corrections")
    expect(page.get_by_text("That is the cushion")).to_be_visible()
    check_screen(page, "report")
    page.locator(".card", has_text="cushion").get_by_role("button", name="Approve").click()
    expect(page.get_by_text("That is the cushion")).to_have_count(0)
    assert stack.call("GET", f"/products/{product}/prices?retracted=true")["items"][-1]["retractedAt"]


def test_a_purchase_a_comparison_and_an_undone_stop(open_page, account, shop):
    product = account.track(shop.sell("Rucksack", "60.00"), tags=["trip"])
    page = open_page(account)
    go(page, f"/products/{product}?tab=shops")
    page.get_by_label("Its link in another shop").fill(shop.sell("Rucksack", "55.00"))
    page.get_by_role("button", name="Compare").click()
    expect(page.get_by_role("link", name="Cheapest").first).to_contain_text("€55.00")
    page.get_by_role("button", name="Bought it").click()
    page.get_by_label("Paid").fill("58")
    page.get_by_role("dialog").get_by_role("button", name="Save").click()
    expect(page.get_by_role("button", name="Bought for €58.00")).to_be_visible()
    page.get_by_role("button", name="Edit alert").click()
    page.get_by_role("button", name="Stop tracking").click()
    page.get_by_role("button", name="Undo").click()
    wait_until(lambda: [item["tags"] for item in account.call("GET", "/trackings")["items"]] == [["trip"]])


def test_an_import_is_previewed_scrolled_filtered_and_exported(open_page, account, shop):
    urls = [shop.sell(f"Cup {n}", "5.00", f"https://cups.example/{uuid.uuid4().hex}/cup-{n}") for n in range(55)]
    rows = [f"{url},{'gift' if url == urls[0] else ''}" for url in urls]
    page = open_page(account, DESKTOP)
    go(page, "/prices/import")
    content = "\n".join(["url,tags", *rows]).encode()
    page.get_by_label("File", exact=True).set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": content})
    page.get_by_label("Keep them private").first.check()
    page.get_by_role("button", name="Preview", exact=True).click()
    confirm = page.get_by_role("button", name=re.compile("^Import"))
    expect(confirm).to_be_enabled()
    check_screen(page, "import preview")
    assert account.call("GET", "/trackings")["items"] == []
    confirm.click()
    wait_until(lambda: len(account.call("GET", "/trackings?limit=100")["items"]) == 55)

    go(page, "/tracked")
    products = page.locator("main a[href^='/products/']")
    page.get_by_role("button", name="Show more").scroll_into_view_if_needed()
    expect(products).to_have_count(55)
    page.get_by_role("button", name="gift").click()
    expect(products).to_have_count(1)

    go(page, "/prices/import")
    with page.expect_download() as download:
        page.get_by_role("button", name="Tracked products").click()
    assert urls[54] in download.value.path().read_text()
    for tracking in account.call("GET", "/trackings?limit=100")["items"]:
        account.call("DELETE", f"/trackings/{tracking['id']}")


def test_a_visitor_searches_and_filters(open_page):
    page = open_page()
    go(page, "/explore")
    page.get_by_role("button", name="Toys").click()
    page.get_by_role("link", name="See all").last.click()
    expect(page.locator("main .row")).to_have_text([re.compile("Board Game|Train Set")] * 2)
    go(page, "/explore")
    page.get_by_label("Search products").fill("expresso")
    # Other tests add products with that word too.
    expect(page.locator("main .row").filter(has_not_text="Espresso")).to_have_count(0)
    expect(page.locator("main .row", has_text="Example Espresso Machine")).to_have_count(1)


def test_the_demo_products_have_pictures(open_page, demo):
    product = demo.call("GET", "/trackings?q=espresso")["items"][0]["product"]
    page = open_page(demo)
    go(page, f"/products/{product['id']}")
    expect(page.locator(f"img[src='{product['images'][0]}']").first).to_have_js_property("naturalWidth", 400)


def test_a_glance_fits_a_watch(open_page, demo):
    product = demo.call("GET", "/trackings?q=espresso")["items"][0]["id"]
    page = open_page(size={"width": 198, "height": 242})
    for path in ("/glance?show=drop-percent", f"/glance?product={product}"):
        go(page, path)
        expect(page.get_by_role("link", name="Example").first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    expect(page.get_by_role("img", name="Price history")).to_be_visible()
    check_screen(page, "glance product")


def test_a_banner_shows_while_checks_have_stopped(open_page, shop):
    with Stack(shop, MAGPIE_MODULES="prices") as stack:
        account = stack.register()
        account.track(shop.sell("Forgotten Clock", "15.00"))
        stack.sql("UPDATE product_check SET next_check_at = now() - interval '1 day'")
        page = open_page(account)
        go(page, "/prices")
        expect(page.get_by_text("Price checks have stopped")).to_be_visible()
        stack.run("update-prices")
        page.reload()
        expect(page.get_by_role("heading", name="Last tracked")).to_be_visible()
        expect(page.get_by_text("Price checks have stopped")).to_have_count(0)
        page.close()
