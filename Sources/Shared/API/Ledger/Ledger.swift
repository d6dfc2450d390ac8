import Money

/// What is open between the user and one person, in one currency.
public struct LedgerBalance: Payload {
  public var personId: User.ID
  /// Nil once the account is deleted.
  public var person: Friend?
  /// Positive when they owe the user.
  public var amount: Money
  /// Where they like to be repaid.
  public var paymentLink: String?

  public init(personId: User.ID, person: Friend? = nil, amount: Money, paymentLink: String? = nil) {
    self.personId = personId
    self.person = person
    self.amount = amount
    self.paymentLink = paymentLink
  }
}

public struct LedgerEntry: Payload, Identifiable {
  public typealias ID = Identifier<LedgerEntry>

  public enum Kind: String, OpenEnum {
    case charge, repayment, unknown
    /// Moves a debt to another pair of people, so that fewer repayments settle everyone.
    case transfer
  }

  public var id: ID
  public var kind: Kind
  public var date: Day
  public var personId: User.ID
  public var person: Friend?
  /// What it adds to the balance: positive when the user paid.
  public var amount: Money
  /// The subscription's name, what the shared cost was for, or the repayment's note.
  public var text: String?
  public var subscriptionId: Subscription.ID?
  public var canDelete: Bool
  /// Set on each part of a shared cost.
  public var costId: SharedCost.ID?

  public init(
    id: ID,
    kind: Kind,
    date: Day,
    personId: User.ID,
    person: Friend? = nil,
    amount: Money,
    text: String? = nil,
    subscriptionId: Subscription.ID? = nil,
    canDelete: Bool
  ) {
    self.id = id
    self.kind = kind
    self.date = date
    self.personId = personId
    self.person = person
    self.amount = amount
    self.text = text
    self.subscriptionId = subscriptionId
    self.canDelete = canDelete
  }
}

public struct NewRepayment: Payload {
  public enum Direction: String, APIEnum {
    case paid, received
  }

  public var personId: User.ID
  public var direction: Direction
  public var amount: Money
  public var date: Day?
  public var note: String?
  /// One of the caller's guests, who then stands in the caller's place.
  public var guestId: User.ID?

  public init(
    personId: User.ID,
    direction: Direction,
    amount: Money,
    date: Day? = nil,
    note: String? = nil
  ) {
    self.personId = personId
    self.direction = direction
    self.amount = amount
    self.date = date
    self.note = note
  }
}

public struct LedgerQuery: Payload {
  public var personId: User.ID?
  public var subscriptionId: Subscription.ID?
  /// One of the caller's guests, from whose side the entries are then seen.
  public var guestId: User.ID?

  public init(personId: User.ID? = nil, subscriptionId: Subscription.ID? = nil) {
    self.personId = personId
    self.subscriptionId = subscriptionId
  }
}

public enum LedgerRoutes {
  public static let balances = Route<Empty, Empty, Page<LedgerBalance>>(
    "listBalances",
    .get,
    "/ledger/balances",
    access: .user,
    summary: "Who owes whom"
  )
  public static let entries = Route<Empty, LedgerQuery, Page<LedgerEntry>>(
    "listLedgerEntries",
    .get,
    "/ledger/entries",
    access: .user,
    summary: "Charges and repayments, newest first"
  )
  public static let repay = Route<Empty, NewRepayment, LedgerEntry>(
    "recordRepayment",
    .post,
    "/ledger/repayments",
    access: .user,
    status: 201,
    summary: "Record a repayment"
  )
  public static let delete = Route<LedgerEntry.ID, Empty, Empty>(
    "deleteLedgerEntry",
    .delete,
    "/ledger/entries/{id}",
    access: .user,
    summary: "Waive a charge, or take back a repayment or a simplification"
  )
  public static let totals = Route<Empty, Empty, Page<LedgerBalance>>(
    "listLedgerTotals",
    .get,
    "/ledger/totals",
    access: .user,
    summary: "The balance with each person, added up in the home currency where there is a rate"
  )

  static let group = RouteGroup("Ledger", [balances, totals, entries, repay, delete])
}
