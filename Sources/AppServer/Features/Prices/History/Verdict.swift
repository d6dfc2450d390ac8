import API
import Foundation
import Localization
import Money
import Runtime

extension Verdict {
  /// With fewer known days than this, no price is called low or high.
  static let shortestHistory = 14
  /// A price this many percent from the average is no longer the usual one.
  private static let unusualPercent = 3

  init(_ past: PastPrices, in locale: UserLocale) {
    self.init(judging: past)
    text = wording.text(in: locale)
  }

  /// Without its `text`.
  init(judging past: PastPrices) {
    self.init(kind: .noPrice, knownDays: 0, text: "")
    judge(past)
  }

  var wording: LocalizedText { LocalizedText(joining: [standing, discount]) }

  private static func days(_ seconds: Double) -> Int {
    // Stored times are rounded, which must not cost a whole day.
    Int((seconds + 0.01) / .days(1))
  }

  private mutating func judge(_ past: PastPrices) {
    guard let statistics = past.statistics else { return }
    knownDays = Self.days(statistics.seconds)
    guard let current = past.offered, let price = current.amount else { return }

    if let listPrice = current.listPrice, listPrice > price {
      advertisedPercent = (listPrice - price).wholePercent(of: listPrice)
      let isMonthKnown = Self.days(statistics.secondsInMonthBefore) >= Self.shortestHistory
      if isMonthKnown, let lowest = statistics.lowestInMonthBefore {
        actualPercent = (lowest - price).wholePercent(of: lowest)
      }
    }

    kind = .tooShort
    guard knownDays >= Self.shortestHistory,
      let average = PriceSummary(past).average(readAt: nil)?.amount
    else { return }
    let fromAverage = (price - average).wholePercent(of: average)
    percentFromAverage = fromAverage
    let daysSinceLower = Self.days(statistics.seconds - (statistics.lastLower?.seconds ?? 0))
    // A price that has not moved is not "the lowest": something since must have been dearer.
    if price < average, statistics.wasDearer, daysSinceLower >= Self.shortestHistory {
      kind = statistics.lastLower == nil ? .lowestEver : .lowestInDays
      lowestInDays = daysSinceLower
    } else if abs(fromAverage) >= Self.unusualPercent {
      kind = fromAverage < 0 ? .belowAverage : .aboveAverage
    } else {
      kind = .usual
    }
  }

  private var standing: LocalizedText {
    let days = lowestInDays ?? knownDays
    let percent = abs(percentFromAverage ?? 0)
    return switch kind {
    case .noPrice, .unknown: LocalizedText("There is no price to judge.")
    case .tooShort: LocalizedText("The history is too short to judge this price.")
    case .lowestEver:
      LocalizedText(
        "Lowest in the {count} day on record.",
        plural: "Lowest in all {count} days on record.",
        count: days
      )
    case .lowestInDays:
      LocalizedText("Lowest in {count} day.", plural: "Lowest in {count} days.", count: days)
    case .belowAverage: LocalizedText("{percent}% under its average price.", ["percent": percent])
    case .aboveAverage: LocalizedText("{percent}% over its average price.", ["percent": percent])
    case .usual: LocalizedText("About its usual price.")
    }
  }

  private var discount: LocalizedText? {
    guard let claimed = advertisedPercent, claimed > 0 else { return nil }
    return switch actualPercent {
    case nil:
      LocalizedText(
        "Advertised {claimed}% off, which the history cannot confirm.",
        ["claimed": claimed]
      )
    case let actual? where actual <= 0:
      LocalizedText(
        "Advertised {claimed}% off, but not under its lowest price of the 30 days before.",
        ["claimed": claimed]
      )
    case let actual? where actual < claimed - 2:
      LocalizedText(
        """
        Advertised {claimed}% off, but only {actual}% under its lowest price of the 30 days \
        before.
        """,
        ["claimed": claimed, "actual": actual]
      )
    case let actual?:
      LocalizedText(
        "Advertised {claimed}% off, and {actual}% under its lowest price of the 30 days before.",
        ["claimed": claimed, "actual": actual]
      )
    }
  }
}
