import API
import Accounts
import Database
import Foundation
import Imports
import Localization
import Money
import ScraperContract
import Service
import ShopLink

/// Every import of the prices module. They differ only in how a file becomes rows.
struct TrackingImporter: Importer {
  enum Item: Payload {
    case tracking(PortableTracking)
    case listRow(ListRow)
    case wishListPage(url: String, number: Int)
  }

  /// A row that the user wrote, so what it says counts for a tracking that exists too.
  struct ListRow: Payload {
    /// Its `url` may be a bare ASIN.
    var tracking: PortableTracking
    var replacesTags: Bool
    /// Set when the row says `always`, and has a target or a percent that counts instead.
    var remark: String?
  }

  private static let longestWishList = 100

  let kind: ImportKind
  let read: @Sendable (ImportFile) throws -> [FileRow<Item>]
  let transfer: TrackingTransfer
  let visitor: ShopVisitor

  static func all(transfer: TrackingTransfer, visitor: ShopVisitor) -> [TrackingImporter] {
    let kinds: [(String, String, @Sendable (ImportFile) throws -> [FileRow<Item>])] = [
      (
        "urls",
        """
        Links or ASINs, one a line; or a CSV or XLSX file with the columns url, target, percent, \
        currency and tags
        """,
        LinkList.rows
      ),
      ("amazon-wishlist", "The link to a public Amazon wish list", wishListRows),
      (
        "changedetection", "A changedetection.io backup (ZIP), with its price history",
        ChangeDetectionBackup.rows
      ),
      (
        "keepa", "Keepa's CSV or XLSX export, or its product JSON with the price history",
        KeepaFile.rows
      ),
      (
        "pricebuddy", "The JSON that PriceBuddy gives at /api/products, with its price history",
        PriceBuddyFile.rows
      ),
      ("magpie", "Magpie's own JSON export of trackings", exportedRows),
    ]
    return kinds.map {
      TrackingImporter(
        kind: ImportKind(kind: $0, feature: .prices, summary: $1),
        read: $2,
        transfer: transfer,
        visitor: visitor
      )
    }
  }

  func rows(in file: ImportFile) throws -> [FileRow<Item>] { try read(file) }

  func table(in file: ImportFile) throws -> Table? {
    let isKeepaTable = kind.kind == "keepa" && !file.isJSON
    guard kind.kind == "urls" || isKeepaTable else { return nil }
    return try LinkList.table(in: file)
  }

  func take(
    _ item: Item,
    for user: User.ID,
    options: ImportOptions,
    in tx: Transaction
  ) async throws -> Taken {
    switch item {
    case .tracking(let tracking):
      return try await transfer.take(
        tracking.checked(),
        for: user,
        isPrivate: options.private,
        in: tx
      )
    case .listRow(var row):
      var remark =
        row.remark == nil
        ? nil : LocalizedText("for the rule always, clear the target and the percent")
      if let asin = Marketplace.asin(row.tracking.url) {
        let owner = try await tx.user(user)
        let market = try Marketplace(
          for: options.currency ?? owner.homeCurrency,
          language: owner.language
        )
        row.tracking.url = market.productURL(asin: asin)
        remark = LocalizedText("taken to be on {shop}", ["shop": market.domain])
      }
      return try await transfer.take(
        row.tracking,
        for: user,
        isPrivate: options.private,
        existing: .edited(replacingTags: row.replacesTags),
        remark: remark,
        in: tx
      )
    case .wishListPage:
      throw Problem.unreadable(.wishListNotRead)
    }
  }

  func expand(_ item: Item) async throws -> [FileRow<Item>]? {
    guard case .wishListPage(let url, let number) = item else { return nil }
    guard number <= Self.longestWishList else {
      throw Problem.unreadable(.wishListTooLong(limit: Self.longestWishList))
    }
    let link = try Catalogue.link(url)
    guard let page = try await visitor.wishList(at: url, shop: ShopBudget.name(for: link)) else {
      throw Problem.unreadable(.shopPaused(shop: link.shop))
    }
    guard page.status == .ok else {
      throw Problem.unreadable(.wishListUnavailable, detail: page.message)
    }
    let items = try page.items.map { entry in
      try FileRow(.page(number), label: entry.title) {
        Item.tracking(PortableTracking(url: entry.url, title: entry.title))
      }
    }
    guard let next = page.next, next != url else { return items }
    return items + [
      try FileRow(.page(number + 1), label: next) {
        .wishListPage(url: next, number: number + 1)
      }
    ]
  }

  private static func wishListRows(in file: ImportFile) throws -> [FileRow<Item>] {
    let text = try file.text().trimmingCharacters(in: .whitespacesAndNewlines)
    let link = try Catalogue.link(text, field: "body")
    guard link.marketplace != nil || link.isShortLink else {
      throw Problem.unreadable(.notWishListLink)
    }
    let url = Catalogue.givenLink(in: text) ?? link.url
    return [try FileRow(.page(1), label: url) { .wishListPage(url: url, number: 1) }]
  }

  private static func exportedRows(in file: ImportFile) throws -> [FileRow<Item>] {
    try file.json(expected: "a Magpie export of trackings") { root in
      guard let trackings = try root.members()["trackings"] else {
        throw JSONSlice.Malformed("It has no trackings.")
      }
      return try trackings.entries().enumerated().map { index, tracking in
        let fields = try tracking.fields()
        return try FileRow(
          LocalizedText("tracking {number}", ["number": index + 1]),
          label: fields["title"] ?? fields["url"] ?? ""
        ) {
          .tracking(try tracking.decoded())
        }
      }
    }
  }
}

extension PortableTracking {
  private static let longestHistory = 50_000

  fileprivate func checked() throws -> PortableTracking {
    guard history?.count ?? 0 <= Self.longestHistory else {
      throw Problem.unreadable(.historyTooLong(limit: Self.longestHistory))
    }
    return self
  }
}
