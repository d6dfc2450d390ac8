import API
import Foundation
import Money
import Runtime

/// Running figures about one series. Their size does not grow with the history.
struct PriceStatistics: Codable, Sendable {
  /// A price that nothing since has undercut.
  struct Low: Codable, Sendable {
    var amount: Amount
    var until: Date
    /// The series' `seconds` at that time.
    var seconds: Double
  }

  private struct KnownTime: Codable, Sendable {
    let from: Date
    var to: Date
  }

  static let month: TimeInterval = .days(30)
  private static let sparklineLength = 20
  private static let longestList = 100

  private(set) var highest: Amount
  /// Price times seconds, and the seconds for which a price is known.
  private(set) var weight = 0.0
  private(set) var seconds = 0.0
  private(set) var sparkline: [Amount] = []
  /// Something was dearer than the current price since anything was last cheaper.
  private(set) var wasDearer = false
  /// The lowest price of the 30 days before the current one, and how much of that time is known.
  private(set) var lowestInMonthBefore: Amount?
  private(set) var secondsInMonthBefore = 0.0
  /// Oldest and lowest first. The last is the current price.
  private var lows: [Low] = []
  private var recentlyKnown: [KnownTime] = []

  init(startingAt amount: Amount) {
    highest = amount
  }

  var lowest: Amount { lows.first?.amount ?? highest }
  /// The last price that was under the current one.
  var lastLower: Low? { lows.dropLast().last }

  mutating func begin(_ amount: Amount, at time: Date) {
    guard amount != sparkline.last else { return }
    highest = max(highest, amount)
    sparkline = (sparkline + [amount]).suffix(Self.sparklineLength)
    noteMonth(before: time)
    wasDearer = lows.contains { $0.amount > amount }
    lows.removeAll { $0.amount >= amount }
    lows.append(Low(amount: amount, until: time, seconds: seconds))
    if lows.count > Self.longestList { mergeClosestLows() }
  }

  /// The current price is known to have held for this time.
  mutating func hold(from start: Date, to end: Date) {
    guard let amount = sparkline.last, let current = lows.indices.last else { return }
    let duration = max(0, end.timeIntervalSince(start))
    weight += amount.approximation * duration
    seconds += duration
    lows[current].until = end
    lows[current].seconds = seconds
    if let last = recentlyKnown.indices.last, start.timeIntervalSince(recentlyKnown[last].to) < 1 {
      recentlyKnown[last].to = end
    } else {
      recentlyKnown.append(KnownTime(from: start, to: end))
    }
    recentlyKnown.removeAll { $0.to < end - Self.month }
    recentlyKnown = recentlyKnown.suffix(Self.longestList)
  }

  private mutating func noteMonth(before time: Date) {
    let start = time - Self.month
    lowestInMonthBefore = lows.first { $0.until > start }?.amount
    secondsInMonthBefore = recentlyKnown.reduce(0) { sum, known in
      sum + max(0, known.to.timeIntervalSince(max(known.from, start)))
    }
  }

  /// The lower price is taken to have lasted as long as the other, so a verdict may understate but
  /// never flatter.
  private mutating func mergeClosestLows() {
    let older = lows.indices.dropLast(2)
    func distance(_ index: Int) -> TimeInterval {
      lows[index + 1].until.timeIntervalSince(lows[index].until)
    }
    guard let closest = older.min(by: { distance($0) < distance($1) }) else { return }
    lows[closest + 1].amount = lows[closest].amount
    lows.remove(at: closest)
  }
}
