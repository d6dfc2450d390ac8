import Markup
import ShopLink

/// Cleans up what describes a product.
enum ProductDetails {
  /// Plain text on one line. Data often holds markup and entities, sometimes escaped twice.
  static func line(_ text: Bytes, limit: Int) -> String? {
    var text = text.prefix(limit * 10)
    for _ in 0..<2 where text.holds("&") || text.holds("</") || text.holds("<br") {
      text = HTMLDocument(utf8: Array("<p>".utf8) + text + Array("</p>".utf8)).text[...]
    }
    let line = Bytes(text.plain.utf8).collapsed.string
    if line.isEmpty { return nil }
    if line.unicodeScalars.count <= limit { return line }
    return String(line.unicodeScalars.prefix(limit - 1)) + "…"
  }

  /// The trail without the shop's front page and the product itself.
  static func category(_ crumbs: [Bytes], product: String?, shop: String) -> String? {
    // A trail for phones is one link back, such as "‹ Kettles".
    let arrows = "‹«<←›»>/ "
    var names = crumbs.prefix(12).compactMap { line($0, limit: 80)?.drop(while: arrows.contains) }
      .filter { !$0.isEmpty }.map(String.init)
    if let first = names.first?.lowercased(),
      frontPages.contains(first) || shop.contains(first.filter { $0 != " " })
    {
      names.removeFirst()
    }
    if let last = names.last,
      WordSet(Bytes(last.utf8)).likeness(to: WordSet(Bytes((product ?? "").utf8))) > 0.75
    {
      names.removeLast()
    }
    return names.isEmpty ? nil : names.joined(separator: " > ")
  }

  static func images(_ links: [Bytes], on page: URLParts) -> [String] {
    let plausible = links.prefix(100).filter { (5..<2000).contains($0.count) }
    let addresses = plausible.compactMap { link in
      let mended = link.trimmed.string.replacing("&amp;", with: "&").replacing(" ", with: "%20")
      return page.resolving(mended)?.text
    }
    return Array(addresses.distinct(by: \.self).prefix(12))
  }

  /// The digits of a barcode whose check digit is right.
  static func gtin(_ text: Bytes) -> String? {
    let digits = text.trimmed.filter { !$0.is("-") && !$0.isBlank }
    guard [8, 12, 13, 14].contains(digits.count), digits.allSatisfy(\.isDigit) else { return nil }
    var sum = 0
    for (position, digit) in digits.reversed().enumerated() {
      let weight = position.isMultiple(of: 2) ? 1 : 3
      sum += weight * Int(digit - UInt8(ascii: "0"))
    }
    // Zeros alone would pass the check.
    return sum > 0 && sum.isMultiple(of: 10) ? digits[...].string : nil
  }

  /// A barcode in a table of details, such as `EAN: 4006381333931`.
  static func labelledGTIN(in text: Bytes) -> String? {
    let labels: [StaticString] = ["ISBN-13", "EAN", "GTIN", "UPC"]
    return labels.firstResult { label in
      guard let rest = text.after(label) else { return nil }
      let value = rest.prefix(30).drop { byte in byte.isBlank || byte.is(":") }
      return gtin(value.prefix { byte in byte.isDigit || byte.is("-") })
    }
  }

  private static let frontPages: Set = [
    "home", "homepage", "home page", "shop", "start", "startseite", "accueil", "inicio", "início",
    "hem", "hjem",
    "forside",
    "etusivu", "úvod", "domů", "domov", "strona główna", "anasayfa", "главная", "головна", "ホーム",
    "首页", "首頁", "홈",
  ]
}
