import API
import Database
import Service

extension PantryHousehold {
  func pantries(where condition: SQL = "true") async throws -> [Pantry] {
    try await tx.rows(
      """
      SELECT id, name, is_freezer,
        (SELECT count(*) FROM pantry_item WHERE pantry_id = pantry.id) AS item_count
      FROM pantry
      WHERE household_id = \(id) AND \(condition)
      ORDER BY position
      """
    )
  }

  func categories(where condition: SQL = "true") async throws -> [PantryCategory] {
    try await tx.rows(
      """
      SELECT id, name,
        (SELECT count(*) FROM pantry_item WHERE category_id = pantry_category.id) AS item_count
      FROM pantry_category
      WHERE household_id = \(id) AND \(condition)
      ORDER BY position
      """
    )
  }

  /// The first pantry stands in for nil.
  func pantry(_ id: Pantry.ID?) async throws -> Pantry {
    guard let pantry = try await pantries(where: "id = coalesce(\(id), id)").first else {
      throw Problem.invalid("pantryId", "must be one of the household's pantries", .unknownPantry)
    }
    return pantry
  }

  func category(_ id: PantryCategory.ID?) async throws -> PantryCategory.ID? {
    guard let id else { return nil }
    guard try await !categories(where: "id = \(id)").isEmpty else {
      throw Problem.invalid(
        "categoryId",
        "must be one of the household's categories",
        .unknownCategory
      )
    }
    return id
  }

  /// Makes it if need be.
  func pantry(named given: String, isFreezer: Bool) async throws -> Pantry {
    let name = try given.checked("pantry", length: 1...Limits.name)
    if let known = try await pantries(where: "lower(name) = lower(\(name))").first { return known }
    try await ensureRoom(in: "pantry", limit: Limits.shelves, or: ProblemReason.tooManyPantries)
    return try await tx.one(
      """
      INSERT INTO pantry (household_id, name, is_freezer)
      VALUES (\(id), \(name), \(isFreezer))
      RETURNING *, 0 AS item_count
      """
    )
  }

  /// Makes it if need be.
  func category(named given: String) async throws -> PantryCategory {
    let name = try given.checked("category", length: 1...Limits.name)
    if let known = try await categories(where: "lower(name) = lower(\(name))").first {
      return known
    }
    try await ensureRoom(
      in: "pantry_category",
      limit: Limits.shelves,
      or: ProblemReason.tooManyHouseholdCategories
    )
    return try await tx.one(
      """
      INSERT INTO pantry_category (household_id, name)
      VALUES (\(id), \(name))
      RETURNING *, 0 AS item_count
      """
    )
  }
}
