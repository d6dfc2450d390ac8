import API
import Accounts
import Database
import Imports
import Localization
import Money
import Service

/// Both imports of the comics module. They differ only in how a file becomes rows.
struct ComicImporter: Importer {
  enum Place: Payload {
    case first
    case after(IssueReference)
  }

  /// An amount as a file gives it.
  struct Price: Payload {
    let amount: Amount
    let currency: Currency?
  }

  struct Item: Payload {
    var issue: IssueReference
    /// Without a list, the issue is part of a collection, and its series is followed.
    var list: String?
    var place: Place?
    var isRead = false
    var rating: Double?
    var holding: ComicHolding?
    var paid: Price?
    var acquiredOn: Day?
    var coverPrice: Price?
  }

  let kind: ImportKind
  let read: @Sendable (ImportFile) throws -> [FileRow<Item>]
  let queue: SyncQueue

  static func all(queue: SyncQueue) -> [ComicImporter] {
    [
      ComicImporter(
        kind: ImportKind(
          kind: "comicrack",
          feature: .comics,
          summary: "A ComicRack reading list (.cbl)"
        ),
        read: ComicRackList.rows,
        queue: queue
      ),
      ComicImporter(
        kind: ImportKind(
          kind: "comic-geeks",
          feature: .comics,
          summary: "The League of Comic Geeks export, as XLSX or CSV"
        ),
        read: ComicGeeksFile.rows,
        queue: queue
      ),
    ]
  }

  func rows(in file: ImportFile) throws -> [FileRow<Item>] { try read(file) }

  func table(in file: ImportFile) throws -> Table? {
    kind.kind == "comic-geeks" ? try ComicGeeksFile.table(in: file) : nil
  }

  func finish(for user: User.ID, in tx: Transaction) async throws {
    try await LibraryEditor(user: user, tx: tx).sortImportedIssues()
  }

  func take(
    _ item: Item,
    for user: User.ID,
    options: ImportOptions,
    in tx: Transaction
  ) async throws -> Taken {
    let editor = try await LibraryEditor(user: user, tx: tx)
    let placed = try await editor.place(item.issue)
    let wasMarked = try await editor.mark(placed.id, isRead: item.isRead, rating: item.rating)

    let paid = try await money(item.paid, options: options, with: editor)
    let holding = try Holding(kind: item.holding, paid: paid, acquiredOn: item.acquiredOn)
      .validated()
    let wasHeld = try await editor.hold(placed.id, as: holding)
    var wasPriced = false
    if let price = try await money(item.coverPrice, options: options, with: editor) {
      wasPriced = try await editor.addCoverPrice(price, to: placed.id)
    }
    let filing = try await listOrFollow(placed, for: item, with: editor)

    let addsAnything = placed.isNew || wasMarked || wasHeld || wasPriced
    let summary = Self.summary(of: item, holding: holding, isOwnEntry: placed.isOwn)
    return Taken(addsAnything ? .added : filing, summary: summary)
  }

  /// Puts the issue in its place on its list. Without a list, it follows the issue's series.
  private func listOrFollow(
    _ placed: LibraryEditor.Placed,
    for item: Item,
    with editor: LibraryEditor
  ) async throws -> ImportRow.Outcome {
    guard let name = item.list else {
      let isNewlyFollowed = try await editor.follow(placed.seriesID, queue: queue)
      return isNewlyFollowed ? .added : .unchanged
    }
    let list = try await editor.list(named: name)
    let isNew = try await editor.append([placed.id], to: list)
    var wasMoved = false
    if case .after(let reference) = item.place, let previous = try await editor.find(reference) {
      wasMoved = try await editor.put(placed.id, after: previous.id, in: list, directly: isNew)
    } else if case .first = item.place, isNew {
      try await editor.putFirst(placed.id, in: list)
    }
    if isNew { return .added }
    return wasMoved ? .changed : .unchanged
  }

  private static func summary(of item: Item, holding: Holding, isOwnEntry: Bool) -> LocalizedText {
    let facts: [LocalizedText?] = [
      name(of: item.issue),
      item.issue.onSaleDate.map { LocalizedText("on sale {day}", ["day": $0]) },
      item.isRead ? LocalizedText("read", context: "comic issue") : nil,
      item.rating.map { LocalizedText("rated {stars}", ["stars": "\($0)"]) },
      holding.kind?.text,
      holding.paid.map { LocalizedText("paid {price}", ["price": $0.description]) },
      holding.acquiredOn.map { LocalizedText("bought {day}", ["day": $0]) },
      isOwnEntry ? LocalizedText("your own entry") : LocalizedText("in the catalogue"),
    ]
    return LocalizedText(joining: facts, separator: "; ")
  }

  private static func name(of issue: IssueReference) -> LocalizedText {
    let series =
      if let year = issue.year {
        LocalizedText(verbatim: "\(issue.series) (\(year))")
      } else if let volume = issue.volume {
        LocalizedText("{series} (volume {volume})", ["series": issue.series, "volume": volume])
      } else { LocalizedText(verbatim: issue.series) }
    return LocalizedText(writing: { comicName(series.text(in: $0), number: issue.number) })
  }

  private func money(
    _ price: Price?,
    options: ImportOptions,
    with editor: LibraryEditor
  ) async throws -> Money? {
    guard let price else { return nil }
    if let currency = price.currency ?? options.currency { return Money(price.amount, currency) }
    return Money(price.amount, try await editor.tx.user(editor.user).homeCurrency)
  }
}

extension ComicHolding {
  fileprivate var text: LocalizedText? {
    switch self {
    case .owned: LocalizedText("owned", context: "comic issue")
    case .wished: LocalizedText("wished", context: "comic issue")
    case .pulled: LocalizedText("pulled", context: "comic issue")
    case .unknown: nil
    }
  }
}
