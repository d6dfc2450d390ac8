import API
import Foundation
import Money
import TestSupport
import Testing

@testable import Prices

/// One span a day. `-` is out of stock, and `150!` a sudden rise that only one run saw.
func history(_ script: String, daysEach: Double = 1) -> History {
  History(
    script.split(separator: " ").enumerated().map { index, word in
      let start = Date(timeIntervalSince1970: Double(index) * daysEach * 86400)
      let price = word == "-" ? nil : money(word.filter { $0 != "!" }.replacing("$", with: " USD"))
      return Span(
        firstSeen: start, lastSeen: start + daysEach * 86400 - 1, isSuddenRise: word.hasSuffix("!"),
        status: price == nil ? .outOfStock : .inStock,
        amount: price?.amount, currency: price?.currency)
    })
}

@Suite struct AlertRuleTests {
  static let cases: [(AlertRule, String, String)] = [
    (.always(), "100 99.99 99.99 105 101", "99.99 101"),
    (.always(), "100 - 100 - 90", "90"),
    (.always(quietDays: 3), "100 90 95 90 85 95 99 90", "90 85 90"),
    (.never, "100 50", ""),
    (.percent(10), "100 90.01 90 89.50 89.10 95 90", "90 89.1 90"),
    (.percent(10), "- 100 95 90", "90"),
    (.percent(10), "100 120 105", ""),
    (target("80"), "100 80 79.50 79.20 79.90 79 78.40", "80 79.2 78.4"),
    (target("80"), "100 75 - 75 81 80", "75 80"),
    (target("80"), "70 75 72 69.99", "69.99"),
    (target("80"), "- 70", "70"),
    (.always(), "100 150! 100", ""),
    (.always(), "100 150! 110", ""),
    (.always(), "100 150! 90", "90"),
    (.always(), "100 150 100", "100"),
    (target("80"), "100 75 150! 75", "75"),
    (.always(), "100 90$ 80$", "80"),
    (.percent(10), "100 50$ 46$ 45$", "45"),
    (.target(money("80").amount, .euro), "100 70$ 60$", ""),
  ]

  @Test(arguments: cases)
  func fires(rule: AlertRule, prices: String, expected: String) {
    let firings = rule.replay(history(prices), from: Date(timeIntervalSince1970: 0)).firings
    #expect(firings.map(\.price.amount.description).joined(separator: " ") == expected)
  }

  @Test(arguments: [
    (target("80"), "70 - 75", "75"), (.percent(10), "100 - 85 76.50", "76.5"), (.always(), "100 - 90", "90"),
  ])
  func aRuleSavedWhileSoldOutStartsFromTheNextPrice(rule: AlertRule, prices: String, expected: String) {
    let firings = rule.replay(history(prices), from: Date(timeIntervalSince1970: 86400)).firings
    #expect(firings.map(\.price.amount.description) == [expected])
  }

  @Test func aFleetingRiseIsNoBaseline() {
    let firings = AlertRule.percent(10).replay(history("100 150! 100 98 90"), from: Date(timeIntervalSince1970: 86400))
      .firings
    #expect(firings.map(\.price) == [money("90")])
  }

  @Test func noRuleEverFiresOnARiseOrOverItsThreshold() {
    var random = SeededRandom(seed: 3)
    for _ in 0..<300 {
      let script =
        "100 "
        + (0..<25).map { _ in random.int(0...6) == 0 ? "-" : String(random.int(60...120)) }.joined(separator: " ")
      let rule = random.pick([.always(), .always(quietDays: 5), .percent(15), target("85")])
      for move in rule.replay(history(script), from: Date(timeIntervalSince1970: 0)).firings {
        #expect(move.change?.direction == .down)
        #expect(rule == .always() || rule == .always(quietDays: 5) || move.price.amount <= money("85").amount)
      }
    }
  }
}
