import Markup
import Money
import ScraperContract
import ShopLink

extension AmazonPage {
  /// Every variant is a product of its own. The page prices only those that are one click away.
  func addVariants(to reading: inout Reading) {
    let swatches = swatches
    var names = statedVariants
    if names.isEmpty { names = swatches.map { asin, element in (asin, [name(of: element)]) } }
    guard names.count > 1 else { return }
    // The one that was read comes first, so that no limit cuts it off.
    let ordered = names.filter { $0.asin == reading.sku } + names.filter { $0.asin != reading.sku }
    reading.variants = ordered.prefix(100).map { asin, options in
      let name = Self.name(joining: options, limit: 200)
      var variant = ProductVariant(id: asin, name: name)
      variant.url = link.marketplace?.productURL(asin: asin)
      if asin == reading.sku {
        variant.price = reading.price
        variant.status = reading.status == .noOffer ? nil : reading.status
      } else if let swatch = swatches.first(where: { $0.asin == asin })?.element {
        describe(&variant, from: swatch)
      }
      return variant
    }
    guard let current = names.first(where: { $0.asin == reading.sku }) else { return }
    let title = Bytes((reading.title ?? "").utf8).folded()[...]
    let notInTitle = current.options.filter { title.find(bytes: $0.folded()[...]) == nil }
    reading.addToTitle(Self.name(joining: notInTitle, limit: 100))
  }

  private static func name(joining options: [Bytes], limit: Int) -> String? {
    ProductDetails.line(Bytes(options.joined(separator: " / ".utf8)), limit: limit)
  }

  private var statedVariants: [(asin: String, options: [Bytes])] {
    let scripts = document.root.descendants.lazy.filter { $0.tag == .script }
    guard let table = scripts.compactMap({ $0.body.after("\"dimensionValuesDisplayData\"") }).first
    else { return [] }
    let rows = LooseJSON(table.drop { $0.isBlank || $0.is(":") })?.members ?? []
    return rows.compactMap { key, options in
      Marketplace.asin(key.suffix(10).string).map { ($0, options.items.compactMap(\.text)) }
    }
  }

  private var swatches: [(asin: String, element: Element)] {
    let items = document.root.descendants.filter { element in
      element.tag == .li && element.classesHold("swatch")
    }
    let numbered = items.prefix(300).compactMap { item -> (asin: String, element: Element)? in
      guard let code = item["data-defaultasin"] ?? item["data-asin"] else { return nil }
      guard let asin = Marketplace.asin(code.suffix(10).string) else { return nil }
      return (asin, item)
    }
    return numbered.distinct(by: \.asin)
  }

  private func name(of swatch: Element) -> Bytes {
    let label = swatch.first(.input)?["aria-label"] ?? swatch.first(.img)?["alt"]
    return label ?? swatch.text.trimmed.firstLine
  }

  private func describe(_ variant: inout ProductVariant, from swatch: Element) {
    let phrase = Phrase.vocabulary.meaning(of: swatch.text.prefix(300))
    let shown = swatch.first(class: "a-price") ?? swatch.first(class: "twisterSwatchPrice")
    let isUsed = Labels.before.meaning(of: swatch.text.prefix(300)).contains(.used)
    if !isUsed, let shown { variant.price = price(in: shown)?.price }
    if phrase.contains(.soldOut) {
      variant.status = .outOfStock
    } else if variant.price != nil {
      variant.status = .inStock
    }
  }
}
