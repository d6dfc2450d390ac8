import Glibc
import Money
import ScraperContract

/// What the model makes of a page: its kind, and the price if one amount is likelier than all else
/// together.
struct ModelAnswer {
  struct Rated {
    let candidate: Candidate
    let score: Double
    /// The sighting that speaks best for it.
    let best: Candidate.Sighting
    /// Where the text shows it best.
    let shown: VisibleAmount?
  }

  /// The best first.
  let ranking: [Rated]
  let kind: PageKind
  /// That the first of the ranking is the price.
  let confidence: Double

  /// Amounts that are `alike` are no rivals of one another.
  init(
    candidates: [Candidate],
    page: FeatureSet<PageFeature>,
    model: ReaderModel,
    alike: Set<Amount>
  ) {
    ranking = candidates.compactMap { Self.rated($0, model: model) }.sorted { $0.score > $1.score }
    let unpriced = model.unpriced.score(page)
    let notProduct = model.notProduct.score(page)
    let best = ranking.prefix(1).map(\.candidate.amount)
    let winning = alike.isSuperset(of: best) ? alike : Set(best)
    let allies = ranking.filter { winning.contains($0.candidate.amount) }.map(\.score)
    let rivals = ranking.filter { !winning.contains($0.candidate.amount) }.map(\.score)
    let lead = allies.combinedScore - (rivals + [unpriced, notProduct]).combinedScore
    let likelihood = 1 / (1 + exp(-model.caution * lead))
    // No reading is certain, and three decimals are more than the data can tell.
    confidence = min(0.999, (likelihood * 1000).rounded(.down) / 1000)
    let isProduct =
      confidence >= 0.5 || (ranking.map(\.score) + [unpriced]).combinedScore > notProduct
    kind = isProduct ? .product : model.kind(ofOtherPage: page)
  }

  var winner: Rated? { confidence >= 0.5 ? ranking.first : nil }

  /// Twenty of the ranking. The product's own list price or instalment tells more than another
  /// product's price.
  var worthExplaining: [Rated] {
    let isOwn = { (rated: Rated) in rated.candidate.shown.contains(where: \.place.isOwn) }
    let rest = ranking.dropFirst(5)
    let chosen = ranking.prefix(5) + rest.filter(isOwn) + rest.filter { !isOwn($0) }
    return chosen.prefix(20).sorted { $0.score > $1.score }
  }

  private static func rated(_ candidate: Candidate, model: ReaderModel) -> Rated? {
    let scores = candidate.sightings.map { model.price.score($0.features) }
    let order = scores.indices.sorted { scores[$0] > scores[$1] }.map { candidate.sightings[$0] }
    guard let best = order.first else { return nil }
    let shown = order.lazy.compactMap(\.shown).first
    return Rated(candidate: candidate, score: scores.combinedScore, best: best, shown: shown)
  }
}
