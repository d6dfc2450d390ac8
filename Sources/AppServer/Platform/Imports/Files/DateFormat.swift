import API
import Foundation
import Markup

/// Reads a column of dates. Whether `01/02/2027` is in January or February is told by the column's
/// other values, or by the user; it is never guessed. A time after the date is dropped, so the day
/// is the one that is written.
public struct DateFormat: Sendable {
  public typealias Order = ImportOptions.DateOrder

  private enum Written {
    case certain(Day?)
    /// The day that it is in each order that gives one.
    case ordered([Order: Day], likely: Set<Order>)
  }

  /// In English, Italian, German, French, Spanish, Dutch and Portuguese. A word is a month if it
  /// starts only that month's names.
  private static let months = [
    "january gennaio januar janvier enero januari janeiro",
    "february febbraio februar février febrero februari fevereiro",
    "march marzo märz mars maart mrz mrt março maerz", "april aprile avril abril",
    "may maggio mai mayo mei maio maj",
    "june giugno juni juin junio junho", "july luglio juli juillet julio julho",
    "august agosto août aout augustus",
    "september settembre septembre septiembre setembro",
    "october ottobre oktober octobre octubre outubro",
    "november novembre noviembre novembro",
    "december dicembre dezember décembre diciembre dezembro",
  ].map { $0.split(separator: " ") }
  private static let weekdays = """
    monday tuesday wednesday thursday friday saturday sunday
    lunedì martedì mercoledì giovedì venerdì sabato domenica
    montag dienstag mittwoch donnerstag freitag samstag sonntag
    lundi mardi mercredi jeudi vendredi samedi dimanche
    lunes martes miércoles jueves viernes sábado domingo
    maandag dinsdag woensdag donderdag vrijdag zaterdag zondag
    """.split(whereSeparator: \.isWhitespace)
  private static let connectingWords: Set<Substring> = [
    "st", "nd", "rd", "th", "er", "of", "de", "at", "à", "um", "om", "alle", "uhr", "年", "月", "日",
  ]
  private static let time = [
    #"(t|\b)\d{1,2}[:h]\d\d(:\d\d([.,]\d+)?)?"#,  // 9:30:00.5 or 9h30
    #"\s*([ap]\.?m\b\.?)?"#,  // p.m.
    #"\s*(z|utc|gmt|mes?z|[a-z]{1,2}[esd]t)?"#,  // CEST
    #"\s*([+-]\d\d(:?\d\d)?)?(\s*\(\w+\))?"#,  // +02:00 (Rome)
    #"|(?<=[./]\d{4})\s+\d{1,2}\.\d\d(\.\d\d)?$"#,  // or 9.30.00 after the year
  ].joined()
  /// Spreadsheets count days from 30 December 1899.
  private static let serialOf1970 = 25_569
  private static let largestSerial = 80_000

  private static let years = 1800...2999
  private let chosen: Order?
  /// Nil where neither the dates nor the user say, or no date has an order to tell.
  public let order: Order?
  /// Some of the dates cannot be read without an `order`.
  public let isInDoubt: Bool

  public init(_ values: [String], options: ImportOptions) {
    var possible = Set(Order.allCases)
    var likely = Set(Order.allCases)
    var orderMatters = false
    var hasOrderedDate = false
    for case .ordered(let days, let usual) in Set(values).map(Self.written) where !days.isEmpty {
      possible.formIntersection(days.keys)
      likely.formIntersection(usual)
      let likelyDays = Set(usual.compactMap { days[$0] })
      if likelyDays.count > 1 { orderMatters = true }
      hasOrderedDate = true
    }
    var candidates = possible.intersection(likely)
    if candidates.isEmpty { candidates = possible.subtracting([.yearFirst]) }
    let evidentOrder = hasOrderedDate && candidates.count == 1 ? candidates.first : nil
    chosen = options.dateOrder
    order = chosen ?? evidentOrder
    isInDoubt = order == nil && orderMatters
  }

  /// In some order. A spreadsheet's serial number counts if it lies in this century.
  public static func looksLikeDate(_ cell: String) -> Bool {
    guard (5...60).contains(cell.utf8.count),
      cell.utf8.count(where: \.isDigit) >= 3
    else {
      return false
    }
    return days(in: cell).values.contains {
      (10_957...47_482).contains($0.daysSince1970) || cell.utf8.count >= 8
    }
  }

  /// Not a number, which may as well be a reference or an amount.
  public static func isSurelyDate(_ cell: String) -> Bool {
    looksLikeDate(cell) && Double(cell.replacing(",", with: ".")) == nil
  }

  /// The day that a cell is in each order that gives one.
  public static func days(in cell: String) -> [Order: Day] {
    switch written(cell) {
    case .certain(let day): Order.allCases.reduce(into: [:]) { $0[$1] = day }
    case .ordered(let days, _): days
    }
  }

  /// `column` names the cell in a complaint.
  public func read(_ text: String, column: String) throws -> Day {
    let day: Day?
    switch Self.written(text) {
    case .certain(let certain):
      day = certain
    case .ordered(let days, let likely):
      let readings = Set(days.filter { likely.contains($0.key) }.values)
      guard order != nil || readings.count <= 1 else {
        let doubt = "The \(column) \"\(text)\" can be read in more than one order."
        throw Problem.asking(
          .dateOrder,
          .unclearDateOrder(text: text),
          detail: "\(doubt) Say whether the day or the month comes first"
        )
      }
      day = if let order { days[order] } else { readings.first }
    }
    guard let day else {
      let order = chosen.map { " in the order \($0.rawValue)" } ?? ""
      throw Problem.unreadable(
        .notADate(text: text),
        detail: "The \(column) \"\(text)\" is not a date\(order). Write it as YYYY-MM-DD."
      )
    }
    return day
  }

