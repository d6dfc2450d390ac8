import Markup
import Money
import ScraperContract
import ShopLink

/// The sizes and colours that a page's data lists.
struct Variants {
  struct Variant {
    /// Every name that the data has for it, the most stable first.
    var keys: [String]
    var offer: Offer
    let product: ProductData
    /// From the page's scripts, where the data has no name that tells it from the others.
    var label: Bytes?

    var id: String { keys[0] }
  }

  /// A lone one counts too, since some shops list only what is in stock.
  private(set) var all: [Variant] = []

  /// The source that lists the most is the list, and the others fill its gaps.
  init(products: [ProductData], address: URLParts) {
    let lists = products.filter { !$0.isGuess }.map { Self.variants(of: $0, address: address) }
    guard let longest = lists.indices.max(by: { lists[$0].count < lists[$1].count }) else { return }
    all = lists[longest]
    var positions: [String: Int] = [:]
    for (position, variant) in all.enumerated() {
      for key in variant.keys { positions[key] = position }
    }
    var otherLists = lists
    otherLists.remove(at: longest)
    for other in otherLists.joined() {
      guard let position = other.keys.firstResult(of: { positions[$0] }) else { continue }
      all[position].complete(from: other)
    }
  }

  func labelled(from scripts: [Element]) -> Variants {
    guard (2...100).contains(all.count), Set(all.map(\.offer.name)).count == 1,
      let labels = VariantNames.of(all.map(\.id), in: scripts)
    else { return self }
    var labelled = self
    for (index, label) in labels.enumerated() { labelled.all[index].label = label }
    return labelled
  }

  var areSeveral: Bool { all.count > 1 }
  var differInPrice: Bool { all.contains { $0.offer.amount != all[0].offer.amount } }

  subscript(key: String) -> Variant? { all.first { $0.keys.contains(key) } }

  /// The one that the address singles out.
  func named(among products: [ProductData], address: URLParts) -> Variant? {
    for product in products {
      guard let offers = product.named else { continue }
      let keys = offers.map { Self.keys(of: $0, address: address) }
      let found = all.filter { variant in
        keys.contains { $0.contains(where: variant.keys.contains) }
      }
      if found.count == 1 { return found[0] }
    }
    return nil
  }

  /// Of several at that price, the first that is in stock.
  func costing(_ amount: Amount) -> Variant? {
    let alike = all.filter { $0.offer.amount?.rounded(decimals: 2) == amount.rounded(decimals: 2) }
    return alike.first { $0.offer.isAvailable != false } ?? alike.first
  }

  private static func variants(of product: ProductData, address: URLParts) -> [Variant] {
    let offers = product.sellingOffers.prefix(300).filter(\.hasAmount)
    // Several sellers of one thing are no variants.
    guard Set(offers.compactMap(\.seller)).count <= 1 else { return [] }
    let keys = offers.map { Self.keys(of: $0, address: address) }
    let uses = keys.joined().counts
    return zip(offers, keys).compactMap { offer, keys in
      let own = keys.filter { uses[$0] == 1 }
      return own.isEmpty ? nil : Variant(keys: own, offer: offer, product: product)
    }
  }

  private static func keys(of offer: Offer, address: URLParts) -> [String] {
    let link = offer.link(on: address)
    let number = offer.variantID?.plain ?? link?.parameters.first { $0.name == "variant" }?.value
    let options = offer.options.map { "\($0.name)=\($0.value)" }.joined(separator: "&")
    var path: String?
    if let link, link.text != address.text || !link.query.isEmpty {
      path = String(link.text.dropFirst(link.origin.count))
    }
    let keys = [number, offer.sku?.plain, offer.gtin?.plain, options, path, offer.name?.plain]
    return keys.compacted()
      .filter { !$0.isEmpty }
      .map { String($0.suffix(200)) }
      .distinct(by: \.self)
  }
}

extension Variants.Variant {
  fileprivate mutating func complete(from other: Self) {
    keys += other.keys.filter { !keys.contains($0) }
    offer.isAvailable.fillIn(other.offer.isAvailable)
    offer.url.fillIn(other.offer.url)
    // A platform's name for a variant is the bare size or colour.
    if other.offer.variantID != nil || offer.name == nil {
      offer.name = other.offer.name ?? offer.name
    }
  }
}
