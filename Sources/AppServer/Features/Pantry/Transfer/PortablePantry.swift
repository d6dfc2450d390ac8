import API
import Database
import Foundation
import Service

/// All that a household holds, to be taken into another one, here or on another Magpie.
struct PortablePantry: Codable, Sendable {
  let pantries: [Pantry]
  let categories: [PantryCategory]
  let products: [GroceryRecord]
  let items: [ItemRecord]
  let archive: [UseRecord]
  let list: [ShoppingEntry]
  /// Missing in the first release's exports.
  let trips: [ShoppingTrip]?

  init(of household: PantryHousehold) async throws {
    pantries = try await household.pantries()
    categories = try await household.categories()
    products = try await household.groceries().map { product in
      var exported = product
      exported.inStock = (product.stock ?? []).total(in: product.unit)
      return exported
    }
    items = try await household.items()
    archive = try await household.tx.rows(
      "SELECT * FROM pantry_use WHERE household_id = \(household.id) ORDER BY created_at"
    )
    list = try await household.shoppingList(where: "ticked_at IS NULL AND NOT is_automatic")
    trips = try await household.trips()
  }

  /// Pantries, categories and products merge by name. The rest gets new ids, and is taken once.
  func add(to household: PantryHousehold) async throws {
    let pantryIDs = try await addPantries(to: household)
    let categoryIDs = try await addCategories(to: household)
    var productIDs: [Grocery.ID: Grocery.ID] = [:]
    for var product in products {
      product.pantryID = pantryIDs[product.pantryID]
      product.categoryID = categoryIDs[product.categoryID]
      productIDs[product.id] = try await household.mergeProduct(product).id
    }
    let firstPantry = try await household.pantry(nil).id
    func withNewIDs(_ old: ItemRecord, product: Grocery.ID) throws -> ItemRecord {
      var item = old
      item.id = PantryItem.ID()
      item.productID = try productIDs[product].orNotFound(
        .noSuchProduct,
        detail: "There is no such product for the item \(old.name)."
      )
      item.pantryID = pantryIDs[old.pantryID] ?? firstPantry
      item.categoryID = categoryIDs[old.categoryID]
      item.name = try old.name.checked("name", length: 1...Limits.name)
      item.quantity = try old.quantity.checkedQuantity()
      _ = try old.expiry.daysLeftFrozen?.checked("daysLeftFrozen", in: Limits.days)
      return item
    }
    for item in items where try await isNew(item.id, in: "pantry_item", household) {
      try await household.ensureRoom(
        in: "pantry_item",
        limit: Limits.items,
        or: ProblemReason.tooManyItems
      )
      try await household.save(withNewIDs(item, product: item.productID))
    }
    for var use in archive where try await isNew(use.id, in: "pantry_use", household) {
      use.item = try withNewIDs(use.item, product: use.productID)
      use.id = StockUse.ID()
      use.productID = use.item.productID
      try await household.archive(use)
    }
    try await addShopping(to: household)
  }

  /// Gives the new ids by the old. One that nothing is in, or belongs in, is left out.
  private func addPantries(to household: PantryHousehold) async throws -> [Pantry.ID?: Pantry.ID] {
    var ids: [Pantry.ID?: Pantry.ID] = [:]
    for old in pantries {
      let isUsed = old.itemCount > 0 || products.contains { $0.pantryID == old.id }
      guard isUsed else { continue }
      ids[old.id] = try await household.pantry(named: old.name, isFreezer: old.isFreezer).id
    }
    return ids
  }

  private func addCategories(
    to household: PantryHousehold
  ) async throws -> [PantryCategory.ID?: PantryCategory.ID] {
    var ids: [PantryCategory.ID?: PantryCategory.ID] = [:]
    for old in categories {
      let isUsed = old.itemCount > 0 || products.contains { $0.categoryID == old.id }
      guard isUsed else { continue }
      ids[old.id] = try await household.category(named: old.name).id
    }
    return ids
  }

  private func addShopping(to household: PantryHousehold) async throws {
    for entry in list where try await isNew(entry.id, in: "shopping_entry", household) {
      var new = NewShoppingEntry(name: entry.name, quantity: entry.quantity, note: entry.note)
      new.unit = Nullable(entry.unit)
      try await household.addToList(new)
    }
    for trip in trips ?? [] where try await isNew(trip.id, in: "shopping_trip", household) {
      try await household.addTrip(total: trip.total, on: trip.date)
    }
  }

  private func isNew(
    _ id: Identifier<some Any>,
    in table: SQL,
    _ household: PantryHousehold
  ) async throws -> Bool {
    let isHere: Bool = try await household.tx.one(
      "SELECT EXISTS (SELECT FROM \(table) WHERE id = \(id) AND household_id = \(household.id))"
    )
    guard !isHere else { return false }
    return try await household.isFirstTime("moved \(id)")
  }
}

extension PantryHousehold {
  /// Fills the gaps in what the household knows about the product of this name.
  @discardableResult
  func mergeProduct(_ other: GroceryRecord) async throws -> GroceryRecord {
    var product = try await grocery(named: other.name.checked("name", length: 1...Limits.name))
    product.unit = try product.unit ?? other.unit.filled("unit", atMost: Limits.unit)
    product.pantryID = product.pantryID ?? other.pantryID
    product.categoryID = product.categoryID ?? other.categoryID
    if product.shelfLives.isEmpty {
      let latest = other.shelfLives.suffix(GroceryRecord.shelfLivesRemembered)
      product.shelfLives = latest.filter(Limits.days.contains)
    }
    if product.minimum == nil, let minimumQuantity = other.minimumQuantity,
      minimumQuantity.quantity != 0
    {
      product.minimum = try minimumQuantity.quantity.checkedQuantity("minimum")
      product.minimumUnit =
        try minimumQuantity.unit.filled("minimumUnit", atMost: Limits.unit) ?? other.minimumUnit
    }
    // A file cannot speak for other members.
    let links = (other.listings ?? []).filter { $0.userId == user.id }.map(\.productId)
    if !links.isEmpty { product.link(Array(links.prefix(ListingLink.mostPerMember)), by: user.id) }
    product = try await update(
      product,
      with: GroceryUpdate(
        shelfLifeDays: Nullable(product.shelfLifeDays ?? other.shelfLifeDays),
        keepsOpenDays: Nullable(product.keepsOpenDays ?? other.keepsOpenDays),
        keepsFrozenDays: Nullable(product.keepsFrozenDays ?? other.keepsFrozenDays)
      )
    )
    for code in other.barcodes where !product.barcodes.contains(code) {
      try await remember(barcode(code), as: product.id)
    }
    return product
  }
}
