import API
import Database
import Foundation
import Money
import ScraperContract

/// A stretch of time in which the cheapest used, other seller's or member's offer stayed the same.
struct OfferSpan: Decodable, Sendable {
  static let columns: SQL = """
    id, kind, first_seen, last_seen, reader, is_current, is_held, amount, currency, destination,
    shipping, seller, retracted_at, is_imported
    """
  static let counts: SQL = "NOT is_held AND retracted_at IS NULL"

  var id = OfferEntry.ID()
  let kind: OfferKind
  var firstSeen: Date
  var lastSeen: Date
  var reader: Int
  /// The last reading showed it.
  var isCurrent = true
  /// It waits to be seen a second time, and counts for nothing until then.
  var isHeld = false
  let amount: Amount
  let currency: Currency
  var destination: String?
  var shipping: Amount?
  var seller: String?
  var retractedAt: Date?
  var isImported = false

  var series: Series { Series(currency: currency, destination: destination) }
  var price: Money { Money(amount, currency) }
  var cost: Cost { Cost(paid: amount, shipping: shipping) }
  var offer: ProductOffer {
    ProductOffer(
      kind: kind,
      price: price,
      shipping: shipping.map { Money($0, currency) },
      seller: seller
    )
  }

  /// The cheapest of each kind on the page. An amount in another currency than the product's is
  /// none of its offers.
  static func all(in page: Reading, currency: Currency?, now: Date) -> [OfferSpan] {
    var offers = page.offers ?? []
    let currencyOnPage = page.usedPrice?.currency ?? offers.first?.price.currency
    guard let currency = currency ?? currencyOnPage else { return [] }
    if let used = page.usedPrice { offers.append(OtherOffer(kind: .used, price: used)) }
    offers.removeAll { offer in
      let isForeign = (offer.price.currency ?? currency) != currency
      return isForeign || offer.price.amount <= .zero
    }
    return OfferKind.knownCases.compactMap { kind in
      let ofKind = offers.filter { $0.kind.rawValue == kind.rawValue }
      guard let cheapest = ofKind.min(by: { $0.price.amount < $1.price.amount }) else { return nil }
      return OfferSpan(
        kind: kind,
        firstSeen: now,
        lastSeen: now,
        reader: page.reader,
        amount: cheapest.price.amount,
        currency: currency,
        destination: page.destination?.storable(200),
        shipping: cheapest.shipping?.amount,
        seller: cheapest.seller?.storable(200)
      )
    }
  }

  /// This reading, as the end of an earlier span.
  func continuing(_ earlier: OfferSpan) -> OfferSpan {
    var span = self
    span.id = earlier.id
    span.firstSeen = earlier.firstSeen
    return span
  }

  func isContinued(by next: OfferSpan) -> Bool {
    isCurrent && series == next.series && cost == next.cost
      && next.firstSeen.timeIntervalSince(lastSeen) <= Span.longestGap
  }
}

extension OfferKind: SQLValue {}
