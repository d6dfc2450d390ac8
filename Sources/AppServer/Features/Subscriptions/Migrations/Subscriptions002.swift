import Database

extension Migration {
  static let subscriptions002 = Migration(
    "subscriptions",
    2,
    """
    ALTER TABLE subscription
      ADD paid_through date NOT NULL DEFAULT current_date - 1,
      -- The site that the logo was last sought at.
      ADD logo_site text,
      ADD logo_id uuid REFERENCES picture ON DELETE SET NULL,
      -- A product of the Prices module, and the time up to which its rises are no news.
      ADD watched_id uuid,
      ADD watched_through timestamptz;

    CREATE TABLE subscription_budget (
      user_id uuid PRIMARY KEY REFERENCES account ON DELETE CASCADE,
      monthly numeric NOT NULL,
      currency text NOT NULL
    );
    """
  )
}
