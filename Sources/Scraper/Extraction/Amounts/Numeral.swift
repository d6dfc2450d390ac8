import Markup
import Money

/// A run of digits in any of the scripts that shops use.
struct DigitRun {
  private(set) var value: Int64 = 0
  private(set) var count = 0
  let start: Int
  private(set) var end: Int

  init(in text: Bytes, at start: Int) {
    self.start = start
    end = start
    while let (digit, length) = Self.digit(in: text, at: end) {
      if count < 18 { value = value * 10 + Int64(digit) }
      count += 1
      end += length
    }
  }

  /// Two digits such as `⁹⁹`.
  init?(superscriptIn text: Bytes, at start: Int) {
    guard let tens = Self.superscript(in: text, at: start),
      let ones = Self.superscript(in: text, at: start + tens.length)
    else { return nil }
    self.start = start
    value = Int64(tens.digit * 10 + ones.digit)
    count = 2
    end = start + tens.length + ones.length
  }

  /// Western, Arabic-Indic, Persian, Devanagari, Bengali and full-width digits, by their UTF-8.
  @inline(__always)
  static func digit(in text: Bytes, at index: Int) -> (digit: UInt8, length: Int)? {
    let byte = text[at: index]
    if byte < 0xD9 { return byte.isDigit ? (byte - UInt8(ascii: "0"), 1) : nil }
    let second = text[at: index + 1]
    let third = text[at: index + 2]
    return switch (byte, second, third) {
    case (0xD9, 0xA0...0xA9, _), (0xDB, 0xB0...0xB9, _): (second & 15, 2)
    case (0xE0, 0xA5, 0xA6...0xAF), (0xE0, 0xA7, 0xA6...0xAF): (third - 0xA6, 3)
    case (0xEF, 0xBC, 0x90...0x99): (third & 15, 3)
    default: nil
    }
  }

  private static func superscript(in text: Bytes, at index: Int) -> (digit: UInt8, length: Int)? {
    switch (text[at: index], text[at: index + 1], text[at: index + 2]) {
    case (0xC2, 0xB9, _): (1, 2)
    case (0xC2, 0xB2...0xB3, _): (text[index + 1] & 15, 2)
    case (0xE2, 0x81, 0xB0), (0xE2, 0x81, 0xB4...0xB9): (text[index + 2] & 15, 3)
    default: nil
    }
  }
}

/// Groups of digits and what parts them, before it is known which separator is the decimal one.
struct Numeral {
  enum Separator {
    case point, comma, space, apostrophe
    /// Certainly the decimal one: `٫`, or the step up to raised cents.
    case decimal
  }

  let first: DigitRun
  var rest: [(separator: Separator, digits: DigitRun)] = []

  var end: Int { (rest.last?.digits ?? first).end }

  /// Whether more digits could still be cents.
  var isWhole: Bool { rest.allSatisfy { $0.digits.count == 3 && $0.separator != .decimal } }

  /// The amount, and for `1.299` also the reading with three decimals. Nil for dates, versions and
  /// the like.
  var value: (amount: Amount, withThreeDecimals: Amount?)? {
    guard let last = rest.last else { return amount(hasDecimals: false).map { ($0, nil) } }
    let mayBeDecimal = last.separator != .space && last.separator != .apostrophe
    if last.digits.count == 3, last.separator != .decimal,
      rest.allSatisfy({ $0.separator == last.separator }),
      first.value > 0, first.count <= 3 || !mayBeDecimal
    {
      let other = rest.count == 1 && mayBeDecimal ? amount(hasDecimals: true) : nil
      return amount(hasDecimals: false).map { ($0, other) }
    }
    return mayBeDecimal ? amount(hasDecimals: true).map { ($0, nil) } : nil
  }

  private func amount(hasDecimals: Bool) -> Amount? {
    let groups = rest.dropLast(hasDecimals ? 1 : 0)
    // In India all groups but the last have two digits.
    let isLakh = groups.dropLast().allSatisfy { $0.digits.count == 2 && $0.separator == .comma }
    let areThousands = groups.allSatisfy { $0.digits.count == 3 }
    guard isLakh || areThousands else { return nil }
    if let last = groups.last, last.digits.count != 3 { return nil }
    let digitCount = groups.reduce(first.count) { count, group in count + group.digits.count }
    guard digitCount <= 12 else { return nil }

    var whole = first.value
    for (_, digits) in groups { whole = whole * (digits.count == 3 ? 1000 : 100) + digits.value }
    guard hasDecimals, let fraction = rest.last?.digits else {
      return Amount(units: whole, decimals: 0)
    }
    var millionths = fraction.value
    for _ in 0..<abs(min(fraction.count, 18) - 6) {
      millionths = fraction.count < 6 ? millionths * 10 : millionths / 10
    }
    return Amount(millionths: whole * 1_000_000 + millionths)
  }
}
