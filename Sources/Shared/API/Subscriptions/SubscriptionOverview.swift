import Money

/// The caller's share of a total. The overview's are in the home currency.
public struct SubscriptionSpend: Payload, Equatable {
  public var share: Money
  public var total: Money

  public init(share: Money, total: Money) {
    self.share = share
    self.total = total
  }
}

public struct SubscriptionOverview: Payload {
  /// Those that will renew and are not paused.
  public var count: Int
  public var monthly: SubscriptionSpend
  public var yearly: SubscriptionSpend
  public var lifetime: SubscriptionSpend
  public var categories: [SubscriptionCategorySpend]
  public var nextRenewals: [CalendarRenewal]
  /// Currencies with no exchange rate, which the sums leave out.
  public var unconverted: [Currency]
  /// For a month, and what `monthly.share` leaves of it: negative when it is exceeded.
  public var budget: Money?
  public var budgetLeft: Money?

  public init(
    count: Int,
    monthly: SubscriptionSpend,
    yearly: SubscriptionSpend,
    lifetime: SubscriptionSpend,
    categories: [SubscriptionCategorySpend],
    nextRenewals: [CalendarRenewal],
    unconverted: [Currency]
  ) {
    self.count = count
    self.monthly = monthly
    self.yearly = yearly
    self.lifetime = lifetime
    self.categories = categories
    self.nextRenewals = nextRenewals
    self.unconverted = unconverted
  }
}

public struct SubscriptionCategorySpend: Payload {
  public var category: SubscriptionCategory
  public var count: Int
  public var monthly: SubscriptionSpend

  public init(category: SubscriptionCategory, count: Int, monthly: SubscriptionSpend) {
    self.category = category
    self.count = count
    self.monthly = monthly
  }
}

public struct CalendarRenewal: Payload {
  public var subscriptionId: Subscription.ID
  public var name: String
  public var color: String
  public var date: Day
  public var cost: Money
  public var share: Money
  public var logo: String?
  /// It is the first charge after a trial.
  public var endsTrial = false

  public init(
    subscriptionId: Subscription.ID,
    name: String,
    color: String,
    date: Day,
    cost: Money,
    share: Money
  ) {
    self.subscriptionId = subscriptionId
    self.name = name
    self.color = color
    self.date = date
    self.cost = cost
    self.share = share
  }
}

public struct SubscriptionBudget: Payload {
  /// Nil for no budget.
  public var monthly: Money?

  public init(monthly: Money? = nil) {
    self.monthly = monthly
  }
}

public enum SubscriptionOverviewRoutes {
  public static let get = Route<Empty, Empty, SubscriptionOverview>(
    "getSubscriptionOverview",
    .get,
    "/subscriptions/overview",
    access: .user,
    summary: "What it all costs"
  )
  public static let calendar = Route<Empty, RenewalSpan, Page<CalendarRenewal>>(
    "listAllRenewals",
    .get,
    "/subscriptions/calendar",
    access: .user,
    summary: "All charges between two days, at most a year apart"
  )
  public static let setBudget = Route<Empty, SubscriptionBudget, Empty>(
    "setSubscriptionBudget",
    .put,
    "/subscriptions/budget",
    access: .user,
    summary: "Set or remove the monthly budget"
  )

  static let group = RouteGroup(
    "Subscription overview",
    feature: .subscriptions,
    [get, calendar, setBudget]
  )
}
