import Database

extension Migration {
  /// A second catalogue, the collection, and Komga.
  static let comics003 = Migration(
    "comics",
    3,
    """
    ALTER TABLE comic_series ADD gcd_id bigint UNIQUE, ADD gcd_publisher_id bigint, ADD language text,
      DROP CONSTRAINT comic_series_check, ADD CHECK (num_nonnulls(owner_id, metron_id, gcd_id) = 1);
    ALTER TABLE comic_series ADD source text
      GENERATED ALWAYS AS (CASE WHEN metron_id IS NOT NULL THEN 'metron' WHEN gcd_id IS NOT NULL THEN 'gcd' END) STORED;
    CREATE INDEX comic_series_gcd_publisher ON comic_series (gcd_publisher_id) WHERE gcd_publisher_id IS NOT NULL;
    ALTER TABLE comic_issue ADD gcd_id bigint UNIQUE, ADD cover_price numeric, ADD cover_price_currency text;

    ALTER TABLE metron_request RENAME TO catalogue_request;
    ALTER TABLE catalogue_request ADD source text NOT NULL DEFAULT 'metron',
      DROP CONSTRAINT metron_request_pkey, ADD PRIMARY KEY (source, kind, subject);
    ALTER TABLE metron_state RENAME TO catalogue_state;
    ALTER TABLE catalogue_state DROP is_only_row, ADD source text NOT NULL DEFAULT 'metron' PRIMARY KEY,
      -- By the administrator, in the app.
      ADD is_switched_on boolean NOT NULL DEFAULT false, ADD sealed_token bytea,
      -- The last hour's, newest first.
      ADD recent_requests timestamptz[] NOT NULL DEFAULT '{}';
    INSERT INTO catalogue_state (source) VALUES ('gcd');

    -- Issues that go on sale from this day are on the pull list.
    ALTER TABLE comic_follow ADD pulled_since date;
    CREATE TABLE comic_holding (
      user_id uuid REFERENCES account ON DELETE CASCADE,
      issue_id uuid REFERENCES comic_issue ON DELETE CASCADE,
      -- Null keeps an issue of a pulled series off the pull list.
      kind text CHECK (kind IN ('owned', 'wished', 'pulled')),
      paid numeric,
      paid_currency text,
      acquired_on date,
      PRIMARY KEY (user_id, issue_id)
    );
    CREATE INDEX comic_holding_issue ON comic_holding (issue_id);

    CREATE TABLE komga_connection (
      user_id uuid PRIMARY KEY REFERENCES account ON DELETE CASCADE,
      url text NOT NULL,
      sealed_key bytea NOT NULL,
      -- Komga's own time of the newest progress that was taken.
      taken_until timestamptz,
      synced_at timestamptz,
      is_syncing boolean NOT NULL DEFAULT true,
      failure text,
      marked_count int NOT NULL DEFAULT 0,
      skipped_count int NOT NULL DEFAULT 0
    );
    """
  )
}
