import API
import Accounts
import Database
import Money
import Notifications
import Rates
import Service
import Today

/// Who owes whom, among friends, housemates and guests. Modules add their debts to it.
public struct Ledger: Sendable {
  public static let migrations = [
    Migration(
      "ledger",
      1,
      """
      -- Someone without an account. Their id stands in entries as an account's does.
      CREATE TABLE ledger_guest (
        id uuid PRIMARY KEY,
        owner_id uuid NOT NULL REFERENCES account ON DELETE CASCADE,
        name text NOT NULL,
        is_removed boolean NOT NULL DEFAULT false
      );
      CREATE INDEX ledger_guest_owner ON ledger_guest (owner_id);

      -- A group is the entries of one shared cost, or of one simplification. Its witnesses took part in it.
      ALTER TABLE ledger_entry ADD group_id uuid, ADD witnesses uuid[] NOT NULL DEFAULT '{}';
      CREATE INDEX ledger_entry_group ON ledger_entry (group_id) WHERE group_id IS NOT NULL;
      CREATE INDEX ledger_entry_witnesses ON ledger_entry USING gin (witnesses);
      """
    )
  ]

  /// Each adds the debts that a module has not yet written for this user. They run before the
  /// ledger is read.
  public let catchUps = ModuleList<@Sendable (User.ID) async throws -> Void>()
  /// Each stops what a module shares between two who are no longer friends.
  public let endsOfFriendship = ModuleList<
    @Sendable (User.ID, User.ID, Transaction) async throws -> Void
  >()

  let context: Context
  let outbox: Outbox
  let throttle: Throttle

  public init(
    context: Context,
    registry: Registry,
    accounts: Accounts,
    outbox: Outbox,
    rates: Rates,
    today: Today
  ) {
    self.context = context
    self.outbox = outbox
    throttle = accounts.throttle
    outbox.declare(.friendRequest, .ledger)
    Friends(ledger: self, needsProof: accounts.verifiesAddresses).addRoutes(to: registry.routes)
    Guests(db: context.db).addRoutes(to: registry.routes)
    LedgerHandlers(ledger: self, rates: rates).addRoutes(to: registry.routes)
    costs.addRoutes(to: registry.routes)
    Settlements(ledger: self).addRoutes(to: registry.routes)
    registry.personalData.add(LedgerData())
    today.add(DebtsToday(ledger: self), of: nil)
  }

  public var costs: SharedCosts { SharedCosts(ledger: self) }

  /// The ledger from this person's side, as a table named `entry`. Whoever recorded an entry can
  /// delete it, and so can the one who loses by that: who waives a charge, or is said to have got a
  /// repayment. Anyone can refuse a transfer.
  public static func entries(of person: User.ID) -> SQL {
    """
    (SELECT id, sequence, kind, day AS date, text, subscription_id, currency, group_id, recorder_id,
      CASE WHEN kind = 'charge' THEN group_id END AS cost_id,
      CASE WHEN payer_id = \(person) THEN other_id ELSE payer_id END AS person_id,
      CASE WHEN payer_id = \(person) THEN amount ELSE -amount END AS amount,
      CASE WHEN other_id = \(person) THEN payment_link END AS payment_link,
      recorder_id = \(person) OR kind = 'transfer'
        OR \(person) = CASE kind WHEN 'repayment' THEN other_id ELSE payer_id END AS can_delete,
      NULL AS person
    FROM ledger_entry WHERE payer_id = \(person) OR other_id = \(person)) AS entry
    """
  }

  func balances(of user: User.ID) async throws -> [LedgerBalance] {
    try await catchUp(for: user)
    var balances: [LedgerBalance] = try await context.db.rows(
      """
      SELECT person_id, NULL AS person, currency, sign(sum(amount)) * least(abs(sum(amount)),
        \(Amount.largest)) AS amount,
        (array_agg(payment_link
          ORDER BY date DESC,
            sequence DESC) FILTER (WHERE payment_link IS NOT NULL))[1] AS payment_link
      FROM \(Self.entries(of: user)) GROUP BY person_id, currency HAVING sum(amount) <> 0
      ORDER BY sum(amount), person_id, currency
      """
    )
    let people = try await context.db.people(balances.map(\.personId))
    for index in balances.indices { balances[index].person = people[balances[index].personId] }
    return balances
  }

  /// Tells the others whose balance it changes, and gives the number of entries.
  @discardableResult
  func deleteEntries(
    where condition: SQL,
    by user: User.ID,
    in locked: LockedLedger
  ) async throws -> Int {
    struct Deleted: Decodable {
      let payerID: User.ID
      let otherID: User.ID
      let amount: Money
      let text: String?
    }
    let deleted: [Deleted] = try await locked.tx.rows(
      """
      DELETE FROM ledger_entry WHERE \(condition)
      RETURNING payer_id, other_id, amount, currency, text
      """
    )
    let author = Friend(try await locked.tx.user(user))
    let others = Set(deleted.flatMap { [$0.payerID, $0.otherID] }).subtracting([user])
    let news = others.map { person in
      let own = deleted.filter { [$0.payerID, $0.otherID].contains(person) }
      return NewNotification.entriesDeleted(
        own.map(\.amount),
        text: own.first?.text,
        by: author,
        person
      )
    }
    try await outbox.add(news, in: locked.tx)
    return deleted.count
  }

  func catchUp(for user: User.ID) async throws {
    for catchUp in catchUps.all { try await catchUp(user) }
  }
}
