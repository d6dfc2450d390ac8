public struct SubscriptionCategory: Payload, Identifiable, Equatable {
  public typealias ID = Identifier<SubscriptionCategory>

  public var id: ID
  public var name: String
  /// Such as `#1f77b4`.
  public var color: String
  public var isBuiltIn: Bool

  public init(id: ID, name: String, color: String, isBuiltIn: Bool) {
    self.id = id
    self.name = name
    self.color = color
    self.isBuiltIn = isBuiltIn
  }
}

public struct NewSubscriptionCategory: Payload {
  public var name: String
  public var color: String?

  public init(name: String, color: String? = nil) {
    self.name = name
    self.color = color
  }
}

public struct SubscriptionCategoryUpdate: Payload {
  public var name: String?
  public var color: String?

  public init(name: String? = nil, color: String? = nil) {
    self.name = name
    self.color = color
  }
}

public enum SubscriptionCategoryRoutes {
  public static let list = Route<Empty, Empty, Page<SubscriptionCategory>>(
    "listSubscriptionCategories",
    .get,
    "/subscription-categories",
    access: .user,
    summary: "The built-in categories and the user's own"
  )
  public static let create = Route<Empty, NewSubscriptionCategory, SubscriptionCategory>(
    "createSubscriptionCategory",
    .post,
    "/subscription-categories",
    access: .user,
    status: 201,
    summary: "Add a category"
  )
  public static let update = Route<
    SubscriptionCategory.ID, SubscriptionCategoryUpdate, SubscriptionCategory
  >(
    "updateSubscriptionCategory",
    .patch,
    "/subscription-categories/{id}",
    access: .user,
    summary: "Rename or recolour a category"
  )
  public static let delete = Route<SubscriptionCategory.ID, Empty, Empty>(
    "deleteSubscriptionCategory",
    .delete,
    "/subscription-categories/{id}",
    access: .user,
    summary: "Delete a category; its subscriptions move to Other"
  )

  static let group = RouteGroup(
    "Subscription categories",
    feature: .subscriptions,
    [list, create, update, delete]
  )
}
