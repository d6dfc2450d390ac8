import API
import Foundation

/// A CSV or XLSX file as people save it: with any separator, a title above the header, and empty rows.
public struct Table: Sendable {
  /// A column, under any of the names that its header may have, the preferred one first.
  public struct Column: Hashable, Sendable {
    let names: [String]

    public init(_ names: String...) {
      self.names = names
    }
  }

  public struct Row: Sendable {
    public let line: Int
    fileprivate let cells: [Column: String]
    fileprivate let fault: String?

    /// Nil for an empty cell, and for a column that the file lacks.
    public subscript(column: Column) -> String? { cells[column] }
  }

  static let maximumColumns = 1000
  private static let headerSearchRows = 50
  private static let padding = CharacterSet.whitespacesAndNewlines.union(["\u{feff}", "\u{200b}"])
  private static let sumLabels: Set = ["total", "totals", "grandtotal", "sum", "totale", "somma"]

  public let rows: [Row]
  private let found: Set<Column>

  /// The header is the row that has all of `required` and the most of `optional`. Case, spaces, punctuation and
  /// accents in it are ignored. Nil when there is no such row.
  public init?(_ file: ImportFile, required: [Column], optional: [Column] = []) throws {
    func header(in records: [Record]) -> (index: Int, places: [Column: Int])? {
      let candidates = records.prefix(Self.headerSearchRows).enumerated().map {
        ($0, Self.places(of: required + optional, in: $1))
      }
      return candidates.filter { required.allSatisfy($0.1.keys.contains) }.max {
        ($0.1.count, $1.0) < ($1.1.count, $0.0)
      }
    }
    let records: [Record]
    if file.isZip {
      records = try file.sheets().first { header(in: $0) != nil } ?? []
    } else {
      let text = try file.text()
      // The separator is the one that finds the most known columns, and then the widest header.
      let fits = Array(",;\t|".utf8).map { separator in
        let head = CSV.records(in: text.prefix(32768), separator: separator)
        return (separator, header(in: head).map { ($0.places.count, head[$0.index].cells.count) } ?? (0, 0))
      }
      guard let (separator, fit) = fits.max(by: { $0.1 < $1.1 }), fit.0 > 0 else { return nil }
      // A file of one column has no separator, so a comma in it is text.
      records = CSV.records(in: text, separator: fit.1 == 1 ? 0 : separator)
    }
    guard let (index, places) = header(in: records) else { return nil }
    found = Set(places.keys)
    let titles = records[index].cells.map(Self.tidied)
    let body = records.dropFirst(index + 1).map { ($0, $0.cells.map(Self.tidied)) }.filter { _, cells in
      let filled = cells.count { !$0.isEmpty }
      return filled > 0 && cells != titles && (filled > 1 || !["# ", "```"].contains(where: cells[0].hasPrefix))
    }
    rows = body.map { record, cells in
      let fault: String? =
        if record.hasOpenQuote {
          "A quote opens in this row and never closes, so the rest of the file cannot be read."
        } else if cells.dropFirst(titles.count).contains(where: { !$0.isEmpty }) {
          "The row has more cells than the header. Put a cell that holds the separator in quotes."
        } else {
          nil
        }
      let values = places.compactMapValues { $0 < cells.count && !cells[$0].isEmpty ? cells[$0] : nil }
      return Row(line: record.line, cells: values, fault: fault)
    }
  }

  public static func missingHeader(_ required: [Column]) -> Problem {
    .unreadable(
      "No header row was found. It needs these columns: \(required.compactMap(\.names.first).joined(separator: ", ")).")
  }

  public func has(_ column: Column) -> Bool { found.contains(column) }

  /// All that is filled in under these columns, from which their number or date format is told.
  public func values(in columns: Column...) -> [String] { rows.flatMap { row in columns.compactMap { row[$0] } } }

  public func fileRows<Item>(labelledBy column: Column, read: (Row) throws -> Item) throws -> [FileRow<Item>] {
    try rows.map { row in
      try FileRow("line \(row.line)", label: row[column] ?? "") {
        if let fault = row.fault { throw Problem.unreadable(fault) }
        if row.line == rows.last?.line, Self.sumLabels.contains(Self.key(row[column] ?? "")) {
          throw Problem.unreadable("This looks like the sum of the rows above. If it is not, move it up.")
        }
        return try read(row)
      }
    }
  }

  private static func places(of columns: [Column], in header: Record) -> [Column: Int] {
    let names = header.cells.prefix(maximumColumns).map(key)
    return columns.reduce(into: [:]) { places, column in
      places[column] = column.names.lazy.compactMap { names.firstIndex(of: key($0)) }.first
    }
  }

  private static func key(_ name: String) -> String {
    name.prefix(60).decomposedStringWithCanonicalMapping.lowercased().unicodeScalars
      .filter { $0.properties.isAlphabetic || $0.properties.numericType != nil }.map(String.init).joined()
  }

  private static func tidied(_ cell: String) -> String {
    // Trimming is slow, and most cells have nothing to trim.
    let isBare = [cell.utf8.first, cell.utf8.last].allSatisfy { (33...126).contains($0 ?? 33) }
    let text =
      isBare
      ? cell
      : cell.trimmingCharacters(in: padding)
        .replacing("\u{a0}", with: " ")
    if text.hasPrefix("=\""), text.hasSuffix("\""), text.count > 2 { return String(text.dropFirst(2).dropLast()) }
    return text.first == "'" && CSV.looksLikeFormula(text.dropFirst()) ? String(text.dropFirst()) : text
  }
}
