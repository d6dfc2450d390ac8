import API
import Database
import Foundation
import Money
import Service

struct UseRecord: Codable, Sendable {
  var id = StockUse.ID()
  var productID: Grocery.ID
  let kind: StockUse.Kind
  let quantity: Double
  var item: ItemRecord
  let createdAt: Date

  var pieces: Double { item.unit == nil ? quantity : 1 }
  var cost: Money? { item.price?.cost(of: PantryQuantity(quantity, item.unit)) }
}

extension PantryHousehold {
  @discardableResult
  func use(_ itemID: PantryItem.ID, _ request: NewStockUse) async throws -> UseRecord {
    guard var item = try await item(itemID) else {
      let wasHere: Bool = try await tx.one(
        """
        SELECT EXISTS (
          SELECT FROM pantry_use
          WHERE household_id = \(id) AND item->>'id' = \(itemID.description)
        )
        """
      )
      throw wasHere ? Problem(409, "used-up", .usedUp) : Problem.notFound(.noSuchItem)
    }
    // One piece, or all of what is weighed or measured.
    let usualQuantity = item.unit == nil ? min(1, item.quantity) : item.quantity
    let quantity = try request.quantity?.checkedQuantity() ?? usualQuantity
    guard quantity <= item.quantity else {
      throw Problem(
        409,
        "used-up",
        .notEnoughLeft(quantity: item.quantity.quantityText),
        field: "quantity"
      )
    }
    let use = UseRecord(
      productID: item.productID,
      kind: request.kind ?? .consumed,
      quantity: quantity,
      item: item,
      createdAt: now
    )
    try await archive(use)
    item.quantity -= quantity
    try await save(item)
    return use
  }

  func archive(_ use: UseRecord) async throws {
    try await tx.execute(
      """
      INSERT INTO pantry_use (id, household_id, product_id, kind, quantity, item, created_at)
      VALUES (
        \(use.id), \(id), \(use.productID), \(use.kind), \(use.quantity), \(json: use.item),
        \(use.createdAt)
      )
      """
    )
  }

  func undo(_ useID: StockUse.ID) async throws {
    let use: UseRecord = try await tx.first(
      "DELETE FROM pantry_use WHERE id = \(useID) AND household_id = \(id) RETURNING *"
    ).orNotFound(.noSuchArchiveLine)
    if var item = try await item(use.item.id) {
      item.quantity += use.quantity
      return try await save(item)
    }
    // Its pantry, its category or its product's name may have changed since.
    var item = use.item
    let pantries = try await pantries()
    let categories = try await categories()
    item.quantity = use.quantity
    item.name = try await grocery(use.productID).name
    item.productID = use.productID
    let pantry = pantries.first { $0.id == item.pantryID } ?? pantries.first
    item.pantryID = try pantry.orNotFound(.noSuchPantry).id
    item.categoryID = categories.first { $0.id == item.categoryID }?.id
    try await save(item)
  }
}
