import API
import Accounts
import Agenda
import Database
import Localization

struct RenewalAgenda: AgendaSource {
  let db: Database

  func items(for user: User, on days: ClosedRange<Day>) async throws -> [AgendaItem] {
    let records = try await SubscriptionRecord.all(
      where: SubscriptionRecord.involving(user.id),
      in: db
    )
    return records.flatMap { record in
      var milestones = record.schedule.milestones(on: days)
      if record.ownerID != user.id { milestones.removeAll { $0.kind == .lastDayToCancel } }
      let items = milestones.map { item(for: $0, of: record, seenBy: user) }
      return items + ending(of: record, in: user.locale)
    }
  }

  private func item(
    for milestone: Milestone,
    of record: SubscriptionRecord,
    seenBy user: User
  ) -> AgendaItem {
    let isCharge = milestone.kind != .lastDayToCancel
    let cost = isCharge ? record.costText(on: milestone.date, for: user.id) : nil
    return AgendaItem(
      id: "\(milestone.kind.rawValue)-\(record.id)-\(milestone.date)",
      kind: milestone.kind.rawValue,
      title: milestone.title(for: record).text(in: user.locale),
      detail: cost?.text(in: user.locale),
      date: milestone.date,
      path: record.path
    )
  }

  private func ending(of record: SubscriptionRecord, in locale: UserLocale) -> [AgendaItem] {
    guard let day = record.schedule.endDate else { return [] }
    let title = LocalizedText("{name} ends", ["name": record.name])
    return [
      AgendaItem(
        id: "subscription-end-\(record.id)",
        kind: "subscription-end",
        title: title.text(in: locale),
        date: day,
        path: record.path
      )
    ]
  }
}
