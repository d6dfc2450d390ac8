import API
import Foundation
import MagpieClient
import Money
import Prices
import ScraperContract
import TestStack
import Testing

@Suite struct RuleConditionTests {
  private func alerted(_ market: Market) async throws -> [String] {
    try await market.user.inbox().reversed().compactMap {
      $0.attachment?.data["price"]?["amount"]?.text
    }
  }

  @Test(arguments: [
    ("99.99", ""), ("99", "99.00"), ("99.50 99.20 98.90 98.50", "98.90"),
    ("99.50 110 109.50 100", "100.00"),
    ("99.50 100 99.50 100 99.50", ""),
  ])
  func smallDropsAreIgnoredUntilTheyAddUp(prices: String, expected: String) async throws {
    try await Market.run { market in
      let id = try await market.track("100", .with { $0.minimumDrop = 1 })
      for price in prices.split(separator: " ") { try await market.play(.price(String(price))) }
      #expect(try await alerted(market).joined(separator: " ") == expected)
      let preview = try await market.client.call(
        ProductRoutes.previewRule,
        id,
        PreviewRule(rule: .always())
      )
      #expect(
        preview.firings.map(\.price) == expected.split(separator: " ").map { money(String($0)) }
      )
    }
  }

  @Test func aPreviewTriesConditionsThatAreNotSavedYet() async throws {
    try await Market.run { market in
      let id = try await market.track("100", .with { $0.minimumDrop = 5 })
      try await market.play(.price("99"), .price("98") { $0.seller = "Someone Else" })
      func firings(minimumDrop: Double?, soldByShop: Bool? = nil) async throws -> Int {
        var preview = PreviewRule(rule: .always())
        preview.minimumDrop = minimumDrop
        preview.soldByShop = soldByShop
        return try await market.client.call(ProductRoutes.previewRule, id, preview).firings.count
      }
      #expect(try await firings(minimumDrop: nil) == 0)
      #expect(try await firings(minimumDrop: 0) == 2)
      #expect(try await firings(minimumDrop: 0, soldByShop: true) == 1)
      #expect(try await refusal { _ = try await firings(minimumDrop: 99) }?.field == "minimumDrop")
    }
  }

  /// A price with `*` is another seller's. The first is the one at which the rule is saved.
  @Test(arguments: [
    (AlertRule.always(), "100 80* 100 120* 100", "", false),
    (.always(), "100 80* 95", "95.00", false),
    (target("90"), "100 80* 85", "85.00", true), (target("90"), "100 85 80*", "85.00", false),
    (target("90"), "80* 85", "85.00", true), (.percent(10), "125* 100 95", "", false),
  ])
  func aRuleCanInsistOnTheShop(
    rule: AlertRule,
    prices: String,
    expected: String,
    isMet: Bool
  ) async throws {
    try await Market.run { market in
      let readings = prices.split(separator: " ").map { text in
        Reading.price(text.filter { $0 != "*" }) {
          $0.seller = text.last == "*" ? "Shopping Deals" : "The Shop Ltd."
        }
      }
      let id = try await market.add(readings[0]).id
      try await market.client.call(
        TrackingRoutes.save,
        id,
        .with { ($0.rule, $0.soldByShop) = (rule, true) }
      )
      for reading in readings.dropFirst() { try await market.play(reading) }
      #expect(try await alerted(market).joined(separator: " ") == expected)
      #expect(try await market.client.call(TrackingRoutes.get, id).alreadyMet == isMet)
      let preview = try await market.client.call(
        ProductRoutes.previewRule,
        id,
        PreviewRule(rule: rule)
      )
      #expect(
        preview.firings.map(\.price) == expected.split(separator: " ").map { money(String($0)) }
      )
      #expect(try await market.tracked { $0.state = .targetMet }.count == (isMet ? 1 : 0))
    }
  }
}

@Suite struct OtherOfferTests {
  private func page(used: String?, member: String? = nil) -> Reading {
    .price("100") { page in
      page.usedPrice = used.map(shown)
      page.offers = member.map { [OtherOffer(kind: .member, price: shown($0))] }
    }
  }

