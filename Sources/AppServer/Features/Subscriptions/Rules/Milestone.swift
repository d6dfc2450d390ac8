import API
import Foundation
import Money
import Notifications

/// A day worth knowing of in advance.
struct Milestone: Equatable {
  enum Kind: String, CaseIterable {
    case renewal = "subscription-renewal"
    case trialEnd = "subscription-trial-end"
    case lastDayToCancel = "subscription-cancel-by"
  }

  let kind: Kind
  let date: Day
}

extension SubscriptionRecord {
  /// Only the owner can cancel, and needs no word of a charge that they have marked as paid.
  func concerns(_ user: User.ID, _ milestone: Milestone) -> Bool {
    let isOwner = user == ownerID
    if milestone.kind == .lastDayToCancel { return isOwner }
    return !isOwner || !isPaid(milestone.date)
  }
}

extension BillingSchedule {
  /// The end of a trial stands for the first charge, which is on the same day.
  func milestones(on days: ClosedRange<Day>) -> [Milestone] {
    let renewals = charges(from: days.lowerBound, through: days.upperBound).map { charge in
      Milestone(kind: charge.date == trialEnd ? .trialEnd : .renewal, date: charge.date)
    }
    let deadlines = noticeDeadlines(from: days.lowerBound, through: days.upperBound)
    return renewals + deadlines.map { Milestone(kind: .lastDayToCancel, date: $0) }
  }

  /// A reminder is due from nine in the morning, `daysAhead` before, until its day is over; so a
  /// missed hour only delays it. Of several of one kind, the latest is the one whose turn has come.
  func dueReminders(daysAhead: Int, now: Date, in zone: TimeZone) -> [Milestone] {
    let today = Day(now, in: zone)
    let reach = zone.hasReached(.reminders, at: now) ? daysAhead : daysAhead - 1
    guard reach >= 0 else { return [] }
    // Someone who subscribes today needs no reminder of it.
    let coming = milestones(on: today...today.advanced(by: reach)).filter { milestone in
      milestone.date > today || milestone.date != startDate
    }
    return Milestone.Kind.allCases.compactMap { kind in coming.last { $0.kind == kind } }
  }
}
