"""Made-up catalogues, written straight into the tables, with a hundred prices for each product."""

import contextlib
import uuid

from stack import Stack

WORDS = 2000
TRACKED = 200

# Of the words in titles, a few are in many products and most are in few, as in a real shop.
FILL = """
SELECT setseed(0.5);
CREATE TEMPORARY TABLE made AS
SELECT n, lpad(n::text, 32, '0')::uuid AS id, 'shop-' || n % 50 || '.example' AS shop, 'kind-' || n % 20 AS category,
  round((5 + random() * 500)::numeric, 2) AS price, random() AS a, random() AS b,
  (SELECT string_agg(translate(left(md5(floor({words} * random() ^ 3)::text), 8), '0123456789', 'ghiklmnors'), ' ')
   FROM generate_series(1, 5) WHERE n > 0) AS title
FROM generate_series(1, {count}) AS n;
INSERT INTO shop (name) SELECT DISTINCT shop FROM made;
INSERT INTO category (id, name) SELECT DISTINCT category, category FROM made;
INSERT INTO product (id, url, title, category_path, description, has_details, currency, created_at)
SELECT id, 'https://' || shop || '/products/' || n, title || ' ' || n, category, repeat(title || '. ', 8), true, 'EUR', now() FROM made;
INSERT INTO product_alias SELECT 'https://' || shop || '/products/' || n, id FROM made;
INSERT INTO product_check (product_id, shop, status, checked_at, read_at, next_check_at)
SELECT id, shop, 'in_stock', now(), now(), now() + interval '1 year' FROM made;
INSERT INTO price_summary SELECT id, NULL, (SELECT summary FROM price_summary LIMIT 1), price, 'EUR', now() - a * interval '9 days' FROM made;
ALTER TABLE listing DISABLE TRIGGER count_category;
INSERT INTO listing SELECT id, now() - interval '1 year', category, floor(1 / (a + 0.01)), 'EUR', round(price * a::numeric, 2), price * a,
  100 * a, round(price * b::numeric, 2), price * b, 100 * b FROM made;
ALTER TABLE listing ENABLE TRIGGER count_category;
UPDATE category SET count = (SELECT count(*) FROM listing WHERE category = category.id);
INSERT INTO price_span (product_id, id, first_seen, last_seen, runs, reader, is_sudden_rise, starts_over, status, amount, currency,
  evidence_source, evidence_text, origin)
SELECT id, lpad(step::text, 32, '0')::uuid, seen, seen + interval '2 days', 9, 1, false, false, 'in_stock', price + step % 7, 'EUR',
  'json-ld', price || ' €', (SELECT origin FROM price_span LIMIT 1)
FROM made, generate_series(1, 100) AS step, LATERAL (SELECT now() - (101 - step) * interval '3 days' AS seen) AS times;
"""

USERS = """
INSERT INTO account (email, first_name, last_name, username)
SELECT 'user' || n || '@example.com', 'Test', 'User', 'user-' || n FROM generate_series(1, {count}) AS n;
"""

# Copies the one tracking that was made through the API to each (user_id, product_id) of `pairs`.
TRACK = """
CREATE TEMPORARY TABLE pairs AS {pairs};
INSERT INTO product_access SELECT pairs.*, link, since, has_own_history FROM pairs, (TABLE product_access LIMIT 1) AS one ON CONFLICT DO NOTHING;
ALTER TABLE tracking DISABLE TRIGGER count_trackers;
INSERT INTO tracking SELECT (jsonb_populate_record(one, to_jsonb(pairs))).* FROM pairs, (SELECT tracking FROM tracking LIMIT 1) AS first (one)
ON CONFLICT DO NOTHING;
ALTER TABLE tracking ENABLE TRIGGER count_trackers;
"""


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
