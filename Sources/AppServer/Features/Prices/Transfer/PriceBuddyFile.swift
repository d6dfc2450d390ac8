import API
import Foundation
import Imports
import Localization
import Money
import Runtime
import Service

/// What PriceBuddy answers at `/api/products`: one page, several in a list, or one product. A
/// product there has a link for each shop, and each link becomes a tracking with the product's
/// rule.
enum PriceBuddyFile {
  static func rows(in file: ImportFile) throws -> [FileRow<TrackingImporter.Item>] {
    try file.json(expected: "PriceBuddy's list of products") { root in
      let pages = try root.isList ? root.entries() : [root]
      var rows: [FileRow<TrackingImporter.Item>] = []
      for page in pages {
        let data = try page.members()["data"] ?? page
        for product in try data.isList ? data.entries() : [data] {
          rows += try Self.rows(of: product, fallback: file.options.currency)
        }
      }
      if let last = pages.last, let warning = try missingPages(after: last) { rows.append(warning) }
      return rows
    }
  }

  private static func missingPages(after page: JSONSlice) throws -> FileRow<TrackingImporter.Item>?
  {
    let meta = try page.members()["meta"]?.fields()
    guard let current = meta?["current_page"], let last = meta?["last_page"], current != last else {
      return nil
    }
    return try FileRow(LocalizedText("page {number}", ["number": current]), label: "…") {
      throw Problem.unreadable(.morePages(page: current, pages: last))
    }
  }

  /// A product's link at one shop.
  private struct Offer {
    let url: String
    var currency: Currency?
    var history: JSONSlice?
  }

  private static func rows(
    of product: JSONSlice,
    fallback: Currency?
  ) throws -> [FileRow<TrackingImporter.Item>] {
    let members = try product.members()
    let fields = try product.fields()
    guard members["price_cache"] != nil || members["urls"] != nil else {
      throw JSONSlice.Malformed("An entry has neither price_cache nor urls.")
    }
    let title = fields["title"]
    let place = LocalizedText.product(fields["id"] ?? "")
    let tags = try entries(of: members["tags"])
      .compactMap { try $0.fields()["name"] }
      .map { $0.replacing(",", with: " ").clipped(to: 40) }
    let offers = try offers(in: members)
    guard !offers.isEmpty else {
      return [
        try FileRow(place, label: title ?? "") { throw Problem.unreadable(.pricebuddyLinkMissing) }
      ]
    }
    return try offers.map { offer in
      try FileRow(place, label: title ?? "") {
        _ = try Catalogue.productLink(offer.url)
        let currency = offer.currency ?? fallback
        return .tracking(
          PortableTracking(
            url: offer.url,
            title: title,
            settings: settings(from: fields, tags: tags, currency: currency),
            history: try history(offer.history, in: currency)
          )
        )
      }
    }
  }

  private static func entries(of list: JSONSlice?) throws -> [JSONSlice] {
    guard let list, list.isList else { return [] }
    return try list.entries()
  }

  /// The link in `price_cache` has an affiliate's code added, and a link without a price is missing
  /// there. So links come from `urls` where they can.
  private static func offers(in product: [String: JSONSlice]) throws -> [Offer] {
    let links = try entries(of: product["urls"]).map { try $0.fields() }
    var offers: [Offer] = []
    var pricedIDs: Set<String?> = []
    for cached in try entries(of: product["price_cache"]) {
      let fields = try cached.fields()
      let id = fields["url_id"]
      let link = id == nil ? nil : links.first { $0["id"] == id }
      pricedIDs.insert(id)
      offers.append(
        Offer(
          url: link?["url"] ?? fields["url"] ?? "",
          currency: fields["currency"].flatMap(Currency.init),
          history: try cached.members()["history"]
        )
      )
    }
    for link in links where !pricedIDs.contains(link["id"]) {
      offers.append(
        Offer(url: link["url"] ?? "", currency: link["currency"].flatMap(Currency.init))
      )
    }
    return offers
  }

  private static func settings(
    from fields: [String: String],
    tags: [String],
    currency: Currency?
  ) -> SaveTracking {
    func flag(_ name: String) -> Bool? { fields[name].map(["true", "1"].contains) }
    let isArchived = fields["status"] == "a"
    return SaveTracking(
      rule: AlertRule(
        target: Amount(positive: fields["notify_price"]),
        in: currency,
        orPercent: Amount(positive: fields["notify_percent"])
      ),
      tags: tags,
      paused: isArchived || flag("paused") ?? false,
      backInStock: flag("notify_in_stock")
    )
  }

  /// One price for each day on which it was read.
  private static func history(
    _ days: JSONSlice?,
    in currency: Currency?
  ) throws -> [PortableTracking.Stretch] {
    let written = try days?.fields() ?? [:]
    guard !written.isEmpty else { return [] }
    guard let currency else {
      throw Problem.asking(
        .currency,
        .currencyNotNamed,
        detail: "Its prices name no currency. Import again with a currency"
      )
    }
    let dates = DateFormat(Array(written.keys), options: ImportOptions())
    let prices = try written.map { entry in
      (day: try dates.read(entry.key, column: "day"), amount: Amount(positive: entry.value))
    }
    var stretches: [PortableTracking.Stretch] = []
    for (day, amount) in prices.sorted(by: { $0.day < $1.day }) {
      guard let price = amount.map({ Money($0, currency) }) else { continue }
      let noon = day.start(in: .gmt) + 43200
      if !stretches.isEmpty { stretches[stretches.count - 1].to = noon }
      if stretches.last?.price != price {
        stretches.append(PortableTracking.Stretch(from: noon, to: noon, price: price))
      }
    }
    return stretches
  }
}
