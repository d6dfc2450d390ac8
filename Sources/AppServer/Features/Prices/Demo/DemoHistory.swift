import API
import Foundation
import Money
import Runtime
import ScraperContract

/// A year of made-up prices that swing around an item's usual one. It is the same at every run.
struct DemoHistory {
  private static let length = TimeInterval.days(365)
  private static let outletShipping = Amount(units: 490, decimals: 2)

  /// The item's place in `DemoItem.all`, which makes each history a different one.
  let index: Int
  let shop: String

  private var isOutlet: Bool { shop.contains("outlet") }

  private var stepCount: Int {
    let fewest = isOutlet ? 7 : 14
    return fewest + (index * 5 + shop.count) % 13
  }

  func spans(until now: Date) -> [Span] {
    let stepLength = Self.length / Double(stepCount)
    return (0..<stepCount).map { step in
      let start = now - Self.length + Double(step) * stepLength
      let amount = amount(at: step)
      return Span(
        firstSeen: start,
        lastSeen: start + stepLength - .hours(1),
        runs: 2,
        reader: Reading.currentReader,
        status: isSoldOut(at: step) ? .outOfStock : .inStock,
        amount: amount,
        currency: .euro,
        shipping: isOutlet ? Self.outletShipping : nil,
        evidenceSource: Evidence.Source.jsonLD.rawValue,
        evidenceText: amount?.description,
        origin: .demo
      )
    }
  }

  private func amount(at step: Int) -> Amount? {
    let quickSwing = 0.09 * sin(Double(step * (index + 3) + shop.count))
    let slowSwing = 0.06 * cos(Double(step) * 0.7 + Double(index))
    let cents = Int64(Double(DemoItem.all[index].cents) * (1 + quickSwing + slowSwing))
    let wholeEuros = cents / 100
    return Amount(units: wholeEuros * 100 + 99, decimals: 2)
  }

  private func isSoldOut(at step: Int) -> Bool {
    let isLast = step == stepCount - 1
    return !isLast && (step + index) % 11 == 7
  }
}
