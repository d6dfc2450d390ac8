import Database

extension Migration {
  static let shops001 = Migration(
    "shops",
    1,
    """
    ALTER TABLE shop
      -- The way that last read a page.
      ADD way text,
      -- When the cheaper ways are tried again, and how often that has failed.
      ADD next_trial_at timestamptz,
      ADD trials int NOT NULL DEFAULT 0;

    -- The latest requests to each shop.
    CREATE TABLE shop_attempt (
      shop text NOT NULL REFERENCES shop ON DELETE CASCADE,
      id bigint GENERATED ALWAYS AS IDENTITY,
      made_at timestamptz NOT NULL,
      -- A digest of the address.
      page text NOT NULL,
      way text NOT NULL,
      outcome text NOT NULL,
      ways text[] NOT NULL,
      is_requested boolean NOT NULL,
      ends_climb boolean NOT NULL,
      http_status int,
      message text,
      PRIMARY KEY (shop, id)
    );

    -- Which rules the stored links and the shops' names follow. SQL does not know them, so the server catches up.
    CREATE TABLE link_rules (version int NOT NULL);
    INSERT INTO link_rules (version) VALUES (1);
    """
  )
}