  private static func written(_ cell: String) -> Written {
    if let day = isoDay(cell) { return .certain(day) }
    let text = withoutTime(cell)
    let numbers = text.split { !$0.isASCIIDigit }
    let words = text.split { !$0.isLetter }.filter { !connectingWords.contains($0) }
    let hasOnlyWeekday = numbers.count == 3 && words.allSatisfy { $0.count >= 2 && isWeekday($0) }
    guard words.isEmpty || hasOnlyWeekday else { return .certain(named(words, numbers)) }
    if numbers.count <= 2, let first = text.first, first.isASCIIDigit {
      return unseparated(numbers[0], hasFraction: numbers.count == 2)
    }
    guard numbers.count == 3 else { return .certain(nil) }
    if numbers[0].count == 4 { return .certain(day(numbers[0], numbers[1], numbers[2])) }
    return .ordered(days(of: numbers), likely: likelyOrders(of: text))
  }

  private static func days(of numbers: [Substring]) -> [Order: Day] {
    var days: [Order: Day] = [:]
    days[.dayFirst] = day(numbers[2], numbers[1], numbers[0])
    days[.monthFirst] = day(numbers[2], numbers[0], numbers[1])
    if numbers[2].count == 2 { days[.yearFirst] = day(numbers[0], numbers[1], numbers[2]) }
    return days
  }

  /// The commonest form is spared the regular expression, which is slow.
  private static func isoDay(_ cell: String) -> Day? {
    let date = cell.utf8.prefix("2027-01-15".count)
    let time = cell.utf8.dropFirst(date.count)
    if let separator = time.first {
      guard time.count == "T09:30:00".count, " T".utf8.contains(separator),
        time.dropFirst().allSatisfy({ $0.isDigit || $0.is(":") })
      else { return nil }
    }
    guard let day = Day(String(decoding: date, as: UTF8.self)) else { return nil }
    return years.contains(day.year) ? day : nil
  }

  private static func withoutTime(_ cell: String) -> String {
    // OFX, and the tables made from it, put the time zone in brackets.
    let beforeZone = cell.prefix(80).prefix { $0 != "[" }
    let text = beforeZone.lowercased().trimmingCharacters(in: .whitespacesAndNewlines)
    let mayHaveTime =
      text.contains(":") || (text.contains(" ") && text.contains(where: ".h".contains))
    guard mayHaveTime else { return text }
    return text.replacingOccurrences(of: time, with: " ", options: .regularExpression)
  }

  /// `20270115` with or without a time, `15012027`, or a spreadsheet's count of days, whose
  /// fraction is the time.
  private static func unseparated(_ digits: Substring, hasFraction: Bool) -> Written {
    if [8, 14].contains(digits.count), !hasFraction {
      let pairs = [0, 2, 4, 6].map { digits.dropFirst($0).prefix(2) }
      // No month is the twentieth, so this starts the year.
      guard pairs[2] == "20" else { return .certain(day(digits.prefix(4), pairs[2], pairs[3])) }
      let numbers = [pairs[0], pairs[1], digits.dropFirst(4)]
      return .ordered(days(of: numbers), likely: [.dayFirst, .monthFirst])
    }
    guard let serial = Int(digits), digits.count == 5, serial < largestSerial else {
      return .certain(nil)
    }
    return .certain(Day(daysSince1970: serial - serialOf1970))
  }

  /// No country writes the month first with dots, and 27-01-15 may as well start with the year.
  private static func likelyOrders(of text: String) -> Set<Order> {
    if text.contains(".") { return [.dayFirst] }
    if text.contains("-") { return Set(Order.allCases) }
    return [.dayFirst, .monthFirst]
  }

  private static func named(_ words: [Substring], _ numbers: [Substring]) -> Day? {
    guard numbers.count == 2, let month = words.last.flatMap(month) else { return nil }
    guard words.dropLast().allSatisfy(isWeekday) else { return nil }
    if numbers[0].count == 4 { return day(numbers[0], "\(month)", numbers[1]) }
    return day(numbers[1], "\(month)", numbers[0])
  }

  private static func month(_ word: Substring) -> Int? {
    guard word.count >= 3 else { return nil }
    let matching = months.indices.filter { index in months[index].contains { $0.hasPrefix(word) } }
    return matching.count == 1 ? matching[0] + 1 : nil
  }

  private static func isWeekday(_ word: Substring) -> Bool {
    weekdays.contains { $0.hasPrefix(word) }
  }

  private static func day(_ year: Substring, _ month: Substring, _ day: Substring) -> Day? {
    guard [2, 4].contains(year.count), let number = Int(year), let month = Int(month),
      let day = Int(day)
    else {
      return nil
    }
    // POSIX's rule for two digits.
    let century = number < 69 ? 2000 : 1900
    let full = year.count == 4 ? number : century + number
    return years.contains(full) ? Day(year: full, month: month, day: day) : nil
  }
}
