import API
import Accounts
import Localization
import Money
import Notifications
import Service

extension NotificationKind {
  static let friendRequest = Self(
    "friend-request",
    title: LocalizedText("Friend requests")
  )
  public static let ledger = Self(
    "ledger",
    title: LocalizedText("Debts and repayments")
  )
}

extension NewNotification {
  private static let friendsPath = "/friends"
  public static let ledgerPath = "/ledger"

  /// Asking, withdrawing and asking again rings once a day.
  static func asked(by sender: Friend, _ user: User.ID, today: Day) -> Self {
    Self(
      user: user,
      kind: .friendRequest,
      title: LocalizedText("{person} wants to be your friend", ["person": sender.name]),
      body: LocalizedText(verbatim: sender.email),
      path: friendsPath,
      dedupeKey: "\(sender.id) \(today)"
    )
  }

  static func accepted(by friend: Friend, _ user: User.ID) -> Self {
    Self(
      user: user,
      kind: .friendRequest,
      title: LocalizedText("{person} accepted your request", ["person": friend.name]),
      body: LocalizedText(verbatim: friend.email),
      path: friendsPath
    )
  }

  static func repaid(_ repayment: NewRepayment, recordedBy person: Friend) -> Self {
    Self(
      user: repayment.personId,
      kind: .ledger,
      title: LocalizedText("{person} recorded a repayment", ["person": person.name]),
      body: repayment.direction == .paid
        ? LocalizedText("{amount}, paid to you.", ["amount": repayment.amount])
        : LocalizedText("{amount}, paid by you.", ["amount": repayment.amount]),
      path: ledgerPath
    )
  }

  static func owes(
    _ part: Money,
    to payer: String,
    for text: String,
    by author: Friend,
    _ user: User.ID
  ) -> Self {
    let body = LocalizedText(
      "You owe {person} {amount} for it.",
      ["person": payer, "amount": part]
    )
    return split(text, by: author, body: body, user)
  }

  static func isOwed(_ sum: Money, for text: String, by author: Friend, _ user: User.ID) -> Self {
    let body = LocalizedText("You paid it, and are owed {amount}.", ["amount": sum])
    return split(text, by: author, body: body, user)
  }

  static func simplified(by author: Friend, _ user: User.ID) -> Self {
    Self(
      user: user,
      kind: .ledger,
      title: LocalizedText("{person} simplified the debts", ["person": author.name]),
      body: LocalizedText(
        "Your total is the same, with other people. You can undo it in the history."
      ),
      path: ledgerPath
    )
  }

  static func entriesDeleted(
    _ amounts: [Money],
    text: String?,
    by author: Friend,
    _ user: User.ID
  ) -> Self {
    let sums = LocalizedText(joining: amounts, separator: ", ")
    let body = LocalizedText(joining: [text, sums], separator: ": ")
    return Self(
      user: user,
      kind: .ledger,
      title: LocalizedText("{person} removed a ledger entry", ["person": author.name]),
      body: body,
      path: ledgerPath
    )
  }

  private static func split(
    _ text: String,
    by author: Friend,
    body: LocalizedText,
    _ user: User.ID
  ) -> Self {
    Self(
      user: user,
      kind: .ledger,
      title: LocalizedText(
        "{person} split a cost: {description}",
        ["person": author.name, "description": text]
      ),
      body: body,
      path: ledgerPath
    )
  }
}
