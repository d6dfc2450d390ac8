#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

extension Date {
  /// Reads RFC 3339, and PostgreSQL's variant of it: a space for the `T`, and an offset of hours
  /// alone.
  public init?(rfc3339 text: String) {
    var digits = DigitReader(text)
    guard let day = digits.day(), digits.skip(anyOf: "Tt ") != nil,
      let hour = digits.number(length: 2), hour < 24, digits.skip(anyOf: ":") != nil,
      let minute = digits.number(length: 2), minute < 60, digits.skip(anyOf: ":") != nil,
      let second = digits.number(length: 2), second <= 60
    else { return nil }
    let fraction = digits.skip(anyOf: ".") == nil ? 0 : digits.fraction()
    var offset = 0
    if digits.skip(anyOf: "Zz") == nil {
      guard let sign = digits.skip(anyOf: "+-"), let hours = digits.number(length: 2), hours < 24
      else { return nil }
      let minutes = digits.skip(anyOf: ":") == nil ? 0 : digits.number(length: 2) ?? 60
      guard minutes < 60 else { return nil }
      offset = (hours * 60 + minutes) * (sign == UInt8(ascii: "-") ? -60 : 60)
    }
    guard digits.isAtEnd else { return nil }
    let seconds = day.daysSince1970 * Day.seconds + (hour * 60 + minute) * 60 + second - offset
    self.init(
      timeIntervalSinceReferenceDate: Double(seconds) - Self.timeIntervalBetween1970AndReferenceDate
        + fraction
    )
  }

  /// In UTC, cut to so many decimals of a second: at most six.
  public func rfc3339(decimals: Int = 3) -> String {
    let sinceReference = Int64((timeIntervalSinceReferenceDate * 1e6).rounded())
    let microseconds =
      sinceReference + Int64(Self.timeIntervalBetween1970AndReferenceDate) * 1_000_000
    let perDay = Int64(Day.seconds) * 1_000_000
    let ofDay = (microseconds % perDay + perDay) % perDay
    let day = Day(daysSince1970: Int((microseconds - ofDay) / perDay))
    let second = Int(ofDay / 1_000_000)
    let (year, month, dayOfMonth) = day.parts
    var text: [UInt8] = []
    text.reserveCapacity(32)
    text.append(year, digits: 4, then: "-")
    text.append(month, digits: 2, then: "-")
    text.append(dayOfMonth, digits: 2, then: "T")
    text.append(second / 3600, digits: 2, then: ":")
    text.append(second / 60 % 60, digits: 2, then: ":")
    text.append(second % 60, digits: 2, then: ".")
    text.append(Int(ofDay % 1_000_000), digits: 6, then: "Z")
    text.removeSubrange(text.count - (decimals > 0 ? 7 - decimals : 8)..<text.count - 1)
    return String(decoding: text, as: UTF8.self)
  }
}

/// Reads the fixed-width numbers of dates and times.
struct DigitReader {
  private var rest: ArraySlice<UInt8>

  init(_ text: String) {
    rest = Array(text.utf8)[...]
  }

  var isAtEnd: Bool { rest.isEmpty }

  mutating func day() -> Day? {
    guard let year = number(length: 4), skip(anyOf: "-") != nil, let month = number(length: 2),
      skip(anyOf: "-") != nil,
      let day = number(length: 2)
    else { return nil }
    return Day(year: year, month: month, day: day)
  }

  mutating func number(length: Int) -> Int? {
    var value = 0
    for _ in 0..<length {
      guard let digit = rest.first, ("0"..."9").contains(Unicode.Scalar(digit)) else { return nil }
      rest.removeFirst()
      value = value * 10 + Int(digit - UInt8(ascii: "0"))
    }
    return value
  }

  mutating func fraction() -> Double {
    var value = 0.0
    var place = 0.1
    while let digit = number(length: 1) {
      value = value + Double(digit) * place
      place = place / 10
    }
    return value
  }

  mutating func skip(anyOf choices: String) -> UInt8? {
    rest.first.map(choices.utf8.contains) == true ? rest.popFirst() : nil
  }
}

extension Int {
  func padded(to length: Int) -> String {
    let digits = String(self)
    return String(repeating: "0", count: Swift.max(0, length - digits.utf8.count)) + digits
  }
}

extension [UInt8] {
  /// With zeros in front, where the number is shorter.
  fileprivate mutating func append(_ number: Int, digits: Int, then mark: Unicode.Scalar) {
    let lastDigit = UInt8(ascii: "0") + UInt8(abs(number % 10))
    if digits > 1 || number >= 10 {
      append(number / 10, digits: digits - 1, then: Unicode.Scalar(lastDigit))
    } else {
      append(lastDigit)
    }
    append(UInt8(ascii: mark))
  }
}
