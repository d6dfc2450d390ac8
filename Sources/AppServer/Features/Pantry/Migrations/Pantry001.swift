import Database

extension Migration {
  static let pantry001 = Migration(
    "pantry",
    1,
    """
    CREATE TABLE household (id uuid PRIMARY KEY);
    CREATE TABLE household_member (
      user_id uuid PRIMARY KEY REFERENCES account ON DELETE CASCADE,
      household_id uuid NOT NULL REFERENCES household ON DELETE CASCADE,
      joined_at timestamptz NOT NULL,
      warning_days int NOT NULL DEFAULT 5,
      reminded_on date
    );
    CREATE INDEX household_member_household ON household_member (household_id);
    CREATE TABLE household_invitation (
      id uuid PRIMARY KEY,
      household_id uuid NOT NULL REFERENCES household ON DELETE CASCADE,
      invited_by uuid NOT NULL REFERENCES household_member ON DELETE CASCADE,
      code_hash bytea NOT NULL UNIQUE,
      expires_at timestamptz NOT NULL
    );

    CREATE TABLE pantry (
      id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
      position bigint GENERATED ALWAYS AS IDENTITY,
      household_id uuid NOT NULL REFERENCES household ON DELETE CASCADE,
      name text NOT NULL,
      is_freezer boolean NOT NULL DEFAULT false
    );
    CREATE UNIQUE INDEX pantry_name ON pantry (household_id, lower(name));
    CREATE TABLE pantry_category (
      id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
      position bigint GENERATED ALWAYS AS IDENTITY,
      household_id uuid NOT NULL REFERENCES household ON DELETE CASCADE,
      name text NOT NULL
    );
    CREATE UNIQUE INDEX pantry_category_name ON pantry_category (household_id, lower(name));

    CREATE TABLE grocery (
      id uuid PRIMARY KEY,
      household_id uuid NOT NULL REFERENCES household ON DELETE CASCADE,
      name text NOT NULL,
      unit text,
      pantry_id uuid REFERENCES pantry ON DELETE SET NULL,
      category_id uuid REFERENCES pantry_category ON DELETE SET NULL,
      minimum numeric(12, 3),
      shelf_life_days int,
      keeps_open_days int,
      keeps_frozen_days int,
      -- Days from purchase to expiry, for the last few purchases.
      shelf_lives bigint[] NOT NULL
    );
    CREATE UNIQUE INDEX grocery_name ON grocery (household_id, lower(name));
    CREATE TABLE grocery_barcode (
      household_id uuid REFERENCES household ON DELETE CASCADE,
      barcode text,
      product_id uuid NOT NULL REFERENCES grocery ON DELETE CASCADE,
      used_at timestamptz NOT NULL,
      PRIMARY KEY (household_id, barcode)
    );
    CREATE INDEX grocery_barcode_product ON grocery_barcode (product_id, used_at);

    CREATE TABLE pantry_item (
      id uuid PRIMARY KEY,
      household_id uuid NOT NULL REFERENCES household ON DELETE CASCADE,
      product_id uuid NOT NULL REFERENCES grocery ON DELETE CASCADE,
      name text NOT NULL,
      description text,
      barcode text,
      lot text,
      quantity numeric(12, 3) NOT NULL CHECK (quantity > 0),
      unit text,
      expires_on date,
      opened_on date,
      sealed_expires_on date,
      days_left_frozen int,
      muted boolean NOT NULL,
      pantry_id uuid NOT NULL REFERENCES pantry ON DELETE CASCADE,
      category_id uuid REFERENCES pantry_category ON DELETE SET NULL,
      bought_on date NOT NULL,
      created_at timestamptz NOT NULL
    );
    CREATE INDEX pantry_item_household ON pantry_item (household_id, expires_on);
    CREATE INDEX pantry_item_product ON pantry_item (product_id);
    CREATE INDEX pantry_item_pantry ON pantry_item (pantry_id);
    CREATE INDEX pantry_item_category ON pantry_item (category_id);

    CREATE TABLE pantry_use (
      id uuid PRIMARY KEY,
      household_id uuid NOT NULL REFERENCES household ON DELETE CASCADE,
      product_id uuid NOT NULL REFERENCES grocery ON DELETE CASCADE,
      kind text NOT NULL,
      quantity numeric(12, 3) NOT NULL,
      -- The item as it was, for undoing.
      item jsonb NOT NULL,
      created_at timestamptz NOT NULL
    );
    CREATE INDEX pantry_use_newest ON pantry_use (household_id, created_at, id);
    CREATE INDEX pantry_use_product ON pantry_use (product_id);

    CREATE TABLE shopping_entry (
      id uuid PRIMARY KEY,
      household_id uuid NOT NULL REFERENCES household ON DELETE CASCADE,
      product_id uuid NOT NULL REFERENCES grocery ON DELETE CASCADE,
      quantity numeric(12, 3) NOT NULL,
      note text,
      is_automatic boolean NOT NULL,
      ticked_at timestamptz,
      restocked_as uuid REFERENCES pantry_item ON DELETE SET NULL
    );
    CREATE INDEX shopping_entry_household ON shopping_entry (household_id);
    CREATE INDEX shopping_entry_product ON shopping_entry (product_id);
    CREATE INDEX shopping_entry_item ON shopping_entry (restocked_as);

    -- What must not be applied again: offline changes, and imported rows.
    CREATE TABLE pantry_applied (
      household_id uuid REFERENCES household ON DELETE CASCADE,
      key text,
      forget_at timestamptz,
      PRIMARY KEY (household_id, key)
    );

    CREATE TABLE pantry_reminder (
      item_id uuid REFERENCES pantry_item ON DELETE CASCADE,
      user_id uuid REFERENCES account ON DELETE CASCADE,
      expires_on date,
      is_last_day boolean,
      PRIMARY KEY (item_id, user_id, expires_on, is_last_day)
    );

    CREATE TABLE barcode_entry (
      id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
      position bigint GENERATED ALWAYS AS IDENTITY,
      barcode text NOT NULL,
      name text NOT NULL,
      description text,
      source_url text
    );
    CREATE UNIQUE INDEX barcode_entry_name ON barcode_entry (barcode, lower(name));
    CREATE TABLE barcode_choice (
      user_id uuid REFERENCES account ON DELETE CASCADE,
      barcode text,
      entry_id uuid NOT NULL REFERENCES barcode_entry ON DELETE CASCADE,
      PRIMARY KEY (user_id, barcode)
    );
    CREATE INDEX barcode_choice_entry ON barcode_choice (entry_id);
    CREATE TABLE food_facts_request (
      gtin text PRIMARY KEY,
      asked_at timestamptz NOT NULL,
      ask_again_at timestamptz NOT NULL,
      was_turned_away boolean NOT NULL
    );
    CREATE INDEX food_facts_request_time ON food_facts_request (asked_at);
    """
  )
}
