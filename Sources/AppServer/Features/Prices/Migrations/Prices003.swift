import Database

extension Migration {
  /// The user's browser as a source of prices.
  static let prices003 = Migration(
    "prices",
    3,
    """
    -- When the owner last supplied a page or typed a price. read_at is the server's own last reading.
    ALTER TABLE price_history ADD supplied_at timestamptz;
    ALTER TABLE price_summary ADD origin text;

    -- What the user's page said of a product that the server has not read for them.
    ALTER TABLE product_access ADD brand text, ADD gtin text, ADD picture uuid REFERENCES picture ON DELETE SET NULL;
    CREATE INDEX product_access_picture ON product_access (picture) WHERE picture IS NOT NULL;

    CREATE TABLE own_shop_selector (
      user_id uuid REFERENCES account ON DELETE CASCADE,
      shop text,
      selector text,
      render boolean NOT NULL,
      PRIMARY KEY (user_id, shop)
    );

    -- A check that one of the user's browsers took, until a reading answers it.
    CREATE TABLE browser_check (
      user_id uuid,
      product_id uuid,
      id uuid NOT NULL UNIQUE,
      attempts int NOT NULL,
      free_at timestamptz NOT NULL,
      PRIMARY KEY (user_id, product_id),
      FOREIGN KEY (user_id, product_id) REFERENCES tracking ON UPDATE CASCADE ON DELETE CASCADE
    );
    """
  )
}
