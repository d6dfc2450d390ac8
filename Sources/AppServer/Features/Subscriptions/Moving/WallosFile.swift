import API
import Foundation
import Imports
import Money

/// Reads Wallos's CSV and JSON exports.
enum WallosFile {
  private static let titles = [
    "Name", "Price", "Next Payment", "Payment Cycle", "Renewal", "Category", "Payment Method", "Paid By", "Notes",
    "URL",
    "State", "Notifications", "Cancellation Date", "Active",
    // One release wrote this.
    "Categpry",
  ]

  static func rows(in file: ImportFile) throws -> [FileRow<WallosEntry>] {
    let text = file.isZip ? nil : try file.text()
    if let first = text?.first(where: { !$0.isWhitespace }), "[{".contains(first) { return try jsonRows(in: file) }
    let mended = try text.flatMap(requoted).map { try ImportFile(Array($0.utf8), options: file.options) } ?? file
    let columns = titles.map { Table.Column($0) }
    let required = Array(columns.prefix(3))
    guard let table = try Table(mended, required: required, optional: Array(columns.dropFirst(3))) else {
      throw Table.missingHeader(required)
    }
    let prices = WrittenPrice.format(of: table.values(in: .init("Price")), options: file.options)
    let dates = DateFormat(table.values(in: .init("Next Payment"), .init("Cancellation Date")), options: file.options)
    return try table.fileRows(labelledBy: columns[0]) { row in try entry(prices, dates) { row[Table.Column($0)] } }
  }

  private static func jsonRows(in file: ImportFile) throws -> [FileRow<WallosEntry>] {
    let json = try file.json(JSONValue.self, expected: "a Wallos export")
    guard let objects = (json["subscriptions"] ?? json).elements else {
      throw Problem.unreadable("The file is not a Wallos export, which is a list of subscriptions.")
    }
    let rows = try objects.map { object in
      try (object.members ?? [:]).compactMapValues { value -> String? in
        let text = try value.text ?? (value == .null ? "" : String(decoding: JSON.encode(value), as: UTF8.self))
        return text.allSatisfy(\.isWhitespace) ? nil : text.trimmingCharacters(in: .whitespacesAndNewlines)
      }
    }
    let prices = WrittenPrice.format(of: rows.compactMap { $0["Price"] }, options: file.options)
    let dates = DateFormat(
      rows.flatMap { [$0["Next Payment"], $0["Cancellation Date"]].compactMap(\.self) }, options: file.options)
    return try rows.enumerated().map { index, row in
      try FileRow("subscription \(index + 1)", label: row["Name"] ?? "") { try entry(prices, dates) { row[$0] } }
    }
  }

  private static func entry(_ prices: AmountFormat, _ dates: DateFormat, cell raw: (String) -> String?) throws
    -> WallosEntry
  {
    func cell(_ title: String) -> String? { raw(title).flatMap { $0 == "null" ? nil : $0.unescaped } }
    func needed(_ title: String) throws -> String {
      guard let text = cell(title) else { throw Problem.unreadable("The \(title) is missing.") }
      return text
    }
    func flag(_ title: String) throws -> Bool { try cell(title).map { try Bool(cell: $0, column: title) } ?? true }

    let url = try? SubscriptionRecord.link(cell("URL"), "URL")
    let kept = ["Payment Method", "Paid By"] + (url == nil ? ["URL"] : [])
    let notes = [cell("Notes")] + kept.map { title in cell(title).map { "\(title): \($0)" } }
    let category = (cell("Category") ?? cell("Categpry")).flatMap { $0.lowercased() == "no category" ? nil : $0 }
    return try WallosEntry(
      name: needed("Name"), price: WrittenPrice(needed("Price"), column: "Price", format: prices),
      period: cell("Payment Cycle").map(WallosEntry.period),
      nextPayment: dates.read(needed("Next Payment"), column: "Next Payment"),
      cancellation: cell("Cancellation Date").map { try dates.read($0, column: "Cancellation Date") },
      payment: cell("Renewal")?.lowercased() == "manual" ? .manual : .automatic,
      category: category == "Technology" ? "Tech" : category, notes: notes.compactMap(\.self).joined(separator: "\n"),
      url: url,
      isActive: flag("Active") && flag("State"), notifies: flag("Notifications"))
  }

  /// Wallos quotes nothing, so a line break in the notes splits a row, and a comma in the URL shifts it. Nil for a file
  /// that another program has saved since.
  private static func requoted(_ text: String) -> String? {
    let lines = text.components(separatedBy: "\n").map { $0.components(separatedBy: ",") }
    let header = lines[0]
    guard header.allSatisfy(titles.contains), let notes = header.firstIndex(of: "Notes"),
      header.firstIndex(of: "URL") == notes + 1,
      header.dropFirst(notes + 2).first == "State", !lines.joined().contains(where: { $0.hasPrefix("\"") })
    else { return nil }
    var rows: [[String]] = []
    for line in lines {
      if rows.last?.count == notes + 1,
        line.count <= header.count - notes || line.dropFirst().first?.hasPrefix("http") == true
      {
        rows[rows.count - 1][notes] += "\n" + line[0]
        rows[rows.count - 1] += line.dropFirst()
      } else {
        rows.append(line)
      }
    }
    return rows.map { cells in
      var cells = cells
      let (url, surplus) = (notes + 1, cells.count - header.count)
      if surplus > 0, cells[url].contains("/"), ["Enabled", "Disabled"].contains(cells[url + surplus + 1]) {
        cells[url...url + surplus] = [cells[url...url + surplus].joined(separator: ",")]
      }
      return cells.map { "\"\($0.replacing("\"", with: "\"\""))\"" }.joined(separator: ",")
    }.joined(separator: "\n")
  }
}
