import Database

extension Migration {
  static let shops002 = Migration(
    "shops",
    2,
    """
    CREATE TABLE kept_reading (
      product_id uuid PRIMARY KEY REFERENCES product ON DELETE CASCADE,
      kept jsonb NOT NULL,
      read_at timestamptz NOT NULL
    );
    """
  )
}
