public struct ShoppingEntry: Payload, Identifiable {
  public typealias ID = Identifier<ShoppingEntry>

  public var id: ID
  public var productId: Grocery.ID
  public var name: String
  public var quantity: Double
  public var unit: String?
  public var note: String?
  public var barcode: String?
  public var pantryId: Pantry.ID?
  public var categoryId: PantryCategory.ID?
  /// It is here because stock fell under the product's minimum.
  public var isAutomatic: Bool
  /// It has been bought and restocked. It leaves the list a day later.
  public var ticked: Bool
  /// Another open entry of the same product, to whose quantity this one's can be added.
  public var canMergeInto: ID?

  public init(
    id: ID,
    productId: Grocery.ID,
    name: String,
    quantity: Double,
    unit: String? = nil,
    note: String? = nil,
    barcode: String? = nil,
    pantryId: Pantry.ID? = nil,
    categoryId: PantryCategory.ID? = nil,
    isAutomatic: Bool,
    ticked: Bool
  ) {
    self.id = id
    self.productId = productId
    self.name = name
    self.quantity = quantity
    self.unit = unit
    self.note = note
    self.barcode = barcode
    self.pantryId = pantryId
    self.categoryId = categoryId
    self.isAutomatic = isAutomatic
    self.ticked = ticked
  }
}

/// The name of a known product brings its barcode, category and usual pantry.
public struct NewShoppingEntry: Payload {
  /// Without `quantity`, it may hold one: "2 l milk", "eggs x6".
  public var name: String
  public var quantity: Double?
  /// Null is pieces. Left out, it is the product's.
  public var unit: Nullable<String>?
  public var note: String?

  public init(name: String, quantity: Double? = nil, note: String? = nil) {
    self.name = name
    self.quantity = quantity
    self.note = note
  }
}

public struct ShoppingEntryUpdate: Payload {
  public var quantity: Double?
  public var note: Nullable<String>?
  /// Where the product goes from now on.
  public var pantryId: Pantry.ID?
  /// Ticking restocks; unticking takes that back.
  public var ticked: Bool?
  /// Adds it to the entry that its `canMergeInto` names, which is then the answer.
  public var merge: Bool?

  public init(
    quantity: Double? = nil,
    note: Nullable<String>? = nil,
    pantryId: Pantry.ID? = nil,
    ticked: Bool? = nil
  ) {
    self.quantity = quantity
    self.note = note
    self.pantryId = pantryId
    self.ticked = ticked
  }
}

/// Something done to the list, perhaps while offline. It has one of `add`, `update` and `remove`.
public struct ShoppingChange: Payload, Identifiable {
  public typealias ID = Identifier<ShoppingChange>

  /// A UUID that the client makes up. A change is applied once, however often it is sent.
  public var id: ID
  /// For `add`, the client makes this up too.
  public var entryId: ShoppingEntry.ID
  public var add: NewShoppingEntry?
  public var update: ShoppingEntryUpdate?
  public var remove: Bool?

  public init(
    id: ID,
    entryId: ShoppingEntry.ID,
    add: NewShoppingEntry? = nil,
    update: ShoppingEntryUpdate? = nil,
    remove: Bool? = nil
  ) {
    self.id = id
    self.entryId = entryId
    self.add = add
    self.update = update
    self.remove = remove
  }
}

public struct ShoppingChanges: Payload {
  public var changes: [ShoppingChange]

  public init(changes: [ShoppingChange]) {
    self.changes = changes
  }
}

public struct ShoppingSync: Payload {
  public struct Refusal: Payload {
    public var id: ShoppingChange.ID
    public var detail: String

    public init(id: ShoppingChange.ID, detail: String) {
      self.id = id
      self.detail = detail
    }
  }

  /// The whole list afterwards.
  public var items: [ShoppingEntry]
  /// Changes that cannot be applied; the others are.
  public var refused: [Refusal]

  public init(items: [ShoppingEntry], refused: [Refusal]) {
    self.items = items
    self.refused = refused
  }
}

public enum ShoppingRoutes {
  public static let list = Route<Empty, Empty, Page<ShoppingEntry>>(
    "listShoppingEntries",
    .get,
    "/pantry/list",
    access: .user,
    summary: "The shopping list, by category"
  )
  public static let add = Route<Empty, NewShoppingEntry, ShoppingEntry>(
    "addShoppingEntry",
    .post,
    "/pantry/list",
    access: .user,
    status: 201,
    summary: "Put something on the list"
  )
  public static let update = Route<ShoppingEntry.ID, ShoppingEntryUpdate, ShoppingEntry>(
    "updateShoppingEntry",
    .patch,
    "/pantry/list/{id}",
    access: .user,
    summary: "Edit or tick an entry"
  )
  public static let remove = Route<ShoppingEntry.ID, Empty, Empty>(
    "removeShoppingEntry",
    .delete,
    "/pantry/list/{id}",
    access: .user,
    summary: "Take an entry off the list"
  )
  public static let sync = Route<Empty, ShoppingChanges, ShoppingSync>(
    "syncShoppingList",
    .post,
    "/pantry/list/changes",
    access: .user,
    summary: "Apply up to 200 changes, each once"
  )

  static let group = RouteGroup(
    "Shopping list",
    feature: .pantry,
    [list, add, update, remove, sync]
  )
}
