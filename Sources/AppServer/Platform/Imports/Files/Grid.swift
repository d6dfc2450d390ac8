import API
import Crypto
import Foundation

/// The cells of one table in a file, before it is known what its columns are.
public struct Grid: Sendable {
  public struct Line: Sendable {
    public let number: Int
    public let cells: [String]
    /// Why its cells cannot be trusted.
    public var fault: ProblemReason?
    /// Its fault is more cells than the header has, and no number that was split at its comma can
    /// be the cause.
    public var hasSurplusText = false

    public subscript(column: Int) -> String { column < cells.count ? cells[column] : "" }
  }

  private static let sampleLength = 32768
  static let separators = Array(",;\t|~".utf8)

  /// Empty where the table has none.
  public let headings: [String]
  public let lines: [Line]
  /// What stands above the table, such as a title and an account's details.
  public let preamble: [String]
  /// The first line of each other table in the file.
  public var otherTables: [Int] = []
  /// Where its dates name no year, that of the latest. It is assumed if nobody names it.
  public var addedYear: (year: Int, isAssumed: Bool)?
  public let width: Int

  init(_ records: [Record], header: Int?, end: Int? = nil) {
    let end = end ?? records.count
    guard let header else {
      headings = []
      preamble = []
      lines = records[..<end].compactMap { Self.line($0, under: []) }
      width = min(lines.map(\.cells.count).max() ?? 0, Table.maximumColumns)
      return
    }
    let titles = records[header].cells.prefix(Table.maximumColumns).map(\.tidiedCell)
    headings = titles
    preamble = records[..<header].prefix(50).flatMap { $0.cells.prefix(20) }
    lines = records[header + 1..<end].compactMap { Self.line($0, under: titles) }
    width = titles.count
  }

  /// For a table of which nothing is known. Its header is the first of its widest rows, unless that
  /// holds values.
  init(unknown file: ImportFile) throws {
    let records = try Self.records(in: file)
    let widths = records.prefix(50).map(\.filledCount)
    var header = widths.firstIndex(of: widths.max() ?? 0)
    if let widest = header, records[widest].cells.contains(where: \.looksLikeValue) { header = nil }
    self.init(records, header: header)
  }

  /// The same for tables with the same headings. Nil where there are none.
  var key: String? {
    let names = headings.map(\.headingKey).joined(separator: ",")
    return headings.isEmpty ? nil : Data(SHA256.digest(names.utf8)).base64EncodedString()
  }

  /// The right separator sets the most dates and numbers free, or else gives the most rows of one
  /// width.
  static func records(in file: ImportFile) throws -> [Record] {
    if file.isZip { return try file.sheets().max { fit(of: $0) < fit(of: $1) } ?? [] }
    let records = try split(file.text())
    // A spreadsheet that did not know the separator has put each whole line in one cell.
    guard records.allSatisfy({ $0.cells.count == 1 }) else { return records }
    return try split(records.map { $0.cells[0] }.joined(separator: "\n"))
  }

  private static func split(_ text: String) throws -> [Record] {
    let sample = text.prefix(sampleLength)
    let trials = try separators.map { separator in
      (separator: separator, fit: fit(of: try CSV.records(in: sample, separator: separator)))
    }
    let best = trials.max { $0.fit < $1.fit }
    return try CSV.records(in: text, separator: best?.separator ?? CSV.noSeparator)
  }

  /// How many cells hold a value, and how many separators the rows of the commonest width have.
  private static func fit(of records: [Record]) -> (values: Int, separators: Int) {
    var values = 0
    var separatorsByWidth: [Int: Int] = [:]
    for cells in records.prefix(60).map(\.cells) {
      separatorsByWidth[cells.count, default: 0] += cells.count - 1
      if cells.count > 1 { values += cells.prefix(100).count(where: \.looksLikeValue) }
    }
    return (values, separatorsByWidth.values.max() ?? 0)
  }

  private static func line(_ record: Record, under titles: [String]) -> Line? {
    let cells = record.cells.map(\.tidiedCell)
    let filled = cells.count { !$0.isEmpty }
    let isRemark = filled == 1 && ["# ", "```"].contains(where: cells[0].hasPrefix)
    guard filled > 0, cells != titles, !isRemark else { return nil }
    var line = Line(number: record.line, cells: cells)
    if record.hasOpenQuote {
      line.fault = .unclosedQuote
    } else if !titles.isEmpty, cells.dropFirst(titles.count).contains(where: { !$0.isEmpty }) {
      line.hasSurplusText = !record.isSplitAtCommas
      line.fault = .surplusCells
    }
    return line
  }
}

extension Record {
  var filledCount: Int { cells.count { $0.utf8.contains { $0 > 32 } } }
}
