import contextlib
import gzip
import io
import json
import re
import urllib.error
import uuid
import zipfile
from decimal import Decimal
from pathlib import Path

import pytest
from checks import check_screen, go, misfits
from extension import Extension
from playwright.sync_api import expect
from shop import Shop

CAPTCHA = (
    403,
    "text/html",
    b"<title>Robot check</title><h1>Verify you are a human</h1><form><div class='g-recaptcha'></div></form>",
)
SAVED_PAGES = Path(__file__).parents[3] / "shared" / "pages"
FORM = """<form><input name="card" value="4111-secret"><input type="hidden" name="csrf" value="csrf-secret">
    <textarea>note-secret</textarea></form>"""


@pytest.fixture(scope="module")
def seen():
    """The shops as the browser sees them."""
    seen = Shop()
    yield seen
    seen.close()


@pytest.fixture(scope="module")
def user(stack):
    return stack.register()


@pytest.fixture(scope="module")
def extension(playwright, tmp_path_factory, seen, user):
    extension = Extension(playwright, tmp_path_factory.mktemp("profile"), seen)
    assert extension.worker.evaluate("chrome.permissions.getAll()")["origins"] == []
    extension.pair(user).close()
    yield extension
    extension.context.close()


@pytest.fixture(autouse=True)
def close_tabs(request):
    yield
    if "extension" in request.fixturenames:
        for page in request.getfixturevalue("extension").context.pages[1:]:
            page.close()


@pytest.fixture
def host():
    return f"shop-{uuid.uuid4().hex[:6]}.example"


def refusing(shop, url):
    shop.pages[url] = (403, "text/html", b"<title>Access denied</title><h1>Access denied</h1>")
    return url


def spy_on_requests(extension):
    """Gives a function that answers the bodies of the pages sent since."""
    extension.worker.evaluate("""() => {
        self.send ??= fetch; self.sent = [];
        self.fetch = (url, request) => (/pages(.preview)?$/.test(url) && sent.push(request.body), send(url, request));
    }""")
    return lambda: extension.worker.evaluate("sent")


def prices(user, product):
    return [entry["price"]["amount"] for entry in user.call("GET", f"/products/{product}/prices")["items"]]


def test_one_click_tracks_with_a_rule_and_tags(extension, user, shop, seen, host):
    url = refusing(shop, seen.sell("Copper kettle", "80.00", f"http://{host}/kettle", FORM, gtin13="4006381333931"))
    user.track(shop.sell("Kettle", "70.00", gtin13="4006381333931"))
    sent = spy_on_requests(extension)
    page = extension.open(url)
    page.locator("[name=card]").fill("typed-secret")
    assert sent() == []

    panel = extension.click_icon(page)
    expect(panel.locator(".prices-figure")).to_have_text("€80.00")
    expect(panel.get_by_role("link", name=re.compile("€70.00"))).to_be_visible()
    check_screen(panel, "extension panel")
    panel.get_by_role("button", name="Target").click()
    panel.get_by_label("Target price").fill("60")
    panel.get_by_label("Tags").fill("kitchen, gifts")
    panel.get_by_role("button", name="Track", exact=True).click()
    expect(panel.get_by_text("At €60.00 or less")).to_be_visible()
    panel.get_by_role("button", name="Edit").click()
    panel.get_by_label("Target price").fill("55")
    panel.get_by_role("button", name="Save").click()
    expect(panel.get_by_text("At €55.00 or less")).to_be_visible()

    [tracking] = user.call("GET", "/trackings?tags=kitchen")["items"]
    assert (tracking["product"]["title"], sorted(tracking["tags"])) == ("Copper kettle", ["gifts", "kitchen"])
    assert sent() and not any("secret" in body for body in sent())


@pytest.mark.skipif(not SAVED_PAGES.is_dir(), reason="There are no saved pages.")
@pytest.mark.parametrize("name", ["amazon/es-B07JH148DF", "amazon/ca-B0CNT488KH", "shops/argos.co.uk-259100"])
def test_a_real_page_is_tracked(extension, user, shop, name):
    file = SAVED_PAGES / f"{name}.html.gz"
    [label] = [each for each in json.loads((file.parent / "labels.json").read_text()) if each["file"] == file.name]
    page = extension.open_saved(refusing(shop, label["url"]), gzip.decompress(file.read_bytes()))
    panel = extension.click_icon(page)
    panel.get_by_role("button", name="Track", exact=True).click()
    link = panel.get_by_role("link", name="Open in Magpie").get_attribute("href")
    price = user.call("GET", link.removeprefix(user.stack.url))["price"]
    assert (Decimal(price["amount"]), price["currency"]) == (Decimal(label["prices"][0]), label["currency"])


