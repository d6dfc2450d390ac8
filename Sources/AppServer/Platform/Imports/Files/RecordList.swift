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
  static let mostUploadedCells = 3_000_000
  /// A row takes about as much memory as so many cells.
  private static let leastCellsOfRow = 10
  /// A spreadsheet may save a million empty rows, and two already part its tables.
  private static let mostEmptyInRow = 2

  private let mostCells: Int
  private var records: [Record] = []
  private var cellCount = 0
  /// A spreadsheet stores a text once, however many cells show it.
  private var byteCount = 0
  private var emptyInRow = 0

  init(mostCells: Int) { self.mostCells = mostCells }

  func check(cellCount: Int) throws {
    guard cellCount <= mostCells else { throw Problem.unreadable(.tooManyCells(limit: mostCells)) }
  }

  mutating func append(_ record: Record) throws {
    try Task.checkCancellation()
    let isEmpty = !record.hasOpenQuote && record.cells.allSatisfy(\.isEmpty)
    emptyInRow = isEmpty ? emptyInRow + 1 : 0
    guard emptyInRow <= Self.mostEmptyInRow else { return }
    cellCount += max(record.cells.count, Self.leastCellsOfRow)
    byteCount += record.cells.reduce(0) { $0 + $1.utf8.count }
    try check(cellCount: cellCount)
    guard byteCount <= ImportFile.unpackedLimit else { throw ImportFile.tooLarge }
    records.append(record)
  }

  /// The rows since the last call. They still count towards the limits.
  mutating func take() -> [Record] {
    defer { records = [] }
    return records
  }
}
