import Database

extension Migration {
  static let comics002 = Migration(
    "comics",
    2,
    """
    -- Tells a user's series of one title and year apart, as an imported file does.
    ALTER TABLE comic_series ADD run_key text;
    -- An import has added issues, and sorts them when it ends.
    ALTER TABLE comic_series ADD needs_sorting boolean NOT NULL DEFAULT false;
    CREATE INDEX comic_issue_number ON comic_issue (series_id, number_key);
    """
  )
}
