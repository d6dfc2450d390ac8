import API
import Foundation
import MagpieClient
import Money
import ScraperContract
import TestStack
import TestSupport
import Testing

/// Plays random histories through the whole service, and holds each user's inbox against
/// `UserModel`.
@Suite struct AlertModelTests {
  /// `make model` runs more.
  static let products =
    Int(ProcessInfo.processInfo.environment["MAGPIE_MODEL_PRODUCTS"] ?? "") ?? 100
  private static let productsEach = 50

  @Test(arguments: 0..<products / productsEach)
  func eachUserGetsExactlyTheirAlerts(seed: Int) async throws {
    try await Market.run { market in
      var play = try await ModelPlay(
        market,
        seed: seed,
        products: Self.productsEach,
        shops: Self.productsEach
      )
      try await play.run(rounds: 12)
    }
  }

  @Test(arguments: 0..<max(1, products / 500))
  func alsoWithRateLimitsAndAShopInterval(seed: Int) async throws {
    try await Market.run(settings: ["MAGPIE_RATE_LIMIT": "on", "MAGPIE_SHOP_INTERVAL": "0.02"]) {
      market in
      var play = try await ModelPlay(market, seed: -1 - seed, products: 16, shops: 3)
      try await play.run(rounds: 12)
    }
  }
}

private struct ModelPlay {
  private struct Item {
    let url: String
    var id = Product.ID()
    var page: ModelPage
    var models: [UserModel] = []
    var log: [String] = []
  }

  private let market: Market
  private let users: [TestUser]
  private let mayBlock: Bool
  private var random: SeededRandom
  private var items: [Item] = []

  init(_ market: Market, seed: Int, products: Int, shops: Int) async throws {
    self.market = market
    users = try await [market.user, market.stack.signUp(), market.stack.signUp()]
    // A run gives a shop up after a few refusals, and its other products would go unchecked.
    mayBlock = shops == products
    random = SeededRandom(seed: UInt64(truncatingIfNeeded: seed + 1000))
    for number in 0..<products {
      try await add("https://shop\(number % shops).example/item-\(number)")
    }
  }

  mutating func run(rounds: Int) async throws {
    for _ in 0..<rounds {
      market.stack.clock.advance(hours: 5)
      for index in items.indices { changePage(of: index) }
      try await market.update()
      var imports: [[String]] = users.map { _ in [] }
      for index in items.indices {
        for user in users.indices { items[index].models[user].check(items[index].page) }
        let user = random.int(0...2)
        if let imported = try await act(on: index, as: user) { imports[user].append(imported) }
      }
      for (user, trackings) in zip(users, imports) where !trackings.isEmpty {
        try await user.importing(
          "magpie",
          #"{"trackings": [\#(trackings.joined(separator: ","))]}"#
        )
      }
      try await market.stack.settle()
    }
    for user in users.indices { try await compareInbox(of: user) }
  }

  private mutating func add(_ url: String) async throws {
    var item = Item(
      url: url,
      page: ModelPage(price: random.int(80...99), selected: random.int(42...50))
    )
    show(item)
    for user in users {
      let rule = random.pick([UserModel.Rule.always, .percent(5), .target(88), .target(45)])
      let model = UserModel(
        rule: rule,
        backInStock: chance(50),
        allTimeLow: chance(50),
        page: item.page
      )
      let given: AlertRule =
        switch rule {
        case .always: .always()
        case .percent(let percent): .percent(Double(percent))
        case .target(let amount): target("\(amount)")
        }
      let isPrivate = chance(40)
      item.id = try await user.client.call(
        ProductRoutes.add,
        AddProduct(url: url, private: isPrivate)
      ).id
      let settings = SaveTracking(
        rule: given,
        private: isPrivate,
        backInStock: model.backInStock,
        allTimeLow: model.allTimeLow
      )
      try await user.client.call(TrackingRoutes.save, item.id, settings)
      item.models.append(model)
      item.log.append("\(rule) private \(isPrivate) \(item.page)")
    }
    items.append(item)
  }

