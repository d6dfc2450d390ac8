import API
import Accounts
import Database
import Imports
import Money
import Runtime
import Service

struct WallosImporter: Importer {
  let kind = ImportKind(
    kind: "wallos", feature: .subscriptions, summary: "Wallos's export of subscriptions, as CSV or JSON")
  let editor: SubscriptionEditor

  func rows(in file: ImportFile) throws -> [FileRow<WallosEntry>] { try WallosFile.rows(in: file) }

  func take(_ entry: WallosEntry, for user: User.ID, options: ImportOptions, in tx: Transaction) async throws -> Taken {
    let owner = try await tx.user(user)
    var new = try entry.subscription(
      preferring: [options.currency, owner.homeCurrency].compactMap(\.self),
      today: Day(editor.context.clock.now, in: owner.zone))
    let remarks = [
      entry.period == nil ? "the file has no cycle, so check it" : nil, entry.isActive ? nil : "paused",
      new.endDate.map { "ends \($0)" }, entry.category,
    ]
    let summary = (["\(new.cost) \(new.period.english) from \(new.startDate)"] + remarks.compactMap(\.self)).joined(
      separator: "; ")

    // A later export has a later next payment, which is a renewal of what the earlier one added.
    let namesakes = try await SubscriptionRecord.all(
      where: "owner_id = \(user) AND lower(name) = lower(\(new.name))", in: tx)
    let isKnown = namesakes.map(\.schedule).contains {
      $0.cost(on: new.startDate) == new.cost
        && ($0.startDate == new.startDate || $0.nextCharge(from: new.startDate)?.date == new.startDate)
    }
    guard !isKnown else { return Taken(isNew: false, summary: summary) }
    if let category = entry.category { new.categoryId = try await Categories.findOrAdd(category, for: user, in: tx) }
    try await editor.create(new, for: user, in: tx)
    return Taken(isNew: true, summary: summary)
  }
}
