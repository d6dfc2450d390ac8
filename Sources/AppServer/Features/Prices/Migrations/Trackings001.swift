import Database

extension Migration {
  /// What it takes to track many products: standings, lists, other offers, and resting.
  static let trackings001 = Migration(
    "trackings",
    1,
    """
    ALTER TABLE tracking ADD name text, ADD note text, ADD minimum_drop float8,
      ADD sold_by_shop boolean NOT NULL DEFAULT false,
      ADD shares_history boolean NOT NULL DEFAULT false,
      -- Rules on used, other sellers' and members' prices, each with its state.
      ADD offer_watches jsonb NOT NULL DEFAULT '[]';
    ALTER TABLE price_preference ADD minimum_drop float8, ADD private boolean NOT NULL DEFAULT false;
    ALTER TABLE comparison ADD ranks_by_unit boolean NOT NULL DEFAULT false;

    -- What lists filter and sort by. It is derived, and triggers keep it so, so that a list reads one narrow table.
    CREATE TABLE standing (
      user_id uuid,
      product_id uuid,
      created_at timestamptz NOT NULL,
      tags text[] NOT NULL,
      paused boolean NOT NULL,
      shop text NOT NULL,
      search text NOT NULL,
      status text NOT NULL,
      is_doubted boolean NOT NULL,
      last_amount float8,
      currency text,
      -- Each a price as a share of another: of the first one, the one before, the threshold and the lowest.
      of_start float8,
      dropped_to float8,
      of_threshold float8,
      of_lowest float8,
      changed_at timestamptz,
      is_met boolean NOT NULL,
      -- By the last check that could tell.
      is_sold_out boolean,
      restocked_at timestamptz,
      PRIMARY KEY (user_id, product_id),
      FOREIGN KEY (user_id, product_id) REFERENCES tracking ON UPDATE CASCADE ON DELETE CASCADE
    ) WITH (fillfactor = 80);
    CREATE INDEX standing_newest ON standing (user_id, created_at, product_id);

    CREATE FUNCTION refresh_standings(users uuid[], products uuid[]) RETURNS void LANGUAGE plpgsql
    SET plan_cache_mode = force_generic_plan AS $$ BEGIN
      INSERT INTO standing AS known
      SELECT tracking.user_id, tracking.product_id, tracking.created_at, ARRAY(SELECT lower(unnest(tags))), paused, product.shop,
        folded(concat_ws(' ', tracking.name,
          CASE WHEN history.read_at IS NULL THEN coalesce(access.name, link_name)
            ELSE concat_ws(' ', product.search, product.gtin) END,
          array_to_string(tags, ' '), split_part(url, '/', 3), asin)),
        history.status, coalesce(summary.is_unsure OR amount_without_currency IS NOT NULL, false),
        last_amount, price_currency,
        CASE WHEN price_currency = start_price_currency THEN last_amount / start_price END,
        CASE WHEN paid IS NOT NULL AND changed_to < changed_from
          AND changed_to <= changed_from * (1 - coalesce(minimum_drop, 0)::numeric / 100) THEN changed_to / changed_from END,
        paid / nullif(threshold, 0),
        CASE WHEN paid IS NOT NULL AND price <= highest * 0.95 THEN price / lowest END,
        changed_at,
        coalesce(paid <= threshold AND (NOT sold_by_shop OR memory IS NOT NULL AND memory ->> 'shopPriceBefore' IS NULL), false),
        CASE WHEN history.status = 'in_stock' THEN false WHEN history.status IN ('out_of_stock', 'no_offer') THEN true END,
        CASE WHEN history.status = 'in_stock' AND EXISTS (
          SELECT FROM standing WHERE user_id = wanted.user_id AND product_id = wanted.product_id AND is_sold_out OFFSET 0)
        THEN history.checked_at END
      FROM unnest(users, products) AS wanted (user_id, product_id)
      -- OFFSET 0 keeps each of these a look-up by key, however few rows the tables had when this was planned.
      CROSS JOIN LATERAL (SELECT * FROM tracking WHERE user_id = wanted.user_id AND product_id = wanted.product_id OFFSET 0) AS tracking
      CROSS JOIN LATERAL (SELECT shop, link_name, search, gtin, url, asin FROM product WHERE id = wanted.product_id OFFSET 0) AS product
      LEFT JOIN LATERAL (
        SELECT name FROM product_access WHERE user_id = wanted.user_id AND product_id = wanted.product_id OFFSET 0) AS access ON true
      CROSS JOIN LATERAL (
        SELECT id, status, read_at, checked_at FROM price_history WHERE id = coalesce(
          (SELECT id FROM price_history WHERE product_id = wanted.product_id AND owner = wanted.user_id), wanted.product_id)
        OFFSET 0) AS history
      LEFT JOIN LATERAL (SELECT * FROM price_summary WHERE history_id = history.id OFFSET 0) AS summary ON true,
      LATERAL (SELECT CASE WHEN NOT summary.is_unsure THEN coalesce(with_coupon, price) END AS paid,
        state -> (price_currency || coalesce(' to ' || destination, '')) AS memory) AS now,
      LATERAL (SELECT (memory #>> '{baseline,amount}')::numeric AS baseline) AS saved,
      LATERAL (SELECT CASE rule ->> 'kind'
        WHEN 'target' THEN CASE WHEN coalesce(rule ->> 'currency', price_currency) = price_currency THEN (rule ->> 'amount')::numeric END
        WHEN 'percent' THEN least(trunc(baseline * (1 - (rule ->> 'percent')::numeric / 100), 6), baseline - 0.000001)
        END AS threshold) AS bounds
      ON CONFLICT (user_id, product_id) DO UPDATE SET
        (created_at, tags, paused, shop, search, status, is_doubted, last_amount, currency, of_start, dropped_to,
         of_threshold, of_lowest, changed_at, is_met, is_sold_out, restocked_at) =
        (excluded.created_at, excluded.tags, excluded.paused, excluded.shop, excluded.search, excluded.status,
         excluded.is_doubted, excluded.last_amount, excluded.currency, excluded.of_start, excluded.dropped_to,
         excluded.of_threshold, excluded.of_lowest, excluded.changed_at, excluded.is_met,
         coalesce(excluded.is_sold_out, known.is_sold_out),
         coalesce(excluded.restocked_at, known.restocked_at));
    END $$;

    CREATE FUNCTION refresh_changed_trackings() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      PERFORM refresh_standings(array_agg(user_id), array_agg(product_id)) FROM changed HAVING count(*) > 0;
      RETURN NULL;
    END $$;
    CREATE TRIGGER refresh_added AFTER INSERT ON tracking REFERENCING NEW TABLE AS changed
      FOR EACH STATEMENT EXECUTE FUNCTION refresh_changed_trackings();
    CREATE TRIGGER refresh_updated AFTER UPDATE ON tracking REFERENCING NEW TABLE AS changed
      FOR EACH STATEMENT EXECUTE FUNCTION refresh_changed_trackings();

    -- A product has its public history's id, so one function serves all three tables.
    CREATE FUNCTION refresh_followers() RETURNS trigger LANGUAGE plpgsql AS $$
    DECLARE changed uuid; item uuid; follower uuid;
    BEGIN
      IF TG_TABLE_NAME = 'price_summary' THEN changed := NEW.history_id; ELSE changed := NEW.id; END IF;
      SELECT product_id, owner INTO item, follower FROM price_history WHERE id = changed;
      PERFORM refresh_standings(array_agg(user_id), array_agg(product_id)) FROM tracking
      WHERE product_id = coalesce(item, changed) AND user_id = coalesce(follower, user_id) HAVING count(*) > 0;
      RETURN NULL;
    END $$;
    CREATE TRIGGER refresh_followers AFTER INSERT OR UPDATE ON price_summary FOR EACH ROW EXECUTE FUNCTION refresh_followers();
    CREATE TRIGGER refresh_followers AFTER UPDATE ON price_history FOR EACH ROW
      WHEN (OLD.status <> NEW.status OR (OLD.read_at IS NULL) <> (NEW.read_at IS NULL)) EXECUTE FUNCTION refresh_followers();
    CREATE TRIGGER refresh_followers AFTER UPDATE OF title, brand, gtin, shop ON product
      FOR EACH ROW EXECUTE FUNCTION refresh_followers();
    CREATE FUNCTION refresh_renamed() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      PERFORM refresh_standings(ARRAY[NEW.user_id], ARRAY[NEW.product_id]);
      RETURN NULL;
    END $$;
    CREATE TRIGGER refresh_renamed AFTER UPDATE OF name ON product_access FOR EACH ROW EXECUTE FUNCTION refresh_renamed();

    SELECT refresh_standings(array_agg(user_id), array_agg(product_id)) FROM tracking;

    -- Trackings as they were before a change to many.
    CREATE TABLE tracking_undo (
      id uuid PRIMARY KEY,
      user_id uuid NOT NULL REFERENCES account ON DELETE CASCADE,
      trackings jsonb NOT NULL,
      list_items jsonb NOT NULL,
      created_at timestamptz NOT NULL
    );

    CREATE TABLE product_list (
      id uuid PRIMARY KEY,
      user_id uuid NOT NULL REFERENCES account ON DELETE CASCADE,
      name text NOT NULL,
      is_wish_list boolean NOT NULL DEFAULT false,
      household boolean NOT NULL DEFAULT false,
      link_hash bytea UNIQUE,
      sealed_link bytea,
      created_at timestamptz NOT NULL
    );
    CREATE INDEX product_list_user ON product_list (user_id);
    CREATE TABLE list_item (
      list_id uuid REFERENCES product_list ON DELETE CASCADE,
      user_id uuid,
      product_id uuid,
      added_at timestamptz NOT NULL,
      PRIMARY KEY (list_id, product_id, user_id),
      FOREIGN KEY (user_id, product_id) REFERENCES tracking ON UPDATE CASCADE ON DELETE CASCADE
    );
    CREATE INDEX list_item_tracking ON list_item (user_id, product_id);
    -- It outlives its item, so that an owner who takes a wish off the list and puts it back changes nothing.
    CREATE TABLE gift_reservation (
      list_id uuid REFERENCES product_list ON DELETE CASCADE,
      product_id uuid REFERENCES product ON DELETE CASCADE,
      user_id uuid NOT NULL REFERENCES account ON DELETE CASCADE,
      PRIMARY KEY (list_id, product_id)
    );

    -- What the page said beside the price when it was last read for this history.
    ALTER TABLE price_history ADD variant_name text, ADD variants jsonb, ADD unit_price jsonb;
    CREATE TABLE offer_span (
      history_id uuid REFERENCES price_history ON DELETE CASCADE,
      kind text,
      first_seen timestamptz,
      last_seen timestamptz NOT NULL,
      reader int NOT NULL,
      is_current boolean NOT NULL,
      -- It waits to be seen a second time, and counts for nothing until then.
      is_held boolean NOT NULL,
      amount numeric NOT NULL CHECK (amount > 0),
      currency text NOT NULL,
      destination text,
      shipping numeric,
      seller text,
      PRIMARY KEY (history_id, kind, first_seen)
    );
    CREATE INDEX offer_span_current ON offer_span (history_id) WHERE is_current;

    -- Since when nobody has tracked, compared or bought it, and whether its checks have stopped for that.
    ALTER TABLE product ADD unwatched_since timestamptz, ADD is_resting boolean NOT NULL DEFAULT false;
    -- Products with the same picture share it, so it goes with the last of them.
    CREATE INDEX product_images ON product USING gin (images);
    CREATE FUNCTION release_pictures() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      DELETE FROM picture WHERE id = ANY(OLD.images)
        AND NOT EXISTS (SELECT FROM product WHERE images @> ARRAY[picture.id])
        AND NOT EXISTS (SELECT FROM product_access AS access WHERE access.picture = picture.id);
      RETURN NULL;
    END $$;
    CREATE TRIGGER release_pictures AFTER DELETE OR UPDATE OF images ON product FOR EACH ROW EXECUTE FUNCTION release_pictures();
    """
  )
}
