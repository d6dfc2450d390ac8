import API
import Accounts
import Database
import Localization
import Service
import Today

/// The user's own subscriptions that are to be paid by hand, or can still be cancelled before a
/// charge.
struct SubscriptionsToday: TodaySource {
  /// For trials and notice periods, unless the reminder comes earlier.
  private static let daysAhead = 7

  let db: Database

  func items(for user: User, on today: Day) async throws -> [TodayItem] {
    try await SubscriptionRecord.all(where: "owner_id = \(user.id)", in: db).flatMap { record in
      try [
        payment(of: record, for: user, on: today), cancellation(of: record, for: user, on: today),
      ].compactMap(\.self)
    }
  }

  private func payment(
    of record: SubscriptionRecord,
    for user: User,
    on today: Day
  ) throws -> TodayItem? {
    let reach = record.participants[0].reminderDays ?? 0
    guard let charge = record.nextPayment, today.distance(to: charge.date) <= reach else {
      return nil
    }
    func mark(through day: Day) throws -> APIRequest {
      var update = SubscriptionUpdate()
      update.paidThrough = day
      return try APIRequest(SubscriptionRoutes.update, record.id, update)
    }
    return TodayItem(
      id: "pay-\(record.id)",
      kind: .pay,
      title: record.name,
      detail: charge.cost.text(in: user.locale),
      date: charge.date,
      path: record.path,
      action: try TodayAction(
        title: LocalizedText("Mark paid").text(in: user.locale),
        request: mark(through: charge.date),
        undo: mark(through: record.paidThrough)
      )
    )
  }

  private static func isNear(daysLeft: Int, toEnd record: SubscriptionRecord, on end: Day) -> Bool {
    let reminderDays = record.participants[0].reminderDays ?? 0
    let isCommitment = record.schedule.notice != nil || end == record.schedule.trialEnd
    if isCommitment { return daysLeft <= max(daysAhead, reminderDays) }
    // An ordinary renewal shows from its reminder on, unless it is under "pay".
    if record.payment == .manual { return daysLeft < 0 }
    return daysLeft < reminderDays
  }

  private func cancellation(
    of record: SubscriptionRecord,
    for user: User,
    on today: Day
  ) throws -> TodayItem? {
    let schedule = record.schedule
    guard let end = schedule.earliestEnd(on: today), schedule.isRunning(on: today),
      end > schedule.startDate
    else { return nil }
    let deadline = schedule.notice?.date(-1, after: end) ?? end.advanced(by: -1)
    guard Self.isNear(daysLeft: today.distance(to: deadline), toEnd: record, on: end) else {
      return nil
    }
    let cost = schedule.cost(on: end)
    let detail =
      end == schedule.trialEnd
      ? LocalizedText("The trial ends, then {cost}", ["cost": cost])
      : LocalizedText("Or it renews for {cost}", ["cost": cost])
    return TodayItem(
      id: "cancel-\(record.id)",
      kind: .cancelBy,
      title: record.name,
      detail: detail.text(in: user.locale),
      date: deadline,
      path: record.path,
      action: try TodayAction(
        title: LocalizedText("Mark cancelled").text(in: user.locale),
        request: APIRequest(
          SubscriptionRoutes.update,
          record.id,
          SubscriptionUpdate(endDate: .value(end))
        ),
        undo: APIRequest(SubscriptionRoutes.update, record.id, SubscriptionUpdate(endDate: .null))
      )
    )
  }
}
