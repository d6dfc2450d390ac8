import API
import Foundation
import ScraperContract
import ShopLink

/// What is known of an item, to tell whether another page sells the same one.
public struct WantedItem: Sendable {
  var gtin: String?
  var asin: String?
  var brand: String?
  var title = ""

  public init(gtin: String? = nil, asin: String? = nil, brand: String? = nil, title: String = "") {
    self.gtin = gtin
    self.asin = asin
    self.brand = brand
    self.title = title
  }

  /// What to ask a search engine, the most telling first.
  var queries: [String] {
    var queries: [String] = []
    if let gtin { queries.append(Self.printedForm(of: gtin)) }
    let models = Self.numberedWords(in: title).filter(Self.isModel)
    if let brand, !models.isEmpty { queries.append(([brand] + models).joined(separator: " ")) }
    return queries
  }

  /// Without the zeros that pad an EAN-8, a UPC or an EAN-13 to 14 digits.
  private static func printedForm(of gtin: String) -> String {
    if gtin.hasPrefix("000000") { return String(gtin.suffix(8)) }
    if gtin.hasPrefix("00") { return String(gtin.suffix(12)) }
    return String(gtin.suffix(13))
  }

  /// Barcodes decide where both have one. Otherwise the brand must agree, and every model and size
  /// in the titles.
  public func match(_ page: Reading) -> Findings.Match? {
    if let gtin, let found = page.gtin {
      let isSame = gtin.trimmingPrefix { $0 == "0" } == found.trimmingPrefix { $0 == "0" }
      return isSame ? .gtin : nil
    }
    if let asin, page.sku == asin, (try? ShopLink(text: page.url))?.asin == asin { return .asin }
    guard let brand, let found = page.brand, Self.key(brand) == Self.key(found) else { return nil }
    let own = Self.numberedWords(in: title)
    let theirs = Self.numberedWords(in: page.title ?? "")
    guard own.contains(where: Self.isModel), Set(own.map(Self.key)) == Set(theirs.map(Self.key))
    else { return nil }
    return .model
  }

  /// Words with both letters and digits, such as `WH-1000XM5` and `128GB`. A size written apart is
  /// joined.
  private static func numberedWords(in title: String) -> [String] {
    let joined = title.replacing(/(?i)([0-9]) (gb|tb|ml|kg|g|l|cm|mm)\b/) { "\($0.1)\($0.2)" }
    let words = joined.split { !$0.isLetter && !$0.isNumber && !"-.".contains($0) }
    return
      words
      .filter { $0.contains(where: \.isLetter) && $0.contains(where: \.isNumber) }
      .map(String.init)
  }

  /// Not a number with a unit after it, as `1080p` is.
  private static func isModel(_ word: String) -> Bool {
    key(word).count >= 4 && key(word).drop(while: \.isNumber).contains(where: \.isNumber)
  }

  private static func key(_ text: String) -> String {
    text.folding(options: [.caseInsensitive, .diacriticInsensitive], locale: nil).filter {
      $0.isLetter || $0.isNumber
    }
  }
}