def test_a_clicked_price_is_shown_first_and_can_hold_for_the_shop(extension, user, shop, seen, host):
    def sell(name, net, units, cents):
        gross = f'<p>With tax: <span class="gross"><i>€</i><b>{units}</b><sup>.{cents}</sup></span></p>'
        return refusing(shop, seen.sell(name, net, f"http://{host}/{name}", gross))

    page = extension.open(sell("drill", "100.00", "122", "50"))
    panel = extension.click_icon(page)
    with panel.expect_event("close"):
        panel.get_by_role("button", name="Wrong price?").click(no_wait_after=True)
    with extension.context.expect_page() as opened:
        page.locator(".gross b").click()
    panel = opened.value
    expect(panel.locator(".prices-figure")).to_have_text("€122.50")
    assert "gross" not in panel.inner_text("body")
    panel.get_by_label(f"Read all my products at {host} there").check()
    panel.get_by_role("button", name="Use this price").click()
    expect(panel.get_by_role("button", name="Track", exact=True)).to_be_visible()
    panel.close()

    other = extension.click_icon(extension.open(sell("saw", "50.00", "61", "25")))
    expect(other.locator(".prices-figure")).to_have_text("€61.25")


def test_an_allowed_shop_has_the_chart_and_a_visit_refreshes(extension, user, shop, seen, host):
    url = shop.sell("Teapot", "30.00", f"http://{host}/products/teapot")
    product = user.track(url)
    extension.allow(host)
    extension.start_round()
    extension.wait_until(lambda: product in json.dumps(extension.worker.evaluate("chrome.storage.local.get()")))
    sent = spy_on_requests(extension)
    sibling = extension.open(seen.sell("Teapot", "9.00", f"{url}?variant=2"))
    button = extension.wait_until(lambda: sibling.frames[1:])[0]
    expect(button.get_by_role("button", name="Price history and alerts")).to_be_visible()

    page = extension.open(seen.sell("Teapot", "25.00", f"http://{host}/collections/tea/products/teapot?utm_source=x"))
    extension.wait_until(lambda: prices(user, product) == ["25.00", "30.00"])
    assert [json.loads(body)["url"] for body in sent()] == [page.url]
    assert (extension.badge(sibling), extension.badge(page)) == ("", "✓")
    chart = page.frames[1]
    expect(chart.get_by_role("img", name=re.compile("between €25.00 and €30.00"))).to_be_visible()
    assert page.evaluate("[document.querySelector('magpie-overlay').shadowRoot, frames.length]") == [None, 0]
    asked = chart.evaluate(
        "input => chrome.runtime.sendMessage({name: 'call', input})",
        {"method": "DELETE", "path": f"/trackings/{product}"},
    )
    assert asked["value"]["status"] == 403


def test_a_blocked_shop_is_checked_in_the_background_and_alerts_once(extension, user, shop, seen, host, open_page):
    url = refusing(shop, seen.sell("Espresso machine", "200.00", f"http://{host}/espresso"))
    product = user.track(url)
    app = open_page(user)
    go(app, f"/products/{product}")
    expect(app.get_by_role("link", name="Get the extension")).to_be_visible()

    def alerts():
        return [item for item in user.call("GET", "/notifications")["items"] if "Espresso" in item["title"]]

    def check_hours_later():
        user.stack.sql(f"""UPDATE price_history SET supplied_at = supplied_at - interval '6 hours'
            WHERE product_id = '{product}'; UPDATE browser_check SET free_at = '-infinity'""")
        extension.finish_round()
        extension.start_round()

    extension.allow(host)
    settings = extension.own_page("settings.html")
    settings.get_by_label("Check blocked shops from this browser").check()
    extension.wait_until(lambda: prices(user, product) == ["200.00"])

    seen.pages[url] = CAPTCHA
    check_hours_later()
    extension.wait_until(lambda: extension.badge() == "!")
    assert list(extension.wait_until(lambda: extension.worker.evaluate("chrome.notifications.getAll()"))) == [host]
    settings.reload()
    expect(settings.get_by_text(f"{host} wants to see a person")).to_be_visible()
    check_screen(settings, "extension settings")
    seen.sell("Espresso machine", "200.00", url)
    settings.get_by_role("link", name="Open").click()
    extension.wait_until(lambda: extension.badge() == "")

    seen.sell("Espresso machine", "150.00", url)
    check_hours_later()
    extension.wait_until(alerts)
    extension.finish_round()
    user.stack.run("update-prices")
    assert len(alerts()) == 1 and prices(user, product) == ["150.00", "200.00"]
    assert [page.url for page in extension.context.pages].count(url) == 1
    app.reload()
    expect(app.get_by_text("This came from your browser")).to_be_visible()
    settings.get_by_label("Check blocked shops from this browser").uncheck()


