import API
import Database
import Foundation
import MagpieClient
import Money
import ScraperContract
import TestStack
import Testing

@testable import Prices

@Suite struct ManyTrackingsTests {
  private func url(_ name: String) -> String {
    "https://\(name == "far" ? "other" : "shop").example/\(name)"
  }

  @Test func statesFiltersAndDealsFollowEachCheck() async throws {
    try await Market.run { market in
      let settings = [
        "met": SaveTracking(rule: target("90")),
        "far": SaveTracking(rule: .percent(50), tags: ["Gift"]),
        "failing": SaveTracking(), "gone": SaveTracking(), "back": SaveTracking(),
        "paused": SaveTracking(rule: target("200"), paused: true),
        "tenth": SaveTracking(rule: .percent(10)),
      ]
      for (name, setting) in settings { try await market.track("100", at: url(name), setting) }
      for (name, reading) in [
        "met": Reading.price("90"), "tenth": .price("89"), "failing": .status(.error),
        "gone": .status(.outOfStock),
        "back": .status(.outOfStock),
      ] {
        market.shops.show(reading, at: url(name))
      }
      try await market.play(.price("100"), at: url("far"))
      let visit = market.stack.clock.now + 1
      try await market.play(.status(.error), .price("100"), at: url("back"))

      let expected: [TrackingState: [String]] = [
        .targetMet: ["met", "tenth"], .failing: ["failing"], .needsAttention: ["failing"],
        .outOfStock: ["gone"],
        .paused: ["paused"], .restocked: ["back"], .dropped: ["met", "tenth"],
        .nearLowest: ["met", "tenth"],
        .waiting: [],
      ]
      let overview = try await market.client.call(TrackingRoutes.overview)
      for (state, names) in expected {
        #expect(try await market.tracked { $0.state = state }.sorted() == names, "\(state)")
        #expect(overview.states[state.rawValue] == names.count, "\(state)")
      }
      #expect(
        overview.shops == [
          TagCount(name: "shop.example", count: 6), TagCount(name: "other.example", count: 1),
        ]
      )
      #expect(try await market.tracked { $0.shop = "other.example" } == ["far"])
      #expect(try await market.tracked { $0.tags = ["gift"] } == ["far"])
      #expect(
        try await market.tracked { $0.sort = .target }.prefix(4) == [
          "paused", "tenth", "met", "far",
        ]
      )
      #expect(
        try await market.tracked { ($0.sort, $0.reversed) = (.target, true) }.prefix(2) == [
          "far", "met",
        ]
      )
      let page = try await market.client.call(TrackingRoutes.list, TrackingQuery(tags: ["gift"]))
      #expect(page.total == 1)
      #expect(page.items.map(\.percentToThreshold) == [50])

      func deals(since: Date?) async throws -> [String] {
        try await market.client.call(TrackingRoutes.deals, DealsQuery(since: since)).groups.map {
          "\($0.state) \($0.total) \($0.items.count)"
        }
      }
      let lasting = ["restocked 1 1", "near-lowest 2 2", "needs-attention 1 1"]
      #expect(try await deals(since: nil) == ["target-met 2 2", "dropped 2 2"] + lasting)
      #expect(try await deals(since: visit) == ["target-met 2 2"] + lasting)
      #expect(
        try await market.stack.signUp().client.call(TrackingRoutes.deals, DealsQuery()).groups
          .isEmpty
      )
    }
  }

  @Test func oneUsersRetractionMovesOnlyTheirOwnStanding() async throws {
    try await Market.run { market in
      let other = try await market.stack.signUp()
      let id = try await market.track("100", SaveTracking(rule: target("90")))
      try await other.client.call(TrackingRoutes.save, id, SaveTracking(rule: target("90")))
      try await market.play(.price("85"))
      try await other.client.call(CorrectionRoutes.report, id, ReportPrice())
      #expect(try await market.client.call(TrackingRoutes.overview).states["target-met"] == 1)
      #expect(try await other.client.call(TrackingRoutes.overview).states["target-met"] == 0)
    }
  }

  @Test func aChangeToManyIsUndoneWithItsBaselines() async throws {
    try await Market.run { market in
      let kettle = try await market.track("100", SaveTracking(rule: .percent(20), tags: ["old"]))
      let ids = [kettle, try await market.track("50", at: url("lamp"))]
      let list = try await market.client.call(ListRoutes.create, SaveProductList(name: "Kitchen"))
        .id
      try await market.play(.price("90"))
      func summary() async throws -> [String] {
        try await market.client.call(TrackingRoutes.list, TrackingQuery(sort: .price)).items.map {
          "\($0.threshold?.amountText ?? "-") \($0.tags.joined(separator: "+")) \($0.paused)"
        }
      }
      let changes = SaveTracking.with {
        ($0.rule, $0.addTags, $0.paused, $0.addToList) = (.percent(10), ["new"], true, list)
      }
      let changed = try await market.client.call(
        TrackingRoutes.changeMany,
        BulkChange(productIds: ids, changes: changes)
      )
      #expect(try await summary() == ["45.00 new true", "81.00 old+new true"])

      let removed = try await market.client.call(
        TrackingRoutes.changeMany,
        BulkChange(productIds: ids, remove: true)
      )
      #expect(try await summary() == [])
      let stranger = try await market.stack.signUp().client
      #expect(
        try await refusal {
          try await stranger.call(TrackingRoutes.undo, #require(removed.undoId))
        }?.status == 404
      )
      try await market.client.call(TrackingRoutes.undo, #require(removed.undoId))
      #expect(try await market.tracked { $0.list = list }.count == 2)
      #expect(try await market.product(kettle).trackers == 1)

      try await market.client.call(TrackingRoutes.undo, #require(changed.undoId))
      #expect(try await summary() == ["-  false", "80.00 old false"])
      #expect(try await market.tracked { $0.list = list } == [])
      #expect(
        try await refusal {
          try await market.client.call(TrackingRoutes.undo, #require(changed.undoId))
        }?.status == 404
      )
    }
  }

  @Test func anUndoKnowsEveryColumnOfATracking() async throws {
    try await Market.run { market in
      _ = try await market.track("100")
      let isWhole: Bool = try await market.stack.db.one(
        """
        SELECT to_jsonb(named) = (SELECT to_jsonb(tracking) FROM tracking)
        FROM (SELECT \(BulkChanges.trackingColumns) FROM tracking) AS named
        """
      )
      #expect(isWhole)
    }
  }

  @Test func aChangeToManyIsAllOrNothing() async throws {
    try await Market.run { market in
      let ids = try await [market.track("100"), market.track("50 USD", at: url("lamp"))]
      let untracked = try await market.add(.price("5"), at: url("cup")).id
      func refused(_ change: BulkChange) async throws -> Problem? {
        try await refusal { try await market.client.call(TrackingRoutes.changeMany, change) }
      }
      let inEuros = SaveTracking(rule: .target(money("9").amount, .euro), paused: true)
      #expect(
        try await refused(BulkChange(productIds: ids, changes: inEuros))?.field == "rule.currency"
      )
      #expect(
        try await refused(
          BulkChange(productIds: ids + [untracked], changes: SaveTracking(paused: true))
        )?.status == 404
      )
      #expect(try await refused(BulkChange(productIds: [], remove: true))?.field == "productIds")
      #expect(try await refused(BulkChange(productIds: ids))?.field == "changes")
      #expect(try await market.tracked { $0.state = .paused } == [])

      market.shops.show(.price("95"), at: Market.kettle)
      #expect(
        try await market.client.call(
          TrackingRoutes.changeMany,
          BulkChange(productIds: ids, check: true)
        ).undoId == nil
      )
      try await market.stack.settle()
      #expect(try await market.product(ids[0]).price == money("95"))
    }
  }

  @Test func ownWordsStayWithTheirUserAndTravelInTheExport() async throws {
    try await Market.run { market in
      let other = try await market.stack.signUp()
      let list = try await market.client.call(
        ListRoutes.create,
        SaveProductList(name: "Wishes", isWishList: true)
      ).id
      let settings = SaveTracking.with {
        ($0.name, $0.note, $0.addToList) = (.value("Teatime"), .value("The red one"), list)
        ($0.minimumDrop, $0.offerRules) = (2, [OfferRule(kind: .used, rule: .percent(5))])
      }
      let id = try await market.track("100", settings)
      try await other.client.call(TrackingRoutes.save, id, SaveTracking())
      try await market.play(.price("90"))
      #expect(try await market.user.inbox().map(\.title) == ["Price drop: Teatime"])
      #expect(try await other.inbox().map(\.title) == ["Price drop: Kettle"])
      #expect(try await market.tracked { $0.q = "teatime" } == ["kettle"])

      let file = try await market.client.call(AccountRoutes.export).data
      let heir = try await market.stack.signUp()
      for _ in 1...2 {
        try await heir.client.call(AccountRoutes.import, Upload(file, options: Empty()))
      }
      let copy = try await heir.client.call(TrackingRoutes.get, id)
      #expect([copy.name, copy.note] == ["Teatime", "The red one"])
      #expect(copy.minimumDrop == 2)
      #expect(copy.offerRules == settings.offerRules)
      #expect(
        try await heir.client.call(ListRoutes.all).items.map { "\($0.name) \($0.count)" } == [
          "Wishes 1"
        ]
      )
    }
  }

  @Test func aComparisonIsOneRowWithOneChartAndCanRankByUnit() async throws {
    try await Market.run { market in
      var ids: [Product.ID] = []
      for (name, price, title) in [("small", "6", "Coffee 250 g"), ("far", "20", "Coffee 1 kg")] {
        ids.append(try await market.add(.price(price) { $0.title = title }, at: url(name)).id)
        try await market.client.call(TrackingRoutes.save, ids[ids.count - 1], SaveTracking())
      }
      try await market.track("100")
      let id = try await market.client.call(ComparisonRoutes.create, NewComparison(productIds: ids))
        .id
      var query = TrackingQuery()
      query.foldComparisons = true
      let page = try await market.client.call(TrackingRoutes.list, query)
      #expect(page.total == 2)
      #expect(page.items.compactMap(\.comparison).map(\.cheapest) == [money("6")])

      var change = ComparisonUpdate()
      change.ranksByUnit = true
      let ranked = try await market.client.call(ComparisonRoutes.update, id, change).offers
      #expect(ranked.map(\.unitTotal?.price) == [money("20"), money("24")])
      let lines = try await market.client.call(ComparisonRoutes.chart, id, ChartQuery()).lines
      #expect(
        Set(lines.map { "\($0.shop) \($0.points[0].amount ?? .zero)" }) == [
          "shop.example 6", "other.example 20",
        ]
      )
    }
  }

  @Test func privateCanBeTheDefaultForAddingAndImporting() async throws {
    try await Market.run { market in
      var preferences = PricePreferencesUpdate()
      preferences.private = true
      try await market.client.call(TrackingRoutes.updatePreferences, preferences)
      try await market.track("100")
      _ = try await market.user.importing("urls", url("lamp"))
      try await market.track("5", at: url("cup"), SaveTracking(private: false))
      let trackings = try await market.client.call(TrackingRoutes.list, TrackingQuery()).items
      #expect(trackings.count == 3)
      #expect(trackings.filter(\.product.isListed).map(\.product.url) == [url("cup")])
    }
  }

  @Test func everyIntervalThatTheStatusOffersIsTaken() async throws {
    try await Market.run { market in
      let id = try await market.track("100")
      let status = try await market.client.call(CheckRoutes.status)
      func refused(_ minutes: Int) async throws -> Bool {
        try await refusal {
          try await market.client.call(
            TrackingRoutes.save,
            id,
            SaveTracking(intervalMinutes: .value(minutes))
          )
        } != nil
      }
      let longest = try #require(status.longestIntervalMinutes)
      #expect(
        try await [refused(status.shortestIntervalMinutes), refused(longest), refused(longest + 1)]
          == [
            false, false, true,
          ]
      )
    }
  }
}
