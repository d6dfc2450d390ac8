"""The real server against shops that turn some visitors away. No setting names a way."""

import itertools
import subprocess
import time

import pytest
import wary_shops as shops
from processes import browsers, command_line, descendants
from stack import Stack, wait_until
from wary_shops import PRICE, WaryShop, relay_to


@pytest.fixture(scope="module")
def magpie():
    with Stack(None) as stack:
        yield stack


@pytest.fixture(scope="module")
def admin(magpie):
    return magpie.register_admin()


def settled(account, product):
    """Adding answers before an escalation has ended."""
    path = f"/products/{product}"
    wait_until(lambda: account.call("GET", path)["status"] != "pending", seconds=90)
    return account.call("GET", path)


def add(account, url):
    return settled(account, account.track(url))


def details(admin, shop):
    return admin.call("GET", f"/admin/shops/{shop.host}")


@pytest.mark.parametrize(
    ("behaviour", "ways"),
    [
        (shops.open_to_all, ["plain"]),
        (shops.wants_an_honest_name, ["plain", "honest"]),
        (shops.resets_a_disguise, ["plain", "honest"]),
        (shops.shopify_430, ["plain", "honest"]),
        (shops.drawn_by_script, ["plain", "browser"]),
        (shops.cookie_behind_503, ["plain", "browser"]),
        (shops.cookie_behind_403, ["plain", "honest", "browser"]),
        (shops.checks_the_headers, ["plain", "honest", "browser"]),
    ],
)
def test_adding_finds_the_way_and_the_next_product_starts_there(admin, behaviour, ways):
    with WaryShop(behaviour) as shop:
        assert add(admin, shop.url)["price"] == PRICE
        assert [way for way, _ in itertools.groupby(shop.ways())] == ways
        assert add(admin, f"{shop.origin}/teapot")["price"] == PRICE
        assert set(shop.ways("/teapot")) == {ways[-1]}
        assert details(admin, shop)["health"]["way"] == ways[-1]


def test_a_selector_is_tried_in_the_browser_when_scripts_draw_the_page(admin):
    with WaryShop(shops.drawn_by_script) as shop:
        product = admin.call("POST", "/products", {"url": shop.url, "selector": ".price"})
        assert settled(admin, product["id"])["price"] == PRICE


def test_a_captcha_is_left_alone_and_told_in_plain_words(admin):
    with WaryShop(shops.captcha) as shop:
        product = add(admin, shop.url)
        assert (product["status"], product["check"]["message"]) == ("blocked", "The shop asks for a captcha.")
        assert shop.ways() == ["plain", "honest", "browser"]
        assert not any(visit.path.startswith("/verify") for visit in shop.visits)
        assert details(admin, shop)["health"]["pausedUntil"] is None


def test_a_rate_limit_is_waited_out():
    with WaryShop(shops.rate_limit) as shop, Stack(None) as magpie:
        account = magpie.register()
        product = add(account, shop.url)
        shop.behaviour = shops.open_to_all
        magpie.run("update-prices", "--all")
        assert (product["check"]["cause"], shop.ways()) == ("rate-limited", ["plain"])
        magpie.sql("UPDATE shop SET closed_until = closed_until - interval '121 seconds'")
        magpie.run("update-prices")
        assert (settled(account, product["id"])["price"], shop.ways()) == (PRICE, ["plain", "plain"])


def test_a_tarpit_is_escalated_without_starting_over_when_adding_gives_up():
    with WaryShop(shops.tarpit) as shop, Stack(None, MAGPIE_FETCH_TIMEOUT="7") as magpie:
        assert add(magpie.register(), shop.url)["price"] == PRICE
        assert [way for way, _ in itertools.groupby(shop.ways())] == ["plain", "honest", "browser"]


def test_every_attempt_waits_for_the_shops_turn():
    times = []

    def refuses(visitor):
        times.append(time.monotonic())
        visitor.answer(shops.DENIED, 403)

    with WaryShop(refuses) as shop, Stack(None, MAGPIE_SHOP_INTERVAL="1", MAGPIE_CHROMIUM="off") as magpie:
        assert add(magpie.register(), shop.url)["status"] == "blocked"
        assert shop.ways() == ["plain", "honest"] and times[1] - times[0] >= 1


