/// A product that the household knows, whether or not it has any. Items of one name are one
/// product.
public struct Grocery: Payload, Identifiable {
  public typealias ID = Identifier<Grocery>

  public var id: ID
  public var name: String
  public var barcode: String?
  public var unit: String?
  public var pantryId: Pantry.ID?
  public var categoryId: PantryCategory.ID?
  /// In `unit`. What cannot be converted to that, such as pieces beside grams, is in `otherStock`.
  public var inStock: Double
  public var otherStock: [PantryQuantity] = []
  /// With less in stock, it goes on the shopping list.
  public var minimum: Double?
  /// The same as `unit`, unless the minimum was set in one that cannot be converted to it.
  public var minimumUnit: String?
  public var shelfLifeDays: Int?
  public var keepsOpenDays: Int?
  public var keepsFrozenDays: Int?
  /// For one bought today: by `shelfLifeDays`, or else by the dates of earlier purchases.
  public var proposedExpiresOn: Day?

  public init(
    id: ID,
    name: String,
    barcode: String? = nil,
    unit: String? = nil,
    pantryId: Pantry.ID? = nil,
    categoryId: PantryCategory.ID? = nil,
    inStock: Double,
    minimum: Double? = nil,
    shelfLifeDays: Int? = nil,
    keepsOpenDays: Int? = nil,
    keepsFrozenDays: Int? = nil,
    proposedExpiresOn: Day? = nil
  ) {
    self.id = id
    self.name = name
    self.barcode = barcode
    self.unit = unit
    self.pantryId = pantryId
    self.categoryId = categoryId
    self.inStock = inStock
    self.minimum = minimum
    self.shelfLifeDays = shelfLifeDays
    self.keepsOpenDays = keepsOpenDays
    self.keepsFrozenDays = keepsFrozenDays
    self.proposedExpiresOn = proposedExpiresOn
  }
}

public struct PantryQuantity: Payload, Equatable {
  public var quantity: Double
  /// Nil for pieces.
  public var unit: String?

  public init(_ quantity: Double, _ unit: String?) {
    self.quantity = quantity
    self.unit = unit
  }
}

public struct GroceryUpdate: Payload {
  public var name: String?
  public var minimum: Nullable<Double>?
  public var shelfLifeDays: Nullable<Int>?
  public var keepsOpenDays: Nullable<Int>?
  public var keepsFrozenDays: Nullable<Int>?

  public init(
    name: String? = nil,
    minimum: Nullable<Double>? = nil,
    shelfLifeDays: Nullable<Int>? = nil,
    keepsOpenDays: Nullable<Int>? = nil,
    keepsFrozenDays: Nullable<Int>? = nil
  ) {
    self.name = name
    self.minimum = minimum
    self.shelfLifeDays = shelfLifeDays
    self.keepsOpenDays = keepsOpenDays
    self.keepsFrozenDays = keepsFrozenDays
  }
}

public struct GroceryQuery: Payload {
  public var q: String?

  public init(q: String? = nil) {
    self.q = q
  }
}

public struct GroceryListing: Payload {
  public var listing: ListingBrief
  /// The caller linked it, and can take it off.
  public var isOwn: Bool

  public init(listing: ListingBrief, isOwn: Bool) {
    self.listing = listing
    self.isOwn = isOwn
  }
}

public struct GroceryListings: Payload {
  /// Up to ten of the caller's tracked products. They replace those that the caller linked before.
  public var productIds: [Product.ID]

  public init(productIds: [Product.ID]) {
    self.productIds = productIds
  }
}

public enum GroceryRoutes {
  public static let list = Route<Empty, GroceryQuery, Page<Grocery>>(
    "listPantryProducts",
    .get,
    "/pantry/products",
    access: .user,
    summary: "The known products, by name"
  )
  public static let get = Route<Grocery.ID, Empty, Grocery>(
    "getPantryProduct",
    .get,
    "/pantry/products/{id}",
    access: .user,
    summary: "One product"
  )
  public static let update = Route<Grocery.ID, GroceryUpdate, Grocery>(
    "updatePantryProduct",
    .patch,
    "/pantry/products/{id}",
    access: .user,
    summary: "Set a product's name, minimum and keeping times"
  )
  public static let delete = Route<Grocery.ID, Empty, Empty>(
    "deletePantryProduct",
    .delete,
    "/pantry/products/{id}",
    access: .user,
    summary: "Forget a product that is out of stock, with its part of the archive"
  )
  public static let listings = Route<Grocery.ID, Empty, Page<GroceryListing>>(
    "listPantryProductListings",
    .get,
    "/pantry/products/{id}/listings",
    access: .user,
    summary: "Where the household's members track its price"
  )
  public static let setListings = Route<Grocery.ID, GroceryListings, Empty>(
    "setPantryProductListings",
    .put,
    "/pantry/products/{id}/listings",
    access: .user,
    summary: "Point it at tracked products, which the household then sees"
  )

  static let group = RouteGroup(
    "Pantry products",
    feature: .pantry,
    [list, get, update, delete, listings, setListings]
  )
}
