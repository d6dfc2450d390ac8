import API
import Crypto
import Database
import Foundation
import Imports
import Localization
import Runtime
import Service

/// A row of an import: a product, and perhaps some of it in stock or on the list.
struct ImportedGrocery: Payload {
  struct Stocked: Payload {
    var quantity: Double
    var expiresOn: Day?
    var opened = false
    var description: String?
    var barcode: String?
  }

  /// The same when the same row is imported again.
  var key: String
  var product: GroceryRecord
  var pantry: String?
  var isFreezer = false
  var category: String?
  var stocked: Stocked?
  var listed: NewShoppingEntry?
}

struct PantryImporter: Importer {
  let kind: ImportKind
  let households: PantryHouseholds
  let read: @Sendable (ImportFile) throws -> [FileRow<ImportedGrocery>]

  static func csv(_ households: PantryHouseholds) -> PantryImporter {
    PantryImporter(
      kind: ImportKind(
        kind: "pantry-csv",
        feature: .pantry,
        summary: "A CSV or XLSX table of items, with a name column"
      ),
      households: households,
      read: { try StockTable.rows(in: $0, today: Day(households.context.clock.now, in: .gmt)) }
    )
  }

  static func grocy(_ households: PantryHouseholds) -> PantryImporter {
    PantryImporter(
      kind: ImportKind(
        kind: "grocy",
        feature: .pantry,
        summary: "The JSON that Grocy gives at /api/stock"
      ),
      households: households,
      read: { try $0.json(expected: "Grocy's JSON", GrocyData.init).rows() }
    )
  }

  func rows(in file: ImportFile) throws -> [FileRow<ImportedGrocery>] { try read(file) }

  func table(in file: ImportFile) throws -> Table? {
    kind.kind == "grocy" ? nil : try StockTable.table(in: file)
  }

  func take(
    _ row: ImportedGrocery,
    for user: User.ID,
    options: ImportOptions,
    in tx: Transaction
  ) async throws -> Taken {
    try await households.change(for: user, in: tx) { household in
      let digest = Data(SHA256.digest("\(kind.kind) \(row.key)".utf8)).base64EncodedString()
      guard try await household.isFirstTime("import \(digest)") else {
        return Taken(isNew: false, summary: row.summary)
      }
      var product = row.product
      if let name = row.pantry {
        product.pantryID = try await household.pantry(named: name, isFreezer: row.isFreezer).id
      }
      if let name = row.category {
        product.categoryID = try await household.category(named: name).id
      }
      try await household.mergeProduct(product)
      if let stocked = row.stocked {
        let item = NewPantryItem(
          name: product.name,
          description: stocked.description,
          barcode: stocked.barcode,
          shareName: false,
          quantity: stocked.quantity,
          unit: Nullable(product.unit),
          expiresOn: Nullable(stocked.expiresOn),
          opened: stocked.opened,
          pantryId: product.pantryID,
          categoryId: product.categoryID.map(Nullable.value)
        )
        try await household.addItem(item, isPurchase: false)
      }
      if let entry = row.listed { try await household.addToList(entry) }
      return Taken(isNew: true, summary: row.summary)
    }
  }
}

extension ImportedGrocery {
  fileprivate var summary: LocalizedText {
    if let listed {
      let quantity = (listed.quantity ?? 1).quantityText
      return LocalizedText("{quantity} on the shopping list", ["quantity": quantity])
    }
    guard let stocked else {
      guard let minimum = product.minimum else { return LocalizedText("A known product") }
      return LocalizedText(
        "A known product, at least {quantity}",
        ["quantity": minimum.quantityText]
      )
    }
    let expiry = stocked.expiresOn.map { LocalizedText("expires {day}", ["day": $0]) }
    let facts: [(any TextArgument)?] = [
      LocalizedText(joining: [stocked.quantity.quantityText, product.unit]),
      expiry ?? LocalizedText("no date"),
      stocked.opened ? LocalizedText("opened", context: "food") : nil,
      pantry, category, stocked.barcode, stocked.description,
    ]
    return LocalizedText(joining: facts, separator: ", ")
  }
}
