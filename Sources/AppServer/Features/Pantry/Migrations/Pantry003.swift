import Database

extension Migration {
  static let pantry003 = Migration(
    "pantry",
    3,
    """
    -- Products of the Prices module, each with the member who tracks it.
    ALTER TABLE grocery ADD listings jsonb;

    CREATE TABLE shopping_trip (
      id uuid PRIMARY KEY,
      household_id uuid NOT NULL REFERENCES household ON DELETE CASCADE,
      date date NOT NULL,
      total numeric NOT NULL,
      currency text NOT NULL,
      -- Its split in the ledger.
      cost_id uuid
    );
    CREATE INDEX shopping_trip_household ON shopping_trip (household_id, date);
    """
  )
}
