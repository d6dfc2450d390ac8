import Markup
import ScraperContract
import ShopLink

extension ShopPage {
  /// The product's name, without that of a variant.
  var title: String? {
    let stated = products.filter(\.isStructured).firstResult(of: \.name)
    let name = stated ?? layout.titles.first?.text.trimmed
    let titles = [name.map(withoutBadges), openGraph["og:title"], parts.title?.text]
    return titles.compacted().firstResult { ProductDetails.line($0, limit: 300) }
  }

  /// What a visitor sees at the top. Data often names the variant that is shown, or outlives the
  /// product's page.
  var heading: String? {
    if let shown = layout.titles.first, shown.tag == .h1 {
      return ProductDetails.line(withoutBadges(shown.text.trimmed), limit: 200)
    }
    guard let title else { return nil }
    return ProductDetails.line(Bytes(title.utf8), limit: 200)
  }

  func addDetails(to reading: inout Reading) {
    let descriptions = products.compactMap(\.description)
    reading.title = title
    reading.description = descriptions.firstResult { ProductDetails.line($0, limit: 2000) }
    reading.brand = statedBrand ?? labelledBrand
    reading.gtin = statedGTIN ?? ProductDetails.labelledGTIN(in: parts.document.text[...])
    reading.category = category(ofProduct: reading.title)
    let hints = [statedCategory ?? [], Bytes(address.path.utf8)]
    reading.department = Department(of: reading, hints: hints)
    reading.images = images
  }

  /// A link, or a template's placeholder, is no brand.
  private var statedBrand: String? {
    let names = products.lazy.compactMap(\.brand).compactMap { ProductDetails.line($0, limit: 100) }
    return names.first { name in !["http", "$", "{"].contains(where: name.hasPrefix) }
  }

  private var statedGTIN: String? {
    let ofOffers = products.compactMap { product -> Bytes? in
      let offers = product.named ?? product.sellingOffers
      let areAllTheSame = Set(offers.map(\.gtin)).count == 1
      return areAllTheSame ? offers[0].gtin : nil
    }
    let articleNumbers = products.compactMap(\.sku).filter { $0.count == 13 }
    let codes = ofOffers + products.compactMap(\.gtin) + articleNumbers
    return codes.firstResult(of: ProductDetails.gtin)
  }

  private var statedCategory: Bytes? {
    products.compactMap(\.category).first { !$0.allSatisfy(\.isDigit) }
  }

  private func category(ofProduct title: String?) -> String? {
    let shop = address.host
    var category = ProductDetails.category(schema.breadcrumbs, product: title, shop: shop)
    category.fillIn(ProductDetails.category(visibleBreadcrumbs, product: title, shop: shop))
    if let statedCategory { category.fillIn(ProductDetails.line(statedCategory, limit: 300)) }
    return category
  }

  private var images: [String] {
    for product in products {
      let images = ProductDetails.images(product.images, on: address)
      if !images.isEmpty { return images }
    }
    return ProductDetails.images(picturesOfProduct, on: address)
  }

  /// A heading often holds a badge, a price or a prefix for screen readers, which the page's title
  /// leaves out.
  private func withoutBadges(_ heading: Bytes) -> Bytes {
    let pieces = heading.prefix(1000).split { byte in byte == .seam || byte == .lineFeed }.map(
      \.trimmed
    )
    let title = parts.title?.text.prefix(500) ?? []
    let kept = pieces.filter { piece in
      piece.count > 2 && title.firstRange(of: piece.prefix(24)) != nil
    }
    let isMostOfIt = kept.joined().count * 2 > heading.count
    guard kept.count < pieces.count, isMostOfIt else { return heading }
    return Bytes(kept.joined(separator: [.space]))
  }

  /// From a table of details, or a line such as `Brand: Acme`.
  private var labelledBrand: String? {
    let start = layout.titles.first?.textRange.upperBound ?? 0
    let lines = parts.document.text[start...].prefix(30_000).lines
    for (line, next) in zip(lines, lines.dropFirst()) where line.count < 80 {
      let halves = line.split(maxSplits: 1) { $0.is(":") }
      guard let label = halves.first, isBrandLabel(label, on: line) else { continue }
      let hasOwnValue = halves.count == 2 && !halves[1].trimmed.isEmpty
      let value = hasOwnValue ? halves[1] : next
      if value.count < 60 { return ProductDetails.line(value, limit: 60) }
    }
    return nil
  }

  private func isBrandLabel(_ label: Bytes, on line: Bytes) -> Bool {
    guard label.count < 30, Self.brandLabels.contains(label.plain.lowercased()) else {
      return false
    }
    let element = parts.document.element(at: line.startIndex)
    guard layout.place(of: element).isSubset(of: [.prose, .hidden]) else { return false }
    return line.has(":") || element.isInside(levels: 3) { [.td, .th, .dt].contains($0.tag) }
  }

  private static let brandLabels: Set = [
    "brand", "manufacturer", "marke", "hersteller", "marque", "marca", "merk", "marka", "märke",
    "varumärke", "mærke",
    "merke",
    "merkki", "kaubamärk", "tootja", "zīmols", "ražotājs", "producent", "produttore", "fabricante",
    "značka", "výrobce",
    "výrobca", "proizvajalec", "znamka", "márka", "бренд", "производитель", "виробник", "ブランド",
    "品牌", "브랜드",
  ]

  private var visibleBreadcrumbs: [Bytes] {
    let trail = parts.document.root.descendants.first { element in
      guard (8..<800).contains(element.textRange.count) else { return false }
      let names = [element.classes, element.id, element["aria-label"], element["itemtype"]]
      let isNamed = names.compacted().contains { $0.mentions("breadcrumb") }
      return isNamed && element.first(.a) != nil
    }
    guard let trail else { return [] }
    return trail.descendants.filter { $0.tag == .a }.map(\.text)
  }

  /// The pictures whose alternative text is the product's name.
  private var picturesOfProduct: [Bytes] {
    guard let heading = layout.titles.first else { return [] }
    let title = WordSet(heading.text)
    let pictures = parts.document.root.descendants.filter { $0.tag == .img }
    return pictures.prefix(500).compactMap { picture in
      let caption = picture["alt"] ?? picture["title"] ?? []
      guard WordSet(caption).likeness(to: title) > 0.7 else { return nil }
      guard !layout.place(of: picture).contains(.otherProduct) else { return nil }
      return picture["data-src"] ?? picture["src"]
    }
  }
}
