import Database

extension Migration {
  static let queues001 = Migration(
    "queues",
    1,
    """
    -- What one user has imported at one shop. All other products are in the shop's queue 0.
    CREATE TABLE check_queue (
      id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
      shop text NOT NULL,
      user_id uuid REFERENCES account ON DELETE SET NULL,
      is_beyond_quota boolean NOT NULL,
      UNIQUE (shop, user_id, is_beyond_quota)
    );
    ALTER TABLE shop ADD last_queue bigint NOT NULL DEFAULT 0;
    ALTER TABLE product_check ADD queue bigint NOT NULL DEFAULT 0;
    CREATE INDEX product_check_queue ON product_check (shop, queue, next_check_at);
    """
  )
}
