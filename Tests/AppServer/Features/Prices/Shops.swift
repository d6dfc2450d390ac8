import API
import Foundation
import MagpieClient
import Money
import PlatformAssembly
import Prices
import ScraperContract
import Server
import Synchronization
import TestStack
import Testing

/// Plays the scraper: each address has a script of readings, whose last one repeats.
final class Shops: Scraping {
  private struct Batch: ScraperBatch {
    let shops: Shops

    func read(_ request: ScrapeRequest) async throws -> Reading? {
      try await shops.whileFetching.withLock { $0.removeValue(forKey: request.url) }?()
      return shops.read(request)
    }
    func start() {}
    func close() {}
  }

  private let state = Mutex<(scripts: [String: [Reading]], requests: [ScrapeRequest])>(([:], []))
  /// What happens during an update's next fetch of an address.
  let whileFetching = Mutex<[String: @Sendable () async throws -> Void]>([:])
  let wishLists = Mutex<[String: WishListPage]>([:])

  var requests: [ScrapeRequest] { state.withLock { $0.requests } }

  func show(_ readings: Reading..., at url: String, selector: String? = nil) {
    state.withLock { $0.scripts[url + (selector ?? "")] = readings }
  }

  func read(_ request: ScrapeRequest) -> Reading {
    state.withLock { state in
      state.requests.append(request)
      func next(_ selector: String?) -> Reading {
        let key = request.url + (selector ?? "")
        guard var reading = state.scripts[key]?.first else {
          return Reading(
            url: request.url,
            status: .error,
            cause: selector == nil ? .network : .selectorUnmatched
          )
        }
        if state.scripts[key]?.count != 1 { state.scripts[key]?.removeFirst() }
        if reading.url.isEmpty { reading.url = request.url }
        if selector != nil { reading.evidence?.source = .selector }
        return reading
      }
      var page = next(nil)
      // As the scraper does, it tries selectors only on a page that it got.
      guard ![.error, .blocked, .notFound].contains(page.status) else { return page }
      page.selected = request.selectors?.map { SelectorReading(selector: $0, reading: next($0)) }
      return page
    }
  }

  func wishList(at url: String, by way: FetchWay?) -> WishListPage {
    wishLists.withLock { $0[url] } ?? WishListPage(status: .notFound, items: [])
  }
  func openBatch() -> any ScraperBatch { Batch(shops: self) }
}

extension Reading {
  /// `price` is an amount in euros, or an amount and a code.
  static func price(_ price: String, _ change: (inout Reading) -> Void = { _ in }) -> Reading {
    let money = money(price)
    var reading = Reading(
      url: "",
      status: .inStock,
      price: ShownPrice(money.amount, money.currency),
      evidence: Evidence(source: .jsonLD, text: price),
      title: "Kettle"
    )
    change(&reading)
    return reading
  }

  static func status(_ status: ReadingStatus) -> Reading {
    Reading(url: "", status: status, title: "Kettle")
  }
}

func money(_ text: String) -> Money {
  guard let money = Money(text) ?? Money(text + " EUR") else {
    preconditionFailure("\(text) is no amount")
  }
  return money
}

func shown(_ text: String) -> ShownPrice { ShownPrice(money(text).amount, money(text).currency) }

func target(_ amount: String) -> AlertRule { .target(money(amount).amount) }

/// A stack with scripted shops and one user.
struct Market {
  static let kettle = "https://shop.example/kettle"

  let stack: TestStack
  let shops: Shops
  let user: TestUser

  var client: MagpieClient { user.client }

  static func run(
    settings: [String: String] = [:],
    _ test: (Market) async throws -> Void
  ) async throws {
    let shops = Shops()
    try await TestStack.run(settings: settings, scraper: shops) {
      try await test(Market(stack: $0, shops: shops, user: $0.signUp()))
    }
  }

  @discardableResult
  func add(
    _ reading: Reading,
    at url: String = kettle,
    as who: TestUser? = nil,
    private: Bool? = nil
  ) async throws -> Product {
    shops.show(reading, at: url)
    return try await (who ?? user).client.call(
      ProductRoutes.add,
      AddProduct(url: url, private: `private`)
    )
  }

  @discardableResult
  func track(
    _ price: String,
    at url: String = kettle,
    _ settings: SaveTracking = SaveTracking(),
    as who: TestUser? = nil
  ) async throws -> Product.ID {
    let product = try await add(.price(price), at: url, as: who, private: settings.private)
    return try await (who ?? user).client.call(TrackingRoutes.save, product.id, settings).id
  }

