import Database

extension Migration {
  static let subscriptions001 = Migration(
    "subscriptions",
    1,
    """
    CREATE TABLE subscription_category (
      id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
      user_id uuid REFERENCES account ON DELETE CASCADE,
      built_in text UNIQUE,
      name text NOT NULL,
      name_it text,
      color text NOT NULL,
      CHECK ((user_id IS NULL) <> (built_in IS NULL))
    );
    CREATE UNIQUE INDEX subscription_category_name ON subscription_category (user_id, lower(name));
    INSERT INTO subscription_category (built_in, name, name_it, color) VALUES
      ('music', 'Music', 'Musica', '#2f9e62'), ('video', 'Movies & TV', 'Film e TV', '#d9485f'),
      ('shopping', 'Shopping', 'Acquisti', '#e08a1e'), ('tech', 'Tech', 'Tecnologia', '#3b7ddd'),
      ('other', 'Other', 'Altro', '#7d8794');

    CREATE TABLE subscription (
      id uuid PRIMARY KEY,
      owner_id uuid NOT NULL REFERENCES account ON DELETE CASCADE,
      name text NOT NULL,
      plan text,
      category_id uuid NOT NULL REFERENCES subscription_category DEFERRABLE INITIALLY DEFERRED,
      cost numeric NOT NULL CHECK (cost >= 0),
      currency text NOT NULL,
      period jsonb NOT NULL,
      start_date date NOT NULL,
      price_changes jsonb NOT NULL,
      pauses jsonb NOT NULL,
      trial_end date,
      end_date date,
      notice jsonb,
      payment text NOT NULL,
      card_digits text CHECK (card_digits ~ '^[0-9]{4}$'),
      notes text,
      url text,
      payment_link text,
      -- Renewals up to this day are in the ledger, or were nobody's debt.
      billed_through date NOT NULL
    );
    CREATE INDEX subscription_of_owner ON subscription (owner_id);
    CREATE INDEX subscription_in_category ON subscription (category_id);

    -- The owner is the one at position 0.
    CREATE TABLE subscription_participant (
      subscription_id uuid NOT NULL REFERENCES subscription ON DELETE CASCADE,
      user_id uuid NOT NULL REFERENCES account ON DELETE CASCADE,
      position int NOT NULL,
      shares int NOT NULL CHECK (shares >= 0),
      reminder_days int,
      PRIMARY KEY (subscription_id, user_id)
    );
    CREATE INDEX subscription_participant_user ON subscription_participant (user_id);

    CREATE TABLE subscription_reminder (
      subscription_id uuid NOT NULL REFERENCES subscription ON DELETE CASCADE,
      user_id uuid NOT NULL REFERENCES account ON DELETE CASCADE,
      kind text NOT NULL,
      day date NOT NULL,
      PRIMARY KEY (user_id, subscription_id, kind, day)
    );
    CREATE INDEX subscription_reminder_subject ON subscription_reminder (subscription_id);

    CREATE TABLE subscription_message (
      id uuid PRIMARY KEY,
      subscription_id uuid NOT NULL REFERENCES subscription ON DELETE CASCADE,
      author_id uuid REFERENCES account ON DELETE SET NULL,
      text text NOT NULL,
      created_at timestamptz NOT NULL
    );
    CREATE INDEX subscription_message_thread ON subscription_message (subscription_id, created_at, id);
    CREATE INDEX subscription_message_author ON subscription_message (author_id);

    -- A friendship is two rows, one from each side.
    CREATE TABLE friendship (
      user_id uuid NOT NULL REFERENCES account ON DELETE CASCADE,
      friend_id uuid NOT NULL REFERENCES account ON DELETE CASCADE,
      PRIMARY KEY (user_id, friend_id)
    );
    CREATE INDEX friendship_friend ON friendship (friend_id);

    CREATE TABLE friend_request (
      id uuid PRIMARY KEY,
      sender_id uuid NOT NULL REFERENCES account ON DELETE CASCADE,
      email text NOT NULL,
      created_at timestamptz NOT NULL,
      UNIQUE (sender_id, email)
    );
    CREATE INDEX friend_request_email ON friend_request (email);

    -- The payer paid so much for, or to, the other. People have no foreign key, because a debt outlives an account.
    CREATE TABLE ledger_entry (
      id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
      kind text NOT NULL,
      day date NOT NULL,
      payer_id uuid NOT NULL,
      other_id uuid NOT NULL CHECK (other_id <> payer_id),
      recorder_id uuid NOT NULL,
      amount numeric NOT NULL CHECK (amount > 0),
      currency text NOT NULL,
      text text,
      payment_link text,
      subscription_id uuid REFERENCES subscription ON DELETE SET NULL,
      sequence bigint GENERATED ALWAYS AS IDENTITY,
      UNIQUE (subscription_id, other_id, day)
    );
    CREATE INDEX ledger_entry_payer ON ledger_entry (payer_id, day);
    CREATE INDEX ledger_entry_other ON ledger_entry (other_id, day);
    """
  )
}
