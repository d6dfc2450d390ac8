"""Made-up catalogues, written straight into the tables, with a hundred prices for each product."""

import contextlib
import uuid
from pathlib import Path

from stack import Stack

WORDS = 2000
TRACKED = 200

FILL = Path(__file__).with_name("catalogue.sql").read_text()

USERS = """
INSERT INTO account (email, first_name, last_name, username)
SELECT 'user' || n || '@example.com', 'Test', 'User', 'user-' || n FROM generate_series(1, {count}) AS n;
"""

TRACK = Path(__file__).with_name("trackings.sql").read_text()


def product_id(number):
    return uuid.UUID(f"{number:032d}")


class Catalogues(contextlib.ExitStack):
    def __init__(self, shop):
        super().__init__()
        self.shop, self.stacks = shop, {}

    def of(self, count):
        """A running Magpie with this many products and a tenth as many users. Its `account` tracks 200."""
        if count not in self.stacks:
            stack = self.stacks[count] = self.enter_context(Stack(self.shop, MAGPIE_LOG_LEVEL="error"))
            account, url = stack.register(), self.shop.sell("Sample", "100.00")
            account.track(url)
            for price in range(99, 80, -1):
                self.shop.sell("Sample", f"{price}.00", url)
                stack.run("update-prices", "--all")
            account.token = account.call("POST", "/me/tokens", {"name": "benchmark"})["token"]
            stack.account = account
            stack.sql(FILL.format(count=count, words=WORDS) + USERS.format(count=count // 10))
            pairs = f"""
                SELECT id AS user_id, lpad(ceil(random() * {count})::text, 32, '0')::uuid AS product_id FROM account,
                  generate_series(1, CASE WHEN id = '{account.user["id"]}' THEN {TRACKED} ELSE 20 END)"""
            stack.sql(TRACK.format(pairs=pairs))
            for statement in ("VACUUM ANALYZE", "CHECKPOINT"):
                stack.sql(statement)
        return self.stacks[count]
