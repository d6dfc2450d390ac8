import API
import Imports
import Money

/// One row of a Wallos export.
struct WallosEntry: Payload {
  var name: String
  var price: WrittenPrice
  var period: SubscriptionPeriod?
  var nextPayment: Day
  var payer: String?
  /// How many equal rows come before it.
  var twinsBefore = 0
  var payment: SubscriptionPayment
  var category: String?
  var notes: String?
  var url: String?
  var isActive: Bool
  var notifies: Bool

  /// Wallos exports no start date, so the history begins with the next payment.
  func subscription(preferring currencies: [Currency], today: Day) throws -> NewSubscription {
    NewSubscription(
      name: name,
      cost: try price.money(preferring: currencies).rounded,
      period: period ?? .monthly,
      startDate: nextPayment,
      pauses: isActive ? nil : [SubscriptionPause(from: min(nextPayment, today))],
      payment: payment,
      notes: notes,
      url: url,
      reminderDays: notifies ? nil : .null
    )
  }

  /// `Monthly`, or `Every 3 Months`.
  static func period(_ cycle: String) throws -> SubscriptionPeriod {
    let words = cycle.lowercased().split { $0.isWhitespace || $0 == "-" }
    let units: [Substring: SubscriptionPeriod.Unit] = [
      "daily": .day, "days": .day, "weekly": .week, "weeks": .week, "monthly": .month,
      "months": .month,
      "yearly": .year, "years": .year,
    ]
    if words == ["one", "time"] { return SubscriptionPeriod(every: 1, unit: .once) }
    if words.count == 1, let unit = units[words[0]] {
      return SubscriptionPeriod(every: 1, unit: unit)
    }
    guard words.count == 3, words[0] == "every", let every = Int(words[1]),
      let unit = units[words[2]]
    else {
      throw Problem.unreadable(.unreadablePaymentCycle(text: cycle))
    }
    return SubscriptionPeriod(every: every, unit: unit)
  }
}
