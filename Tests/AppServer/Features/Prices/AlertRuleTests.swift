import API
import Foundation
import Money
import TestSupport
import Testing

@testable import Prices

/// One span a day. `-` is out of stock, and `150!` a sudden rise that only one run saw.
func spans(_ script: String, daysEach: Double = 1) -> [Span] {
  script.split(separator: " ").enumerated().map { index, word in
    let start = Date(timeIntervalSince1970: Double(index) * daysEach * 86400)
    // `100+5` has shipping, and `100/5` a coupon.
    let parts = word.filter { $0 != "!" }.replacing("$", with: " USD").split { "+/".contains($0) }
      .map(String.init)
    let price = word == "-" ? nil : money(parts[0])
    let extra = parts.dropFirst().first.flatMap(Amount.init)
    return Span(
      firstSeen: start,
      lastSeen: start + daysEach * 86400 - 1,
      isSuddenRise: word.hasSuffix("!"),
      status: price == nil ? .outOfStock : .inStock,
      amount: price?.amount,
      currency: price?.currency,
      shipping: word.contains("+") ? extra : nil,
      coupon: word.contains("/") ? extra : nil
    )
  }
}

private func firings(
  of rule: AlertRule,
  over script: String,
  savedOnDay day: Double = 0
) -> [PriceMove] {
  RuleReplay(spans(script)).run(
    TrackedRule(rule: rule),
    from: Date(timeIntervalSince1970: day * 86400)
  ).firings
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
    (.target(money("85").amount, Currency("USD")), "100$ 92 80$ 92 80$", "80"),
    (.percent(10), "100$ 92 95$ 85 90$", "90"),
    (.always(), "100$ 92 90$ 92", "90"),
    (.always(), "289+14.90 279+39.90", ""),
    (.always(), "289+14.90 279+19.90 270", "279 270"),
    (.always(), "289+14.90 289+0", ""),
    (target("280"), "289+14.90 279+39.90 279+14.90", "279"),
    (target("25"), "29.99 29.99/5 29.99/5 29.99 29.99/5", "24.99 24.99"),
    (.always(), "30/5 27", ""),
    (.always(), "30 30/30", ""),
    (.percent(10), "0.000002 0.000002 0.000001", "0.000001"),
  ]

  @Test(arguments: cases)
  func fires(rule: AlertRule, prices: String, expected: String) {
    let firings = firings(of: rule, over: prices)
    #expect(firings.map(\.paid.amount.description).joined(separator: " ") == expected)
  }

  @Test(arguments: [
    (target("80"), "70 - 75", "75"), (.percent(10), "100 - 85 76.50", "76.5"),
    (.always(), "100 - 90", "90"),
  ])
  func aRuleSavedWhileSoldOutStartsFromTheNextPrice(
    rule: AlertRule,
    prices: String,
    expected: String
  ) {
    let firings = firings(of: rule, over: prices, savedOnDay: 1)
    #expect(firings.map(\.price.amount.description) == [expected])
  }

  @Test func aFleetingRiseIsNoBaseline() {
    let firings = firings(of: .percent(10), over: "100 150! 100 98 90", savedOnDay: 1)
    #expect(firings.map(\.price) == [money("90")])
  }

  @Test func noRuleEverFiresOnARiseOrOverItsThreshold() {
    var random = SeededRandom(seed: 3)
    for _ in 0..<300 {
      let script =
        "100 "
        + (0..<25).map { _ in random.int(0...6) == 0 ? "-" : String(random.int(60...120)) }.joined(
          separator: " "
        )
      let rule = random.pick([.always(), .always(quietDays: 5), .percent(15), target("85")])
      for move in firings(of: rule, over: script) {
        #expect(move.change?.direction == .down)
        #expect(
          rule == .always() || rule == .always(quietDays: 5)
            || move.price.amount <= money("85").amount
        )
      }
    }
  }
}
