import API
import Database
import Money
import Service

/// The guests and their debts, which can move to another Magpie because no other account has a say
/// in them. The record of the whole ledger is in the subscriptions' part, where it was released.
struct LedgerData: PersonalData {
  struct Part: Codable {
    struct Guest: Codable {
      let id: User.ID
      let name: String
    }

    /// A side that is nil is the user.
    struct Entry: Codable {
      let kind: LedgerEntry.Kind
      let day: Day
      let payerId: User.ID?
      let otherId: User.ID?
      let amount: Money
      let text: String?
      let groupId: SharedCost.ID
    }

    let guests: [Guest]
    let entries: [Entry]
  }

  let name = "ledger"

  func export(of user: User.ID, in tx: Transaction) async throws -> Part {
    let guests = try await tx.guests(of: user)
    let own = [user] + guests.map(\.id)
    let entries: [Part.Entry] = try await tx.rows(
      """
      SELECT kind, day, nullif(payer_id, \(user)) AS payer_id,
        nullif(other_id, \(user)) AS other_id, amount, currency, text,
        coalesce(group_id, id) AS group_id
      FROM ledger_entry WHERE payer_id = ANY(\(own)) AND other_id = ANY(\(own)) ORDER BY sequence
      """
    )
    return Part(guests: guests.map { Part.Guest(id: $0.id, name: $0.name) }, entries: entries)
  }

  /// A guest whose name is here already was restored before, and their entries with them.
  func restore(_ part: Part, for user: User.ID, in tx: Transaction) async throws {
    let locked = try await LockedLedger(in: tx)
    let present = try await tx.guests(of: user)
    var ids: [User.ID?: User.ID] = [nil: user]
    var added: Set<User.ID> = []
    for guest in part.guests {
      if let same = present.first(where: { $0.name.lowercased() == guest.name.lowercased() }) {
        ids[guest.id] = same.id
      } else {
        let new = try await Guests.add(named: guest.name, for: user, in: locked)
        ids[guest.id] = new.id
        added.insert(new.id)
      }
    }
    // Not the file's ids, which another account on this Magpie may hold.
    let groups = Dictionary(grouping: part.entries, by: \.groupId).mapValues { _ in SharedCost.ID()
    }
    for entry in part.entries {
      guard let payer = ids[entry.payerId], let other = ids[entry.otherId], payer != other else {
        throw Problem.invalid(
          "ledger.entries",
          "must each be between two of the file's people",
          .entryOfUnknownPeople
        )
      }
      guard !added.isDisjoint(with: [payer, other]) else { continue }
      let amount = try entry.amount.checkedPositive("ledger.entries.amount")
      try await locked.add(
        [Debt(debtor: other, creditor: payer, amount: amount.amount)],
        as: entry.kind,
        in: amount.currency,
        on: entry.day,
        text: entry.text.filled("ledger.entries.text", atMost: 200),
        by: user,
        group: groups[entry.groupId]
      )
    }
  }

  /// The other side keeps its ledger, without a name.
  func erase(_ user: User.ID, in tx: Transaction) async throws {
    let own = try await [user] + tx.guests(where: "owner_id = \(user)").map(\.id)
    try await tx.execute(
      "DELETE FROM friend_request WHERE email = (SELECT email FROM account WHERE id = \(user))"
    )
    try await tx.execute("UPDATE ledger_entry SET payment_link = NULL WHERE payer_id = \(user)")
    try await tx.execute(
      """
      DELETE FROM ledger_entry WHERE (payer_id = ANY(\(own)) OR other_id = ANY(\(own)))
        AND NOT EXISTS (SELECT FROM account WHERE id IN (payer_id, other_id) AND id <> \(user))
        AND NOT EXISTS (SELECT FROM ledger_guest WHERE id IN (payer_id, other_id)
        AND owner_id <> \(user))
      """
    )
  }
}
