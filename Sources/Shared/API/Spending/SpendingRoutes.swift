import Money

/// Sums are in the home currency, at today's rates.
public struct SpendingReport: Payload {
  /// Twelve, oldest first. The last is the one asked for.
  public var months: [SpendingMonth]
  /// Of the last month, newest first, at most 500.
  public var lines: [SpendingLine]
  /// Currencies with no exchange rate, which the sums leave out.
  public var unconverted: [Currency]

  public init(months: [SpendingMonth], lines: [SpendingLine], unconverted: [Currency]) {
    self.months = months
    self.lines = lines
    self.unconverted = unconverted
  }
}

public struct SpendingMonth: Payload {
  public var firstDay: Day
  /// Without wasted food, which was paid for as groceries.
  public var total: Money
  public var parts: [SpendingPart]

  public init(firstDay: Day, total: Money, parts: [SpendingPart]) {
    self.firstDay = firstDay
    self.total = total
    self.parts = parts
  }
}

public struct SpendingPart: Payload {
  public var kind: SpendingLine.Kind
  public var amount: Money

  public init(kind: SpendingLine.Kind, amount: Money) {
    self.kind = kind
    self.amount = amount
  }
}

public struct SpendingLine: Payload {
  public enum Kind: String, OpenEnum {
    case subscriptions, groceries, waste, purchases, comics, unknown
  }

  public var kind: Kind
  public var date: Day
  public var title: String
  /// In the currency that was paid.
  public var amount: Money
  /// The deep link within the app.
  public var path: String

  public init(kind: Kind, date: Day, title: String, amount: Money, path: String) {
    self.kind = kind
    self.date = date
    self.title = title
    self.amount = amount
    self.path = path
  }
}

public struct SpendingQuery: Payload {
  /// Any day of the month; this month if left out.
  public var month: Day?
  /// All of the user's modules if left out.
  public var modules: [Feature]?

  public init(month: Day? = nil, modules: [Feature]? = nil) {
    self.month = month
    self.modules = modules
  }
}

public enum SpendingRoutes {
  public static let get = Route<Empty, SpendingQuery, SpendingReport>(
    "getSpending",
    .get,
    "/spending",
    access: .user,
    summary: "What was spent in each month, across the modules"
  )

  static let group = RouteGroup("Spending", [get])
}
