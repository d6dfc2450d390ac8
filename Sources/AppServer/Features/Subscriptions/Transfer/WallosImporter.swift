import API
import Accounts
import Database
import Foundation
import Imports
import Localization
import Money
import Runtime
import Service

struct WallosImporter: Importer {
  let kind = ImportKind(
    kind: "wallos",
    feature: .subscriptions,
    summary: "Wallos's export of subscriptions, as CSV or JSON"
  )
  let editor: SubscriptionEditor

  func rows(in file: ImportFile) throws -> [FileRow<WallosEntry>] { try WallosFile.rows(in: file) }

  func table(in file: ImportFile) throws -> Table? {
    file.isJSON ? nil : try WallosFile.table(in: file)
  }

  func take(
    _ entry: WallosEntry,
    for user: User.ID,
    options: ImportOptions,
    in tx: Transaction
  ) async throws -> Taken {
    let owner = try await tx.user(user)
    var new = try entry.subscription(
      preferring: [options.currency, owner.homeCurrency].compactMap(\.self),
      today: Day(editor.context.clock.now, in: owner.zone)
    )
    let price = new.period.text(of: new.cost.description)
    let facts: [(any TextArgument)?] = [
      LocalizedText("{price} from {day}", ["price": price, "day": new.startDate]),
      entry.period == nil ? LocalizedText("the file has no cycle, so check it") : nil,
      entry.isActive ? nil : LocalizedText("paused", context: "import report"),
      entry.category,
      entry.payer.map { LocalizedText("paid by {name}", ["name": $0]) },
    ]
    let summary = LocalizedText(joining: facts, separator: "; ")

    // A later export has a later next payment, which is a renewal of what the earlier one added.
    let namesakes = try await SubscriptionRecord.all(
      where: "owner_id = \(user) AND lower(name) = lower(\(new.name))",
      in: tx
    )
    let same = namesakes.filter { Self.isImported(new, paidBy: entry.payer, as: $0) }
    guard same.count <= entry.twinsBefore else { return Taken(isNew: false, summary: summary) }
    if let category = entry.category {
      new.categoryId = try await Categories.findOrAdd(category, for: user, in: tx)
    }
    try await editor.create(new, for: user, in: tx)
    return Taken(isNew: true, summary: summary)
  }

  private static func isImported(
    _ new: NewSubscription,
    paidBy payer: String?,
    as record: SubscriptionRecord
  ) -> Bool {
    let schedule = record.schedule
    guard schedule.cost(on: new.startDate) == new.cost else { return false }
    if let noted = notedPayer(of: record), noted.lowercased() != payer?.lowercased() {
      return false
    }
    let isRenewalDay = schedule.nextCharge(from: new.startDate)?.date == new.startDate
    return isRenewalDay || schedule.startDate == new.startDate
  }

  private static func notedPayer(of record: SubscriptionRecord) -> Substring? {
    let label = "Paid By: "
    let line = record.notes?.split(separator: "\n").last { $0.hasPrefix(label) }
    return line?.dropFirst(label.count)
  }
}
