/// A place where food is kept.
public struct Pantry: Payload, Identifiable {
  public typealias ID = Identifier<Pantry>

  public var id: ID
  public var name: String
  public var isFreezer: Bool
  public var itemCount: Int

  public init(id: ID, name: String, isFreezer: Bool, itemCount: Int) {
    self.id = id
    self.name = name
    self.isFreezer = isFreezer
    self.itemCount = itemCount
  }
}

public struct NewPantry: Payload {
  public var name: String
  public var isFreezer: Bool?

  public init(name: String, isFreezer: Bool? = nil) {
    self.name = name
    self.isFreezer = isFreezer
  }
}

public struct PantryUpdate: Payload {
  public var name: String?
  public var isFreezer: Bool?

  public init(name: String? = nil, isFreezer: Bool? = nil) {
    self.name = name
    self.isFreezer = isFreezer
  }
}

public struct PantryCategory: Payload, Identifiable {
  public typealias ID = Identifier<PantryCategory>

  public var id: ID
  public var name: String
  public var itemCount: Int

  public init(id: ID, name: String, itemCount: Int) {
    self.id = id
    self.name = name
    self.itemCount = itemCount
  }
}

public struct PantryCategoryName: Payload {
  public var name: String

  public init(name: String) {
    self.name = name
  }
}

/// What becomes of the items. With neither field, deleting what holds any is a 409 that says how
/// many.
public struct PantryRemoval: Payload {
  public var moveTo: Pantry.ID?
  /// The number of items that the user agreed to lose.
  public var deleteItems: Int?

  public init(moveTo: Pantry.ID? = nil, deleteItems: Int? = nil) {
    self.moveTo = moveTo
    self.deleteItems = deleteItems
  }
}

/// As `PantryRemoval`.
public struct PantryCategoryRemoval: Payload {
  public var moveTo: PantryCategory.ID?
  public var deleteItems: Int?

  public init(moveTo: PantryCategory.ID? = nil, deleteItems: Int? = nil) {
    self.moveTo = moveTo
    self.deleteItems = deleteItems
  }
}

public enum ShelfRoutes {
  public static let pantries = Route<Empty, Empty, Page<Pantry>>(
    "listPantries",
    .get,
    "/pantry/pantries",
    access: .user,
    summary: "The household's pantries"
  )
  public static let addPantry = Route<Empty, NewPantry, Pantry>(
    "addPantry",
    .post,
    "/pantry/pantries",
    access: .user,
    status: 201,
    summary: "Add a pantry"
  )
  public static let updatePantry = Route<Pantry.ID, PantryUpdate, Pantry>(
    "updatePantry",
    .patch,
    "/pantry/pantries/{id}",
    access: .user,
    summary: "Rename a pantry, or call it a freezer"
  )
  public static let deletePantry = Route<Pantry.ID, PantryRemoval, Empty>(
    "deletePantry",
    .delete,
    "/pantry/pantries/{id}",
    access: .user,
    summary: "Delete a pantry; the last one stays"
  )
  public static let categories = Route<Empty, Empty, Page<PantryCategory>>(
    "listPantryCategories",
    .get,
    "/pantry/categories",
    access: .user,
    summary: "The household's categories"
  )
  public static let addCategory = Route<Empty, PantryCategoryName, PantryCategory>(
    "addPantryCategory",
    .post,
    "/pantry/categories",
    access: .user,
    status: 201,
    summary: "Add a category"
  )
  public static let renameCategory = Route<PantryCategory.ID, PantryCategoryName, PantryCategory>(
    "renamePantryCategory",
    .patch,
    "/pantry/categories/{id}",
    access: .user,
    summary: "Rename a category"
  )
  public static let deleteCategory = Route<PantryCategory.ID, PantryCategoryRemoval, Empty>(
    "deletePantryCategory",
    .delete,
    "/pantry/categories/{id}",
    access: .user,
    summary: "Delete a category"
  )

  static let group = RouteGroup(
    "Pantries and categories",
    feature: .pantry,
    [
      pantries, addPantry, updatePantry, deletePantry, categories, addCategory, renameCategory,
      deleteCategory,
    ]
  )
}
