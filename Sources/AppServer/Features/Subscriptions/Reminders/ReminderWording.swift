import API
import Accounts
import Localization
import Money
import Notifications
import Service

extension NotificationKind {
  static let renewal = Self(
    Milestone.Kind.renewal.rawValue,
    title: LocalizedText("Renewals", context: "kind of notification"),
    feature: .subscriptions
  )
  static let trialEnd = Self(
    Milestone.Kind.trialEnd.rawValue,
    title: LocalizedText("Trials that end"),
    feature: .subscriptions
  )
  static let lastDayToCancel = Self(
    Milestone.Kind.lastDayToCancel.rawValue,
    title: LocalizedText("Last days to cancel"),
    feature: .subscriptions
  )
}

extension Milestone {
  func title(for record: SubscriptionRecord) -> LocalizedText {
    let name = record.name
    return switch kind {
    case .renewal where isPaidByHand(record):
      LocalizedText("{name} is due", ["name": name])
    case .renewal: LocalizedText("{name} renews", ["name": name])
    case .trialEnd:
      LocalizedText("The trial of {name} ends", ["name": name])
    case .lastDayToCancel:
      LocalizedText("Last day to cancel {name}", ["name": name])
    }
  }

  func reminderTitle(for record: SubscriptionRecord, today: Day) -> LocalizedText {
    let days = today.distance(to: date)
    return switch kind {
    case .renewal where isPaidByHand(record): Self.isDue(record.name, inDays: days)
    case .renewal: Self.renews(record.name, inDays: days)
    case .trialEnd: Self.trialEnds(record.name, inDays: days)
    case .lastDayToCancel: Self.lastDayToCancel(record.name, inDays: days)
    }
  }

  fileprivate var notificationKind: NotificationKind {
    switch kind {
    case .renewal: .renewal
    case .trialEnd: .trialEnd
    case .lastDayToCancel: .lastDayToCancel
    }
  }

  private func isPaidByHand(_ record: SubscriptionRecord) -> Bool {
    record.payment == .manual || !record.schedule.period(on: date).recurs
  }

  private static func isDue(_ name: String, inDays days: Int) -> LocalizedText {
    switch days {
    case 0: LocalizedText("{name} is due today", ["name": name])
    case 1: LocalizedText("{name} is due tomorrow", ["name": name])
    default:
      LocalizedText(
        "{name} is due in {count} day",
        plural: "{name} is due in {count} days",
        count: days,
        ["name": name]
      )
    }
  }

  private static func renews(_ name: String, inDays days: Int) -> LocalizedText {
    switch days {
    case 0: LocalizedText("{name} renews today", ["name": name])
    case 1: LocalizedText("{name} renews tomorrow", ["name": name])
    default:
      LocalizedText(
        "{name} renews in {count} day",
        plural: "{name} renews in {count} days",
        count: days,
        ["name": name]
      )
    }
  }

  private static func trialEnds(_ name: String, inDays days: Int) -> LocalizedText {
    switch days {
    case 0: LocalizedText("The trial of {name} ends today", ["name": name])
    case 1: LocalizedText("The trial of {name} ends tomorrow", ["name": name])
    default:
      LocalizedText(
        "The trial of {name} ends in {count} day",
        plural: "The trial of {name} ends in {count} days",
        count: days,
        ["name": name]
      )
    }
  }

  private static func lastDayToCancel(_ name: String, inDays days: Int) -> LocalizedText {
    switch days {
    case 0: LocalizedText("Last day to cancel {name}: today", ["name": name])
    case 1: LocalizedText("Last day to cancel {name}: tomorrow", ["name": name])
    default:
      LocalizedText(
        "Last day to cancel {name}: in {count} day",
        plural: "Last day to cancel {name}: in {count} days",
        count: days,
        ["name": name]
      )
    }
  }
}

extension SubscriptionRecord {
  func costText(on day: Day, for user: User.ID) -> LocalizedText {
    let cost = schedule.cost(on: day)
    let share = share(of: cost, for: user)
    guard share != cost else {
      return LocalizedText(verbatim: cost)
    }
    return LocalizedText("Your share is {share} of {cost}", ["share": share, "cost": cost])
  }
}

extension NewNotification {
  static func reminder(
    _ milestone: Milestone,
    of record: SubscriptionRecord,
    for user: User.ID,
    today: Day
  ) -> Self {
    NewNotification(
      user: user,
      kind: milestone.notificationKind,
      title: milestone.reminderTitle(for: record, today: today),
      body: milestone.kind == .lastDayToCancel
        ? LocalizedText("After that, it renews once more.")
        : record.costText(on: milestone.date, for: user),
      path: record.path,
      subjectID: record.id.description
    )
  }
}
