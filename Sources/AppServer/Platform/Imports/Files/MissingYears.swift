import API

/// Completes a column of dates such as `14/06` or `Jun 14`. Each lies as near to the one above it
/// as a year allows, and together they lie as near to a day that the file names.
struct MissingYears {
  private typealias Place = (record: Int, column: Int)

  /// In a leap year, every day of the calendar is one.
  private static let anyYear = 2000
  private static let longestDate = 12
  private static let mostFullDates = 20
  /// Here every month has 31 days, which keeps the order of days and needs no year.
  private static let daysInYear = 12 * 31

  private let places: [Place]
  /// Each one's day of the year, in the order that keeps neighbours closest. It runs on past the
  /// year's end, or back before its start.
  private let days: [Int]

  var column: Int { places[0].column }

  /// Nil unless more records have such a date than have a full one.
  init?(in records: [Record], order: DateFormat.Order?) throws {
    var byColumn: [Int: [Place]] = [:]
    var fullDates = 0
    for (index, record) in records.enumerated() where record.filledCount > 2 {
      try Task.checkCancellation()
      if record.cells.contains(where: Self.isFullDate) {
        fullDates += 1
        // No title has so many, and a long table is spared the rest.
        if fullDates > Self.mostFullDates { return nil }
        continue
      }
      guard let column = record.cells.firstIndex(where: Self.lacksYear) else { continue }
      byColumn[column, default: []].append((index, column))
    }
    let fullest = byColumn.max { ($0.value.count, $1.key) < ($1.value.count, $0.key) }
    guard let places = fullest?.value, places.count > fullDates else { return nil }
    let readings = places.map { Self.readings(of: records[$0.record].cells[$0.column]) }
    let orders: [DateFormat.Order] = order.map { [$0] } ?? [.dayFirst, .monthFirst]
    let runs = orders.map { order in Self.run(of: readings.compactMap { $0[order] }) }
    let whole = runs.filter { $0.count == places.count }
    guard let days = whole.min(by: { Self.length(of: $0) < Self.length(of: $1) }) else {
      return nil
    }
    self.places = places
    self.days = days
  }

  /// The year in which the latest of them comes within half a year of `day`.
  func near(_ day: Day) -> Int {
    day.year + Self.years(in: Self.number(of: day) + Self.daysInYear / 2 - latestDayOfYear)
  }

  /// The last year in which the latest of them is not after `day`.
  func endingBy(_ day: Day) -> Int {
    day.year + Self.years(in: Self.number(of: day) - latestDayOfYear)
  }

  func add(to records: inout [Record], endingIn year: Int) {
    let lastYear = Self.years(in: latest)
    for (place, day) in zip(places, days) {
      records[place.record].cells[place.column] += " \(year - lastYear + Self.years(in: day))"
    }
  }

  private var latest: Int { days.max() ?? 0 }
  private var latestDayOfYear: Int { latest - Self.years(in: latest) * Self.daysInYear }

  /// An amount or a reference may look like a spreadsheet's count of days.
  private static func isFullDate(_ written: String) -> Bool {
    let cell = written.tidiedCell
    return DateFormat.looksLikeDate(cell) && cell.prefix(while: \.isNumber).count != 5
  }

  private static func lacksYear(_ written: String) -> Bool {
    guard written.utf8.count <= longestDate else { return false }
    let cell = written.tidiedCell
    // Neither 14.06 nor -14,06 is a date.
    let isSeparated = cell.dropFirst().dropLast().contains { "/-".contains($0) || $0.isLetter }
    guard isSeparated || cell.hasSuffix(".") else { return false }
    return !cell.contains(",") && !readings(of: cell).isEmpty
  }

  private static func readings(of cell: String) -> [DateFormat.Order: Day] {
    DateFormat.days(in: "\(cell) \(anyYear)")
  }

  private static func run(of dates: [Day]) -> [Int] {
    var run: [Int] = []
    for day in dates.map(number) {
      let gap = (run.last ?? day) - day
      run.append(day + daysInYear * years(in: gap + daysInYear / 2))
    }
    return run
  }

  private static func length(of run: [Int]) -> Int {
    zip(run, run.dropFirst()).map { abs($1 - $0) }.reduce(0, +)
  }

  private static func number(of day: Day) -> Int { (day.month - 1) * 31 + day.day - 1 }

  /// Rounded down, also below zero.
  private static func years(in days: Int) -> Int {
    Int((Double(days) / Double(daysInYear)).rounded(.down))
  }
}
