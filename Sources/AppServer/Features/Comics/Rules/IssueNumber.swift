import Foundation

/// An issue's number is text, but sorts as people count: `-1`, `0`, `½`, `1`, `1.MU`, `2`, `10`, `∞`, words, none.
struct IssueNumber: Comparable {
  /// The same for every way to write one number, and empty for none.
  let key: String
  /// What it starts with, if that is a number.
  let value: Double?

  init(_ text: String?) {
    let spellings = [("½", " 1/2"), ("¼", " 1/4"), ("¾", " 3/4"), ("infinity", "∞"), ("−", "-"), ("–", "-"), ("#", "")]
    let spelled = spellings.reduce((text ?? "").lowercased()) { $0.replacing($1.0, with: $1.1) }
    var rest = spelled.split(whereSeparator: \.isWhitespace).joined(separator: " ")[...]
    while rest.first == "0", rest.dropFirst().first?.isNumber == true { rest.removeFirst() }
    key = rest == "0.5" ? "1/2" : String(rest)
    value = Self.value(of: key)
  }

  static func < (left: Self, right: Self) -> Bool {
    let (one, other) = ((left.group, left.value ?? 0), (right.group, right.value ?? 0))
    return one == other ? left.padded < right.padded : one < other
  }

  private var group: Int { value != nil ? 0 : key.isEmpty ? 2 : 1 }

  /// So that "annual 2" comes before "annual 10".
  private var padded: String {
    var (text, digits) = ("", "")
    for character in key + " " {
      if character.isNumber {
        digits.append(character)
      } else {
        text +=
          (digits.isEmpty ? "" : String(repeating: "0", count: max(0, 12 - digits.count))) + digits + String(character)
        digits = ""
      }
    }
    return text
  }

  private static func value(of key: String) -> Double? {
    if key == "∞" { return .infinity }
    for (fraction, value) in [("1/2", 0.5), ("1/4", 0.25), ("3/4", 0.75)] {
      if key == fraction { return value }
      if key.hasSuffix(" " + fraction), let whole = Int(key.dropLast(4)) { return Double(whole) + value }
    }
    let sign = key.hasPrefix("-") ? "-" : ""
    let digits = key.dropFirst(sign.count).prefix { $0.isASCII && ($0.isNumber || $0 == ".") }
    return Double(
      sign + digits.split(separator: ".", omittingEmptySubsequences: false).prefix(2).joined(separator: "."))
  }
}
