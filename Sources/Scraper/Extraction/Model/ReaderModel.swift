import ScraperContract

/// Every weight that the reader decides by. `make fit-reader` writes the released ones.
package struct ReaderModel: Sendable, Decodable {
  /// Each amount, "a product without a price" and "no product" compete for one page's probability.
  let price: Weights<PriceFeature>
  let unpriced: Weights<PageFeature>
  let notProduct: Weights<PageFeature>
  /// What a page is when it is no product's. Any other page scores zero.
  let list: Weights<PageFeature>
  let search: Weights<PageFeature>
  let home: Weights<PageFeature>
  let error: Weights<PageFeature>
  /// Above zero means sold out.
  let soldOut: Weights<StockFeature>
  /// Shrinks the log odds of the best amount, so that they hold on shops that were not fitted.
  let caution: Double
  /// Amazon is read by rules, so this is how often they were right, with one error assumed.
  let amazonConfidence: Double

  func kind(ofOtherPage features: FeatureSet<PageFeature>) -> PageKind {
    let scores: [(kind: PageKind, score: Double)] = [
      (.other, 0), (.list, list.score(features)), (.search, search.score(features)),
      (.home, home.score(features)),
      (.error, error.score(features)),
    ]
    return scores.max { $0.score < $1.score }?.kind ?? .other
  }
}
