import Database

extension Migration {
  static let football002 = Migration(
    "football",
    2,
    """
    ALTER TABLE football_team ADD crest_url text, ADD crest_id uuid REFERENCES picture ON DELETE SET NULL;
    ALTER TABLE football_league ADD scorers jsonb;
    -- What a user's deleted tickets won and lost, so that deleting one changes no balance.
    CREATE TABLE football_deleted_tickets (user_id uuid PRIMARY KEY REFERENCES account ON DELETE CASCADE, gain numeric NOT NULL);
    """
  )
}
