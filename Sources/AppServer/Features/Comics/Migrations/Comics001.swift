import Database

extension Migration {
  static let comics001 = Migration(
    "comics",
    1,
    """
    -- "The Amazing Spider-Man" and "Amazing Spider Man" are one title.
    CREATE FUNCTION comic_title_key(title text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
      RETURN regexp_replace(replace(regexp_replace(folded(title), '^the ', ''), '&', 'and'), '[[:space:][:punct:]]', '', 'g');

    -- A series is Metron's or one user's.
    CREATE TABLE comic_series (
      id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
      owner_id uuid REFERENCES account ON DELETE CASCADE,
      metron_id bigint UNIQUE,
      title text NOT NULL,
      title_key text GENERATED ALWAYS AS (comic_title_key(title)) STORED,
      words text GENERATED ALWAYS AS (folded(title) || coalesce(' ' || year::text, '')) STORED,
      year int,
      end_year int,
      volume int,
      publisher text,
      description text,
      source_url text,
      is_ongoing boolean NOT NULL DEFAULT false,
      -- As Metron counts them, which may be more than have been fetched.
      announced_count int NOT NULL DEFAULT 0,
      has_all_issues boolean NOT NULL DEFAULT false,
      CHECK ((owner_id IS NULL) <> (metron_id IS NULL))
    );
    CREATE INDEX comic_series_owner ON comic_series (owner_id);
    CREATE INDEX comic_series_title ON comic_series (title_key);
    CREATE INDEX comic_series_words ON comic_series USING gin (words gin_trgm_ops);

    CREATE TABLE comic_issue (
      id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
      series_id uuid NOT NULL REFERENCES comic_series ON DELETE CASCADE,
      metron_id bigint UNIQUE,
      -- The reading order within the series, from 0 and without gaps.
      position int NOT NULL DEFAULT -1,
      number text,
      number_key text NOT NULL,
      title text,
      on_sale_date date,
      cover_date date,
      description text,
      creators jsonb NOT NULL DEFAULT '[]',
      source_url text,
      image_url text,
      cover_id uuid REFERENCES picture ON DELETE SET NULL,
      seen_at timestamptz
    );
    CREATE INDEX comic_issue_order ON comic_issue (series_id, position);
    CREATE INDEX comic_issue_on_sale ON comic_issue (on_sale_date);
    CREATE INDEX comic_issue_cover ON comic_issue (cover_id) WHERE cover_id IS NOT NULL;

    CREATE TABLE comic_follow (
      user_id uuid NOT NULL REFERENCES account ON DELETE CASCADE,
      series_id uuid NOT NULL REFERENCES comic_series ON DELETE CASCADE,
      PRIMARY KEY (user_id, series_id)
    );
    CREATE INDEX comic_follow_series ON comic_follow (series_id);

    CREATE TABLE comic_mark (
      user_id uuid NOT NULL REFERENCES account ON DELETE CASCADE,
      issue_id uuid NOT NULL REFERENCES comic_issue ON DELETE CASCADE,
      is_read boolean NOT NULL,
      read_on date CHECK (is_read OR read_on IS NULL),
      rating float8,
      PRIMARY KEY (user_id, issue_id)
    );
    CREATE INDEX comic_mark_issue ON comic_mark (issue_id);

    CREATE TABLE comic_list (
      id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
      user_id uuid NOT NULL REFERENCES account ON DELETE CASCADE,
      name text NOT NULL,
      UNIQUE (user_id, name)
    );

    CREATE TABLE comic_list_entry (
      id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
      list_id uuid NOT NULL REFERENCES comic_list ON DELETE CASCADE,
      issue_id uuid NOT NULL REFERENCES comic_issue ON DELETE CASCADE,
      rank bigint NOT NULL,
      UNIQUE (list_id, issue_id)
    );
    CREATE INDEX comic_list_entry_issue ON comic_list_entry (issue_id);

    CREATE TABLE comic_announcement (user_id uuid PRIMARY KEY REFERENCES account ON DELETE CASCADE, day date NOT NULL);

    -- What is to be fetched, and how far that has got. A finished row stays, to tell how fresh the answer is.
    CREATE TABLE metron_request (
      kind text NOT NULL,
      subject text NOT NULL,
      priority int NOT NULL,
      page int NOT NULL DEFAULT 1,
      failures int NOT NULL DEFAULT 0,
      asked_at timestamptz NOT NULL,
      done_at timestamptz,
      PRIMARY KEY (kind, subject)
    );
    CREATE INDEX metron_request_turn ON metron_request (failures, priority, asked_at) WHERE done_at IS NULL;

    CREATE TABLE metron_state (
      is_only_row boolean PRIMARY KEY DEFAULT true CHECK (is_only_row),
      state text NOT NULL DEFAULT 'working',
      failures int NOT NULL DEFAULT 0,
      next_request_at timestamptz,
      last_reply_at timestamptz
    );
    INSERT INTO metron_state DEFAULT VALUES;
    """
  )
}
