import API
import Foundation
import HTTPClient
import MagpieClient
import Money
import Prices
import ScraperContract
import TestStack
import Testing

@Suite struct TrackingTests {
  @Test func savingKeepsWhatIsLeftOutAndAnUnchangedRulesState() async throws {
    try await Market.run { market in
      let id = try await market.track(
        "100",
        SaveTracking(rule: .percent(10), tags: ["Gifts", "gifts"])
      )
      try await market.play(.price("95"))
      let saved = try await market.client.call(
        TrackingRoutes.save,
        id,
        SaveTracking(rule: .percent(10), rise: true)
      )
      #expect(
        saved.threshold == money("90") && saved.tags == ["Gifts"]
          && saved.sinceTracked?.percent == -5
      )
      let met = try await market.client.call(
        TrackingRoutes.save,
        id,
        SaveTracking(rule: target("96"))
      )
      #expect(met.alreadyMet && met.rise && met.rule == .target(money("96").amount, .euro))
      try await market.play(.price("95"))
      #expect(try await market.alertKinds() == [])
      try await market.client.call(TrackingRoutes.delete, id)
      try await market.play(.price("80"))
      #expect(try await market.alertKinds() == [])
      #expect(try await market.product(id).trackers == 0)
    }
  }

  @Test(arguments: [
    (#"{"rule": {"kind": "percent", "percent": 100}}"#, "rule.percent"),
    (#"{"rule": {"kind": "percent"}}"#, "rule.percent"),
    (#"{"rule": {"kind": "target", "amount": 80}}"#, "rule.amount"),
    (#"{"rule": {"kind": "target", "amount": "-1"}}"#, "rule.amount"),
    (#"{"rule": {"kind": "target", "amount": "80", "currency": "USD"}}"#, "rule.currency"),
    (#"{"rule": {"kind": "sometimes"}}"#, "rule.kind"),
    (#"{"intervalMinutes": 5}"#, "intervalMinutes"), (#"{"tags": [1]}"#, "tags[0]"), ("[]", "body"),
  ])
  func aRefusalNamesTheField(body: String, field: String) async throws {
    try await Market.run { market in
      let id = try await market.add(.price("100")).id
      let reply = try await market.stack.send(
        "PUT",
        "/api/v1/trackings/\(id)",
        body: body,
        token: market.user.token
      )
      #expect(try reply.status == 422 && reply.json["field"]?.text == field)
    }
  }

  @Test func theDefaultRuleIsCopied() async throws {
    try await Market.run { market in
      let first = try await market.track("100")
      try await market.client.call(
        TrackingRoutes.updatePreferences,
        PricePreferencesUpdate(defaultRule: .percent(20))
      )
      let second = try await market.track("100", at: "https://shop.example/toaster")
      let rules = try await market.client.items(TrackingRoutes.list, TrackingQuery(), pageSize: 1)
        .all().map {
          [$0.id: $0.rule]
        }
      #expect(rules == [[second: .percent(20)], [first: .always()]])
      #expect(
        try await refusal {
          try await market.client.call(
            TrackingRoutes.updatePreferences,
            PricePreferencesUpdate(defaultRule: target("5"))
          )
        }?.status == 422
      )
    }
  }

  @Test func flagsRaiseTheirOwnAlerts() async throws {
    try await Market.run { market in
      let id = try await market.add(.status(.outOfStock)).id
      try await market.client.call(
        TrackingRoutes.save,
        id,
        SaveTracking(rule: .never, backInStock: true, allTimeLow: true, rise: true)
      )
      try await market.play(
        .price("100"),
        .price("110"),
        .price("105"),
        .price("99"),
        .status(.blocked),
        .price("99")
      )
      #expect(try await market.alertKinds() == ["all-time-low", "price-rise", "back-in-stock"])
    }
  }

  @Test func pauseAndSnoozeAreSilent() async throws {
    try await Market.run { market in
      let id = try await market.track("100", SaveTracking(paused: true))
      try await market.play(.price("95"))
      try await market.client.call(
        TrackingRoutes.save,
        id,
        SaveTracking(paused: false, snoozedUntil: .value(market.stack.clock.now + 6 * 3600))
      )
      try await market.play(.price("90"))
      #expect(try await market.alertKinds() == [])
      try await market.play(.price("85"))
      #expect(try await market.alertKinds() == ["price-drop"])
    }
  }

  @Test func listsBySearchTagAndOrder() async throws {
    try await Market.run { market in
      for (title, price, tags) in [
        ("Caffè grinder", "30", ["kitchen"]), ("Headphones", "20", ["gifts", "Audio"]),
        ("Amplifier", "90", ["audio"]),
      ] {
        let id = try await market.add(
          .price(price) { $0.title = title },
          at: "https://shop.example/p\(price)"
        ).id
        try await market.client.call(TrackingRoutes.save, id, SaveTracking(tags: tags))
      }
      try await market.play(.price("80"), at: "https://shop.example/p90")
      func initials(_ query: TrackingQuery) async throws -> String {
        try await market.client.items(TrackingRoutes.list, query, pageSize: 1).all().map {
          $0.product.title.prefix(1)
        }
        .joined()
      }
      #expect(
        try await [initials(.init(sort: .title)), initials(.init(sort: .price)), initials(.init())]
          == [
            "ACH", "HCA", "AHC",
          ]
      )
      #expect(try await initials(.init(sort: .change)).first == "A")
      #expect(try await initials(.init(sort: .changed)).count == 3)
      #expect(
        try await [
          initials(.init(q: "CAFFE")), initials(.init(q: "hedphones")),
          initials(.init(tags: ["audio"])),
        ] == [
          "C", "H", "AH",
        ]
      )
      #expect(try await market.client.call(TrackingRoutes.tags).items.map(\.count) == [2, 1, 1])
    }
  }

  @Test func checksWhenDueOrOnRequest() async throws {
    try await Market.run { market in
      let id = try await market.track("100")
      market.stack.clock.advance(hours: 4.9)
      #expect(try await market.update(all: false).checked == 0)
      market.stack.clock.advance(hours: 1)
      #expect(try await market.client.call(CheckRoutes.status).hasStopped == true)
      #expect(try await market.update(all: false).checked == 1)
      #expect(try await market.client.call(CheckRoutes.status).hasStopped == false)
      let check = try await market.client.call(
        TrackingRoutes.save,
        id,
        SaveTracking(intervalMinutes: .value(60))
      )
      .product.check
      #expect(check.lastAt.map { check.nextAt.timeIntervalSince($0).rounded() } == 3600)
      market.shops.show(.price("99"), at: Market.kettle)
      #expect(try await market.client.call(TrackingRoutes.check, id).product.price == money("99"))
    }
  }

  @Test func daysWithoutAReadingAreReportedOnce() async throws {
    try await Market.run { market in
      try await market.track("100")
      try await market.play(.status(.error), .status(.blocked), hoursApart: 48)
      #expect(try await market.alertKinds() == [])
      try await market.play(.status(.error), .status(.error), hoursApart: 48)
      #expect(try await market.alertKinds() == ["product-unreadable"])
    }
  }

  @Test func backsOffFromAShopThatBlocks() async throws {
    try await Market.run { market in
      try await market.track("100")
      try await market.track("100", at: "https://other.example/kettle")
      try await market.play(.status(.blocked))
      let waiting = try await market.client.call(
        ImportRoutes.start,
        "urls",
        Upload(Data("https://shop.example/toaster".utf8), options: ImportOptions())
      )
      try await market.stack.settle()
      #expect(waiting.total == 1)
      #expect(try await market.update(all: false).left == 1)
      var limited = Reading.status(.blocked)
      limited.retryAfter = 7200
      try await market.play(limited)
      #expect(try await market.update().checked == 1)
      let shops = try await market.stack.signUpAdmin().client.call(CheckRoutes.shops).items
      #expect(
        shops.map { $0.pausedUntil != nil } == [true, false] && shops.map(\.failing) == [2, 0]
      )
    }
  }

  @Test func thePreviewAgreesWithTheAlerts() async throws {
    try await Market.run { market in
      let id = try await market.track("100", SaveTracking(rule: target("90")))
      try await market.play(
        .price("90"),
        .price("89.50"),
        .price("95"),
        .price("88"),
        .status(.outOfStock),
        .price("88"),
        hoursApart: 60
      )
      let preview = try await market.client.call(
        ProductRoutes.previewRule,
        id,
        PreviewRule(rule: target("90"))
      )
      #expect(preview.firings.map(\.price) == [money("90"), money("88")])
      #expect(preview.alreadyMet)
      #expect(try await market.alertKinds().count == 2)
      #expect(
        try await market.user.inbox().first?.body
          == "Now €88.00, was €95.00 (−7%). At shop.example, under your target of €90.00."
      )
      #expect(
        try await market.client.call(ProductRoutes.verdict, id, VerdictQuery(language: .it)).text
          .hasPrefix(
            "Lo storico"
          )
      )
    }
  }
}
