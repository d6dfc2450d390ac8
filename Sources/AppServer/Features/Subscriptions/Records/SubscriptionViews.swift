import API
import Accounts
import Database
import Foundation
import Ledger
import Localization
import Money
import Service

/// Subscriptions as one user may see them.
struct SubscriptionViews {
  let user: User
  let today: Day
  private let people: [User.ID: Friend]
  private let categories: [SubscriptionCategory]

  init(
    of records: [SubscriptionRecord],
    for user: User.ID,
    now: Date,
    in db: some SQLRunner
  ) async throws {
    self.user = try await db.user(user)
    today = Day(now, in: self.user.zone)
    people = try await db.people(records.flatMap(\.participants).map(\.userId))
    categories = try await Categories.all(
      where: "id = ANY(\(records.map(\.categoryID)))",
      locale: self.user.locale,
      in: db
    )
  }

  func category(of record: SubscriptionRecord) throws -> SubscriptionCategory {
    try categories.first { $0.id == record.categoryID }.orNotFound(.noSuchCategory)
  }

  func subscription(_ record: SubscriptionRecord) throws -> Subscription {
    let schedule = record.schedule
    let isOwner = record.ownerID == user.id
    let cost = schedule.cost(on: today)
    let figures = record.figures(for: user.id, on: today)
    let everyone = participants(of: record, splitting: cost, next: figures.cost)
    var shown = try Subscription(
      id: record.id,
      name: record.name,
      plan: record.plan,
      category: category(of: record),
      status: schedule.status(on: today),
      cost: cost,
      period: schedule.period(on: today),
      share: record.share(of: cost, for: user.id),
      startDate: schedule.startDate,
      initialCost: schedule.cost,
      priceChanges: schedule.priceChanges,
      pauses: schedule.pauses,
      trialEnd: schedule.trialEnd,
      endDate: schedule.endDate,
      notice: schedule.notice,
      nextRenewal: schedule.nextCharge(from: today).map { record.renewal($0, for: user.id) },
      cancelBy: schedule.nextNoticeDeadline(from: today),
      lifetimeCost: schedule.lifetimeCost(through: today),
      payment: record.payment,
      cardDigits: isOwner ? record.cardDigits : nil,
      notes: record.notes,
      url: record.url,
      paymentLink: record.paymentLink,
      reminderDays: record.participants.first { $0.userId == user.id }?.reminderDays,
      isOwner: isOwner,
      owner: everyone.first.orNotFound(.noSuchSubscription),
      members: Array(everyone.dropFirst())
    )
    shown.figures = figures.rounded
    shown.earliestEnd = schedule.earliestEnd(on: today)
    shown.nextPayment = isOwner ? record.nextPayment.map { record.renewal($0, for: user.id) } : nil
    shown.logo = record.logoID?.url
    return shown
  }

  /// The owner comes first.
  private func participants(
    of record: SubscriptionRecord,
    splitting cost: Money,
    next nextCost: Money
  ) -> [SubscriptionMember] {
    zip(record.participants, record.split(cost)).compactMap { participant, share in
      guard let person = people[participant.userId] else { return nil }
      var member = SubscriptionMember(person: person, shares: participant.shares, share: share)
      member.nextShare = record.share(of: nextCost, for: participant.userId)
      return member
    }
  }

  func calendarEntry(
    _ charge: BillingSchedule.Charge,
    of record: SubscriptionRecord
  ) throws -> CalendarRenewal {
    var entry = try CalendarRenewal(
      subscriptionId: record.id,
      name: record.name,
      color: category(of: record).color,
      date: charge.date,
      cost: charge.cost,
      share: record.share(of: charge.cost, for: user.id)
    )
    entry.logo = record.logoID?.url
    entry.endsTrial = charge.date == record.schedule.trialEnd
    return entry
  }
}

extension RenewalSpan {
  func days(today: Day) throws -> ClosedRange<Day> {
    let first = from ?? min(today, to ?? today)
    let last = to ?? first.advanced(by: 365)
    guard first <= last else {
      throw Problem.invalid("to", "must not be before from", .endBeforeStart)
    }
    return first...last
  }
}
