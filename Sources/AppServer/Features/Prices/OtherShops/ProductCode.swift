import API
import Database
import Service
import ShopLink

/// What a user may type in place of a link.
enum ProductCode: Sendable {
  case asin(String)
  /// Fourteen digits, as products store it.
  case barcode(String)

  /// Nil for anything else, a barcode with a wrong check digit too.
  init?(_ text: String) {
    let code = text.filter { !$0.isWhitespace && $0 != "-" }
    let isOneWord = !text.trimmingPrefix(while: \.isWhitespace).dropLast().contains(" ")
    if isOneWord, let asin = Marketplace.asin(code) {
      self = .asin(asin)
      return
    }
    let digits = code.compactMap { $0.isASCII ? $0.wholeNumberValue : nil }
    guard digits.count == code.count, [8, 12, 13, 14].contains(digits.count) else { return nil }
    var checksum = 0
    for (place, digit) in digits.reversed().enumerated() {
      checksum += place.isMultiple(of: 2) ? digit : 3 * digit
    }
    guard checksum.isMultiple(of: 10) else { return nil }
    self = .barcode(String(repeating: "0", count: 14 - digits.count) + code)
  }

  /// The products that `viewer` sees with this code. A barcode counts only once it was read for
  /// them.
  func products(seenBy viewer: User.ID?, in db: some SQLRunner) async throws -> [Product.ID] {
    let condition: SQL =
      switch self {
      case .asin(let asin): "asin = \(asin) AND history.id IS NOT NULL"
      case .barcode(let digits): "gtin = \(digits) AND history.read_at IS NOT NULL"
      }
    return try await db.rows(
      """
      SELECT product.id
      FROM product \(ProductViews.historyJoins(for: "\(viewer)", on: "product.id"))
      WHERE \(condition) ORDER BY url LIMIT 100
      """
    )
  }
}

extension ProductCode {
  /// The page that `text` stands for if it is a code, and otherwise the text itself.
  static func link(
    for text: String,
    typedBy user: User.ID?,
    in db: some SQLRunner
  ) async throws -> String {
    guard let code = ProductCode(text) else { return text }
    if case .asin(let asin) = code {
      return try await Marketplace.usual(for: user, in: db)?.productURL(asin: asin) ?? text
    }
    let known = try await code.products(seenBy: user, in: db).first
    guard let url: String = try await db.first("SELECT url FROM product WHERE id = \(known)") else {
      throw Problem(422, "unknown-barcode", .unknownBarcode, field: "url")
    }
    return url
  }
}

extension Marketplace {
  private static let regions = [
    "com ca com.mx", "de fr it es nl com.be ie co.uk se pl", "ae sa eg",
  ]

  /// Where the user tracks most. Otherwise the one with their currency and, among several, their
  /// language.
  static func usual(for user: User.ID?, in db: some SQLRunner) async throws -> Marketplace? {
    let tracked: String? = try await db.first(
      """
      SELECT shop FROM standing WHERE user_id = \(user) AND shop = ANY(\(all.map(\.domain)))
      GROUP BY shop ORDER BY count(*) DESC, shop LIMIT 1
      """
    )
    if let tracked { return Marketplace(host: tracked) }
    let currency: String? = try await db.first(
      "SELECT home_currency FROM account WHERE id = \(user)"
    )
    let language: Language? = try await db.first("SELECT language FROM account WHERE id = \(user)")
    guard currency == "EUR" else { return all.first { $0.currency == currency } ?? all.first }
    return try inEuros(for: language ?? .en)
  }

  /// The others that commonly deliver to its customers.
  var neighbours: [Marketplace] {
    let hosts = Self.regions.map { region in region.split(separator: " ").map { "amazon.\($0)" } }
    let region = hosts.first { $0.contains(domain) } ?? ["amazon.com", "amazon.co.uk", "amazon.de"]
    return region.filter { $0 != domain }.compactMap(Marketplace.init(host:))
  }
}
