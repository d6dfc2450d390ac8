import API
import Database
import Foundation
import Money
import ScraperContract

extension Span {
  private static let longestText = 200

  /// `knownCurrency` is for an amount that the page shows without one.
  init(_ reading: Reading, selector: String?, knownCurrency: Currency?, now: Date) {
    self.init(
      firstSeen: now,
      lastSeen: now,
      reader: reading.reader,
      status: Product.Status(reading.status)
    )
    destination = reading.destination?.storable(Self.longestText)
    guard let shown = reading.price, shown.amount > .zero else {
      if status == .inStock { status = .noOffer }
      return
    }
    amount = shown.amount
    currency = shown.currency ?? knownCurrency
    shipping = amountInOwnCurrency(reading.shipping)
    listPrice = amountInOwnCurrency(reading.listPrice)
    coupon = amountInOwnCurrency(reading.coupon?.amount) ?? share(percent: reading.coupon?.percent)
    couponText = reading.coupon?.text.storable(Self.longestText)
    seller = reading.seller?.storable(Self.longestText)
    evidenceSource = reading.evidence?.source.rawValue
    evidenceText = reading.evidence?.text.storable(Self.longestText)
    place = reading.evidence?.place?.storable(Self.longestText)
    confidence = reading.confidence
    if reading.evidence?.source == .selector { self.selector = selector }
  }

  private func amountInOwnCurrency(_ other: ShownPrice?) -> Amount? {
    guard let other, other.amount >= .zero, other.currency ?? currency == currency else {
      return nil
    }
    return other.amount
  }

  private func share(percent: Int?) -> Amount? {
    guard let percent, (1..<100).contains(percent) else { return nil }
    return amount?.scaled(by: Int64(percent), over: 100)?.rounded(decimals: currency?.decimals ?? 2)
  }
}
