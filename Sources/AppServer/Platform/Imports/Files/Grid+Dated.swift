import API

extension Grid {
  /// The largest table of dates and amounts in a file, whatever stands above and below it. Its
  /// header, if it has one, is the last wide row of words before it.
  public init(dated file: ImportFile) throws {
    var records = try Self.records(in: file)
    let addedYear = try Self.addMissingYears(to: &records, of: file)
    let isDated = try records.map { record in
      try Task.checkCancellation()
      return record.isDated
    }
    Self.joinTexts(in: &records, isDated: isDated)
    let sections = Self.sections(of: records, isDated: isDated)
    let main = Self.mainSection(of: sections, in: records)
    if let header = main.header { Self.joinSecondLine(ofHeader: header, in: &records) }
    let rows = ((main.header ?? 0)..<main.end).filter { isDated[$0] }
    try Self.joinSplitTexts(of: rows, in: &records)
    self.init(records, header: main.header, end: main.end)
    self.addedYear = addedYear
    otherTables = sections.filter { $0.isTable(beside: main) }.map { records[$0.header ?? 0].line }
  }

  private static func addMissingYears(
    to records: inout [Record],
    of file: ImportFile
  ) throws -> (year: Int, isAssumed: Bool)? {
    guard let years = try MissingYears(in: records, order: file.options.dateOrder) else {
      return nil
    }
    let named = try file.year() ?? latestDay(namedIn: records, beside: years.column).map(years.near)
    guard let latest = named ?? file.today.map(years.endingBy) else { return nil }
    years.add(to: &records, endingIn: latest)
    return (latest, isAssumed: named == nil)
  }

  /// Such as the end of the period, above or below the table. A bank that names the year on only
  /// some lines of `column` does so because it is another one.
  private static func latestDay(namedIn records: [Record], beside column: Int) -> Day? {
    let titles = (records.prefix(50) + records.suffix(10)).filter { record in
      record.filledCount <= 2
        || !DateFormat.looksLikeDate(record.cells.dropFirst(column).first ?? "")
    }
    let cells = titles.flatMap { $0.cells.prefix(20) }
    let words = cells.flatMap { $0.split(separator: " ").prefix(20).map(String.init) }
    // Bare digits are more often an account's number.
    let dates = (cells + words).filter { $0.utf8.count >= 8 && !$0.allSatisfy(\.isNumber) }
    let days = dates.map(DateFormat.days).compactMap { $0[.dayFirst] ?? $0[.monthFirst] }
    return days.filter { $0.year >= 2000 && $0.year < 2100 }.max()
  }

  /// Some banks write each booking's text on a line of its own.
  private static func joinTexts(in records: inout [Record], isDated: [Bool]) {
    for index in records.indices.dropFirst() where isDated[index - 1] && !isDated[index] {
      guard records[index].fillsGaps(of: records[index - 1]), records[index].hasOnlyWords else {
        continue
      }
      records.joinToPrevious(at: index)
    }
  }

  private static func joinSplitTexts(of rows: [Int], in records: inout [Record]) throws {
    guard let texts = SplitTexts(among: rows.map { records[$0] }) else { return }
    for row in rows {
      try Task.checkCancellation()
      records[row].cells = texts.mended(records[row].cells)
    }
  }

  private static func joinSecondLine(ofHeader header: Int, in records: inout [Record]) {
    guard let next = records.dropFirst(header + 1).first else { return }
    if next.filledCount > 1, next.hasOnlyWords { records.joinToPrevious(at: header + 1) }
  }

  /// A header, and the rows from there to the next one.
  private struct Section {
    let header: Int?
    var end = 0
    var datedRows = 0
    var datedCells = 0

    /// A few dated rows above the main table are only the account's summary.
    func isTable(beside main: Section) -> Bool {
      if end == main.end { return false }
      if end > main.end { return datedRows > 0 }
      let longestSummary = header == nil ? 4 : 1
      return datedRows > longestSummary
    }
  }

  /// The largest, and the last among equals. What is still to be booked may be a little longer, but
  /// lacks some of the columns, such as the balance.
  private static func mainSection(of sections: [Section], in records: [Record]) -> Section {
    func headings(_ section: Section) -> Set<String> {
      Set(section.header.map { records[$0].cells.map(\.headingKey) } ?? []).subtracting([""])
    }
    let largest = sections.reversed().max { $0.datedCells < $1.datedCells } ?? sections[0]
    let own = headings(largest)
    guard !own.isEmpty else { return largest }
    let wider = sections.first { other in
      other.datedRows * 2 >= largest.datedRows && own.isStrictSubset(of: headings(other))
    }
    return wider ?? largest
  }

  private static func sections(of records: [Record], isDated: [Bool]) -> [Section] {
    let widths = records.indices.filter { isDated[$0] }.map { records[$0].filledCount }.sorted()
    let usualWidth = widths.isEmpty ? 2 : widths[widths.count / 2]

    var finished: [Section] = []
    var current = Section(header: nil)
    for (index, record) in records.enumerated() {
      let header = current.header.map { records[$0] }
      if isDated[index] {
        current.datedCells += record.filledCount
        current.datedRows += 1
      } else if record.isHeader(ofAbout: usualWidth), record.cells != header?.cells {
        // A narrower row right under a header gives its units.
        let isNarrower = record.filledCount < header?.filledCount ?? 0
        let isUnits = isNarrower && current.header == index - 1
        if !isUnits {
          finished.append(current)
          current = Section(header: index)
        }
      }
      current.end = index + 1
    }
    return finished + [current]
  }
}

extension [Record] {
  fileprivate mutating func joinToPrevious(at index: Int) {
    for (column, rest) in zip(self[index - 1].cells.indices, self[index].cells) {
      self[index - 1].cells[column] += " \(rest)"
    }
    self[index].cells = []
  }
}

extension Record {
  fileprivate var hasOnlyWords: Bool { !cells.contains(where: \.looksLikeValue) }

  fileprivate var isDated: Bool {
    filledCount > 1 && cells.contains { DateFormat.looksLikeDate($0.tidiedCell) }
  }

  fileprivate func fillsGaps(of other: Record) -> Bool {
    let isDisjoint = zip(cells, other.cells).allSatisfy { $0.isEmpty || $1.isEmpty }
    return isDisjoint && filledCount > 0 && cells.count <= other.cells.count
  }

  fileprivate func isHeader(ofAbout width: Int) -> Bool {
    filledCount >= max(2, (width * 3 + 3) / 4) && hasOnlyWords
  }
}
