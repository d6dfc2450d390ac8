import API
import Accounts
import Ledger
import Localization
import Money
import Notifications
import Runtime
import Service

extension NotificationKind {
  static let sharing = Self(
    "subscription-sharing",
    title: LocalizedText("Shared subscriptions"),
    feature: .subscriptions
  )
  static let message = Self(
    "subscription-message",
    title: LocalizedText("Members' messages"),
    feature: .subscriptions
  )
}

extension NewNotification {
  static func shared(
    _ record: SubscriptionRecord,
    by owner: Friend,
    with user: User.ID,
    today: Day
  ) -> Self {
    // A share of what is over would read as a debt. If past charges are counted, each has its own
    // notification.
    let body = record.schedule.nextCharge(from: today).map {
      record.costText(on: $0.date, for: user)
    }
    return Self(
      user: user,
      kind: .sharing,
      title: LocalizedText(
        "{person} shares {name} with you",
        ["person": owner.name, "name": record.name]
      ),
      body: body ?? LocalizedText("No charge is to come."),
      path: record.path,
      subjectID: record.id.description
    )
  }

  static func noLongerShared(_ record: SubscriptionRecord, with user: User.ID) -> Self {
    Self(
      user: user,
      kind: .sharing,
      title: LocalizedText("{name} is no longer shared with you", ["name": record.name]),
      body: LocalizedText("Open debts stay in the ledger."),
      path: ledgerPath
    )
  }

  static func left(_ record: SubscriptionRecord, by member: Friend, today: Day) -> Self {
    let share = record.figures(for: record.ownerID, on: today).share
    return Self(
      user: record.ownerID,
      kind: .sharing,
      title: LocalizedText("{person} left {name}", ["person": member.name, "name": record.name]),
      body: LocalizedText("Your share is now {share}.", ["share": share]),
      path: record.path,
      subjectID: record.id.description
    )
  }

  /// For each member who stays, and will pay something else.
  static func changedShares(
    in record: SubscriptionRecord,
    from old: SubscriptionRecord,
    today: Day
  ) -> [Self] {
    record.members.filter(old.members.contains).compactMap { member in
      guard let change = record.firstChange(from: old, for: member, since: today) else {
        return nil
      }

      return Self(
        user: member,
        kind: .sharing,
        title: LocalizedText("Your share of {name} changes", ["name": record.name]),
        body: changedShare(from: change.old, to: change.new, on: change.day),
        path: record.path,
        subjectID: record.id.description
      )
    }
  }

  private static func changedShare(
    from old: SubscriptionRecord.Terms?,
    to new: SubscriptionRecord.Terms?,
    on day: Day
  ) -> LocalizedText {
    func text(of terms: SubscriptionRecord.Terms?) -> LocalizedText {
      guard let terms else { return LocalizedText("nothing", context: "From {day} you pay …") }
      return terms.period.text(of: terms.share)
    }
    return LocalizedText(
      "From {day} you pay {new}, instead of {old}.",
      ["day": day.spelledOut, "new": text(of: new), "old": text(of: old)]
    )
  }

  static func charged(_ share: Money, for record: SubscriptionRecord, to user: User.ID) -> Self {
    Self(
      user: user,
      kind: .ledger,
      title: LocalizedText("{name} was charged", ["name": record.name]),
      body: LocalizedText("You owe {share} for it.", ["share": share]),
      path: ledgerPath,
      subjectID: record.id.description
    )
  }

  static func message(
    _ text: String,
    from author: Friend,
    on record: SubscriptionRecord,
    to user: User.ID
  ) -> Self {
    Self(
      user: user,
      kind: .message,
      title: LocalizedText(
        "{person} wrote about {name}",
        ["person": author.name, "name": record.name]
      ),
      body: LocalizedText(verbatim: text.clipped(to: 200)),
      path: record.path,
      subjectID: record.id.description
    )
  }
}
