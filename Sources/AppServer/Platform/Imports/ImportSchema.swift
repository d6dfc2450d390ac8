import Database

extension Imports {
  public static let migrations = [
    Migration(
      "imports",
      1,
      """
      CREATE TABLE import (
        id uuid PRIMARY KEY,
        user_id uuid NOT NULL REFERENCES account ON DELETE CASCADE,
        kind text NOT NULL,
        options jsonb NOT NULL,
        dry_run boolean NOT NULL,
        last_number int NOT NULL DEFAULT 0,
        created_at timestamptz NOT NULL
      );
      CREATE INDEX import_user ON import (user_id, created_at);
      CREATE TABLE import_row (
        import_id uuid REFERENCES import ON DELETE CASCADE,
        number int,
        place text NOT NULL,
        label text NOT NULL,
        -- Null when the row could not be read, and once it has been taken in.
        item text,
        outcome text NOT NULL,
        message text,
        PRIMARY KEY (import_id, number)
      );
      """
    ),
    Migration(
      "imports",
      2,
      """
      CREATE TABLE table_layout (
        user_id uuid REFERENCES account ON DELETE CASCADE,
        kind text,
        -- A digest of them.
        headings text,
        choices jsonb NOT NULL,
        saved_at timestamptz NOT NULL,
        PRIMARY KEY (user_id, kind, headings)
      );
      """
    ),
  ]
}
