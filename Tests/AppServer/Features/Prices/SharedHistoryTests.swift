import API
import Foundation
import MagpieClient
import Money
import ScraperContract
import TestStack
import Testing

@Suite struct SharedHistoryTests {
  @Test func importedHistoryReachesTheHouseholdOnlyWhileItIsShared() async throws {
    try await Market.run { market in
      let (mate, stranger) = try await (market.housemate(), market.stack.signUp())
      let id = try await market.track("100")
      try await market.importPast(["70", "80"])
      func lines(for user: TestUser) async throws -> [String] {
        try await user.client.call(OfferRoutes.period, id, ChartQuery()).lines.map {
          "\($0.sharedBy ?? "") \($0.points.compactMap(\.amount))"
        }
      }
      #expect(try await lines(for: mate) == [])
      try await market.client.call(TrackingRoutes.save, id, .with { $0.sharesHistory = true })
      #expect(try await lines(for: mate) == ["\(market.user.session.user.username) [70, 80, 80]"])
      #expect(try await lines(for: stranger) == [])
      #expect(try await mate.client.call(ProductRoutes.get, id).lowest == money("100"))
      try await market.client.call(MemberRoutes.remove, mate.id)
      #expect(try await lines(for: mate) == [])
    }
  }

  @Test func aHousematesPastCountsInTheFiguresAndTheVerdict() async throws {
    try await Market.run { market in
      let mate = try await market.housemate()
      let id = try await market.track("100", .with { $0.sharesHistory = true })
      try await market.importPast(Array(repeating: ["120", "140"], count: 10 * 24).flatMap(\.self))
      let period = try await mate.client.call(OfferRoutes.period, id, ChartQuery())
      #expect([period.lowest, period.average, period.highest] == ["100", "130", "140"].map(money))
      let verdict = try await mate.client.call(ProductRoutes.verdict, id, VerdictQuery())
      #expect(verdict.text == "Lowest in all 20 days on record.")
      #expect([period.sharedBy, verdict.sharedBy] == [[market.username], [market.username]])
      #expect(try await mate.client.call(ProductRoutes.get, id).shared == nil)

      try await market.client.call(TrackingRoutes.save, id, .with { $0.sharesHistory = false })
      #expect(
        try await mate.client.call(OfferRoutes.period, id, ChartQuery()).highest == money("100")
      )
      #expect(
        try await mate.client.call(ProductRoutes.verdict, id, VerdictQuery()).kind == .tooShort
      )
    }
  }

  @Test func aNewerPriceIsShownAndAlertsNobodyElse() async throws {
    try await Market.run { market in
      let (mate, stranger) = try await (market.housemate(), market.stack.signUp())
      let id = try await market.track("100", .with { $0.sharesHistory = true })
      for user in [mate, stranger] {
        try await user.client.call(TrackingRoutes.save, id, SaveTracking(rule: target("95")))
      }
      func shared(with user: TestUser) async throws -> SharedPrice? {
        let inList = try await user.client.call(TrackingRoutes.list, TrackingQuery()).items[0]
          .product.shared
        #expect(try await user.client.call(ProductRoutes.get, id).shared == inList)
        return inList
      }
      market.stack.clock.advance(hours: 1)
      try await market.client.call(PageRoutes.typePrice, id, TypedPrice(price: money("90")))
      let seen = try #require(await shared(with: mate))
      #expect(
        seen.price == money("90") && seen.origin == .typed && seen.sharedBy == market.username
      )
      #expect(try await shared(with: stranger) == nil)
      #expect(try await mate.client.call(TrackingRoutes.get, id).alreadyMet == false)

      // The housemate's own readings on either side leave no time for the other's price to fill.
      try await market.play(.price("100"))
      #expect(try await shared(with: mate) == nil)
      #expect(
        try await mate.client.call(OfferRoutes.period, id, ChartQuery()).lowest == money("100")
      )
      #expect(try await mate.inbox().allSatisfy { $0.subjectId != id.description })
    }
  }
}

extension Market {
  fileprivate var username: String { user.session.user.username }
}
