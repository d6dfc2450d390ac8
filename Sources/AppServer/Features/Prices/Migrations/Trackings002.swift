import Database

extension Migration {
  /// Other offers that can be retracted and imported, comparisons by unit, and counts that read no
  /// whole list.
  static let trackings002 = Migration(
    "trackings",
    2,
    """
    ALTER TABLE offer_span ADD id uuid NOT NULL DEFAULT gen_random_uuid(), ADD retracted_at timestamptz,
      ADD is_imported boolean NOT NULL DEFAULT false;
    CREATE TABLE offer_alert (
      product_id uuid REFERENCES product ON DELETE CASCADE,
      offer_id uuid,
      user_id uuid REFERENCES account ON DELETE CASCADE,
      notification_id uuid NOT NULL,
      PRIMARY KEY (product_id, offer_id, user_id)
    );

    ALTER TABLE comparison DROP ranks_by_unit, ADD unit text;
    -- How many of the comparison's unit the listing held when its rule last looked.
    ALTER TABLE comparison_member ADD quantity float8;

    CREATE INDEX standing_shop ON standing (user_id, shop);
    CREATE INDEX standing_unusual ON standing (user_id) WHERE paused OR is_doubted OR is_met OR status <> 'in_stock';
    CREATE INDEX standing_restocked ON standing (user_id, restocked_at) WHERE restocked_at IS NOT NULL;
    CREATE INDEX standing_dropped ON standing (user_id, changed_at)
      WHERE dropped_to IS NOT NULL AND NOT paused AND status NOT IN ('not_found', 'not_product');
    CREATE INDEX standing_near_lowest ON standing (user_id)
      WHERE of_lowest <= 1.02 AND NOT paused AND status NOT IN ('not_found', 'not_product');
    """
  )
}
