import API
import Foundation
import Money
import TestSupport
import Testing

@testable import Prices

@Suite struct HistoryTests {
  @Test func theAverageWeighsByKnownTime() {
    #expect(PriceSummary(history("100 100 100 - - 60")).average(readAt: nil) == money("90"))
    var spans = history("100 60").spans
    (spans[1].firstSeen, spans[1].lastSeen) = (spans[1].firstSeen + 90 * 86400, spans[1].lastSeen + 90 * 86400)
    #expect(PriceSummary(History(spans)).average(readAt: nil) == money("80"))
    #expect(
      PriceChart(History(spans), from: .distantPast, to: .distantFuture).points.map(\.state) == [
        .inStock, .inStock, .unchecked, .inStock, .inStock,
      ])
  }

  @Test func aChartKeepsEveryRangesLowAndHigh() {
    var random = SeededRandom(seed: 4)
    let long = history(
      (0..<4000).map { _ in random.int(0...20) == 0 ? "-" : String(random.int(1000...99999)) }.joined(separator: " "))
    for _ in 0..<12 {
      let first = random.int(0...3000)
      let inside = long.spans[first...].prefix(random.int(2...3000))
      let chart = PriceChart(long, from: long.spans[first].firstSeen, to: inside.last?.lastSeen ?? .distantFuture)
      let amounts = chart.points.compactMap(\.amount)
      #expect(chart.points.count <= 500 && chart.points.map(\.at) == chart.points.map(\.at).sorted())
      #expect(amounts.min() == inside.compactMap(\.amount).min() && amounts.max() == inside.compactMap(\.amount).max())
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
    #expect(Verdict(history(prices, daysEach: daysEach), language: .en).text == text)
  }

  @Test func exposesAnInflatedDiscount() {
    var spans = history("62 100 60", daysEach: 20).spans
    spans[2].listPrice = money("100").amount
    let verdict = Verdict(History(spans), language: .en)
    #expect(verdict.text.hasSuffix("Advertised 40% off, but only 3% under its lowest price of the 30 days before."))
    #expect(Verdict(History([spans[2]]), language: .en).actualPercent == nil)
  }

  @Test func schedulesWhatMattersSooner() {
    let schedule = Schedule(usual: 5 * 3600, shortest: 1800)
    func hours(_ facts: Schedule.Facts) -> Double { schedule.interval(facts) / 3600 }
    #expect(
      hours(.init(isWatched: true)) == 5 && hours(.init(isWatched: true, isVolatile: true)) == 2.5
        && hours(.init()) == 20)
    #expect(
      hours(.init(isWatched: true, wantedMinutes: 60)) == 1 && hours(.init(isWatched: true, wantedMinutes: 1200)) == 5)
    #expect(
      hours(.init(isWatched: true, status: .error, failures: 3)) == 20
        && hours(.init(status: .notFound, failures: 9)) == 168)
  }
}
