import API

/// A row of `grocery`, with what follows from other tables.
struct GroceryRecord: Codable, Sendable {
  static let shelfLivesRemembered = 5

  var id = Grocery.ID()
  var name: String
  var unit: String?
  var pantryID: Pantry.ID?
  var categoryID: PantryCategory.ID?
  /// As it was entered. Its unit is empty for pieces, and missing in the first release's exports.
  var minimum: Double?
  var minimumUnit: String?
  var shelfLifeDays: Int?
  var keepsOpenDays: Int?
  var keepsFrozenDays: Int?
  var shelfLives: [Int] = []
  /// The latest first.
  var barcodes: [String] = []
  /// The sum in each unit.
  var stock: [PantryQuantity]?
  /// The sum in the product's own unit, which is filled in for the account's export.
  var inStock: Double?
  var listings: [ListingLink]?

  var minimumQuantity: PantryQuantity? {
    guard let minimum else { return nil }
    guard let minimumUnit else { return PantryQuantity(minimum, unit) }
    return PantryQuantity(minimum, minimumUnit.isEmpty ? nil : minimumUnit)
  }

  /// In the product's own unit where that can be done.
  var shownMinimum: PantryQuantity? {
    guard let converted = minimumQuantity?.in(unit)?.toThousandths,
      Limits.quantity.contains(converted)
    else {
      return minimumQuantity
    }
    return PantryQuantity(converted, unit)
  }

  /// How far the stock is under the minimum.
  var missing: PantryQuantity? {
    guard let wanted = minimumQuantity else { return nil }
    let present = stock?.total(in: wanted.unit) ?? 0
    let shortfall = (wanted.quantity - present).toThousandths
    return shortfall > 0 ? PantryQuantity(shortfall, wanted.unit) : nil
  }

  /// `quantity` is in the unit that the user was shown. Zero removes the minimum.
  mutating func setMinimum(_ quantity: Double?) throws {
    guard quantity != shownMinimum?.quantity else { return }
    let shownUnit = if let shownMinimum { shownMinimum.unit } else { unit }
    // One that is set before the first purchase takes that purchase's unit.
    let isUnitOpen = shownUnit == nil && stock == nil && minimumUnit == nil
    minimum = quantity == 0 ? nil : try quantity?.checkedQuantity("minimum")
    minimumUnit = isUnitOpen ? nil : shownUnit ?? ""
  }

  /// A minimum that waited for the first purchase takes the unit that the product has now.
  mutating func settleMinimumUnit() {
    guard minimum != nil, minimumUnit == nil else { return }
    minimumUnit = unit ?? ""
  }

  mutating func rememberShelfLife(days: Int) {
    shelfLives = (shelfLives + [days]).suffix(Self.shelfLivesRemembered)
  }

  func proposedExpiry(today: Day) -> Day? {
    let days = shelfLifeDays ?? ExpiryState.usualShelfLife(among: shelfLives)
    return days.map(today.advanced)
  }

  func shown(today: Day) -> Grocery {
    let stock = stock ?? []
    var shown = Grocery(
      id: id,
      name: name,
      barcode: barcodes.first,
      unit: unit,
      pantryId: pantryID,
      categoryId: categoryID,
      inStock: stock.total(in: unit),
      minimum: shownMinimum?.quantity,
      shelfLifeDays: shelfLifeDays,
      keepsOpenDays: keepsOpenDays,
      keepsFrozenDays: keepsFrozenDays,
      proposedExpiresOn: proposedExpiry(today: today)
    )
    shown.minimumUnit = shownMinimum?.unit
    shown.otherStock = stock.filter { $0.in(unit) == nil }
    return shown
  }
}
