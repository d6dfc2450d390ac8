import API
import Foundation

/// Reads a column of dates. Whether `01/02/2027` is in January or February is told by the column's other values, or by
/// the user; it is never guessed. A time after the date is dropped, so the day is the one that is written.
public struct DateFormat: Sendable {
  private enum Written {
    case certain(Day?)
    case eitherOrder(dayFirst: Day?, monthFirst: Day?, isDotted: Bool)
  }

  /// In English, Italian, German, French, Spanish and Dutch. A word is a month if it starts only that month's names.
  private static let months = [
    "january gennaio januar janvier enero januari", "february febbraio februar février febrero februari",
    "march marzo märz mars maart mrz mrt", "april aprile avril abril", "may maggio mai mayo mei",
    "june giugno juni juin junio", "july luglio juli juillet julio", "august agosto août augustus",
    "september settembre septembre septiembre", "october ottobre oktober octobre octubre",
    "november novembre noviembre", "december dicembre dezember décembre diciembre",
  ].map { $0.split(separator: " ") }
  private static let fillers =
    "monday tuesday wednesday thursday friday saturday sunday lunedì martedì mercoledì giovedì venerdì sabato domenica"
    .split(separator: " ")
  private static let time =
    #"(t|\b)\d{1,2}:\d\d(:\d\d([.,]\d+)?)?\s*([ap]\.?m\b\.?)?\s*(z|utc|gmt|[a-z]{1,2}[esd]t)?\s*([+-]\d\d(:?\d\d)?)?(\s*\(\w+\))?"#
    + #"|(?<=[./]\d{4})\s+\d{1,2}\.\d\d(\.\d\d)?$"#

  private static let years = 1800...2999
  private let chosen: ImportOptions.DateOrder?
  private let shown: Set<ImportOptions.DateOrder>

  public init(_ values: [String], options: ImportOptions) {
    chosen = options.dateOrder
    shown = Set(
      Set(values).compactMap { text in
        guard case .eitherOrder(let dayFirst, let monthFirst, _) = Self.written(text),
          (dayFirst == nil) != (monthFirst == nil)
        else { return nil }
        return dayFirst == nil ? .monthFirst : .dayFirst
      })
  }

  /// `column` names the cell in a complaint.
  public func read(_ text: String, column: String) throws -> Day {
    let day: Day?
    switch Self.written(text) {
    case .certain(let certain):
      day = certain
    case .eitherOrder(let dayFirst, let monthFirst, let isDotted):
      if let order = chosen ?? (shown.count == 1 ? shown.first : nil) {
        day = order == .dayFirst ? dayFirst : monthFirst
      } else if dayFirst == nil || monthFirst == nil || dayFirst == monthFirst || (isDotted && shown.isEmpty) {
        // No country writes the month first with dots.
        day = dayFirst ?? monthFirst
      } else {
        throw Problem.unreadable(
          "The \(column) \"\(text)\" could have the day or the month first. Say which the file uses (dateOrder).")
      }
    }
    guard let day else {
      let order = chosen.map { " in the order \($0.rawValue)" } ?? ""
      throw Problem.unreadable("The \(column) \"\(text)\" is not a date\(order). Write it as YYYY-MM-DD.")
    }
    return day
  }

  private static func written(_ cell: String) -> Written {
    // The commonest form is spared the regular expression, which is slow.
    let (date, rest) = (cell.utf8.prefix(10), cell.utf8.dropFirst(10))
    let isPlainTime =
      rest.count == 9 && rest.dropFirst().allSatisfy { (48...58).contains($0) } && " T".utf8.contains(rest.first ?? 0)
    if rest.isEmpty || isPlainTime, let day = Day(String(decoding: date, as: UTF8.self)), years.contains(day.year) {
      return .certain(day)
    }
    var text = cell.prefix(80).lowercased().trimmingCharacters(in: .whitespacesAndNewlines)
    if text.contains(":") || text.contains(" ") {
      text = text.replacingOccurrences(of: time, with: " ", options: .regularExpression)
    }
    let numbers = text.split { !$0.isASCIIDigit }
    let words = text.split { !$0.isLetter }.filter {
      !["st", "nd", "rd", "th", "of", "de", "at", "年", "月", "日"].contains($0)
    }
    guard words.isEmpty else { return .certain(named(words, numbers)) }
    if numbers.count <= 2, text.first?.isASCIIDigit == true, let only = numbers.first {
      if only.count == 8, numbers.count == 1 {
        return .certain(day(only.prefix(4), only.dropFirst(4).prefix(2), only.suffix(2)))
      }
      // Spreadsheets count days from 30 December 1899, and the time is the fraction.
      guard only.count == 5, let serial = Int(only), serial < 80_000 else { return .certain(nil) }
      return .certain(Day(daysSince1970: serial - 25_569))
    }
    guard numbers.count == 3 else { return .certain(nil) }
    if numbers[0].count == 4 { return .certain(day(numbers[0], numbers[1], numbers[2])) }
    // 27-01-15 may as well start with the year.
    guard numbers[2].count == 4 || !text.contains("-") else { return .certain(nil) }
    return .eitherOrder(
      dayFirst: day(numbers[2], numbers[1], numbers[0]), monthFirst: day(numbers[2], numbers[0], numbers[1]),
      isDotted: text.contains("."))
  }

  private static func named(_ words: [Substring], _ numbers: [Substring]) -> Day? {
    func month(_ word: Substring) -> Int? {
      let found = months.indices.filter { word.count >= 3 && months[$0].contains { $0.hasPrefix(word) } }
      return found.count == 1 ? found[0] + 1 : nil
    }
    guard numbers.count == 2, let number = words.last.flatMap(month),
      words.dropLast().allSatisfy({ word in fillers.contains { $0.hasPrefix(word) } })
    else { return nil }
    let (year, dayOfMonth) = numbers[0].count == 4 ? (numbers[0], numbers[1]) : (numbers[1], numbers[0])
    return day(year, "\(number)", dayOfMonth)
  }

  private static func day(_ year: Substring, _ month: Substring, _ day: Substring) -> Day? {
    guard [2, 4].contains(year.count), let number = Int(year), let month = Int(month), let day = Int(day) else {
      return nil
    }
    // POSIX's rule for two digits.
    let full = year.count == 4 ? number : number + (number < 69 ? 2000 : 1900)
    return years.contains(full) ? Day(year: full, month: month, day: day) : nil
  }
}
