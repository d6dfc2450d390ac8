"""A mixed load while each tier is killed at seeded moments. `make chaos` runs it for longer."""

import contextlib
import http.client
import itertools
import os
import signal
import subprocess
import threading
import time
import urllib.error
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from pathlib import Path

from conftest import ROOT
from mutations import seeded
from processes import children
from stack import Api, answers, free_port, wait_until

KILLS = int(os.environ.get("MAGPIE_CHAOS_KILLS", "10"))


class Supervised:
    """Starts a process again whenever it ends, as systemd does."""

    def __init__(self, command, environment, log):
        self.start = lambda: subprocess.Popen(command, env=environment, stdout=log, stderr=log)
        self.process, self.is_wanted, self.exits = self.start(), True, []
        self.thread = threading.Thread(target=self.keep_running)
        self.thread.start()

    def keep_running(self):
        while True:
            self.exits.append(self.process.wait())
            time.sleep(0.2)
            if not self.is_wanted:
                return
            self.process = self.start()

    def stop(self):
        self.is_wanted = False
        while self.thread.is_alive():
            self.process.terminate()
            self.thread.join(0.5)


def attempt(call, *arguments):
    """None when a tier is down. Any other failure is a fault."""
    try:
        return call(*arguments)
    except urllib.error.HTTPError as error:
        assert error.code in (503, 504), f"{arguments}: {error.read()}"
    except (OSError, http.client.HTTPException):
        pass


class Load:
    def __init__(self, api, shop):
        self.shop, self.is_running = shop, True
        self.accounts = [api.register() for _ in range(3)]
        self.prices = {shop.sell("Thing", "9000.00"): Decimal("9000.00") for _ in range(8)}
        self.products = {url: account.track(url) for url in self.prices for account in self.accounts}
        self.drops, self.written = Counter(), {account: set() for account in self.accounts}

    def write(self):
        for number in itertools.takewhile(lambda _: self.is_running, itertools.count()):
            account, product = self.accounts[number % 3], list(self.products.values())[number % 8]
            path, body = (
                ("/pantry/items", {"name": f"Item {number}"})
                if number % 2
                else (f"/products/{product}/comments", {"text": str(number)})
            )
            if made := attempt(account.call, "POST", path, body):
                self.written[account].add((path, made["id"]))
            attempt(account.call, "GET", "/trackings")
            time.sleep(0.02)

    def unseen_prices(self):
        trackings = attempt(self.accounts[0].call, "GET", "/trackings") or {"items": []}
        seen = {item["product"]["url"]: Decimal(item["product"]["price"]["amount"]) for item in trackings["items"]}
        return [url for url, price in self.prices.items() if seen.get(url) != price]

    def lower_prices(self):
        """Each price falls only once Magpie has seen the one before, so each fall is due one alert."""
        while self.is_running:
            for url in self.prices.keys() - self.unseen_prices():
                self.prices[url] -= 1
                self.drops[self.products[url]] += 1
                self.shop.sell("Thing", str(self.prices[url]), url)
            time.sleep(0.1)


def everything(account, path):
    items, cursor = [], ""
    while cursor is not None:
        page = account.call("GET", f"{path}?limit=200{cursor and '&cursor='}{cursor}")
        items, cursor = items + page["items"], page["next"]
    return items


def test_no_write_is_lost_and_each_alert_arrives_once(shop, folder):
    programs, address, chance = Path(os.environ["MAGPIE_BIN"]), f"127.0.0.1:{free_port()}", seeded()
    environment = {
        "PATH": "/usr/bin:/bin",
        "MAGPIE_DATA_DIR": str(folder / "data"),
        "MAGPIE_LISTEN": address,
        "MAGPIE_FETCH_RELAY": f"{shop.url}/fetch?url={{url}}",
        "MAGPIE_PUBLIC_SOURCES": "off",
        "MAGPIE_SHOP_INTERVAL": "0",
        "MAGPIE_RATE_LIMIT": "off",
    }
    api = Api(f"http://{address}")
    with contextlib.ExitStack() as cleanup:
        log = cleanup.enter_context(open(folder / "log", "wb"))

        def supervise(*command):
            supervised = Supervised(command, environment, log)
            cleanup.callback(supervised.stop)
            return supervised

        database = supervise(ROOT / "deploy/launcher/magpie", "database")
        server, gateway = supervise(programs / "magpie-server", "serve"), supervise(programs / "magpie-gateway")
        wait_until(lambda: answers(f"{api.url}/healthz"), 60)
        load = Load(api, shop)
        server.exits.clear()
        updates = [supervise(programs / "magpie-server", "update-prices", "--all") for _ in range(2)]

        def running(*supervised):
            return [each.process.pid for each in supervised if each.process.poll() is None]

        victims = [
            lambda: running(gateway),
            lambda: running(server),
            lambda: running(*updates),
            lambda: [scraper for run in running(*updates) for scraper in children(run)],
            lambda: [postgres for launcher in running(database) for postgres in children(launcher)],
        ]
        with ThreadPoolExecutor() as pool:
            work = [pool.submit(load.write), pool.submit(load.lower_prices)]
            try:
                for _ in range(0, KILLS, len(victims)):
                    for find in chance.sample(victims, len(victims)):
                        time.sleep(chance.uniform(0.3, 2.5))
                        with contextlib.suppress(ProcessLookupError):
                            os.kill(wait_until(find, 60)[0], signal.SIGKILL)
            finally:
                load.is_running = False
        for done in work:
            done.result()

        wait_until(lambda: not load.unseen_prices(), 90)
        assert set(server.exits + gateway.exits) == {-signal.SIGKILL}, "a tier stopped without being killed"
        for account, written in load.written.items():
            stored = {
                (path, item["id"]) for path in {path for path, _ in written} for item in everything(account, path)
            }
            assert written and written <= stored
            alerts = [
                item["subjectId"] for item in everything(account, "/notifications") if item["kind"] == "price-drop"
            ]
            assert alerts and Counter(alerts) == load.drops
        print(f"\n{KILLS} kills, {sum(map(len, load.written.values()))} writes, {3 * load.drops.total()} alerts")