  @Test func eachKindHasItsOwnLineAndRule() async throws {
    try await Market.run { market in
      let id = try await market.add(page(used: "70", member: "95")).id
      let other = try await market.stack.signUp()
      try await other.client.call(TrackingRoutes.save, id, SaveTracking())
      try await market.client.call(
        TrackingRoutes.save,
        id,
        .with { $0.offerRules = [OfferRule(kind: .used, rule: target("65"))] }
      )
      try await market.play(
        page(used: "70", member: "90"),
        page(used: "60"),
        page(used: nil),
        page(used: "60")
      )
      let inbox = try await market.user.inbox()
      #expect(inbox.map(\.title) == ["Used: Kettle"])
      #expect(
        inbox.map(\.body) == [
          "Now €60.00, was €70.00 (−14%). At shop.example, under your target of €65.00."
        ]
      )
      #expect(try await other.inbox().isEmpty)
      #expect(try await market.history(id) == ["100.00"])
      #expect(
        try await market.client.call(OfferRoutes.choices, id).offers == [
          ProductOffer(kind: .used, price: money("60"))
        ]
      )
      let lines = try await market.client.call(OfferRoutes.period, id, ChartQuery()).lines
      #expect(lines.map(\.offer) == [.used, .member])
      #expect(lines[0].points.map { $0.amount?.description } == ["70", "60", nil, "60"])
    }
  }

  @Test func aSuspiciousOfferMustBeSeenTwice() async throws {
    try await Market.run { market in
      let id = try await market.add(page(used: "70")).id
      try await market.client.call(
        TrackingRoutes.save,
        id,
        .with { $0.offerRules = [OfferRule(kind: .used, rule: .always())] }
      )
      try await market.play(page(used: "7"))
      #expect(try await market.minutesToNextCheck(id) == 5)
      #expect(try await market.client.call(OfferRoutes.choices, id).offers == [])
      try await market.play(page(used: "70"), page(used: "50 USD"), page(used: "30"))
      #expect(try await market.alertKinds() == [])
      try await market.play(page(used: "30"), page(used: "30"))
      #expect(try await market.alertKinds() == ["price-drop"])
    }
  }

  private func usedPrices(of id: Product.ID, seenBy user: TestUser) async throws -> [OfferEntry] {
    try await user.client.items(OfferRoutes.history, id, Empty(), pageSize: 1).all().filter {
      $0.offer.kind == .used
    }
  }

  @Test func aRetractedOfferTakesItsAlertBackForItsOwnerAlone() async throws {
    try await Market.run { market in
      let id = try await market.add(page(used: "70", member: "95")).id
      let other = try await market.stack.signUp()
      for user in [market.user, other] {
        try await user.client.call(
          TrackingRoutes.save,
          id,
          .with { $0.offerRules = [OfferRule(kind: .used, rule: target("65"))] }
        )
      }
      try await market.play(page(used: "55"))
      let wrong = try await PathPair(id, usedPrices(of: id, seenBy: market.user)[0].id)
      try await market.client.call(OfferRoutes.retract, wrong)
      #expect(try await market.user.inbox().map { $0.withdrawnAt != nil } == [true])
      #expect(try await other.inbox().map { $0.withdrawnAt != nil } == [false])
      #expect(
        try await other.client.call(OfferRoutes.choices, id).offers.map(\.price) == [money("55")]
      )

      try await market.play(page(used: "55"), page(used: nil), page(used: "55"))
      #expect(try await market.client.call(OfferRoutes.choices, id).offers == [])
      // A true fall is told, though it is above the wrong price.
      try await market.play(page(used: "60"))
      #expect(try await market.user.inbox().map { $0.withdrawnAt != nil } == [false, true])
      #expect(
        try await usedPrices(of: id, seenBy: market.user).map { $0.retractedAt != nil } == [
          false, true, true, false,
        ]
      )
      try await market.client.call(OfferRoutes.restore, wrong)
      #expect(try await market.user.inbox()[1].withdrawnAt == nil)
    }
  }

  @Test func theAdministratorRetractsAnOfferAndTheDropFromIt() async throws {
    try await Market.run { market in
      let id = try await market.add(page(used: "70")).id
      try await market.client.call(
        TrackingRoutes.save,
        id,
        .with { $0.offerRules = [OfferRule(kind: .used, rule: .always())] }
      )
      try await market.play(page(used: "85"), page(used: "70"))
      let admin = try await market.stack.signUpAdmin()
      try await admin.client.call(
        OfferRoutes.retract,
        PathPair(id, usedPrices(of: id, seenBy: admin)[1].id)
      )
      #expect(try await market.user.inbox().map { $0.withdrawnAt != nil } == [true])
      let line = try await market.client.call(OfferRoutes.period, id, ChartQuery()).lines[0]
      #expect(Set(line.points.compactMap(\.amount)) == [money("70").amount])
    }
  }

  @Test func offersMoveWithTheAccountAndAlertNobody() async throws {
    try await Market.run { old in
      let id = try await old.add(page(used: "70")).id
      try await old.client.call(
        TrackingRoutes.save,
        id,
        .with { $0.offerRules = [OfferRule(kind: .used, rule: .always())] }
      )
      try await old.play(page(used: "75"))
      let file = try await old.client.call(AccountRoutes.export).data
      try await Market.run { new in
        new.stack.clock.advance(hours: 24)
        let stranger = try await new.stack.signUp()
        for _ in 1...2 {
          try await new.client.call(AccountRoutes.import, Upload(file, options: Empty()))
        }
        try await new.play(page(used: "60"))
        let moved = try await new.client.call(TrackingRoutes.list, TrackingQuery()).items[0].id
        #expect(
          try await usedPrices(of: moved, seenBy: new.user).map(\.offer.price)
            == ["60", "75", "70"].map(money)
        )
        #expect(
          try await usedPrices(of: moved, seenBy: stranger).map(\.offer.price) == [money("60")]
        )
        #expect(try await new.alertKinds() == [])
      }
    }
  }

  @Test func aComparisonByUnitAlertsOnTheUnitPrice() async throws {
    try await Market.run { market in
      let (small, large) = ("https://shop.example/small", "https://other.example/large")
      func coffee(_ price: String, perKilogram: String) -> Reading {
        .price(price) { $0.unitPrice = UnitPrice(shown(perKilogram), per: "kg") }
      }
      let ids = try await [
        market.add(coffee("6", perKilogram: "24"), at: small).id,
        market.add(coffee("20", perKilogram: "20"), at: large).id,
      ]
      let id = try await market.client.call(
        ComparisonRoutes.create,
        NewComparison(productIds: ids, rule: target("5.50"))
      ).id
      var change = ComparisonUpdate()
      change.ranksByUnit = true
      #expect(
        try await refusal { try await market.client.call(ComparisonRoutes.update, id, change) }?
          .field == "rule"
      )
      change.rule = .always()
      #expect(try await market.client.call(ComparisonRoutes.update, id, change).unit == .kilogram)

      // The lowest total falls, and is still not the cheapest coffee.
      try await market.play(coffee("5.25", perKilogram: "21"), at: small)
      #expect(try await market.alertKinds() == [])
      try await market.play(coffee("18", perKilogram: "18"), at: large)
      #expect(
        try await market.user.inbox().map { $0.body.prefix(28) } == ["Now €18.00/kg, was €20.00/kg"]
      )
      // A smaller pack for less is no drop.
      try await market.play(coffee("15.20", perKilogram: "19"), at: large)
      #expect(try await market.alertKinds().count == 1)
    }
  }

  @Test func figuresFollowThePeriod() async throws {
    try await Market.run { market in
      let id = try await market.track("100")
      let start = market.stack.clock.now
      try await market.play(.price("80"), .price("90"), .price("90"), hoursApart: 10)
      func figures(fromHour: Double, toHour: Double) async throws -> [String?] {
        let query = ChartQuery(from: start + fromHour * 3600, to: start + toHour * 3600)
        let period = try await market.client.call(OfferRoutes.period, id, query)
        return [period.lowest, period.average, period.highest].map { $0?.amountText }
      }
      #expect(try await figures(fromHour: -5, toHour: 99) == ["80.00", "90.00", "100.00"])
      #expect(try await figures(fromHour: 15, toHour: 99) == ["80.00", "86.67", "90.00"])
      #expect(try await figures(fromHour: 1, toHour: 2) == ["100.00", "100.00", "100.00"])
      #expect(try await figures(fromHour: 50, toHour: 60) == [nil, nil, nil])
    }
  }

  @Test func thePagesUnitPriceBeatsTheTitle() async throws {
    try await Market.run { market in
      let stated = Reading.price("6") {
        ($0.title, $0.unitPrice) = ("Coffee 250 g", UnitPrice(shown("1.20"), per: "100 g"))
      }
      let coffee = try await market.add(stated)
      #expect(coffee.unitPrice == UnitCost(price: money("12"), unit: .kilogram))
      let kettle = Reading.price("30") { ($0.title, $0.department) = ("Kettle 1.7 l", .appliances) }
      let appliance = try await market.add(kettle, at: "https://shop.example/2")
      #expect(appliance.unitPrice == nil)
    }
  }

  @Test(arguments: [
    ("Olive oil 750ml", "16.00 litre"), ("Acqua 6 x 1,5 L", "1.33 litre"),
    ("Beans 250 g (Pack of 4)", "12.00 kilogram"),
    ("Tea 16 oz (454 g)", "26.46 kilogram"), ("Cola 330ml x 24", "1.52 litre"),
    ("Batteries AA, 24 Count", "0.50 piece"),
    ("Socks 6-Pack", "2.00 piece"), ("Lotion 8 fl. oz", "50.72 litre"), ("Phone 5G 128GB", nil),
    ("Towel 40 x 60", nil),
    ("Collar for dogs of 10-25 kg", nil), ("Flour 1.000 g", nil),
    ("Shampoo 250 ml + balm 100 ml", nil),
    ("Cream 50 ml twin pack", nil), ("Salt 0 g", nil), ("Solution 1g/L", nil),
    ("Sand 999999 kg x 999999", nil),
    ("Headphones XM5 L", nil),
    ("Eieren 10 stuk", "1.20 piece"), ("Yumurta 30 adet", "0.40 piece"),
  ])
  func aTitleGivesASizeOnlyBeyondDoubt(title: String, expected: String?) {
    let cost = PackSize(title: title)?.cost(at: money("12"))
    #expect(cost.map { "\($0.price.amountText) \($0.unit)" } == expected)
  }
}
