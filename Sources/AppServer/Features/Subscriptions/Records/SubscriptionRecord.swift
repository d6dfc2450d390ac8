import API
import Database
import Foundation
import Money
import Rates
import Service

/// A subscription as it is stored.
struct SubscriptionRecord: Decodable, Sendable {
  struct Participant: Decodable, Sendable {
    static let usualReminderDays = 3

    let userId: User.ID
    var shares = 1
    var reminderDays: Int? = usualReminderDays
  }

  var id = Subscription.ID()
  let ownerID: User.ID
  var name: String
  var plan: String?
  var categoryID: SubscriptionCategory.ID
  var schedule: BillingSchedule
  var payment = SubscriptionPayment.automatic
  var cardDigits: String?
  var notes: String?
  var url: String?
  var paymentLink: String?
  var billedThrough: Day
  /// Counts only while it is paid by hand.
  var paidThrough: Day
  var logoID: Picture.ID?
  var watchedID: Product.ID?
  var watchedThrough: Date?
  /// The owner's.
  let timeZone: String
  /// The owner comes first.
  var participants: [Participant]

  var members: [User.ID] { participants.dropFirst().map(\.userId) }
  var path: String { "/subscriptions/\(id)" }

  var nextPayment: BillingSchedule.Charge? {
    payment == .manual ? schedule.nextCharge(from: paidThrough.advanced(by: 1)) : nil
  }

  func isPaid(_ day: Day) -> Bool { payment == .manual && day <= paidThrough }

  func ownersDay(at now: Date) -> Day { Day(now, in: TimeZone(identifier: timeZone) ?? .gmt) }

  func split(_ cost: Money) -> [Money] { cost.split(by: participants.map(\.shares)) }

  func share(of cost: Money, for user: User.ID) -> Money {
    guard let index = participants.firstIndex(where: { $0.userId == user }) else {
      return Money(.zero, cost.currency)
    }
    return split(cost)[index]
  }

  func renewal(_ charge: BillingSchedule.Charge, for user: User.ID) -> SubscriptionRenewal {
    SubscriptionRenewal(
      date: charge.date,
      cost: charge.cost,
      share: share(of: charge.cost, for: user)
    )
  }
}

extension SubscriptionPayment: SQLValue {}
