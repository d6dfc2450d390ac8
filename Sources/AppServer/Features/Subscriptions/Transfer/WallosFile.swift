import API
import Foundation
import Imports
import Localization
import Money
import Service

/// Reads Wallos's CSV and JSON exports.
enum WallosFile {
  private static let required = [
    Table.Column("Name"), Table.Column("Price", holding: .money),
    Table.Column("Next Payment", holding: .date),
  ]
  private static let optional =
    [
      "Payment Cycle", "Renewal", "Payment Method", "Paid By", "Notes", "URL", "State",
      "Notifications", "Active",
    ]
    .map { Table.Column($0) } + [
      Table.Column("Category", misspelling), Table.Column("Cancellation Date", holding: .date),
    ]
  /// One release wrote this.
  private static let misspelling = "Categpry"
  private static let titles = (required + optional).map(\.role) + [misspelling]

  static func rows(in file: ImportFile) throws -> [FileRow<WallosEntry>] {
    var seen: [Data: Int] = [:]
    func counted(_ entry: WallosEntry) throws -> WallosEntry {
      var entry = entry
      let likeness = try JSON.encode([
        entry.name.lowercased(), entry.payer?.lowercased(),
        "\(entry.price.amount) \(entry.nextPayment)",
      ])
      entry.twinsBefore = seen[likeness, default: 0]
      seen[likeness] = entry.twinsBefore + 1
      return entry
    }
    guard file.isJSON else {
      let table = try table(in: file)
      let prices = table.amountFormat()
      let dates = table.dateFormat()
      return try table.fileRows(labelledBy: required[0]) { row in
        try counted(entry(prices, dates) { row[Table.Column($0)] })
      }
    }
    let rows = try file.json(expected: "a Wallos export, which is a list of subscriptions") {
      json in
      try (json.members()["subscriptions"] ?? json).entries().map { try $0.fields() }
    }
    let prices = AmountFormat(rows.compactMap { $0["Price"] }, options: file.options)
    let dates = DateFormat(
      rows.flatMap { [$0["Next Payment"], $0["Cancellation Date"]].compactMap(\.self) },
      options: file.options
    )
    return try rows.enumerated().map { index, row in
      try FileRow(
        LocalizedText("subscription {number}", ["number": index + 1]),
        label: row["Name"] ?? ""
      ) {
        try counted(entry(prices, dates) { row[$0] })
      }
    }
  }

  static func table(in file: ImportFile) throws -> Table {
    let mended = file.isZip ? nil : try requoted(file.text()).map { try file.part(Array($0.utf8)) }
    return try Table(mended ?? file, required: required, optional: optional)
  }

  private static func entry(
    _ prices: AmountFormat,
    _ dates: DateFormat,
    cell raw: (String) -> String?
  ) throws -> WallosEntry {
    func cell(_ title: String) -> String? {
      guard let text = raw(title), text != "null" else { return nil }
      return text.unescaped
    }
    func needed(_ title: String) throws -> String {
      guard let text = cell(title) else { throw Problem.unreadable(.columnEmpty(column: title)) }
      return text
    }
    func flag(_ title: String) throws -> Bool {
      try cell(title).map { try Bool(cell: $0, column: title) } ?? true
    }

    let url = try? SubscriptionRecord.link(cell("URL"), "URL")
    // What Magpie has no field for goes into the notes.
    var notes = [cell("Notes")].compactMap(\.self)
    var withoutField = ["Payment Method", "Paid By"]
    if url == nil { withoutField.append("URL") }
    for title in withoutField {
      if let text = cell(title) { notes.append("\(title): \(text)") }
    }
    // Wallos only reminds its user on that day, and the subscription runs on.
    if let text = cell("Cancellation Date") {
      notes.append("Reminder to cancel: \(try dates.read(text, column: "Cancellation Date"))")
    }
    var category = cell("Category") ?? cell(misspelling)
    if category?.lowercased() == "no category" { category = nil }
    if category == "Technology" { category = "Tech" }
    return try WallosEntry(
      name: needed("Name"),
      price: WrittenPrice(needed("Price"), column: "Price", format: prices),
      period: cell("Payment Cycle").map(WallosEntry.period),
      nextPayment: dates.read(needed("Next Payment"), column: "Next Payment"),
      payer: cell("Paid By"),
      payment: cell("Renewal")?.lowercased() == "manual" ? .manual : .automatic,
      category: category,
      notes: notes.joined(separator: "\n"),
      url: url,
      isActive: flag("Active") && flag("State"),
      notifies: flag("Notifications")
    )
  }

  /// Wallos quotes nothing, so a line break in the notes splits a row, and a comma in the URL
  /// shifts it. Nil for a file that another program has saved since.
  private static func requoted(_ text: String) -> String? {
    let cellCount = text.utf8.count(where: ",\n".utf8.contains)
    guard cellCount <= Imports.maximumRows * titles.count * 2 else { return nil }
    let lines = text.components(separatedBy: "\n").map { $0.components(separatedBy: ",") }
    let header = lines[0]
    guard header.allSatisfy(titles.contains), let notes = header.firstIndex(of: "Notes") else {
      return nil
    }
    let url = notes + 1
    let hasWallosOrder =
      header.firstIndex(of: "URL") == url && header.dropFirst(url + 1).first == "State"
    let hasQuotes = lines.joined().contains { $0.hasPrefix("\"") }
    guard hasWallosOrder, !hasQuotes else { return nil }

    let rows = joiningSplitRows(lines, notesColumn: notes, width: header.count)
    let quotedRows = rows.map { row in
      let cells = joiningSplitURL(in: row, at: url, width: header.count)
      return cells.map(quoted).joined(separator: ",")
    }
    return quotedRows.joined(separator: "\n")
  }

  private static func joiningSplitRows(
    _ lines: [[String]],
    notesColumn notes: Int,
    width: Int
  ) -> [[String]] {
    var rows: [[String]] = []
    for line in lines {
      let rowEndsInNotes = rows.last?.count == notes + 1
      let fitsRestOfRow = line.count <= width - notes
      let goesOnWithURL = line.count > 1 && line[1].hasPrefix("http")
      guard rowEndsInNotes, fitsRestOfRow || goesOnWithURL else {
        rows.append(line)
        continue
      }
      rows[rows.count - 1][notes] += "\n" + line[0]
      rows[rows.count - 1] += line.dropFirst()
    }
    return rows
  }

  /// The cells that a row has too many are part of its URL, if the state follows them.
  private static func joiningSplitURL(in row: [String], at url: Int, width: Int) -> [String] {
    let surplus = row.count - width
    guard surplus > 0, row[url].contains("/") else { return row }
    let end = url + surplus
    guard ["Enabled", "Disabled"].contains(row[end + 1]) else { return row }
    var cells = row
    cells[url...end] = [row[url...end].joined(separator: ",")]
    return cells
  }

  private static func quoted(_ cell: String) -> String {
    "\"" + cell.replacing("\"", with: "\"\"") + "\""
  }
}
