import API
import Accounts
import Database
import Money
import Runtime
import ScraperContract
import Service
import ShopLink

/// Looks for an item at shops that Magpie does not know it at. It reads each page, and stores
/// nothing.
struct ShopFinder: Sendable {
  private static let hitsOfEachSearch = 6
  private static let pagesAtOnce = 6
  private static let patience = Duration.seconds(15)

  let context: Context
  let views: ProductViews
  let visitor: ShopVisitor
  let throttle: Throttle
  let search: WebSearch?

  func addRoutes(to routes: Router) {
    routes.on(OfferRoutes.findElsewhere) { call in
      let product = try await views.product(call.path, for: call.user)
      let link = try Catalogue.link(product.url)
      let item = WantedItem(
        gtin: product.gtin,
        asin: link.asin,
        brand: product.brand,
        title: product.title
      )
      let abroad = link.asin.flatMap { asin in
        link.marketplace?.neighbours.map { $0.productURL(asin: asin) }
      }
      return try await find(item, at: abroad ?? [], except: product.shop, for: call.user)
    }
    routes.on(OfferRoutes.lookUp) { call in try await lookUp(call.input.code, for: call.user) }
  }

  private func lookUp(_ text: String, for user: User.ID) async throws -> Findings {
    switch ProductCode(text) {
    case .asin(let asin):
      let usual = try await Marketplace.usual(for: user, in: context.db)
      let marketplaces = usual.map { [$0] + $0.neighbours } ?? []
      return try await find(
        WantedItem(asin: asin),
        at: marketplaces.map { $0.productURL(asin: asin) },
        for: user
      )
    case .barcode(let digits):
      let known = try await views.list(
        ProductCode.barcode(digits).products(seenBy: user, in: context.db),
        for: user
      )
      let links = known.prefix(Self.hitsOfEachSearch).map(\.product.url)
      return try await find(WantedItem(gtin: digits), at: links, for: user)
    case nil:
      throw Problem.invalid(
        "code",
        "must be an ASIN, or a barcode of 8, 12, 13 or 14 digits with the right check digit",
        .invalidProductCode
      )
    }
  }

  private func find(
    _ item: WantedItem,
    at known: [String],
    except shop: String? = nil,
    for user: User.ID
  ) async throws -> Findings {
    try await throttle.spend(.shopSearches, of: user)
    var links = known.compactMap { try? ShopLink(text: $0) }
    var failure: String?
    for query in item.queries {
      do {
        let addresses = try await search?.links(for: query) ?? []
        let hits = addresses.compactMap { try? ShopLink(text: $0) }
        // One page of each shop, whose budget would keep a second one waiting.
        var visited = Set(links.map(\.shop) + [shop].compactMap(\.self))
        links += hits.filter { visited.insert($0.shop).inserted }.prefix(Self.hitsOfEachSearch)
      } catch {
        failure = error.reason
        break
      }
    }
    let pages = try await read(links)
    var seen: Set<String> = []
    let listings =
      pages
      .compactMap { Self.listing(of: $0, for: item) }
      .filter { $0.shop != shop }
      .filter { seen.insert($0.url).inserted }
    let readCount = pages.count { $0.status != .blocked && $0.status != .error }
    return Findings(
      listings: listings.sorted { $0.shop < $1.shop },
      tried: links.count,
      unread: links.count - readCount,
      searchedWeb: search != nil && !item.queries.isEmpty,
      searchFailure: failure
    )
  }

  private static func listing(of page: Reading, for item: WantedItem) -> Findings.Listing? {
    guard page.isOfProduct, let match = item.match(page), let link = try? ShopLink(text: page.url)
    else { return nil }
    let isSure = page.status == .inStock && page.confidence ?? 1 >= PageJudge.trustedConfidence
    return Findings.Listing(
      url: link.url,
      shop: link.shop,
      title: page.title?.storable(500) ?? link.name,
      price: isSure ? page.price?.money : nil,
      matchedBy: match
    )
  }

  /// Without those whose shop was too busy or too slow.
  private func read(_ links: [ShopLink]) async throws -> [Reading] {
    try await withThrowingTaskGroup(of: Reading?.self) { group in
      var pages: [Reading?] = []
      for (index, link) in links.enumerated() {
        if index >= Self.pagesAtOnce, let page = try await group.next() { pages.append(page) }
        group.addTask { try await read(link) }
      }
      for try await page in group { pages.append(page) }
      return pages.compactMap(\.self)
    }
  }

  private func read(_ link: ShopLink) async throws -> Reading? {
    let visit = ShopVisit(shop: ShopBudget.name(for: link), isRequested: true)
    let request = ScrapeRequest(url: link.url, full: true)
    do {
      return try await withDeadline(Self.patience) {
        try await visitor.readInTurn(request, on: visit, patience: 10)
      }
    } catch is DeadlineExceeded {
      return nil
    }
  }
}
