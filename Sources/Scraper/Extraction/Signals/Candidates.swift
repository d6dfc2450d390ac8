import Markup
import Money
import ScraperContract

/// Gathers a page's amounts from its text, its data and its scripts.
struct Candidates {
  private(set) var all: [Candidate] = []
  private var positions: [Amount: Int] = [:]

  init(amounts: [VisibleAmount], products: [ProductData], scripts: ScriptPrices) {
    for amount in amounts { all[position(of: amount.amount)].shown.append(amount) }
    let shown = Set(amounts.filter { !$0.place.isElsewhere }.map(\.amount))
    for product in products { addOffers(of: product, shown: shown) }
    // Scripts hold many amounts, so they bring their own only where nothing better is.
    let needsScripts = !all.contains { $0.isStated || $0.isWellPlaced }
    for (rank, price) in scripts.prices.enumerated() {
      let cents = price.isWhole ? price.amount.scaled(by: 1, over: 100) : nil
      if let known = positions[price.amount] ?? cents.flatMap({ positions[$0] }) {
        all[known].inScripts.fillIn(price)
      } else if needsScripts, price.count > 0, rank < 8 || price.isBesideName {
        all[position(of: price.amount)].inScripts = price
      }
    }
  }

  private mutating func addOffers(of product: ProductData, shown: Set<Amount>) {
    for offer in (product.named ?? product.sellingOffers).prefix(200) {
      guard let amount = Self.amount(of: offer, shown: shown) else { continue }
      all[position(of: amount)].claims.append(.init(product: product, offer: offer))
    }
    for offer in product.offers.prefix(200) where offer.kind != .selling || product.named != nil {
      guard let amount = Self.amount(of: offer, shown: shown),
        case let index = position(of: amount),
        !all[index].claims.contains(where: { $0.product.source == product.source })
      else { continue }
      all[index].asides.append(.init(product: product, offer: offer))
    }
  }

  private mutating func position(of amount: Amount) -> Int {
    if let known = positions[amount] { return known }
    positions[amount] = all.count
    all.append(Candidate(amount: amount))
    return all.count - 1
  }

  /// Data can be read in several ways, and the text tells which is meant.
  private static func amount(of offer: Offer, shown: Set<Amount>) -> Amount? {
    guard let exact = offer.amount else { return nil }
    let amount = exact.rounded(decimals: offer.currency?.decimals == 3 ? 3 : 2)
    let readings = [
      exact, amount, offer.otherwise, exact.rounded(decimals: offer.currency?.decimals ?? 2),
    ]
    let reading = readings.compacted().first(where: shown.contains) ?? amount
    return reading > .zero ? reading : nil
  }
}
