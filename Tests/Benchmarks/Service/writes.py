"""How fast prices are checked and alerts written."""

import contextlib
import json
import os
import re
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import mean, median
from urllib.parse import urlsplit

from catalogue import TRACK, USERS
from corpus import unpack
from stack import Stack, answers, free_port, wait_until

COPIES = 20
# On shared cores, one round can take a third longer than the next. So many give the ratio within about two points.
UPDATE_ROUNDS = 40
ETAG_ROUNDS = 10
TRACKERS = 10_000


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


@contextlib.contextmanager
def relay(pages_folder, sends_etag):
    """nginx, as a fetch relay that costs next to nothing. Gives its address, and links to copies of each page."""
    with tempfile.TemporaryDirectory() as name:
        folder, port, links, by_asin = Path(name), free_port(), [], ""
        for number, page in enumerate(unpack(pages_folder, folder)):
            page.path.rename(folder / str(number))
            address = urlsplit(page.url)
            # The scraper asks Amazon for the bare product, without the query that names the page.
            by_asin += "".join(f"~{asin} {number};" for asin in re.findall(r"/(B0\w{8})\b", address.path))
            # An eBay link keeps no parameter but the one for its variant.
            query = f"{address.query}&{'var' if '.ebay.' in address.netloc else 'copy'}=page{number}".lstrip("&")
            links += [address._replace(query=f"{query}x{copy}", fragment="").geturl() for copy in range(COPIES)]
        paths = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        (folder / "conf").write_text(f"""
            daemon off; master_process off; pid {folder}/pid; events {{}}
            http {{ access_log off; sendfile on; default_type "text/html; charset=utf-8"; {paths}
              etag {"on" if sends_etag else "off"};
              map $args $page {{ ~page([0-9]+)x $1; {by_asin} }}
              server {{ listen 127.0.0.1:{port}; root {folder}; location / {{ try_files /$page =404; }} }} }}""")
        with subprocess.Popen(["/usr/sbin/nginx", "-e", "stderr", "-c", folder / "conf"]) as nginx:
            try:
                wait_until(lambda: answers(f"http://127.0.0.1:{port}/?page0x"))
                yield f"http://127.0.0.1:{port}/?url={{url}}", links
            finally:
                nginx.terminate()


@contextlib.contextmanager
def catalogue_of(shop, pages_folder, sends_etag):
    """Adds copies of the pages. Gives their number, an update of them all, and the scraper's reading of them all."""
    with (
        relay(pages_folder, sends_etag) as (address, links),
        Stack(shop, MAGPIE_FETCH_RELAY=address, MAGPIE_LOG_LEVEL="error") as stack,
    ):
        requests = "".join(json.dumps({"id": link, "url": link}) + "\n" for link in links)
        scraper = [stack.bin / "magpie-scraper", "--batch"]
        readings = map(
            json.loads, subprocess.check_output(scraper, input=requests.encode(), env=stack.environment).splitlines()
        )
        products = [{"url": reading["id"], "title": reading.get("title") or "Page"} for reading in readings]
        for start in range(0, len(links), 100):
            stack.sql(f"""
                CREATE TEMPORARY TABLE made AS SELECT gen_random_uuid() AS id, *, split_part(url, '/', 3) AS shop
                FROM jsonb_to_recordset($list${json.dumps(products[start : start + 100])}$list$)
                  AS given (url text, title text);
                INSERT INTO shop (name) SELECT DISTINCT shop FROM made ON CONFLICT DO NOTHING;
                INSERT INTO product (id, url, shop, title, link_name, has_details, created_at)
                SELECT id, url, shop, title, title, true, now() FROM made;
                INSERT INTO price_history (id, product_id, next_check_at) SELECT id, id, now() FROM made;
                INSERT INTO listing (product_id, since) SELECT id, now() FROM made;
                INSERT INTO product_check (product_id, shop, next_check_at) SELECT id, shop, now() FROM made""")

        def update():
            summary = stack.run("update-prices", "--all")
            assert f"Checked {len(links)} " in summary and " 0 failed" in summary, summary

        def scrape():
            command = [*scraper, "--price-only"]
            subprocess.run(
                command, input="\n".join(links).encode(), env=stack.environment, capture_output=True, check=True
            )

        update()
        stack.sql("ANALYZE")
        yield len(links), update, scrape


def busy_seconds(work):
    """The whole machine's CPU time, since PostgreSQL's share counts too."""

    def busy():
        user, nice, system, _, _, interrupts, soft_interrupts = map(int, Path("/proc/stat").read_text().split()[1:8])
        return (user + nice + system + interrupts + soft_interrupts) / os.sysconf("SC_CLK_TCK")

    start = busy()
    work()
    return busy() - start


def updates(shop, pages_folder):
    name = "`update-prices` on the shop pages, against the scraper alone"
    if not pages_folder.exists():
        yield name, f"skipped: no {pages_folder}"
        return
    with (
        catalogue_of(shop, pages_folder, sends_etag=False) as (count, update, scrape),
        catalogue_of(shop, pages_folder, sends_etag=True) as (_, update_by_etag, _),
    ):
        update_by_etag()  # The first one asked for details too, so its readings cannot stand in.
        rounds = [(seconds(update), seconds(scrape)) for _ in range(UPDATE_ROUNDS)]
        etag_rounds = [(busy_seconds(update), busy_seconds(update_by_etag)) for _ in range(ETAG_ROUNDS)]
    # A median would hide the rounds in which an update has more to write.
    ours, alone = (count / mean(times) for times in zip(*rounds, strict=True))
    yield name, f"{ours:.0f} checks/s", f"{alone:.0f} pages/s", f"{ours / alone:.1%}"
    full, unchanged = (mean(times) / count for times in zip(*etag_rounds, strict=True))
    name = "CPU for a check of an unchanged page at a shop that sends `ETag`, against a full one"
    yield name, f"{unchanged * 1000:.1f} ms", f"{full * 1000:.1f} ms", f"{unchanged / full:.0%}"


def drop(shop):
    """The time is that of the whole `update-prices` process, from its start to its exit."""
    with Stack(shop, MAGPIE_LOG_LEVEL="error") as stack:
        url = shop.sell("Popular", "100.00")
        product = stack.register().track(url)
        stack.sql(USERS.format(count=TRACKERS - 1))
        stack.sql(TRACK.format(pairs=f"SELECT id AS user_id, '{product}'::uuid AS product_id FROM account"))
        stack.sql("VACUUM ANALYZE")
        plain = """
            INSERT INTO notification (id, account_id, kind, title, body, path, dedupe_key, in_inbox, created_at)
            SELECT gen_random_uuid(), id, 'plain', 'Title', repeat('Body ', 20), '/', now()::text, true, now()
            FROM account"""
        rounds = []
        for price in range(99, 94, -1):
            shop.sell("Popular", f"{price}.00", url)
            rounds.append((seconds(lambda: stack.run("update-prices", "--all")), seconds(lambda: stack.sql(plain))))
        assert int(
            stack.sql("SELECT count(*) FROM notification WHERE kind = 'price-drop' AND in_inbox")
        ) == TRACKERS * len(rounds)
    ours, theirs = map(median, zip(*rounds, strict=True))
    yield (
        "One drop to 10,000 inboxes, against a plain `INSERT` of as many rows",
        f"{ours:.2f} s",
        f"{theirs:.2f} s",
        f"{ours / theirs:.1f}",
    )
