import API

/// One row of cells, and the line on which it starts.
struct Record {
  let line: Int
  var cells: [String]
  var hasOpenQuote = false
  var isSplitAtCommas = false
}

/// The rows of a file so far. A small file can unpack to more cells than memory holds.
struct RecordList {
  /// The longest statement, with sixty columns.
  static let mostCells = 3_000_000
  static let tooManyCells = Problem.unreadable(.tooManyCells(limit: mostCells))
  /// A row takes about as much memory as so many cells.
  private static let leastCellsOfRow = 10
  /// A spreadsheet may save a million empty rows, and two already part its tables.
  private static let mostEmptyInRow = 2

  private var records: [Record] = []
  private var cellCount = 0
  /// A spreadsheet stores a text once, however many cells show it.
  private var byteCount = 0
  private var emptyInRow = 0

  mutating func append(_ record: Record) throws {
    try Task.checkCancellation()
    let isEmpty = !record.hasOpenQuote && record.cells.allSatisfy(\.isEmpty)
    emptyInRow = isEmpty ? emptyInRow + 1 : 0
    guard emptyInRow <= Self.mostEmptyInRow else { return }
    cellCount += max(record.cells.count, Self.leastCellsOfRow)
    byteCount += record.cells.reduce(0) { $0 + $1.utf8.count }
    guard cellCount <= Self.mostCells else { throw Self.tooManyCells }
    guard byteCount <= ImportFile.unpackedLimit else { throw ImportFile.tooLarge }
    records.append(record)
  }

  /// The rows since the last call. They still count towards the limits.
  mutating func take() -> [Record] {
    defer { records = [] }
    return records
  }
}
