import API
import Accounts
import Money
import Notifications
import Service

extension NotificationKind {
  static let renewal = Self(
    Milestone.Kind.renewal.rawValue, title: .init(en: "Renewals", it: "Rinnovi"), feature: .subscriptions)
  static let trialEnd = Self(
    Milestone.Kind.trialEnd.rawValue, title: .init(en: "Trials that end", it: "Prove in scadenza"),
    feature: .subscriptions)
  static let lastDayToCancel = Self(
    Milestone.Kind.lastDayToCancel.rawValue, title: .init(en: "Last days to cancel", it: "Termini di disdetta"),
    feature: .subscriptions)
}

extension Milestone {
  func title(for record: SubscriptionRecord) -> LocalizedText {
    let name = record.name
    return switch kind {
    case .renewal where record.payment == .manual || !record.schedule.period(on: date).recurs:
      LocalizedText(en: "\(name) is due", it: "\(name) è da pagare")
    case .renewal: LocalizedText(en: "\(name) renews", it: "\(name) si rinnova")
    case .trialEnd: LocalizedText(en: "The trial of \(name) ends", it: "La prova di \(name) finisce")
    case .lastDayToCancel: LocalizedText(en: "Last day to cancel \(name)", it: "Ultimo giorno per disdire \(name)")
    }
  }
}

extension SubscriptionRecord {
  func costText(on day: Day, for user: User.ID) -> LocalizedText {
    let cost = schedule.cost(on: day)
    let share = share(of: cost, for: user)
    guard share != cost else { return LocalizedText(en: cost.text(in: .en), it: cost.text(in: .it)) }
    return LocalizedText(
      en: "Your share is \(share.text(in: .en)) of \(cost.text(in: .en))",
      it: "La tua quota è \(share.text(in: .it)) su \(cost.text(in: .it))")
  }
}

extension NewNotification {
  static func reminder(_ milestone: Milestone, of record: SubscriptionRecord, for user: User.ID, today: Day) -> Self {
    let when: LocalizedText =
      switch today.distance(to: milestone.date) {
      case 0: .init(en: "today", it: "oggi")
      case 1: .init(en: "tomorrow", it: "domani")
      case let days: .init(en: "in \(days) days", it: "tra \(days) giorni")
      }
    let (title, isDeadline) = (milestone.title(for: record), milestone.kind == .lastDayToCancel)
    let joint = isDeadline ? ": " : " "
    return NewNotification(
      user: user, kind: isDeadline ? .lastDayToCancel : milestone.kind == .trialEnd ? .trialEnd : .renewal,
      title: LocalizedText(en: title.en + joint + when.en, it: title.it + joint + when.it),
      body: isDeadline
        ? LocalizedText(en: "After that, it renews once more.", it: "Dopo, si rinnova ancora una volta.")
        : record.costText(on: milestone.date, for: user),
      path: record.path, subjectID: record.id.description)
  }
}
