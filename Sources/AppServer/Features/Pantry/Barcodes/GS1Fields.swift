import API
import Foundation

/// The values of a GS1 code, by application identifier.
struct GS1Fields {
  private static let separator: Character = "\u{1d}"
  /// By an identifier's first two digits: its own length, and its value's. All others end at a
  /// separator.
  private static let fixedLengths: [(starts: ClosedRange<Int>, identifier: Int, value: Int)] = [
    (0...0, 2, 18), (1...3, 2, 14), (4...4, 2, 16), (11...19, 2, 6), (20...20, 2, 2),
    (31...36, 4, 6), (41...41, 3, 13),
  ]

  private var values: [String: String] = [:]

  /// As a scanner sends it, as it is printed with brackets, or as a GS1 Digital Link.
  init(_ text: Substring) throws(BarcodeError) {
    if text.hasPrefix("(") {
      readBracketed(text)
    } else if text.lowercased().hasPrefix("http"), let link = URLComponents(string: String(text)) {
      readDigitalLink(link)
    } else {
      try readScanned(text)
    }
  }

  private mutating func readBracketed(_ text: Substring) {
    for field in text.matches(of: /\((?<identifier>\d{2,4})\)(?<value>[^(]*)/) {
      values[String(field.identifier)] = field.value.trimmingCharacters(in: .whitespaces)
    }
  }

  /// From the product number on, its path has identifiers and values in turn.
  private mutating func readDigitalLink(_ link: URLComponents) {
    let path = Array(link.path.split(separator: "/").drop { $0 != "01" })
    for index in stride(from: 1, to: path.count, by: 2) {
      values[String(path[index - 1])] = String(path[index])
    }
    for item in link.queryItems ?? [] { values[item.name] = item.value }
  }

  private mutating func readScanned(_ text: Substring) throws(BarcodeError) {
    var rest = text.drop { $0 == Self.separator }
    while !rest.isEmpty {
      guard rest.prefix(2).isDigits, let start = Int(rest.prefix(2)) else {
        throw BarcodeError("is no GS1 code: \"\(rest.prefix(12))\" starts no field")
      }
      let fixed = Self.fixedLengths.first { $0.starts.contains(start) }
      let usualIdentifierLength = start == 70 ? 4 : 2
      let identifier = rest.prefix(fixed?.identifier ?? usualIdentifierLength)
      let upToSeparator = rest.dropFirst(identifier.count).prefix { $0 != Self.separator }
      let valueLength = fixed?.value ?? upToSeparator.count
      let value = upToSeparator.prefix(valueLength)
      guard value.count == valueLength else {
        throw BarcodeError("ends within its field (\(identifier))")
      }
      values[String(identifier)] = String(value)
      rest = rest.dropFirst(identifier.count + value.count).drop { $0 == Self.separator }
    }
  }

  var lot: String? {
    guard let lot = values["10"], !lot.isEmpty else { return nil }
    return lot
  }

  func gtin() throws(BarcodeError) -> GTIN {
    guard let text = values["01"] ?? values["02"] else {
      throw BarcodeError("holds no product number, the field (01)")
    }
    return try GTIN(text)
  }

  /// The last digit of the identifier is the number of decimals.
  var kilograms: Double? {
    let kilogramsInPound = 0.453_592_37
    for (unit, factor) in [("310", 1), ("320", kilogramsInPound)] {
      for decimals in 0...5 {
        guard let text = values["\(unit)\(decimals)"], text.count == 6, text.isDigits,
          let count = Double(text),
          count > 0
        else { continue }
        return (count * factor / pow(10, Double(decimals))).toThousandths
      }
    }
    return nil
  }

  /// Use by, or else best before, or else sell by.
  func expiry(today: Day) throws(BarcodeError) -> Day? {
    let dates = ["17", "7003", "15", "16"].compactMap { values[$0] }
    guard let text = dates.first?.prefix(6) else { return nil }
    guard let date = Self.date(in: text, today: today) else {
      throw BarcodeError("holds \(text), which is no date")
    }
    return date
  }

  /// Reads YYMMDD, where day 00 is the month's last.
  private static func date(in text: Substring, today: Day) -> Day? {
    guard text.count == 6, text.isDigits, let number = Int(text) else { return nil }
    let yearOfCentury = number / 10000
    let month = number / 100 % 100
    let writtenDay = number % 100
    guard (1...12).contains(month) else { return nil }
    // Two digits name the year from 49 years ago to 50 years ahead.
    let earliest = today.year - 49
    let year = earliest + (yearOfCentury - earliest % 100 + 100) % 100
    let day = writtenDay == 0 ? Day.length(ofMonth: month, in: year) : writtenDay
    return Day(year: year, month: month, day: day)
  }
}
