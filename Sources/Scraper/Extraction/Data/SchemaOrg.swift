import Markup
import ScraperContract

/// Reads products out of schema.org items, whether they came as JSON-LD, microdata or RDFa.
final class SchemaOrg {
  private static let wrappers: [StaticString] = [
    "@graph", "mainEntity", "mainEntityOfPage", "about", "object", "itemOffered", "product",
  ]

  private let source: Evidence.Source
  private let document: HTMLDocument
  /// The items at the top and in `@graph`, but not those in lists of other products.
  private let items: [LooseJSON]
  private let itemsByID: [Bytes: LooseJSON]
  /// References let a small script describe millions of offers.
  var offersLeft = 5000

  init(roots: [LooseJSON], source: Evidence.Source, document: HTMLDocument) {
    self.source = source
    self.document = document
    items = Array(roots.flatMap(Self.unwrapped).prefix(500))
    var fullest: [Bytes: LooseJSON] = [:]
    for item in items {
      guard let id = item["@id"]?.text else { continue }
      if let known = fullest[id], known.members.count >= item.members.count { continue }
      fullest[id] = item
    }
    itemsByID = fullest
  }

  /// Each item, followed by those that it wraps.
  private static func unwrapped(_ value: LooseJSON) -> [LooseJSON] {
    value.items.flatMap { item in
      let wrapped = wrappers.compactMap { key in item[key] }
      return [item] + wrapped.flatMap(unwrapped)
    }
  }

  static func jsonLD(in scripts: [Element]) -> [LooseJSON] {
    var bytesLeft = 2 << 20
    return scripts.filter(\.isLinkedData).prefix(100).flatMap { script in
      var text = (script.body.after("<![CDATA[") ?? script.body).prefix(bytesLeft)
      bytesLeft -= text.count
      if text.prefix(40).holds("&quot;") {
        text = Bytes(text.prefix(1 << 16).string.replacing("&quot;", with: "\"").utf8)
      }
      var values: [LooseJSON] = []
      while values.count < 20, let start = text.firstIndex(where: { $0.is("{") || $0.is("[") }) {
        var parser = LooseJSONParser(text[start...])
        if let value = parser.value() { values.append(value) }
        text = text[parser.position...]
      }
      return values
    }
  }

  var products: [ProductData] {
    let found = items.filter(Self.isProduct)
    if !found.isEmpty { return found.prefix(60).map(product) }
    let loose = items.filter { $0.isOfType("Offer") }.flatMap { offers(in: $0) }
    return loose.isEmpty ? [] : [ProductData(source: source, offers: loose)]
  }

  /// A book or a ticket is a product too, if it is offered.
  private static func isProduct(_ item: LooseJSON) -> Bool {
    if item.isOfType("Product") { return true }
    guard item["offers"] != nil else { return false }
    let others: [StaticString] = ["Organization", "Store", "Business", "Site", "List", "Catalog"]
    return !others.contains(where: item.isOfType)
  }

  func hasItem(ofType type: StaticString) -> Bool { items.contains { $0.isOfType(type) } }

  var breadcrumbs: [Bytes] {
    var list = items.first { $0.isOfType("BreadcrumbList") }
    list.fillIn(items.firstResult { $0["breadcrumb"] })
    guard let crumbs = list?["itemListElement"] else { return [] }
    return crumbs.items.compactMap { crumb in (crumb["name"] ?? crumb["item"]?["name"])?.text }
  }

  private func product(_ item: LooseJSON) -> ProductData {
    var product = ProductData(source: source)
    product.name = item["name"]?.text
    product.url = item.first(of: "url", "@id")?.text
    product.sku = item.first(of: "sku", "productID")?.text
    product.groupID = item.first(of: "productGroupID", "inProductGroupWithID")?.text
    product.groupID.fillIn(item["isVariantOf"]?["productGroupID"]?.text)
    product.gtin = Self.gtin(of: item)
    product.brand = name(of: item.first(of: "brand", "manufacturer"))
    product.description = item["description"]?.text
    product.category = name(of: item["category"])
    product.images = item["image"]?.items.compactMap(address(ofImage:)) ?? []
    product.element = element(of: item)
    product.offers = offers(of: item)
    guard let variants = item.first(of: "hasVariant", "model") else { return product }
    for variant in variants.items.prefix(500).map(resolved) {
      product.offers += offers(ofVariant: variant)
      if product.images.isEmpty, let image = variant["image"]?.text { product.images = [image] }
      if product.offers.count > 1000 { break }
    }
    return product
  }

  private func address(ofImage image: LooseJSON) -> Bytes? {
    image.text ?? resolved(image).first(of: "contentUrl", "url")?.text
  }

  /// An item with little else than an id refers to the one that is described in full.
  func resolved(_ value: LooseJSON) -> LooseJSON {
    guard value.members.count <= 2, let id = value["@id"]?.text else { return value }
    return itemsByID[id] ?? value
  }

  func name(of value: LooseJSON?) -> Bytes? {
    guard let item = value?.items.first else { return nil }
    return item.text ?? resolved(item)["name"]?.text
  }

  func element(of value: LooseJSON) -> Element? {
    guard source == .microdata, let number = value["@element"]?.text else { return nil }
    let elements = document.root.descendants
    guard let index = Int(number.string), elements.indices.contains(index) else { return nil }
    return elements[index]
  }

  static func gtin(of item: LooseJSON) -> Bytes? {
    item.first(of: "gtin13", "gtin", "gtin12", "gtin14", "gtin8", "isbn", "ean")?.text
  }
}

extension LooseJSON {
  /// Whether a type ends in that name, or is that name and `Group` or `Model`.
  func isOfType(_ name: StaticString) -> Bool {
    guard let types = self["@type"] else { return false }
    return types.items.contains { type in
      guard var text = type.text?.trimmed else { return false }
      if text.suffix(5).is("Group") || text.suffix(5).is("Model") { text = text.dropLast(5) }
      if text.suffix(name.utf8CodeUnitCount).is(name) { return true }
      return text.begins(name) && text.mentions("Specification")
    }
  }

  /// Microdata repeats a key where JSON has an array.
  func all(_ keys: StaticString...) -> [LooseJSON] {
    members.filter { member in keys.contains { member.key.is($0) } }.flatMap(\.value.items)
  }
}
