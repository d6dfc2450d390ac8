import API
import Foundation
import Imports
import Localization
import Service

/// The replies of a Grocy instance. Grocy 3 sends every value as text, and Grocy 4 as what it is.
struct GrocyData {
  /// A row of one of its tables.
  private struct Object {
    var fields: [String: String] = [:]
    /// The overview has each product's own row inside its stock.
    var product: [String: String]?

    var id: String { self["id"] ?? "" }
    var name: String { self["name"] ?? "" }

    subscript(field: String) -> String? {
      switch fields[field] {
      case "true": "1"
      case "false": "0"
      case let text: text
      }
    }

    func positive(_ field: String) throws -> Double? {
      guard let text = self[field] else { return nil }
      guard let number = Double(text), abs(number) < 1e9 else {
        throw Problem.unreadable(
          .notANumber(text: text),
          detail: "Its \(field) \"\(text)\" is no number."
        )
      }
      return number.toThousandths > 0 ? number.toThousandths : nil
    }

    /// Grocy writes 0 for "not set", and -1 for "keeps for ever".
    func days(_ field: String) throws -> Int? { try positive(field).map { Int($0) } }
  }

  /// The aggregated stock, which every release has.
  static let overview = "stock"
  static let otherPaths = [
    "objects/stock", "objects/products", "objects/product_barcodes", "objects/locations",
    "objects/product_groups",
    "objects/quantity_units", "objects/shopping_list",
  ]
  private static let never = "2999-12-31"

  private let replies: [String: [Object]]
  private let barcodes: [String?: [Object]]

  /// Either the replies by path, or the overview alone.
  init(_ json: JSONSlice) throws {
    let byPath = try json.isList ? [Self.overview: json] : json.members()
    let knownPaths = [Self.overview] + Self.otherPaths
    let lists = byPath.filter { path, reply in knownPaths.contains(path) && reply.isList }
    replies = try lists.mapValues { list in
      try list.entries().map { entry in
        try Object(fields: entry.fields(), product: entry.members()["product"]?.fields())
      }
    }
    barcodes = Dictionary(grouping: replies["objects/product_barcodes"] ?? []) { $0["product_id"] }
    guard let overview = replies[Self.overview],
      overview.allSatisfy({ $0["product_id"] != nil && $0.product != nil })
    else { throw Problem.unreadable(.notGrocyStock) }
  }

  func rows() throws -> [FileRow<ImportedGrocery>] {
    let overview = replies[Self.overview] ?? []
    let productsInOverview = overview.compactMap(\.product).map { Object(fields: $0) }
    let products = replies["objects/products"] ?? productsInOverview
    let byID = Dictionary(products.map { ($0["id"], $0) }) { first, _ in first }

    let active = products.filter { $0["active"] != "0" }
    var rows = try active.map { product in
      try FileRow(.product(product.id), label: product.name) { try row("product", product) }
    }
    for entry in replies["objects/stock"] ?? overview {
      rows += try stockRows(entry, of: byID[entry["product_id"]] ?? Object())
    }
    for entry in replies["objects/shopping_list"] ?? [] where entry["done"] != "1" {
      let product = entry["product_id"].flatMap { byID[$0] }
      rows.append(try shoppingRow(entry, of: product))
    }
    return rows
  }

  /// An entry without a product has its name in the note.
  private func shoppingRow(_ entry: Object, of product: Object?) throws -> FileRow<ImportedGrocery>
  {
    let name = product?["name"] ?? entry["note"] ?? ""
    let standIn = Object(fields: name.isEmpty ? [:] : ["name": name])
    return try FileRow(LocalizedText("shopping list {id}", ["id": entry.id]), label: name) {
      var row = try row("list \(entry.id)", product ?? standIn)
      row.listed = try NewShoppingEntry(
        name: name,
        quantity: entry.positive("amount"),
        note: product == nil ? nil : entry["note"]
      )
      return row
    }
  }

  /// The overview has one line for each product, with the opened part in a field of its own.
  private func stockRows(_ entry: Object, of product: Object) throws -> [FileRow<ImportedGrocery>] {
    let place: LocalizedText
    // Stored with the household, so it is the same in every language.
    let key: String
    if let id = entry["id"] {
      place = LocalizedText("stock {id}", ["id": id])
      key = "stock \(id)"
    } else {
      let productID = entry["product_id"] ?? ""
      place = LocalizedText("stock of product {id}", ["id": productID])
      key = "stock of product \(productID)"
    }
    return try [false, true].compactMap { isOpened in
      if let quantity = try? Self.quantity(in: entry, opened: isOpened) {
        guard quantity > 0 else { return nil }
      } else if isOpened {
        // An amount that cannot be read is reported once, by the row of what is unopened.
        return nil
      }
      return try FileRow(place, label: product.name) {
        var row = try row("\(key) \(isOpened)", product, location: entry["location_id"])
        let expiresOn = try Self.expiry(of: entry)
        row.stocked = try ImportedGrocery.Stocked(
          quantity: Self.quantity(in: entry, opened: isOpened),
          expiresOn: expiresOn,
          opened: isOpened,
          description: entry["note"],
          barcode: row.product.barcodes.first
        )
        return row
      }
    }
  }

  private static func quantity(in entry: Object, opened: Bool) throws -> Double {
    let total = try entry.positive("amount") ?? 0
    var openedPart = total
    if entry["open"] != "1" { openedPart = min(total, try entry.positive("amount_opened") ?? 0) }
    return opened ? openedPart : (total - openedPart).toThousandths
  }

  private static func expiry(of entry: Object) throws -> Day? {
    guard let text = entry["best_before_date"], text != never else { return nil }
    guard let date = Day(text) else { throw Problem.unreadable(.unreadableDate(text: text)) }
    return date
  }

  private func row(
    _ key: String,
    _ product: Object,
    location: String? = nil
  ) throws -> ImportedGrocery {
    guard let name = product["name"] else {
      throw Problem.unreadable(.grocyNameMissing)
    }
    let unit = object(product["qu_id_stock"], in: "objects/quantity_units")?["name"]
    var record = try GroceryRecord(
      name: name,
      unit: unit.flatMap(Self.measure),
      minimum: product.positive("min_stock_amount"),
      shelfLifeDays: product.days("default_best_before_days"),
      keepsOpenDays: product.days("default_best_before_days_after_open"),
      keepsFrozenDays: product.days("default_best_before_days_after_freezing")
    )
    // Grocy takes any text as a barcode; only real ones can be scanned here.
    let codes = barcodes[product["id"], default: []].compactMap { $0["barcode"] }
    record.barcodes = codes.compactMap { try? Barcode($0, today: Day(daysSince1970: 0)).key }
    let pantry = object(location ?? product["location_id"], in: "objects/locations")
    return ImportedGrocery(
      key: "\(key) \(name)",
      product: record,
      pantry: pantry?["name"],
      isFreezer: pantry?["is_freezer"] == "1",
      category: object(product["product_group_id"], in: "objects/product_groups")?["name"]
    )
  }

  private func object(_ id: String?, in path: String) -> Object? {
    replies[path]?.first { $0["id"] == id }
  }

  /// Packs, tins and the like are pieces here.
  private static func measure(_ unit: String) -> String? {
    let measures = /(kilo|milli|centi)?(gram|lit[er])\w*|k?g|[mcd]?l|oz|ounces?|lbs?|pounds?/
    return unit.lowercased().wholeMatch(of: measures) == nil ? nil : unit
  }
}
