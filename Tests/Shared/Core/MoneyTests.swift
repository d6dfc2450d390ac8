import API
import Foundation
import Money
import TestSupport
import Testing

@Suite struct MoneyTests {
  @Test func noArithmeticTrapsOrGivesAnAmountThatCannotBeReadBack() {
    var random = SeededRandom(seed: 14)
    let edges: [Int64] = [
      .min, -1, 0, 1, 4999, 999_999_999_999_995_000, 999_999_999_999_999_999, .max,
    ]
    for _ in 0..<2000 {
      let amounts = (0..<random.int(1...30)).map { _ in Amount(millionths: random.pick(edges)) }
      let sum = amounts.reduce(.zero, +)
      for result in [
        sum, sum - amounts[0], sum.magnitude, sum.rounded(decimals: random.int(0...6)),
      ] {
        #expect(Amount(result.description) == result)
      }
    }
  }

  @Test(arguments: [
    ("2879.2 EUR", "2879.20"), ("1200.00 JPY", "1200"), ("1.25 KWD", "1.250"),
    ("0.035 USD", "0.035"),
    ("-0.5 EUR", "-0.50"),
  ])
  func writesTheCurrencysDecimals(text: String, amount: String) {
    #expect(Money(text)?.amountText == amount)
  }

  @Test(arguments: [
    "", ".", "1.", ".5", "1,5", "1e3", "+1", "--1", "1.2.3", "1234567890123", "0.1234567", "NaN",
    " 1",
  ])
  func refusesAnythingButPlainDecimals(text: String) {
    #expect(Amount(text) == nil)
  }

  @Test(arguments: [("1.005", "1.01"), ("1.004999", "1"), ("-1.005", "-1.01")])
  func roundsHalfAwayFromZero(amount: String, rounded: String) {
    #expect(Amount(amount)?.rounded(decimals: 2) == Amount(rounded))
  }

  @Test func survivesTextJSONAndScaling() throws {
    var random = SeededRandom(seed: 1)
    for _ in 0..<2000 {
      let money = Money(
        Amount(millionths: Int64(random.int(-999_999_999_999_999...999_999_999_999_999))),
        random.pick(Currency.all)
      )
      #expect(Money(money.description) == money)
      #expect(try JSON.decode(Money.self, from: JSON.encode(money)) == money)
      let factor = Int64(random.int(1...1000))
      #expect(money.amount.scaled(by: factor, over: 1)?.scaled(by: 1, over: factor) == money.amount)
    }
  }

  @Test func scalingOutOfRangeGivesNothing() {
    #expect(Amount("999999999999")?.scaled(by: 2, over: 1) == nil)
    #expect(Amount("1")?.scaled(by: 1, over: 0) == nil)
  }
}
