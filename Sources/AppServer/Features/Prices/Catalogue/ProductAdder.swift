import API
import Accounts
import Database
import Foundation
import Runtime
import ScraperContract
import Service
import ShopLink

/// `POST /products`: reads the page first, so that a page that is no product leaves nothing behind.
struct ProductAdder: Sendable {
  /// Leaves time to store the product and still answer within ten seconds.
  private static let patience = Duration.seconds(8)

  /// What the caller asks for.
  private struct Wish {
    let user: User.ID?
    let link: ShopLink
    let givenLink: String?
    let isPrivate: Bool
    /// A selector or rendering of their own.
    let method: ReadingMethod?
  }

  let context: Context
  let policy: AccessPolicy
  let catalogue: Catalogue
  let visitor: ShopVisitor
  let views: ProductViews

  func add(_ call: Call<Empty, AddProduct>) async throws -> Product {
    let wish = try await wish(in: call)
    let histories = HistoryTable(db: context.db)
    let known = try await histories.followed(by: wish.user, at: wish.link.url)
    let usual =
      if let known { known.method } else {
        try await histories.method(ofShop: wish.link.shop, for: wish.user)
      }
    let method = wish.method ?? usual
    var page: Reading?
    if known?.wasRead != true || !method.readsLike(usual) {
      try await policy.admitAdding(call)
      let request = method.request(
        for: wish.link.url,
        variant: known?.identity.variant,
        beside: usual
      )
      page = try await read(request, at: wish.link)
    }
    if let page { try method.reading(of: page).refuseIfNoProduct() }

    let (id, wasVisible) = try await context.db.transaction { tx in
      try await store(wish, page: page, isRendered: method.render, in: tx)
    }
    var product = try await views.product(id, for: wish.user)
    if wasVisible {
      call.reply.setStatus(200)
    } else {
      // Pictures take a moment, so having them at once would tell that the product was known.
      product.images = []
    }
    return product
  }

  private func wish(in call: Call<Empty, AddProduct>) async throws -> Wish {
    let link = try await Catalogue.link(
      ProductCode.link(for: call.input.url, typedBy: call.caller?.id, in: context.db)
    )
    let selector = try call.input.selector?.checked("selector", length: 1...500)
    let method = ReadingMethod(selector: selector, render: call.input.render ?? false)
    var isPrivate = call.input.private
    if isPrivate == nil, let user = call.caller?.id {
      isPrivate = try await PricePreferences(of: user, in: context.db).private
    }
    let wish = Wish(
      user: call.caller?.id,
      link: link,
      givenLink: Catalogue.givenLink(in: call.input.url),
      isPrivate: isPrivate ?? false,
      method: method == ReadingMethod() ? nil : method
    )
    if wish.user == nil, wish.isPrivate || wish.method != nil { throw Problem.signInRequired }
    return wish
  }

  /// Nil when the shop is too busy or too slow; the product then stays pending.
  private func read(_ request: ScrapeRequest, at link: ShopLink) async throws -> Reading? {
    let visit = ShopVisit(shop: ShopBudget.name(for: link), isRequested: true)
    do {
      return try await withDeadline(Self.patience) {
        try await visitor.readInTurn(request, on: visit, patience: 6)
      }
    } catch is DeadlineExceeded {
      return nil
    }
  }

  private func store(
    _ wish: Wish,
    page: Reading?,
    isRendered: Bool,
    in tx: Transaction
  ) async throws -> (Product.ID, wasVisible: Bool) {
    // A redirect or a canonical link may lead to the product's own address.
    var link = wish.link
    if let page, page.isOfProduct, let found = try? ShopLink(text: page.url) { link = found }
    let product = try await catalogue.findOrAdd(link, in: tx)
    // An ASIN that leads to a sibling today may be itself again tomorrow.
    if wish.link.asin == nil { try await product.addAlias(wish.link.url) }
    let wasVisible: Bool = try await tx.one(
      "SELECT \(ProductViews.isVisible("\(product.id)", to: wish.user))"
    )
    try await product.reveal(to: wish.user, isPrivate: wish.isPrivate, link: wish.givenLink)
    try await product.wake()

    var followed = try await product.history(of: wish.user)
    var isNewMethod = false
    if let user = wish.user, let method = wish.method, !method.readsLike(followed.method) {
      followed = try await product.ownHistory(of: user)
      try await product.setMethod(method, of: &followed)
      isNewMethod = true
      if !wish.isPrivate { try await product.offerMethod(of: followed) }
    }
    // The reading is the caller's. It is the public history's too only if they list the product.
    var fed = [followed]
    if !wish.isPrivate, !followed.isPublic { fed.append(try await product.history(of: nil)) }
    var needsCheck = false
    for var history in fed {
      let isVouched = isNewMethod && history.id == followed.id
      guard isVouched || !history.wasRead else { continue }
      guard let page, history.method.render == isRendered, history.method.isAnswered(by: page)
      else {
        needsCheck = true
        continue
      }
      let occasion: CheckedPage.Occasion = isVouched && history.hasReading ? .vouched : .requested
      try await product.record(
        CheckedPage(first: page, occasion: occasion),
        in: &history,
        isDetailed: true
      )
    }
    if needsCheck { try await product.requestCheck() }
    return (product.id, wasVisible)
  }
}

extension Reading {
  func refuseIfNoProduct() throws {
    let code = cause?.rawValue ?? "invalid"
    switch (status, cause) {
    case (_, .invalidSelector):
      throw Problem(422, code, .invalidSelector, detail: message, field: "selector")
    case (_, .selectorUnmatched):
      throw Problem(422, code, .selectorUnmatched, detail: message, field: "selector")
    case (_, .addressRefused), (_, .invalidURL):
      let reason: ProblemReason = cause == .addressRefused ? .addressRefused : .invalidURL
      throw Problem(
        422,
        code,
        reason,
        detail: message ?? "This address cannot be fetched.",
        field: "url"
      )
    case (.notFound, _):
      throw Problem(422, "page-not-found", .pageNotFound, field: "url")
    case (.notProduct, _):
      throw Problem(422, "not-product", .notProduct, field: "url")
    default:
      return
    }
  }
}
