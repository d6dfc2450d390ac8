public struct SubscriptionQuery: Payload {
  public enum Scope: String, APIEnum {
    case mine, shared
  }

  public enum Sort: String, APIEnum {
    case renewal, name, cost
  }

  public var scope: Scope?
  public var q: String?
  public var categoryId: SubscriptionCategory.ID?
  public var sort: Sort?

  public init(
    scope: Scope? = nil,
    q: String? = nil,
    categoryId: SubscriptionCategory.ID? = nil,
    sort: Sort? = nil
  ) {
    self.scope = scope
    self.q = q
    self.categoryId = categoryId
    self.sort = sort
  }
}

/// Both ends are included. It starts today and spans a year unless told otherwise.
public struct RenewalSpan: Payload {
  public var from: Day?
  public var to: Day?

  public init(from: Day? = nil, to: Day? = nil) {
    self.from = from
    self.to = to
  }
}

public struct WellKnownService: Payload {
  public var name: String
  public var categoryId: SubscriptionCategory.ID

  public init(name: String, categoryId: SubscriptionCategory.ID) {
    self.name = name
    self.categoryId = categoryId
  }
}

public enum SubscriptionRoutes {
  public static let list = Route<Empty, SubscriptionQuery, Page<Subscription>>(
    "listSubscriptions",
    .get,
    "/subscriptions",
    access: .user,
    summary: "The user's own and shared subscriptions"
  )
  public static let create = Route<Empty, NewSubscription, Subscription>(
    "createSubscription",
    .post,
    "/subscriptions",
    access: .user,
    status: 201,
    summary: "Add a subscription"
  )
  public static let get = Route<Subscription.ID, Empty, Subscription>(
    "getSubscription",
    .get,
    "/subscriptions/{id}",
    access: .user,
    summary: "A subscription"
  )
  public static let update = Route<Subscription.ID, SubscriptionUpdate, Subscription>(
    "updateSubscription",
    .patch,
    "/subscriptions/{id}",
    access: .user,
    summary: "Change a subscription, as its owner"
  )
  public static let delete = Route<Subscription.ID, Empty, Empty>(
    "deleteSubscription",
    .delete,
    "/subscriptions/{id}",
    access: .user,
    summary: "Delete a subscription; debts stay"
  )
  public static let renewals = Route<Subscription.ID, RenewalSpan, Page<SubscriptionRenewal>>(
    "listRenewals",
    .get,
    "/subscriptions/{id}/renewals",
    access: .user,
    summary: "The charges between two days"
  )
  public static let setReminder = Route<Subscription.ID, SubscriptionReminder, Subscription>(
    "setSubscriptionReminder",
    .put,
    "/subscriptions/{id}/reminder",
    access: .user,
    summary: "Choose one's own reminder"
  )
  public static let leave = Route<Subscription.ID, Empty, Empty>(
    "leaveSubscription",
    .post,
    "/subscriptions/{id}/leave",
    access: .user,
    summary: "Stop being a member; debts stay"
  )
  public static let services = Route<Empty, Empty, Page<WellKnownService>>(
    "listWellKnownServices",
    .get,
    "/subscriptions/services",
    access: .user,
    summary: "Names to pick from"
  )

  static let group = RouteGroup(
    "Subscriptions",
    feature: .subscriptions,
    [list, create, get, update, delete, renewals, setReminder, leave, services]
  )
}
