import API
import Accounts
import Database
import Foundation
import Money
import Runtime
import ScraperContract
import Service
import ShopLink

/// `POST /products`: reads the page first, so that a page that is no product leaves nothing behind.
struct Adding: Sendable {
  /// Leaves time to store the product and still answer within ten seconds.
  private static let patience = Duration.seconds(8)

  private struct Known: Decodable {
    let id: Product.ID
    let isVisible: Bool
    let wasRead: Bool
    let selector: String?
    let render: Bool
    let mattersToOthers: Bool

    /// How its page is read then changes only through a correction.
    var isSettled: Bool { wasRead || mattersToOthers }
  }

  let context: Context
  let policy: AccessPolicy
  let checker: Checker
  let views: ProductViews

  func add(_ call: Call<Empty, AddProduct>) async throws -> Product {
    let (user, isPrivate) = (call.caller?.id, call.input.private ?? false)
    let link = try Catalogue.link(call.input.url)
    let selector = try call.input.selector?.checked("selector", length: 1...500)
    guard user != nil || (!isPrivate && selector == nil && call.input.render != true) else {
      throw Problem.signInRequired
    }
    let known = try await known(at: link.url, to: user, in: context.db)
    var reading: Reading?
    if known?.isVisible != true || known?.wasRead != true {
      try await policy.admitAdding(call)
      let (selector, render) =
        known?.isSettled == true ? (known?.selector, known?.render) : (selector, call.input.render)
      reading = try await read(
        ScrapeRequest(url: link.url, selector: selector, render: render, full: true), at: link.shop)
    }
    // Someone whose selector was set aside needs the product, to report its price on.
    if selector == nil || known?.mattersToOthers != true { try reading.map(refuseIfNoProduct) }

    let (id, wasVisible) = try await context.db.transaction { tx in
      let now = context.clock.now
      let found = reading.flatMap { $0.isOfProduct ? try? ShopLink(text: $0.url) : nil } ?? link
      let id = try await Catalogue.findOrAdd(found, now: now, in: tx)
      // An ASIN that leads to a sibling today may be itself again tomorrow.
      if link.asin == nil { try await Catalogue.addAlias(link.url, of: id, in: tx) }
      let before = try await self.known(at: found.url, to: user, in: tx)
      try await Catalogue.reveal(
        id, to: user, link: Self.givenLink(in: call.input.url), isPrivate: isPrivate, now: now, in: tx)
      if before?.isSettled != true, selector != nil || call.input.render == true {
        try await tx.execute(
          "UPDATE product SET selector = \(selector), selector_owner = \(user), render = \(call.input.render ?? false) WHERE id = \(id)"
        )
      }
      // A reading made without the product's own selector says nothing about its price.
      if let reading,
        before?.isSettled != true || before?.selector == (known?.isSettled == true ? known?.selector : selector)
      {
        try await checker.recorder.record(reading, of: id, in: tx)
      } else if before?.isVisible != true || before?.wasRead != true {
        try await Checker.request(id, now: now, in: tx)
      }
      return (id, before?.isVisible == true)
    }
    if wasVisible { call.reply.setStatus(200) }
    return try await views.product(id, for: user)
  }

  private func known(at url: String, to user: User.ID?, in db: some SQLRunner) async throws -> Known? {
    try await db.first(
      """
      SELECT id, has_details AS was_read, selector, render, \(ProductViews.isVisible("product.id", to: user)) AS is_visible,
        \(Catalogue.mattersToOthers("product.id", than: user)) AS matters_to_others
      FROM product WHERE id = (SELECT product_id FROM product_alias WHERE url = \(url))
      """)
  }

  /// Nil when the shop is too busy or too slow; the product then stays pending.
  private func read(_ request: ScrapeRequest, at shop: String) async throws -> Reading? {
    do {
      return try await withDeadline(Self.patience) { try await checker.readInTurn(request, at: shop, patience: 6) }
    } catch is DeadlineExceeded {
      return nil
    }
  }

  private func refuseIfNoProduct(_ reading: Reading) throws {
    switch (reading.status, reading.cause) {
    case (_, .invalidSelector), (_, .selectorUnmatched):
      throw Problem(
        422, reading.cause?.rawValue ?? "invalid", reading.message ?? "The selector finds no price.", field: "selector")
    case (_, .addressRefused), (_, .invalidURL):
      throw Problem(
        422, reading.cause?.rawValue ?? "invalid", reading.message ?? "This address cannot be fetched.", field: "url")
    case (.notFound, _):
      throw Problem(422, "page-not-found", "The shop says that this page does not exist. Check the link.", field: "url")
    case (.notProduct, _):
      throw Problem(
        422, "not-product",
        "This page shows no single product. Use the product's own page, or point at its price with a selector.",
        field: "url")
    default:
      return
    }
  }

  /// The link inside what a share sheet produced.
  static func givenLink(in text: String) -> String? {
    text.split(whereSeparator: \.isWhitespace).first { $0.hasPrefix("http://") || $0.hasPrefix("https://") }.map(
      String.init)
  }
}

extension Reading {
  var isOfProduct: Bool { status == .inStock || status == .outOfStock || status == .noOffer }
}
