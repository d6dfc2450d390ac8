import API
import Database
import Foundation
import Service

/// A row of `pantry_item`. The archive stores these as JSON, so a new field must be optional.
struct ItemRecord: Codable, Sendable {
  private enum CodingKeys: String, CodingKey {
    case id, productID, name, description, barcode, lot, quantity, unit
    /// Archives and exports hold it under this key.
    case expiry = "keeping"
    case muted, pantryID, categoryID, boughtOn, createdAt, price, image
  }

  var id = PantryItem.ID()
  var productID: Grocery.ID
  var name: String
  var description: String?
  var barcode: String?
  var lot: String?
  var quantity: Double
  var unit: String?
  var expiry: ExpiryState
  var muted = false
  var pantryID: Pantry.ID
  var categoryID: PantryCategory.ID?
  var boughtOn: Day
  var createdAt: Date
  var price: PricePaid?
  /// Of its barcode. It is not stored with the item.
  var image: String?
}

extension PantryHousehold {
  func items(
    where condition: SQL = "true",
    orderedBy order: SQL = "created_at, id"
  ) async throws -> [ItemRecord] {
    try await tx.rows(
      """
      SELECT *,
        (
          SELECT \(FoodFacts.image)
          FROM barcode_entry
          WHERE barcode = pantry_item.barcode AND picture_id IS NOT NULL
          LIMIT 1
        ) AS image
      FROM pantry_item
      WHERE household_id = \(id) AND \(condition)
      ORDER BY \(order)
      """
    )
  }

  func item(_ id: PantryItem.ID) async throws -> ItemRecord? {
    try await items(where: "id = \(id)").first
  }

  /// An item of which nothing is left is removed. The shopping list follows.
  func save(_ item: ItemRecord) async throws {
    if item.quantity.toThousandths <= 0 {
      try await tx.execute("DELETE FROM pantry_item WHERE id = \(item.id)")
    } else {
      let expiry = item.expiry
      let columns: SQL = """
        product_id, name, description, barcode, lot, quantity, unit, expires_on, opened_on,
        sealed_expires_on, days_left_frozen, muted, pantry_id, category_id, price
        """
      let price: SQL = try "\(json: item.price)"
      let values: SQL = """
        \(item.productID), \(item.name), \(item.description), \(item.barcode), \(item.lot),
        \(item.quantity), \(item.unit), \(expiry.expiresOn), \(expiry.openedOn),
        \(expiry.sealedExpiresOn), \(expiry.daysLeftFrozen), \(item.muted), \(item.pantryID),
        \(item.categoryID), \(price)
        """
      try await tx.execute(
        """
        INSERT INTO pantry_item (id, household_id, bought_on, created_at, \(columns))
        VALUES (\(item.id), \(id), \(item.boughtOn), \(item.createdAt), \(values))
        ON CONFLICT (id) DO UPDATE SET (\(columns)) = (\(values))
        """
      )
    }
    try await updateAutomaticEntries([item.productID])
  }

  func shown(_ item: ItemRecord) -> PantryItem {
    var shown = PantryItem(
      id: item.id,
      productId: item.productID,
      name: item.name,
      description: item.description,
      barcode: item.barcode,
      lot: item.lot,
      quantity: item.quantity,
      unit: item.unit,
      expiresOn: item.expiry.expiresOn,
      freshness: PantryItem.Freshness(
        expiresOn: item.expiry.expiresOn,
        today: today,
        warningDays: warningDays
      ),
      opened: item.expiry.openedOn != nil,
      openedOn: item.expiry.openedOn,
      muted: item.muted,
      pantryId: item.pantryID,
      categoryId: item.categoryID,
      boughtOn: item.boughtOn
    )
    shown.price = item.price?.cost(of: PantryQuantity(item.quantity, item.unit))
    shown.image = item.image
    return shown
  }
}