  @discardableResult
  func update(all: Bool = true) async throws -> UpdateSummary {
    let prices = try #require(
      stack.application.modules.lazy.compactMap { $0 as? PricesModule }.first
    )
    return try await prices.update.run(all: all)
  }

  /// Shows each reading in turn to one update run.
  func play(_ readings: Reading..., at url: String = kettle, hoursApart: Double = 5) async throws {
    for reading in readings {
      stack.clock.advance(hours: hoursApart)
      shops.show(reading, at: url)
      try await update()
    }
  }

  func product(_ id: Product.ID) async throws -> Product {
    try await client.call(ProductRoutes.get, id)
  }

  /// Newest first.
  func history(_ id: Product.ID, as who: MagpieClient? = nil) async throws -> [String] {
    try await (who ?? client).items(ProductRoutes.prices, id, HistoryQuery(), pageSize: 2).all()
      .map(\.price.amountText)
  }

  func entries(_ id: Product.ID, as who: TestUser? = nil) async throws -> [PriceEntry] {
    try await (who ?? user).client.items(
      ProductRoutes.prices,
      id,
      HistoryQuery(retracted: true),
      pageSize: 3
    ).all()
  }

  /// Minutes from now to the product's next check.
  func minutesToNextCheck(_ id: Product.ID) async throws -> Int {
    Int((try await product(id).check.nextAt.timeIntervalSince(stack.clock.now) / 60).rounded())
  }

  /// Imports one tracking with prices from 2020, an hour each.
  func importPast(
    _ prices: [String],
    at url: String = kettle,
    title: String = "Imported",
    private: Bool? = nil,
    as who: TestUser? = nil
  ) async throws {
    let file = #"{"trackings": [\#(Self.exported(prices, at: url, title: title))]}"#
    let report = try await (who ?? user).importing(
      "magpie",
      file,
      ImportOptions(private: `private`)
    )
    #expect(report.rows.map(\.outcome) == [.added])
  }

  static let pastStart = Date(timeIntervalSince1970: 1_577_836_800)

  /// `-` is out of stock.
  static func exported(_ prices: [String], at url: String, title: String = "Imported") -> String {
    let stretches = prices.enumerated().map { hour, price in
      let (from, to) = (pastStart + Double(hour) * 3600, pastStart + Double(hour + 1) * 3600)
      let cost = price == "-" ? "null" : #"{"amount": "\#(price)", "currency": "EUR"}"#
      return #"{"from": "\#(from.rfc3339())", "to": "\#(to.rfc3339())", "price": \#(cost)}"#
    }
    return
      #"{"url": "\#(url)", "title": "\#(title)", "history": [\#(stretches.joined(separator: ","))]}"#
  }

  func alertKinds() async throws -> [String] { try await user.inbox().map(\.kind) }

  func setRates(_ perEuro: [String: String], on day: String = "2027-01-04") async throws {
    let rates = ExchangeRates(
      date: Day(day),
      perEuro: perEuro.merging(["EUR": "1"]) { $1 }.compactMapValues(Amount.init)
    )
    try await stack.application.platform.rates.store(rates)
  }
}

extension SaveTracking {
  static func with(_ change: (inout SaveTracking) -> Void) -> SaveTracking {
    var settings = SaveTracking()
    change(&settings)
    return settings
  }
}

extension Market {
  /// A second user, in the first one's household.
  func housemate() async throws -> TestUser {
    let mate = try await stack.signUp()
    let link = try #require(await client.call(MemberRoutes.invite).url)
    try await mate.client.call(
      MemberRoutes.join,
      HouseholdCode(code: String(link.split(separator: "=")[1]))
    )
    return mate
  }

  /// The last part of each matching tracking's link.
  func tracked(_ change: (inout TrackingQuery) -> Void = { _ in }) async throws -> [String] {
    var query = TrackingQuery()
    change(&query)
    let trackings = try await client.items(TrackingRoutes.list, query, pageSize: 2).all()
    return trackings.map { String($0.product.url.split(separator: "/").last ?? "") }
  }
}

extension Reading {
  static func price(_ price: String, confidence: Double, at place: String) -> Reading {
    .price(price) {
      $0.confidence = confidence
      $0.evidence?.place = place
    }
  }
}
