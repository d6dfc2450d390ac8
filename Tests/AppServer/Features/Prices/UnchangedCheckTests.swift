import API
import Database
import Foundation
import MagpieClient
import Prices
import ScraperContract
import Synchronization
import TestStack
import TestSupport
import Testing

@Suite struct UnchangedCheckTests {
  private let lamp = "https://shop.example/lamp"

  private func runs(of product: Product.ID, in market: Market) async throws -> [Int] {
    try await market.stack.db.rows(
      "SELECT runs FROM price_span WHERE history_id = \(product) ORDER BY first_seen"
    )
  }

  private func heldClaims(in market: Market) async throws -> Int {
    try await market.stack.db.one(
      "SELECT count(*) FROM product_check WHERE claim IS NOT NULL OR attempts > 0"
    )
  }

  @Test func checksThatAreClaimedTogetherNoteTheirShopsAnswerOnce() async throws {
    try await Market.run { market in
      for number in 1...10 { _ = try await market.track("5", at: "https://shop.example/\(number)") }
      market.stack.clock.advance(hours: 5)
      #expect(try await market.update().checked == 10)
      let noted: Int = try await market.stack.db.one(
        "SELECT count(*) FROM shop_attempt WHERE made_at > \(market.stack.clock.now - 60)"
      )
      #expect(noted == 1)
    }
  }

  @Test func theyShareTransactionsAndEachKeepsItsOwnPlan() async throws {
    try await Market.run { market in
      var usual: [Product.ID] = []
      for number in 1...20 {
        usual.append(try await market.track("\(number)", at: "https://shop.example/\(number)"))
      }
      let fallen = try await market.track("100")
      let hourly = try await market.track("40", at: lamp, SaveTracking(intervalMinutes: .value(60)))
      market.stack.clock.advance(hours: 5)
      market.shops.show(.price("90"), at: Market.kettle)

      let summary = try await market.update()
      #expect(summary.checked == 22)
      #expect(summary.fell == 1 && summary.alerts == 1)
      #expect(try await runs(of: fallen, in: market) == [1, 1])
      #expect(try await market.minutesToNextCheck(hourly) == 60)
      for product in usual {
        #expect(try await runs(of: product, in: market) == [2])
        #expect(try await market.minutesToNextCheck(product) == 300)
      }
      let transactions: Int = try await market.stack.db.one(
        "SELECT count(DISTINCT xmin::text) FROM price_span WHERE runs = 2"
      )
      #expect(transactions < 21)
      #expect(try await heldClaims(in: market) == 0)
    }
  }

  /// Without a stored past, a history is folded anew from all its spans, and is recorded alone.
  @Test(arguments: [UInt64(1), 2, 3])
  func theEndOfAHistoryDecidesAsAllOfItWould(seed: UInt64) async throws {
    try await Market.run { market in
      var random = SeededRandom(seed: seed)
      let other = try await market.stack.signUp()
      let quick = try await market.track("100", .with { $0.private = true })
      let thorough = try await market.track("100", at: lamp, .with { $0.private = true }, as: other)
      var page = Reading.price("100")
      for _ in 1...30 {
        if Bool.random(using: &random) { page = Self.anyPage(using: &random) }
        market.stack.clock.advance(hours: 5)
        market.shops.show(page, at: Market.kettle)
        market.shops.show(page, at: lamp)
        try await market.stack.db.execute(
          "UPDATE price_summary SET past = NULL WHERE history_id = \(history(of: thorough))"
        )
        try await market.update()
        if Int.random(in: 1...10, using: &random) == 1 {
          try await retractLatestPrice(of: quick, as: market.user)
          try await retractLatestPrice(of: thorough, as: other)
          try await market.stack.settle()
        }
        let expected = try await state(of: thorough, in: market)
        let found = try await state(of: quick, in: market)
        try #require(found == expected)
      }
      #expect(try await market.alertKinds() == other.inbox().map(\.kind))
    }
  }

  private static func anyPage(using random: inout SeededRandom) -> Reading {
    let prices = ["100", "95", "50"].flatMap { price in
      [(0.99, "main"), (0.6, "main"), (0.6, "aside")].map { confidence, place in
        Reading.price(price, confidence: confidence, at: place)
      }
    }
    let pages = prices + [.status(.outOfStock), .status(.outOfStock), .status(.error)]
    return pages[Int.random(in: pages.indices, using: &random)]
  }

  private func history(of product: Product.ID) -> SQL {
    "(SELECT id FROM price_history WHERE product_id = \(product) AND owner IS NOT NULL)"
  }

  private func retractLatestPrice(
    of product: Product.ID,
    as user: TestUser
  ) async throws {
    let entries = try await user.client.items(ProductRoutes.prices, product, HistoryQuery()).all()
    guard let latest = entries.first?.id else { return }
    _ = try await user.client.call(
      CorrectionRoutes.report,
      product,
      ReportPrice(wrongPrices: [latest])
    )
  }

  /// The test's clock moves a little with each reading of it.
  private func minutesToNextCheck(from time: SQL) -> SQL {
    "round(extract(epoch FROM next_check_at - \(time)) / 60)"
  }

