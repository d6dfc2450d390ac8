import Money

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A line of the archive.
public struct StockUse: Payload, Identifiable {
  public typealias ID = Identifier<StockUse>

  public enum Kind: String, OpenEnum {
    case consumed, discarded, unknown
  }

  public var id: ID
  public var kind: Kind
  public var productId: Grocery.ID
  public var name: String
  public var quantity: Double
  public var unit: String?
  public var createdAt: Date

  public init(
    id: ID,
    kind: Kind,
    productId: Grocery.ID,
    name: String,
    quantity: Double,
    unit: String? = nil,
    createdAt: Date
  ) {
    self.id = id
    self.kind = kind
    self.productId = productId
    self.name = name
    self.quantity = quantity
    self.unit = unit
    self.createdAt = createdAt
  }
}

public struct NewStockUse: Payload {
  /// Defaults to `consumed`.
  public var kind: StockUse.Kind?
  /// Defaults to one piece, or to all of what has a unit.
  public var quantity: Double?

  public init(kind: StockUse.Kind? = nil, quantity: Double? = nil) {
    self.kind = kind
    self.quantity = quantity
  }
}

/// Counted in pieces; a use of something with a unit counts as one.
public struct WasteReport: Payload {
  public struct Month: Payload {
    public var firstDay: Day
    public var consumed: Double
    public var discarded: Double
    /// What the discarded had cost, as far as prices were noted, in the user's home currency.
    public var cost: Money?

    public init(firstDay: Day, consumed: Double, discarded: Double) {
      self.firstDay = firstDay
      self.consumed = consumed
      self.discarded = discarded
    }
  }

  public struct Waste: Payload {
    public var name: String
    public var discarded: Double

    public init(name: String, discarded: Double) {
      self.name = name
      self.discarded = discarded
    }
  }

  /// The last twelve, oldest first.
  public var months: [Month]
  public var mostWasted: [Waste]
  /// Of all twelve months.
  public var cost: Money?

  public init(months: [Month], mostWasted: [Waste]) {
    self.months = months
    self.mostWasted = mostWasted
  }
}

public struct GrocyImport: Payload {
  public var url: String
  /// Used for this request, and not kept.
  public var apiKey: String
  public var dryRun: Bool?

  public init(url: String, apiKey: String, dryRun: Bool? = nil) {
    self.url = url
    self.apiKey = apiKey
    self.dryRun = dryRun
  }
}

public enum StockRoutes {
  public static let list = Route<Empty, StockQuery, Page<PantryItem>>(
    "listPantryItems",
    .get,
    "/pantry/items",
    access: .user,
    summary: "The household's stock, what to eat first on top"
  )
  public static let add = Route<Empty, NewPantryItem, PantryItem>(
    "addPantryItem",
    .post,
    "/pantry/items",
    access: .user,
    status: 201,
    summary: "Put something away"
  )
  public static let get = Route<PantryItem.ID, Empty, PantryItem>(
    "getPantryItem",
    .get,
    "/pantry/items/{id}",
    access: .user,
    summary: "One item"
  )
  public static let update = Route<PantryItem.ID, PantryItemUpdate, PantryItem>(
    "updatePantryItem",
    .patch,
    "/pantry/items/{id}",
    access: .user,
    summary: "Edit, open, move or mute an item"
  )
  public static let openOne = Route<PantryItem.ID, Empty, PantryItem>(
    "openPantryPiece",
    .post,
    "/pantry/items/{id}/openings",
    access: .user,
    status: 201,
    summary: "Open one of several pieces; it becomes an item of its own"
  )
  public static let use = Route<PantryItem.ID, NewStockUse, StockUse>(
    "usePantryItem",
    .post,
    "/pantry/items/{id}/uses",
    access: .user,
    status: 201,
    summary: "Consume or throw away; 409 when that much is not left"
  )
  public static let delete = Route<PantryItem.ID, Empty, Empty>(
    "deletePantryItem",
    .delete,
    "/pantry/items/{id}",
    access: .user,
    summary: "Remove an item, leaving no trace"
  )
  public static let archive = Route<Empty, Empty, Page<StockUse>>(
    "listPantryUses",
    .get,
    "/pantry/uses",
    access: .user,
    summary: "What was consumed or thrown away, newest first"
  )
  public static let undo = Route<StockUse.ID, Empty, Empty>(
    "undoPantryUse",
    .delete,
    "/pantry/uses/{id}",
    access: .user,
    summary: "Put it back"
  )
  public static let summary = Route<Empty, Empty, PantrySummary>(
    "getPantrySummary",
    .get,
    "/pantry/summary",
    access: .user,
    summary: "How many items there are, expire and expired"
  )
  public static let waste = Route<Empty, Empty, WasteReport>(
    "getPantryWaste",
    .get,
    "/pantry/waste",
    access: .user,
    summary: "What was eaten and wasted, by month"
  )
  public static let export = Route<Empty, Empty, Download>(
    "exportPantry",
    .get,
    "/pantry/export",
    access: .user,
    summary: "The stock as a CSV file that can be imported"
  )
  public static let importGrocy = Route<Empty, GrocyImport, Import>(
    "importGrocy",
    .post,
    "/pantry/grocy-imports",
    access: .user,
    status: 201,
    deadline: 120,
    summary: "Import products, stock and shopping list from a Grocy instance"
  )

  static let group = RouteGroup(
    "Pantry stock",
    feature: .pantry,
    [
      list, add, get, update, openOne, use, delete, archive, undo, summary, waste, export,
      importGrocy,
    ]
  )
}
