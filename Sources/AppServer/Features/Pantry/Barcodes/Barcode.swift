import API
import Foundation
import Service

/// What a scanned or typed code says.
public struct Barcode: Sendable, Equatable {
  private static let pdf417 = "]L2"
  private static let ean8 = "]E4"
  private static let upcE = "]E0"
  private static let longest = 500

  /// The same for every spelling of one product's code. Reading it again gives the same product.
  public let key: String
  public let gtin: GTIN?
  public private(set) var expiresOn: Day?
  public private(set) var kilograms: Double?
  public private(set) var lot: String?

  /// The text may start with a symbology identifier. One is needed to tell an EAN-8 (`]E4`) from a
  /// UPC-E (`]E0`) where the digits fit both, and for a PDF417 symbol (`]L2`) that holds no product
  /// number.
  public init(_ given: String, today: Day) throws(BarcodeError) {
    guard given.count <= Self.longest else {
      throw BarcodeError(
        "may have \(Self.longest) characters at most",
        .tooLong(limit: Self.longest)
      )
    }
    let whole = given.trimmingCharacters(in: .whitespacesAndNewlines)
    let symbology = whole.hasPrefix("]") ? whole.prefix(3) : ""
    let text = whole.dropFirst(symbology.count)
    do {
      try self.init(text, symbology: symbology, today: today)
    } catch {
      guard symbology.hasPrefix("]L"), !text.isEmpty else { throw error }
      self.init(key: Self.pdf417 + text, gtin: nil)
    }
  }

  /// A mistake is a 422 that names `field`.
  init(_ text: String, field: String, today: Day) throws {
    do { try self.init(text, today: today) } catch {
      throw Problem.invalid(field, error.complaint, error.reason)
    }
  }

  private init(key: String, gtin: GTIN?) {
    self.key = key
    self.gtin = gtin
  }

  private init(_ text: Substring, symbology: Substring, today: Day) throws(BarcodeError) {
    let compact = text.filter { $0 != " " && $0 != "-" }
    guard compact.count > GTIN.length else {
      let gtin = try Self.productNumber(in: compact, symbology: symbology)
      self.init(key: gtin.digits, gtin: gtin)
      return
    }
    let fields = try GS1Fields(text)
    let gtin = try fields.gtin()
    self.init(key: gtin.digits, gtin: gtin)
    expiresOn = try fields.expiry(today: today)
    kilograms = fields.kilograms
    lot = fields.lot
  }

  /// Eight digits may be an EAN-8 or a UPC-E.
  private static func productNumber(
    in digits: String,
    symbology: Substring
  ) throws(BarcodeError) -> GTIN {
    guard digits.isDigits, symbology != ean8 else { return try GTIN(digits) }
    let isValidAsWritten = (try? GTIN(digits)) != nil
    // An EAN-8 that starts with 0 is a shop's own, and far rarer than a UPC-E.
    let prefersUPC = symbology == upcE || digits.hasPrefix("0") || !isValidAsWritten
    if prefersUPC, let expanded = GTIN(upcE: digits) { return expanded }
    return try GTIN(digits)
  }

  /// Whether it names the same thing for everyone.
  var isShared: Bool {
    guard let gtin else { return true }
    return !gtin.isForOneShop
  }
}