  private func state(of product: Product.ID, in market: Market) async throws -> [String] {
    try await market.stack.db.rows(
      """
      SELECT (span.status, amount, runs, span.is_unsure, retracted_at IS NULL, history.status, cause,
        \(minutesToNextCheck(from: "last_seen")), \(minutesToNextCheck(from: "volatile_until")))::text
      FROM price_span AS span JOIN price_history AS history ON history.id = history_id
      WHERE history_id = \(history(of: product)) ORDER BY first_seen
      """
    )
  }

  @Test func anUnsurePriceCountsOnceItIsReadWhereEarlierOnesWere() async throws {
    try await Market.run { market in
      let id = try await market.track("100")
      try await market.play(
        .price("100", confidence: 0.99, at: "main"),
        .price("99", confidence: 0.99, at: "main")
      )
      try await market.play(
        .price("90", confidence: 0.6, at: "aside"),
        .price("90", confidence: 0.6, at: "main")
      )
      #expect(try await !market.product(id).isUnsure)
      #expect(try await market.alertKinds() == ["price-drop", "price-unsure", "price-drop"])
    }
  }

  @Test func aVolatilePriceStaysWatchedCloselyWhileItRests() async throws {
    try await Market.run { market in
      let id = try await market.track("100")
      try await market.play(.price("99"), .price("98"), .price("97"), .price("97"), .price("97"))
      #expect(try await market.minutesToNextCheck(id) == 150)
    }
  }

  @Test func theShopBehindALinkIsChargedForAnUnchangedPageToo() async throws {
    try await Market.run(settings: ["MAGPIE_SHOP_INTERVAL": "0.001"]) { market in
      try await market.track("100")
      var page = Reading.price("100") { $0.url = "https://behind.example/kettle" }
      page.fetch = FetchReport(way: .plain, outcome: .read, ways: [.plain], httpStatus: 200)
      page.fetch?.etag = "a"
      try await market.play(page)
      let db = market.stack.db
      try await db.execute(
        "INSERT INTO shop (name, next_request_at) VALUES ('behind.example', 'epoch')"
      )

      var unchanged = Reading.status(.error)
      unchanged.fetch = FetchReport(
        way: .plain,
        outcome: .unchanged,
        ways: [.plain],
        httpStatus: 304
      )
      try await market.play(unchanged)
      let wasCharged: Bool = try await db.one(
        "SELECT next_request_at > 'epoch' FROM shop WHERE name = 'behind.example'"
      )
      #expect(wasCharged)
    }
  }

  @Test func aLockedProductHoldsUpNoOther() async throws {
    try await Market.run { market in
      let locked = try await market.track("100")
      let free = try await market.track("40", at: lamp)
      let update = try await market.stack.db.transaction { tx in
        try await tx.execute("SELECT FROM product WHERE id = \(locked) FOR NO KEY UPDATE")
        let update = Task { try await market.update() }
        try await waitUntil("the other is stored") { try await runs(of: free, in: market) == [2] }
        #expect(try await runs(of: locked, in: market) == [1])
        return update
      }
      #expect(try await update.value.checked == 2)
      #expect(try await runs(of: locked, in: market) == [2])
    }
  }

  @Test func anIntervalThatIsChosenDuringTheFetchCounts() async throws {
    try await Market.run { market in
      let id = try await market.track("100")
      market.stack.clock.advance(hours: 6)
      market.shops.whileFetching.withLock {
        $0[Market.kettle] = {
          let hourly = SaveTracking(intervalMinutes: .value(60))
          try await market.client.call(TrackingRoutes.save, id, hourly)
        }
      }
      try await market.update()
      #expect(try await market.minutesToNextCheck(id) == 60)
    }
  }

  @Test func aRetractionDuringTheFetchIsNotUndone() async throws {
    try await Market.run { market in
      let id = try await market.track("100", .with { $0.private = true })
      try await market.play(.price("90"))
      let wrong = try await market.entries(id)[0].id
      market.shops.whileFetching.withLock {
        $0[Market.kettle] = {
          _ = try await market.client.call(
            CorrectionRoutes.report,
            id,
            ReportPrice(wrongPrices: [wrong])
          )
        }
      }
      try await market.play(.price("90"))
      #expect(try await market.history(id) == ["100.00"])
      #expect(try await market.product(id).check.cause != nil)
    }
  }

  @Test func anInterruptedUpdateGivesBackThoseThatWaited() async throws {
    try await Market.run(settings: ["MAGPIE_CHECKS_AT_ONCE": "1"]) { market in
      try await market.track("100")
      market.stack.clock.advance(hours: 1)
      try await market.track("40", at: lamp)
      market.stack.clock.advance(hours: 6)
      let (fetches, fetching) = AsyncStream<Void>.makeStream()
      market.shops.whileFetching.withLock {
        $0[lamp] = {
          fetching.yield()
          try await Task.sleep(for: .seconds(3600))
        }
      }
      let update = Task { try await market.update(all: false) }
      await fetches.first { _ in true }
      update.cancel()
      let summary = try await update.value
      let accountedFor = summary.checked + summary.left
      #expect(accountedFor == 2)
      #expect(try await heldClaims(in: market) == 0)
    }
  }
}
