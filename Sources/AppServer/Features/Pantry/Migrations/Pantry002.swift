import Database

extension Migration {
  static let pantry002 = Migration(
    "pantry",
    2,
    """
    -- A product's unit follows its last purchase, so a minimum and an entry keep the one that they were entered in.
    -- The minimum's is empty for pieces.
    ALTER TABLE grocery ADD minimum_unit text;
    UPDATE grocery SET minimum_unit = coalesce(unit, '') WHERE minimum IS NOT NULL;
    ALTER TABLE shopping_entry ADD unit text;
    UPDATE shopping_entry SET unit = grocery.unit FROM grocery WHERE grocery.id = product_id;

    ALTER TABLE pantry_item ADD price jsonb;
    ALTER TABLE barcode_entry ADD picture_id uuid REFERENCES picture ON DELETE SET NULL;
    """
  )
}
