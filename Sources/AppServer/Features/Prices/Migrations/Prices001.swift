import Database

extension Migration {
  static let prices001 = Migration(
    "prices",
    1,
    """
    CREATE TABLE shop (
      name text PRIMARY KEY,
      -- By the database's clock, which all servers share.
      next_request_at timestamptz NOT NULL DEFAULT '-infinity',
      -- paused_until is Magpie's own caution after a block; closed_until is what the shop asked for.
      paused_until timestamptz NOT NULL DEFAULT '-infinity',
      closed_until timestamptz NOT NULL DEFAULT '-infinity',
      blocks int NOT NULL DEFAULT 0
    );

    CREATE TABLE product (
      id uuid PRIMARY KEY,
      url text NOT NULL,
      title text NOT NULL,
      sku text,
      asin text,
      gtin text,
      brand text,
      category_path text,
      description text,
      image_urls text[] NOT NULL DEFAULT '{}',
      images uuid[] NOT NULL DEFAULT '{}',
      has_details boolean NOT NULL DEFAULT false,
      currency text,
      selector text,
      selector_owner uuid REFERENCES account ON DELETE SET NULL,
      render boolean NOT NULL DEFAULT false,
      search text GENERATED ALWAYS AS (folded(title || ' ' || coalesce(brand, ''))) STORED,
      created_at timestamptz NOT NULL
    );
    CREATE INDEX product_asin ON product (asin) WHERE asin IS NOT NULL;
    CREATE INDEX product_gtin ON product (gtin) WHERE gtin IS NOT NULL;
    CREATE INDEX product_selector_owner ON product (selector_owner) WHERE selector_owner IS NOT NULL;

    CREATE TABLE product_alias (url text PRIMARY KEY, product_id uuid NOT NULL REFERENCES product ON DELETE CASCADE);
    CREATE INDEX product_alias_product ON product_alias (product_id);
    -- The id of a product that turned out to be another one keeps working.
    CREATE TABLE product_former_id (id uuid PRIMARY KEY, product_id uuid NOT NULL REFERENCES product ON DELETE CASCADE);

    -- Apart from product, because every check rewrites it.
    CREATE TABLE product_check (
      product_id uuid PRIMARY KEY REFERENCES product ON DELETE CASCADE,
      shop text NOT NULL REFERENCES shop,
      status text NOT NULL DEFAULT 'pending',
      cause text,
      message text,
      checked_at timestamptz,
      read_at timestamptz,
      failures int NOT NULL DEFAULT 0,
      failing_since timestamptz,
      is_volatile boolean NOT NULL DEFAULT false,
      next_check_at timestamptz NOT NULL,
      claim uuid,
      claimant int,
      lease_until timestamptz
    ) WITH (fillfactor = 70);
    CREATE INDEX product_check_due ON product_check (shop, next_check_at);

    -- Who added or tracks a product. An unlisted product exists only for them, with its history from `since` on.
    CREATE TABLE product_access (
      user_id uuid REFERENCES account ON DELETE CASCADE,
      product_id uuid REFERENCES product ON DELETE CASCADE,
      link text NOT NULL,
      since timestamptz NOT NULL,
      has_own_history boolean NOT NULL,
      PRIMARY KEY (user_id, product_id)
    );
    CREATE INDEX product_access_product ON product_access (product_id, has_own_history);

    CREATE TABLE price_span (
      product_id uuid NOT NULL REFERENCES product ON DELETE CASCADE,
      id uuid NOT NULL,
      first_seen timestamptz NOT NULL,
      last_seen timestamptz NOT NULL,
      runs int NOT NULL,
      reader int NOT NULL,
      is_sudden_rise boolean NOT NULL,
      starts_over boolean NOT NULL,
      status text NOT NULL,
      amount numeric CHECK (amount > 0),
      currency text,
      shipping numeric,
      list_price numeric,
      coupon numeric,
      coupon_text text,
      seller text,
      evidence_source text,
      evidence_text text,
      origin text NOT NULL,
      -- Imported history is seen by its owner alone.
      owner uuid REFERENCES account ON DELETE CASCADE,
      retracted_at timestamptz,
      PRIMARY KEY (product_id, first_seen, id)
    );
    CREATE INDEX price_span_owner ON price_span (owner) WHERE owner IS NOT NULL;

    -- Derived from the spans whenever they change: one row for everyone, and one for each user with a history of
    -- their own.
    CREATE TABLE price_summary (
      product_id uuid NOT NULL REFERENCES product ON DELETE CASCADE,
      viewer uuid REFERENCES account ON DELETE CASCADE,
      price numeric,
      last_amount numeric,
      price_currency text,
      amount_without_currency numeric,
      changed_from numeric,
      changed_to numeric,
      changed_at timestamptz,
      lowest numeric,
      highest numeric,
      list_price numeric,
      shipping numeric,
      total numeric,
      coupon text,
      seller text,
      recent_amounts text NOT NULL,
      weight float8 NOT NULL,
      seconds float8 NOT NULL,
      known_until timestamptz,
      UNIQUE NULLS NOT DISTINCT (product_id, viewer)
    );
    CREATE INDEX price_summary_viewer ON price_summary (viewer) WHERE viewer IS NOT NULL;

    -- A row for each listed product, with its place in each ranking. The values are in euros.
    CREATE TABLE listing (
      product_id uuid PRIMARY KEY REFERENCES product ON DELETE CASCADE,
      since timestamptz NOT NULL,
      category text,
      trackers int NOT NULL DEFAULT 0,
      currency text,
      drop_amount numeric,
      drop_value float8,
      drop_percent float8,
      range_amount numeric,
      range_value float8,
      range_percent float8
    );
    DO $$
    DECLARE score text;
    BEGIN
      FOREACH score IN ARRAY '{drop_value,drop_percent,range_value,range_percent,trackers,since}'::text[] LOOP
        EXECUTE format('CREATE INDEX ON listing (%I, product_id) WHERE %1$I IS NOT NULL', score);
        EXECUTE format('CREATE INDEX ON listing (category, %I, product_id) WHERE %1$I IS NOT NULL', score);
      END LOOP;
    END $$;

    -- The search index: the words of each listed product, and all words, in which parts and typos are looked up.
    CREATE TABLE listing_word (
      word text COLLATE "C",
      title_length int,
      product_id uuid REFERENCES listing ON DELETE CASCADE,
      PRIMARY KEY (word, title_length, product_id)
    );
    CREATE INDEX listing_word_product ON listing_word (product_id);
    CREATE TABLE known_word (word text COLLATE "C" PRIMARY KEY);
    CREATE INDEX known_word_parts ON known_word USING gin (word gin_trgm_ops) WITH (fastupdate = off);
    CREATE FUNCTION words_of(search text) RETURNS SETOF text LANGUAGE sql IMMUTABLE BEGIN ATOMIC
      SELECT DISTINCT left(word, 500) FROM regexp_split_to_table(search, '[^a-z0-9\\u0080-\\U0010ffff]+') AS word WHERE word <> '';
    END;
    CREATE FUNCTION note_words() RETURNS trigger LANGUAGE plpgsql AS $$
    DECLARE changed uuid := to_jsonb(NEW) ->> TG_ARGV[0];
    BEGIN
      DELETE FROM listing_word WHERE product_id = changed;
      INSERT INTO listing_word SELECT words_of(search), length(title), id FROM product JOIN listing ON product_id = id WHERE id = changed;
      INSERT INTO known_word SELECT word FROM listing_word WHERE product_id = changed ORDER BY word ON CONFLICT DO NOTHING;
      RETURN NULL;
    END $$;
    CREATE TRIGGER note_words AFTER INSERT ON listing FOR EACH ROW EXECUTE FUNCTION note_words('product_id');
    CREATE TRIGGER note_words AFTER UPDATE OF title, brand ON product FOR EACH ROW EXECUTE FUNCTION note_words('id');

    CREATE TABLE category (id text PRIMARY KEY, name text NOT NULL, count int NOT NULL DEFAULT 0);
    CREATE FUNCTION count_category() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      IF OLD.category IS DISTINCT FROM NEW.category THEN
        UPDATE category SET count = count + CASE WHEN id = NEW.category THEN 1 ELSE -1 END
        WHERE id IN (OLD.category, NEW.category);
      END IF;
      RETURN NULL;
    END $$;
    CREATE TRIGGER count_category AFTER INSERT OR DELETE OR UPDATE OF category ON listing
    FOR EACH ROW EXECUTE FUNCTION count_category();

    CREATE TABLE tracking (
      user_id uuid REFERENCES account ON DELETE CASCADE,
      product_id uuid REFERENCES product ON DELETE CASCADE,
      rule jsonb NOT NULL,
      rule_saved_at timestamptz NOT NULL,
      state jsonb NOT NULL,
      private boolean NOT NULL,
      tags text[] NOT NULL,
      paused boolean NOT NULL,
      snoozed_until timestamptz,
      interval_minutes int,
      back_in_stock boolean NOT NULL,
      all_time_low boolean NOT NULL,
      rise boolean NOT NULL,
      comments boolean NOT NULL,
      start_price numeric,
      start_price_currency text,
      created_at timestamptz NOT NULL,
      PRIMARY KEY (user_id, product_id)
    ) WITH (fillfactor = 80);
    CREATE INDEX tracking_product ON tracking (product_id, paused, interval_minutes);
    CREATE INDEX tracking_newest ON tracking (user_id, created_at, product_id);
    -- A trigger, so that deleting an account keeps the count right too.
    CREATE FUNCTION count_trackers() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      IF (OLD.private, OLD.product_id) IS NOT DISTINCT FROM (NEW.private, NEW.product_id) THEN RETURN NULL; END IF;
      UPDATE listing SET trackers = trackers - 1 WHERE product_id = OLD.product_id AND NOT OLD.private;
      UPDATE listing SET trackers = trackers + 1 WHERE product_id = NEW.product_id AND NOT NEW.private;
      RETURN NULL;
    END $$;
    CREATE TRIGGER count_trackers AFTER INSERT OR DELETE OR UPDATE OF private, product_id ON tracking
    FOR EACH ROW EXECUTE FUNCTION count_trackers();

    -- Which price caused which notification, so that a retraction can withdraw it.
    CREATE TABLE price_alert (
      product_id uuid NOT NULL,
      span_id uuid NOT NULL,
      user_id uuid NOT NULL,
      notification_id uuid NOT NULL,
      reason text NOT NULL,
      created_at timestamptz NOT NULL
    );
    CREATE INDEX price_alert_product ON price_alert (product_id);

    CREATE TABLE price_preference (user_id uuid PRIMARY KEY REFERENCES account ON DELETE CASCADE, default_rule jsonb NOT NULL);

    CREATE TABLE product_comment (
      id uuid PRIMARY KEY,
      product_id uuid NOT NULL REFERENCES product ON DELETE CASCADE,
      user_id uuid REFERENCES account ON DELETE SET NULL,
      text text NOT NULL,
      created_at timestamptz NOT NULL,
      edited_at timestamptz
    );
    CREATE INDEX product_comment_newest ON product_comment (product_id, created_at, id);
    CREATE INDEX product_comment_user ON product_comment (user_id);

    CREATE TABLE correction (
      id uuid PRIMARY KEY,
      product_id uuid NOT NULL REFERENCES product ON DELETE CASCADE,
      user_id uuid REFERENCES account ON DELETE SET NULL,
      status text NOT NULL,
      span_ids uuid[] NOT NULL,
      wrong_prices jsonb NOT NULL,
      changes_reading boolean NOT NULL,
      selector text,
      render boolean NOT NULL,
      reading text,
      note text,
      created_at timestamptz NOT NULL
    );
    CREATE INDEX correction_pending ON correction (created_at, id) WHERE status = 'pending';

    CREATE TABLE comparison (
      id uuid PRIMARY KEY,
      user_id uuid NOT NULL REFERENCES account ON DELETE CASCADE,
      name text NOT NULL,
      rule jsonb NOT NULL,
      state jsonb NOT NULL,
      created_at timestamptz NOT NULL
    );
    CREATE INDEX comparison_user ON comparison (user_id, created_at, id);
    CREATE TABLE comparison_member (
      comparison_id uuid REFERENCES comparison ON DELETE CASCADE,
      product_id uuid REFERENCES product ON DELETE CASCADE,
      PRIMARY KEY (comparison_id, product_id)
    );
    CREATE INDEX comparison_member_product ON comparison_member (product_id);

    CREATE TABLE purchase (
      id uuid PRIMARY KEY,
      user_id uuid NOT NULL REFERENCES account ON DELETE CASCADE,
      product_id uuid NOT NULL REFERENCES product ON DELETE CASCADE,
      paid numeric NOT NULL,
      paid_currency text NOT NULL,
      bought_on date NOT NULL,
      return_until date NOT NULL,
      lowest_announced numeric,
      created_at timestamptz NOT NULL
    );
    CREATE INDEX purchase_user ON purchase (user_id, created_at, id);
    CREATE INDEX purchase_product ON purchase (product_id, return_until);

    CREATE TABLE update_run (
      id uuid PRIMARY KEY,
      claimant int NOT NULL,
      checks_all boolean NOT NULL,
      started_at timestamptz NOT NULL,
      finished_at timestamptz,
      summary jsonb
    );
    CREATE INDEX update_run_newest ON update_run (started_at);
    """
  )
}
