import API
import Accounts
import Database
import Localization
import Service

extension PantryHousehold {
  func shoppingList(where condition: SQL = "true") async throws -> [ShoppingEntry] {
    var entries: [ShoppingEntry] = try await tx.rows(
      """
      SELECT entry.id, product_id, grocery.name, quantity, entry.unit, note, pantry_id, category_id,
        is_automatic, ticked_at IS NOT NULL AS ticked, NULL AS can_merge_into,
        (
          SELECT barcode
          FROM grocery_barcode
          WHERE product_id = grocery.id
          ORDER BY used_at DESC LIMIT 1
        ) AS barcode
      FROM shopping_entry AS entry
      JOIN grocery ON grocery.id = product_id
      LEFT JOIN pantry_category ON pantry_category.id = category_id
      WHERE entry.household_id = \(id) AND \(condition)
      ORDER BY ticked, position, folded(grocery.name), entry.id
      """
    )
    let open = Dictionary(grouping: entries.filter { !$0.ticked }, by: \.productId)
    for (index, entry) in entries.enumerated() where !entry.ticked {
      let mergeable = open[entry.productId]?.first { other in
        other.id != entry.id && Units.ratio(from: entry.unit, to: other.unit) != nil
      }
      entries[index].canMergeInto = mergeable?.id
    }
    return entries
  }

  func shoppingEntry(_ id: ShoppingEntry.ID) async throws -> ShoppingEntry {
    // The product's other entries are needed to tell what this one can be merged into.
    let sameProduct: SQL = "product_id = (SELECT product_id FROM shopping_entry WHERE id = \(id))"
    let entries = try await shoppingList(where: sameProduct)
    return try entries.first { $0.id == id }.orNotFound(.noSuchEntry)
  }

  /// It takes the place of the product's automatic entry.
  func addToList(
    _ new: NewShoppingEntry,
    as entryID: ShoppingEntry.ID = ShoppingEntry.ID()
  ) async throws {
    try await ensureRoom(
      in: "shopping_entry",
      limit: Limits.listEntries,
      or: ProblemReason.tooManyListEntries
    )
    let text = try new.name.checked("name", length: 1...Limits.name)
    // A product that the household knows may well be called "5 spice".
    let isName = try await !groceries(where: "lower(name) = lower(\(text))").isEmpty
    let line = isName || new.quantity != nil ? nil : ListLine(text)
    var product = try await grocery(named: line?.name ?? text)
    if product.categoryID == nil { product.categoryID = try await aisle(of: product.name) }
    try await save(product)
    let replaced: PantryQuantity? = try await tx.first(
      """
      DELETE FROM shopping_entry
      WHERE product_id = \(product.id) AND is_automatic AND ticked_at IS NULL
      RETURNING quantity, unit
      """
    )
    let stated = line?.amount ?? new.quantity.map { PantryQuantity($0, product.unit) }
    let unstated = replaced ?? PantryQuantity(1, product.unit)
    var amount = stated ?? unstated
    if let unit = new.unit { amount.unit = try unit.value.filled("unit", atMost: Limits.unit) }
    let wasAdded = try await tx.affectsRow(
      """
      INSERT INTO shopping_entry (id, household_id, product_id, quantity, unit, note, is_automatic)
      VALUES (
        \(entryID), \(id), \(product.id), \(amount.quantity.checkedQuantity()), \(amount.unit),
        \(new.note.filled("note", atMost: Limits.note)), false
      )
      ON CONFLICT DO NOTHING
      """
    )
    guard wasAdded else { throw Problem.invalid("entryId", "is in use", .idInUse) }
  }

  /// Nil also when the household has renamed or removed that category.
  private func aisle(of product: String) async throws -> PantryCategory.ID? {
    guard let name = Aisle.of(product, preferring: user.language)?.name else { return nil }
    // The categories were named in the language of whoever started the household.
    let all = try await categories()
    for locale in UserLocale.all(startingWith: user.language) {
      let written = name.text(in: locale)
      if let category = all.first(where: { $0.name == written }) { return category.id }
    }
    return nil
  }

