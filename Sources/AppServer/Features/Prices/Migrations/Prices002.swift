import Database

extension Migration {
  /// Separates what everyone sees of a product from what belongs to one user.
  static let prices002 = Migration(
    "prices",
    2,
    """
    ALTER TABLE product
      ADD shop text,
      -- What the product is called for someone whose history has no reading yet.
      ADD link_name text,
      ADD department text,
      -- The version of the reader that wrote the details.
      ADD described_by int NOT NULL DEFAULT 0;
    -- The name that the user gave, in an import.
    ALTER TABLE product_access ADD name text;
    DROP TRIGGER note_words ON product;
    DROP TRIGGER note_words ON listing;

    UPDATE product SET shop = product_check.shop, link_name = coalesce(
      nullif(trim(translate(substring(url FROM '//[^/]+/(?:[^?#]*/)?([^/?#]+)/?(?:[?#]|$)'), '-_+', '   ')), ''),
      product_check.shop)
    FROM product_check WHERE product_id = id;
    ALTER TABLE product ALTER shop SET NOT NULL, ALTER link_name SET NOT NULL;
    -- The title of a page that was never read came from whoever added it first.
    UPDATE product_access AS access SET name = title FROM product
    WHERE id = product_id AND NOT has_details
      AND since = (SELECT min(since) FROM product_access WHERE product_id = id);
    UPDATE product SET title = link_name WHERE NOT has_details;

    -- A listed product has a public history, with the product's id and no owner. A user who has one of their own
    -- follows that one.
    CREATE TABLE price_history (
      id uuid PRIMARY KEY,
      product_id uuid NOT NULL REFERENCES product ON DELETE CASCADE,
      owner uuid REFERENCES account ON DELETE CASCADE,
      revision int NOT NULL DEFAULT 0,
      -- Without a method of its own, it is read like the public history, or else like its shop.
      has_method boolean NOT NULL DEFAULT false,
      selector text,
      render boolean NOT NULL DEFAULT false,
      -- What the page must still be.
      sku text,
      heading text,
      variant text,
      currency text,
      has_named_currency boolean NOT NULL DEFAULT false,
      status text NOT NULL DEFAULT 'pending',
      cause text,
      message text,
      checked_at timestamptz,
      read_at timestamptz,
      failures int NOT NULL DEFAULT 0,
      failing_since timestamptz,
      -- A price that waits to be seen a second time.
      held jsonb,
      volatile_until timestamptz,
      waiting_since timestamptz,
      next_check_at timestamptz NOT NULL,
      UNIQUE NULLS NOT DISTINCT (product_id, owner),
      CHECK ((owner IS NULL) = (id = product_id))
    ) WITH (fillfactor = 70);
    CREATE INDEX price_history_owner ON price_history (owner) WHERE owner IS NOT NULL;

    CREATE TABLE shop_selector (shop text PRIMARY KEY, selector text, render boolean NOT NULL);

    -- A selector stays everyone's if the administrator set it, or had to approve it because others were tracking.
    CREATE TEMPORARY TABLE method ON COMMIT DROP AS
    SELECT id AS product_id, selector_owner AS owner, selector, render,
      EXISTS (SELECT FROM listing WHERE product_id = product.id) AND (
        selector_owner IS NULL
        OR EXISTS (SELECT FROM account WHERE account.id = selector_owner AND is_admin)
        OR EXISTS (
          SELECT FROM correction, LATERAL (
            SELECT user_id, created_at FROM tracking WHERE product_id = product.id
            UNION ALL SELECT user_id, created_at FROM purchase WHERE product_id = product.id
            UNION ALL SELECT user_id, created_at FROM comparison JOIN comparison_member ON comparison_id = comparison.id
              WHERE product_id = product.id) AS other
          WHERE correction.product_id = product.id AND status = 'applied' AND changes_reading
            AND correction.user_id = selector_owner AND correction.selector IS NOT DISTINCT FROM product.selector
            AND other.user_id <> selector_owner AND other.created_at < correction.created_at)) AS is_shared
    FROM product WHERE selector IS NOT NULL OR render;

    CREATE TEMPORARY TABLE viewer ON COMMIT DROP AS
    SELECT product_id AS history_id, product_id, NULL::uuid AS owner, since, false AS has_summary FROM listing
    UNION ALL
    SELECT gen_random_uuid(), product_id, user_id,
      coalesce(least(listing.since, CASE WHEN has_own_history THEN access.since END), access.since),
      coalesce(has_own_history, false)
    FROM (SELECT product_id, user_id, since, has_own_history FROM product_access) AS access
    FULL JOIN (SELECT product_id, owner AS user_id, true AS has_method FROM method WHERE NOT is_shared AND owner IS NOT NULL)
      AS own USING (product_id, user_id)
    LEFT JOIN listing USING (product_id)
    WHERE has_own_history OR has_method OR listing.since IS NULL;

    INSERT INTO price_history (id, product_id, owner, has_method, selector, render, sku, currency, status, cause, message,
      checked_at, read_at, failures, failing_since, volatile_until, waiting_since, next_check_at)
    SELECT history_id, viewer.product_id, viewer.owner, method.product_id IS NOT NULL, method.selector,
      coalesce(method.render, false), sku, currency,
      CASE WHEN was_read OR failing_since IS NOT NULL THEN status ELSE 'pending' END, cause, message,
      CASE WHEN was_read OR failing_since IS NOT NULL THEN checked_at END, CASE WHEN was_read THEN read_at END,
      failures, failing_since, CASE WHEN is_volatile THEN checked_at + interval '3 days' END, checked_at, next_check_at
    FROM viewer JOIN product ON product.id = viewer.product_id
    JOIN product_check ON product_check.product_id = viewer.product_id
    LEFT JOIN method ON method.product_id = viewer.product_id
      AND CASE WHEN is_shared THEN viewer.owner IS NULL
               ELSE viewer.owner = coalesce(method.owner, viewer.owner) END,
    LATERAL (SELECT EXISTS (
      SELECT FROM price_span WHERE product_id = viewer.product_id AND owner IS NULL AND last_seen >= since) AS was_read) AS seen;

    ALTER TABLE price_span RENAME TO shared_span;
    ALTER INDEX price_span_pkey RENAME TO shared_span_pkey;
    CREATE TABLE price_span (
      history_id uuid NOT NULL REFERENCES price_history ON DELETE CASCADE,
      id uuid NOT NULL,
      first_seen timestamptz NOT NULL,
      last_seen timestamptz NOT NULL,
      runs int NOT NULL,
      reader int NOT NULL,
      is_sudden_rise boolean NOT NULL,
      starts_over boolean NOT NULL,
      is_unsure boolean NOT NULL DEFAULT false,
      -- Among the few spans that give a long chart its shape.
      is_outline boolean NOT NULL DEFAULT false,
      status text NOT NULL,
      amount numeric CHECK (amount > 0),
      currency text,
      destination text,
      shipping numeric,
      list_price numeric,
      coupon numeric,
      coupon_text text,
      seller text,
      evidence_source text,
      evidence_text text,
      place text,
      selector text,
      confidence float8,
      origin text NOT NULL,
      retracted_at timestamptz,
      PRIMARY KEY (history_id, first_seen, id)
    );
    INSERT INTO price_span (history_id, id, first_seen, last_seen, runs, reader, is_sudden_rise, starts_over, status, amount,
      currency, shipping, list_price, coupon, coupon_text, seller, evidence_source, evidence_text, selector, origin, retracted_at)
    SELECT history_id, span.id,
      CASE WHEN span.owner IS NULL THEN greatest(first_seen, since) ELSE first_seen END,
      CASE WHEN span.owner IS NULL THEN last_seen ELSE least(last_seen, greatest(first_seen, own.start)) END,
      runs, reader, is_sudden_rise, starts_over, status, amount, currency, shipping, list_price, coupon, coupon_text, seller,
      evidence_source, evidence_text, CASE WHEN evidence_source = 'selector' THEN coalesce(method.selector, '') END,
      origin, retracted_at
    FROM viewer LEFT JOIN method USING (product_id)
    CROSS JOIN LATERAL (
      SELECT coalesce(min(greatest(first_seen, since)), 'infinity') AS start FROM shared_span
      WHERE viewer.owner IS NOT NULL AND product_id = viewer.product_id AND owner IS NULL
        AND retracted_at IS NULL AND last_seen >= since) AS own
    JOIN shared_span AS span ON span.product_id = viewer.product_id
      AND (span.owner IS NULL AND last_seen >= since OR span.owner = viewer.owner AND first_seen < own.start);
    UPDATE price_span SET last_seen = first_seen FROM price_history
    WHERE origin = 'imported' AND last_seen > now() AND price_history.id = history_id AND read_at IS NULL;
    CREATE INDEX price_span_outline ON price_span (history_id, first_seen) WHERE is_outline;
    DROP TABLE shared_span;

    ALTER TABLE price_summary RENAME TO shared_summary;
    -- Derived from a history's spans whenever they change.
    CREATE TABLE price_summary (
      history_id uuid PRIMARY KEY REFERENCES price_history ON DELETE CASCADE,
      price numeric,
      last_amount numeric,
      price_currency text,
      destination text,
      amount_without_currency numeric,
      changed_from numeric,
      changed_to numeric,
      changed_at timestamptz,
      lowest numeric,
      highest numeric,
      list_price numeric,
      shipping numeric,
      total numeric,
      with_coupon numeric,
      coupon text,
      seller text,
      confidence float8,
      is_unsure boolean NOT NULL DEFAULT false,
      recent_amounts text NOT NULL,
      weight float8 NOT NULL,
      seconds float8 NOT NULL,
      known_until timestamptz,
      -- What checks and verdicts need of the older spans. Null until the first check works it out.
      past jsonb
    );
    INSERT INTO price_summary (history_id, price, last_amount, price_currency, amount_without_currency, changed_from,
      changed_to, changed_at, lowest, highest, list_price, shipping, total, coupon, seller, recent_amounts, weight, seconds,
      known_until)
    SELECT history_id, price, last_amount, price_currency, amount_without_currency, changed_from, changed_to, changed_at,
      lowest, highest, list_price, shipping, total, coupon, seller, recent_amounts, weight, seconds, known_until
    FROM viewer AS known JOIN shared_summary AS summary ON summary.product_id = known.product_id
      AND summary.viewer IS NOT DISTINCT FROM CASE WHEN has_summary THEN owner END;
    DROP TABLE shared_summary;

    -- Whom a report reaches: `own`, `product` or `shop`.
    ALTER TABLE correction ADD scope text NOT NULL DEFAULT 'own';
    UPDATE correction SET scope = 'product' WHERE status = 'applied';
    -- Others stop reading with one user's selector, so the administrator is offered it.
    INSERT INTO correction (id, product_id, user_id, status, span_ids, wrong_prices, changes_reading, selector, render, created_at)
    SELECT gen_random_uuid(), product_id, owner, 'pending', '{}', '[]', true, selector, render, now()
    FROM method JOIN listing USING (product_id) WHERE NOT is_shared;

    ALTER TABLE product DROP sku, DROP currency, DROP selector, DROP selector_owner, DROP render;
    ALTER TABLE product_access DROP since, DROP has_own_history;
    CREATE INDEX product_access_product ON product_access (product_id);
    ALTER TABLE product_check DROP failures, DROP is_volatile,
      -- Claims since a check last ended.
      ADD attempts int NOT NULL DEFAULT 0,
      -- Who made it due ahead of its time: `user` or `operator`.
      ADD asked_by text;
    CREATE INDEX product_check_unfinished ON product_check (attempts) WHERE attempts > 0;

    -- Visitors search what the public history has read, which a private one may be ahead of.
    ALTER TABLE listing ADD search text NOT NULL DEFAULT '', ADD title_length int NOT NULL DEFAULT 0, ADD department text;
    UPDATE listing SET search = product.search, title_length = length(title) FROM product WHERE id = product_id;
    CREATE OR REPLACE FUNCTION note_words() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      DELETE FROM listing_word WHERE product_id = NEW.product_id;
      INSERT INTO listing_word (word, title_length, product_id) SELECT words_of(NEW.search), NEW.title_length, NEW.product_id;
      INSERT INTO known_word (word) SELECT word FROM words_of(NEW.search) AS word ORDER BY word ON CONFLICT DO NOTHING;
      RETURN NULL;
    END $$;
    CREATE TRIGGER note_words AFTER INSERT OR UPDATE OF search ON listing FOR EACH ROW EXECUTE FUNCTION note_words();
    UPDATE listing SET search = folded(link_name), title_length = length(link_name), category = NULL
    FROM product JOIN price_history USING (id) WHERE id = listing.product_id AND read_at IS NULL;

    DO $$
    DECLARE score text;
    BEGIN
      FOREACH score IN ARRAY '{drop_value,drop_percent,range_value,range_percent,trackers,since}'::text[] LOOP
        EXECUTE format(
          'CREATE INDEX ON listing (department, %I, product_id) WHERE department IS NOT NULL AND %1$I IS NOT NULL', score);
      END LOOP;
    END $$;
    CREATE TABLE department (id text PRIMARY KEY, count int NOT NULL DEFAULT 0);
    CREATE FUNCTION count_department() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      IF OLD.department IS DISTINCT FROM NEW.department THEN
        INSERT INTO department (id) SELECT NEW.department WHERE NEW.department IS NOT NULL ON CONFLICT DO NOTHING;
        UPDATE department SET count = count + CASE WHEN id = NEW.department THEN 1 ELSE -1 END
        WHERE id IN (OLD.department, NEW.department);
      END IF;
      RETURN NULL;
    END $$;
    CREATE TRIGGER count_department AFTER INSERT OR DELETE OR UPDATE OF department ON listing
    FOR EACH ROW EXECUTE FUNCTION count_department();

    -- A rule keeps one state for each series.
    CREATE FUNCTION pg_temp.by_series(state jsonb) RETURNS jsonb LANGUAGE sql AS $$
      SELECT CASE WHEN state #>> '{baseline,currency}' IS NULL THEN '{}'
                  ELSE jsonb_build_object(state #>> '{baseline,currency}', state) END $$;
    UPDATE tracking SET state = pg_temp.by_series(state);
    ALTER TABLE tracking ADD is_back_in_stock_chosen boolean NOT NULL DEFAULT true;
    ALTER TABLE comparison ADD rule_saved_at timestamptz;
    UPDATE comparison SET state = pg_temp.by_series(state), rule_saved_at = created_at;
    ALTER TABLE comparison ALTER rule_saved_at SET NOT NULL;
    DROP FUNCTION pg_temp.by_series;

    ALTER TABLE price_preference ADD back_in_stock boolean NOT NULL DEFAULT false;
    ALTER TABLE purchase ADD destination text;
    ALTER TABLE price_alert ADD is_withdrawn boolean NOT NULL DEFAULT false;
    """
  )
}
