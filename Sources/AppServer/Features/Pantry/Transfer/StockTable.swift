import API
import Foundation
import Imports
import Money

/// The stock as a table, read and written.
enum StockTable {
  private static let name = Table.Column(
    "name",
    "product",
    "product name",
    "item",
    "nome",
    "prodotto",
    "articolo"
  )
  private static let quantity = Table.Column(
    "quantity",
    "amount",
    "qty",
    "count",
    "quantità",
    holding: .number
  )
  private static let unit = Table.Column("unit", "units", "quantity unit", "unità")
  private static let expiry = Table.Column(
    "expires on",
    "expires",
    "expiry",
    "expiry date",
    "expiration",
    "expiration date",
    "best before",
    "best before date",
    "use by",
    "due date",
    "next due date",
    "scadenza",
    "data di scadenza",
    holding: .date
  )
  private static let opened = Table.Column("opened", "open", "aperto")
  private static let pantry = Table.Column("pantry", "location", "storage", "dispensa", "luogo")
  private static let category = Table.Column("category", "product group", "categoria")
  private static let barcode = Table.Column("barcode", "gtin", "ean", "upc", "codice a barre")
  private static let description = Table.Column("description", "notes", "note", "descrizione")
  private static let minimum = Table.Column(
    "minimum",
    "min stock amount",
    "minimo",
    holding: .number
  )
  private static let yearThatMeansNever = 2999
  private static let noDate: Set = ["never", "none", "n/a", "-", "mai", "2999-12-31"]

  static func file(of household: PantryHousehold) async throws -> Data {
    let pantries = try await household.pantries()
    let categories = try await household.categories()
    let headings = [
      "name", "quantity", "unit", "expiresOn", "opened", "pantry", "category", "barcode",
      "description",
    ]
    let rows = try await household.items().map { item -> [String] in
      let pantry = pantries.first { $0.id == item.pantryID }
      let category = categories.first { $0.id == item.categoryID }
      let opened = item.expiry.openedOn == nil ? "no" : "yes"
      let cells: [String?] = [
        item.name, cell(of: item.quantity), item.unit, item.expiry.expiresOn?.description, opened,
        pantry?.name, category?.name, item.barcode, item.description,
      ]
      return cells.map { $0 ?? "" }
    }
    return CSV.file([headings] + rows)
  }

  /// A fourth decimal shows that 1.224 is not in the thousands.
  private static func cell(of quantity: Double) -> String {
    let text = quantity.quantityText
    let hasThreeDecimals = text.dropLast(3).last == "."
    return hasThreeDecimals ? text + "0" : text
  }

  static func table(in file: ImportFile) throws -> Table {
    try Table(
      file,
      required: [name],
      optional: [quantity, unit, expiry, opened, pantry, category, barcode, description, minimum]
    )
  }

  static func rows(in file: ImportFile, today: Day) throws -> [FileRow<ImportedGrocery>] {
    let table = try table(in: file)
    let amounts = table.amountFormat()
    let dates = table.dateFormat()
    var timesSeen: [Data: Int] = [:]
    return try table.fileRows(labelledBy: name) { row in
      func number(_ text: String?, _ column: String) throws -> Double? {
        guard let text else { return nil }
        return try amounts.read(split(text).number, column: column).amount.approximation
      }
      guard let title = row[name] else { throw Problem.unreadable(.rowWithoutName) }
      let code = try row[barcode].map {
        try Barcode(restoringZeros(in: $0), field: "barcode", today: today).key
      }
      var date: Day?
      if let text = row[expiry], !noDate.contains(text.lowercased()) {
        date = try dates.read(text, column: "expiry date")
      }
      let count = try number(row[quantity], "quantity") ?? 1
      var product = GroceryRecord(
        name: title,
        unit: row[unit] ?? row[quantity].flatMap { split($0).unit }
      )
      product.minimum = try number(row[minimum], "minimum")
      product.barcodes = code.map { [$0] } ?? []
      let stocked = try ImportedGrocery.Stocked(
        quantity: count == 0 ? 0 : count.checkedQuantity(),
        expiresOn: date?.year == yearThatMeansNever ? nil : date,
        opened: row[opened].map { try Bool(cell: $0, column: "opened") } ?? false,
        description: row[description],
        barcode: code
      )
      // Two equal rows are two items.
      let content = try JSON.encode([
        title.lowercased(), row[pantry]?.lowercased(), "\(count)", date?.description, code,
      ])
      let occurrence = timesSeen[content, default: 0] + 1
      timesSeen[content] = occurrence
      return ImportedGrocery(
        key: "\(String(decoding: content, as: UTF8.self)) \(occurrence)",
        product: product,
        pantry: row[pantry],
        isFreezer: row[pantry]?.lowercased().contains(/freez|congel/) ?? false,
        category: row[category],
        stocked: count == 0 ? nil : stocked
      )
    }
  }

  /// Such as `500 g`.
  private static func split(_ cell: String) -> (number: String, unit: String?) {
    let unit = String(cell.reversed().prefix(while: \.isLetter).reversed())
    guard !unit.isEmpty, let first = cell.first, first.isNumber else { return (cell, nil) }
    let number = String(cell.dropLast(unit.count))
    let meansPieces = ["x", "pc", "pcs", "pz"].contains(unit.lowercased())
    return (number, meansPieces ? nil : unit)
  }

  /// A spreadsheet takes a barcode for a number: it drops the leading zeros, and may add `.0`.
  private static func restoringZeros(in cell: String) -> String {
    let digits = cell.hasSuffix(".0") ? String(cell.dropLast(2)) : cell
    guard digits.isDigits else { return cell }
    let fullLength =
      switch digits.count {
      case 7: 8
      case 10, 11: 12
      default: digits.count
      }
    return String(repeating: "0", count: fullLength - digits.count) + digits
  }
}
