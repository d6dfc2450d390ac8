import API
import Accounts
import Money
import Notifications
import Service

extension NotificationKind {
  static let friendRequest = Self(
    "friend-request", title: .init(en: "Friend requests", it: "Richieste di amicizia"), feature: .subscriptions)
  static let sharing = Self(
    "subscription-sharing", title: .init(en: "Shared subscriptions", it: "Abbonamenti condivisi"),
    feature: .subscriptions)
  static let ledger = Self(
    "ledger", title: .init(en: "Debts and repayments", it: "Debiti e rimborsi"), feature: .subscriptions)
  static let message = Self(
    "subscription-message", title: .init(en: "Members' messages", it: "Messaggi dei membri"), feature: .subscriptions)
}

extension NewNotification {
  private static let friendsPath = "/subscriptions/friends"
  private static let ledgerPath = "/subscriptions/ledger"

  /// Asking, withdrawing and asking again rings once a day.
  static func asked(by sender: Friend, _ user: User.ID, today: Day) -> Self {
    Self(
      user: user, kind: .friendRequest,
      title: .init(en: "\(sender.name) wants to be your friend", it: "\(sender.name) ti ha chiesto l'amicizia"),
      body: .init(sender.email), path: friendsPath, dedupeKey: "\(sender.id) \(today)")
  }

  static func accepted(by friend: Friend, _ user: User.ID) -> Self {
    Self(
      user: user, kind: .friendRequest,
      title: .init(en: "\(friend.name) accepted your request", it: "\(friend.name) ha accettato la tua richiesta"),
      body: .init(friend.email), path: friendsPath)
  }

  static func shared(_ record: SubscriptionRecord, by owner: Friend, with user: User.ID, today: Day) -> Self {
    Self(
      user: user, kind: .sharing,
      title: .init(
        en: "\(owner.name) shares \(record.name) with you", it: "\(owner.name) condivide \(record.name) con te"),
      body: record.costText(on: today, for: user), path: record.path, subjectID: record.id.description)
  }

  static func noLongerShared(_ record: SubscriptionRecord, with user: User.ID) -> Self {
    Self(
      user: user, kind: .sharing,
      title: .init(en: "\(record.name) is no longer shared with you", it: "\(record.name) non è più condiviso con te"),
      body: .init(en: "Open debts stay in the ledger.", it: "I debiti aperti restano nei conti."), path: ledgerPath)
  }

  static func left(_ record: SubscriptionRecord, by member: Friend) -> Self {
    Self(
      user: record.ownerID, kind: .sharing,
      title: .init(en: "\(member.name) left \(record.name)", it: "\(member.name) ha lasciato \(record.name)"),
      body: .init(en: "The cost is now split among the others.", it: "Ora il costo è diviso tra gli altri."),
      path: record.path, subjectID: record.id.description)
  }

  static func charged(_ share: Money, for record: SubscriptionRecord, to user: User.ID) -> Self {
    Self(
      user: user, kind: .ledger,
      title: .init(en: "\(record.name) was charged", it: "\(record.name) è stato addebitato"),
      body: .init(en: "You owe \(share.text(in: .en)) for it.", it: "La tua quota è \(share.text(in: .it))."),
      path: ledgerPath, subjectID: record.id.description)
  }

  static func repaid(_ repayment: NewRepayment, recordedBy person: Friend) -> Self {
    let (en, it) = (repayment.amount.text(in: .en), repayment.amount.text(in: .it))
    return Self(
      user: repayment.personId, kind: .ledger,
      title: .init(en: "\(person.name) recorded a repayment", it: "\(person.name) ha registrato un rimborso"),
      body: repayment.direction == .paid
        ? .init(en: "\(en), paid to you.", it: "\(it), pagati a te.")
        : .init(en: "\(en), paid by you.", it: "\(it), pagati da te."),
      path: ledgerPath)
  }

  static func entryDeleted(_ amount: Money, by person: Friend, _ user: User.ID) -> Self {
    Self(
      user: user, kind: .ledger,
      title: .init(en: "\(person.name) removed a ledger entry", it: "\(person.name) ha rimosso una voce dai conti"),
      body: .init(en: amount.text(in: .en), it: amount.text(in: .it)), path: ledgerPath)
  }

  static func message(_ text: String, from author: Friend, on record: SubscriptionRecord, to user: User.ID) -> Self {
    Self(
      user: user, kind: .message,
      title: .init(en: "\(author.name) wrote about \(record.name)", it: "\(author.name) ha scritto su \(record.name)"),
      body: .init(String(text.prefix(200))), path: record.path, subjectID: record.id.description)
  }
}
