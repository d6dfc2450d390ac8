import Database
import Money
import ScraperContract
import ShopLink

/// What a history keeps of its latest page alone: the variants, and the price of a measure.
struct PageFacts: Sendable {
  private let history: PriceHistory.ID
  private let variantName: String?
  private let variants: StoredJSON?
  private let unitPrice: StoredJSON?

  init(of page: Reading, for history: PriceHistory) throws {
    let variants = page.variants?.compactMap(\.storable)
    let read = variants?.first { variant in
      if page.variant == ShopLink.cheapestVariant {
        return variant.status != .outOfStock && variant.price == page.price
      }
      return variant.id == page.variant ?? page.sku
    }
    self.history = history.id
    self.variants = try variants.map(StoredJSON.init)
    variantName = read?.name
    unitPrice = try StatedUnitPrice(page, currency: history.identity.currency).map(StoredJSON.init)
  }

  /// Writes only those that differ from what is stored.
  static func store(_ facts: [PageFacts], in tx: Transaction) async throws {
    try await tx.execute(
      """
      UPDATE price_history SET (variant_name, variants, unit_price) = (name, list, unit)
      FROM unnest(
        \(few: facts.map(\.history)), \(facts.map(\.variantName)), \(facts.map(\.variants)),
        \(facts.map(\.unitPrice))) AS facts (history, name, list, unit)
      WHERE id = history AND (variant_name, variants, unit_price) IS DISTINCT FROM (name, list, unit)
      """
    )
  }
}

extension ProductVariant {
  fileprivate var storable: ProductVariant? {
    id.storable(200).map {
      ProductVariant(id: $0, name: name?.storable(200), price: price, status: status)
    }
  }
}
