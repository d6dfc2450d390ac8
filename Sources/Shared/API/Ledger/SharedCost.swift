import Money

/// Something that one person paid for several.
public struct NewSharedCost: Payload {
  public var text: String
  public var amount: Money
  /// Today unless given.
  public var date: Day?
  /// The caller unless given.
  public var payerId: User.ID?
  /// Those who bear it. The payer bears a part only if named here.
  public var shares: [CostShare]

  public init(
    text: String,
    amount: Money,
    date: Day? = nil,
    payerId: User.ID? = nil,
    shares: [CostShare]
  ) {
    self.text = text
    self.amount = amount
    self.date = date
    self.payerId = payerId
    self.shares = shares
  }
}

public struct CostShare: Payload {
  public var personId: User.ID
  /// From 1 to 1,000,000,000, and 1 unless given. Cents as shares give exact amounts.
  public var shares: Int?

  public init(personId: User.ID, shares: Int? = nil) {
    self.personId = personId
    self.shares = shares
  }
}

public struct SharedCost: Payload, Identifiable {
  public typealias ID = Identifier<SharedCost>

  public var id: ID
  /// In the order of the request's `shares`.
  public var parts: [Money]

  public init(id: ID, parts: [Money]) {
    self.id = id
    self.parts = parts
  }
}

public struct GuestName: Payload {
  public var name: String

  public init(name: String) {
    self.name = name
  }
}

/// The repayments that settle everyone in one currency.
public struct SettlementPlan: Payload {
  public var currency: Currency
  public var repayments: [PlannedRepayment]
  /// How many it takes as the debts stand. If that is more, the plan holds once the debts are
  /// simplified.
  public var openDebts: Int

  public init(currency: Currency, repayments: [PlannedRepayment], openDebts: Int) {
    self.currency = currency
    self.repayments = repayments
    self.openDebts = openDebts
  }
}

public struct PlannedRepayment: Payload {
  public var fromId: User.ID
  public var fromName: String
  public var toId: User.ID
  public var toName: String
  public var amount: Money

  public init(fromId: User.ID, fromName: String, toId: User.ID, toName: String, amount: Money) {
    self.fromId = fromId
    self.fromName = fromName
    self.toId = toId
    self.toName = toName
    self.amount = amount
  }
}

public struct Simplification: Payload {
  public var currency: Currency

  public init(currency: Currency) {
    self.currency = currency
  }
}

public enum SharedCostRoutes {
  public static let add = Route<Empty, NewSharedCost, SharedCost>(
    "addSharedCost",
    .post,
    "/ledger/costs",
    access: .user,
    status: 201,
    summary: "Split a cost"
  )
  public static let delete = Route<SharedCost.ID, Empty, Empty>(
    "deleteSharedCost",
    .delete,
    "/ledger/costs/{id}",
    access: .user,
    summary: "Take a cost back, as the one who recorded or paid it"
  )
  public static let people = Route<Empty, Empty, Page<Friend>>(
    "listLedgerPeople",
    .get,
    "/ledger/people",
    access: .user,
    summary: "Those with whom the user can split a cost: friends, housemates and guests"
  )
  public static let addGuest = Route<Empty, GuestName, Friend>(
    "addGuest",
    .post,
    "/ledger/guests",
    access: .user,
    status: 201,
    summary: "Add someone who has no account"
  )
  public static let renameGuest = Route<User.ID, GuestName, Friend>(
    "renameGuest",
    .put,
    "/ledger/guests/{id}",
    access: .user,
    summary: "Rename a guest"
  )
  public static let removeGuest = Route<User.ID, Empty, Empty>(
    "removeGuest",
    .delete,
    "/ledger/guests/{id}",
    access: .user,
    summary: "Take a guest whose debts are settled off the list"
  )
  public static let plans = Route<Empty, Empty, Page<SettlementPlan>>(
    "listSettlementPlans",
    .get,
    "/ledger/plans",
    access: .user,
    summary: "The fewest repayments that settle everyone"
  )
  public static let simplify = Route<Empty, Simplification, SettlementPlan>(
    "simplifyDebts",
    .post,
    "/ledger/simplifications",
    access: .user,
    summary: "Move the debts so that they are those of the plan; nobody's total changes"
  )

  static let group = RouteGroup(
    "Shared costs",
    [add, delete, people, addGuest, renameGuest, removeGuest, plans, simplify]
  )
}
