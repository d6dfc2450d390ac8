import API
import Database
import Service

extension PantryHousehold {
  /// `isPurchase` is false for what was bought some time ago, whose date says nothing about its
  /// shelf life.
  @discardableResult
  func addItem(_ new: NewPantryItem, isPurchase: Bool = true) async throws -> ItemRecord {
    try await ensureRoom(in: "pantry_item", limit: Limits.items, or: ProblemReason.tooManyItems)
    let name = try new.name.checked("name", length: 1...Limits.name)
    let code = try barcode(new.barcode)
    var product = try await grocery(named: name)
    let isAmountGiven = new.quantity != nil || new.unit != nil
    let weight = isAmountGiven ? nil : code?.kilograms
    if let unit = new.unit {
      product.unit = try unit.value.filled("unit", atMost: Limits.unit)
    } else if weight != nil {
      product.unit = "kg"
    }
    product.settleMinimumUnit()
    let pantry = try await pantry(new.pantryId ?? product.pantryID)
    product.pantryID = pantry.id
    if let category = new.categoryId {
      product.categoryID = try await self.category(category.value)
    }

    let statedDate = new.expiresOn ?? code?.expiresOn.map(Nullable.value)
    if isPurchase, !pantry.isFreezer, let date = statedDate?.value, date >= today {
      product.rememberShelfLife(days: today.distance(to: date))
    }
    var expiry = firstExpiry(of: product, in: pantry, statedDate: statedDate)
    if new.opened == true {
      // A date that was typed for an open packet allows for the opening already.
      let keepsOpen = new.expiresOn == nil ? product.keepsOpenDays : nil
      expiry.open(on: today, keepsOpen: keepsOpen, isFrozen: pantry.isFreezer)
    }
    try await save(product)
    try await remember(code, as: product.id)
    if let code, code.isShared, new.shareName ?? true {
      try await choose(name: name, description: nil, for: code)
    }
    var item = try ItemRecord(
      productID: product.id,
      name: name,
      description: new.description.filled("description", atMost: Limits.note),
      barcode: code?.key,
      lot: code?.lot,
      quantity: (new.quantity ?? weight ?? 1).checkedQuantity(),
      unit: product.unit,
      expiry: expiry,
      pantryID: pantry.id,
      categoryID: product.categoryID,
      boughtOn: today,
      createdAt: now
    )
    item.price = try new.price.map { try PricePaid($0, for: item) }
    try await save(item)
    return item
  }

  func update(_ old: ItemRecord, with change: PantryItemUpdate) async throws -> ItemRecord {
    var item = old
    item.name = try change.name?.checked("name", length: 1...Limits.name) ?? item.name
    var product = try await grocery(named: item.name)
    item.productID = product.id
    item.quantity = try change.quantity?.checkedQuantity() ?? item.quantity
    item.muted = change.muted ?? item.muted
    if let text = change.description {
      item.description = try text.value.filled("description", atMost: Limits.note)
    }
    if let text = change.barcode { item.barcode = try barcode(text.value)?.key }
    if let text = change.unit { item.unit = try text.value.filled("unit", atMost: Limits.unit) }
    if let category = change.categoryId {
      item.categoryID = try await self.category(category.value)
    }
    if let price = change.price {
      item.price = try price.value.map { try PricePaid($0, for: item) }
    }
    product.unit = item.unit
    product.categoryID = item.categoryID

    let from = try await pantry(old.pantryID)
    let to = try await pantry(change.pantryId ?? old.pantryID)
    item.pantryID = to.id
    product.pantryID = product.pantryID ?? to.id
    item.expiry = expiry(of: old, after: change, product: product, from: from, to: to)

    try await save(product)
    try await remember(barcode(item.barcode), as: product.id)
    try await save(item)
    if old.productID != item.productID { try await updateAutomaticEntries([old.productID]) }
    return item
  }

  func openOne(of old: ItemRecord) async throws -> ItemRecord {
    var piece = old
    var rest = old
    if old.unit == nil, old.quantity > 1, old.expiry.openedOn == nil {
      piece.id = PantryItem.ID()
      piece.quantity = 1
      rest.quantity = old.quantity - 1
      try await save(rest)
    }
    return try await update(piece, with: PantryItemUpdate(opened: true))
  }

  private func firstExpiry(
    of product: GroceryRecord,
    in pantry: Pantry,
    statedDate: Nullable<Day>?
  ) -> ExpiryState {
    if let statedDate { return ExpiryState(expiresOn: statedDate.value) }
    var expiry = ExpiryState(expiresOn: product.shelfLifeDays.map(today.advanced))
    if pantry.isFreezer { expiry.freeze(on: today, keepsFrozen: product.keepsFrozenDays) }
    return expiry
  }

  private func expiry(
    of item: ItemRecord,
    after change: PantryItemUpdate,
    product: GroceryRecord,
    from: Pantry,
    to: Pantry
  ) -> ExpiryState {
    var expiry = item.expiry
    if to.isFreezer, !from.isFreezer {
      expiry.freeze(on: today, keepsFrozen: product.keepsFrozenDays)
    }
    if from.isFreezer, !to.isFreezer { expiry.thaw(on: today, keepsOpen: product.keepsOpenDays) }
    switch change.opened {
    case true?: expiry.open(on: today, keepsOpen: product.keepsOpenDays, isFrozen: to.isFreezer)
    case false?: expiry.close()
    case nil: break
    }
    if let date = change.expiresOn { expiry.setDate(date.value) }
    return expiry
  }

  func barcode(_ text: String?) throws -> Barcode? {
    try text.filled("barcode", atMost: Limits.note).map {
      try Barcode($0, field: "barcode", today: today)
    }
  }
}
