import API
import Imports

/// Settles dates such as 03/04/27 by what is true of a bank's lines: they are sorted, and lie close
/// together.
enum BookingOrder {
  static func of(
    _ bookings: [(date: String, words: PlainWords)],
    preamble: [String],
    shunsMonthFirst: Bool
  ) -> DateFormat.Order? {
    let readings = bookings.map { DateFormat.days(in: $0.date) }
    var candidates = DateFormat.Order.allCases.compactMap {
      order -> (order: DateFormat.Order, days: [Day])? in
      let days = readings.compactMap { $0[order] }
      return days.count == readings.count ? (order, days) : nil
    }
    guard Set(candidates.map(\.days)).count > 1 else { return nil }
    func narrow(_ fits: (DateFormat.Order, [Day]) -> Bool) {
      let fitting = candidates.filter { fits($0.order, $0.days) }
      if !fitting.isEmpty { candidates = fitting }
    }

    // A day that is taken for the year spreads a few weeks over many years.
    let shortest = candidates.map { span(of: $0.days) }.min() ?? 0
    narrow { _, days in span(of: days) <= shortest + 365 }
    let hasDashes = bookings.contains { $0.date.contains("-") }
    if !hasDashes { narrow { order, _ in order != .yearFirst } }
    // The period above the table is written like the bookings, and often ends with its month.
    let datesAbove = preamble.flatMap { $0.split(separator: " ").prefix(20).map(String.init) }
      .filter { date in bookings.first.map { hasSameForm(date, $0.date) } ?? false }
    narrow { order, _ in datesAbove.allSatisfy { DateFormat.days(in: $0)[order] != nil } }
    if candidates.count == 1 { return candidates[0].order }

    let payeeCount = Set(bookings.map(\.words)).count
    let daysNeeded = payeeCount >= 4 ? 2 : 3
    if Set(candidates[0].days).count >= daysNeeded {
      narrow { _, days in days == days.sorted() || days == days.sorted(by: >) }
      // The same payee on the first of each month is as likely as different ones on the first days
      // of one.
      let visits = Dictionary(grouping: bookings, by: \.words).values.map {
        Set($0.map(\.date)).count
      }
      let areMostlyDifferent = payeeCount >= 3 && payeeCount * 3 > visits.reduce(0, +) * 2
      let areManyPaidOnce = visits.count { $0 == 1 } >= 6
      if areMostlyDifferent || areManyPaidOnce { narrow { _, days in span(of: days) <= 12 } }
    }
    // Where the country and the lines disagree, nothing is left, and the user is asked.
    let orders = candidates.map(\.order).filter { !shunsMonthFirst || $0 != .monthFirst }
    return orders.count == 1 ? orders[0] : nil
  }

  private static func hasSameForm(_ one: String, _ other: String) -> Bool {
    // A spreadsheet drops the leading zeros of dates, and not those in a title.
    func form(_ date: String) -> String { date.replacing(/[0-9]{1,2}/, with: "0") }
    return form(one) == form(other)
  }

  private static func span(of days: [Day]) -> Int {
    guard let first = days.min(), let last = days.max() else { return 0 }
    return first.distance(to: last)
  }
}