  private mutating func chance(_ percent: Int) -> Bool { random.int(1...100) <= percent }

  private mutating func changePage(of index: Int) {
    var page = items[index].page
    page.stock = chance(12) ? .soldOut : chance(10) ? .failing : .inStock
    if chance(60) { page.price = random.int(80...99) }
    if chance(60) { page.selected = random.int(42...50) }
    if chance(15) { page.currency = page.currency == "EUR" ? "USD" : "EUR" }
    if chance(20) { page.coupon = random.pick([0, 0, 2]) }
    if chance(30) { page.shipping = random.pick([nil, 0, 5, 15]) }
    items[index].page = page
    items[index].log.append("\(page)")
    show(items[index])
  }

  private mutating func show(_ item: Item) {
    let page = item.page
    let failure = random.pick([ReadingStatus.error, .notFound, mayBlock ? .blocked : .error])
    func reading(_ amount: Int) -> Reading {
      guard page.stock == .inStock else {
        return .status(page.stock == .soldOut ? .outOfStock : failure)
      }
      return .price("\(amount) \(page.currency)") { reading in
        reading.shipping = page.shipping.map { shown("\($0) \(page.currency)") }
        reading.coupon =
          page.coupon == 0
          ? nil : Coupon(amount: shown("\(page.coupon) \(page.currency)"), text: "Coupon")
      }
    }
    market.shops.show(reading(page.price), at: item.url)
    market.shops.show(reading(page.selected), at: item.url, selector: "#other")
  }

  /// Returns a tracking to import, if that is what the user does.
  private mutating func act(on index: Int, as user: Int) async throws -> String? {
    let (item, client) = (items[index], users[user].client)
    var model = item.models[user]
    var imported: String?
    let action = random.int(0...11)
    switch action {
    case 0 where item.page.stock == .inStock:
      let selector: API.Nullable<String> = model.usesSelector ? .null : .value("#other")
      try await client.call(
        CorrectionRoutes.report,
        item.id,
        ReportPrice(wrongPrices: [], selector: selector)
      )
      model.switchSelector(on: item.page)
    case 1 where model.hasPrice:
      try await client.call(CorrectionRoutes.report, item.id, ReportPrice())
      model.retractLatest()
      model.check(item.page)
    case 2...4 where model.hasRetracted:
      let entries = try await client.call(
        ProductRoutes.prices,
        item.id,
        HistoryQuery(retracted: true)
      ).items
      let latest = try #require(entries.first { $0.retractedAt != nil })
      try await client.call(CorrectionRoutes.restore, PathPair(item.id, latest.id), ScopeQuery())
      model.restoreLatest()
      model.check(item.page)
    case 5 where !model.hasImported:
      let price = random.int(40...99)
      imported = Market.exported(["\(price)"], at: item.url)
      model.importPrice(price)
    default:
      return nil
    }
    items[index].models[user] = model
    items[index].log.append("user \(user) does \(action)")
    return imported
  }

  private func compareInbox(of user: Int) async throws {
    var inbox: [InboxItem] = []
    var query = InboxQuery(limit: PageQuery.maximumLimit)
    repeat {
      let page = try await users[user].client.call(NotificationRoutes.list, query)
      inbox = page.items.reversed() + inbox
      query.cursor = page.next
    } while query.cursor != nil
    let byProduct = Dictionary(
      grouping: inbox.filter { $0.kind != "product-unreadable" },
      by: \.subjectId
    )
    for item in items {
      let alerts = (byProduct[item.id.description] ?? []).map { alert in
        "\(alert.kind) \(alert.body.firstMatch(of: /Now .(\d+)/)?.1 ?? "")"
      }
      #expect(
        alerts == item.models[user].alerts,
        "user \(user), \(item.url):\n\(item.log.joined(separator: "\n"))"
      )
    }
    #expect(inbox.count > items.count / 2)
  }
}
