import API
import Foundation
import Localization
import Money
import TestSupport
import Testing

@testable import Prices

@Suite struct HistoryTests {
  @Test func theAverageWeighsByKnownTime() {
    #expect(
      PriceSummary(PastPrices(spans("100 100 100 - - 60"))).average(readAt: nil) == money("90")
    )
    var apart = spans("100 60")
    apart[1].firstSeen += 90 * 86400
    apart[1].lastSeen += 90 * 86400
    #expect(PriceSummary(PastPrices(apart)).average(readAt: nil) == money("80"))
  }

  @Test func theRunningFiguresAgreeWithTheWholeHistory() throws {
    var random = SeededRandom(seed: 9)
    for _ in 0..<200 {
      let prices = (0..<random.int(20...90)).map { _ in random.int(50...70) }
      let whole = spans(prices.map(String.init).joined(separator: " "), daysEach: 2)
      // Stored and read back half way, as between two checks.
      var past = try JSON.decode(
        PastPrices.self,
        from: JSON.encode(PastPrices(Array(whole.prefix(10))))
      )
      for span in whole.dropFirst(10) { past.append(span) }
      let statistics = try #require(past.statistics)
      let current = try #require(prices.last)
      let lastLower = prices.lastIndex { $0 < current }
      let began = prices.lastIndex { $0 != current }.map { $0 + 1 } ?? 0
      #expect(
        statistics.lowest == Amount("\(prices.min() ?? 0)")
          && statistics.highest == Amount("\(prices.max() ?? 0)")
      )
      #expect(statistics.lastLower?.seconds == lastLower.map { Double($0 + 1) * 2 * 86400 })
      #expect(
        statistics.wasDearer == prices.dropFirst((lastLower ?? -1) + 1).contains { $0 > current }
      )
      #expect(
        statistics.lowestInMonthBefore
          == prices[..<began].suffix(15).min().flatMap { Amount("\($0)") }
      )
    }
  }

  @Test func whatIsKeptOfAHistoryStopsGrowing() throws {
    let rising = spans((1...3000).map(String.init).joined(separator: " "))
    let sizes = try [1500, 3000].map { try JSON.encode(PastPrices(Array(rising.prefix($0)))).count }
    #expect(sizes[1] < sizes[0] * 11 / 10)
    #expect(PastPrices(rising).statistics?.lowest == Amount("1"))
  }

  @Test func noAmountTraps() {
    var random = SeededRandom(seed: 5)
    let amounts = ["0.000001", "0.0012", "0.004", "1", "999999999999.999999", "500000000000"]
    for _ in 0..<300 {
      let words = (0..<6).map { _ in
        random.pick(amounts)
          + random.pick(["", "+", "/"].map { $0.isEmpty ? "" : $0 + random.pick(amounts) })
      }
      var history = spans(words.joined(separator: " "), daysEach: 20)
      history[5].listPrice = Amount(random.pick(amounts))
      let past = PastPrices(history)
      #expect(Verdict(past, in: .english).kind != .noPrice)
      #expect(PriceSummary(past).average(readAt: .distantFuture)?.amount ?? .zero > .zero)
      let watch = TrackedRule(rule: random.pick([.always(), .percent(99.99), target("1")]))
      for move in RuleReplay(history).run(watch, from: .distantPast).firings {
        #expect(
          AlertText(
            causes: [.tracking(.rule)],
            product: "Part",
            shop: "shop.example",
            move: move,
            past: past
          ).body.text(in: .english)
            .hasPrefix("Now ")
        )
      }
    }
  }

  @Test(arguments: [
    ("100 90", 2.0, "The history is too short to judge this price."),
    ("100 100 100", 10, "About its usual price."),
    ("100 110 90", 10, "Lowest in all 29 days on record."),
    ("80 120 120 120 90", 10, "Lowest in 39 days."),
    ("80 80 110", 10, "22% over its average price."),
    ("100 -", 20, "There is no price to judge."),
  ])
  func judges(prices: String, daysEach: Double, text: String) {
    #expect(Verdict(PastPrices(spans(prices, daysEach: daysEach)), in: .english).text == text)
  }

  @Test func exposesAnInflatedDiscount() {
    var spans = spans("62 100 60", daysEach: 20)
    spans[2].listPrice = money("100").amount
    let verdict = Verdict(PastPrices(spans), in: .english)
    #expect(
      verdict.text.hasSuffix(
        "Advertised 40% off, but only 3% under its lowest price of the 30 days before."
      )
    )
    #expect(Verdict(PastPrices([spans[2]]), in: .english).actualPercent == nil)
  }

  @Test func schedulesWhatMattersSooner() {
    let schedule = CheckSchedule(usual: 5 * 3600, shortest: 1800)
    let now = Date(timeIntervalSince1970: 0)
    func hours(
      isWatched: Bool = true,
      minutes: Int? = nil,
      _ change: (inout PriceHistory.CheckState) -> Void = { _ in }
    ) -> Double {
      var check = PriceHistory.CheckState(
        status: .inStock,
        readAt: now,
        waitingSince: now,
        nextCheckAt: now
      )
      change(&check)
      let demand = CheckSchedule.Demand(isWatched: isWatched, wantedMinutes: minutes)
      return schedule.nextCheck(after: check, demand: demand).timeIntervalSince(now) / 3600
    }
    #expect(
      [hours(), hours { $0.volatileUntil = now + 1 }, hours(isWatched: false)] == [5, 2.5, 20]
    )
    #expect([hours(minutes: 60), hours(minutes: 1200)] == [1, 5])
    #expect(hours { $0.failures = 3 } == 20)
    #expect(
      [2, 9].map { failures in hours { ($0.status, $0.failures) = (.notFound, failures) } } == [
        20, 168,
      ]
    )
  }
}
