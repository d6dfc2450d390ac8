import API

/// A product's number, as fourteen digits whose check digit is right.
public struct GTIN: Sendable, Equatable {
  public let digits: String

  /// From 8, 12, 13 or 14 digits.
  public init(_ text: some StringProtocol) throws(BarcodeError) {
    guard text.isDigits, [8, 12, 13, 14].contains(text.count) else {
      throw BarcodeError("must have 8, 12, 13 or 14 digits, or be a GS1 code")
    }
    let expected = Self.checkDigit(after: text.dropLast())
    guard text.last == expected else {
      throw BarcodeError("has a wrong check digit: its other digits call for \(expected)")
    }
    digits = String(repeating: "0", count: 14 - text.count) + text
  }

  /// UPC-E is a UPC-A with its run of zeros left out; the last data digit says where.
  init?(upcE text: some StringProtocol) {
    let digits = Array(text)
    guard digits.count == 8, "01".contains(digits[0]) else { return nil }
    let (data, last) = (String(digits[1...5]), digits[6])
    let expanded =
      switch last {
      case "0", "1", "2": "\(data.prefix(2))\(last)0000\(data.suffix(3))"
      case "3": "\(data.prefix(3))00000\(data.suffix(2))"
      case "4": "\(data.prefix(4))00000\(data.suffix(1))"
      default: "\(data)0000\(last)"
      }
    try? self.init("\(digits[0])\(expanded)\(digits[7])")
  }

  public static func checkDigit(after digits: some StringProtocol) -> Character {
    let sum = digits.utf8.reversed().enumerated().reduce(0) {
      $0 + (Int($1.element) - 48) * ($1.offset % 2 == 0 ? 3 : 1)
    }
    return Character(String((10 - sum % 10) % 10))
  }

  /// A shop's own number, which means something else in the next shop.
  var isForOneShop: Bool { ["02", "002", "004"].contains(where: digits.hasPrefix) }

  /// As printed: EAN-8 or EAN-13 where it is one.
  var shortened: String { String(digits.suffix(digits.hasPrefix("000000") ? 8 : digits.hasPrefix("0") ? 13 : 14)) }
}

public struct BarcodeError: Error {
  /// Continues a sentence that starts with the field's name.
  public let complaint: String

  init(_ complaint: String) {
    self.complaint = complaint
  }
}

extension StringProtocol {
  var isDigits: Bool { !isEmpty && utf8.allSatisfy { (48...57).contains($0) } }
}
