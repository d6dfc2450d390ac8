import API
import Database
import Money
import Rates

/// The ledger, while nobody else changes it by hand. A balance read here still holds when an entry
/// is added.
struct LockedLedger {
  let tx: Transaction

  init(in tx: Transaction) async throws {
    try await tx.lock("ledger")
    self.tx = tx
  }

  /// What `other` owes `person`.
  func balance(
    of person: User.ID,
    with other: User.ID,
    in currency: Currency
  ) async throws -> Amount {
    try await tx.one(
      """
      SELECT greatest(-\(Amount.largest), least(coalesce(sum(amount), 0), \(Amount.largest)))
      FROM \(Ledger.entries(of: person)) WHERE person_id = \(other) AND currency = \(currency)
      """
    )
  }

  @discardableResult
  func add(
    _ debts: [Debt],
    as kind: LedgerEntry.Kind,
    in currency: Currency,
    on day: Day,
    text: String? = nil,
    by recorder: User.ID,
    group: SharedCost.ID? = nil,
    witnesses: [User.ID] = []
  ) async throws -> [LedgerEntry.ID] {
    try await tx.rows(
      """
      INSERT INTO ledger_entry (kind, day, recorder_id, currency, text, group_id, witnesses,
        payer_id, other_id, amount)
      SELECT \(kind.rawValue), \(day), \(recorder), \(currency), \(text), \(group), \(witnesses), *
      FROM unnest(\(debts.map(\.creditor)), \(debts.map(\.debtor)), \(debts.map(\.amount)))
      RETURNING id
      """
    )
  }
}
