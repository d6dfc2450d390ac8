import Markup
import Money
import ShopLink

/// A page's features by name, for the fitting tool.
package struct Observation: Encodable {
  struct Sighting: Encodable {
    let amount: Amount
    let features: [String]
  }

  let page: [String]
  let sightings: [Sighting]
  let stock: [String]
}

extension PageSource {
  /// Nil for a page that rules answer: Amazon's, or a refusal. The stock features are those round
  /// the given price.
  package func observation(pricedAt prices: [Amount]) -> Observation? {
    let parts = PageParts(HTMLDocument(bytes: bytes, contentType: contentType))
    guard link.marketplace == nil, BlockPage(self, parts: parts, isAmazon: false) == nil else {
      return nil
    }
    let shop = ShopPage(parts: parts, address: link.parts)
    let sightings = shop.candidates.flatMap { candidate in
      candidate.sightings.map {
        Observation.Sighting(amount: candidate.amount, features: $0.features.members.map(\.name))
      }
    }
    let price = shop.candidates.first { prices.contains($0.amount) }
    return Observation(
      page: shop.pageFeatures.members.map(\.name),
      sightings: sightings,
      stock: shop.stockFeatures(at: price).members.map(\.name)
    )
  }
}
