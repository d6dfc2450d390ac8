"""What Magpie takes in memory and on disk, and what it does when it has too much to do."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from load import load
from processes import resident_mebibytes
from reads import PRODUCT_PAGES, pages
from stack import Stack

SOAK_MINUTES = int(os.environ.get("SOAK_MINUTES", "10"))


def memory(stack):
    return resident_mebibytes(stack.server.pid) + resident_mebibytes(stack.gateway.pid)


def idle_memory(shop):
    with Stack(shop, MAGPIE_LOG_LEVEL="error") as stack:
        stack.register().track(shop.sell("Kettle", "30.00"))
        time.sleep(10)
        rollups = [Path(f"/proc/{process.pid}/smaps_rollup").read_text() for process in (stack.server, stack.gateway)]
        own = sum(int(text.split("Anonymous:")[1].split()[0]) for text in rollups) / 1024
        return f"{memory(stack):.0f} MiB, {own:.0f} MiB"


def idle(shop):
    """A file that was just written is cached in large pieces, which the kernel maps whole."""
    yield "Gateway and server together, idle: resident, and the part that is no mapped file", idle_memory(shop)
    for program in ("magpie-gateway", "magpie-server"):
        with open(Path(os.environ["MAGPIE_BIN"]) / program, "rb") as file:
            os.fsync(file)
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
    yield "The same when the two executables are read from the disk, as after a boot", idle_memory(shop)


def overload(stack):
    paths = pages(stack)["The five rankings"]
    rounds = [[load(stack, paths, clients, 10, may_refuse=True) for clients in (256, 3000)] for _ in range(3)]
    assert all(flooded["lost"] == 0 for _, flooded in rounds), rounds

    def served(result):
        return result["rate"] * (1 - result["refused"])

    usual, flooded = (sorted(results, key=served)[1] for results in zip(*rounds, strict=True))

    def described(result):
        refusals = f"{result['refused']:.0%} get 503"
        return f"{served(result):,.0f}/s served, {refusals}, 99% answered in {result['worst'] / 1000:.1f} s"

    share = served(flooded) / served(usual)
    yield "Rankings for 3,000 clients at once, against 256", described(flooded), described(usual), f"{share:.0%}"


def storage(stack):
    search = "listing listing_word known_word"
    for name, counted, tables in [
        (
            "product",
            "product",
            f"product product_alias product_check price_history price_summary {search}",
        ),
        ("price", "price_span", "price_span"),
        ("user", "account", "account channel"),
        ("tracking", "tracking", "tracking product_access"),
    ]:
        size = " + ".join(f"pg_total_relation_size('{table}')" for table in tables.split())
        yield (
            f"Disk for a {name}, with indexes",
            f"{int(stack.sql(f'SELECT ({size}) / count(*) FROM {counted}')):,} bytes",
        )


def soak(stack):
    paths = PRODUCT_PAGES[:500] + [path for paths in pages(stack).values() for path in paths]
    sizes = []
    with ThreadPoolExecutor() as pool:
        for _ in range(SOAK_MINUTES):
            reading = pool.submit(load, stack, paths, 32, 60, stack.account.token)
            while not reading.done():
                item = stack.account.call("POST", "/pantry/items", {"name": "Rice"})
                stack.account.call("DELETE", f"/pantry/items/{item['id']}")
            reading.result()
            sizes.append(memory(stack))
    yield (
        f"Memory after {SOAK_MINUTES} minutes of reads and writes, against the first",
        f"{sizes[-1]:.0f} MiB",
        f"{sizes[0]:.0f} MiB",
        f"{sizes[-1] / sizes[0]:.2f}",
    )
