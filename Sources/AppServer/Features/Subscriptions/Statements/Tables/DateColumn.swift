import API
import Imports

/// Finds the column of a bank's table that has each line's day. Of several, the day of the purchase
/// comes before those of its booking and its value.
struct DateColumn {
  let found: ColumnProfile?
  /// Where the dates are bare numbers, these must not be taken for amounts.
  let allWithDates: [ColumnProfile]

  init(among columns: [ColumnProfile]) {
    let evident = columns.filter { column in
      column.holdsDates && (!column.holdsNumbers || column.isNamed(Headings.date))
    }
    // A balance may be as large as a spreadsheet's date.
    let throughout = columns.filter { column in
      column.holdsDates && column.dateCount == column.filled.count && !column.isNamedAsMoney
    }
    let dates = evident.isEmpty ? throughout : evident
    allWithDates = evident.isEmpty ? dates.filter { !$0.looksLikeMoney } : dates
    let most = dates.map(\.dateCount).max() ?? 0
    found = Self.likeliest(of: dates.filter { $0.dateCount.isAtLeast(percent: 90, of: most) })
  }

  private static func likeliest(of columns: [ColumnProfile]) -> ColumnProfile? {
    // A line that lacks one of the dates would shift only the others.
    let lines = columns.first?.cells.indices ?? 0..<0
    let shared = lines.filter { line in columns.allSatisfy { !$0.cells[line].isEmpty } }
    let candidates = columns.map { Candidate($0, on: shared) }
    // Bookings lie close together.
    let closest = candidates.filter(\.mayBeBookings).min { $0.span < $1.span }
    let near = candidates.filter { closest.map($0.isNear) ?? true }
    // A few bookings may well share their day, unless another column spreads them over weeks.
    let mayShareDay = lines.count <= 8 && closest?.span ?? 0 <= 7
    return near.min { $0.rank(mayShareDay: mayShareDay) < $1.rank(mayShareDay: mayShareDay) }?
      .column
  }
}

private struct Candidate {
  /// A purchase is booked within so many days. What lies farther off dates a mandate or a card.
  private static let longestDelay = 45

  let column: ColumnProfile
  /// In the order that makes it shortest.
  let span: Int
  /// Counted from 1970, in each order that the column may have.
  private let meanDays: [DateFormat.Order: Int]

  init(_ column: ColumnProfile, on lines: [Int]) {
    self.column = column
    let readings = lines.map { DateFormat.days(in: column.cells[$0]) }.filter { !$0.isEmpty }
    let days = Dictionary(grouping: readings.joined(), by: \.key)
      .mapValues { $0.map(\.value.daysSince1970) }
      .filter { $0.value.count == readings.count }
    meanDays = days.mapValues { $0.reduce(0, +) / $0.count }
    span = days.values.map { ($0.max() ?? 0) - ($0.min() ?? 0) }.min() ?? 0
  }

  func isNear(_ other: Candidate) -> Bool {
    let gaps = meanDays.compactMap { order, day in other.meanDays[order].map { abs($0 - day) } }
    return gaps.min() ?? 0 <= Self.longestDelay
  }

  var mayBeBookings: Bool { span > 0 && !column.looksLikeMoney && !isNamedOtherwise }

  /// The lowest is the likeliest day of the purchase.
  func rank(mayShareDay: Bool) -> (money: Int, constant: Int, heading: Int, meanDay: Int) {
    // Such as the day of the export.
    let isConstant = column.distinct.count == 1 && !(mayShareDay && column.isNamed(Headings.date))
    let meanDay = meanDays[.dayFirst] ?? meanDays[.monthFirst] ?? meanDays[.yearFirst] ?? 0
    return (column.looksLikeMoney ? 1 : 0, isConstant ? 1 : 0, rankOfHeading, meanDay)
  }

  private var rankOfHeading: Int {
    if isNamedOtherwise { return 3 }
    if column.isNamed(Headings.valueDate) || column.isNamed(Headings.dayOfCompletion) { return 2 }
    return column.isNamed(Headings.dayOfPurchase) ? 0 : 1
  }

  private var isNamedOtherwise: Bool { column.isNamed(Headings.otherDay) }
}

extension ColumnProfile {
  fileprivate var isNamedAsMoney: Bool {
    [Headings.amount, Headings.balance, Headings.debit, Headings.credit].contains(where: isNamed)
  }
}
