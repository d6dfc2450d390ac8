import API
import Database
import Service

extension PantryHousehold {
  func groceries(where condition: SQL = "true") async throws -> [GroceryRecord] {
    try await tx.rows(
      """
      SELECT *,
        ARRAY(
          SELECT barcode
          FROM grocery_barcode
          WHERE product_id = grocery.id
          ORDER BY used_at DESC
        ) AS barcodes,
        (
          SELECT jsonb_agg(sums ORDER BY unit)
          FROM (
            SELECT unit, sum(quantity) AS quantity
            FROM pantry_item
            WHERE product_id = grocery.id
            GROUP BY unit
          ) AS sums
        ) AS stock,
        NULL AS in_stock
      FROM grocery
      WHERE household_id = \(id) AND \(condition)
      ORDER BY folded(name), id
      """
    )
  }

  func grocery(_ id: Grocery.ID) async throws -> GroceryRecord {
    try await groceries(where: "id = \(id)").first.orNotFound(.noSuchProduct)
  }

  /// A new one, not yet saved, when the household knows none of that name.
  func grocery(named name: String) async throws -> GroceryRecord {
    try await groceries(where: "lower(name) = lower(\(name))").first ?? GroceryRecord(name: name)
  }

  func grocery(withBarcode key: String) async throws -> GroceryRecord? {
    try await groceries(
      where:
        """
        id = (
          SELECT product_id
          FROM grocery_barcode
          WHERE household_id = \(id) AND barcode = \(key)
        )
        """
    ).first
  }

  func save(_ product: GroceryRecord) async throws {
    let columns: SQL = """
      name, unit, pantry_id, category_id, minimum, minimum_unit, shelf_life_days, keeps_open_days,
      keeps_frozen_days, shelf_lives, listings
      """
    let values: SQL = try """
    \(product.name), \(product.unit), \(product.pantryID), \(product.categoryID),
    \(product.minimum), \(product.minimumUnit), \(product.shelfLifeDays), \(product.keepsOpenDays),
    \(product.keepsFrozenDays), \(product.shelfLives), \(json: product.listings)
    """
    try await tx.execute(
      """
      INSERT INTO grocery (id, household_id, \(columns))
      VALUES (\(product.id), \(id), \(values))
      ON CONFLICT (id) DO UPDATE SET (\(columns)) = (\(values))
      """
    )
  }

  func remember(_ code: Barcode?, as product: Grocery.ID) async throws {
    guard let code else { return }
    try await tx.execute(
      """
      INSERT INTO grocery_barcode (household_id, barcode, product_id, used_at)
      VALUES (\(id), \(code.key), \(product), \(now))
      ON CONFLICT (household_id, barcode)
      DO UPDATE SET (product_id, used_at) = (excluded.product_id, excluded.used_at)
      """
    )
  }

  @discardableResult
  func update(_ old: GroceryRecord, with change: GroceryUpdate) async throws -> GroceryRecord {
    var product = old
    if let name = try change.name?.checked("name", length: 1...Limits.name) {
      let namesakes = try await groceries(where: "lower(name) = lower(\(name)) AND id <> \(old.id)")
      guard namesakes.isEmpty else {
        throw Problem(409, "name-taken", .productNameTaken, field: "name")
      }
      product.name = name
      try await tx.execute("UPDATE pantry_item SET name = \(name) WHERE product_id = \(old.id)")
    }
    if let minimum = change.minimum { try product.setMinimum(minimum.value) }
    if let days = change.shelfLifeDays {
      product.shelfLifeDays = try days.value?.checked("shelfLifeDays", in: Limits.days)
    }
    if let days = change.keepsOpenDays {
      product.keepsOpenDays = try days.value?.checked("keepsOpenDays", in: Limits.days)
    }
    if let days = change.keepsFrozenDays {
      product.keepsFrozenDays = try days.value?.checked("keepsFrozenDays", in: Limits.days)
    }
    try await save(product)
    try await updateAutomaticEntries([product.id])
    return product
  }
}
