import Money

public struct Purchase: Payload, Identifiable {
  public typealias ID = Identifier<Purchase>

  public var id: ID
  public var product: Product
  public var paid: Money
  public var boughtOn: Day
  /// Through this day, a lower price is announced.
  public var returnUntil: Day
  /// How much less it costs now, while it can still be returned.
  public var saving: Money?

  public init(
    id: ID,
    product: Product,
    paid: Money,
    boughtOn: Day,
    returnUntil: Day,
    saving: Money? = nil
  ) {
    self.id = id
    self.product = product
    self.paid = paid
    self.boughtOn = boughtOn
    self.returnUntil = returnUntil
    self.saving = saving
  }
}

public struct NewPurchase: Payload {
  public var productId: Product.ID
  public var returnUntil: Day
  /// Defaults to the current price.
  public var paid: Money?
  public var boughtOn: Day?

  public init(productId: Product.ID, returnUntil: Day, paid: Money? = nil, boughtOn: Day? = nil) {
    self.productId = productId
    self.returnUntil = returnUntil
    self.paid = paid
    self.boughtOn = boughtOn
  }
}

public struct PurchaseUpdate: Payload {
  public var returnUntil: Day?
  public var paid: Money?
  public var boughtOn: Day?

  public init(returnUntil: Day? = nil, paid: Money? = nil, boughtOn: Day? = nil) {
    self.returnUntil = returnUntil
    self.paid = paid
    self.boughtOn = boughtOn
  }
}

public enum PurchaseRoutes {
  public static let list = Route<Empty, ProductFilter, Page<Purchase>>(
    "listPurchases",
    .get,
    "/purchases",
    access: .user,
    summary: "What the user bought, newest first"
  )
  public static let create = Route<Empty, NewPurchase, Purchase>(
    "createPurchase",
    .post,
    "/purchases",
    access: .user,
    status: 201,
    summary: "Record a purchase, to be told if it gets cheaper"
  )
  public static let update = Route<Purchase.ID, PurchaseUpdate, Purchase>(
    "updatePurchase",
    .patch,
    "/purchases/{id}",
    access: .user,
    summary: "Change a purchase"
  )
  public static let delete = Route<Purchase.ID, Empty, Empty>(
    "deletePurchase",
    .delete,
    "/purchases/{id}",
    access: .user,
    summary: "Forget a purchase"
  )

  static let group = RouteGroup("Purchases", feature: .prices, [list, create, update, delete])
}
