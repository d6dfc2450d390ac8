import API
import Database
import Service

extension Home {
  func shoppingList(where condition: SQL = "true") async throws -> [ShoppingEntry] {
    try await tx.rows(
      """
      SELECT entry.id, product_id, grocery.name, quantity, unit, note, pantry_id, category_id, is_automatic,
        ticked_at IS NOT NULL AS ticked,
        (SELECT barcode FROM grocery_barcode WHERE product_id = grocery.id ORDER BY used_at DESC LIMIT 1) AS barcode
      FROM shopping_entry AS entry JOIN grocery ON grocery.id = product_id
      LEFT JOIN pantry_category ON pantry_category.id = category_id
      WHERE entry.household_id = \(id) AND \(condition) ORDER BY ticked, position, folded(grocery.name), entry.id
      """)
  }

  func shoppingEntry(_ id: ShoppingEntry.ID) async throws -> ShoppingEntry {
    try await shoppingList(where: "entry.id = \(id)").first.orNotFound("entry")
  }

  /// It takes the place of the product's automatic entry.
  func list(_ new: NewShoppingEntry, as entryID: ShoppingEntry.ID = ShoppingEntry.ID()) async throws {
    try await ensureRoom(in: "shopping_entry", limit: Limits.listEntries, "entries on its list")
    let product = try await grocery(named: new.name.checked("name", length: 1...Limits.name))
    try await save(product)
    let replaced: Double? = try await tx.first(
      "DELETE FROM shopping_entry WHERE product_id = \(product.id) AND is_automatic AND ticked_at IS NULL RETURNING quantity"
    )
    let added = try await tx.execute(
      """
      INSERT INTO shopping_entry VALUES (\(entryID), \(id), \(product.id), \((new.quantity ?? replaced ?? 1).checkedQuantity()),
        \(new.note.filled("note", atMost: Limits.note)), false)
      ON CONFLICT DO NOTHING
      """)
    guard added == 1 else { throw Problem.invalid("entryId", "is in use") }
  }

  func update(_ entry: ShoppingEntry, with change: ShoppingEntryUpdate) async throws {
    var product = try await grocery(entry.productId)
    if let pantry = change.pantryId {
      product.pantryID = try await self.pantry(pantry).id
      try await save(product)
    }
    let quantity = try change.quantity?.checkedQuantity() ?? entry.quantity
    let ticked = change.ticked ?? entry.ticked
    try await tx.execute(
      """
      UPDATE shopping_entry SET quantity = \(quantity), note = \(change.note.map { try $0.value.filled("note", atMost: Limits.note) } ?? entry.note),
        is_automatic = is_automatic AND \(change.quantity == nil && change.note == nil),
        ticked_at = CASE WHEN \(ticked) THEN coalesce(ticked_at, \(now)) END
      WHERE id = \(entry.id)
      """)
    if ticked, !entry.ticked { try await restock(entry.id, quantity: quantity, of: product) }
    if entry.ticked, !ticked {
      try await tx.execute(
        "DELETE FROM pantry_item WHERE id = (SELECT restocked_as FROM shopping_entry WHERE id = \(entry.id))")
      try await tx.execute(
        "DELETE FROM shopping_entry WHERE product_id = \(product.id) AND is_automatic AND ticked_at IS NULL AND id <> \(entry.id)"
      )
    }
  }

  func unlist(_ entry: ShoppingEntry) async throws {
    try await tx.execute("DELETE FROM shopping_entry WHERE id = \(entry.id)")
  }

  /// Keeps one automatic entry, for what is missing, on each of these products that is under its minimum.
  func replenish(_ products: [Grocery.ID]) async throws {
    try await tx.execute(
      """
      WITH need AS (
        SELECT id, coalesce(minimum, 0) - (SELECT coalesce(sum(quantity), 0) FROM pantry_item WHERE product_id = grocery.id) AS missing
        FROM grocery WHERE id = ANY(\(products))),
      met AS (
        DELETE FROM shopping_entry USING need WHERE product_id = need.id AND is_automatic AND ticked_at IS NULL AND missing <= 0),
      changed AS (
        UPDATE shopping_entry SET quantity = missing FROM need
        WHERE product_id = need.id AND is_automatic AND ticked_at IS NULL AND missing > 0)
      INSERT INTO shopping_entry SELECT gen_random_uuid(), \(id), id, missing, NULL, true FROM need
      WHERE missing > 0 AND NOT EXISTS (SELECT FROM shopping_entry WHERE product_id = need.id AND ticked_at IS NULL)
      """)
  }

  /// Nobody reads a date off the packet in the shop, so the item gets the usual one.
  private func restock(_ entry: ShoppingEntry.ID, quantity: Double, of product: GroceryRecord) async throws {
    var item = try await putAway(
      NewPantryItem(name: product.name, barcode: product.barcodes.first, shareName: false, quantity: quantity))
    if item.keeping.expiresOn == nil, try await !pantry(item.pantryID).isFreezer {
      item.keeping.type(product.proposedExpiry(today: today))
      try await save(item)
    }
    try await tx.execute("UPDATE shopping_entry SET restocked_as = \(item.id) WHERE id = \(entry)")
  }
}
