import Database

extension Notifications {
  public static let migrations = [
    Migration(
      "notifications",
      1,
      """
      -- Without an account, it is a broadcast to devices on which nobody is signed in.
      CREATE TABLE notification (
        id uuid PRIMARY KEY,
        account_id uuid REFERENCES account ON DELETE CASCADE,
        kind text NOT NULL,
        title text NOT NULL,
        body text NOT NULL,
        path text NOT NULL,
        subject_id text,
        dedupe_key text,
        in_inbox boolean NOT NULL,
        created_at timestamptz NOT NULL,
        read_at timestamptz,
        withdrawn_at timestamptz
      );
      CREATE INDEX notification_inbox ON notification (account_id, created_at, id);
      CREATE UNIQUE INDEX notification_dedupe ON notification (account_id, kind, dedupe_key) WHERE dedupe_key IS NOT NULL;

      CREATE TABLE channel (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        account_id uuid NOT NULL REFERENCES account ON DELETE CASCADE,
        kind text NOT NULL,
        name text,
        summary text,
        sealed_target bytea,
        enabled boolean NOT NULL DEFAULT true,
        digest boolean NOT NULL DEFAULT false,
        muted_kinds text[] NOT NULL DEFAULT '{}',
        last_delivered_at timestamptz,
        failure text,
        failed_at timestamptz,
        created_at timestamptz NOT NULL
      );
      CREATE INDEX channel_account ON channel (account_id);

      -- Accounts knows nothing of channels, and the outbox needs these rows to exist for everyone.
      CREATE FUNCTION add_built_in_channels() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        INSERT INTO channel (account_id, kind, created_at)
        SELECT id, kind, created_at FROM added, unnest(ARRAY['inbox', 'push', 'email']) AS kind;
        RETURN NULL;
      END $$;
      CREATE TRIGGER built_in_channels AFTER INSERT ON account REFERENCING NEW TABLE AS added
        FOR EACH STATEMENT EXECUTE FUNCTION add_built_in_channels();
      INSERT INTO channel (account_id, kind, created_at)
      SELECT id, kind, created_at FROM account, unnest(ARRAY['inbox', 'push', 'email']) AS kind;

      -- A device belongs to a user through a session, so every way of ending a session detaches it.
      CREATE TABLE push_device (
        id uuid PRIMARY KEY,
        session_id uuid REFERENCES session ON DELETE SET NULL,
        transport text NOT NULL,
        token_hash bytea NOT NULL UNIQUE,
        sealed_target bytea NOT NULL,
        name text,
        language text NOT NULL,
        created_at timestamptz NOT NULL
      );
      CREATE INDEX push_device_session ON push_device (session_id);

      -- The outbox: a row stays until its message has been accepted or given up.
      CREATE TABLE delivery (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        notification_id uuid NOT NULL REFERENCES notification ON DELETE CASCADE,
        channel_id uuid REFERENCES channel ON DELETE CASCADE,
        device_id uuid REFERENCES push_device ON DELETE CASCADE,
        destination uuid NOT NULL GENERATED ALWAYS AS (coalesce(device_id, channel_id)) STORED,
        lane text NOT NULL,
        attempts int NOT NULL DEFAULT 0,
        retry_at timestamptz
      );
      CREATE INDEX delivery_queue ON delivery (destination, id);
      CREATE INDEX delivery_notification ON delivery (notification_id);
      CREATE INDEX delivery_channel ON delivery (channel_id);
      CREATE INDEX delivery_device ON delivery (device_id) WHERE device_id IS NOT NULL;

      CREATE TABLE notification_schedule (
        account_id uuid PRIMARY KEY REFERENCES account ON DELETE CASCADE,
        quiet_hours jsonb,
        digest_time text NOT NULL
      );

      CREATE TABLE vapid_key (
        singleton boolean PRIMARY KEY DEFAULT true CHECK (singleton),
        public_key text NOT NULL,
        sealed_pem bytea NOT NULL
      );
      """
    ),
    Migration(
      "notifications",
      2,
      """
      ALTER TABLE notification ADD attachment jsonb;
      CREATE TABLE inbox_feed (
        account_id uuid PRIMARY KEY REFERENCES account ON DELETE CASCADE,
        token_hash bytea NOT NULL UNIQUE,
        sealed_token bytea NOT NULL
      );
      """
    ),
  ]
}
