import Database

extension Accounts {
  public static let migrations = [
    Migration(
      "accounts",
      1,
      """
      CREATE TABLE account (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        email text NOT NULL CONSTRAINT account_email UNIQUE CHECK (email = lower(email)),
        email_verified_at timestamptz,
        password_hash text,
        first_name text NOT NULL,
        last_name text NOT NULL,
        username text NOT NULL,
        avatar_id uuid REFERENCES picture ON DELETE SET NULL,
        language text NOT NULL DEFAULT 'en',
        time_zone text NOT NULL DEFAULT 'UTC',
        home_currency text NOT NULL DEFAULT 'EUR',
        is_admin boolean NOT NULL DEFAULT false,
        disabled_at timestamptz,
        terms_accepted_at timestamptz,
        created_at timestamptz NOT NULL DEFAULT now()
      );
      CREATE UNIQUE INDEX account_username ON account (lower(username));
      CREATE INDEX account_avatar ON account (avatar_id) WHERE avatar_id IS NOT NULL;

      CREATE TABLE session (
        id uuid PRIMARY KEY,
        account_id uuid NOT NULL REFERENCES account ON DELETE CASCADE,
        family_hash bytea NOT NULL UNIQUE,
        refresh_hash bytea NOT NULL,
        rotation_salt bytea,
        name text NOT NULL,
        address text NOT NULL,
        created_at timestamptz NOT NULL,
        refreshed_at timestamptz NOT NULL
      );
      CREATE INDEX session_account ON session (account_id);

      CREATE TABLE access_token (
        hash bytea PRIMARY KEY,
        session_id uuid NOT NULL REFERENCES session ON DELETE CASCADE,
        expires_at timestamptz NOT NULL
      );
      CREATE INDEX access_token_session ON access_token (session_id);

      CREATE TABLE personal_token (
        id uuid PRIMARY KEY,
        account_id uuid NOT NULL REFERENCES account ON DELETE CASCADE,
        hash bytea NOT NULL UNIQUE,
        name text NOT NULL,
        created_at timestamptz NOT NULL,
        expires_at timestamptz,
        last_used_at timestamptz
      );
      CREATE INDEX personal_token_account ON personal_token (account_id);

      CREATE TABLE one_time_link (
        hash bytea PRIMARY KEY,
        purpose text NOT NULL,
        account_id uuid REFERENCES account ON DELETE CASCADE,
        email text,
        expires_at timestamptz NOT NULL
      );
      CREATE INDEX one_time_link_account ON one_time_link (account_id);

      CREATE TABLE invitation (
        id uuid PRIMARY KEY,
        hash bytea NOT NULL UNIQUE,
        email text,
        created_at timestamptz NOT NULL,
        expires_at timestamptz NOT NULL,
        used_at timestamptz
      );

      CREATE TABLE linked_identity (
        id uuid PRIMARY KEY,
        account_id uuid NOT NULL REFERENCES account ON DELETE CASCADE,
        provider text NOT NULL,
        issuer text NOT NULL,
        subject text NOT NULL,
        email text,
        created_at timestamptz NOT NULL,
        UNIQUE (issuer, subject)
      );
      CREATE INDEX linked_identity_account ON linked_identity (account_id);

      CREATE TABLE provider_trip (
        state_hash bytea PRIMARY KEY,
        verifier_hash bytea NOT NULL,
        provider text NOT NULL,
        nonce text NOT NULL,
        accepts_terms boolean NOT NULL,
        invitation_hash bytea,
        expires_at timestamptz NOT NULL
      );

      CREATE TABLE spent_nonce (hash bytea PRIMARY KEY, expires_at timestamptz NOT NULL);

      CREATE TABLE throttle (key_hash bytea PRIMARY KEY, used bigint NOT NULL, resets_at timestamptz NOT NULL);
      """
    ),
    Migration("accounts", 2, "ALTER TABLE personal_token ADD scope text NOT NULL DEFAULT 'full'"),
    Migration(
      "accounts",
      3,
      """
      ALTER TABLE account ADD hidden_modules text[] NOT NULL DEFAULT '{}', ADD start_page text;
      UPDATE account SET start_page = 'prices';
      """
    ),
    Migration(
      "accounts",
      4,
      """
      -- False from a refresh until the access token that it gave is used.
      ALTER TABLE session ADD is_refresh_received boolean NOT NULL DEFAULT true;

      -- Ends the event streams that were opened with this session or token, or by this account.
      CREATE FUNCTION announce_revocation() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        PERFORM pg_notify('magpie', concat_ws(chr(10), 'revoked:' || OLD.id, 'revoked', '{}'));
        RETURN NULL;
      END $$;
      CREATE TRIGGER revoked AFTER DELETE ON session FOR EACH ROW EXECUTE FUNCTION announce_revocation();
      CREATE TRIGGER revoked AFTER DELETE ON personal_token FOR EACH ROW EXECUTE FUNCTION announce_revocation();
      CREATE TRIGGER revoked AFTER UPDATE OF disabled_at ON account
        FOR EACH ROW WHEN (NEW.disabled_at IS NOT NULL) EXECUTE FUNCTION announce_revocation();
      """
    ),
    Migration("accounts", 5, "ALTER TABLE account ADD region text"),
  ]
}
