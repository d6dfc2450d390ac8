import Money

/// Some of one product, with one date, in one pantry.
public struct PantryItem: Payload, Identifiable {
  public typealias ID = Identifier<PantryItem>

  public enum Freshness: String, OpenEnum {
    /// `expiring` lasts through the expiry day.
    case fresh, expiring, expired, unknown
  }

  public var id: ID
  public var productId: Grocery.ID
  public var name: String
  public var description: String?
  public var barcode: String?
  public var lot: String?
  public var quantity: Double
  /// Nil for pieces.
  public var unit: String?
  public var expiresOn: Day?
  public var freshness: Freshness
  public var opened: Bool
  public var openedOn: Day?
  /// No reminders are sent for it.
  public var muted: Bool
  public var pantryId: Pantry.ID
  public var categoryId: PantryCategory.ID?
  public var boughtOn: Day
  /// What this much of it cost.
  public var price: Money?
  /// An address on this Magpie. The picture is Open Food Facts', under CC BY-SA.
  public var image: String?

  public init(
    id: ID,
    productId: Grocery.ID,
    name: String,
    description: String? = nil,
    barcode: String? = nil,
    lot: String? = nil,
    quantity: Double,
    unit: String? = nil,
    expiresOn: Day? = nil,
    freshness: Freshness,
    opened: Bool,
    openedOn: Day? = nil,
    muted: Bool,
    pantryId: Pantry.ID,
    categoryId: PantryCategory.ID? = nil,
    boughtOn: Day
  ) {
    self.id = id
    self.productId = productId
    self.name = name
    self.description = description
    self.barcode = barcode
    self.lot = lot
    self.quantity = quantity
    self.unit = unit
    self.expiresOn = expiresOn
    self.freshness = freshness
    self.opened = opened
    self.openedOn = openedOn
    self.muted = muted
    self.pantryId = pantryId
    self.categoryId = categoryId
    self.boughtOn = boughtOn
  }
}

/// What is left out comes from the barcode, and then from the last time that the product was put
/// away.
public struct NewPantryItem: Payload {
  public var name: String
  public var description: String?
  public var barcode: String?
  /// Whether the name joins the catalogue that all users share, as this user's choice. Defaults to
  /// true.
  public var shareName: Bool?
  public var quantity: Double?
  public var unit: Nullable<String>?
  /// Null is no date. Left out, it is the barcode's date or follows the product's `shelfLifeDays`.
  public var expiresOn: Nullable<Day>?
  public var opened: Bool?
  public var pantryId: Pantry.ID?
  public var categoryId: Nullable<PantryCategory.ID>?
  /// What was paid for all of it.
  public var price: Money?

  public init(
    name: String,
    description: String? = nil,
    barcode: String? = nil,
    shareName: Bool? = nil,
    quantity: Double? = nil,
    unit: Nullable<String>? = nil,
    expiresOn: Nullable<Day>? = nil,
    opened: Bool? = nil,
    pantryId: Pantry.ID? = nil,
    categoryId: Nullable<PantryCategory.ID>? = nil
  ) {
    self.name = name
    self.description = description
    self.barcode = barcode
    self.shareName = shareName
    self.quantity = quantity
    self.unit = unit
    self.expiresOn = expiresOn
    self.opened = opened
    self.pantryId = pantryId
    self.categoryId = categoryId
  }
}

/// Opening, freezing and thawing move the date, unless the same update names one.
public struct PantryItemUpdate: Payload {
  public var name: String?
  public var description: Nullable<String>?
  public var barcode: Nullable<String>?
  public var quantity: Double?
  public var unit: Nullable<String>?
  public var expiresOn: Nullable<Day>?
  public var opened: Bool?
  public var muted: Bool?
  public var pantryId: Pantry.ID?
  public var categoryId: Nullable<PantryCategory.ID>?
  /// What the quantity cost that is left after this update.
  public var price: Nullable<Money>?

  public init(
    name: String? = nil,
    description: Nullable<String>? = nil,
    barcode: Nullable<String>? = nil,
    quantity: Double? = nil,
    unit: Nullable<String>? = nil,
    expiresOn: Nullable<Day>? = nil,
    opened: Bool? = nil,
    muted: Bool? = nil,
    pantryId: Pantry.ID? = nil,
    categoryId: Nullable<PantryCategory.ID>? = nil
  ) {
    self.name = name
    self.description = description
    self.barcode = barcode
    self.quantity = quantity
    self.unit = unit
    self.expiresOn = expiresOn
    self.opened = opened
    self.muted = muted
    self.pantryId = pantryId
    self.categoryId = categoryId
  }
}

public struct StockQuery: Payload {
  public enum Order: String, APIEnum {
    /// By date, and on one day what is open first.
    case eatFirst = "eat-first"
    case name, newest
  }

  public var q: String?
  public var pantryId: Pantry.ID?
  public var categoryId: PantryCategory.ID?
  public var freshness: PantryItem.Freshness?
  public var sort: Order?

  public init(
    q: String? = nil,
    pantryId: Pantry.ID? = nil,
    categoryId: PantryCategory.ID? = nil,
    freshness: PantryItem.Freshness? = nil,
    sort: Order? = nil
  ) {
    self.q = q
    self.pantryId = pantryId
    self.categoryId = categoryId
    self.freshness = freshness
    self.sort = sort
  }
}

public struct PantrySummary: Payload, Equatable {
  public var total: Int
  public var expiring: Int
  public var expired: Int

  public init(total: Int, expiring: Int, expired: Int) {
    self.total = total
    self.expiring = expiring
    self.expired = expired
  }
}