def test_the_server_has_one_confined_browser_for_all_pages_and_ends_it_when_idle():
    seen = set()

    def looks(visitor):
        seen.update(browsers(magpie.server.pid))
        shops.drawn_by_script(visitor)

    with WaryShop(looks) as shop, Stack(None, MAGPIE_CHROMIUM_IDLE="4") as magpie:
        account = magpie.register()
        for name in ("kettle", "teapot", "cup"):
            assert add(account, f"{shop.origin}/{name}")["price"] == PRICE
        assert len(seen) == 1
        assert command_line(descendants(magpie.server.pid)[0]).startswith("/usr/bin/bwrap")
        wait_until(lambda: descendants(magpie.server.pid) == [] and not any(map(command_line, seen)))


def test_an_update_ends_its_browser_before_it_exits():
    update, seen = None, set()

    def looks(visitor):
        if update:
            seen.update(browsers(update.pid))
        shops.drawn_by_script(visitor)

    with WaryShop(looks) as shop, Stack(None) as magpie:
        assert add(magpie.register(), shop.url)["price"] == PRICE
        update = subprocess.Popen([magpie.bin / "magpie-server", "update-prices", "--all"], env=magpie.environment)
        assert update.wait() == 0
        assert len(seen) == 1 and not any(map(command_line, seen))


def test_the_servers_browser_finds_no_key_and_its_failure_is_for_the_administrator(folder):
    intruder = folder / "intruder"
    data = folder / "data"
    data.mkdir()
    intruder.write_text(f'#!/bin/sh\necho "found:" $(ls {data}) >&2\n')
    intruder.chmod(0o755)
    settings = {"MAGPIE_CHROMIUM": str(intruder), "MAGPIE_DATA_DIR": str(data)}
    with WaryShop(shops.drawn_by_script) as shop, Stack(None, **settings) as magpie:
        admin = magpie.register_admin()
        product = add(admin, shop.url)
        assert (data / "secret.key").exists()
        assert details(admin, shop)["attempts"][0]["message"] == "Chromium ended: found: cookies"
        assert product["check"]["message"] == "This page needs a browser, and the server's is not working."
        with pytest.raises(subprocess.CalledProcessError) as failure:
            magpie.run("doctor")
        assert "BROKEN   browser: Chromium ended" in failure.value.output


def test_the_doctor_renders_a_page_in_the_sandbox(magpie):
    report = magpie.run("doctor")
    assert "ok       sandbox" in report and "ok       browser: It renders" in report


def test_the_fallback_proxy_is_used_when_the_servers_own_ways_are_refused(folder):
    with WaryShop(shops.captcha) as shop, WaryShop(shops.open_to_all) as proxy:
        (folder / "proxy").write_text(proxy.origin)
        with Stack(None, MAGPIE_FALLBACK_PROXY_FILE=f"{folder}/proxy", MAGPIE_CHROMIUM="off") as magpie:
            assert add(magpie.register(), shop.url)["price"] == PRICE
            assert (shop.ways(), len(proxy.visits)) == (["plain", "honest"], 1)
            assert "ok       settings" in magpie.run("doctor")


AMAZON_PAGE = """<link rel="canonical" href="https://www.amazon.com/Lamp/dp/B0TEST0001">
    <div id="dp"><span id="productTitle">Lamp</span><div id="buybox"><form id="addToCart">
    <input id="ASIN" name="ASIN" value="B0TEST0001"><div id="corePrice_feature_div">
    <span class="a-price"><span class="a-offscreen">$41.00</span></span></div><input id="add-to-cart-button">"""


@pytest.mark.parametrize(
    ("page", "links"),
    [
        (shops.PRODUCT, ["shop.example/p/rinse/-/A-1234", "shop.example/p/rinse/-/A-1234#lnk=sametab"]),
        (AMAZON_PAGE, ["www.amazon.com/dp/B0TEST0001", "a.co/d/abc1234", "us.amazon.com/dp/B0TEST0001"]),
    ],
    ids=["fragment", "short link behind a relay that follows redirects"],
)
def test_one_item_is_one_product(page, links):
    with relay_to(lambda visitor: visitor.answer(page)) as relay:
        with Stack(None, MAGPIE_FETCH_RELAY=relay.origin + "/?url={url}") as magpie:
            account = magpie.register()
            assert len({add(account, f"https://{link}")["id"] for link in links}) == 1
