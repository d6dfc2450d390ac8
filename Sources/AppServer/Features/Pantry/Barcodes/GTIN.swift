import API

/// A product's number, as fourteen digits whose check digit is right.
public struct GTIN: Sendable, Equatable {
  static let length = 14

  public let digits: String

  /// From 8, 12, 13 or 14 digits.
  public init(_ text: some StringProtocol) throws(BarcodeError) {
    guard text.isDigits, [8, 12, 13, 14].contains(text.count) else {
      throw BarcodeError("must have 8, 12, 13 or 14 digits, or be a GS1 code", .barcodeLength)
    }
    let expected = Self.checkDigit(after: text.dropLast())
    guard text.last == expected else {
      throw BarcodeError(
        "has a wrong check digit: its other digits call for \(expected)",
        .wrongCheckDigit
      )
    }
    digits = String(repeating: "0", count: Self.length - text.count) + text
  }

  /// UPC-E is a UPC-A with its run of zeros left out; the last data digit says where.
  init?(upcE text: some StringProtocol) {
    let digits = Array(text)
    guard digits.count == 8, "01".contains(digits[0]) else { return nil }
    let data = String(digits[1...5])
    let last = digits[6]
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
    var sum = 0
    for (place, byte) in digits.utf8.reversed().enumerated() {
      let digit = Int(byte) - Int(UInt8(ascii: "0"))
      let weight = place.isMultiple(of: 2) ? 3 : 1
      sum += digit * weight
    }
    let upToNextTen = (10 - sum % 10) % 10
    return Character(String(upToNextTen))
  }

  /// A shop's own number, which means something else in the next shop.
  var isForOneShop: Bool { ["02", "002", "004"].contains(where: digits.hasPrefix) }

  /// As printed: EAN-8 or EAN-13 where it is one.
  var shortened: String {
    if digits.hasPrefix("000000") { return String(digits.suffix(8)) }
    if digits.hasPrefix("0") { return String(digits.suffix(13)) }
    return digits
  }
}

public struct BarcodeError: Error {
  /// Continues a sentence that starts with the field's name.
  public let complaint: String
  let reason: ProblemReason

  init(_ complaint: String, _ reason: ProblemReason = .damagedGs1Code) {
    self.reason = reason
    self.complaint = complaint
  }
}

extension StringProtocol {
  var isDigits: Bool { !isEmpty && allSatisfy { $0.isASCII && $0.isNumber } }
}
