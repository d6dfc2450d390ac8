import Money

/// What one shopping came to.
public struct ShoppingTrip: Payload, Identifiable {
  public typealias ID = Identifier<ShoppingTrip>

  public var id: ID
  public var date: Day
  public var total: Money

  public init(id: ID, date: Day, total: Money) {
    self.id = id
    self.date = date
    self.total = total
  }
}

public struct NewShoppingTrip: Payload {
  public var total: Money
  /// Today unless given.
  public var date: Day?
  /// Splits the total in the ledger, as paid by the caller.
  public var shares: [CostShare]?

  public init(total: Money, date: Day? = nil, shares: [CostShare]? = nil) {
    self.total = total
    self.date = date
    self.shares = shares
  }
}

public enum ShoppingTripRoutes {
  public static let finish = Route<Empty, NewShoppingTrip, ShoppingTrip>(
    "finishShopping",
    .post,
    "/pantry/trips",
    access: .user,
    status: 201,
    summary: "Record a shopping's total"
  )
  public static let list = Route<Empty, Empty, Page<ShoppingTrip>>(
    "listShoppingTrips",
    .get,
    "/pantry/trips",
    access: .user,
    summary: "The household's totals, newest first"
  )
  public static let delete = Route<ShoppingTrip.ID, Empty, Empty>(
    "deleteShoppingTrip",
    .delete,
    "/pantry/trips/{id}",
    access: .user,
    summary: "Take a total back; its split goes too if the caller paid"
  )

  static let group = RouteGroup("Shopping trips", feature: .pantry, [finish, list, delete])
}
