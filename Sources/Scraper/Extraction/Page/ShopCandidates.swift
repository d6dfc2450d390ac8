import Markup
import Money
import ScraperContract

/// Explains an amount that was weighed as the price, for `--explain` and for correcting a reading.
extension ShopPage {
  func explained(
    _ rated: ModelAnswer.Rated,
    in verdict: ModelAnswer,
    _ model: ReaderModel
  ) -> PriceCandidate {
    let candidate = rated.candidate
    let evidence = evidence(for: rated)
    var reasons = model.price.reasons(rated.best.features)
    let fromOtherSightings = rated.score - model.price.score(rated.best.features)
    if fromOtherSightings.points > 0 {
      reasons.append("\(fromOtherSightings.signedPoints) seen elsewhere too")
    }
    let isWinner = candidate.amount == verdict.winner?.candidate.amount
    return PriceCandidate(
      amount: candidate.amount,
      currency: currency(of: rated),
      source: evidence.source,
      text: evidence.text,
      score: rated.score.points,
      reasons: reasons,
      selector: selector(reading: rated),
      kind: isWinner ? .price : kind(ofLoser: candidate, to: verdict.winner?.shown)
    )
  }

  /// Only one that would read the same amount again.
  private func selector(reading rated: ModelAnswer.Rated) -> String? {
    let stated = rated.candidate.claims.prefix(3).map(\.offer.element)
    let elements = ([rated.shown?.element] + stated).compacted()
    let element = elements.first { element in
      SelectedPrice(in: element, currencies: currencies)?.price.amount == rated.candidate.amount
    }
    return element?.selector
  }

  private func kind(ofLoser candidate: Candidate, to price: VisibleAmount?) -> PriceCandidate.Kind {
    let own = candidate.shown.filter { !$0.place.isElsewhere }
    let labelled = own.firstResult { amount in amount.roles.union(amount.excusedRoles).kind }
    if let labelled { return labelled }
    if let stated = candidate.asides.firstResult(of: \.offer.kind.candidateKind) { return stated }
    if candidate.claims.contains(where: { $0.product.sellingOffers.count > 1 }) { return .variant }
    if own.contains(where: { $0.place.contains(.cart) }) { return .cartTotal }
    if own.contains(where: \.isRangeEnd) { return .variant }
    if own.contains(where: { $0.element.tag == .option }) { return .variant }
    let isDearerNeighbour = own.contains { amount in
      guard let price else { return false }
      return price.amount < amount.amount && price.distance(to: amount) < 40
    }
    if isDearerNeighbour || own.contains(where: \.isUndercut) { return .listPrice }
    return own.isEmpty && !candidate.shown.isEmpty ? .otherProduct : .other
  }
}

extension Offer.Kind {
  fileprivate var candidateKind: PriceCandidate.Kind? {
    switch self {
    case .selling, .highest: .variant
    case .list: .listPrice
    case .used: .used
    case .member: .member
    case .subscription: .subscription
    case .perUnit: .perUnit
    case .elsewhere: .otherProduct
    }
  }
}
