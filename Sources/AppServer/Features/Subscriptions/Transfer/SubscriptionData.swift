import API
import Accounts
import Database
import Foundation
import Ledger
import Money
import Service

/// The module's part of an account. What involves other people is exported for the record, and not
/// restored: they would have to agree.
struct SubscriptionData: PersonalData {
  struct Part: Encodable {
    struct Entry: Codable {
      let subscription: NewSubscription
      let category: String
      let members: [String]
    }

    struct Message: Codable {
      let subscription: String
      let text: String
      let createdAt: Date
    }

    let categories: [NewSubscriptionCategory]
    let subscriptions: [Entry]
    let sharedWithMe: [String]
    let friends: [Friend]
    let ledger: [LedgerEntry]
    let messages: [Message]
    let budget: Money?
  }

  struct Restorable: Decodable {
    let categories: [NewSubscriptionCategory]
    let subscriptions: [Part.Entry]
    let budget: Money?
  }

  let name = "subscriptions"
  let editor: SubscriptionEditor

  func export(of user: User.ID, in tx: Transaction) async throws -> Part {
    let involving = SubscriptionRecord.involving(user)
    let records = try await SubscriptionRecord.all(where: involving, in: tx).sorted {
      $0.name < $1.name
    }
    let categories = try await Categories.all(where: "user_id IS NULL OR user_id = \(user)", in: tx)
    var ledger: [LedgerEntry] = try await tx.rows(
      "SELECT * FROM \(Ledger.entries(of: user)) ORDER BY date, sequence"
    )
    let people = try await tx.people(ledger.map(\.personId) + records.flatMap(\.members))
    for index in ledger.indices { ledger[index].person = people[ledger[index].personId] }
    return try await Part(
      categories: categories.filter { !$0.isBuiltIn }.map { category in
        NewSubscriptionCategory(name: category.name, color: category.color)
      },
      subscriptions: records.filter { $0.ownerID == user }.map { record in
        Part.Entry(
          subscription: Self.portable(record),
          category: categories.first { $0.id == record.categoryID }?.name ?? "Other",
          members: record.members.compactMap { people[$0]?.email }
        )
      },
      sharedWithMe: records.filter { $0.ownerID != user }.map(\.name),
      friends: tx.friends(of: user),
      ledger: ledger,
      messages: tx.rows(
        """
        SELECT name AS subscription, text, created_at
        FROM subscription_message
        JOIN subscription ON subscription.id = subscription_id
        WHERE author_id = \(user)
        ORDER BY created_at
        """
      ),
      budget: Budgets.monthly(of: user, in: tx)
    )
  }

  func restore(_ part: Restorable, for user: User.ID, in tx: Transaction) async throws {
    if let budget = part.budget { try await Budgets.set(budget, for: user, in: tx) }
    for category in part.categories {
      _ = try await Categories.findOrAdd(category.name, color: category.color, for: user, in: tx)
    }
    var existing = try await SubscriptionRecord.all(where: "owner_id = \(user)", in: tx)
    for entry in part.subscriptions {
      var new = entry.subscription
      // Each one that is here stands for one in the file, so that twins stay twins.
      let same = existing.firstIndex { known in
        known.name == new.name && known.schedule.startDate == new.startDate
      }
      if let same {
        existing.remove(at: same)
        continue
      }
      new.categoryId = try await Categories.findOrAdd(entry.category, for: user, in: tx)
      new.members = nil
      try await editor.create(new, for: user, in: tx)
    }
  }

  func erase(_ user: User.ID, in tx: Transaction) async throws {
    try await editor.stopSharing(with: user, by: nil, in: tx)
    for record in try await SubscriptionRecord.all(where: "owner_id = \(user)", in: tx) {
      try await editor.delete(record.id, by: user, in: tx)
    }
  }

  private static func portable(_ record: SubscriptionRecord) -> NewSubscription {
    let schedule = record.schedule
    var portable = NewSubscription(
      name: record.name,
      cost: schedule.cost,
      period: schedule.period,
      startDate: schedule.startDate,
      plan: record.plan,
      priceChanges: schedule.priceChanges,
      pauses: schedule.pauses,
      trialEnd: schedule.trialEnd,
      endDate: schedule.endDate,
      notice: schedule.notice,
      payment: record.payment,
      cardDigits: record.cardDigits,
      notes: record.notes,
      url: record.url,
      paymentLink: record.paymentLink,
      reminderDays: Nullable(record.participants[0].reminderDays)
    )
    portable.paidThrough = record.paidThrough
    return portable
  }
}
