"""How fast pages are served."""

import re
import subprocess
from statistics import median

from catalogue import product_id
from load import load
from stack import wait_until

CLIENTS = 16
ROUNDS = 3
# With three, the product's ratio differs by four points from run to run.
PRODUCT_ROUNDS = 11
PRODUCT_PAGES = [f"/products/{product_id(number)}" for number in range(1, 10_001)]


def pgbench(stack, statement):
    script = "\\set n random(1, 10000)\n" + statement + ";\n"
    command = [
        "pgbench",
        "-n",
        "-Mprepared",
        f"-c{CLIENTS}",
        "-T5",
        "-f-",
        "-h",
        stack.cluster,
        "-U",
        "magpie",
        stack.database,
    ]
    report = subprocess.run(command, input=script, capture_output=True, text=True, check=True).stdout
    return float(re.search(r"tps = ([\d.]+)", report)[1])


def product_statement(stack):
    """What the server has just asked PostgreSQL. Its parameters are the product's id, and the viewer, who is nobody."""
    latest = """
        SELECT query FROM pg_stat_activity
        WHERE datname = current_database() AND query ~ '^SELECT product.id.* AS is_tracked.*product_former_id'"""
    asked = wait_until(
        lambda: stack.call("GET", PRODUCT_PAGES[0]) and stack.sql(latest + " ORDER BY query_start DESC LIMIT 1")
    )
    the_id = "lpad(:n::text, 32, '0')::uuid"
    statement, count = re.subn(
        r"(product_former_id WHERE id = )\$\d+::uuid\), \$\d+::uuid", rf"\1{the_id}), {the_id}", asked
    )
    assert count == 1, asked
    return re.sub(r"\$\d+", "NULL", statement)


def product(stack):
    statement = product_statement(stack)
    load(stack, PRODUCT_PAGES, CLIENTS, 2)
    rounds = [
        (load(stack, PRODUCT_PAGES, CLIENTS, 5)["rate"], pgbench(stack, statement)) for _ in range(PRODUCT_ROUNDS)
    ]
    ours, theirs = map(median, zip(*rounds, strict=True))
    yield (
        "`GET /products/{id}`, against `pgbench` on its SQL",
        f"{ours:,.0f}/s",
        f"{theirs:,.0f}/s",
        f"{ours / theirs:.0%}",
    )
    ranked = median(load(stack, pages(stack)["The five rankings"], CLIENTS, 5)["rate"] for _ in range(ROUNDS))
    yield "Rankings served, against the product read", f"{ranked:,.0f}/s", f"{ours:,.0f}/s", f"{ranked / ours:.0%}"


def pages(stack):
    words = stack.sql(
        "SELECT word FROM product, string_to_table(search, ' ') AS word WHERE word ~ '^[a-z]{8}$' "
        "GROUP BY word ORDER BY count(*) DESC, word"
    ).split()
    kinds = ("drop", "drop-percent", "range", "range-percent", "most-tracked")
    # Five results, so that both catalogues fill the page.
    search = "/products?limit=5&q="
    return {
        "The five rankings": [f"/rankings/{kind}?limit=20" for kind in kinds],
        "Rankings within three categories": [
            f"/rankings/{kind}?limit=20&categories=kind-1,kind-2,kind-3" for kind in kinds
        ],
        "Search for a common word": [search + word for word in words[:10]],
        "Search for a rare word": [search + word for word in words[-50:]],
        "The same with 20 results, of which the small one has few": [
            f"/products?limit=20&q={word}" for word in words[-50:]
        ],
        "Search for two words": [
            f"{search}{first}+{second}" for first, second in zip(words[:10], words[10:], strict=False)
        ],
        "Search with a typo": [f"{search}{word[:5]}z{word[6:]}" for word in words[100:150]],
        "The tracked list, by each order": [
            f"/trackings?limit=20&sort={order}" for order in ("added", "title", "price", "change")
        ],
    }


def scale(small, large):
    paths = {stack: pages(stack) for stack in (small, large)}
    for name in paths[small]:
        times = {stack: [] for stack in paths}
        for _ in range(ROUNDS):
            for stack, seen in times.items():
                seen.append(load(stack, paths[stack][name], 1, 1, stack.account.token)["median"])
        at_large, at_small = median(times[large]), median(times[small])
        yield (
            f"{name}: 100,000 products, against 10,000",
            f"{at_large:.1f} ms",
            f"{at_small:.1f} ms",
            f"{at_large / at_small:.2f}",
        )
