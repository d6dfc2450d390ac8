import Database

extension Migration {
  static let football001 = Migration(
    "football",
    1,
    """
    CREATE TABLE football_league (
      id uuid PRIMARY KEY,
      name text NOT NULL,
      country text,
      -- The provider's name, a colon, and its code for the league.
      reference text,
      standings jsonb,
      standings_at timestamptz,
      last_result_at timestamptz
    );
    CREATE TABLE football_team (id uuid PRIMARY KEY, name text NOT NULL, key text NOT NULL);
    CREATE TABLE football_match (
      id uuid PRIMARY KEY,
      reference text UNIQUE,
      league_id uuid NOT NULL REFERENCES football_league,
      home_id uuid NOT NULL REFERENCES football_team,
      away_id uuid NOT NULL REFERENCES football_team,
      kick_off timestamptz NOT NULL,
      season integer NOT NULL,
      round text,
      play jsonb NOT NULL,
      status text GENERATED ALWAYS AS (play->>'status') STORED,
      details jsonb NOT NULL,
      odds jsonb,
      provider_chances jsonb,
      forecast jsonb,
      observed_at timestamptz NOT NULL,
      watched_at timestamptz
    );
    CREATE INDEX ON football_match (kick_off, id);
    CREATE INDEX ON football_match (league_id, kick_off);
    CREATE INDEX ON football_match (home_id, kick_off);
    CREATE INDEX ON football_match (away_id, kick_off);
    CREATE TABLE football_follow (
      user_id uuid REFERENCES account ON DELETE CASCADE,
      team_id uuid REFERENCES football_team,
      PRIMARY KEY (user_id, team_id)
    );
    CREATE INDEX ON football_follow (team_id);
    -- What was sent for a side's nth goal, so that it can be taken back.
    CREATE TABLE football_goal_alert (
      match_id uuid REFERENCES football_match ON DELETE CASCADE,
      side text,
      number integer,
      notifications uuid[] NOT NULL,
      PRIMARY KEY (match_id, side, number)
    );
    -- Picks are whole in themselves, so that a ticket can move to a Magpie that never saw its matches.
    CREATE TABLE football_ticket (
      user_id uuid REFERENCES account ON DELETE CASCADE,
      id uuid,
      stake numeric NOT NULL CHECK (stake > 0),
      picks jsonb NOT NULL,
      match_ids uuid[] NOT NULL,
      has_open_picks boolean NOT NULL,
      placed_at timestamptz NOT NULL,
      PRIMARY KEY (user_id, id)
    );
    CREATE INDEX ON football_ticket (user_id, placed_at, id);
    CREATE INDEX ON football_ticket USING gin (match_ids);
    CREATE INDEX ON football_ticket (placed_at) WHERE has_open_picks;
    CREATE TABLE football_article (
      country text,
      language text,
      url text,
      title_key text NOT NULL,
      title text NOT NULL,
      summary text,
      source text NOT NULL,
      published_at timestamptz NOT NULL,
      picture_id uuid REFERENCES picture ON DELETE SET NULL,
      seen_at timestamptz NOT NULL,
      PRIMARY KEY (country, language, url),
      UNIQUE (country, language, title_key)
    );
    CREATE TABLE football_readership (country text, language text, read_at timestamptz NOT NULL, PRIMARY KEY (country, language));
    CREATE TABLE football_errand (
      provider text,
      name text,
      tried_at timestamptz NOT NULL,
      done_at timestamptz,
      failures integer NOT NULL DEFAULT 0,
      failure text,
      provider_paused_until timestamptz,
      PRIMARY KEY (provider, name)
    );
    CREATE TABLE football_request (provider text NOT NULL, is_live boolean NOT NULL, sent_at timestamptz NOT NULL);
    CREATE INDEX ON football_request (provider, sent_at);
    """
  )
}
