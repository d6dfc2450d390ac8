import Foundation
import Markup

public enum CSV {
  /// For a file of one column. Text has no NUL, so nothing is split.
  static let noSeparator: UInt8 = 0
  /// RFC 4180, read leniently: a quote counts only at the start of a cell. `text` has line feeds
  /// alone.
  static func records(
    in text: some StringProtocol,
    separator: UInt8,
    mostCells: Int = RecordList.mostUploadedCells
  ) throws -> [Record] {
    var records = RecordList(mostCells: mostCells)
    let isSplitAtCommas = separator == UInt8(ascii: ",")
    var record = Record(line: 1, cells: [], isSplitAtCommas: isSplitAtCommas)
    var cell = [UInt8]()
    var line = 1
    var isQuoted = false
    var rest = Array(text.utf8)[...]
    func endCell() throws {
      try records.check(cellCount: record.cells.count + 1)
      record.cells.append(String(decoding: cell, as: UTF8.self))
      cell = []
    }
    while let byte = rest.popFirst() {
      if byte == .lineFeed { line += 1 }
      if isQuoted {
        if byte != .quote {
          cell.append(byte)
        } else if rest.first == .quote {
          cell.append(rest.removeFirst())
        } else {
          isQuoted = false
        }
      } else if byte == .quote, cell.allSatisfy({ $0 == UInt8(ascii: " ") }) {
        cell = []
        isQuoted = true
      } else if byte == separator {
        try endCell()
      } else if byte == .lineFeed {
        try endCell()
        try records.append(record)
        record = Record(line: line, cells: [], isSplitAtCommas: isSplitAtCommas)
      } else {
        cell.append(byte)
      }
    }
    try endCell()
    record.hasOpenQuote = isQuoted
    try records.append(record)
    return records.take()
  }

  /// UTF-8 with a byte order mark, which is what spreadsheets need to read it right. A cell that a
  /// spreadsheet would run as a formula gets an apostrophe in front; reading takes that off again.
  public static func file(_ rows: [[String]]) -> Data { Data("\u{feff}".utf8) + lines(rows) }

  /// More rows for a file that has been begun.
  public static func lines(_ rows: [[String]]) -> Data {
    let lines = rows.map { row in row.map(escaped).joined(separator: ",") + "\r\n" }
    return Data(lines.joined().utf8)
  }

  private static func escaped(_ cell: String) -> String {
    let text = looksLikeFormula(cell[...]) ? "'" + cell : cell
    let needsQuotes = text.utf8.contains(where: "\",;\t\n\r".utf8.contains)
    guard needsQuotes else { return text }
    return "\"" + text.replacingOccurrences(of: "\"", with: "\"\"", options: .literal) + "\""
  }

  static func looksLikeFormula(_ cell: Substring) -> Bool {
    guard let first = cell.utf8.first, "=+-@\t\r".utf8.contains(first) else { return false }
    return Double(cell) == nil
  }
}
