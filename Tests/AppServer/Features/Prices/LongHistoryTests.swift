import API
import Foundation
import MagpieClient
import Money
import ScraperContract
import TestStack
import TestSupport
import Testing

@Suite struct LongHistoryTests {
  @Test func aChartKeepsEveryRangesLowAndHighAndPagesKeepEveryChange() async throws {
    try await Market.run { market in
      var random = SeededRandom(seed: 4)
      let prices = (0..<5000).map { _ in
        random.int(0...20) == 0 ? "-" : String(random.int(1000...99999))
      }
      let id = try await market.add(.price("5000")).id
      try await market.importPast(prices)
      for length in [2, 700, 2100, 3000, 4000, 4900] {
        let first = random.int(0...5000 - length)
        let from = Market.pastStart + Double(first) * 3600
        let query = ChartQuery(from: from, to: from + Double(length) * 3600 - 1)
        let points = try await market.client.call(ProductRoutes.chart, id, query).points
        let (drawn, inside) = (
          points.compactMap(\.amount), prices[first..<first + length].compactMap(Amount.init)
        )
        #expect(points.count <= 500 && points.map(\.at) == points.map(\.at).sorted())
        #expect(drawn.min() == inside.min() && drawn.max() == inside.max())
        #expect(!points.contains { $0.state == .unchecked })
      }
      let listed = try await market.client.items(
        ProductRoutes.prices,
        id,
        HistoryQuery(),
        pageSize: 100
      ).all()
      #expect(
        listed.dropFirst().map(\.price.amount.description) == prices.filter { $0 != "-" }.reversed()
      )
      #expect(listed.dropFirst().dropLast().allSatisfy { $0.change != nil })
    }
  }

  @Test func oneEntryStandsForAnyNumberOfSpans() async throws {
    try await Market.run { market in
      let id = try await market.add(.price("5")).id
      try await market.importPast(["9"] + Array(repeating: ["7", "-"], count: 100).joined())
      let entries = try await market.entries(id)
      #expect(entries.map(\.price.amount.description) == ["5", "7", "9"])
      #expect(entries[1].lastSeenAt.timeIntervalSince(entries[1].observedAt) == 199 * 3600)
    }
  }

  @Test func daysWithoutACheckAreAGapInTheChart() async throws {
    try await Market.run { market in
      let id = try await market.add(.price("100")).id
      try await market.play(.price("100"))
      try await market.play(.price("90"), hoursApart: 24 * 9)
      let states = try await market.client.call(ProductRoutes.chart, id, ChartQuery()).points.map(
        \.state
      )
      #expect(states == [.inStock, .inStock, .unchecked, .inStock])
    }
  }
}
