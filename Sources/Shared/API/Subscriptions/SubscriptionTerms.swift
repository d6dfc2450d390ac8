import Money

public struct SubscriptionPeriod: Payload, Hashable {
  public enum Unit: String, OpenEnum {
    case day, week, month, year, once, unknown
  }

  /// 1 for `once`.
  public var every: Int
  public var unit: Unit

  public init(every: Int, unit: Unit) {
    self.every = every
    self.unit = unit
  }
}

public struct SubscriptionPriceChange: Payload, Equatable {
  public var from: Day
  public var cost: Money
  /// A change of plan: renewals start afresh on `from`, with this period.
  public var period: SubscriptionPeriod?

  public init(from: Day, cost: Money, period: SubscriptionPeriod? = nil) {
    self.from = from
    self.cost = cost
    self.period = period
  }
}

public struct SubscriptionPause: Payload, Equatable {
  public var from: Day
  /// The first day that can be charged again; nil until it is resumed.
  public var until: Day?

  public init(from: Day, until: Day? = nil) {
    self.from = from
    self.until = until
  }
}

public enum SubscriptionPayment: String, OpenEnum {
  case automatic, manual, unknown
}

public struct SubscriptionShare: Payload, Equatable {
  public var userId: User.ID
  /// From 0 to 100, and 1 unless given.
  public var shares: Int?

  public init(userId: User.ID, shares: Int? = nil) {
    self.userId = userId
    self.shares = shares
  }
}

public struct SubscriptionReminder: Payload {
  /// How many days ahead to be reminded; nil for never.
  public var days: Int?

  public init(days: Int? = nil) {
    self.days = days
  }
}
