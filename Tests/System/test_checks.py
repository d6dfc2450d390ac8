"""Successive checks of real pages, through the real executables."""

import json
import subprocess
import time

import pytest
from stack import Stack


def lamp(offers, shown, extra=""):
    data = {"@context": "https://schema.org", "@type": "Product", "name": "Desk Lamp Orion", "offers": offers}
    return f"""<!doctype html><html lang="en"><title>Desk Lamp Orion</title>
        <script type="application/ld+json">{json.dumps(data)}</script>
        <main><h1>Desk Lamp Orion</h1><p class="price">{shown}</p><button>Add to cart</button>{extra}</main>"""


def offer(price, currency="EUR", stock="InStock", **more):
    return {"@type": "Offer", "price": price, "priceCurrency": currency, "availability": stock, **more}


def priced(price, currency="EUR"):
    return lamp(offer(price, currency), f"{price} {currency}", "<p>Free shipping over €49.00</p>")


def sizes(small_stock):
    """The shop shows its first size that is in stock."""
    offers = [offer("20.00", stock=small_stock, sku="SMALL"), offer("30.00", sku="LARGE")]
    return lamp(offers, "€20.00" if small_stock == "InStock" else "€30.00")


VOUCHER = """<title>Oops</title><h1>Something went wrong</h1>
    <p>Here is a voucher for your trouble: <b class="price">€10.00</b></p><button>Add to cart</button>"""
NO_PRICE = """<title>Desk Lamp Orion</title><main><h1>Desk Lamp Orion</h1><button>Add to cart</button>
    <p>Free shipping over €49.00</p></main>"""
MAINTENANCE = "<title>Back soon</title><h1>We are updating the shop</h1>"
ALWAYS = {"kind": "always"}


@pytest.mark.parametrize(
    ("rule", "pages", "alerts", "history"),
    [
        (
            {"kind": "target", "amount": "85.00", "currency": "USD"},
            [priced("100.00", "USD"), priced("92.00"), priced("80.00", "USD"), priced("80.00", "USD")],
            ["price-drop"],
            ["80.00", "92.00", "100.00"],
        ),
        (ALWAYS, [sizes("InStock"), sizes("OutOfStock"), sizes("OutOfStock"), sizes("InStock")], [], ["20.00"]),
        (ALWAYS, [priced("100.00"), VOUCHER, priced("100.00")], [], ["100.00"]),
        (ALWAYS, [priced("100.00"), NO_PRICE, priced("100.00")], [], ["100.00"]),
        (ALWAYS, [priced("100.00"), MAINTENANCE, priced("95.00")], ["price-drop"], ["95.00", "100.00"]),
        (ALWAYS, [priced("0.0012", "USD"), priced("0.0011", "USD")], ["price-drop"], ["0.0011", "0.0012"]),
    ],
    ids=["currency", "variant", "voucher", "threshold", "maintenance", "under a cent"],
)
def test_only_a_real_drop_alerts(stack, shop, rule, pages, alerts, history):
    account, url = stack.register(), shop.sell("Lamp", "1.00")
    shop.pages[url] = (200, "text/html; charset=utf-8", pages[0].encode())
    product = account.track(url, rule=rule)
    for page in pages[1:]:
        shop.pages[url] = (200, "text/html; charset=utf-8", page.encode())
        account.call("POST", f"/trackings/{product}/check")
    assert [item["kind"] for item in account.call("GET", "/notifications")["items"]] == alerts
    assert [item["price"]["amount"] for item in account.call("GET", f"/products/{product}/prices")["items"]] == history


def test_a_product_that_kills_the_update_is_parked_and_reported(shop, folder):
    with Stack(shop) as stack:
        admin = stack.register()
        stack.sql("UPDATE account SET is_admin = true")
        urls = [shop.sell("Cup", "10.00") for _ in range(5)]
        products = [admin.track(url) for url in urls]
        for url in urls:
            shop.sell("Cup", "9.00", url)
        # In place of the scraper, it ends the update that started it when the first product comes by.
        (killer := folder / "scraper").write_text(f"""#!/bin/bash
            while read -r line; do
              if [[ $line == *{urls[0].split("/")[2]}* ]]; then kill -9 $PPID; exit; fi
              echo "$line" | {stack.bin}/magpie-scraper "$@"
            done""")
        killer.chmod(0o755)

        def update(*arguments):
            command = [stack.bin / "magpie-server", "update-prices", *arguments]
            environment = stack.environment | {"MAGPIE_SCRAPER": str(killer)}
            return subprocess.run(command, env=environment, capture_output=True, timeout=60).returncode

        assert [update("--all"), update(), update(), update(), update("--all")] == [-9, -9, -9, 0, 0]
        shown = [admin.call("GET", f"/products/{product}") for product in products]
        assert [each["check"]["cause"] for each in shown] == ["parked", None, None, None, None]
        kinds = sorted(item["kind"] for item in admin.call("GET", "/notifications")["items"])
        assert kinds == ["price-drop"] * 4 + ["product-unreadable"]
        assert admin.call("POST", f"/trackings/{products[0]}/check")["product"]["price"]["amount"] == "9.00"


def test_an_update_waits_for_a_database_that_is_starting(shop, tmp_path):
    with Stack(shop) as stack:
        late = tmp_path / "late"
        address = f"postgresql://magpie@/{stack.database}?host={late}"
        update = stack.start("magpie-server", "update-prices", MAGPIE_DATABASE_URL=address)
        time.sleep(1)
        late.symlink_to(stack.cluster)
        assert update.wait(timeout=30) == 0