def test_it_opens_only_public_links_on_allowed_shops(extension, seen, host, user, shop):
    user.track(refusing(shop, f"http://{host}/lamp"))
    extension.allow(host)
    extension.allow("printer.local")
    links = [f"{seen.url}/own", "http://printer.local/", "http://other.example/", "file:///tmp/page.html"]
    extension.finish_round()
    extension.worker.evaluate(
        """async links => {
        const send = self.send ??= fetch;
        self.left = links; self.opened = [];
        chrome.tabs.onCreated.addListener(tab => opened.push(tab.pendingUrl));
        self.fetch = async (url, request) => url.endsWith('/pages/checks')
            ? Response.json(left.length ? {check: {url: left.shift()}} : {}) : send(url, request);
        await chrome.storage.local.set({checksBlockedShops: true});
    }""",
        links,
    )
    extension.start_round()
    extension.wait_until(lambda: extension.worker.evaluate("left.length") == 0)
    extension.finish_round()
    extension.worker.evaluate("self.fetch = send, chrome.storage.local.set({checksBlockedShops: false})")
    assert extension.worker.evaluate("opened") == []


def test_a_pairing_can_do_little_and_is_revoked_in_the_app(extension, user, seen, host):
    token = extension.worker.evaluate("chrome.storage.local.get()")["token"]
    with pytest.raises(urllib.error.HTTPError, match="403"):
        user.stack.call("GET", "/me", token=token)
    app = extension.open(f"{user.stack.url}/prices/extension")
    expect(app.get_by_text("This browser is paired")).to_be_visible()
    app.get_by_role("button", name="Revoke").click()
    expect(app.get_by_role("button", name="Pair this browser")).to_be_visible()
    panel = extension.click_icon(extension.open(seen.sell("Cup", "5.00", f"http://{host}/cup")))
    expect(panel.get_by_text("Which Magpie is yours?")).to_be_visible()
    app.get_by_role("button", name="Pair this browser").click()
    expect(app.get_by_text("This browser is paired")).to_be_visible()


@pytest.mark.parametrize(("name", "background"), [("Chrome", "service_worker"), ("Firefox", "scripts")])
def test_the_app_offers_each_build(open_page, account, name, background):
    page = open_page(account)
    go(page, "/prices/extension")
    with page.expect_download() as download:
        page.get_by_role("button", name=f"Download for {name}").click()
    manifest = json.loads(zipfile.ZipFile(io.BytesIO(Path(download.value.path()).read_bytes())).read("manifest.json"))
    assert background in manifest["background"] and "host_permissions" not in manifest


def test_the_extension_takes_the_users_language_and_region(playwright, tmp_path, stack, shop, seen, host):
    account = stack.register()
    extension = Extension(playwright, tmp_path, seen)
    with contextlib.closing(extension.context):
        app = extension.pair(account)
        account.call("PATCH", "/me", {"language": "de", "region": "US"})
        extension.worker.evaluate("chrome.storage.local.set({token: null})")
        app.reload()
        app.get_by_role("button", name="Diesen Browser koppeln").click()
        expect(app.get_by_text("Dieser Browser ist gekoppelt")).to_be_visible()

        page = extension.open(refusing(shop, seen.sell("Fahrrad", "1234.50", f"http://{host}/rad")))
        panel = extension.click_icon(page)
        panel.get_by_role("button", name="Wunschpreis").click()
        expect(panel.locator(".prices-figure")).to_have_text("€1,234.50")
        check_screen(panel, "german extension panel")
        assert misfits(panel) == []
        settings = extension.own_page("settings.html")
        expect(settings.get_by_text("Erlaubte Shops")).to_be_visible()
        check_screen(settings, "german extension settings")
        assert misfits(settings) == []
