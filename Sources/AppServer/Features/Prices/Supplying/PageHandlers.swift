import API
import Accounts
import Database
import Foundation
import Money
import ScraperContract
import Service
import ShopLink

/// Prices that come from the user: a page from their browser, or an amount that they type.
struct PageHandlers: Sendable {
  let context: Context
  let catalogue: Catalogue
  let policy: AccessPolicy
  let views: ProductViews
  let reader: SuppliedPageReader
  let checks: BrowserChecks

  private var db: Database { context.db }

  func addRoutes(to routes: Router) {
    routes.on(PageRoutes.supply) { call in try await supply(call) }
    routes.on(PageRoutes.typePrice) { call in
      try await type(call.input.price, for: call.path, by: call.user)
    }
  }

  private func supply(_ call: Call<Empty, SuppliedPage>) async throws -> Product {
    let input = call.input
    let user = try call.user
    let link = try Catalogue.link(input.url)
    guard input.atShop != true || input.selector != nil else {
      throw Problem.invalid("atShop", "needs a selector", .selectorRequired)
    }
    let known = try await history(for: input, at: link, of: user)
    if known == nil { try await policy.admitAdding(call) }
    let answer = try await reader.read(
      input.html,
      at: link,
      known: known,
      selector: input.selector,
      for: user
    )
    try answer.reading.refuseIfNoProduct()

    let (id, failure) = try await db.transaction { tx in
      let product =
        if let known { try await catalogue.lock(known.product, seenBy: user, in: tx) } else {
          try await catalogue.findOrAdd(link, in: tx)
        }
      try await product.reveal(
        to: user,
        isPrivate: true,
        link: input.checkId == nil ? input.url : nil
      )
      let failure = try await product.supply(answer, by: user)
      // The server may well get the page itself, and then knows the rest of it.
      if known == nil { try await product.requestCheck() }
      return (product.id, failure)
    }
    if input.atShop == true, failure == nil {
      try await OwnShopSelectors(db: db, catalogue: catalogue).set(
        answer.method,
        of: link.shop,
        for: user
      )
    }
    if known != nil { call.reply.setStatus(200) }
    var product = try await views.product(id, for: user)
    if let failure {
      // Nothing was stored, so only this answer tells.
      product.status = failure.status
      product.check.cause = failure.cause
      product.check.message = failure.message
    }
    return product
  }

  /// Nil for a product that is new to the user.
  private func history(
    for page: SuppliedPage,
    at link: ShopLink,
    of user: User.ID
  ) async throws -> PriceHistory? {
    let histories = HistoryTable(db: db)
    if let check = page.checkId {
      return try await histories.followed(by: user, of: checks.product(of: check, takenBy: user))
        .orNotFound(.noSuchCheck)
    }
    let known = try await histories.followed(by: user, at: link.url)
    guard let wanted = page.productId else { return known }
    guard try await ProductViews.visibleID(wanted, to: user, in: db) == known?.product else {
      throw Problem(422, "other-product", .linkOfOtherProduct, field: "url")
    }
    return known
  }

  private func type(_ given: Money, for id: Product.ID, by user: User.ID) async throws -> Product {
    let price = try given.checkedPositive("price")
    try await reader.throttle.spend(.typedPrices, of: user)
    try await db.transaction { tx in
      let product = try await catalogue.lock(id, seenBy: user, in: tx)
      var own = try await product.ownHistory(of: user)
      try await product.extend(&own) { $0.type(price, now: product.now) }
    }
    return try await views.product(id, for: user)
  }
}