  private func merge(_ entry: ShoppingEntry) async throws {
    guard let other = try await shoppingList(where: "entry.id = \(entry.canMergeInto)").first else {
      throw Problem(409, "nothing-to-merge", .nothingToMerge, field: "merge")
    }
    let sum = [entry, other].map { PantryQuantity($0.quantity, $0.unit) }.total(in: other.unit)
    let distinctNotes = entry.note == other.note ? [other.note] : [other.note, entry.note]
    let notes = distinctNotes.compactMap(\.self).joined(separator: "; ")
    try await update(other, with: ShoppingEntryUpdate(quantity: sum, note: .value(notes)))
    try await removeFromList(entry)
  }

  func update(_ entry: ShoppingEntry, with change: ShoppingEntryUpdate) async throws {
    if change.merge == true { return try await merge(entry) }
    var product = try await grocery(entry.productId)
    if let pantry = change.pantryId {
      product.pantryID = try await self.pantry(pantry).id
      try await save(product)
    }
    let quantity = try change.quantity?.checkedQuantity() ?? entry.quantity
    let ticked = change.ticked ?? entry.ticked
    var note = entry.note
    if let new = change.note { note = try new.value.filled("note", atMost: Limits.note) }
    let isEditedByHand = change.quantity != nil || change.note != nil
    try await tx.execute(
      """
      UPDATE shopping_entry
      SET quantity = \(quantity),
        note = \(note),
        is_automatic = is_automatic AND \(!isEditedByHand),
        ticked_at = CASE WHEN \(ticked) THEN coalesce(ticked_at, \(now)) END
      WHERE id = \(entry.id)
      """
    )
    if ticked, !entry.ticked {
      try await restock(entry.id, PantryQuantity(quantity, entry.unit), of: product)
    }
    if entry.ticked, !ticked { try await undoRestock(of: entry) }
  }

  /// The entry is open again, so it also replaces the automatic one that may have come since.
  private func undoRestock(of entry: ShoppingEntry) async throws {
    try await tx.execute(
      """
      DELETE FROM pantry_item
      WHERE id = (SELECT restocked_as FROM shopping_entry WHERE id = \(entry.id))
      """
    )
    try await tx.execute(
      """
      DELETE FROM shopping_entry
      WHERE product_id = \(entry.productId)
        AND is_automatic
        AND ticked_at IS NULL
        AND id <> \(entry.id)
      """
    )
  }

  func removeFromList(_ entry: ShoppingEntry) async throws {
    try await tx.execute("DELETE FROM shopping_entry WHERE id = \(entry.id)")
  }

  /// Keeps one automatic entry, for what is missing, on each of these products that is under its
  /// minimum.
  func updateAutomaticEntries(_ products: [Grocery.ID]) async throws {
    for product in try await groceries(where: "id = ANY(\(products))") {
      let automatic: SQL = "product_id = \(product.id) AND is_automatic AND ticked_at IS NULL"
      guard let missing = product.missing else {
        try await tx.execute("DELETE FROM shopping_entry WHERE \(automatic)")
        continue
      }
      try await tx.execute(
        """
        WITH changed AS (
          UPDATE shopping_entry
          SET quantity = \(missing.quantity), unit = \(missing.unit)
          WHERE \(automatic)
        )
        INSERT INTO shopping_entry (id, household_id, product_id, quantity, unit, is_automatic)
        SELECT gen_random_uuid(), \(id), \(product.id), \(missing.quantity), \(missing.unit), true
        WHERE NOT EXISTS (
          SELECT FROM shopping_entry
          WHERE product_id = \(product.id) AND ticked_at IS NULL
        )
        """
      )
    }
  }

  /// Nobody reads a date off the packet in the shop, so the item gets the usual one.
  private func restock(
    _ entry: ShoppingEntry.ID,
    _ amount: PantryQuantity,
    of product: GroceryRecord
  ) async throws {
    var item = try await addItem(
      NewPantryItem(
        name: product.name,
        barcode: product.barcodes.first,
        shareName: false,
        quantity: amount.quantity,
        unit: Nullable(amount.unit)
      )
    )
    if item.expiry.expiresOn == nil, try await !pantry(item.pantryID).isFreezer {
      item.expiry.setDate(product.proposedExpiry(today: today))
      try await save(item)
    }
    try await tx.execute("UPDATE shopping_entry SET restocked_as = \(item.id) WHERE id = \(entry)")
  }
}
