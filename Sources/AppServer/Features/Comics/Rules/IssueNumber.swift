import Foundation

/// An issue's number is text, but sorts as people count: `-1`, `0`, `½`, `1`, `1.MU`, `2`, `10`,
/// `∞`, words, none.
struct IssueNumber: Comparable {
  /// In the order in which they sort.
  private enum Kind: Comparable { case number, words, missing }

  private static let spellings = [
    ("½", " 1/2"), ("¼", " 1/4"), ("¾", " 3/4"), ("infinity", "∞"), ("−", "-"), ("–", "-"),
    ("#", ""),
  ]
  private static let paddedDigits = 12

  /// The same for every way to write one number, and empty for none.
  let key: String
  /// What it starts with, if that is a number.
  let value: Double?

  init(_ text: String?) {
    var spelled = text?.lowercased() ?? ""
    for (written, usual) in Self.spellings { spelled.replace(written, with: usual) }
    var rest = spelled.split(whereSeparator: \.isWhitespace).joined(separator: " ")[...]
    while rest.first == "0", let next = rest.dropFirst().first, next.isNumber { rest.removeFirst() }
    key = rest == "0.5" ? "1/2" : String(rest)
    value = Self.value(of: key)
  }

  static func < (left: Self, right: Self) -> Bool {
    if left.kind != right.kind { return left.kind < right.kind }
    if let one = left.value, let other = right.value, one != other { return one < other }
    return left.padded < right.padded
  }

  private var kind: Kind {
    if value != nil { return .number }
    return key.isEmpty ? .missing : .words
  }

  /// So that "annual 2" comes before "annual 10".
  private var padded: String {
    var text = ""
    var digits = ""
    for character in key + " " {
      if character.isNumber {
        digits.append(character)
        continue
      }
      if !digits.isEmpty {
        let zeros = String(repeating: "0", count: max(0, Self.paddedDigits - digits.count))
        text += zeros + digits
        digits = ""
      }
      text.append(character)
    }
    return text
  }

  private static func value(of key: String) -> Double? {
    if key == "∞" { return .infinity }
    for (fraction, value) in [("1/2", 0.5), ("1/4", 0.25), ("3/4", 0.75)] {
      if key == fraction { return value }
      if key.hasSuffix(" " + fraction), let whole = Int(key.dropLast(4)) {
        return Double(whole) + value
      }
    }
    let sign = key.hasPrefix("-") ? "-" : ""
    let digits = key.dropFirst(sign.count).prefix { $0.isASCII && ($0.isNumber || $0 == ".") }
    let wholeAndDecimals = digits.split(separator: ".", omittingEmptySubsequences: false).prefix(2)
    return Double(sign + wholeAndDecimals.joined(separator: "."))
  }
}
