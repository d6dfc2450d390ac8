import API
import Foundation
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
    let full = dates.filter { $0.dateCount.isAtLeast(percent: 90, of: most) }
    found = Self.likeliest(of: full, among: columns)
  }

  private static func likeliest(
    of columns: [ColumnProfile],
    among all: [ColumnProfile]
  ) -> ColumnProfile? {
    // A line that lacks one of the dates would shift only the others.
    let lines = columns.first?.cells.indices ?? 0..<0
    let shared = lines.filter { line in columns.allSatisfy { !$0.cells[line].isEmpty } }
    let candidates = columns.map { Candidate($0, on: shared) }
    // Bookings lie close together.
    let closest = candidates.filter(\.mayBeBookings).min { $0.span < $1.span }
    let near = candidates.filter { closest.map($0.isNear) ?? true }
    // A few bookings may well share their day, unless another column spreads them over weeks.
    let mayShareDay = lines.count <= 8 && closest?.span ?? 0 <= 7
    let best = near.min { $0.rank(mayShareDay: mayShareDay) < $1.rank(mayShareDay: mayShareDay) }
    guard let best else { return nil }
    let texts = all.filter { $0.holdsWords && !$0.holdsDates }
    let quoted = near.first { other in
      other.span > 0 && other.meanDay < best.meanDay
        && other.column.isQuotedMore(than: best.column, in: texts)
    }
    return (quoted ?? best).column
  }
}

private struct Candidate {
  /// A purchase is booked within so many days. What lies farther off dates a mandate or a card.
  private static let longestDelay = 45

  let column: ColumnProfile
  /// In the order that makes it shortest.
  let span: Int
  /// Counted from 1970, in each order that the column may have.
  private let meanDays: [DateFormat.Order: Double]

  init(_ column: ColumnProfile, on lines: [Int]) {
    self.column = column
    let readings = lines.map { DateFormat.days(in: column.cells[$0]) }.filter { !$0.isEmpty }
    let days = Dictionary(grouping: readings.joined(), by: \.key)
      .mapValues { $0.map(\.value.daysSince1970) }
      .filter { $0.value.count == readings.count }
    meanDays = days.mapValues { Double($0.reduce(0, +)) / Double($0.count) }
    span = days.values.map { ($0.max() ?? 0) - ($0.min() ?? 0) }.min() ?? 0
  }

  func isNear(_ other: Candidate) -> Bool {
    let gaps = meanDays.compactMap { order, day in other.meanDays[order].map { abs($0 - day) } }
    return gaps.min() ?? 0 <= Double(Self.longestDelay)
  }

  var meanDay: Double { meanDays[.dayFirst] ?? meanDays[.monthFirst] ?? meanDays[.yearFirst] ?? 0 }
  var mayBeBookings: Bool { span > 0 && !column.looksLikeMoney && !isNamedOtherwise }

  /// The lowest is the likeliest day of the purchase.
  func rank(mayShareDay: Bool) -> (money: Int, constant: Int, heading: Int, meanDay: Double) {
    // Such as the day of the export.
    let isConstant = span == 0 && !(mayShareDay && column.isNamed(Headings.date))
    return (column.looksLikeMoney ? 1 : 0, isConstant ? 1 : 0, rankOfHeading, meanDay)
  }

  private var rankOfHeading: Int {
    if isNamedOtherwise { return 3 }
    if column.isNamed(Headings.valueDate) || column.isNamed(Headings.dayOfCompletion) { return 2 }
    return column.isNamed(Headings.dayOfPurchase) ? 0 : 1
  }

  private var isNamedOtherwise: Bool { column.isNamed(Headings.otherDay) }
}

extension Day {
  fileprivate var spellingsInTexts: [String] {
    [".", "/"].map { String(format: "%02d\($0)%02d", day, month) }
  }
}

extension ColumnProfile {
  /// A card's text often names the day of the purchase, and that may be the value date.
  fileprivate func isQuotedMore(than other: ColumnProfile, in texts: [ColumnProfile]) -> Bool {
    let differing = cells.indices.filter { cells[$0] != other.cells[$0] }
    func quotes(of column: ColumnProfile) -> Int {
      differing.count { line in
        // A spreadsheet writes the dates anew, and leaves the texts.
        let spellings = DateFormat.days(in: column.cells[line]).values.flatMap(\.spellingsInTexts)
        return texts.contains { spellings.contains(where: $0.cells[line].contains) }
      }
    }
    return (quotes(of: self) - quotes(of: other)).isAtLeast(percent: 33, of: differing.count)
  }

  fileprivate var isNamedAsMoney: Bool {
    [Headings.amount, Headings.balance, Headings.debit, Headings.credit].contains(where: isNamed)
  }
}
